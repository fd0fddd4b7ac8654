"""One live table. Every change is stored first, then made in memory, then announced."""

import asyncio
import time
import zlib
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import msgspec

from standoff.bots import find_bot
from standoff.engine import saving
from standoff.engine.chance import KeyedChance, RecordedChance
from standoff.engine.errors import MoveError
from standoff.engine.match import Match
from standoff.engine.records import Extra, Move, Seat, Viewer
from standoff.games import find_game
from standoff.server import seating
from standoff.server.bot_seats import BotSeats
from standoff.server.errors import NotYoursError, StoreError, UnknownTokenError, WrongMomentError
from standoff.server.schema import LogRow, MoveRow, Person
from standoff.server.store import Store, StoredTable
from standoff.server.tokens import new_token, token_hash

T = TypeVar("T")


@dataclass(frozen=True)
class Caller:
    """Whom a token belongs to. A spectator is neither the host nor in a place."""

    place: int | None = None
    is_host: bool = False


class Table:
    def __init__(self, stored: StoredTable, store: Store, bot_delay: float) -> None:
        self._store = store
        self._lock = asyncio.Lock()
        self.bots = BotSeats(bot_delay, lambda: _bots_due(self.match, self.people), self._bot_move)
        self.watchers: set[asyncio.Event] = set()
        self._adopt(stored)

    def _adopt(self, stored: StoredTable) -> None:
        self.row = stored.row
        self.people = stored.people
        self.match: Match | None = None
        self.logs: defaultdict[Viewer, list[LogRow]] = defaultdict(list)
        self._chance = KeyedChance(self.row.shuffle_key)
        self._prompts = [0] * self.row.players
        self._next_number = 0
        if (last := stored.last_move) is not None:
            self.match = Match(*saving.load(zlib.decompress(last.state), find_game, self._chance))
            self._prompts, self._next_number = last.prompts, last.number + 1
        self._note(stored.log)
        self._in_doubt = False

    # Who is asking

    def caller(self, token: str | None) -> Caller:
        if token is None:
            return Caller()
        hashed = token_hash(token)
        if hashed == self.row.host_hash:
            return Caller(is_host=True)
        for person in self.people:
            if person.token_hash == hashed:
                return Caller(place=person.place)
        raise UnknownTokenError("That token does not belong to this table.")

    def seat_of(self, caller: Caller) -> Viewer:
        if self.match is None or caller.place is None:
            return None
        return self.people[caller.place].seat

    def prompt_of(self, seat: Viewer) -> int | None:
        if self.match is None or seat is None or seat not in self.match.waiting:
            return None
        return self._prompts[seat]

    # What they may ask

    async def join(self, name: str) -> str:
        async def change() -> str:
            if self.match is not None:
                raise WrongMomentError("The game has already started. You can still watch.")
            token = new_token()
            person = seating.joiner(self.row, self.people, name, token)
            await self._store.put_person(self.row.id, person)
            self.people[person.place : person.place + 1] = [person]
            return token

        return await self._alone(change)

    async def start(self, caller: Caller, bot: str) -> None:
        async def change() -> None:
            if self.match is not None:
                raise WrongMomentError("The game has already started.")
            chance = RecordedChance(self._chance)
            people = seating.seated(self.row, self.people, bot, chance)
            await self._commit(seating.first_match(self.row, people, chance), chance, people=people)

        if not caller.is_host:
            raise _not_allowed(caller, "Only the host can start the game.")
        await self._alone(change)

    async def move(self, caller: Caller, prompt: int | None, text: str) -> bool:
        """Returns whether the move was new; a repeat of a stored one changes nothing."""

        async def change() -> bool:
            seat, match = self.seat_of(caller), self.match
            if match is None or seat is None:
                raise WrongMomentError("The game has not started yet.")
            if prompt is not None and prompt == self.prompt_of(seat):
                await self._play(seat, match.read(seat, text), text)
                return True
            answer = await self._store.answer_to(self.row.id, seat, prompt) if prompt else None
            if answer is not None and text in (answer.said, answer.move):
                return False
            move = _read_if_possible(match, seat, text)
            if move is None or not isinstance(move, Extra):
                raise WrongMomentError(self._why_not_now(match, seat, prompt, answer))
            await self._play(seat, move, text)
            return True

        if caller.place is None:
            raise _not_allowed(caller, "Only a seated player can move.")
        return await self._alone(change)

    def _why_not_now(
        self, match: Match, seat: Seat, prompt: int | None, answer: MoveRow | None
    ) -> str:
        if answer is not None:
            return f'You have already answered prompt {prompt}, with "{answer.move}".'
        if seat not in match.waiting:
            return match.state.out_of_turn(seat)
        late = "That move names no prompt" if prompt is None else f"Prompt {prompt} is not open"
        return f"{late}: you are being asked prompt {self.prompt_of(seat)}."

    # Making changes

    async def _alone(self, change: Callable[[], Awaitable[T]]) -> T:
        """Runs one change at a time, and to its end even if whoever asked has gone."""

        async def run() -> T:
            async with self._lock:
                try:
                    if self._in_doubt and (stored := await self._store.load(self.row.id)):
                        self._adopt(stored)
                    return await change()
                except StoreError:
                    # A commit can fail after it took effect, so the database has the last word.
                    self._in_doubt = True
                    raise
                finally:
                    for watcher in self.watchers:
                        watcher.set()
                    self.bots.wake()

        return await asyncio.shield(run())

    async def _play(self, seat: Seat, move: Move, said: str) -> None:
        assert self.match is not None
        after, chance = self.match.copy(), RecordedChance(self._chance)
        after.state.chance, after.state.log = chance, []
        after.play(seat, move)
        await self._commit(after, chance, (seat, move, said))

    async def _commit(
        self,
        after: Match,
        chance: RecordedChance,
        made: tuple[Seat, Move, str] | None = None,
        people: Sequence[Person] = (),
    ) -> None:
        seat, move, said = made or (None, None, None)
        answered = None if isinstance(move, Extra) else seat
        row = MoveRow(
            number=self._next_number,
            seat=seat,
            prompt=self.prompt_of(answered),
            said=said,
            move=None if move is None else str(move),
            outcomes=chance.outcomes,
            log=[
                LogRow(t.event.sentence(after.names), msgspec.to_builtins(t.event), t.audience)
                for t in after.told()
            ],
            prompts=self._prompts_after(after, answered),
            state=zlib.compress(after.save().encode()),
            made_at=time.time(),
        )
        bot_due = bool(_bots_due(after, people or self.people))
        await self._store.add_move(self.row.id, row, bot_due, people)
        self.match, self.people = after, list(people or self.people)
        self._prompts, self._next_number = row.prompts, row.number + 1
        self._note(row.log)

    def _prompts_after(self, after: Match, answered: Viewer) -> list[int]:
        """A seat keeps its number only while it is still to answer the same question."""
        unchanged: set[Seat] = set()
        if (before := self.match) and before.waiting and after.waiting:
            record = after.game.steps.record
            if record(before.state.question()) == record(after.state.question()):
                unchanged = {seat for seat in before.waiting if seat != answered}
        return [
            last + (seat in after.waiting and seat not in unchanged)
            for seat, last in enumerate(self._prompts)
        ]

    def _note(self, lines: list[LogRow]) -> None:
        for line in lines:
            for viewer in line.audience:
                self.logs[viewer].append(line)

    async def _bot_move(self, seat: Seat) -> None:
        async def change() -> None:
            match = self.match
            name = next(person.bot for person in self.people if person.seat == seat)
            if match is not None and name is not None and seat in match.waiting:
                seed = self._chance.below("bot", self._next_number, 1 << 63)
                move = find_bot(name)(match.game, seed).choose(
                    match.view(seat), match.options(seat)
                )
                await self._play(seat, move, str(move))

        await self._alone(change)


def _bots_due(match: Match | None, people: Sequence[Person]) -> list[Seat]:
    bots = {person.seat for person in people if person.bot}
    return [seat for seat in match.waiting if seat in bots] if match else []


def _read_if_possible(match: Match, seat: Seat, text: str) -> Move | None:
    try:
        return match.read(seat, text)
    except MoveError:
        return None


def _not_allowed(caller: Caller, reason: str) -> Exception:
    return UnknownTokenError(reason) if caller == Caller() else NotYoursError(reason)
