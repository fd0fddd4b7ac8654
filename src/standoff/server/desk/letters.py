"""What the moderator has to post and send. Each reader has a mark of how far they were told."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime

from msgspec import Struct
from msgspec.structs import replace

from standoff.engine.records import Seat, Viewer
from standoff.engine.words import quoted
from standoff.forum import writing
from standoff.forum.dialects import is_open_faced
from standoff.forum.formats import Style
from standoff.forum.records import Remark
from standoff.server import clocks
from standoff.server.bodies import Sent
from standoff.server.callers import Caller
from standoff.server.desk import asking
from standoff.server.desk.books import Mark, Told
from standoff.server.draft import Draft
from standoff.server.errors import WrongMomentError
from standoff.server.schema import standing
from standoff.server.table import Table, one_at_a_time


class Letter(Struct, kw_only=True):
    """With nothing `due`, it is the last one again. `mark` says how far it goes."""

    to: str | None
    """None for the thread."""
    parts: list[str]
    due: bool
    mark: str


class Letters:
    """Writes from the game as it stands, without what has been taken back."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._desk, self._match = asking.desk_of(table)
        self._notes = standing(table.notes)
        self._log = table.standing_log()

    def now(self, seat: Viewer = None) -> Mark:
        table = self._table
        return Mark(table.next_number, len(self._desk.remarks), table.prompt_of(seat) or 0)

    def reply(self, again: bool = False) -> Letter:
        told = self._desk.thread
        due = self.has_news(told.end)
        parts = self.update(told.end if due and not again else told.start, self._desk.style)
        return Letter(to=None, parts=parts, due=due, mark=_written(self.now()))

    def has_news(self, mark: Mark) -> bool:
        """For the public, to whom a secret setting or order is none."""
        return any(not note.is_extra for note in self._notes if note.number >= mark.step) or any(
            remark.public for remark in self._remarks(mark)
        )

    def update(self, mark: Mark, style: Style) -> list[str]:
        match, log, remarks = self._match, self._log, self._remarks(mark)
        until = self._until(match.waiting)
        if mark.step == 0 and self._table.row.opening is None:
            return writing.opening_post(match, log, style, until) + writing.refusal(remarks, style)
        return writing.reply(match, log, self._since(mark), style, until, remarks, self._desk.held)

    def messages(self, whole: bool = False) -> list[Letter]:
        people = sorted(self._table.people, key=lambda person: person.seat or 0)
        return [self._message(p.seat, whole) for p in people if p.by_post and p.seat is not None]

    def reminder(self) -> list[str]:
        match = self._match
        return writing.reminder(match, self._log, self._desk.style, self._until(match.waiting))

    def status(self) -> str:
        return writing.status(self._match, self._log, self._until(self._match.waiting))

    def _message(self, seat: Seat, whole: bool) -> Letter:
        told = self._desk.seats.get(seat, Told())
        due = self._is_owed(seat, told.end)
        mark = told.end if due else told.start
        # A first message, a substitute's above all, has no use for old slips.
        remarks = self._remarks(mark) if mark.step else self._remarks(self._desk.thread.end)
        message = writing.private_message(
            self._match,
            self._log,
            0 if whole else self._since(mark),
            seat,
            self._desk.style,
            self._until([seat]),
            remarks,
            self._desk.orders.get(seat, ()),
        )
        return Letter(to=message.to, parts=message.parts, due=due, mark=_written(self.now(seat)))

    def _is_owed(self, seat: Seat, mark: Mark) -> bool:
        match, since = self._match, self._since(mark)
        if seat in writing.recipients(match, self._log, since, self._remarks(mark)):
            # Someone who is only awaited, and has been asked already, needs no second message.
            return (
                self._table.prompt_of(seat) != mark.prompt
                or any(
                    seat in one.audience and None not in one.audience for one in self._log[since:]
                )
                or any(one.seat == seat and one.public != one.text for one in self._remarks(mark))
            )
        # A rewind or a correction may have changed a hidden hand.
        news = (line.event["kind"] for line in self._log[since:])
        return not is_open_faced(match) and not {"rewound", "corrected"}.isdisjoint(news)

    def _since(self, mark: Mark) -> int:
        return sum(len(note.log) for note in self._notes if note.number < mark.step)

    def _remarks(self, mark: Mark) -> list[Remark]:
        steps = {note.number for note in self._notes}
        return [one.remark for one in self._desk.remarks[mark.remark :] if one.step in steps]

    def _until(self, seats: Iterable[Seat]) -> datetime | None:
        deadlines = clocks.running(self._table.row)
        first = min((deadlines[seat] for seat in seats if seat in deadlines), default=None)
        return None if first is None else datetime.fromtimestamp(first, UTC)


@one_at_a_time
async def mark_sent(table: Table, caller: Caller, letters: Sequence[Sent]) -> None:
    """Whatever has happened since a letter was written stays due."""
    desk, match = asking.moderating(table, caller)
    now = Letters(table).now()
    for letter in letters:
        mark = Mark(*map(int, letter.mark.split(".")))
        if mark.step > now.step or mark.remark > now.remark:
            raise WrongMomentError("That mark is not from this desk.")
        if letter.to is None:
            desk = replace(desk, thread=_moved(desk.thread, mark))
        elif letter.to not in match.names:
            # By the whole name, or a letter to Cy could pass for the first one to Cyrus.
            raise WrongMomentError(f"Nobody at this table is now called {quoted(letter.to)}.")
        else:
            seat = match.names.index(letter.to)
            told = _moved(desk.seats.get(seat, Told()), mark)
            desk = replace(desk, seats={**desk.seats, seat: told})
    draft = Draft(table)
    draft.keep(thread=desk.thread, seats=desk.seats)
    await draft.commit()


def _moved(told: Told, mark: Mark) -> Told:
    is_newer = (mark.step, mark.remark) > (told.end.step, told.end.remark)
    return Told(told.end, mark) if is_newer else told


def _written(mark: Mark) -> str:
    return f"{mark.step}.{mark.remark}.{mark.prompt}"
