"""What a viewer of a bang game knows."""

from msgspec import Struct

from standoff.engine.model import Seat, View
from standoff.games.bang.model.house_rules import Rules
from standoff.games.bang.model.terms import Card, Character, Role


class PlayerView(Struct, frozen=True):
    role: Role | None
    character: Character | None
    pick: int
    alive: bool
    life: int
    max_life: int
    in_play: tuple[Card, ...]
    floats: tuple[Card, ...]
    hand: tuple[Card, ...]
    """The cards that the viewer knows. A hidden hand may hold more."""
    hand_size: int
    range: int
    distance: int | None
    """As the viewer sees this player. None for the viewer, and to or from the dead."""
    hand_limit: int


class BangView(View, frozen=True, kw_only=True):
    rules: Rules
    roles: tuple[Role, ...]
    """The roles at the table, in no seat's order."""
    players: list[PlayerView]
    turn: Seat | None
    turns: int
    reshuffles: int
    """How often a draw has run the deck out in this turn."""
    deck: tuple[Card, ...] | None
    """Top first; None while the deck is hidden."""
    deck_size: int
    discards: tuple[Card, ...]
    attacks: tuple[int, ...]
    """How often a seat has attacked another, at [seat * players + target]."""
    favours: tuple[int, ...]
    """The same for a kindness, such as freeing a player from Prison."""
    used: tuple[str, ...]
    """The abilities used in this turn, once for each time."""
    extra_shots: int
    """Those of this turn that the modifier of that name allowed."""


def secret_roles(view: BangView) -> list[Role]:
    """The roles that belong to the players whose role the viewer does not know."""
    left = list(view.roles)
    for player in view.players:
        if player.role is not None:
            left.remove(player.role)
    return left
