"""The parts of a table's documents that are kept as JSON until they change.

Chat and presence cause pushes too, and aids can be slow. Text also takes far less memory than the
objects that it was made from, and the cycle collector never has to look at it.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from msgspec import Raw, Struct, json

from standoff.engine.match import Match
from standoff.engine.records import Move, Seat, Viewer
from standoff.storage.schema import LogRow

_NULL, _EMPTY = Raw(b"null"), Raw(b"[]")


class Line(Struct):
    text: str
    event: dict[str, Any]


class Option(Struct):
    text: str
    label: str
    """The same move with players' names for seat numbers."""
    move: Move


def option(move: Move, names: Sequence[str]) -> Option:
    return Option(str(move), move.text(names), move)


def aids_of(match: Match, seat: Viewer) -> Any:
    """All who are not awaited get a spectator's, so that those are worked out once."""
    aids = match.game.board.aids
    return aids and aids(match.view(seat if seat in match.state.waiting else None))


class Showing(Struct, gc=False):
    """The game, for one viewer."""

    view: Raw
    aids: Raw = _NULL
    options: Raw = _EMPTY
    blanks: Raw = _EMPTY
    extras: Raw = _EMPTY


NOTHING = Showing(_NULL)


class Worded:
    def __init__(self) -> None:
        self.logs: defaultdict[Viewer, list[Raw]] = defaultdict(list)
        """The `Line`s that each viewer has been told."""
        self.lines = 0
        self.abouts: dict[int | None, tuple[frozenset[str], Raw]] = {}
        """For each reader's place: who was here at their last `About`, and that."""
        self._showings: dict[Viewer, Showing] = {}
        self._idle_aids: Raw | None = None
        self._extras: dict[Seat, tuple[object, Raw]] = {}
        """With what they were made from, since they outlast most moves."""

    def note(self, rows: Iterable[LogRow]) -> None:
        for row in rows:
            self.lines += 1
            line = Raw(json.encode(Line(row.text, row.event)))
            for viewer in row.audience:
                self.logs[viewer].append(line)

    def forget_table(self) -> None:
        self.abouts = {}

    def forget_game(self) -> None:
        self._showings, self._idle_aids = {}, None

    def showing(
        self, match: Match, seat: Viewer, options: Callable[[Seat], Mapping[str, Move]]
    ) -> Showing:
        if (shown := self._showings.get(seat)) is not None:
            return shown
        game, state = match.game, match.state
        view, names = game.view(state, seat), state.names
        shown = Showing(Raw(json.encode(view)))
        if seat is not None and seat in state.waiting:
            offered = [Option(text, move.text(names), move) for text, move in options(seat).items()]
            shown.options = Raw(json.encode(offered))
            if blanks := state.blanks(seat):
                shown.blanks = Raw(json.encode(blanks))
            if game.board.aids is not None:
                shown.aids = Raw(json.encode(game.board.aids(view)))
        elif game.board.aids is not None:
            if self._idle_aids is None:
                self._idle_aids = Raw(json.encode(aids_of(match, None)))
            shown.aids = self._idle_aids
        if seat is not None and state.result is None and (extras := state.extras(seat)):
            shown.extras = self._worded_extras(seat, extras, names)
        self._showings[seat] = shown
        return shown

    def _worded_extras(self, seat: Seat, extras: list[Move], names: Sequence[str]) -> Raw:
        kept = self._extras.get(seat)
        if kept is None or kept[0] != (extras, names):
            text = Raw(json.encode([option(move, names) for move in extras]))
            kept = self._extras[seat] = (extras, names), text
        return kept[1]
