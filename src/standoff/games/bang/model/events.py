"""What can happen in bang, and the sentence for each."""

from collections.abc import Sequence

from standoff.engine.model import Event, Seat, SeatEvent
from standoff.engine.wording import join_words, pluralize
from standoff.games.bang.model import data
from standoff.games.bang.model.data import Card, Character, Role
from standoff.games.bang.model.moves import Held


def _a(role: Role) -> str:
    return {data.SHERIFF: "the", data.OUTLAW: "an"}.get(role, "a") + f" {role}"


class RoleDealt(SeatEvent, frozen=True, tag="role"):
    role: Role

    def sentence(self, names: Sequence[str]) -> str:
        secret = "" if self.role == data.SHERIFF else " Only you know this."
        return f"{names[self.seat]} is {_a(self.role)}.{secret}"


class CharacterChosen(SeatEvent, frozen=True, tag="cast"):
    character: Character

    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} plays as {self.character}."


class TurnBegan(SeatEvent, frozen=True, tag="turn"):
    in_prison: bool

    def sentence(self, names: Sequence[str]) -> str:
        if self.in_prison:
            return f"{names[self.seat]} spends this turn in Prison."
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

    def sentence(self, names: Sequence[str]) -> str:
        name = names[self.seat]
        if self.count == 0:
            return f"There is nothing left for {name} to draw."
        what = pluralize(self.count, "card") if self.cards is None else join_words(self.cards)
        if self.cause == "deal":
            return f"{name} is dealt {what}."
        why = {
            "reward": " as the reward for an Outlaw",
            data.CASSIDY: " for the hit",
            data.LAFAYETTE: " to fill an empty hand",
        }.get(self.cause, "")
        return f"{name} draws {what}{why}."


class Reshuffled(Event, frozen=True, tag="reshuffled"):
    count: int

    def sentence(self, names: Sequence[str]) -> str:
        return f"The discard pile, {pluralize(self.count, 'card')}, is shuffled under the deck."


class Played(SeatEvent, frozen=True, tag="played"):
    card: Card
    target: Seat | None = None

    def sentence(self, names: Sequence[str]) -> str:
        name, card = names[self.seat], self.card
        if self.target is None:
            if card in data.GUN_RANGE or card in data.HORSES:
                return f"{name} puts {card} into play."
            return f"{name} plays {card}."
        return {
            data.SHOOT: "{} shoots at {}.",
            data.MISS: "{} shoots at {}, with a Miss.",
            data.DUEL: "{} challenges {} to a Duel.",
            data.PRISON: "{} puts {} in Prison.",
        }[card].format(name, names[self.target])


def _loot(loot: Card | None, place: str, owner: str) -> str:
    return {
        data.HAND: f"{loot or 'a card'} from {owner}'s hand",
        data.FLOATING: f"{owner}'s floating {loot}",
        data.IN_PLAY: f"the {loot} in front of {owner}",
    }[place]


class Took(SeatEvent, frozen=True, tag="took"):
    card: Card
    target: Seat
    place: str
    loot: Card | None

    def sentence(self, names: Sequence[str]) -> str:
        what = _loot(self.loot, self.place, names[self.target])
        return f"{names[self.seat]} {self.card.lower()}s {what}."


class TakeAnnounced(SeatEvent, frozen=True, tag="reached"):
    """A Steal or a Destroy has been played, and something else comes before its effect."""

    card: Card
    target: Seat
    place: str
    loot: Card | None

    def sentence(self, names: Sequence[str]) -> str:
        what = _loot(self.loot, self.place, names[self.target])
        return f"{names[self.seat]} is about to {self.card.lower()} {what}."


class TakeFailed(SeatEvent, frozen=True, tag="foiled"):
    card: Card

    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]}'s {self.card} comes too late, and takes nothing."


class Floated(SeatEvent, frozen=True, tag="floated"):
    card: Card

    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} floats a {self.card}."


class TookBack(SeatEvent, frozen=True, tag="took_back"):
    card: Card

    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} takes back a floating {self.card}."


class Dodged(SeatEvent, frozen=True, tag="dodged"):
    cards: tuple[Held, ...]

    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} dodges with {join_words(f'a {held}' for held in self.cards)}."


class FiredBack(SeatEvent, frozen=True, tag="fired_back"):
    target: Seat
    held: Held

    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} answers the Duel with a {self.held}."


class Wounded(SeatEvent, frozen=True, tag="wounded"):
    life: int

    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} is hit, and is down to {pluralize(self.life, 'life', 'lives')}."


class Healed(SeatEvent, frozen=True, tag="healed"):
    life: int

    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} is back up to {pluralize(self.life, 'life', 'lives')}."


class Discarded(SeatEvent, frozen=True, tag="discarded"):
    cards: tuple[Held, ...]
    cause: str

    def sentence(self, names: Sequence[str]) -> str:
        return {
            "limit": "{} discards {}.",
            "replaced": "{} discards the old {}.",
            "emergency": "{} drinks an emergency {}.",
            "lone_float": "{} loses a {}, and one is not enough against S. Killer.",
            "heal": "{} gives up {} to heal.",
            "death": "The discard pile gets what {} left: {}.",
            "penalty": "{} has killed a Deputy, and forfeits {}.",
            "freed": "{} is out of {}.",
        }[self.cause].format(names[self.seat], join_words(map(str, self.cards)))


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
        side = {data.OUTLAW: "The Outlaws win", data.RENEGADE: "The Renegade wins"}
        return (
            f"{side.get(self.side, 'The law wins')}: {join_words(names[s] for s in self.winners)}."
        )
