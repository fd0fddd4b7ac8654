"""The moves of gunfight, and their texts. Points are hundredths of an inch, written as inches."""

from collections.abc import Sequence
from typing import Final, Literal

from standoff.engine.model import Extra, Move
from standoff.games.gunfight.model.data import Dynamite
from standoff.games.gunfight.model.geometry import point_text
from standoff.games.gunfight.model.pieces import Facing, Wound


class Plain(Move, frozen=True, tag="plain"):
    """A move that names no figure and no point."""

    words: str

    def text(self, names: Sequence[str]) -> str:
        return self.words


KEEP_GANG: Final = Plain("keep gang")
READY: Final = Plain("ready")
MOVE: Final = Plain("move")
MOVE_AND_FIRE: Final = Plain("move and fire")
STAY: Final = Plain("stay")
HOLD_FIRE: Final = Plain("hold fire")
RELOAD: Final = Plain("reload")
FIX_JAM: Final = Plain("fix jam")
RECOVER: Final = Plain("recover")
GET_UP: Final = Plain("get up")
DUCK: Final = Plain("duck back")
SEARCH: Final = Plain("search")
DRINK: Final = Plain("drink whisky")
KEEP_WHISKY: Final = Plain("keep whisky")
NOTHING: Final = Plain("do nothing")
PASS: Final = Plain("pass")
PASS_TURN: Final = Plain("pass this turn")

Verb = Literal["refuse", "pick", "nominate", "bonus"]


class Name(Move, frozen=True, tag="name"):
    """A choice among one's own figures."""

    verb: Verb
    figure: str

    def text(self, names: Sequence[str]) -> str:
        return f"{self.verb} {self.figure}"


class Deploy(Move, frozen=True, tag="deploy"):
    figure: str
    x: int
    y: int
    facing: Facing

    def text(self, names: Sequence[str]) -> str:
        return f"deploy {self.figure} {point_text(self.x, self.y)} facing {self.facing}"


class Go(Move, frozen=True, tag="go"):
    """Moves toward a point as far as the dice allow. It can be declared before the roll."""

    x: int
    y: int
    firing: bool = False

    def text(self, names: Sequence[str]) -> str:
        return f"move {point_text(self.x, self.y)}" + (" and fire" if self.firing else "")


class Leave(Move, frozen=True, tag="leave"):
    """Heads for a point on the table's edge, and off it."""

    x: int
    y: int

    def text(self, names: Sequence[str]) -> str:
        return f"leave {point_text(self.x, self.y)}"


class Reposition(Move, frozen=True, tag="reposition"):
    x: int
    y: int
    facing: Facing

    def text(self, names: Sequence[str]) -> str:
        return f"reposition {point_text(self.x, self.y)} facing {self.facing}"


class Fire(Move, frozen=True, tag="fire"):
    target: str
    blazing: bool = False

    def text(self, names: Sequence[str]) -> str:
        return f"fire at {self.target}" + (" blazing" if self.blazing else "")


class Aim(Move, frozen=True, tag="aim"):
    target: str

    def text(self, names: Sequence[str]) -> str:
        return f"aim at {self.target}"


class Fight(Move, frozen=True, tag="fight"):
    """Hand to hand."""

    target: str

    def text(self, names: Sequence[str]) -> str:
        return f"fight {self.target}"


class Throw(Move, frozen=True, tag="throw"):
    item: Dynamite
    x: int
    y: int

    def text(self, names: Sequence[str]) -> str:
        return f"throw {self.item} {point_text(self.x, self.y)}"


class Heal(Move, frozen=True, tag="heal"):
    wound: Wound

    def text(self, names: Sequence[str]) -> str:
        return f"heal {self.wound.text()}"


Action = Plain | Go | Leave | Reposition | Fire | Aim | Fight | Throw
"""What a figure can declare. A saved match holds these, so their names never change."""

JOKER_LAST: Final = "last"
JOKER_NEXT: Final = "next"


class JokerPlan(Extra, frozen=True, tag="joker_plan"):
    """When to play the Joker, whenever this seat holds it: next, last, or before a figure."""

    when: str

    def text(self, names: Sequence[str]) -> str:
        before = "" if self.when in (JOKER_LAST, JOKER_NEXT) else "before "
        return f"joker {before}{self.when}"


class Tracking(Extra, frozen=True, tag="tracking"):
    figure: str
    on: bool

    def text(self, names: Sequence[str]) -> str:
        return f"tracking {'on' if self.on else 'off'} {self.figure}"
