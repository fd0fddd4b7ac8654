"""What the desk's commands share. They load the server's modules only once they are run."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from standoff.engine.errors import SetupError
from standoff.engine.words import quoted
from standoff.forum.formats import Format

if TYPE_CHECKING:
    from standoff.cli.desk_session import Session

TableId = Annotated[
    str | None,
    typer.Option(
        "--table", envvar="STANDOFF_TABLE", metavar="ID", help="Needed if several are under way."
    ),
]
Player = Annotated[str, typer.Argument(help="A name, its start, a nickname or a seat number.")]
Pasted = Annotated[Path | None, typer.Argument(help="Without it, the text is read from the input.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Apply it without asking.")]
Site = Annotated[Format, typer.Option("--format", help="The site's markup.")]
Turn = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="Whose turn it is, if not the game's usual first."),
]
Limit = Annotated[
    int | None, typer.Option(help="Characters in one post, if not the format's usual site's.")
]
Clock = Annotated[
    str | None, typer.Option(metavar="TIME", help="For each move, such as 36h, 2d or none.")
]

_SECONDS = {"m": 60, "h": 3600, "d": 86400, "w": 7 * 86400}


def seconds(clock: str | None) -> int | None:
    if clock is None or clock.strip().lower() in ("none", "off"):
        return None
    found = re.fullmatch(
        r"([0-9]{1,6}) ?(m|mins?|minutes?|h|hours?|d|days?|w|weeks?)", clock.strip().lower()
    )
    if found is None:
        raise SetupError(f"--clock takes a time such as 90m, 36h, 2d or none, not {quoted(clock)}.")
    return int(found[1]) * _SECONDS[found[2][0]]


@contextmanager
def at_desk(db: str | None, table_id: str | None) -> Iterator["Session"]:
    from standoff.cli.desk_session import registry_in

    with registry_in(db) as session:
        session.choose(table_id)
        yield session
