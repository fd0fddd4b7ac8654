"""What can happen in bang, and the sentence for each.

Where a sentence depends on what a card does, it has a subclass of the same kind, since programs
and stored records go by kinds.
"""

from collections.abc import Sequence
from typing import ClassVar

from standoff.engine.model import Event, Seat, SeatEvent
from standoff.engine.wording import join_words, pluralize
from standoff.games.bang.model import terms
from standoff.games.bang.model.moves import Held
from standoff.games.bang.model.terms import Card, Character, Role


def _a(role: Role) -> str:
    return {terms.SHERIFF: "the", terms.OUTLAW: "an"}.get(role, "a") + f" {role}"


def a_card(name: object) -> str:
    return f"{'an' if str(name)[:1].upper() in 'AEIOU' else 'a'} {name}"


def plural(name: str) -> str:
    if not (name[-1].isascii() and name[-1].isalnum()):
        return f"{name} cards"
    return name + ("es" if name.endswith(("s", "x", "ch", "sh")) else "s")


class RoleDealt(SeatEvent, frozen=True, tag="role"):
    role: Role

    def sentence(self, names: Sequence[str]) -> str:
        secret = "" if self.role == terms.SHERIFF else " Only you know this."
        return f"{names[self.seat]} is {_a(self.role)}.{secret}"


class CharacterChosen(SeatEvent, frozen=True, tag="cast"):
    character: Character

    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} plays as {self.character}."


class TurnBegan(SeatEvent, frozen=True, tag="turn"):
    in_prison: bool
    source: str = ""
    """The card that costs the turn."""

    def sentence(self, names: Sequence[str]) -> str:
        if self.in_prison:
            return f"{names[self.seat]} spends this turn in {self.source or 'prison'}."
        return f"It is {names[self.seat]}'s turn."


class Dusk(Event, frozen=True, tag="dusk"):
    turns_left: int

    def sentence(self, names: Sequence[str]) -> str:
        return (
            f"The sun is low. After {self.turns_left} more turns nobody can heal, "
            "and each turn costs its player a life."
        )


class SunSet(Event, frozen=True, tag="sundown"):
    turns: int

    def sentence(self, names: Sequence[str]) -> str:
        return (
            f"The sun sets, after {pluralize(self.turns, 'turn')}. "
            "Nobody can heal any more, and each turn costs its player a life."
        )


class Drew(SeatEvent, frozen=True, tag="drew"):
    """`cards` is None for those who did not see them."""

    count: int
    cards: tuple[Card, ...] | None
    cause: str
    """It is "deal", "turn", "reward", or the name of a card or character."""
    why: ClassVar[str] = ""

    def sentence(self, names: Sequence[str]) -> str:
        name = names[self.seat]
        if self.count == 0:
            return f"There is nothing left for {name} to draw."
        what = pluralize(self.count, "card") if self.cards is None else join_words(self.cards)
        if self.cause == "deal":
            return f"{name} is dealt {what}."
        why = " as the reward for an Outlaw" if self.cause == "reward" else self.why
        return f"{name} draws {what}{why}."


class DrewForHit(Drew, frozen=True, tag="drew"):
    why = " for the hit"


class Refilled(Drew, frozen=True, tag="drew"):
    why = " to fill an empty hand"


class Reshuffled(Event, frozen=True, tag="reshuffled"):
    count: int

    def sentence(self, names: Sequence[str]) -> str:
        return f"The discard pile, {pluralize(self.count, 'card')}, is shuffled under the deck."


class Played(SeatEvent, frozen=True, tag="played"):
    card: Card
    target: Seat | None = None
    wording: ClassVar[str] = "{name} plays {card}."

    def sentence(self, names: Sequence[str]) -> str:
        target = "" if self.target is None else names[self.target]
        return self.wording.format(
            name=names[self.seat], card=self.card, a_card=a_card(self.card), target=target
        )


class PlayedOn(Played, frozen=True, tag="played"):
    wording = "{name} plays {card} on {target}."


class Equipped(Played, frozen=True, tag="played"):
    wording = "{name} puts {card} into play."


class Fired(Played, frozen=True, tag="played"):
    wording = "{name} shoots at {target}."


class FiredWith(Played, frozen=True, tag="played"):
    wording = "{name} shoots at {target}, with {a_card}."


class Challenged(Played, frozen=True, tag="played"):
    wording = "{name} challenges {target} to {a_card}."


class Jailed(Played, frozen=True, tag="played"):
    wording = "{name} puts {target} in {card}."


class Used(SeatEvent, frozen=True, tag="used"):
    source: str
    target: Seat | None

    def sentence(self, names: Sequence[str]) -> str:
        on = "" if self.target is None else f" on {names[self.target]}"
        return f"{names[self.seat]} uses the ability of {self.source}{on}."


class Triggered(SeatEvent, frozen=True, tag="triggered"):
    source: str

    def sentence(self, names: Sequence[str]) -> str:
        return f"{self.source} takes effect for {names[self.seat]}."


class Checked(SeatEvent, frozen=True, tag="checked"):
    """`card` is None if there was nothing left to turn up."""

    source: str
    card: Card | None

    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} turns up {self.card or 'nothing'} for {self.source}."


class Deflected(SeatEvent, frozen=True, tag="deflected"):
    source: str
    needed: int
    """The Misses that it still takes."""

    def sentence(self, names: Sequence[str]) -> str:
        return f"{self.source} {'half ' * self.needed}stops the shot at {names[self.seat]}."


class PassedOn(SeatEvent, frozen=True, tag="passed_on"):
    card: Card
    target: Seat

    def sentence(self, names: Sequence[str]) -> str:
        return f"{self.card} passes from {names[self.seat]} to {names[self.target]}."


def _loot(loot: Card | None, place: str, owner: str) -> str:
    return {
        terms.HAND: f"{loot or 'a card'} from {owner}'s hand",
        terms.FLOATING: f"{owner}'s floating {loot}",
        terms.IN_PLAY: f"the {loot} in front of {owner}",
    }[place]


class Took(SeatEvent, frozen=True, tag="took"):
    """`card` is what took the `loot`. It may be a character."""

    card: str
    target: Seat
    place: str
    loot: Card | None
    verb: ClassVar[str] = "steals"

    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} {self.verb} {_loot(self.loot, self.place, names[self.target])}."


class Destroyed(Took, frozen=True, tag="took"):
    verb = "destroys"


class AboutToSteal(Took, frozen=True, tag="reached"):
    """Something else comes before the effect."""

    verb = "is about to steal"


class AboutToDestroy(Took, frozen=True, tag="reached"):
    verb = "is about to destroy"


class TakeFailed(SeatEvent, frozen=True, tag="foiled"):
    card: Card

    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]}'s {self.card} comes too late, and takes nothing."


class Floated(SeatEvent, frozen=True, tag="floated"):
    card: Card

    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} floats {a_card(self.card)}."


class TookBack(SeatEvent, frozen=True, tag="took_back"):
    card: Card

    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} takes back a floating {self.card}."


class Dodged(SeatEvent, frozen=True, tag="dodged"):
    cards: tuple[Held, ...]

    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} dodges with {join_words(map(a_card, self.cards))}."


class FiredBack(SeatEvent, frozen=True, tag="fired_back"):
    target: Seat
    held: Held

    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} answers the Duel with {a_card(self.held)}."


class Wounded(SeatEvent, frozen=True, tag="wounded"):
    life: int

    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} is hit, and is down to {pluralize(self.life, 'life', 'lives')}."


class PaidLife(Wounded, frozen=True, tag="wounded"):
    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} pays, and is down to {pluralize(self.life, 'life', 'lives')}."


class Healed(SeatEvent, frozen=True, tag="healed"):
    life: int

    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} is back up to {pluralize(self.life, 'life', 'lives')}."


class Discarded(SeatEvent, frozen=True, tag="discarded"):
    cards: tuple[Held, ...]
    cause: str
    source: str = ""
    """The card or character that made a lone float too few."""

    def sentence(self, names: Sequence[str]) -> str:
        return {
            "limit": "{} discards {}.",
            "replaced": "{} discards the old {}.",
            "emergency": "{} drinks an emergency {}.",
            "lone_float": "{} loses a {}, and one is not enough against {}.",
            "heal": "{} gives up {} to heal.",
            "death": "The discard pile gets what {} left: {}.",
            "penalty": "{} has killed a Deputy, and forfeits {}.",
            "freed": "{} is out of {}.",
            "cost": "{} pays with {}.",
            "forced": "{} has to discard {}.",
            "demand": "{} gives up {}, and keeps the life.",
            "spent": "{}'s {} is used up.",
        }[self.cause].format(
            names[self.seat], join_words(map(str, self.cards)), self.source or "this shot"
        )


class Died(SeatEvent, frozen=True, tag="died"):
    role: Role
    killer: Seat | None

    def sentence(self, names: Sequence[str]) -> str:
        how = "dies" if self.killer is None else f"is killed by {names[self.killer]}"
        return f"{names[self.seat]} {how}, and was {_a(self.role)}."


class Inherited(SeatEvent, frozen=True, tag="inherited"):
    """`cards` is None for those who did not see them all."""

    dead: Seat
    count: int
    cards: tuple[Card, ...] | None

    def sentence(self, names: Sequence[str]) -> str:
        what = pluralize(self.count, "card") if self.cards is None else join_words(self.cards)
        return f"{names[self.seat]} takes what {names[self.dead]} left: {what}."


class Ended(Event, frozen=True, tag="ended"):
    """`side` is a winner's role, or None if the game hit the cap."""

    side: Role | None
    winners: tuple[Seat, ...]

    def sentence(self, names: Sequence[str]) -> str:
        if self.side is None:
            return "The game has reached its move cap, and stops unfinished."
        side = {terms.OUTLAW: "The Outlaws win", terms.RENEGADE: "The Renegade wins"}
        return (
            f"{side.get(self.side, 'The law wins')}: {join_words(names[s] for s in self.winners)}."
        )


class Spiralled(Ended, frozen=True, tag="ended"):
    def sentence(self, names: Sequence[str]) -> str:
        return "These effects set each other off without end, so the game stops unfinished."
