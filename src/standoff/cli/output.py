"""Writing to the terminal. People's text is never taken for Rich markup."""

import sys

import msgspec
from rich import box
from rich.console import Console
from rich.table import Table


def console() -> Console:
    return Console(markup=False, highlight=False, emoji=False)


def table(*headings: str, title: str | None = None) -> Table:
    return Table(*headings, title=title, title_justify="left", box=box.SIMPLE_HEAD)


def print_json(document: object) -> None:
    print_utf8(msgspec.json.format(msgspec.json.encode(document)) + b"\n")


def print_utf8(data: bytes) -> None:
    """For a file's content, which must not depend on the terminal's encoding."""
    sys.stdout.flush()
    sys.stdout.buffer.write(data)


def warn(message: str) -> None:
    print(f"standoff: warning: {message}", file=sys.stderr)
