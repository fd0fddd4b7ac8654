"""Events of set-up, cards, scenario events and the game's end, each with its log sentence."""

from collections.abc import Sequence
from typing import Literal

from standoff.engine.model import Event, Result, SeatEvent
from standoff.engine.wording import join_words, pluralize
from standoff.games.gunfight.model.cards import JOKER, card_name
from standoff.games.gunfight.model.data import Character, Dice, Item, ScenarioEvent, capitalized
from standoff.games.gunfight.model.geometry import XY
from standoff.games.gunfight.model.pieces import GROUP_NAMES, Status

Victory = Literal["loot", "last_gang", "middle", "stalemate"]

ITEM_NAMES = {
    "loot": "the Loot",
    "whisky": "whisky",
    "stick": "a stick of dynamite",
    "bundle": "a bundle of dynamite",
    "nothing": "nothing",
}
_SCENARIO_EVENT_WORDS = {
    "bystander": "a bystander stirs.",
    "stagecoach": "here comes the stagecoach!",
    "stampede": "stampede!",
    "lawmen": "the law rides in!",
    "zombies": "the dead walk!",
    "nothing": "only the wind blows.",
}


def dice_text(dice: Dice) -> str:
    return " ".join(map(str, dice)) or "no dice"


def _character_text(character: Character) -> str:
    return f"{character.name} ({capitalized(character.class_)}, {character.weapon})"


class TableSet(Event, frozen=True, tag="table_set"):
    scenario: str
    dice: Dice

    def sentence(self, names: Sequence[str]) -> str:
        return f"{self.scenario}: {pluralize(sum(self.dice), 'Treasure Spot')} lie on the table."


class GangDealt(SeatEvent, frozen=True, tag="gang_dealt"):
    characters: tuple[Character, ...]

    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} is dealt {join_words(map(_character_text, self.characters))}."


class Refused(SeatEvent, frozen=True, tag="refused"):
    figure: str
    drawn: tuple[Character, ...]

    def sentence(self, names: Sequence[str]) -> str:
        drawn = join_words(map(_character_text, self.drawn))
        return f"{names[self.seat]} refuses {self.figure}, and draws {drawn}."


class Picked(SeatEvent, frozen=True, tag="picked"):
    figure: str | None

    def sentence(self, names: Sequence[str]) -> str:
        choice = f"picks {self.figure}" if self.figure else "keeps the gang as dealt"
        return f"{names[self.seat]} {choice}."


class Deployed(SeatEvent, frozen=True, tag="deployed"):
    figure: str
    at: XY
    place: str

    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} deploys {self.figure} {self.place}."


class TurnBegan(Event, frozen=True, tag="turn"):
    number: int

    def sentence(self, names: Sequence[str]) -> str:
        return f"Turn {self.number} begins."


class Lull(Event, frozen=True, tag="lull"):
    turns_left: int

    def sentence(self, names: Sequence[str]) -> str:
        return (
            f"The fight is dying down. After {pluralize(self.turns_left, 'more turn')} with no "
            "wound and no search, the gang nearest the middle of the table wins."
        )


class Reshuffled(Event, frozen=True, tag="reshuffled"):
    def sentence(self, names: Sequence[str]) -> str:
        return "The deck is reshuffled."


class Dealt(Event, frozen=True, tag="dealt"):
    """A player's hand is told to that player alone. A group's card is face up."""

    side: int
    cards: tuple[str, ...]

    def sentence(self, names: Sequence[str]) -> str:
        holder = f"The {GROUP_NAMES[self.side]} are" if self.side < 0 else f"{names[self.side]} is"
        return f"{holder} dealt {join_words(map(card_name, self.cards))}."


class Nominated(SeatEvent, frozen=True, tag="nominated"):
    figure: str

    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} nominates {self.figure}."


class Called(Event, frozen=True, tag="called"):
    """A card is played: to deploy if it has no figure, or else to act."""

    side: int
    card: str
    figure: str | None

    def sentence(self, names: Sequence[str]) -> str:
        if self.side < 0:
            return f"The {GROUP_NAMES[self.side]} act on {card_name(self.card)}."
        words = f"{names[self.side]} plays {card_name(self.card)}"
        words += f" for {self.figure}" if self.figure else ""
        return words + ("!" if self.card == JOKER else ".")


class LostCard(SeatEvent, frozen=True, tag="lost_card"):
    card: str | None
    kept: bool = False

    def sentence(self, names: Sequence[str]) -> str:
        if self.kept:
            return f"{names[self.seat]} has no card to lose but the Joker, and keeps it."
        return f"{names[self.seat]} loses {card_name(self.card) if self.card else 'a card'}."


class FateDrawn(Event, frozen=True, tag="fate"):
    card: str

    def sentence(self, names: Sequence[str]) -> str:
        return f"The Fate deck turns up: {self.card}."


class JokerRolled(Event, frozen=True, tag="joker_rolled"):
    dice: Dice
    outcome: str
    """A class for its bonus card, "double", "scenario" or "nothing"."""

    def sentence(self, names: Sequence[str]) -> str:
        words = {"double": "a double action", "scenario": "a scenario event", "nothing": "nothing"}
        outcome = words.get(self.outcome, f"the {capitalized(self.outcome)} bonus card")
        return f"The Joker's dice show {sum(self.dice)}: {outcome}."


class BonusMoved(Event, frozen=True, tag="bonus"):
    what: Literal["placed", "already_out", "claimed", "spent"]
    card: str
    figure: str | None = None

    def sentence(self, names: Sequence[str]) -> str:
        card = f"{capitalized(self.card)} bonus card"
        return {
            "placed": f"The {card} waits to be claimed.",
            "already_out": f"The {card} is already in play.",
            "claimed": f"{self.figure} claims the {card}.",
            "spent": f"{self.figure} cuts in with the {card}!",
        }[self.what]


class ScenarioEventRolled(Event, frozen=True, tag="happened"):
    dice: Dice
    happening: ScenarioEvent

    def sentence(self, names: Sequence[str]) -> str:
        return f"The event dice show {sum(self.dice)}: {_SCENARIO_EVENT_WORDS[self.happening]}"


class BystanderRolled(Event, frozen=True, tag="bystander"):
    figure: str
    dice: Dice
    urge: str

    def sentence(self, names: Sequence[str]) -> str:
        return f"The {self.figure} rolls {sum(self.dice)}, and wants to {self.urge}."


class Arrived(Event, frozen=True, tag="arrived"):
    side: int
    edge: str
    figures: tuple[str, ...]

    def sentence(self, names: Sequence[str]) -> str:
        group = GROUP_NAMES[self.side]
        return f"The {group} come in from the {self.edge}: {join_words(self.figures)}."


class Crossed(Event, frozen=True, tag="crossed"):
    what: ScenarioEvent
    edge: str | None
    """None if no lane was clear."""
    lane: tuple[int, int, int, int] | None = None
    """Left, top, right and bottom."""

    def sentence(self, names: Sequence[str]) -> str:
        if self.edge is None:
            return f"The {self.what} finds no clear lane, and passes by."
        return f"The {self.what} thunders through from the {self.edge}."


class Dodged(Event, frozen=True, tag="dodged"):
    figure: str
    dice: Dice
    clear: bool

    def sentence(self, names: Sequence[str]) -> str:
        fate = "jumps clear" if self.clear else "is run down"
        return f"{self.figure} {fate} ({dice_text(self.dice)})."


class Dropped(Event, frozen=True, tag="dropped"):
    figure: str
    items: tuple[Item, ...]

    def sentence(self, names: Sequence[str]) -> str:
        return f"{self.figure} drops {join_words(ITEM_NAMES[item] for item in self.items)}."


class Gone(Event, frozen=True, tag="gone"):
    figure: str
    side: int
    status: Status

    def sentence(self, names: Sequence[str]) -> str:
        who = self.figure if self.side < 0 else f"{self.figure}, of {names[self.side]}'s gang,"
        fates = {"dead": "is dead", "gave_up": "slinks away", "left": "leaves the table"}
        return f"{who} {fates[self.status]}."


class Ended(Event, frozen=True, tag="ended"):
    result: Result
    victory: Victory | None

    def sentence(self, names: Sequence[str]) -> str:
        if not self.result.finished:
            return "The game has reached its move cap, and stops unfinished."
        if self.victory == "stalemate":
            return "Nobody left can move or land a blow. The fight is a draw."
        if not self.result.winners:
            return "No gang is left standing. The fight is a draw."
        gang = f"{names[self.result.winners[0]]}'s gang"
        if self.victory == "middle":
            return f"The fight has died down. {gang} holds the middle of the table, and wins!"
        how = "gets away with the Loot" if self.victory == "loot" else "is the last one standing"
        return f"{gang} {how}, and wins!"
