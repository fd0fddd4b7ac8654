"""The flags that several commands share."""

import inspect
import os
import re
from collections.abc import Callable
from functools import partial, wraps
from pathlib import Path
from typing import Annotated, Any

import tomli_w
import typer

from standoff.cli.files import read_text
from standoff.engine.errors import SetupError
from standoff.engine.house_rules import flattened
from standoff.engine.packs.layers import Table, extended, layers_of
from standoff.engine.packs.library import LONGEST_PACK
from standoff.engine.toml_text import parse_toml
from standoff.engine.wording import quoted

GameId = Annotated[str, typer.Argument(metavar="GAME", help="See `standoff games`.")]
Players = Annotated[int | None, typer.Option(help="Seats at the table. Each game has a default.")]
Seed = Annotated[int | None, typer.Option(help="The same seed gives the same games.")]
Preset = Annotated[str | None, typer.Option(metavar="NAME", help="See `standoff rules GAME`.")]
RulesFile = Annotated[
    Path | None, typer.Option("--rules", metavar="FILE.toml", help="House rules, over the preset.")
]
Settings = Annotated[
    list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="A house rule, over both.")
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
Database = Annotated[
    str | None,
    typer.Option(
        "--db",
        envvar="STANDOFF_DB",
        metavar="PATH_OR_URL",
        help="An SQLite file, by default in your data folder, or a postgresql:// URL.",
    ),
]
Expire = Annotated[
    str | None,
    typer.Option(
        envvar="STANDOFF_EXPIRE",
        metavar="RULE",
        help="When idle tables are deleted: never, or days for any of empty, lobby, playing and "
        "over, such as lobby=60d,over=365d. By default, empty=30d.",
    ),
]
PublicUrl = Annotated[
    str | None,
    typer.Option(envvar="STANDOFF_PUBLIC_URL", metavar="URL", help="The address in invitations."),
]


_BUILT_IN = "built-in pack"

paths_read: dict[str, str] = {}
"""Where each rule's file came from, by its text, for the commands that a report suggests."""


def shared(
    run: Callable[..., None], without: str = ""
) -> Callable[[Callable[..., object]], Callable[..., None]]:
    """A decorator that gives a command the flags of `run`, after its own.

    `run` is called with the command and those flags. It supplies the command's first argument.
    """

    def decorate(function: Callable[..., object]) -> Callable[..., None]:
        _, *own = inspect.signature(function).parameters.values()
        _, *common = inspect.signature(run).parameters.values()

        @wraps(function)
        def command(**given: Any) -> None:
            run(partial(function, **{one.name: given.pop(one.name) for one in own}), **given)

        taken = [one.replace(kind=one.KEYWORD_ONLY) for one in own + common if one.name != without]
        command.__signature__ = inspect.Signature(taken)  # type: ignore[attr-defined]
        command.__annotations__ = {one.name: one.annotation for one in taken}
        return command

    return decorate


def house_rules(
    file: Path | None, settings: list[str] | None, flag: str = "--set"
) -> dict[str, object]:
    values: dict[str, object] = {}
    if file is not None:
        values = flattened(parse_toml(read_text(file), str(file)))
        values = {key: _or_file(value, file.parent) for key, value in values.items()}
    for setting in settings or []:
        key, text = pair(setting, flag, "KEY=VALUE")
        values[key] = rule_value(text)
    return values


def rule_value(text: str) -> object:
    return _or_file(text, Path()) if _names_a_file(text) else _value(text)


def _names_a_file(text: str) -> bool:
    """Notepad adds the .txt."""
    return text.lower().endswith((".toml", ".toml.txt")) and text.isprintable()


def _or_file(value: object, folder: Path) -> object:
    """Only the command line turns a path into its text. A server is sent the text itself."""
    if isinstance(value, str) and _names_a_file(value):
        return file_text(folder / value)
    return value


def file_text(path: Path) -> str:
    """A pack that extends other files becomes one text, with those files inside it."""
    text = read_text(path) + "\n"
    if "extends" in text.lower() and len(text) <= LONGEST_PACK:
        top = parse_toml(text, str(path))
        if any(isinstance(one, str) and _names_a_file(one) for one in extended(top)):
            text = _with_files_inside(top, path)
    paths_read[text] = str(path)
    return text


def _with_files_inside(top: Table, path: Path) -> str:
    def read(name: str, source: str) -> tuple[str, Table]:
        if not _names_a_file(name):
            return name, {_BUILT_IN: name}
        file = Path(os.path.normpath(Path(source).parent / name))
        return str(file), parse_toml(read_text(file, 10**6), str(file))

    *parents, own = layers_of(top, os.path.normpath(path), read)
    return tomli_w.dumps({"extends": [one.get(_BUILT_IN, one) for one in parents]} | own)


def pair(text: str, flag: str, form: str) -> tuple[str, str]:
    key, equals, value = text.rpartition("=")
    if not (equals and key.strip()):
        raise SetupError(f"{flag} takes {form}, not {quoted(text)}.")
    return key.strip(), value.strip()


def roles(text: str) -> list[tuple[str, str]]:
    return [pair(part, "--roles", "NAME=ROLE") for part in text.split(",") if part.strip()]


def _value(text: str) -> object:
    if re.fullmatch("[-+]?[0-9]{1,18}", text):
        return int(text)
    word = text.strip("\"'").lower()
    return {"true": True, "false": False}.get(word, word)
