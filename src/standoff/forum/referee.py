"""Plays a post's items on a copy of a match, and pauses those that must wait for an answer."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import msgspec

from standoff.engine.errors import IllegalMoveError, StandoffError
from standoff.engine.game import AnyGame
from standoff.engine.match import Match
from standoff.engine.model import Extra, Move, Seat
from standoff.forum.dialect import base_dialect, current_step, dialect_of, is_fully_open, is_sealed
from standoff.forum.errors import ForumError
from standoff.forum.log import Line, Log, new_lines
from standoff.forum.records import Item, MoveText, Paused, PlayedMove, Remark
from standoff.forum.text import choices

_SAMPLES = 64
"""How many imagined games must agree before moves count as having revealed nothing."""
_SUGGESTIONS = 4
_LEAKED = "A secret move was posted in the open. It stands, but send the next in private."


class IllegalItemError(Exception):
    def __init__(self, item: Item, cause: StandoffError) -> None:
        self.item = item
        self.cause = cause


@dataclass(frozen=True)
class _Checkpoint:
    match: Match
    lines: int
    moves: int
    remarks: int


class Referee:
    item_types: ClassVar[Any] = MoveText
    """The union of the items that the game's grammar makes."""

    def __init__(self, match: Match, log: Log, paused: Sequence[Paused]) -> None:
        self.match = match
        self.log: list[Line] = list(log)
        self.paused = {one.seat: one for one in paused}
        self.moves: list[PlayedMove] = []
        self.remarks: list[Remark] = []
        self.private = False
        """Whether the words being played came in private."""
        self._was_paused = False
        self._turn = self.turn()

    @classmethod
    def items_of(cls, paused: Paused) -> list[Item]:
        return [msgspec.convert(item, cls.item_types) for item in paused.items]

    def play_post(self, seat: Seat, items: Sequence[Item], private: bool, face_up: bool) -> None:
        """Plays a new post, or raises IllegalItemError."""
        start = self._checkpoint()
        self.private = private
        fresh = self.begin_post(seat, list(items))
        held = self.paused.pop(seat, None)
        if held is not None and held.turn != self._turn:
            held = None
        queue = self.merge_paused(self.items_of(held) if held else [], fresh)
        self.private = private or bool(held and held.private)
        try:
            self._run(seat, queue, fresh)
        except IllegalItemError as refused:
            # Refusing now would let the author retry, knowing what those moves revealed.
            if face_up or not self._revealed_secrets(seat, start):
                raise
            self._stop(seat, refused)

    def resume(self) -> None:
        """Plays whatever was waiting for an answer that has now come."""
        made = -1
        while made != len(self.moves):
            made = len(self.moves)
            for held in list(self.paused.values()):
                del self.paused[held.seat]
                self.private, self._turn = held.private, held.turn
                self._run(held.seat, self.items_of(held), [])

    def _run(self, seat: Seat, queue: list[Item], fresh: Sequence[Item]) -> None:
        new = set(map(id, fresh))
        while queue:
            if self.must_pause(seat, queue):
                # Through JSON, so that it equals what the database gives back.
                items = json.loads(json.dumps(msgspec.to_builtins(queue)))
                self.paused[seat] = Paused(seat, self._turn, self.private, tuple(items))
                return
            item, mark = queue.pop(0), self._checkpoint()
            self._was_paused = id(item) not in new
            try:
                self.apply(seat, item, queue)
            except StandoffError as error:
                self._roll_back(mark)
                if not self._was_paused:
                    raise IllegalItemError(item, error) from None
                # An answer stands even if it has spoiled a move that was waiting for it.
                self._stop(seat, IllegalItemError(item, error))
                return

    def _stop(self, seat: Seat, refused: IllegalItemError) -> None:
        self.remarks.append(self.refusal_remark(seat, refused, "Nothing from there on was played."))

    def refusal_remark(self, seat: Seat, refused: IllegalItemError, outcome: str) -> Remark:
        """A rule's reason may depend on its player's secrets, so only an open game's is public."""
        text = f"{refused.item.place()}: {_as_sentence(refused.cause)} {outcome}"
        cover = f"{refused.item.place()} could not be played; the reason is private. {outcome}"
        public = text if is_fully_open(self.match) else cover
        return Remark(seat, text, None if self.private else public)

    def remark(self, seat: Seat, text: str, *, harmless: bool = False) -> None:
        public = not self.private and (harmless or is_fully_open(self.match))
        self.remarks.append(Remark(seat, text, text if public else None))

    # Methods that a game may override

    def turn(self) -> int:
        """A number that changes when a paused move would come too late."""
        state = self.match.state
        counts = (getattr(state, name, None) for name in ("turns", "round", "turn"))
        return next((count for count in counts if count is not None), 0)

    def begin_post(self, seat: Seat, items: list[Item]) -> list[Item]:
        """Handles the start of a new post, and returns the remaining items."""
        if not self._may_move(seat, items[0]):
            raise IllegalItemError(items[0], ForumError(f"{self.match.state.out_of_turn(seat)}."))
        return items

    def merge_paused(self, held: list[Item], fresh: list[Item]) -> list[Item]:
        return fresh + held

    def must_pause(self, seat: Seat, queue: list[Item]) -> bool:
        match = self.match
        if not match.waiting or self.turn() != self._turn or self._may_move(seat, queue[0]):
            return False
        below = match.game.steps.records(match.state.steps[:-1])
        mine = any(step.get("seat") == seat for step in below)
        return mine or current_step(match) in dialect_of(match).interrupts

    def apply(self, seat: Seat, item: Item, queue: list[Item]) -> None:
        assert isinstance(item, MoveText)
        if (self._was_paused and self.turn() != self._turn) or not self._may_move(seat, item):
            why = "The game is over" if self.match.result else "The turn has passed"
            raise ForumError(f"{why} before this move.")
        self.make_move(seat, self.match.read(seat, item.text), item)

    # Moving

    def make_move(self, seat: Seat, move: Move, item: Item) -> None:
        secret = isinstance(move, Extra) or is_sealed(self.match)
        after = self.match.copy()
        after.state.log = []
        try:
            after.play(seat, move)
        except IllegalMoveError as error:
            raise ForumError(f"{_as_sentence(error)}{self._suggestion(seat, move)}") from None
        self.match = after
        self.log += new_lines(after)
        self.moves.append(PlayedMove(seat, str(move), item.words))
        if secret and not self.private:
            self.remark(seat, f"{item.place()}: {_LEAKED}", harmless=True)

    def _suggestion(self, seat: Seat, move: Move) -> str:
        """The legal moves with the same verb, if there are only a few."""
        names, verb = self.match.names, str(move).partition(" ")[0]
        texts = [blank.text() for blank in self.match.blanks(seat)]
        texts = texts or [option.text(names) for option in self.match.options(seat)]
        near = [text for text in texts if text.partition(" ")[0] == verb]
        near = near or ([] if self.match.blanks(seat) else texts)
        return f" You could say {choices(near)}." if 0 < len(near) <= _SUGGESTIONS else ""

    def _may_move(self, seat: Seat, item: Item) -> bool:
        """Whether the seat is awaited, or the move is one that it may make at any time."""
        if seat in self.match.waiting:
            return True
        try:
            move = self.match.read(seat, item.text) if isinstance(item, MoveText) else None
        except StandoffError:
            return False
        return isinstance(move, Extra)

    def _checkpoint(self) -> _Checkpoint:
        return _Checkpoint(self.match, len(self.log), len(self.moves), len(self.remarks))

    def _roll_back(self, mark: _Checkpoint) -> None:
        self.match = mark.match
        del self.log[mark.lines :], self.moves[mark.moves :], self.remarks[mark.remarks :]

    def _revealed_secrets(self, seat: Seat, start: _Checkpoint) -> bool:
        """Whether the moves since `start` revealed anything that their player did not know."""
        moves = self.moves[start.moves :]
        if not moves:
            return False
        if self.match.state.rolls != start.match.state.rolls:
            return True
        seen = self.match.view(seat)
        for seed in range(_SAMPLES):
            world = start.match.imagine(seat, seed)
            try:
                for made in moves:
                    world.play(made.seat, made.move)
            except StandoffError:
                return True
            if world.view(seat) != seen:
                return True
        return False


def _as_sentence(error: Exception) -> str:
    """A reason that ends in a name has no full stop of its own."""
    return str(error) if str(error).endswith((".", "?")) else f"{error}."


def referee_of(game: AnyGame) -> type[Referee]:
    return base_dialect(game.forum).referee or Referee


def check_paused(game: AnyGame, paused: Sequence[Paused]) -> None:
    """Raises unless the game can decode these stored posts."""
    for post in paused:
        referee_of(game).items_of(post)
