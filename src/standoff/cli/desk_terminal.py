"""The desk at a terminal. Standard output is for copying, and standard error for the moderator."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from standoff.cli.files import read_input, read_text
from standoff.engine.errors import SetupError
from standoff.engine.words import counted, quoted

if TYPE_CHECKING:
    from standoff.tables.desk.access import Preview
    from standoff.tables.desk.overview import Overview

TERMINAL_LINE = 4095
"""The bytes after which Linux drops the rest of a pasted line, with no warning."""


def pasted(file: Path | None, what: str) -> str:
    if file is not None and str(file) != "-":
        return read_text(file)
    if not sys.stdin.isatty():
        return read_input()
    tell(f"Paste {what}. Then press Enter and Ctrl+D (on Windows, Ctrl+Z and Enter).")
    text = read_input()
    if any(len(line.encode()) >= TERMINAL_LINE for line in text.split("\n")):
        raise SetupError("The terminal may have cut a long line short. Give the text as a file.")
    return text


def tell(*lines: str) -> None:
    """For the moderator's eyes. A post's words must not drive the terminal."""
    sys.stdout.flush()
    for line in "\n".join(lines).split("\n"):
        print(
            "".join(c if c.isprintable() else " " * (c != "\u200b") for c in line), file=sys.stderr
        )


def show(parts: Sequence[str]) -> None:
    for number, part in enumerate(parts, 1):
        if parts[1:]:
            print(f"{chr(10) * (number > 1)}-------- {number} of {len(parts)} --------")
        print(part)


@contextmanager
def for_the_thread() -> Iterator[None]:
    """On a terminal both streams run together, so this marks what to copy."""
    tell("", " For the thread ".center(40, "="))
    yield
    tell("=" * 40)


def describe(preview: "Preview") -> None:
    if preview.notes:
        tell(f"How {preview.author}'s post was read:")
    for note in preview.notes:
        detail = f" -> {note.detail}" if note.detail else ""
        tell(f"  line {note.line:<3} {note.kind:<8} {quoted(note.words)}{detail}")
    for heading, lines in (
        ("What happens", preview.happens),
        (counted(len(preview.remarks), "fault" if preview.refused else "note"), preview.remarks),
    ):
        if lines:
            tell(f"{heading}:", *(f"  {line}" for line in lines))


def tell_of_the_webhook(desk: "Overview", has_just_changed: bool = False) -> None:
    if desk.webhook_trouble is not None:
        tell(f"The webhook is behind. {desk.webhook_trouble}")
    elif desk.webhook_due and not has_just_changed:
        tell("The webhook has yet to send the latest. Only a server with --webhook sends it.")


def agree(question: str, flag: str, *, default: bool) -> None:
    if not sys.stdin.isatty():
        tell(f"Nothing was applied. To apply it, add {flag}.")
    elif typer.confirm(question, default=default, err=True):
        return
    else:
        tell("Nothing was applied.")
    raise typer.Exit(1)
