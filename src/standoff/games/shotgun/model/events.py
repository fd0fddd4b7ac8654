"""The events of shotgun, each with its log sentence."""

from collections.abc import Sequence

from standoff.engine.model import Event, Result, Seat, SeatEvent
from standoff.engine.wording import join_words, pluralize
from standoff.games.shotgun.model.pieces import BLANK, LIVE, Item, Shell
from standoff.games.shotgun.model.wording import filled


def _which(place: int) -> str:
    return f"shell {place + 1}, counting the next as 1," if place else "the next shell"


class Loaded(Event, frozen=True, tag="loaded"):
    live: int
    blanks: int
    again: bool

    def sentence(self, names: Sequence[str]) -> str:
        shells = f"{pluralize(self.live, 'live shell')} and {pluralize(self.blanks, 'blank')}"
        return f"The shotgun is {'reloaded' if self.again else 'loaded'} with {shells}."


class TurnBegan(SeatEvent, frozen=True, tag="turn"):
    extra: bool

    def sentence(self, names: Sequence[str]) -> str:
        name = names[self.seat]
        return f"{name} earns an Extra Turn." if self.extra else f"It is {name}'s turn."


class Overtime(Event, frozen=True, tag="overtime"):
    hands: tuple[tuple[Item, ...], ...]

    def sentence(self, names: Sequence[str]) -> str:
        return "Overtime! Every hand is discarded, and the game goes on without items."


class MissedTurn(SeatEvent, frozen=True, tag="missed_turn", omit_defaults=True):
    says: str | None = None

    def sentence(self, names: Sequence[str]) -> str:
        name = names[self.seat]
        return filled("missed_turn", self.says, name) or f"{name} misses a turn."


class Drew(SeatEvent, frozen=True, tag="drew"):
    """`items` is None for those who did not see them."""

    count: int
    items: tuple[Item, ...] | None

    def sentence(self, names: Sequence[str]) -> str:
        what = pluralize(self.count, "card") if self.items is None else join_words(self.items)
        return f"{names[self.seat]} draws {what}."


class SkippedDraw(SeatEvent, frozen=True, tag="skipped_draw"):
    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} keeps a full hand, and skips a draw."


class Reshuffled(Event, frozen=True, tag="reshuffled"):
    count: int

    def sentence(self, names: Sequence[str]) -> str:
        return f"The discard pile, {pluralize(self.count, 'card')}, is shuffled into a new deck."


class Discarded(SeatEvent, frozen=True, tag="discarded"):
    item: Item

    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} discards {self.item} to make room."


class Played(SeatEvent, frozen=True, tag="played", omit_defaults=True):
    item: Item
    target: Seat | None
    says: str | None = None

    def sentence(self, names: Sequence[str]) -> str:
        player, target = names[self.seat], "" if self.target is None else names[self.target]
        plain = f"{player} plays {self.item}{target and ' on '}{target}."
        return filled("played", self.says, player, target, self.item) or plain


class Fizzled(Event, frozen=True, tag="fizzled"):
    def sentence(self, names: Sequence[str]) -> str:
        return "Nothing comes of it."


_CHANGES = {
    "invert": "The next shell is inverted.",
    "bury": "The next shell goes to the end, unseen.",
    "shuffle": "The shells that are left are shuffled.",
    "saw": "The barrel is sawn off.",
    "boost": "The shot will do {amount} more.",
    "shield": "The shot will do {amount} less.",
    "redirect": "The shotgun swings round to {player}.",
    "actions": "{player} gains {actions}.",
    "end_turn": "The turn ends with no shot.",
    "reverse": "The direction of play is reversed.",
    "cuff": "{player} is cuffed, and will miss a turn.",
    "uncuff": "{player} is out of the cuffs.",
}


class Changed(SeatEvent, frozen=True, tag="changed"):
    """An effect with nothing to show. `seat` is whom it acts on, or else whose card it is."""

    effect: str
    amount: int

    def sentence(self, names: Sequence[str]) -> str:
        return _CHANGES[self.effect].format(
            player=names[self.seat], amount=self.amount, actions=pluralize(self.amount, "action")
        )


class Looked(SeatEvent, frozen=True, tag="looked"):
    """What everyone sees of a peek."""

    at: str
    count: int

    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} looks at {shells_at(self.at, self.count)}."


def shells_at(at: str, count: int) -> str:
    if at == "random":
        return f"{count} random shells" if count > 1 else "a random shell"
    return f"the {at} {count} shells" if count > 1 else f"the {at} shell"


class Shown(Event, frozen=True, tag="shown"):
    place: int
    shell: Shell
    inverted: bool

    def sentence(self, names: Sequence[str]) -> str:
        twist = ", but inverted" if self.inverted else ""
        return f"Everyone sees that {_which(self.place)} is {self.shell}{twist}."


class Added(SeatEvent, frozen=True, tag="added"):
    place: int
    shell: Shell

    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} adds a shell: {_which(self.place)} is {self.shell}."


class Peeked(SeatEvent, frozen=True, tag="peeked"):
    """`place` is 0 for the next shell."""

    place: int
    shell: Shell
    inverted: bool

    def sentence(self, names: Sequence[str]) -> str:
        which = _which(self.place) if self.place else "it"
        twist = ", but inverted" if self.inverted else ""
        return f"Only you know: {which} is {self.shell}{twist}."


class Ejected(SeatEvent, frozen=True, tag="ejected"):
    shell: Shell

    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} ejects a {self.shell} shell."


class Stole(SeatEvent, frozen=True, tag="stole"):
    """`item` is None for all but the two players."""

    target: Seat
    item: Item | None

    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} takes {self.item or 'a card'} from {names[self.target]}."


class Dropped(SeatEvent, frozen=True, tag="dropped"):
    """A random card, lost to an item."""

    item: Item

    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} has to discard {self.item}."


class Recovered(SeatEvent, frozen=True, tag="recovered"):
    item: Item

    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} takes {self.item} from the discard pile."


class Spied(SeatEvent, frozen=True, tag="spied"):
    """`items` is None for all but the two players."""

    target: Seat
    items: tuple[Item, ...] | None

    def sentence(self, names: Sequence[str]) -> str:
        cards = "" if self.items is None else f": {join_words(self.items)}"
        return f"{names[self.seat]} looks at {names[self.target]}'s hand{cards}."


class Swapped(SeatEvent, frozen=True, tag="swapped"):
    """`given` and `taken` are None for all but the two players."""

    target: Seat
    given: tuple[Item, ...] | None
    taken: tuple[Item, ...] | None

    def sentence(self, names: Sequence[str]) -> str:
        swap = f"{names[self.seat]} swaps hands with {names[self.target]}"
        if self.given is None or self.taken is None:
            return f"{swap}."
        return f"{swap}, giving {join_words(self.given)} for {join_words(self.taken)}."


class Aimed(SeatEvent, frozen=True, tag="aimed"):
    target: Seat

    def sentence(self, names: Sequence[str]) -> str:
        if self.seat == self.target:
            return f"{names[self.seat]} turns the shotgun on themselves."
        return f"{names[self.seat]} aims at {names[self.target]}."


class Fired(SeatEvent, frozen=True, tag="fired"):
    """`shell` is as printed, and `live` is how it acted."""

    target: Seat
    shell: Shell
    live: bool

    def sentence(self, names: Sequence[str]) -> str:
        if self.live:
            what = "Bang! A live shell" if self.shell == LIVE else "Bang! An inverted blank"
        else:
            what = "Click. A blank" if self.shell == BLANK else "Click. An inverted live shell"
        return f"{what} for {names[self.target]}."


class Blocked(SeatEvent, frozen=True, tag="blocked", omit_defaults=True):
    says: str | None = None

    def sentence(self, names: Sequence[str]) -> str:
        name = names[self.seat]
        return filled("blocked", self.says, name) or f"{name} is unhurt."


class Hurt(SeatEvent, frozen=True, tag="hurt"):
    amount: int
    health: int

    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} loses {self.amount} health: {self.health} left."


class Healed(SeatEvent, frozen=True, tag="healed"):
    amount: int
    health: int

    def sentence(self, names: Sequence[str]) -> str:
        if self.amount == 0:
            return f"It works, but {names[self.seat]} is at full health already."
        return f"{names[self.seat]} regains {self.amount} health, and is up to {self.health}."


class Died(SeatEvent, frozen=True, tag="died"):
    items: tuple[Item, ...]

    def sentence(self, names: Sequence[str]) -> str:
        cards = f", and discards {join_words(self.items)}" if self.items else ""
        return f"{names[self.seat]} dies{cards}."


class Ended(Event, frozen=True, tag="ended", omit_defaults=True):
    result: Result
    last: int = 2
    """In a draw, how many died together."""

    def sentence(self, names: Sequence[str]) -> str:
        if not self.result.finished:
            return "The game has reached its move cap, and stops unfinished."
        if not self.result.winners:
            count = "two" if self.last == 2 else self.last
            return f"The last {count} die together, and the game is a draw."
        return f"{names[self.result.winners[0]]} is the last one standing, and wins."
