"""The public record of a round: its shots, its abilities and its payout."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from standoff.engine.model import Seat
from standoff.engine.saving import Count
from standoff.games.raygun.model.constants import Weapon

Fate = Literal["won", "through", "forced", "outgunned", "tied", "deflected", "wasted", "stopped"]
"""How a shot turned out."""

HITS = frozenset({"won", "through", "forced"})
"""The fates of a shot that hits: in mutual fire, past a deflector, or by an ability."""


class Shot(Struct, frozen=True, gc=False, forbid_unknown_fields=True):
    shooter: Seat
    target: Seat
    power: Count
    against: Count
    """What it met, in kill-o-watts: the other's power in mutual fire, or else the deflector."""
    fate: Fate
    by: Weapon | None = None
    """The weapon whose ability made or changed this shot."""

    def sentence(self, names: Sequence[str]) -> str:
        shooter, target = names[self.shooter], names[self.target]
        if self.shooter == self.target:
            if self.fate == "stopped":
                return f"{shooter}'s backfire is stopped ({self.by})."
            return f"{shooter}'s {self.by} backfires."
        power, against = f"{self.power:,}", f"{self.against:,}"
        fate = {
            "won": f"wins the mutual fire, {power} to {against}",
            "through": f"gets through: {power} beats a deflector of {against}",
            "forced": "gets through",
            "outgunned": f"is outgunned, {power} to {against}",
            "tied": f"is cancelled by an equal {against}",
            "deflected": f"is deflected: {power} does not beat {against}",
            "wasted": "is wasted on a player who folded",
            "stopped": "is stopped",
        }[self.fate]
        return f"{shooter}'s shot at {target} {fate}" + (f" ({self.by})." if self.by else ".")


class Effect(Struct, frozen=True):
    """What an ability would do, worked out before anyone may negate it."""

    shots: tuple[Shot, ...] | None = None
    """All the round's shots, as they would then stand."""
    folds: bool = False
    """Whether the owner would."""
    ousts: tuple[Seat, ...] = ()
    """The others who would fold."""
    shield: bool = False
    """Whether the owner would regain one."""
    shields: tuple[int, ...] = ()
    """The change for each seat, if any has one."""
    robs: tuple[Seat, ...] = ()
    """A seat for each crystal that the owner would take from it."""
    fines: tuple[Seat, ...] = ()
    """A seat for each crystal that it would pay into the pot."""
    from_pot: int = 0
    winners: tuple[Seat, ...] | None = None


class Use(Struct, frozen=True, gc=False, forbid_unknown_fields=True):
    """An ability that was announced."""

    seat: Seat
    weapon: Weapon
    negated_by: Seat | None
    number: Count = 0
    """Among its weapon's abilities, from 0."""


class Report(Struct, frozen=True, forbid_unknown_fields=True):
    """A finished round. It stays in the view, since the next round starts at once."""

    round: Count
    weapons: tuple[Weapon | None, ...]
    """By seat; None for a weapon that was never shown."""
    folded: tuple[Seat, ...]
    shots: tuple[Shot, ...]
    uses: tuple[Use, ...]
    winners: tuple[Seat, ...]
    share: Count
    carried: Count
    gains: tuple[int, ...]
    """By seat, the change in crystals over the whole round."""
    out: tuple[Seat, ...]
