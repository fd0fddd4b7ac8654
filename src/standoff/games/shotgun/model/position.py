"""The pieces as plain data. Saves and imagined games both come in through here."""

from collections import Counter
from typing import Literal

from msgspec import Struct

from standoff.engine.chance import Chance
from standoff.engine.errors import SetupError
from standoff.engine.memory import Memory
from standoff.engine.ring import ring_of
from standoff.engine.saving import Count, check_pieces
from standoff.engine.steps import StepTags
from standoff.games.shotgun.model.data import Cuffs, Item
from standoff.games.shotgun.model.house_rules import Rules, full_load, pack
from standoff.games.shotgun.model.magazine import Magazine
from standoff.games.shotgun.model.state import Shotgun
from standoff.games.shotgun.rules.turn import FullHand, Shot, Turn

STEPS = StepTags({"full_hand": FullHand, "turn": Turn, "shot": Shot})


class Position(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    magazine: Magazine
    health: tuple[Count, ...]
    cuffs: tuple[Cuffs, ...]
    hands: tuple[tuple[Item, ...], ...]
    deck: tuple[Item, ...]
    discards: tuple[Item, ...]
    sawn: bool = False
    direction: Literal[1, -1] = 1
    turns: Count = 0
    known: tuple[tuple[Item, ...], ...] = ()
    overtime: bool = False


def position_of(game: Shotgun) -> Position:
    return Position(
        magazine=game.magazine,
        health=tuple(game.health),
        cuffs=tuple(game.cuffs),
        hands=tuple(map(tuple, game.hands)),
        deck=tuple(game.deck),
        discards=tuple(game.discards),
        sawn=game.sawn,
        direction=1 if game.direction > 0 else -1,
        turns=game.turns,
        known=tuple(game.memory.known),
        overtime=game.overtime,
    )


def restore(rules: Rules, names: tuple[str, ...], chance: Chance, position: Position) -> Shotgun:
    """The pieces in place, with no steps yet."""
    size = len(names)
    if not len(position.health) == len(position.cuffs) == len(position.hands) == size:
        raise SetupError(f"The health, cuffs and hands do not fit {size} players.")
    game = Shotgun(
        rules,
        names,
        chance,
        ring_of(tuple(seat for seat in range(size) if position.health[seat])),
        position.magazine,
        list(position.health),
        list(position.cuffs),
        [list(hand) for hand in position.hands],
        Memory(size, list(position.known)) if position.known else Memory.blank(size),
    )
    game.deck = list(position.deck)
    game.discards = list(position.discards)
    game.sawn = position.sawn
    game.direction = position.direction
    game.turns = position.turns
    game.overtime = position.overtime
    return game


def check_state(game: Shotgun) -> None:
    """Raises unless play could have led here."""
    for name, health, hand in zip(game.names, game.health, game.hands, strict=True):
        if health > game.rules.health:
            raise SetupError(f"{name} cannot have more than {game.rules.health} health.")
        if len(hand) > (game.rules.hand_limit if health and not game.overtime else 0):
            raise SetupError(f"{name} holds too many cards.")
    _check_steps(game)
    _check_magazine(game)
    _check_cards(game)


def _check_steps(game: Shotgun) -> None:
    living, rules = game.ring.seats, game.rules
    if game.result is not None and game.result.finished:
        if game.steps or len(living) > 1 or game.result.winners != living:
            raise SetupError("The result does not fit the table.")
        return
    if len(living) < 2:
        raise SetupError("That game is already over.")
    if [type(step) for step in game.steps] not in ([Turn], [Turn, FullHand], [Shot]):
        raise SetupError("It is nobody's turn.")
    STEPS.check(
        game.steps,
        {
            "seat": [seat for seat in living if seat == game.steps[0].seat],
            "target": living,
            "actions": range(rules.actions + 1),
            "due": range(1, max(rules.draws, rules.extra_draws) + 1),
        },
    )
    step = game.steps[-1]
    if isinstance(step, FullHand) and len(game.hands[step.seat]) != rules.hand_limit:
        raise SetupError(f"{game.names[step.seat]}'s hand is not full.")


def _check_magazine(game: Shotgun) -> None:
    magazine = game.magazine
    if Counter(magazine.shells) != Counter(full_load(game.rules, len(game.names))):
        raise SetupError("The shells are not those that this table loads.")
    if magazine.left() < (1 if game.steps else 0):
        raise SetupError("The magazine has run out.")
    for peek in magazine.peeks:
        if not (
            0 <= peek.seat < len(game.names)
            and peek.spent <= magazine.spent
            and peek.index in range(peek.spent, len(magazine.shells))
        ):
            raise SetupError("What players know of the shells is not so.")


def _check_cards(game: Shotgun) -> None:
    found = (item for pile in (game.deck, game.discards, *game.hands) for item in pile)
    check_pieces(found, pack(game.rules, len(game.names)))
    if not game.memory.is_true_of(game.hands):
        raise SetupError("What players know of the hands is not so.")
