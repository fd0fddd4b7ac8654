# Hot: mypyc may compile this module, so it must define no Struct.
"""Throwing dynamite, its fuse card, and the blast."""

from standoff.games.gunfight.model.cards import JOKER
from standoff.games.gunfight.model.data import Dynamite
from standoff.games.gunfight.model.events import Blasted, Exploded, Threw
from standoff.games.gunfight.model.geometry import INCH, distance, point_at, within
from standoff.games.gunfight.model.pieces import Charge, Figure
from standoff.games.gunfight.model.state import Gunfight
from standoff.games.gunfight.model.turn_events import Reshuffled
from standoff.games.gunfight.rules.combat import pivot
from standoff.games.gunfight.rules.landmarks import describe_point
from standoff.games.gunfight.rules.movement import furthest
from standoff.games.gunfight.rules.shots import cover_of
from standoff.games.gunfight.rules.treasure import use_up
from standoff.games.gunfight.rules.wounds import aftermath, knock_down, take_hits


def fate_card(charge: Charge) -> str:
    return f"charge {charge.number}"


def can_fly(game: Gunfight, x: int, y: int, facing: int, dist: int) -> bool:
    """Whether a scattering charge can travel `dist` on this bearing."""
    to_x, to_y = point_at(x, y, facing, dist)
    return game.ground.on_table(to_x, to_y) and game.ground.in_sight(x, y, to_x, to_y)


def throw(game: Gunfight, figure: Figure, item: Dynamite, x: int, y: int) -> None:
    use_up(game, pivot(game, figure, x, y), item)
    scatter, facing = game.dice(1)[0] - 1, game.roll("scatter", 360)
    flight = furthest(scatter * INCH, lambda dist: can_fly(game, x, y, facing, dist))
    at = point_at(x, y, facing, flight)
    number = max([charge.number for charge in game.charges], default=0) + 1
    charge = Charge(number, item, at[0], at[1])
    game.charges += (charge,)
    wide = distance(x, y, at[0], at[1])
    game.tell(Threw, figure.name, item, number, wide, at, describe_point(game, at[0], at[1]))
    if game.rules.activation == "fate":
        game.fate += (fate_card(charge),)
        return
    cards = game.cards
    if not cards.deck:
        # Only the face-up discards: how many lie face down could betray the Joker. A Joker that has
        # been played stays out, to call for the full reshuffle at the end of the turn.
        cards.deck = [card for card in cards.played if card != JOKER]
        cards.played = [card for card in cards.played if card == JOKER]
        game.tell(Reshuffled)
    cards.fuses[number] = game.draw()


def is_exposed(game: Gunfight, figure: Figure, charge: Charge) -> bool:
    radius = game.tables.dynamite[charge.item].radius * INCH
    return (
        within(figure.x, figure.y, charge.x, charge.y, radius)
        and game.ground.in_sight(figure.x, figure.y, charge.x, charge.y)
        and not (figure.ducked and cover_of(game, figure, charge.x, charge.y))
    )


def explode(game: Gunfight, charge: Charge) -> None:
    blast = game.tables.dynamite[charge.item]
    game.charges = tuple([other for other in game.charges if other.number != charge.number])
    if charge.fuse is not None:
        game.cards.played.append(charge.fuse)
    place = describe_point(game, charge.x, charge.y)
    game.tell(Exploded, charge.number, (charge.x, charge.y), blast.radius * INCH, place)
    nerve_tests: list[str] = []
    for figure in game.fighting():
        if is_exposed(game, figure, charge):
            dice = game.dice(blast.dice)
            game.tell(Blasted, figure.name, dice, dice.count(6))
            covered = cover_of(game, figure, charge.x, charge.y) is not None
            nerve_tests += take_hits(game, figure.name, dice.count(6), covered)
            knock_down(game, figure.name)
    aftermath(game, nerve_tests)
