"""A change to a game that is being built: a unit of work, stored in one transaction."""

from collections.abc import Collection, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from standoff.bots.levels import DEFAULT_BOT, searches
from standoff.engine.chance import RecordedChance
from standoff.engine.match import Match
from standoff.engine.model import Extra, Move, Seat
from standoff.storage.desk_state import Desk
from standoff.storage.rows import LogRow, MoveRow, Person
from standoff.storage.snapshots import encode_snapshot
from standoff.tables import clocks, log_lines
from standoff.tables.bots.fallback import Choice, Question, question_for, quick_choice
from standoff.tables.packs import has_own_pack
from standoff.tables.table import Table


class PendingChange:
    """It works on copies, so nothing changes unless `commit` succeeds."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.row = table.row
        self.people: Sequence[Person] = table.people
        self.moves: list[MoveRow] = []
        self.log = table.standing_log()
        """Only a desk's table has one."""
        self._match, self._is_copied = table.match, False
        self._head = table.head
        self._played: tuple[Move, Match] | None = None

    @property
    def match(self) -> Match:
        assert self._match is not None
        if not self._is_copied:
            self._match, self._is_copied = self._match.copy(), True
        return self._match

    @property
    def desk(self) -> Desk:
        assert self.row.desk is not None
        return self.row.desk

    @property
    def next_number(self) -> int:
        return 0 if self._head is None else self._head.number + 1

    def update_desk(self, **changes: Any) -> None:
        self.row = replace(self.row, desk=replace(self.desk, **changes))

    def recording(self) -> tuple[Match, RecordedChance]:
        """A copy of the match to change, which records its chance outcomes and its events."""
        assert self._match is not None
        match, chance = self._match.copy(), RecordedChance(self.table.chance)
        match.state.chance, match.state.log = chance, []
        return match, chance

    def play(
        self,
        seat: Seat,
        move: Move | str,
        *,
        said: str,
        bot: str | None = None,
        lead_in: Sequence[LogRow] = (),
    ) -> None:
        after, chance = self.recording()
        is_out_of_turn = seat not in after.state.waiting
        move = after.read(seat, move) if isinstance(move, str) else move
        after.play(seat, move)
        is_extra, now, seconds = isinstance(move, Extra), self.table.store.clock(), None
        if not is_extra and is_out_of_turn:
            self._add_prompt(seat)
        if self.row.deadlines and _is_quiet(self._match, after, seat):
            seconds = clocks.after_a_quiet_move(self.row, seat, now)
        self.add(
            after,
            renewed=() if is_extra else (seat,),
            seconds=seconds,
            seat=seat,
            prompt=None if is_extra else self._prompts()[seat],
            said=said,
            move=str(move),
            bot=bot,
            time_left=clocks.time_left(self.row, seat, now),
            outcomes=chance.outcomes,
            log=[*lead_in, *event_rows(after)],
        )
        if not is_extra and len(self.moves) == 1:
            self._played = move, after
        if bot is None and not is_extra and seat in self.row.timed_out:
            self.row = replace(self.row, timed_out=sorted({*self.row.timed_out} - {seat}))

    def bot_in(self, seat: Seat) -> str:
        return next(person.bot for person in self.people if person.seat == seat) or DEFAULT_BOT

    def bot_seed(self, seat: Seat) -> int:
        # By the prompt and not the row, since rows also count other seats' secret settings.
        return self.table.chance.below(f"bot {seat}", self._prompts()[seat], 1 << 63)

    def bot_question(self, seat: Seat) -> Question:
        return question_for(self.match, seat, self.bot_in(seat), self.bot_seed(seat))

    def play_bot(self, seat: Seat, chosen: Choice | None = None, *, is_late: bool = False) -> None:
        """This runs under the table's lock, so it never searches. Pass a search's `chosen`."""
        match, bot = self.match, self.bot_in(seat)
        quick = DEFAULT_BOT if searches(bot) else bot
        move, bot = chosen or quick_choice(match, seat, quick, self.bot_seed(seat))
        lead_in = [self._late_move_line(seat)] if is_late else []
        self.play(seat, move, said=str(move), bot=bot, lead_in=lead_in)
        if is_late:
            self.row = replace(self.row, timed_out=sorted({*self.row.timed_out, seat}))

    def _late_move_line(self, seat: Seat) -> LogRow:
        """A moderator need not wait for the clock."""
        if self.row.desk is None or clocks.time_left(self.row, seat, self.table.store.clock()) == 0:
            return log_lines.timed_out(self.match, seat)
        return log_lines.moved_for(self.match, seat, self.desk.moderator)

    def add(
        self,
        after: Match,
        renewed: Collection[Seat] = (),
        seconds: float | None = None,
        **columns: Any,
    ) -> None:
        """Appends a row. Seats in `renewed` get a new prompt, with `seconds` or a full clock."""
        now = self.table.store.clock()
        # A later preview on this match must not add to the outcomes that were recorded.
        after.state.chance = self.table.chance
        asked = set(after.waiting) - still_asked(self._match, after).difference(renewed)
        self._head = MoveRow(
            number=self.next_number,
            # Numbers go on from the newest row, whatever state it is, so none is ever used twice.
            prompts=[last + (seat in asked) for seat, last in enumerate(self._prompts())],
            state=encode_snapshot(after, with_rules=not has_own_pack(after.game, after.rules)),
            made_at=now,
            follows=bool(self.moves),
            **columns,
        )
        self.moves.append(self._head)
        self.log += self._head.log
        self.row = clocks.started(self.row, after.waiting, asked, None, now)
        if seconds is not None:
            self.row = clocks.started(self.row, after.waiting, renewed, seconds, now)
        if self.row.stopped_for and not self._head.is_extra:
            self.row = replace(self.row, stopped_for=0)
        self._match, self._is_copied, self._played = after, True, None

    async def commit(self, notice: str | None = None) -> None:
        if self.moves and (before := self.table.row.desk) is not None:
            self.moves[0] = replace(self.moves[0], held=before.held)
        await self.table.commit(
            row=self.row,
            people=None if self.people is self.table.people else self.people,
            moves=self.moves,
            match=self._match if self.moves else None,
            chat=None if notice is None else self.table.chat_row(notice),
        )
        if self._played is not None and self.table.last_move is not None:
            self.table.last_move.played = self._played

    def _add_prompt(self, seat: Seat) -> None:
        """A move out of turn is stored like any other, so it takes a prompt number of its own."""
        assert self._head is not None
        prompts = [last + (at == seat) for at, last in enumerate(self._head.prompts)]
        self._head = replace(self._head, prompts=prompts)

    def _prompts(self) -> list[int]:
        return self._head.prompts if self._head else [0] * self.row.players


def event_rows(match: Match) -> list[LogRow]:
    """The events of the last move, as log rows."""
    names = match.state.names
    return [
        LogRow(one.event.sentence(names), msgspec.to_builtins(one.event), one.audience)
        for one in match.told()
    ]


def _is_quiet(before: Match | None, after: Match, seat: Seat) -> bool:
    """Whether a move left its seat's question as it was. It uses public events only."""
    kinds = {event.__struct_config__.tag for event in after.events(None)}
    return kinds <= after.game.events.quiet and seat in still_asked(before, after)


def still_asked(before: Match | None, after: Match) -> set[Seat]:
    """The seats that were awaited before, and have the same question to answer after."""
    if before is None:
        return set()
    both = set(before.state.waiting).intersection(after.state.waiting)
    record = after.game.steps.record
    if both and record(before.state.question()) != record(after.state.question()):
        return set()
    return both
