"""The discards and claims that a post may hold. They are stored: keep the tags and fields."""

from typing import Literal

from standoff.engine.model import Seat
from standoff.forum.records import Item
from standoff.games.bang.model.moves import Held
from standoff.games.bang.text.forum.roster import Entry


class Discards(Item, frozen=True, tag="discards"):
    """Ends the turn. A `Discard:` line is the `whole` list; a bare move may be one of several."""

    cards: tuple[Held, ...]
    whole: bool = False

    is_move = True


class DrawClaim(Item, frozen=True, tag="drew"):
    """A claim, to be checked against the deck."""

    cards: tuple[Held, ...]
    opens: bool = False
    """Whether it comes before the post's first move."""

    label = "the draw"


class HandClaim(Item, frozen=True, tag="holds"):
    """A claim of the author's hand."""

    cards: tuple[Held, ...]


ResultKind = Literal["hit", "dodged", "life", "dead", "drew", "healed", "saved", "role"]


class ResultClaim(Item, frozen=True, tag="befell"):
    """A claim of what a move did to a player, with a number or with names of cards or a role."""

    seat: Seat
    fate: ResultKind
    number: int = 1
    names: tuple[str, ...] = ()


class RosterClaim(Item, frozen=True, tag="lists"):
    """A claim of one line of the roster."""

    seat: Seat
    entry: Entry


class DeckClaim(Item, frozen=True, tag="stacks"):
    """A claim of the deck: the `whole` of it, or its top."""

    cards: tuple[str, ...]
    whole: bool
