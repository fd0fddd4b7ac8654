"""Events of figures' actions and wounds, each with its log sentence."""

from collections.abc import Sequence

from standoff.engine.model import Event
from standoff.engine.wording import join_words, pluralize
from standoff.games.gunfight.model.cards import card_name
from standoff.games.gunfight.model.data import Dice, Dynamite, Gun, Item, Location
from standoff.games.gunfight.model.geometry import XY, bearing, compass_point, distance, inches
from standoff.games.gunfight.model.moves import Action, Go, Leave, Reposition, Throw
from standoff.games.gunfight.model.pieces import Wound
from standoff.games.gunfight.model.turn_events import ITEM_NAMES, dice_text

_DEED_SENTENCES = {
    "reload": "{} reloads.",
    "keep loading": "{} is still reloading.",
    "run empty": "{}'s gun is empty.",
    "recover": "{} recovers.",
    "get up": "{} gets up.",
    "duck back": "{} ducks back out of sight.",
    "do nothing": "{} does nothing.",
    "hold fire": "{} holds fire.",
    "find no target": "{} has nobody to shoot at.",
    "stay": "{} stays put.",
    "keep whisky": "{} keeps the whisky for later.",
    "lose aim": "{}'s aim is spoiled.",
    "be hated": "{} is now Hated.",
    "fall": "{} is knocked down.",
}
_EFFECT_WORDS = {
    "graze": "a graze",
    "dead": "dead",
    "flesh": "a flesh wound",
    "serious": "a serious wound",
    "down": "down",
    "out": "knocked out",
    "slowed": "slowed",
    "immobile": "immobile",
    "useless": "the arm is useless",
    "cover": "the cover stops it",
    "shrug": "it shambles on",
}


def _rounded_inches(hundredths: int) -> str:
    return inches((hundredths + 5) // 10 * 10)


class Did(Event, frozen=True, tag="did"):
    """A simple action or change, with no dice, target or place."""

    figure: str
    deed: str

    def sentence(self, names: Sequence[str]) -> str:
        return _DEED_SENTENCES[self.deed].format(self.figure)


class Declaration(Event, frozen=True, tag="declared"):
    """Logged only when someone may interrupt the action."""

    figure: str
    action: Action
    place: str

    def sentence(self, names: Sequence[str]) -> str:
        match self.action:
            case Go(firing=firing):
                words = f"move to a spot {self.place}{', and fire' if firing else ''}"
            case Leave():
                words = "leave the table"
            case Reposition():
                words = f"reposition {self.place}"
            case Throw(item=item):
                words = f"throw {ITEM_NAMES[item]} at a spot {self.place}"
            case action:
                words = str(action)
        return f"{self.figure} declares: {words}."


class ActionLost(Event, frozen=True, tag="action_lost"):
    figure: str
    reason: str

    def sentence(self, names: Sequence[str]) -> str:
        return f"{self.figure}'s action is lost. {self.reason}"


class RolledMove(Event, frozen=True, tag="rolled_move"):
    figure: str
    dice: Dice
    fell: bool

    def sentence(self, names: Sequence[str]) -> str:
        fall = ", trips and falls" if self.fell else ""
        return f"{self.figure} rolls {dice_text(self.dice)} to move{fall}."


class Slowed(Event, frozen=True, tag="slowed"):
    figure: str
    obstacle: str
    die: int
    halved: bool
    crosses: bool

    def sentence(self, names: Sequence[str]) -> str:
        cost = f"half of the {self.die}" if self.halved else f"the highest die, a {self.die}"
        if self.crosses:
            return f"Crossing {self.obstacle} costs {self.figure} {cost}."
        return f"Crossing {self.obstacle} would cost {self.figure} {cost}, which leaves too little."


class Moved(Event, frozen=True, tag="moved"):
    figure: str
    start: XY
    end: XY
    place: str

    def sentence(self, names: Sequence[str]) -> str:
        if self.start == self.end:
            return f"{self.figure} turns on the spot."
        dist, way = distance(*self.start, *self.end), compass_point(bearing(*self.start, *self.end))
        return f'{self.figure} moves {_rounded_inches(dist)}" {way}, and stops {self.place}.'


class Tracked(Event, frozen=True, tag="tracked"):
    figure: str
    mover: str

    def sentence(self, names: Sequence[str]) -> str:
        return f"{self.figure} turns to follow {self.mover}."


class Aimed(Event, frozen=True, tag="aimed"):
    figure: str
    target: str

    def sentence(self, names: Sequence[str]) -> str:
        return f"{self.figure} takes aim at {self.target}."


class Fired(Event, frozen=True, tag="fired"):
    figure: str
    target: str
    blazing: bool
    long_shot: bool
    """It had no dice left, so it rolled three and needed two 6s."""
    dice: Dice
    hits: int
    gun: Gun

    def sentence(self, names: Sequence[str]) -> str:
        verb = "blazes away" if self.blazing else "tries a long shot" if self.long_shot else "fires"
        hits = pluralize(self.hits, "hit") if self.hits else "a miss"
        mishap = "" if self.gun == "ready" else f" The gun is {self.gun}."
        return f"{self.figure} {verb} at {self.target} ({dice_text(self.dice)}): {hits}.{mishap}"


class HitsShifted(Event, frozen=True, tag="hits_shifted"):
    """Traits change the second die of the hits that follow."""

    figure: str
    shift: int

    def sentence(self, names: Sequence[str]) -> str:
        return f"These hits on {self.figure} are {self.shift:+} on the hit table."


class TriggerTried(Event, frozen=True, tag="triggered"):
    figure: str
    source: str
    """The class, weapon or character that has the trigger."""
    dice: Dice
    works: bool

    def sentence(self, names: Sequence[str]) -> str:
        source = "" if self.source == self.figure else f", from the {self.source},"
        roll = f" ({dice_text(self.dice)})" if self.dice else ""
        return f"{self.figure}'s knack{source} {'works' if self.works else 'fails'}{roll}."


class Hit(Event, frozen=True, tag="hit"):
    figure: str
    dice: Dice
    location: Location
    effects: tuple[str, ...]

    def sentence(self, names: Sequence[str]) -> str:
        effects = ", ".join(_EFFECT_WORDS[effect] for effect in self.effects)
        place = self.location.replace("_", " ")
        return f"{self.figure} is hit in the {place} ({dice_text(self.dice)}): {effects}."


class Fought(Event, frozen=True, tag="fought"):
    figure: str
    target: str
    dice: Dice
    target_dice: Dice
    loser: str | None

    def sentence(self, names: Sequence[str]) -> str:
        outcome = f"{self.loser} loses" if self.loser else "neither gives way"
        ours, theirs = dice_text(self.dice), dice_text(self.target_dice)
        return f"{self.figure} ({ours}) fights {self.target} ({theirs}) hand to hand: {outcome}."


class NerveTested(Event, frozen=True, tag="nerve"):
    figure: str
    dice: Dice
    held: bool

    def sentence(self, names: Sequence[str]) -> str:
        outcome = "fights on" if self.held else "gives up"
        return f"{self.figure} tests nerve ({dice_text(self.dice)}), and {outcome}."


class RolledToComeRound(Event, frozen=True, tag="stirred"):
    figure: str
    dice: Dice
    awake: bool

    def sentence(self, names: Sequence[str]) -> str:
        outcome = "comes round" if self.awake else "is still out cold"
        return f"{self.figure} {outcome} ({dice_text(self.dice)})."


class FixedJam(Event, frozen=True, tag="fixed_jam"):
    figure: str
    dice: Dice
    gun: Gun

    def sentence(self, names: Sequence[str]) -> str:
        outcome = {"ready": "clears it", "ruined": "ruins the gun"}.get(self.gun, "gets nowhere")
        return f"{self.figure} works on the jam ({dice_text(self.dice)}), and {outcome}."


class Searched(Event, frozen=True, tag="searched"):
    figure: str
    spot: int
    dice: Dice
    find: str

    def sentence(self, names: Sequence[str]) -> str:
        search = f"{self.figure} searches Treasure Spot {self.spot} ({dice_text(self.dice)})"
        return f"{search}, and finds {ITEM_NAMES[self.find]}{'!' if self.find == 'loot' else '.'}"


class PickedUp(Event, frozen=True, tag="picked_up"):
    figure: str
    items: tuple[Item, ...]

    def sentence(self, names: Sequence[str]) -> str:
        return f"{self.figure} picks up {join_words(ITEM_NAMES[item] for item in self.items)}."


class Drank(Event, frozen=True, tag="drank"):
    figure: str
    stones: int

    def sentence(self, names: Sequence[str]) -> str:
        return f"{self.figure} drinks whisky, good for {pluralize(self.stones, 'wound')}."


class Healed(Event, frozen=True, tag="healed"):
    figure: str
    wound: Wound

    def sentence(self, names: Sequence[str]) -> str:
        place = self.wound.location.replace("_", " ")
        hurt = _EFFECT_WORDS["serious" if self.wound.serious else "flesh"]
        return f"{self.figure} shakes off {hurt} to the {place}."


class Threw(Event, frozen=True, tag="threw"):
    figure: str
    item: Dynamite
    charge: int
    scatter: int
    at: XY
    place: str

    def sentence(self, names: Sequence[str]) -> str:
        miss = f'{_rounded_inches(self.scatter)}" wide' if self.scatter else "on the mark"
        return f"{self.figure} throws {ITEM_NAMES[self.item]}. It lands {miss}, {self.place}."


class FuseShown(Event, frozen=True, tag="fuse"):
    charge: int
    card: str

    def sentence(self, names: Sequence[str]) -> str:
        return f"The fuse of charge {self.charge} is {card_name(self.card)}."


class Exploded(Event, frozen=True, tag="exploded"):
    charge: int
    at: XY
    radius: int
    place: str

    def sentence(self, names: Sequence[str]) -> str:
        return f"Charge {self.charge} goes off {self.place}!"


class Blasted(Event, frozen=True, tag="blasted"):
    figure: str
    dice: Dice
    hits: int

    def sentence(self, names: Sequence[str]) -> str:
        hits = pluralize(self.hits, "hit") if self.hits else "no hits"
        return f"{self.figure} is caught in the blast ({dice_text(self.dice)}): {hits}."
