"""The base types of a game's pack. Their annotations drive checks, messages and the JSON Schema."""

from typing import Annotated

from msgspec import Meta, Struct

LONGEST_NAME = 40
MOST_ENTRIES = 200
"""In one section."""
MOST_CARDS = 2000
"""Copies of all of one section's entries."""
MOST_ITEMS = 12
"""In a list whose annotation has no bound."""
MOST_PARTS = 400
"""Keys and list items in one entry, at any depth."""


def about(help: str, low: int | None = None, high: int | None = None) -> Meta:
    """A key's annotation. A number needs both bounds."""
    return Meta(description=help, ge=low, le=high)


Name = Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]


class Part(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """Any table in a pack. Its `__post_init__` may raise ValueError with a sentence."""


class Effect(Part, frozen=True, kw_only=True, tag_field="do"):
    """One of a union of effects, which a file tells apart by `do`."""


class Entry(Part, frozen=True, kw_only=True):
    """A named thing in a section, such as `[cards.Beer]`. A game adds its `copies` and more."""

    also: Annotated[tuple[Name, ...], about("Other spellings that a move may use.")] = ()
    key: Annotated[
        str,
        Meta(description="Its name in house rules.", pattern=r"^[^.=\s]*$", max_length=60),
    ] = ""
    note: Annotated[
        str, Meta(description="Flavour text. It changes nothing in play.", max_length=200)
    ] = ""
    invented: Annotated[bool, about("Whether Standoff made it up.")] = False


class Pack(Part, frozen=True, kw_only=True):
    """A game adds its sections, each a `dict[str, Entry]` by name. One is called `cards`."""

    game: Annotated[Name, about("The game's id.")]
    name: Annotated[Name, about("What players see the pack called.")]
    about: Annotated[str, Meta(description="A line on what is in it.", max_length=300)] = ""


class Face(Struct, frozen=True):
    """What players are told of an entry."""

    section: str
    name: str
    help: str
    """Made from its effects."""
    icon: str
    """A picture in the game's `board/art.svg`."""
    copies: int | None = None
    note: str = ""

    @property
    def title(self) -> str:
        return f"{self.name} \u00d7{self.copies}" if (self.copies or 1) > 1 else self.name
