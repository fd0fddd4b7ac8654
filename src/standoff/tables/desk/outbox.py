"""The messages that the moderator has to send. Each recipient has a cursor into the log."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from functools import cached_property
from itertools import accumulate

from msgspec import Struct
from msgspec.structs import replace

from standoff.engine.model import Seat, Viewer
from standoff.engine.wording import quoted
from standoff.forum import writing
from standoff.forum.dialect import is_fully_open
from standoff.forum.formats import Style
from standoff.forum.log import Line, with_current_names
from standoff.forum.records import Remark
from standoff.storage.desk_state import Cursor, SentRange
from standoff.storage.rows import without_undone
from standoff.tables import clocks
from standoff.tables.callers import Caller
from standoff.tables.desk import access
from standoff.tables.desk.rewind import corrects_roles, is_substitution
from standoff.tables.errors import ConflictError
from standoff.tables.requests import Sent
from standoff.tables.table import Table, with_table_lock


class OutgoingMessage(Struct, kw_only=True):
    """If nothing is `due`, it repeats the last one. `mark` is the cursor at its end."""

    to: str | None
    """None for the thread."""
    parts: list[str]
    due: bool
    mark: str


class MessageWriter:
    """Writes messages from the current game, without the steps that were rewound."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._desk, self._match = access.desk_of(table)
        self._steps = without_undone(table.summaries)
        self._numbers = [step.number for step in self._steps]
        self._starts = [0, *accumulate(len(step.log) for step in self._steps)]
        self.log = [line for step in self._steps for line in step.log]

    def now(self, seat: Viewer = None) -> Cursor:
        return _now(self._table, seat)

    def reply(self, again: bool = False) -> OutgoingMessage:
        sent = self._desk.thread
        due = self.has_update(sent.end)
        parts = self.update(sent.end if due and not again else sent.start, self._desk.style)
        return OutgoingMessage(to=None, parts=parts, due=due, mark=str(self.now()))

    def has_update(self, cursor: Cursor) -> bool:
        """Whether anything public has happened since. A secret setting or order is not."""
        has_move = any(not step.is_extra for step in self._steps if step.number >= cursor.step)
        return has_move or any(remark.public for remark in self._remarks(cursor))

    def update(self, cursor: Cursor, style: Style) -> list[str]:
        match, log, remarks = self._match, self.log, self._remarks(cursor)
        until = self._until(match.waiting)
        if cursor.step == 0 and self._table.row.opening is None:
            return writing.opening_post(match, log, style, until) + writing.refusal(remarks, style)
        since, held = self._since(cursor), self._desk.held
        return writing.reply(match, log, since, style, until, remarks, held)

    def messages(self, whole: bool = False) -> list[OutgoingMessage]:
        people = sorted(self._table.people, key=lambda person: person.seat or 0)
        return [self._message(p.seat, whole) for p in people if p.by_post and p.seat is not None]

    def reminder(self) -> list[str]:
        match = self._match
        return writing.reminder(match, self.log, self._desk.style, self._until(match.waiting))

    def status(self) -> str:
        return writing.status(self._match, self.log, self._until(self._match.waiting))

    def _message(self, seat: Seat, whole: bool) -> OutgoingMessage:
        sent = self._desk.seats.get(seat, SentRange())
        due = self._is_due(seat, sent.end)
        cursor = sent.end if due else sent.start
        # A first message, above all a substitute's, leaves out old remarks.
        remarks = self._remarks(cursor) if cursor.step else self._remarks(self._desk.thread.end)
        message = writing.private_message(
            self._match,
            self._renamed_log,
            0 if whole else self._since(cursor),
            seat,
            self._desk.style,
            self._until([seat]),
            remarks,
            self._desk.orders.get(seat, ()),
        )
        end = str(self.now(seat))
        return OutgoingMessage(to=message.to, parts=message.parts, due=due, mark=end)

    @cached_property
    def _renamed_log(self) -> list[Line]:
        """The log, with secrets told under the names that the seats have now."""
        steps = self._table.summaries
        last = next((step.number for step in reversed(steps) if is_substitution(step)), 0)
        end = self._since(Cursor(last))
        return [
            line if None in line.audience or at >= end else with_current_names(self._match, line)
            for at, line in enumerate(self.log)
        ]

    def _is_due(self, seat: Seat, cursor: Cursor) -> bool:
        match, since = self._match, self._since(cursor)
        if self._may_be_stale(cursor):
            return True
        # Someone who is only awaited, and has been asked already, needs no second message.
        return seat in writing.recipients(match, self.log, since, self._remarks(cursor)) and (
            self._table.prompt_of(seat) != cursor.prompt
            or any(seat in one.audience and None not in one.audience for one in self.log[since:])
            or any(one.seat == seat and one.public != one.text for one in self._remarks(cursor))
        )

    def _may_be_stale(self, cursor: Cursor) -> bool:
        """Whether a rewind or a correction may have changed a secret that was told by then."""
        if not is_fully_open(self._match):
            kinds = (line.event["kind"] for line in self.log[self._since(cursor) :])
            return not {"rewound", "corrected"}.isdisjoint(kinds)
        steps = self._table.summaries
        back = min(
            (one.back_to for one in steps[cursor.step :] if one.back_to is not None), default=None
        )
        return back is not None and any(map(corrects_roles, steps[back + 1 : cursor.step]))

    def _since(self, cursor: Cursor) -> int:
        return self._starts[bisect_left(self._numbers, cursor.step)]

    def _remarks(self, cursor: Cursor) -> list[Remark]:
        recent = self._desk.remarks[max(0, cursor.remark - self._desk.forgotten) :]
        steps = set(self._numbers) if recent else ()
        return [one.remark for one in recent if one.step in steps]

    def _until(self, seats: Iterable[Seat]) -> writing.Until:
        if self._table.row.paused_at is not None:
            return "paused"
        deadlines = clocks.running(self._table.row)
        first = min((deadlines[seat] for seat in seats if seat in deadlines), default=None)
        return None if first is None else datetime.fromtimestamp(first, UTC)


@with_table_lock
async def mark_sent(table: Table, caller: Caller, messages: Sequence[Sent]) -> None:
    """Advances cursors. Whatever has happened since a message was written stays due."""
    desk, match = access.require_moderator(table, caller)
    now = _now(table)
    for message in messages:
        cursor = Cursor(*map(int, message.mark.split(".")))
        if cursor.step > now.step or cursor.remark > now.remark:
            raise ConflictError("That mark is not from this desk.")
        if message.to is None:
            desk = replace(desk, thread=_advanced(desk.thread, cursor))
        elif message.to not in match.names:
            # Match the whole name, or a message to Cy could count as the first one to Cyrus.
            raise ConflictError(f"Nobody at this table is now called {quoted(message.to)}.")
        elif not table.person_in(seat := match.names.index(message.to)).by_post:
            if desk.links.get(seat, cursor.step) < cursor.step:
                desk = replace(desk, links={at: n for at, n in desk.links.items() if at != seat})
        else:
            sent = _advanced(desk.seats.get(seat, SentRange()), cursor)
            desk = replace(desk, seats={**desk.seats, seat: sent})
    await table.commit(row=replace(table.row, desk=desk))


def _advanced(sent: SentRange, cursor: Cursor) -> SentRange:
    is_newer = (cursor.step, cursor.remark) > (sent.end.step, sent.end.remark)
    return SentRange(sent.end, cursor) if is_newer else sent


def _now(table: Table, seat: Viewer = None) -> Cursor:
    desk, _ = access.desk_of(table)
    return Cursor(table.next_number, desk.forgotten + len(desk.remarks), table.prompt_of(seat) or 0)
