"""What one viewer of an outlaws game may see."""

from msgspec import Struct

from standoff.engine.model import Seat, View
from standoff.games.outlaws.model.data import Card, Place, Rank, Reward
from standoff.games.outlaws.model.events import Shot
from standoff.games.outlaws.model.house_rules import Rules


class OutlawView(Struct, frozen=True):
    speed: int | None
    money: int
    alive: bool
    revealed: bool
    reward: Reward | None
    """None if there is none, or if it is face down to the viewer."""
    face: str | None
    """How the Reward lies: down, up or played. None if there is none."""
    wanted: tuple[Rank, ...]
    half: int
    """What cowering would cost."""
    name: str | None
    """None if it has none, or if it is face down to the viewer."""


class GangView(Struct, frozen=True):
    outlaws: list[OutlawView]
    unseen_speeds: tuple[int, ...]
    """What its face-down Outlaws may be, for all that the viewer knows."""
    marker: Place
    hand: tuple[Card, ...] | None
    hand_size: int
    hand_name: str | None
    status: str
    """In the poker hand: in, out or shown."""
    bet: int
    acted: bool
    mirror: Seat | None
    ready: bool
    """Whether it has confirmed a split of its money."""
    plan: tuple[int, ...] | None
    """That split, for its owner."""
    unseen_names: tuple[str, ...]
    """Of the cards that `unseen_speeds` counts, those that have one."""


class OutlawsView(View, frozen=True, kw_only=True):
    rules: Rules
    gangs: list[GangView]
    round: int
    dealer: Seat
    ante: int
    pot: int
    bank: int
    flop: Card
    boxed: tuple[int, ...]
    """The speeds of the Sheriffs who have been shot."""
    boxed_names: tuple[str, ...]
    """Of those of them that have one."""
    roll: tuple[Shot, Shot] | None
    """A duel's current roll, while a Reward may still change it."""
    overtime: bool
    """Whether this round is the last."""
