"""The effects that Rewards, Outlaws and Sheriffs are written in, and the moments that suit each."""

from typing import Annotated, ClassVar, Literal

from msgspec import field

from standoff.engine.packs.model import Effect, about
from standoff.games.outlaws.model.data import (
    BETTING,
    BOUGHT,
    DUEL,
    FASTEST,
    HELD_UP,
    HOLDUP,
    MAX_DICE,
    MAX_HAND,
    ROLL,
    SHERIFF,
)

Moment = Literal["duel", "roll", "held_up", "sheriff", "holdup", "betting", "bought"]
MOMENTS: dict[Moment, int] = {
    "duel": DUEL,
    "roll": ROLL,
    "held_up": HELD_UP,
    "sheriff": SHERIFF,
    "holdup": HOLDUP,
    "betting": BETTING,
    "bought": BOUGHT,
}
_FIGHTS = DUEL | ROLL | HELD_UP | SHERIFF | HOLDUP

Condition = Literal[
    "robbing",
    "held_up",
    "against_sheriff",
    "wanted",
    "not_wanted",
    "marked",
    "last_outlaw",
    "faster",
    "slower",
    "richer",
    "poorer",
    "rival_wanted",
]
_ROLES = {"robbing": HOLDUP, "held_up": HELD_UP, "against_sheriff": SHERIFF}
_OF_A_RIVAL = {"faster", "slower", "richer", "poorer", "rival_wanted"}
_EXCLUSIVE = (
    tuple(_ROLES),
    ("wanted", "not_wanted"),
    ("faster", "slower"),
    ("richer", "poorer", "against_sheriff"),
)

Who = Annotated[Literal["me", "rival"], about("Whom it happens to.")]
Purse = Annotated[Literal["bank", "rival"], about("The Bank, or the rival Outlaw.")]
Dollars = Annotated[int, about("Dollars.", 1, 500)]
Per = Annotated[
    Literal["once", "wanted", "rival_wanted", "dead"],
    about("Counts the amount for each Wanted card, or for each of the gang's dead."),
]


class AnyEffect(Effect, frozen=True, kw_only=True):
    suits: ClassVar[int] = _FIGHTS
    """The moments at which it works, before its keys narrow them."""
    needs_rival: ClassVar[bool] = False

    only_if: Annotated[tuple[Condition, ...], about("Conditions that must all hold.")] = ()

    def __post_init__(self) -> None:
        for group in _EXCLUSIVE:
            if len(found := [one for one in group if one in self.only_if]) > 1:
                raise ValueError(f"Nobody is both {found[0]} and {found[1]}.")
        if not self.moments():
            raise ValueError(f"Its conditions never hold when {self.tag()} can be played.")

    def tag(self) -> str:
        return str(self.__struct_config__.tag)

    def has_rival(self) -> bool:
        return (
            self.needs_rival
            or getattr(self, "who", "") == "rival"
            or getattr(self, "per", "") == "rival_wanted"
            or not _OF_A_RIVAL.isdisjoint(self.only_if)
        )

    def moments(self) -> int:
        moments = self.suits & (_FIGHTS if self.lasts() else ~BOUGHT if self.has_rival() else -1)
        for condition in self.only_if:
            if condition in _ROLES:
                moments &= DUEL | ROLL | _ROLES[condition]
        return moments

    def lasts(self) -> bool:
        """Whether its Reward stays in play until the holdup or duel is over."""
        return False


class Modifier(AnyEffect, frozen=True, kw_only=True):
    def lasts(self) -> bool:
        return True


class Speed(Modifier, frozen=True, kw_only=True, tag="speed"):
    """Adds to a total in the duel."""

    amount: Annotated[int, about("What it adds.", -FASTEST, FASTEST)] = 1
    who: Who = "me"
    per: Per = "once"


class Slow(Modifier, frozen=True, kw_only=True, tag="slow"):
    """The rival's speed drops, before anything is added to it."""

    amount: Annotated[int, about("The speed that is left.", 0, FASTEST)] = field(
        default=1, name="to"
    )


class SwapSpeeds(Modifier, frozen=True, kw_only=True, tag="swap_speeds"):
    """Each duellist has the speed on the other's card."""


class Dice(Modifier, frozen=True, kw_only=True, tag="dice"):
    """Rolls more dice, of which the highest counts."""

    amount: Annotated[int, about("Extra dice.", 1, MAX_DICE - 1)] = field(default=1, name="extra")


class WinTies(Modifier, frozen=True, kw_only=True, tag="win_ties"):
    """Wins a tied roll, unless the rival does too."""


class Survive(Modifier, frozen=True, kw_only=True, tag="survive"):
    """Lives through a lost duel."""

    amount: Annotated[int, about("The percentage of its money that it loses.", 0, 100)] = field(
        default=50, name="lose_percent"
    )


class Forbid(Modifier, frozen=True, kw_only=True, tag="forbid"):
    """The rival cannot play a Reward."""


class Force(Modifier, frozen=True, kw_only=True, tag="force"):
    """Chooses for the victim of the holdup. One that is too poor to cower still fights."""

    suits = HOLDUP
    choice: Annotated[Literal["fight", "cower"], about("What the victim must do.")] = field(
        default="fight", name="to"
    )


class Reroll(AnyEffect, frozen=True, kw_only=True, tag="reroll"):
    """One side rolls again."""

    suits = ROLL
    who: Who = "me"


class Escape(AnyEffect, frozen=True, kw_only=True, tag="escape"):
    """Ends a holdup, or a Sheriff's visit, before any shot."""

    suits = HELD_UP | SHERIFF


class Bribe(AnyEffect, frozen=True, kw_only=True, tag="bribe"):
    """The Sheriff leaves, with the Wanted card."""

    suits = SHERIFF


class Mask(AnyEffect, frozen=True, kw_only=True, tag="mask"):
    """The robber draws no Wanted card."""

    suits = HOLDUP


class Draw(AnyEffect, frozen=True, kw_only=True, tag="draw"):
    """Draws more poker cards, of which the best two count."""

    suits = BETTING
    amount: Annotated[int, about("Cards.", 1, MAX_HAND - 2)] = 1


class Redraw(AnyEffect, frozen=True, kw_only=True, tag="redraw"):
    """Trades a poker hand for a new one."""

    suits = BETTING
    who: Who = "me"


class NewFlop(AnyEffect, frozen=True, kw_only=True, tag="new_flop"):
    """Replaces the flop. No Sheriff comes for the new one."""

    suits = BETTING


class SeeHand(AnyEffect, frozen=True, kw_only=True, tag="see_hand"):
    """Sees a rival's poker cards for the rest of the hand."""

    suits = BETTING
    needs_rival = True


class Deed(AnyEffect, frozen=True, kw_only=True):
    """It happens once, at any moment."""

    suits = _FIGHTS | BETTING | BOUGHT
    after: Annotated[
        Literal["now", "winning", "losing"], about("At once, or when the duel ends this way.")
    ] = "now"

    def lasts(self) -> bool:
        return self.after != "now"


class Take(Deed, frozen=True, kw_only=True, tag="take"):
    """Takes money, or as much as there is."""

    amount: Dollars
    who: Purse = field(default="bank", name="from")
    per: Per = "once"


class Pay(Deed, frozen=True, kw_only=True, tag="pay"):
    """Pays money. A Reward is not played by an Outlaw that cannot pay what is due at once."""

    amount: Dollars
    who: Purse = field(default="bank", name="to")
    per: Per = "once"


class Pardon(Deed, frozen=True, kw_only=True, tag="pardon"):
    """Puts back Wanted cards, the oldest first, but not one that a Sheriff has come for."""

    amount: Annotated[int, about("Wanted cards.", 1, 20)] = 1


class DrawWanted(Deed, frozen=True, kw_only=True, tag="draw_wanted"):
    """Draws Wanted cards."""

    amount: Annotated[int, about("Wanted cards.", 1, 3)] = 1
    who: Who = "me"


class Disarm(Deed, frozen=True, kw_only=True, tag="disarm"):
    """The rival's Reward goes back to the deck unseen, unless it has been played."""

    needs_rival = True


class Expose(Deed, frozen=True, kw_only=True, tag="expose"):
    """Turns the rival and its Reward face up."""

    needs_rival = True


BuiltIn = (
    Speed
    | Slow
    | SwapSpeeds
    | Dice
    | WinTies
    | Survive
    | Forbid
    | Take
    | Pay
    | Pardon
    | DrawWanted
    | Disarm
    | Expose
)
"""What an Outlaw or a Sheriff may have. It acts only in a duel, where its card is face up."""
RewardEffect = BuiltIn | Force | Reroll | Escape | Bribe | Mask | Draw | Redraw | NewFlop | SeeHand
