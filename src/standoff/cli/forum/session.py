"""Opens a desk straight from the database, whether or not a server has it too, and prints its
messages. Standard output is for copying, and standard error for the moderator.
"""

import asyncio
import sys
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, Concatenate, ParamSpec, TypeVar

import typer
from pydantic import BaseModel, ValidationError

from standoff.cli import flags, output
from standoff.cli.terminal import agree, tell
from standoff.engine.errors import SetupError
from standoff.engine.wording import join_words, pluralize, quoted
from standoff.storage.database import parse_location
from standoff.storage.store import Store
from standoff.tables import requests
from standoff.tables.callers import Caller
from standoff.tables.desk import access, outbox, overview
from standoff.tables.desk.access import Preview
from standoff.tables.desk.autoplay import play_all_batches
from standoff.tables.desk.outbox import OutgoingMessage
from standoff.tables.desk.overview import Overview
from standoff.tables.desk.players import Link
from standoff.tables.registry import TableRegistry
from standoff.tables.table import Table

TableId = Annotated[
    str | None,
    typer.Option(
        "--table", envvar="STANDOFF_TABLE", metavar="ID", help="Needed if several are under way."
    ),
]
Player = Annotated[str, typer.Argument(help="A name, its start, a nickname or a seat number.")]
Pasted = Annotated[Path | None, typer.Argument(help="Without it, the text is read from the input.")]

T = TypeVar("T")
B = TypeVar("B", bound=BaseModel)
P = ParamSpec("P")


class Session:
    """Whoever can open the database can read its secrets, so a command needs no token."""

    def __init__(self, registry: TableRegistry, runner: asyncio.Runner) -> None:
        self.registry = registry
        self.wait = runner.run
        self.table: Table

    def desks(self) -> list[Table]:
        ids = self.wait(self.registry.store.desks())
        tables = [self.wait(self.registry.table(table_id)) for table_id in ids]
        return sorted(tables, key=lambda table: table.row.made_at)

    def choose(self, table_id: str | None) -> None:
        """Without an id: the one game under way, or with none under way, the last."""
        ids = self.wait(self.registry.store.desks())
        if not ids:
            raise SetupError("No game is moderated here yet. Start with `standoff forum new`.")
        if table_id is None:
            rows = [self.wait(self.registry.outline(one))[0] for one in ids]
            rows = [row for row in rows if row.waiting] or [max(rows, key=lambda r: r.made_at)]
            if rows[1:]:
                known = join_words((f"{row.id} ({row.game})" for row in rows), "or")
                raise SetupError(f"Several games are under way. Add --table with {known}.")
            table_id = rows[0].id
        elif table_id not in ids:
            raise SetupError(f"There is no desk {quoted(table_id)}. See `standoff forum desks`.")
        self.table = self.wait(self.registry.table(table_id))
        # An earlier command may have been stopped while the bots were playing.
        self.wait(play_all_batches(self.table))

    def do(
        self,
        request: Callable[Concatenate[Table, Caller, P], Awaitable[T]],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        async def run() -> T:
            await self.table.refresh_if_stale()
            moderator = self.table.caller(self.table.row.host_hash)
            result = await request(self.table, moderator, *args, **kwargs)
            await play_all_batches(self.table)
            return result

        return self.wait(run())

    def overview(self, again: bool = False) -> Overview:
        return self.do(overview.overview, again)

    def resolve_name(self, text: str) -> str:
        return self.table.person_in(access.resolve_seat(self.table, text)).name

    def send(self, sent: Sequence[OutgoingMessage], as_json: bool = False) -> None:
        """Prints messages, and only then marks them as sent."""
        if as_json:
            output.print_json(sent)
        else:
            show([part for letter in sent for part in letter.parts])
        sys.stdout.flush()
        self.do(outbox.mark_sent, [requests.Sent(to=one.to, mark=one.mark) for one in sent])

    def report(self, links: Sequence[Link] = ()) -> None:
        """After a change. Standard output gets the reply, and never anything private."""
        desk = self.overview()
        if desk.reply.due:
            with for_the_thread():
                self.send([desk.reply])
        else:
            tell("There is nothing new for the thread.")
        for link in links:
            tell(f"Send this to {link.to} only: {link.link}")
        if links:
            self.do(outbox.mark_sent, [requests.Sent(to=one.to, mark=one.mark) for one in links])
        report_webhook(desk, has_just_changed=True)
        if owed := [str(message.to) for message in desk.messages if message.due]:
            tell(f"Private messages are due to {join_words(owed)}: run `standoff forum messages`.")

    def confirm(
        self, request_preview: Callable[[str | None], Preview], yes: bool, again: bool = False
    ) -> None:
        """Shows a preview, and applies it if that is agreed to."""
        preview = request_preview(None)
        describe(preview)
        if preview.repeat:
            tell(f"That same text from {preview.author} has been applied before.")
        if preview.refused and preview.repeat and not again:
            raise SetupError("It cannot be played again. `standoff forum reply` prints the reply.")
        if preview.refused:
            if preview.answer_is_private:
                tell("\nSend this in private, and not to the thread:\n", *preview.answer)
            else:
                with for_the_thread():
                    show(preview.answer)
            raise SetupError(f"{preview.author}'s post was refused, and nothing has changed.")
        if preview.repeat and not again:
            agree("Is it a new post, to apply again?", "--again", default=False)
        elif not yes:
            agree("Apply it?", "--yes", default=True)
        request_preview(preview.stamp)
        self.report()


@contextmanager
def open_session(db: str | None, *, create: bool = False) -> Iterator[Session]:
    place = parse_location(db)
    if isinstance(place, Path) and not (create or place.exists()):
        raise SetupError(f"There is no database at {place}. Start with `standoff forum new`.")
    registry = TableRegistry(Store.open(place))
    try:
        with asyncio.Runner() as runner:
            yield Session(registry, runner)
    finally:
        registry.close()


def body(kind: type[B], **fields: Any) -> B:
    try:
        return kind(**fields)
    except ValidationError as error:
        raise SetupError(requests.validation_message(error.errors())) from None


def _at_desk(
    command: Callable[[Session], None], table: TableId = None, db: flags.Database = None
) -> None:
    with open_session(db) as session:
        session.choose(table)
        command(session)


desk_command = flags.shared(_at_desk)
"""Makes a command of a function whose first argument is the session of the chosen desk."""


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


def describe(preview: Preview) -> None:
    if preview.notes:
        tell(f"How {preview.author}'s post was read:")
    for note in preview.notes:
        detail = f" -> {note.detail}" if note.detail else ""
        tell(f"  line {note.line:<3} {note.kind:<8} {quoted(note.words)}{detail}")
    for heading, lines in (
        ("What happens", preview.happens),
        (pluralize(len(preview.remarks), "fault" if preview.refused else "note"), preview.remarks),
    ):
        if lines:
            tell(f"{heading}:", *(f"  {line}" for line in lines))


def report_webhook(desk: Overview, has_just_changed: bool = False) -> None:
    if desk.webhook_trouble is not None:
        tell(f"The webhook is behind. {desk.webhook_trouble}")
    elif desk.webhook_due and not has_just_changed:
        tell("The webhook has yet to send the latest. Only a server with --webhook sends it.")
