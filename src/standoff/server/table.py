"""One live table. Every change is stored first, then made in memory, then announced."""

import asyncio
import time
import zlib
from collections import defaultdict, deque
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Concatenate, Literal, NamedTuple, ParamSpec, TypeVar

from msgspec.structs import replace

from standoff.bots.advice import Advice
from standoff.engine import saving
from standoff.engine.chance import KeyedChance
from standoff.engine.match import Match
from standoff.engine.records import Move, Seat, Viewer
from standoff.games import find_game
from standoff.server import clocks
from standoff.server.callers import Caller, identify
from standoff.server.choosing import Question
from standoff.server.errors import NotFoundError, OvertakenError, StoreError, WrongMomentError
from standoff.server.presence import Presence
from standoff.server.schema import ChatRow, LogRow, MoveNote, MoveRow, Person, TableRow, standing
from standoff.server.store import RECENT_CHAT, Change, Store, StoredTable
from standoff.server.thinking import Minds

T = TypeVar("T")
P = ParamSpec("P")

Status = Literal["lobby", "playing", "over"]

ATTEMPTS = 20
"""At a change that other processes keep overtaking."""


class Sight(NamedTuple):
    """A view, and what a board needs worked out from it."""

    view: Any
    aids: Any


def sight_of(match: Match, seat: Viewer) -> Sight:
    view = match.view(seat)
    return Sight(view, match.game.aids(view))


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
    glanced: bool = False
    """Whether an undo of it has been looked into. `refusal` is what has been found against one."""
    refusal: str | None = None


class Table:
    def __init__(self, stored: StoredTable, store: Store, minds: Minds) -> None:
        self.store = store
        self.minds = minds
        self.hints: dict[Seat, Hinted] = {}
        self.searched: list[tuple[Question, Move | None]] = []
        """The latest answers of a desk's bots."""
        self.presence = Presence()
        self.watchers: set[Callable[[], None]] = set()
        self._lock = asyncio.Lock()
        self._adopt(stored)

    def _adopt(self, stored: StoredTable) -> None:
        self.row = stored.row
        self.people = stored.people
        self.chance = KeyedChance(self.row.shuffle_key)
        self.head = stored.head
        self.match = self.match_after(stored.head) if stored.head else None
        before = self.match_after(stored.before) if stored.before else None
        self.last_move = LastMove(stored.last_move, before) if stored.last_move else None
        self.chat = deque(stored.chat, RECENT_CHAT)
        self.logs: defaultdict[Viewer, list[LogRow]] = defaultdict(list)
        self._note(stored.log)
        self.notes: list[MoveNote] = list(stored.notes)
        self._sights: dict[Viewer, Sight] = {}
        self._in_doubt = False

    # Reading

    @property
    def status(self) -> Status:
        return "lobby" if self.match is None else "over" if self.match.result else "playing"

    @property
    def next_number(self) -> int:
        return 0 if self.head is None else self.head.number + 1

    def match_after(self, move: MoveRow) -> Match:
        return Match(*saving.load(zlib.decompress(move.state), find_game, self.chance))

    def standing_log(self) -> list[LogRow]:
        """A desk's whole log, for all audiences, without what has been taken back."""
        return [line for note in standing(self.notes) for line in note.log]

    def sight(self, seat: Viewer) -> Sight:
        """Kept until the next move: aids can be slow, and chat and presence cause pushes too."""
        if self.match is None:
            return Sight(None, None)
        if seat not in self._sights:
            self._sights[seat] = sight_of(self.match, seat)
        return self._sights[seat]

    def caller(self, token_hash: str | None) -> Caller:
        caller = identify(self.row, self.people, token_hash)
        self.presence.saw(token_hash)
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
        return self.head.prompts[seat] if seat in self.match.waiting else None

    def wins(self) -> dict[str, int]:
        """The night's score by name, with this game once it is over."""
        wins = dict(self.row.wins)
        if self.match is not None and self.match.result is not None:
            for seat in self.match.result.winners:
                name = self.match.names[seat]
                wins[name] = wins.get(name, 0) + 1
        return wins

    # Changing

    async def alone(self, change: Callable[[], Awaitable[T]]) -> T:
        """Runs one change at a time, and to its end even if whoever asked has gone."""

        async def attempt() -> T:
            if await self.is_behind() and (stored := await self.store.load(self.row.id)):
                self._adopt(stored)
            return await change()

        async def run() -> T:
            async with self._lock:
                try:
                    for _ in range(ATTEMPTS - 1):
                        try:
                            return await attempt()
                        except OvertakenError:
                            self._in_doubt = True
                    return await attempt()
                except StoreError:
                    # A commit can fail after it took effect, so the database has the last word.
                    self._in_doubt = True
                    raise
                finally:
                    self.announce()

        return await asyncio.shield(run())

    async def meanwhile(self, slow: Awaitable[T]) -> T:
        """Inside `alone`: lets others in while it waits. If one changes anything, starts again."""
        version = self.row.version
        self._lock.release()
        try:
            result = await slow
        finally:
            await self._lock.acquire()
        if self.row.version != version:
            raise OvertakenError("The table kept changing while the bots thought. Try again.")
        return result

    async def is_behind(self) -> bool:
        """Commands change a desk's table from other processes."""
        if self._in_doubt or self.row.desk is None:
            return self._in_doubt
        versions = await self.store.desk_versions(self.row.id)
        return versions.get(self.row.id, 0) > self.row.version

    async def catch_up(self) -> None:
        if self.row.desk is not None and await self.is_behind():
            await self.alone(lambda: asyncio.sleep(0))

    def announce(self) -> None:
        for wake in self.watchers:
            wake()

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
        chat: ChatRow | None = None,
        also: Sequence[Change] = (),
    ) -> None:
        """Stores all of these or none, with `match` as the game after `moves`.

        Call it only inside `alone`.
        """
        if self.row.next is not None:
            raise WrongMomentError("Everyone has moved on to the next game.")
        match, everyone = match or self.match, self.people if people is None else people
        row = replace(row or self.row, version=self.row.version + 1, changed_at=time.time())
        if match is not None:
            due = bots_due(row, everyone, match) or clocks.enforced(row)
            row = replace(row, waiting=match.waiting, bot_due=bool(due))
        was = self.row if self.row.version else None
        await self.store.save(Change(row, was, people, moves, chat), *also)
        for head in moves:
            if not head.is_extra:
                self.last_move = LastMove(head, None if head.follows else self.match)
            if row.desk is not None:
                self.notes.append(replace(head, state=b""))
            self.head, self._sights = head, {}
            self._note(head.log)
        self.row, self.people, self.match = row, everyone, match
        if chat is not None:
            self.chat.append(chat)

    def _note(self, lines: Iterable[LogRow]) -> None:
        for line in lines:
            for viewer in line.audience:
                self.logs[viewer].append(line)


def bots_due(row: TableRow, people: Sequence[Person], match: Match | None) -> list[Seat]:
    if match is None or row.paused_at is not None:
        return []
    bots = {person.seat for person in people if person.bot or person.stand_in}
    return [seat for seat in match.waiting if seat in bots]


def one_at_a_time(
    change: Callable[Concatenate[Table, Caller, P], Awaitable[T]],
) -> Callable[Concatenate[Table, Caller, P], Awaitable[T]]:
    """Runs a request inside `Table.alone`. Its token is checked again when its turn comes."""

    async def run(table: Table, caller: Caller, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await table.alone(
            lambda: change(table, table.caller(caller.token_hash), *args, **kwargs)
        )

    return run
