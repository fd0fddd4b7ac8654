"""One game being played: the object that programs, the server and the lab hold."""

from __future__ import annotations

from numbers import Integral
from typing import Any

from standoff.engine import saving
from standoff.engine.chance import Chance
from standoff.engine.errors import IllegalMoveError, SetupError, UnreadableMoveError
from standoff.engine.game import AnyGame
from standoff.engine.house_rules import HouseRules
from standoff.engine.model import Blank, Event, LogEntry, Move, Result, Seat, Viewer
from standoff.engine.seeded import SeededChance
from standoff.engine.state import State

LONGEST_MOVE = 300
# A plain int comes first, since the check against an abstract class is slow.
_WHOLE = (int, Integral)


class Match:
    """Make one with `standoff.new_match` or `standoff.load_match`."""

    __slots__ = ("game", "rules", "state")

    def __init__(self, game: AnyGame, rules: HouseRules, state: State) -> None:
        self.game = game
        self.rules = rules
        self.state = state

    @staticmethod
    def begin(
        game: AnyGame, rules: HouseRules, names: tuple[str, ...], chance: Chance, *, events: bool
    ) -> Match:
        state: State = game.start(rules, names, chance)
        state.log = [] if events else None
        state.settle()
        return Match(game, rules, state)

    @property
    def names(self) -> list[str]:
        return list(self.state.names)

    @property
    def waiting(self) -> list[Seat]:
        """The seats that must move. Empty only when the game is over."""
        return list(self.state.waiting)

    @property
    def result(self) -> Result | None:
        return self.state.result

    def view(self, seat: Viewer) -> Any:
        """All that a seat knows; with None, all that a spectator knows."""
        return self.game.view(self.state, None if seat is None else self._seat(seat))

    def options(self, seat: Seat) -> list[Move]:
        """The seat's legal moves; none while it is not awaited."""
        return self.state.options(int(seat)).copy() if seat in self.state.waiting else []

    def blanks(self, seat: Seat) -> list[Blank]:
        """The bounds of moves that take any amount or point. `options` has samples of them."""
        return self.state.blanks(int(seat)) if seat in self.state.waiting else []

    def extras(self, seat: Seat) -> list[Move]:
        """Private settings, which `play` takes at any time."""
        seat = self._seat(seat)
        return self.state.extras(seat) if self.state.result is None else []

    def read(self, seat: Seat, text: str) -> Move:
        """The move that a text means, legal or not."""
        seat = self._seat(seat, IllegalMoveError)
        if len(text) > LONGEST_MOVE:
            raise UnreadableMoveError(f"A move has {LONGEST_MOVE} characters at most.")
        return self.game.read(self.state, seat, text)

    def play(self, seat: Seat, move: Move | str) -> None:
        """Makes a move, or raises MoveError and changes nothing."""
        state = self.state
        if type(seat) is not int:
            seat = self._seat(seat, IllegalMoveError)
        if isinstance(move, str) or seat not in state.waiting or move not in state.options(seat):
            # Parsed again, so that the rules never get a seat or a card that does not exist.
            move = self.read(seat, str(move))
        earlier = state.log
        if earlier is None:
            state.play(seat, move)
            return
        state.log = []
        try:
            state.play(seat, move)
        except IllegalMoveError:
            state.log = earlier
            raise

    def events(self, seat: Viewer) -> list[Event]:
        """What that seat saw happen in the last move, or in the set-up."""
        return [told.event for told in self.told() if seat in told.audience]

    def news(self, seat: Viewer) -> list[str]:
        """`events`, as sentences."""
        return [event.sentence(self.state.names) for event in self.events(seat)]

    def told(self) -> list[LogEntry]:
        return self.state.log or []

    def copy(self) -> Match:
        twin = self.state.copy()
        if self.state.log is not None:
            twin.log = self.state.log.copy()
        return Match(self.game, self.rules, twin)

    def imagine(self, seat: Viewer, seed: int) -> Match:
        """A match that fits the seat's view, with random secrets and a seed of its own."""
        view = self.view(seat)
        # Hashed, or passing the match's own seed would predict its real outcomes.
        chance = SeededChance(SeededChance(int(seed)).below("imagine", 0, 1 << 64))
        return Match(self.game, self.rules, self.game.imagined(view, chance))

    def save(self) -> str:
        """The whole match as JSON, secrets and seed included."""
        return saving.dump(self.game, self.rules, self.state)

    def _seat(self, seat: object, error: type[Exception] = SetupError) -> Seat:
        """As a plain int, since compiled rules refuse NumPy's."""
        if not isinstance(seat, _WHOLE) or not 0 <= int(seat) < len(self.state.names):
            raise error(f"There is no seat {seat!r}: seats run 0 to {len(self.state.names) - 1}.")
        return int(seat)
