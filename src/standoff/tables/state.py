"""A table's stored state as it is held in memory, and the questions that it can answer."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

from msgspec import Raw, Struct, json
from msgspec.structs import replace

from standoff.engine.chance import KeyedChance
from standoff.engine.house_rules import HouseRules, changed_rules
from standoff.engine.match import Match
from standoff.engine.model import Move, Seat, Viewer
from standoff.registry import find_game
from standoff.storage.corruption import decode_table
from standoff.storage.errors import NotFoundError
from standoff.storage.reads import RECENT_CHAT, StoredTable
from standoff.storage.rows import (
    LogRow,
    MoveRow,
    MoveSummary,
    Person,
    TableRow,
    without_undone,
)
from standoff.storage.snapshots import decode_snapshot
from standoff.storage.writes import Change
from standoff.tables.callers import Caller
from standoff.tables.errors import ConflictError
from standoff.tables.packs import loaded_size, sent_rules
from standoff.tables.tokens import fingerprint

Status = Literal["lobby", "playing", "over"]


class Line(Struct):
    text: str
    event: dict[str, Any]


class ViewerLogs:
    """Each viewer's log. Lines are kept as JSON, which takes far less memory than objects."""

    def __init__(self) -> None:
        self.by_viewer: defaultdict[Viewer, list[Raw]] = defaultdict(list)
        self.line_count = 0

    def extend(self, rows: Iterable[LogRow]) -> None:
        for row in rows:
            self.line_count += 1
            line = Raw(json.encode(Line(row.text, row.event)))
            for viewer in row.audience:
                self.by_viewer[viewer].append(line)


@dataclass
class LastMove:
    """The newest row that is not an extra, the game before it, and whether it can be undone."""

    row: MoveRow
    before: Match | None
    played: tuple[Move, Match] | None = None
    """The move, and the game with its events just after it, if this process made it."""
    offers_undo: bool | None = None
    undo_refusal: str | None = None


class TableState:
    def __init__(self, stored: StoredTable) -> None:
        self.logs = ViewerLogs()
        self.summaries: list[MoveSummary] = []
        """Every move without its snapshot. Only a desk keeps them."""
        self._load(stored, None)
        game = find_game(stored.row.game)
        self.changed_rules = changed_rules(sent_rules(game, self.rules))
        self.pack_size = loaded_size(game, self.rules)

    def _load(self, stored: StoredTable, rules: HouseRules | None) -> None:
        """The log and the steps in `stored` are appended. Everything else is replaced."""
        row, (self._rules, match, before) = stored.row, decode_table(stored, rules)
        self.chance, self.fingerprint = KeyedChance(row.shuffle_key), fingerprint(row.shuffle_key)
        self.row, self.people, self.head, self.match = row, stored.people, stored.head, match
        self.last_move = LastMove(stored.last_move, before) if stored.last_move else None
        self.chat = deque(stored.chat, RECENT_CHAT)
        self.logs.extend(stored.log)
        self.summaries += stored.summaries
        self.aids: dict[Viewer, Raw] = {}
        """Board aids can take milliseconds, so each viewer's are computed once a move."""

    def _apply(self, change: Change, match: Match | None) -> None:
        """Makes in memory a change that has been stored."""
        for move in change.moves:
            if not move.is_extra:
                self.last_move = LastMove(move, None if move.follows else self.match)
            if change.row.desk is not None:
                self.summaries.append(replace(move, state=b""))
            self.head, self.aids = move, {}
            self.logs.extend(move.log)
        self.row, self.match = change.row, match
        if change.people is not None:
            self.people = change.people
        if change.chat is not None:
            self.chat.append(change.chat)

    @property
    def status(self) -> Status:
        return "lobby" if self.match is None else "over" if self.match.result else "playing"

    @property
    def rules(self) -> HouseRules:
        """The match's own object, since what has been built from the pack is kept on it."""
        return self._rules if self.match is None else self.match.rules

    @property
    def next_number(self) -> int:
        return 0 if self.head is None else self.head.number + 1

    def match_after(self, move: MoveRow) -> Match:
        from_roster = self.row.opening is not None
        return decode_snapshot(move.state, self.chance, self.rules, from_roster=from_roster)

    def standing_log(self) -> list[LogRow]:
        """A desk's whole log, for all audiences, without what has been taken back."""
        return [line for step in without_undone(self.summaries) for line in step.log]

    def person(self, place: int) -> Person:
        for person in self.people:
            if person.place == place:
                return person
        raise NotFoundError("That player is no longer at this table.")

    def person_in(self, seat: Seat) -> Person:
        return next(person for person in self.people if person.seat == seat)

    def player(self, caller: Caller, action: str) -> tuple[Match, Seat]:
        """The game and the caller's seat in it. Refuses `action` to anyone who has none."""
        if caller.person is None:
            raise caller.refused(f"Only a seated player can {action}.")
        if self.match is None or caller.person.seat is None:
            raise ConflictError("The game has not started yet.")
        return self.match, caller.person.seat

    def prompt_of(self, seat: Viewer) -> int | None:
        if self.match is None or self.head is None or seat is None:
            return None
        return self.head.prompts[seat] if seat in self.match.state.waiting else None

    def wins(self) -> dict[str, int]:
        """The night's score by name, including this game once it is over."""
        if self.match is None or (result := self.match.result) is None:
            return self.row.wins
        won = [person.name for person in self.people if person.seat in result.winners]
        return dict(Counter(self.row.wins) + Counter(won))

    def row_without_wins(self, name: str) -> TableRow:
        """For when a name changes hands, since its wins belong to its last holder."""
        wins = Counter(self.row.wins)
        wins[name] -= self.wins().get(name, 0)
        return replace(self.row, wins={one: count for one, count in wins.items() if count})
