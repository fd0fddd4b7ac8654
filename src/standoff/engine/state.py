# Hot: mypyc may compile this module, so it must define no Struct.
"""A game in progress: a stack of pending steps, and the loop that works through it.

Plug-ins subclass these classes in plain Python, even where they are compiled. That would turn
each call of a method into an indirect one, so those that no game overrides are `final`.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any, Final, Generic, TypeVar, TypeVarTuple, final

from mypy_extensions import mypyc_attr

from standoff.engine.chance import Chance
from standoff.engine.errors import IllegalMoveError
from standoff.engine.model import Blank, Event, Extra, LogEntry, Move, Result, Seat, Viewer
from standoff.engine.seeded import SeededChance

S = TypeVar("S", bound="State")
T = TypeVar("T")
Fields = TypeVarTuple("Fields")

NOBODY: Final[tuple[Seat, ...]] = ()
ONLY: Final[list[tuple[Seat, ...]]] = [(seat,) for seat in range(99)]
"""`ONLY[seat]` awaits that seat alone. Each is made once, since most questions need one."""
_NO_SEAT: Final = -1  # rather than None, since a plain number compiles to a machine word
UNFINISHED: Final = Result((), finished=False)

LONGEST_CHAIN: Final = 5000
"""Steps with no question. Only a pack's effects that feed each other go past it."""
TALLEST_STACK: Final = 1000

NOT_OFFERED: Final = "That is not one of your moves now."


@mypyc_attr(allow_interpreted_subclasses=True)
class Step(Generic[S]):
    """A piece of pending work.

    A step never changes. Its fields are its constructor's arguments, each a `Final` number, text,
    flag or None, and each public, because every view lists the pending steps.
    """

    def awaited(self, game: S) -> tuple[Seat, ...]:
        """Who must answer before the game goes on. This may depend on public facts only."""
        return NOBODY

    def resolve(self, game: S) -> None:
        """Runs once nobody is awaited, with the step already off the stack."""


@mypyc_attr(allow_interpreted_subclasses=True)
class Question(Step[S]):
    """A step that awaits one seat or several."""

    def options(self, game: S, seat: Seat) -> list[Move]:
        """Every legal move; for a move with a blank, some samples."""
        raise NotImplementedError

    def blanks(self, game: S, seat: Seat) -> list[Blank]:
        """Moves with an amount or a point left open. `refusal` judges what is filled in."""
        return []

    def refusal(self, game: S, seat: Seat, move: Move) -> str | None:
        """The rule that this move breaks, if any. Override it to name the rule, or for blanks."""
        return None if move in self.options(game, seat) else NOT_OFFERED

    def why_not_asked(self, game: S, seat: Seat) -> str:
        """How a refusal begins for a seat that is not awaited."""
        return "It is not your move"

    def answer(self, game: S, seat: Seat, move: Move) -> None:
        """Makes a legal move. The question is off the stack; it pushes itself back to go on."""
        raise NotImplementedError


@mypyc_attr(allow_interpreted_subclasses=True)
class State:
    """What every game keeps. A game adds its own pieces, and `copy`."""

    __slots__ = (
        "_offered",
        "_offered_to",
        "cap",
        "chance",
        "decisions",
        "draws",
        "draws_at_exits",
        "exits",
        "log",
        "names",
        "result",
        "revision",
        "rolls",
        "steps",
        "waiting",
    )

    def __init__(self, names: tuple[str, ...], cap: int, chance: Chance) -> None:
        self.names = names
        self.cap = cap
        self.chance = chance
        self.rolls: dict[str, int] = {}
        self.steps: list[Any] = []  # each a Step; while seats are awaited, the last a Question
        self.waiting: tuple[Seat, ...] = NOBODY
        self.decisions = 0
        self.result: Result | None = None
        # Of a loaded game, the `Game.revision` that it began under. Rules never read it.
        self.revision: int | None = None
        # None turns events off, so that search and simulation build no events.
        self.log: list[LogEntry] | None = None
        # Each seat that went out, and after how many decisions. Like the log, it is neither
        # copied nor saved.
        self.exits: tuple[tuple[Seat, int], ...] = ()
        # Each card that a seat drew. It is None unless the lab is counting, and is not copied.
        self.draws: list[tuple[Seat, str]] | None = None
        # How many of those had been drawn at each exit.
        self.draws_at_exits: tuple[int, ...] = ()
        self._offered: list[Move] = []
        self._offered_to = _NO_SEAT

    def copy(self) -> State:
        raise NotImplementedError

    @final
    def copy_progress(self, source: State) -> None:
        """Copies the engine's own fields. A game's `copy` must call it."""
        self.rolls = source.rolls.copy()
        self.steps = source.steps.copy()
        self.waiting = source.waiting
        self.decisions = source.decisions
        self.result = source.result
        self.revision = source.revision

    @final
    def resume(self, steps: list[Any], decisions: int, result: Result | None) -> None:
        """Gives a newly built state its pending steps and progress, and settles it."""
        self.steps, self.decisions, self.result = steps, decisions, result
        self.settle()

    def extras(self, seat: Seat) -> list[Move]:
        return []

    def set_extra(self, seat: Seat, extra: Move) -> None:
        raise NotImplementedError

    # Playing

    @final
    def question(self) -> Question[Any]:
        """What the awaited seats are being asked."""
        step: Question[Any] = self.steps[-1]
        return step

    @final
    def options(self, seat: Seat) -> list[Move]:
        """The legal moves. The list is cached until the next move, so do not change it."""
        if seat != self._offered_to or seat == _NO_SEAT:
            if seat not in self.waiting:
                return []
            question: Question[Any] = self.steps[-1]
            self._offered = question.options(self, seat)
            self._offered_to = seat
        return self._offered

    @final
    def blanks(self, seat: Seat) -> list[Blank]:
        return self.question().blanks(self, seat) if seat in self.waiting else []

    def refusal(self, seat: Seat, move: Move) -> str | None:
        """Why `play` would refuse this move, or None if it is legal."""
        if move in self.options(seat):
            return None
        if self.result is None and isinstance(move, Extra):
            return None if move in self.extras(seat) else "That setting is not open to you."
        if seat not in self.waiting:
            return self.out_of_turn(seat)
        reason = self.question().refusal(self, seat, move)
        if reason is None and not self.blanks(seat):
            return NOT_OFFERED
        return reason

    def out_of_turn(self, seat: Seat) -> str:
        if self.result is not None:
            return "The game is over."
        awaited = ", ".join([self.names[seat] for seat in self.waiting])
        why = self.question().why_not_asked(self, seat)
        return f"{why}: the game is waiting for {awaited}"

    def play(self, seat: Seat, move: Move, pause: type | None = None) -> None:
        """Makes a move and runs on to the next question, or raises and changes nothing."""
        if move not in self.options(seat):
            reason = self.refusal(seat, move)
            if reason is not None:
                raise IllegalMoveError(reason)
            if isinstance(move, Extra):
                self.set_extra(seat, move)
                return
        self.play_offered(seat, move, pause)

    @final
    def play_offered(self, seat: Seat, move: Move, pause: type | None = None) -> None:
        """`play` without the check, for a move that this state, or its original, offers."""
        question: Question[Any] = self.steps.pop()
        self.decisions += 1
        question.answer(self, seat, move)
        self.settle(pause)

    @final
    def settle(self, pause: type | None = None) -> None:
        """Resolves steps until a seat is awaited, the game ends, or a `pause` step is next."""
        self._offered_to = _NO_SEAT
        steps, resolved = self.steps, 0
        while self.result is None:
            if resolved > LONGEST_CHAIN or len(steps) > TALLEST_STACK:
                self.end(UNFINISHED)
                break
            resolved += 1
            step: Step[Any] = steps[-1]
            waiting = step.awaited(self)
            if waiting:
                if self.decisions < self.cap:
                    self.waiting = waiting
                    return
                self.end(UNFINISHED)
            elif type(step) is pause:
                break
            else:
                steps.pop()
                step.resolve(self)
        self.waiting = NOBODY

    # For rules to call

    @final
    def push(self, step: Step[Any]) -> None:
        """The step pushed last comes first."""
        self.steps.append(step)

    def end(self, result: Result) -> None:
        self.result = result

    @final
    def note_exit(self, seat: Seat) -> None:
        """Records that a seat is out of the game, for the lab."""
        self.exits += ((seat, self.decisions),)
        if self.draws is not None:
            self.draws_at_exits += (len(self.draws),)

    @final
    def note_draws(self, seat: Seat, cards: list[str]) -> None:
        """Records, for the lab, cards that a seat got by chance alone."""
        if self.draws is not None:
            for card in cards:
                self.draws.append((seat, card))

    @final
    def roll(self, purpose: str, bound: int) -> int:
        """A number from 0 to `bound` - 1."""
        chance = self.chance
        if isinstance(chance, SeededChance):  # the same call, which mypyc can then make directly
            return chance.below(purpose, self._count(purpose), bound)
        return chance.below(purpose, self._count(purpose), bound)

    @final
    def shuffled(self, purpose: str, items: list[T]) -> list[T]:
        order = self.chance.order(purpose, self._count(purpose), len(items))
        return [items[place] for place in order]

    @final
    def _count(self, purpose: str) -> int:
        count = self.rolls.get(purpose, 0)
        self.rolls[purpose] = count + 1
        return count

    @final
    def tell(self, event: Callable[[*Fields], Event], *fields: *Fields) -> None:
        """Announces an event to all. It is only built if events are on."""
        if self.log is not None:
            self.log.append(LogEntry(event(*fields), self.everyone()))

    @final
    def confide(self, seats: tuple[Seat, ...], secret: Event, cover: Event | None = None) -> None:
        """Tells `secret` to these seats, and `cover` to everyone else."""
        if self.log is not None:
            self.log.append(LogEntry(secret, seats))
            if cover is not None:
                others = [viewer for viewer in self.everyone() if viewer not in seats]
                self.log.append(LogEntry(cover, tuple(others)))

    @final
    def everyone(self) -> tuple[Viewer, ...]:
        return _everyone(len(self.names))


@cache
def _everyone(players: int) -> tuple[Viewer, ...]:
    return (None, *range(players))
