"""The stored form of a state, split into its public and secret parts."""

from standoff.engine.chance import Chance
from standoff.engine.errors import SetupError
from standoff.engine.model import Seat
from standoff.engine.saving import Count
from standoff.games.gunfight.model.cards import Cards
from standoff.games.gunfight.model.data import Strict
from standoff.games.gunfight.model.ground import ground_of
from standoff.games.gunfight.model.house_rules import Rules
from standoff.games.gunfight.model.moves import Action
from standoff.games.gunfight.model.pieces import Charge, Drop, Figure, TreasureSpot
from standoff.games.gunfight.model.state import Gunfight
from standoff.games.gunfight.model.tables import tables_of
from standoff.games.gunfight.model.terrain import Terrain
from standoff.games.gunfight.model.turn_events import Victory


class Tabletop(Strict, frozen=True, kw_only=True):
    """The public state. It includes the terrain, so a save survives an edit to its map."""

    terrain: Terrain
    figures: tuple[Figure, ...]
    treasure: tuple[TreasureSpot, ...]
    drops: tuple[Drop, ...]
    charges: tuple[Charge, ...]
    refused: tuple[str, ...]
    turn: Count
    countdown: Count
    """The rank last called this turn: 14 for an ace."""
    played: tuple[str, ...]
    group_cards: tuple[tuple[int, str], ...]
    nominees: tuple[str, ...]
    fate: tuple[str, ...]
    bonus: tuple[tuple[str, Seat | None], ...]
    passing: tuple[Seat, ...]
    declared: tuple[Action, ...]
    broken: tuple[Seat, ...]
    activations: Count
    longest_wait: Count
    loot_found: bool
    victory: Victory | None
    ready: tuple[Seat, ...] = ()
    lull_began: Count = 0


class Secrets(Strict, frozen=True, kw_only=True):
    deck: tuple[str, ...]
    hands: tuple[tuple[str, ...], ...]
    unplayed: tuple[str, ...]
    fuses: tuple[tuple[int, str], ...]
    sealed: tuple[str, ...]
    joker_plans: tuple[str, ...]
    not_tracking: tuple[str, ...]


class Position(Strict, frozen=True):
    table: Tabletop
    secrets: Secrets


_CONVERTED = ("terrain", "figures", "countdown", "played", "group_cards")
_SHARED = [name for name in Tabletop.__struct_fields__ if name not in _CONVERTED]
"""The immutable fields that a state holds under the same names."""


def tabletop_of(game: Gunfight) -> Tabletop:
    return Tabletop(
        terrain=game.ground.terrain,
        figures=tuple(game.figures),
        countdown=game.cards.countdown,
        played=tuple(game.cards.played),
        group_cards=tuple(game.cards.groups.items()),
        **{name: getattr(game, name) for name in _SHARED},
    )


def position_of(game: Gunfight) -> Position:
    secrets = Secrets(
        deck=tuple(game.cards.deck),
        hands=tuple(map(tuple, game.cards.hands)),
        unplayed=tuple(game.cards.unplayed),
        fuses=tuple(game.cards.fuses.items()),
        sealed=game.sealed,
        joker_plans=game.joker_plans,
        not_tracking=game.not_tracking,
    )
    return Position(tabletop_of(game), secrets)


def restore_public(
    rules: Rules, names: tuple[str, ...], chance: Chance, table: Tabletop
) -> Gunfight:
    """A state with only the public part: no secrets and no steps."""
    cards = Cards([], [[] for _ in names])
    cards.countdown = table.countdown
    cards.played = list(table.played)
    cards.groups = dict(table.group_cards)
    tables, ground = tables_of(rules), ground_of(table.terrain)
    game = Gunfight(rules, names, chance, tables, ground, cards, list(table.figures))
    for name in _SHARED:
        setattr(game, name, getattr(table, name))
    return game


def restore(rules: Rules, names: tuple[str, ...], chance: Chance, position: Position) -> Gunfight:
    secrets = position.secrets
    if not len(secrets.hands) == len(secrets.joker_plans) == len(names):
        raise SetupError(f"The hands do not fit {len(names)} players.")
    game = restore_public(rules, names, chance, position.table)
    game.cards.deck = list(secrets.deck)
    game.cards.hands = [list(hand) for hand in secrets.hands]
    game.cards.unplayed = list(secrets.unplayed)
    game.cards.fuses = dict(secrets.fuses)
    game.sealed = secrets.sealed
    game.joker_plans = secrets.joker_plans
    game.not_tracking = secrets.not_tracking
    return game
