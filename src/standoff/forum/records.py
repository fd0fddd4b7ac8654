"""Posts, their parsed items, and their outcomes. These are stored: keep the tags and fields."""

from typing import Any, ClassVar, Literal

from msgspec import Struct

from standoff.engine.model import Seat


class Post(Struct, frozen=True):
    seat: Seat
    text: str
    private: bool = False
    """Whether it came as a private message, and not in the thread."""
    source: str = ""
    """What messages call it. By default, "Ann's post"."""


class Item(Struct, frozen=True, kw_only=True, tag_field="kind"):
    """A move or a claim in a post. `words` are the author's own."""

    line: int = 0
    words: str = ""
    source: str = ""

    is_move: ClassVar[bool] = False
    """If not, it is a claim."""
    label: ClassVar[str] = "checked against the game"
    """What a preview says of a claim."""

    def place(self) -> str:
        return f"{self.source}, line {self.line}"


class MoveText(Item, frozen=True, tag="does"):
    """A move's text. The game parses it when it is played."""

    text: str
    every: bool = False
    """Whether to make it as often as it can be made, as in "float all my Misses"."""

    is_move = True


class Paused(Struct, frozen=True):
    """The rest of a seat's post, kept while another player answers. It is as secret as the post."""

    seat: Seat
    turn: int
    private: bool
    items: tuple[dict[str, Any], ...]
    """As plain data, since a game may add kinds of its own. Its referee decodes them."""


Verdict = Literal["move", "claim", "order", "ignored", "doubtful"]
"""A post with a `doubtful` note is answered with a question."""


class Note(Struct, frozen=True):
    """How some words of a post were read. `detail` is the move, or the reason."""

    line: int
    words: str
    kind: Verdict
    detail: str


class PlayedMove(Struct, frozen=True):
    """A move to store: `move` is its text for `Match.play`, and `said` the author's words."""

    seat: Seat
    move: str
    said: str


class Remark(Struct, frozen=True):
    """An error or a warning. `text` is for that seat and the moderator; `public`, if there is one,
    is what the thread may be told.
    """

    seat: Seat
    text: str
    public: str | None
