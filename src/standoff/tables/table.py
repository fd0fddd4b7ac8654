"""One live table. Every change is stored first, then made in memory, then announced."""

import asyncio
import logging
import time
from collections import Counter, deque
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from typing import Concatenate, Literal, NamedTuple, ParamSpec, TypeVar

from msgspec.structs import replace

from standoff.bots.advice import Advice
from standoff.engine.chance import KeyedChance
from standoff.engine.errors import StandoffError
from standoff.engine.house_rules import changed_rules
from standoff.engine.match import Match
from standoff.engine.records import Move, Seat, Viewer
from standoff.storage.corruption import opened, reading
from standoff.storage.errors import (
    DamagedError,
    NotFoundError,
    RefusedError,
    StoreError,
    VersionConflictError,
)
from standoff.storage.reads import RECENT_CHAT, Stamp, StoredTable, stamp_of
from standoff.storage.schema import ChatRow, LogRow, MoveNote, MoveRow, Person, TableRow, standing
from standoff.storage.snapshots import unpacked
from standoff.storage.store import Store
from standoff.storage.writes import Change
from standoff.tables import clocks, cpu_quota
from standoff.tables.bots.fallback import Question
from standoff.tables.bots.search_pools import SearchPools
from standoff.tables.callers import Caller, identify
from standoff.tables.errors import WrongMomentError
from standoff.tables.presence import Attendance, Presence
from standoff.tables.worded import Worded

logger = logging.getLogger(__name__)

T = TypeVar("T")
P = ParamSpec("P")

Status = Literal["lobby", "playing", "over"]

NO_SUCH_TABLE = "There is no such table. Check the link."

ATTEMPTS = 20
"""At a change that other processes keep overtaking."""
MOST_UNWATCHED = 1000
"""Moves by bots and clocks, with nobody looking. Then the table dozes until someone does."""


class Hinted(NamedTuple):
    """A seat's last hint, which may still be on its way."""

    prompt: int
    options: list[Move]
    search: asyncio.Task[list[Advice]]


@dataclass
class LastMove:
    """The newest row that is not an extra, and the game just before it."""

    row: MoveRow
    before: Match | None
    played: tuple[Move, Match] | None = None
    """The move, and the game with its events just after it, if it was made in this process."""
    is_offered: bool | None = None
    """Whether a glance found nothing against an undo. `refusal` is what scrutiny has found."""
    refusal: str | None = None


class Table:
    def __init__(
        self, stored: StoredTable, store: Store, search_pools: SearchPools, attendance: Attendance
    ) -> None:
        self.store = store
        self.search_pools = search_pools
        self.hints: dict[Seat, Hinted] = {}
        self.searched: list[tuple[Question, Move | None]] = []
        """The latest answers of a desk's bots."""
        self.notes: list[MoveNote] = []
        self._standing_log: list[LogRow] = []
        self._logged = 0
        """How many of the notes that has taken in."""
        self.worded = Worded()
        self._adopt(stored)

        self.presence = Presence(attendance, stored.row.id)
        self.watchers: set[Callable[[], None]] = set()
        self.used_at = time.monotonic()
        self.unwatched = 0
        self.payer: cpu_quota.Meter | None = None
        """For its bots: the last address to show a token here."""
        self.in_doubt = False
        """Whether the database may hold something else."""
        self.changed_elsewhere = False
        """Whether another process made the last change."""
        self.gone: RefusedError | None = None
        """Why this copy is of no more use: the table was removed, restored or damaged."""
        self._users = 0
        self._is_reading = False
        self._is_announcing = False
        self._writing: Stamp | None = None
        self._lock = asyncio.Lock()

    def _adopt(self, stored: StoredTable) -> None:
        """The log and the notes in `stored` go on from those that are here."""
        row, (rules, match, before) = stored.row, opened(stored)
        self.chance = KeyedChance(row.shuffle_key)
        self.changed_rules = changed_rules(rules)
        self.row, self.people, self.head, self.match = row, stored.people, stored.head, match
        self.last_move = LastMove(stored.last_move, before) if stored.last_move else None
        self.chat = deque(stored.chat, RECENT_CHAT)
        self.worded.note(stored.log)
        self.notes += stored.notes
        self.worded.forget_table()
        self.worded.forget_game()
        self._options: dict[Seat, dict[str, Move]] = {}

    # Reading

    @property
    def status(self) -> Status:
        return "lobby" if self.match is None else "over" if self.match.result else "playing"

    @property
    def next_number(self) -> int:
        return 0 if self.head is None else self.head.number + 1

    def match_after(self, move: MoveRow) -> Match:
        return unpacked(move.state, self.chance, from_roster=self.row.opening is not None)

    def standing_log(self) -> list[LogRow]:
        """A desk's whole log, for all audiences, without what has been taken back."""
        new, self._logged = self.notes[self._logged :], len(self.notes)
        if any(note.back_to is not None for note in new):
            new, self._standing_log = standing(self.notes), []
        self._standing_log += [line for note in new for line in note.log]
        return self._standing_log.copy()

    def options(self, seat: Seat) -> dict[str, Move]:
        """By their text, which is what a page sends back, and quicker to look up than to read."""
        if seat not in self._options:
            moves = self.match.options(seat) if self.match else ()
            self._options[seat] = {str(move): move for move in moves}
        return self._options[seat]

    def caller(self, token_hash: str | None) -> Caller:
        caller = identify(self.row, self.people, token_hash)
        self.presence.saw(token_hash)
        if token_hash is not None and (meter := cpu_quota.PAYER.get()) is not None:
            self.payer = meter.bots
        return caller

    def person(self, place: int) -> Person:
        for person in self.people:
            if person.place == place:
                return person
        raise NotFoundError("That player is no longer at this table.")

    def person_in(self, seat: Seat) -> Person:
        return next(person for person in self.people if person.seat == seat)

    def seat_of(self, caller: Caller) -> Viewer:
        return None if self.match is None or caller.person is None else caller.person.seat

    def prompt_of(self, seat: Viewer) -> int | None:
        if self.match is None or self.head is None or seat is None:
            return None
        return self.head.prompts[seat] if seat in self.match.state.waiting else None

    def wins(self) -> dict[str, int]:
        """The night's score, with this game once it is over, by the name that each has now."""
        result = self.match and self.match.result
        won = [person.name for person in self.people if result and person.seat in result.winners]
        return dict(Counter(self.row.wins) + Counter(won))

    def row_without_wins(self, name: str) -> TableRow:
        """For when a name changes hands, since its wins were its last holder's."""
        wins = Counter(self.row.wins)
        wins[name] -= self.wins().get(name, 0)
        return replace(self.row, wins={one: count for one, count in wins.items() if count})

    # Staying in memory

    @contextmanager
    def in_use(self) -> Iterator[None]:
        self._users += 1
        try:
            yield
        finally:
            self._users -= 1
            self.used_at = time.monotonic()

    @property
    def is_dozing(self) -> bool:
        return self.unwatched >= MOST_UNWATCHED and self.row.desk is None

    def visit(self) -> None:
        was_dozing, self.unwatched = self.is_dozing, 0
        if was_dozing:
            self.announce()

    @property
    def is_idle(self) -> bool:
        """A clock may be running, since the hall wakes the table for it."""
        is_playing = not self.is_dozing and bots_due(self.row, self.people, self.match)
        return not self._users and not is_playing

    # Keeping up with other processes

    def knows(self, stamp: Stamp) -> bool:
        is_past = stamp.edition == self.row.edition and 0 < stamp.version <= self.row.version
        return is_past or stamp == self._writing

    async def catch_up(self) -> None:
        """Before a read. While the database is away, what is in memory is the best there is."""
        with suppress(RefusedError):
            if self._may_be_behind() and await self.store.stamp(self.row.id) != stamp_of(self.row):
                self.in_doubt = True
                await self.locked(lambda: asyncio.sleep(0))

    def _may_be_behind(self) -> bool:
        """News of a change takes a moment, and whoever made it may be asking already."""
        is_stored = self.row.version > 0
        is_unsure = self.in_doubt or self._is_reading
        return is_stored and (is_unsure or self.store.is_shared or self.row.desk is not None)

    async def _read_on(self) -> None:
        # First, so that news which comes during the reading is not lost.
        self.in_doubt, self._is_reading = False, True
        try:
            if await self.store.stamp(self.row.id) == stamp_of(self.row):
                return
            with reading(self.row.id):
                stored = await self.store.load(self.row.id, self.next_number)
                if stored is None:
                    self.gone = NotFoundError(NO_SUCH_TABLE)
                elif (
                    stored.row.edition != self.row.edition or stored.row.version < self.row.version
                ):
                    self.gone = StoreError("This table has just been restored. Look at it again.")
                else:
                    self._adopt(stored)
                    self.changed_elsewhere = True
        except DamagedError as error:
            self.gone = error
        finally:
            self._is_reading = False

    # Changing

    async def locked(self, change: Callable[[], Awaitable[T]]) -> T:
        """Runs one change at a time, and to its end even if whoever asked has gone."""
        return await asyncio.shield(cpu_quota.metered(self.in_turn(change)))

    async def in_turn(self, change: Callable[[], Awaitable[T]], *, is_move: bool = False) -> T:
        """`locked`, for a task that is never cancelled, and so needs no second one."""
        self._users += 1
        try:
            # A desk's changes are long, and take their turns elsewhere.
            async with cpu_quota.turn() if self.row.desk is None else nullcontext(), self._lock:
                row = self.row
                try:
                    for _ in range(ATTEMPTS - 1):
                        try:
                            return await self._attempt(change, is_move=is_move)
                        except VersionConflictError:
                            continue
                    return await self._attempt(change)
                finally:
                    # Anyone can send moves to be refused, so that must be cheap.
                    if not is_move or self.row is not row or self.gone:
                        self.announce()
        finally:
            self._users -= 1
            self.used_at = time.monotonic()

    async def _attempt(self, change: Callable[[], Awaitable[T]], *, is_move: bool = False) -> T:
        try:
            if is_move and self.store.is_shared and not (self.in_doubt or self.gone):
                # A write checks the stamp anyway. Any other answer may rest on an old table.
                version = self.row.version
                try:
                    result = await change()
                    if self.row.version != version:
                        return result
                except StoreError:
                    raise
                except StandoffError:
                    pass
            if self._may_be_behind() and not self.gone:
                await self._read_on()
            if self.gone:
                raise self.gone
            return await change()
        except StoreError:
            # A commit can fail after it took effect, so the database has the last word.
            self.in_doubt = True
            raise
        finally:
            self._writing = None

    async def unlocked(self, slow: Awaitable[T]) -> T:
        """Inside `locked`: lets others in while it waits. If one changes anything, starts again."""
        version = self.row.version
        self._lock.release()
        try:
            result = await slow
        finally:
            await self._lock.acquire()
        if self.row.version != version:
            raise VersionConflictError("The table kept changing while the bots thought. Try again.")
        return result

    def announce(self) -> None:
        self._is_announcing = False
        for wake in self.watchers:
            wake()

    def announce_soon(self) -> None:
        """For comings and goings, which come in crowds."""
        if not self._is_announcing:
            self._is_announcing = True
            asyncio.get_running_loop().call_soon(self.announce)

    def chat_row(self, text: str, name: str | None = None, place: int | None = None) -> ChatRow:
        number = self.chat[-1].number + 1 if self.chat else 0
        return ChatRow(number=number, place=place, name=name, text=text, at=time.time())

    async def commit(
        self,
        *,
        row: TableRow | None = None,
        people: Sequence[Person] | None = None,
        moves: Sequence[MoveRow] = (),
        match: Match | None = None,
        played: Move | None = None,
        chat: ChatRow | None = None,
        also: Sequence[Change] = (),
    ) -> None:
        """Stores all of these or none, with `match` as the game after `moves`.

        `played` is the move in the last of those. Call it only inside `locked`.
        """
        if self.row.next is not None:
            raise WrongMomentError("Everyone has moved on to the next game.")
        if clocks.enforced(self.row):
            # If that moves this table's deadlines, the save is overtaken, and starts again.
            await self.store.heartbeat.check()
        match, everyone = match or self.match, self.people if people is None else people
        row, now = row or self.row, time.time()
        is_only_play = people is None and (
            row is self.row or replace(row, deadlines=self.row.deadlines) == self.row
        )
        waiting = None if match is None else match.waiting
        due = [now] if bots_due(row, everyone, match) else clocks.enforced(row).values()
        row = replace(
            row,
            version=self.row.version + 1,
            changed_at=now,
            waiting=waiting,
            bot_due=bool(due) and not self.is_dozing,
            due_at=min(due, default=0),
        )
        was, status = self.row if self.row.version else None, self.status
        self._writing = stamp_of(row)
        await self.store.save(Change(row, was, people, moves, chat), *also)
        self.changed_elsewhere = False
        for head in moves:
            if not head.is_extra:
                self.last_move = LastMove(head, None if head.follows else self.match)
                if played is not None and match is not None and len(moves) == 1:
                    self.last_move.played = played, match
            if row.desk is not None:
                self.notes.append(replace(head, state=b""))
            self.head, self._options = head, {}
            self.worded.forget_game()
            self.worded.note(head.log)
        self.row, self.people, self.match = row, everyone, match
        if chat is not None:
            self.chat.append(chat)
        if not (is_only_play and status == self.status == "playing"):
            self.worded.forget_table()
        if self.status != status:
            logger.info("Table %s, for %s, is now %s.", row.id, row.game, self.status)


def bots_due(row: TableRow, people: Sequence[Person], match: Match | None) -> list[Seat]:
    if match is None or row.paused_at is not None:
        return []
    if row.desk is not None and row.desk.unfinished:
        return match.waiting[:1]  # a standing order's move may be due, as well as a bot's
    bots = {person.seat for person in people if person.bot or person.stand_in}
    return [seat for seat in match.state.waiting if seat in bots] if bots else []


def one_at_a_time(
    change: Callable[Concatenate[Table, Caller, P], Awaitable[T]],
) -> Callable[Concatenate[Table, Caller, P], Awaitable[T]]:
    """Runs a request inside `Table.locked`. Its token is checked again when its turn comes."""

    async def run(table: Table, caller: Caller, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await table.locked(
            lambda: change(table, table.caller(caller.token_hash), *args, **kwargs)
        )

    return run
