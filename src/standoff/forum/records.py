"""What a post says, and what came of it. These are stored, so tags and fields never change."""

from typing import Literal

from msgspec import Struct

from standoff.engine.records import Seat
from standoff.games.bang.model.moves import Held
from standoff.games.bang.text.forum.roster import Entry


class Post(Struct, frozen=True):
    seat: Seat
    text: str
    private: bool = False
    """Whether it came as a private message, and not in the thread."""
    source: str = ""
    """What messages call it. By default, "Ann's post"."""


class Said(Struct, frozen=True, kw_only=True, tag_field="kind"):
    """One thing that a post says. `words` are the author's own."""

    line: int = 0
    words: str = ""
    source: str = ""

    def place(self) -> str:
        return f"{self.source}, line {self.line}"


class Does(Said, frozen=True, tag="does"):
    """A move's text. The game reads it when its moment comes."""

    text: str
    every: bool = False
    """Whether to make it as often as it can be made, as in "float all my Misses"."""


class Discards(Said, frozen=True, tag="discards"):
    """Ends the turn. A `Discard:` line is the `whole` list; a bare move may be one of several."""

    cards: tuple[Held, ...]
    whole: bool = False


class Drew(Said, frozen=True, tag="drew"):
    """A claim, to be checked against the deck."""

    cards: tuple[Held, ...]
    opens: bool = False
    """Whether it comes before the post's first move."""


class Holds(Said, frozen=True, tag="holds"):
    """A claim of the author's hand."""

    cards: tuple[Held, ...]


Fate = Literal["hit", "dodged", "life", "dead", "drew", "healed", "saved", "role"]


class Befell(Said, frozen=True, tag="befell"):
    """A claim of what a move did to a player, with a number or with names of cards or a role."""

    seat: Seat
    fate: Fate
    number: int = 1
    names: tuple[str, ...] = ()


class Lists(Said, frozen=True, tag="lists"):
    """A claim of one line of the roster."""

    seat: Seat
    entry: Entry


class Stacks(Said, frozen=True, tag="stacks"):
    """A claim of the deck: the `whole` of it, or its top."""

    cards: tuple[str, ...]
    whole: bool


Item = Does | Discards | Drew | Holds | Befell | Lists | Stacks


def is_move(item: Item) -> bool:
    return isinstance(item, Does | Discards)


class Paused(Struct, frozen=True):
    """The rest of a seat's post, kept while another player answers. It is as secret as the post."""

    seat: Seat
    turn: int
    private: bool
    items: tuple[Item, ...]


Verdict = Literal["move", "claim", "order", "ignored", "doubtful"]
"""What is `doubtful` makes a question of the post."""


class Note(Struct, frozen=True):
    """How some words of a post were read. `detail` is the move, or the reason."""

    line: int
    words: str
    kind: Verdict
    detail: str


class Made(Struct, frozen=True):
    """A move to store: `move` is its text for `Match.play`, and `said` the author's words."""

    seat: Seat
    move: str
    said: str


class Remark(Struct, frozen=True):
    """A fault, slip or warning. `text` is for that seat and the moderator; `public`, if there is
    one, is what the thread may be told."""

    seat: Seat
    text: str
    public: str | None
