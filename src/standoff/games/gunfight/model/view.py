"""What one viewer of a gunfight may see."""

from standoff.engine.model import View
from standoff.games.gunfight.model.house_rules import Rules
from standoff.games.gunfight.model.position import Tabletop


class GunfightView(View, frozen=True, kw_only=True):
    rules: Rules
    table: Tabletop
    deck_size: int
    hand: tuple[str, ...]
    """The viewer's cards, the highest first. Nobody sees the size of another's hand."""
    sealed: str | None
    """The viewer's first nomination, while others are still choosing."""
    joker_plan: str
    not_tracking: tuple[str, ...]
