"""The events of shotgun, each with its log sentence."""

from collections.abc import Sequence

from standoff.engine.model import Event, Result, Seat, SeatEvent
from standoff.engine.wording import join_words, pluralize
from standoff.games.shotgun.model import data
from standoff.games.shotgun.model.data import Item, Shell

_PLAYS = {
    data.GLASS: "{} looks at the next shell with a Magnifying Glass.",
    data.BEER: "{} drinks a Beer.",
    data.CIGARETTES: "{} lights up Cigarettes.",
    data.SAW: "{} shortens the barrel with a Hand Saw.",
    data.HANDCUFFS: "{} puts Handcuffs on {}.",
    data.PHONE: "{} takes a call on a Burner Phone.",
    data.INVERTER: "{} flips the next shell with an Inverter.",
    data.ADRENALINE: "{} uses Adrenaline on {}.",
    data.MEDICINE: "{} swallows Expired Medicine.",
    data.REMOTE: "{} reverses the direction of play with a Remote.",
    data.VEST: "{} pulls on a Vest.",
    data.GRAB: "{} plays Grab the Barrel.",
}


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


class MissedTurn(SeatEvent, frozen=True, tag="missed_turn"):
    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} misses a turn, and the Handcuffs come off."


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


class Played(SeatEvent, frozen=True, tag="played"):
    item: Item
    target: Seat | None

    def sentence(self, names: Sequence[str]) -> str:
        target = None if self.target is None else names[self.target]
        return _PLAYS[self.item].format(names[self.seat], target)


class Peeked(SeatEvent, frozen=True, tag="peeked"):
    """`place` is 0 for the next shell."""

    place: int
    shell: Shell
    inverted: bool

    def sentence(self, names: Sequence[str]) -> str:
        which = f"shell {self.place + 1}, counting the next as 1," if self.place else "it"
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
            what = "Bang! A live shell" if self.shell == data.LIVE else "Bang! An inverted blank"
        else:
            what = "Click. A blank" if self.shell == data.BLANK else "Click. An inverted live shell"
        return f"{what} for {names[self.target]}."


class Blocked(SeatEvent, frozen=True, tag="blocked"):
    def sentence(self, names: Sequence[str]) -> str:
        return f"The Vest leaves {names[self.seat]} unhurt."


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


class Ended(Event, frozen=True, tag="ended"):
    result: Result

    def sentence(self, names: Sequence[str]) -> str:
        if not self.result.finished:
            return "The game has reached its move cap, and stops unfinished."
        if not self.result.winners:
            return "The last two die together, and the game is a draw."
        return f"{names[self.result.winners[0]]} is the last one standing, and wins."
