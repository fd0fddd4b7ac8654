"""A titled table of text, which the terminal and the HTML page both draw."""

from typing import NamedTuple


class Line(NamedTuple):
    name: str
    cells: list[str]
    """For the terminal's columns. The page shows `lead`, and `detail` below it."""
    lead: str
    detail: str
    bar: tuple[float, float, float] | None
    """A value, and the ends of its interval."""
    highlighted: bool = False
    badge: str = ""
    """What the page puts after the name."""


class Panel(NamedTuple):
    title: str
    note: str
    headings: list[str]
    lines: list[Line]
    of_changes: bool = False
    one_unit: bool = True
