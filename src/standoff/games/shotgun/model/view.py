"""What one viewer of a shotgun game may see."""

from standoff.engine.model import Seat, View
from standoff.games.shotgun.model.house_rules import Rules
from standoff.games.shotgun.model.magazine import Peek
from standoff.games.shotgun.model.pieces import Cuffs, Item, Shell


class ShotgunView(View, frozen=True, kw_only=True):
    rules: Rules
    turn: Seat | None
    turns: int
    overtime: bool
    """Whether the items have been put away."""
    direction: int
    health: list[int]
    cuffs: list[Cuffs]
    hands: list[tuple[Item, ...]]
    """The cards that the viewer knows. Another player's hand may hold more."""
    hand_sizes: list[int]
    deck_size: int
    discards: tuple[Item, ...]
    live_left: int
    """As printed, like every shell here. An inversion changes only `inverted` and `live_odds`."""
    blanks_left: int
    spent: tuple[Shell, ...]
    shells: tuple[Shell | None, ...]
    """Those left, the next first. None where the viewer cannot tell."""
    peeks: tuple[Peek, ...]
    shown: tuple[int, ...]
    """The places in the whole load of the shells that everyone was shown."""
    inverted: bool
    sawn: bool
    boost: int
    """What items have added to this turn's shot, or taken off it, besides the saw."""
    plays: int
    """Items played in this turn."""
    in_effect: tuple[Item, ...]
    """Those of them that do something after the shot."""
    live_odds: tuple[int, int]
    """The viewer's odds that the next shell acts as a live one: numerator, denominator."""
