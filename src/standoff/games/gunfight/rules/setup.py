# Hot: mypyc may compile this module, so it must define no Struct.
"""Checks that the house rules fit the table, and sets up terrain, Treasure Spots and gangs."""

from functools import lru_cache
from typing import Final

from standoff.engine.chance import Chance
from standoff.engine.errors import SetupError
from standoff.engine.model import Move, Seat
from standoff.engine.state import ONLY, Question, Step
from standoff.games.gunfight.model import data, scenario
from standoff.games.gunfight.model.cards import PACK, Cards
from standoff.games.gunfight.model.data import Character
from standoff.games.gunfight.model.geometry import INCH, inches
from standoff.games.gunfight.model.ground import Ground, ground_of
from standoff.games.gunfight.model.house_rules import Rules
from standoff.games.gunfight.model.moves import KEEP_GANG, Name
from standoff.games.gunfight.model.pieces import BYSTANDERS, Figure, TreasureSpot
from standoff.games.gunfight.model.state import Gunfight
from standoff.games.gunfight.model.tables import Tables, tables_of
from standoff.games.gunfight.model.terrain import Terrain
from standoff.games.gunfight.model.turn_events import GangDealt, Picked, Refused, TableSet
from standoff.games.gunfight.rules import layout
from standoff.games.gunfight.rules.deployment import Deployment

REPLACEMENT_CARDS: Final = 2


def terrain_for(rules: Rules, town: int) -> Terrain:
    """`town` seeds a random town. They all have the same room, so any one will do for a check."""
    if rules.scenario == data.RANDOM_TOWN:
        return scenario.terrain_of(scenario.random_town(town), tables_of(rules))
    return scenario.read_scenario(rules.scenario, tables_of(rules))


@lru_cache(maxsize=64)
def check_rules(rules: Rules, players: int) -> None:
    tables, figures = tables_of(rules), rules.figures * players
    if figures > data.MAX_FIGURES:
        raise SetupError(
            f"{players} players with {rules.figures} figures each make {figures}, "
            f"and the limit is {data.MAX_FIGURES}."
        )
    needed = figures if rules.quick_start else figures + REPLACEMENT_CARDS * players
    cards = len(tables.deck)
    if needed > cards:
        raise SetupError(f"This table needs {needed} character cards, and the deck has {cards}.")
    check_room(ground_of(terrain_for(rules, 0)), tables, players, figures)


def check_room(ground: Ground, tables: Tables, players: int, figures: int) -> None:
    """Raises unless set-up is sure to find room for every figure and Treasure Spot."""
    needed = figures + ground.terrain.bystanders
    for seat in range(players):
        edge = layout.home_edge(seat, players)
        strip = layout.edge_strip(ground, edge, tables.distances.home * INCH)
        room = len(layout.strip_points(ground, strip))
        if room < needed:
            raise SetupError(
                f'There is no room to deploy within {tables.distances.home}" of the {edge} edge: '
                f"it has open ground for {room} figures, and needs it for {needed}."
            )
    room = len(layout.treasure_grid(ground, tables.distances.treasure_apart * INCH))
    if room < data.MAX_TREASURE:
        raise SetupError(
            f"There is room for {room} Treasure Spots of {data.MAX_TREASURE}: they go outdoors, "
            f'more than {inches(ground.terrain.treasure_margin)}" from every edge. '
            "Make the table larger, or treasure_margin smaller."
        )


def start(rules: Rules, names: tuple[str, ...], chance: Chance) -> Gunfight:
    cards = Cards(list(PACK), [[] for _ in names])
    ground = ground_of(terrain_for(rules, 0))
    game = Gunfight(rules, names, chance, tables_of(rules), ground, cards, [])
    game.push(SetUp())
    return game


class SetUp(Step[Gunfight]):
    def resolve(self, game: Gunfight) -> None:
        if game.rules.scenario == data.RANDOM_TOWN:
            game.ground = ground_of(terrain_for(game.rules, game.roll("town", 1 << 31)))
        _place_treasure(game)
        for seat in range(len(game.names)):
            gang = _draw_characters(game, game.rules.figures)
            game.figures += [_figure(game, character, seat) for character in gang]
            for character in gang:
                game.note_draws(seat, [character.name, character.class_, character.weapon])
            game.tell(GangDealt, seat, gang)
        _place_bystanders(game)
        game.push(Deployment())
        if not game.rules.quick_start:
            for seat in reversed(range(len(game.names))):
                game.push(Refusal(seat))


def _place_treasure(game: Gunfight) -> None:
    dice, apart = game.dice(2), game.tables.distances.treasure_apart * INCH
    grid = game.shuffled("treasure", layout.treasure_grid(game.ground, apart))
    places = game.shuffled("treasure", layout.treasure_places(game.ground)) + grid
    chosen = layout.spread(places, sum(dice), apart)
    if len(chosen) < sum(dice):  # a cramped table, where only the grid is sure to hold them all
        chosen = grid[: sum(dice)]
    game.treasure = tuple(TreasureSpot(n, x, y) for n, (x, y) in enumerate(sorted(chosen), 1))
    game.tell(TableSet, game.ground.terrain.name, dice)


def _place_bystanders(game: Gunfight) -> None:
    ground, count = game.ground, game.ground.terrain.bystanders
    grid = layout.table_grid(ground)
    places = game.shuffled("bystanders", layout.beside_scenery(ground)) + grid if count else []
    chosen = layout.spread(places, count, 6 * INCH)
    for name, (x, y) in zip(data.BYSTANDER_NAMES, chosen, strict=False):
        game.figures.append(_figure(game, game.tables.stranger(name, "bystanders"), BYSTANDERS))
        game.change(name, status="standing", x=x, y=y, facing=game.roll("bystanders", 360))


def _figure(game: Gunfight, card: Character, side: int) -> Figure:
    items = game.tables.starting_items(card) if side >= 0 else ()
    return Figure(name=card.name, side=side, class_=card.class_, weapon=card.weapon, items=items)


def _draw_characters(game: Gunfight, count: int) -> tuple[Character, ...]:
    gone = {*game.refused, *(figure.name for figure in game.figures)}
    deck = [card for name, card in game.tables.deck.items() if name not in gone]
    return tuple(deck.pop(game.roll("characters", len(deck))) for _ in range(count))


class Refusal(Question[Gunfight]):
    """A player may refuse one character card."""

    def __init__(self, seat: Seat) -> None:
        self.seat: Final = seat

    def awaited(self, game: Gunfight) -> tuple[Seat, ...]:
        return ONLY[self.seat]

    def options(self, game: Gunfight, seat: Seat) -> list[Move]:
        return [KEEP_GANG, *(Name("refuse", one.name) for one in game.figures if one.side == seat)]

    def refusal(self, game: Gunfight, seat: Seat, move: Move) -> str | None:
        if move in self.options(game, seat):
            return None
        return "Refuse one of your own characters, or keep the gang."

    def answer(self, game: Gunfight, seat: Seat, move: Move) -> None:
        if not isinstance(move, Name):
            game.tell(Picked, seat, None)
            return
        first, second = _draw_characters(game, REPLACEMENT_CARDS)
        game.tell(Refused, seat, move.figure, (first, second))
        game.push(Replacement(move.figure, first.name, second.name))


class Replacement(Question[Gunfight]):
    def __init__(self, figure: str, first: str, second: str) -> None:
        self.figure: Final = figure
        self.first: Final = first
        self.second: Final = second

    def awaited(self, game: Gunfight) -> tuple[Seat, ...]:
        return (game.figure(self.figure).side,)

    def options(self, game: Gunfight, seat: Seat) -> list[Move]:
        return [Name("pick", self.first), Name("pick", self.second)]

    def refusal(self, game: Gunfight, seat: Seat, move: Move) -> str | None:
        return None if move in self.options(game, seat) else f"Pick {self.first} or {self.second}."

    def answer(self, game: Gunfight, seat: Seat, move: Move) -> None:
        assert isinstance(move, Name)
        picked = game.tables.deck[move.figure]
        game.figures[game.figures.index(game.figure(self.figure))] = _figure(game, picked, seat)
        game.refused += (self.figure, self.second if picked.name == self.first else self.first)
        game.tell(Picked, seat, picked.name)
