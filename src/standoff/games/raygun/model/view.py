"""What one viewer of a raygun game may see."""

from typing import Literal

from msgspec import Struct

from standoff.engine.model import Seat, View
from standoff.engine.saving import Count
from standoff.games.raygun.model.constants import Weapon
from standoff.games.raygun.model.house_rules import Rules
from standoff.games.raygun.model.report import Effect, Report, Shot, Use

Status = Literal["playing", "disintegrated", "broke"]
NegationState = Literal["open", "waived", "spent"]


class Player(Struct, frozen=True, forbid_unknown_fields=True):
    """One seat, in a save or a view. A view leaves out the last three of everyone else."""

    status: Status
    shields: Count
    crystals: Count
    brought: Count
    """The crystals that the player began the round with."""
    target: Seat | None
    folded: bool
    moves: Count
    re_aims: Count
    taunts: tuple[str, ...]
    negation: NegationState
    weapon: Weapon | None
    offer: tuple[Weapon, ...]
    answer: str | None
    """Sealed, until everyone has answered the last chance or the ability."""


class RaygunView(View, frozen=True, kw_only=True):
    rules: Rules
    players: list[Player]
    round: int
    dealer: Seat
    pot: int
    asked: tuple[Seat, ...]
    """As `waiting`, but kept when the cap stops the game."""
    shots: tuple[Shot, ...]
    uses: tuple[Use, ...]
    winners: tuple[Seat, ...]
    """Of this round, once the hits have landed."""
    effect: Effect | None
    """What the ability that has been announced would do."""
    last_round: Report | None
    standstills: int
    """Where folders share: the rounds running in which nobody was hit, and no crystal moved."""
    overtime: bool
    """Whether this round is the last."""

    @property
    def phase(self) -> str:
        """The tag of the pending question."""
        return str(self.steps[-1]["step"]) if self.steps else "over"

    @property
    def announcer(self) -> Seat:
        """Whose ability has been announced."""
        return int(self.steps[-1]["seat"] or 0)

    @property
    def announced(self) -> int:
        """Which of their weapon's abilities it is, from 0."""
        return int(self.steps[-1]["number"] or 0)
