"""The events of outlaws, each with its log sentence."""

from collections.abc import Sequence

from msgspec import Struct

from standoff.engine.model import Event, Seat, SeatEvent
from standoff.engine.wording import join_words, pluralize
from standoff.games.outlaws.model.data import LETTERS, RANK_NAMES, STAKE, Card, Place, Rank, Reward
from standoff.games.outlaws.model.hands import cards_text


def outlaw_name(names: Sequence[str], seat: Seat, outlaw: Place) -> str:
    return f"{names[seat]}'s {LETTERS[outlaw]}"


class OutlawEvent(SeatEvent, frozen=True):
    outlaw: Place

    def who(self, names: Sequence[str]) -> str:
        return outlaw_name(names, self.seat, self.outlaw)


class GangDealt(SeatEvent, frozen=True, omit_defaults=True, tag="gang"):
    speeds: tuple[int, ...]
    names: tuple[str | None, ...] = ()
    """Empty if none has one."""

    def sentence(self, names: Sequence[str]) -> str:
        if self.names:
            cards = zip(self.names, self.speeds, strict=True)
            who = join_words(f"{name or 'a stranger'} (speed {speed})" for name, speed in cards)
            return f"Your Outlaws A, B and C are {who}. Only you know this."
        speeds = join_words(map(str, self.speeds))
        return f"Your Outlaws A, B and C have speeds {speeds}. Only you know this."


class DealerRolled(Event, frozen=True, tag="dealer_roll"):
    seats: tuple[Seat, ...]
    dice: tuple[int, ...]

    def sentence(self, names: Sequence[str]) -> str:
        rolls = (f"{names[seat]} {die}" for seat, die in zip(self.seats, self.dice, strict=True))
        return f"The roll for dealer: {join_words(rolls)}."


class RoundBegan(SeatEvent, frozen=True, tag="turn"):
    """`seat` deals. The page's log starts a new section at the tag "turn"."""

    round: int
    ante: int

    def sentence(self, names: Sequence[str]) -> str:
        return f"Round {self.round}: {names[self.seat]} deals, and the ante is ${self.ante}."


class Overtime(Event, frozen=True, tag="overtime"):
    def sentence(self, names: Sequence[str]) -> str:
        return "Overtime! This round is the last, and the richest gang after it wins."


class Dealt(SeatEvent, frozen=True, tag="dealt"):
    cards: tuple[Card, ...]

    def sentence(self, names: Sequence[str]) -> str:
        return f"You are dealt {cards_text(self.cards)}."


class Flopped(Event, frozen=True, tag="flop"):
    card: Card

    def sentence(self, names: Sequence[str]) -> str:
        return f"The flop is {cards_text((self.card,))}."


class FlopChanged(Flopped, frozen=True, tag="new_flop"):
    def sentence(self, names: Sequence[str]) -> str:
        return f"The flop is now {cards_text((self.card,))}."


class Redrew(SeatEvent, frozen=True, tag="redrew"):
    count: int

    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} trades in {pluralize(self.count, 'card')}."


class Wagered(SeatEvent, frozen=True, tag="wager"):
    action: str
    """check, fold, call, bet or raise."""
    amount: int = 0
    """The player's whole bet so far."""
    all_in: bool = False

    def sentence(self, names: Sequence[str]) -> str:
        verb = "raises to" if self.action == "raise" else f"{self.action}s"
        amount = f" ${self.amount}" if self.amount else ""
        return f"{names[self.seat]} {verb}{amount}{', all in' if self.all_in else ''}."


class Showed(SeatEvent, frozen=True, tag="showdown"):
    cards: tuple[Card, ...]
    hand: str

    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} shows {cards_text(self.cards)}: {self.hand}."


class Refunded(SeatEvent, frozen=True, tag="refund"):
    amount: int

    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} takes back ${self.amount} that nobody called."


class Won(Event, frozen=True, tag="won"):
    seat: Seat | None
    """None for the Bank."""
    amount: int
    pot: str = "the pot"
    shared: bool = False

    def sentence(self, names: Sequence[str]) -> str:
        if self.seat is None:
            return f"Nobody is left in the hand, so the Bank takes the pot, ${self.amount}."
        share = "a share of " if self.shared else ""
        return f"{names[self.seat]} wins {share}{self.pot}, ${self.amount}."


class Bought(OutlawEvent, frozen=True, tag="bought"):
    reward: Reward | None
    """None for those who did not see it."""

    def sentence(self, names: Sequence[str]) -> str:
        secret = f": {self.reward}. Only you know which" if self.reward else ""
        return f"{self.who(names)} buys a Reward{secret}."


class RewardShown(OutlawEvent, frozen=True, tag="reward_shown"):
    reward: Reward

    def sentence(self, names: Sequence[str]) -> str:
        return f"{self.who(names)} turns its Reward face up: {self.reward}."


class RewardPlayed(OutlawEvent, frozen=True, tag="played"):
    reward: Reward
    target: Seat | None = None

    def sentence(self, names: Sequence[str]) -> str:
        target = "" if self.target is None else f" on {names[self.target]}"
        return f"{self.who(names)} plays {self.reward}{target}."


class Seen(SeatEvent, frozen=True, tag="seen"):
    """A hand, for its holder after a Reward has changed it, and for whoever may see it."""

    cards: tuple[Card, ...]

    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} holds {cards_text(self.cards)}."


class Paid(Event, frozen=True, tag="paid"):
    """By an effect. A seat of None is the Bank."""

    seat: Seat | None
    outlaw: Place
    rival: Seat | None
    rival_outlaw: Place
    amount: int
    short: bool = False
    """More was due."""

    def sentence(self, names: Sequence[str]) -> str:
        payer = "The Bank" if self.seat is None else outlaw_name(names, self.seat, self.outlaw)
        payee = "the Bank"
        if self.rival is not None:
            payee = outlaw_name(names, self.rival, self.rival_outlaw)
        why = ", which is all that it has" if self.short else ""
        return f"{payer} pays ${self.amount} to {payee}{why}."


class Disarmed(OutlawEvent, frozen=True, tag="disarmed"):
    def sentence(self, names: Sequence[str]) -> str:
        return f"{self.who(names)} loses its Reward."


class Pardoned(OutlawEvent, frozen=True, tag="pardoned"):
    ranks: tuple[Rank, ...]

    def sentence(self, names: Sequence[str]) -> str:
        ranks = join_words(RANK_NAMES[rank] for rank in self.ranks)
        return f"{self.who(names)} is rid of its Wanted {ranks}."


class Ready(SeatEvent, frozen=True, tag="ready"):
    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} is ready."


class MoneyMoved(SeatEvent, frozen=True, tag="money_moved"):
    amounts: tuple[int | None, ...]
    """None for the dead."""

    def sentence(self, names: Sequence[str]) -> str:
        held = (f"${n} on {LETTERS[at]}" for at, n in enumerate(self.amounts) if n is not None)
        return f"{names[self.seat]} now has {join_words(held)}."


class KnockedOut(SeatEvent, frozen=True, tag="knocked_out"):
    cause: str
    """outlaws, money or marker."""

    def sentence(self, names: Sequence[str]) -> str:
        why = {
            "outlaws": "with no Outlaws left",
            "money": f"with less than ${STAKE}",
            "marker": "along with the marked Outlaw",
        }[self.cause]
        return f"{names[self.seat]} is knocked out, {why}."


class Ended(Event, frozen=True, omit_defaults=True, tag="ended"):
    winners: tuple[Seat, ...]
    drawn: bool = False

    def sentence(self, names: Sequence[str]) -> str:
        if self.drawn:
            return f"No gang is left with ${STAKE}: the game is a draw."
        if not self.winners:
            return "The game has reached its move cap, and stops unfinished."
        verb = "wins" if len(self.winners) == 1 else "share"
        return f"{join_words(names[seat] for seat in self.winners)} {verb} the game."


class NoHoldup(SeatEvent, frozen=True, tag="no_holdup"):
    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} holds nobody up."


class HeldUp(OutlawEvent, frozen=True, tag="held_up"):
    rival: Seat
    rival_outlaw: Place

    def sentence(self, names: Sequence[str]) -> str:
        return f"{self.who(names)} holds up {outlaw_name(names, self.rival, self.rival_outlaw)}!"


class Cowered(OutlawEvent, frozen=True, tag="cowered"):
    rival: Seat
    amount: int

    def sentence(self, names: Sequence[str]) -> str:
        return f"{self.who(names)} cowers, and hands over ${self.amount}."


class Fought(OutlawEvent, frozen=True, omit_defaults=True, tag="fought"):
    forced: bool
    """By having too little money."""
    cornered: bool = False
    """By a Reward."""

    def sentence(self, names: Sequence[str]) -> str:
        if self.cornered:
            return f"{self.who(names)} is cornered, and must fight."
        how = "is too poor to cower, and must fight" if self.forced else "fights back"
        return f"{self.who(names)} {how}."


class WantedDrawn(OutlawEvent, frozen=True, tag="wanted"):
    rank: Rank | None

    def sentence(self, names: Sequence[str]) -> str:
        if self.rank is None:
            return f"There is no Wanted card left for {self.who(names)}."
        return f"{self.who(names)} draws a Wanted card: {RANK_NAMES[self.rank]}."


class SheriffCame(OutlawEvent, frozen=True, omit_defaults=True, tag="sheriff"):
    rank: Rank
    speed: int
    name: str | None = None

    def sentence(self, names: Sequence[str]) -> str:
        wanted = f"{self.who(names)}, who has a Wanted {RANK_NAMES[self.rank]}"
        if self.name:
            return f"{self.name}, a Sheriff of speed {self.speed}, comes for {wanted}!"
        return f"A Sheriff of speed {self.speed} comes for {wanted}!"


class SheriffLeft(OutlawEvent, frozen=True, tag="sheriff_left"):
    bribed: bool

    def sentence(self, names: Sequence[str]) -> str:
        deed = "pays the Sheriff off" if self.bribed else "shoots the Sheriff"
        return f"{self.who(names)} {deed}, and is rid of that Wanted card."


class SheriffsReturned(Event, frozen=True, tag="sheriffs_return"):
    def sentence(self, names: Sequence[str]) -> str:
        return "Every Sheriff has been shot, so they all come back."


class Revealed(OutlawEvent, frozen=True, omit_defaults=True, tag="revealed"):
    speed: int
    name: str | None = None

    def sentence(self, names: Sequence[str]) -> str:
        if self.name:
            return f"{self.who(names)} turns out to be {self.name}, with speed {self.speed}."
        return f"{self.who(names)} turns out to have speed {self.speed}."


class Shot(Struct, frozen=True, omit_defaults=True):
    """One side of one roll. `seat` is None for a Sheriff."""

    seat: Seat | None
    outlaw: Place
    reward: Reward | None
    speed: int
    """With the modifiers of both sides counted."""
    dice: tuple[int, ...]
    total: int
    name: str | None = None
    wins_ties: bool = False

    def words(self, names: Sequence[str]) -> str:
        return f"{self.who(names)} {self.total} (speed {self.speed} + die {max(self.dice)})"

    def who(self, names: Sequence[str]) -> str:
        if self.seat is None:
            return self.name or "the Sheriff"
        return outlaw_name(names, self.seat, self.outlaw)


class Fired(Event, frozen=True, omit_defaults=True, tag="fired"):
    shots: tuple[Shot, Shot]
    open: bool = False
    """Whether a side may still answer this roll with a Reward."""

    def sentence(self, names: Sequence[str]) -> str:
        return f"Draw! {self.totals(names)}"

    def totals(self, names: Sequence[str]) -> str:
        first, second = self.shots
        rolls_again = first.total == second.total and not self.open
        tie = " A tie, so they roll again." if rolls_again else ""
        for shot in self.shots:
            if shot.wins_ties and first.total == second.total:
                tie = f" The tie goes to {shot.who(names)}."
        return f"{first.words(names)} against {second.words(names)}.{tie}"


class Recounted(Fired, frozen=True, tag="recounted"):
    """The same roll, after a Reward has changed it."""

    def sentence(self, names: Sequence[str]) -> str:
        return f"That makes it {self.totals(names)}"


class Beaten(OutlawEvent, frozen=True, tag="beaten"):
    rival: Seat | None
    """None for a Sheriff, whose takings go to the Bank."""
    amount: int
    killed: bool
    saved_by: Reward | None = None

    def sentence(self, names: Sequence[str]) -> str:
        reward = self.saved_by
        fate = "is killed" if self.killed else f"is saved by the {reward}" if reward else "survives"
        taker = "the Bank" if self.rival is None else names[self.rival]
        return f"{self.who(names)} {fate}" + (
            f", and {taker} takes ${self.amount}." if self.amount else "."
        )
