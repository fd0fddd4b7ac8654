"""Reads pasted text, asks for confirmation, and writes notices to standard error."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from standoff.cli.files import read_input, read_text
from standoff.engine.errors import SetupError

Yes = Annotated[bool, typer.Option("--yes", "-y", help="Apply it without asking.")]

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
    """Prints to standard error. Control characters go, so that a post cannot drive the terminal."""
    sys.stdout.flush()
    for line in "\n".join(lines).split("\n"):
        print(printable(line.replace("\u200b", "")), file=sys.stderr)


def printable(text: str) -> str:
    return "".join(char if char.isprintable() else " " for char in text)


def agree(question: str, flag: str, *, default: bool) -> None:
    if not sys.stdin.isatty():
        tell(f"Nothing was applied. To apply it, add {flag}.")
    elif typer.confirm(question, default=default, err=True):
        return
    else:
        tell("Nothing was applied.")
    raise typer.Exit(1)
