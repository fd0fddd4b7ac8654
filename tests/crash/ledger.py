"""Records what players were sent, and checks the database against it after a kill."""

import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field

import sqlalchemy as sa

from standoff.engine.chance import KeyedChance
from standoff.storage.database import read_only
from standoff.storage.reads import outline, structs
from standoff.storage.rows import MoveRow
from standoff.storage.schema import MOVES, TABLES
from standoff.storage.snapshots import decode_snapshot
from standoff.tables.record.check_moves import NOT_OVER, first_difference
from standoff.tables.record.document import record_of
from standoff.tables.record.verify import faults


@dataclass
class ClientState:
    """One table, as its players know it. A move is found by its seat and prompt."""

    acknowledged: dict = field(default_factory=dict)
    unanswered: dict = field(default_factory=dict)
    stored_unanswered: set = field(default_factory=set)
    repeats: set = field(default_factory=set)
    """Acknowledged as made already. A clock's bot may have chosen the same move."""
    lines: dict = field(default_factory=lambda: defaultdict(dict))
    """For each seat, the log lines that it was sent, by their position."""
    decisions: int = 0


@dataclass(frozen=True)
class DueMove:
    """A move that the server must make by itself."""

    table_id: str
    seat: int
    prompt: int
    kind: str
    at: float


class Ledger:
    def __init__(self, location):
        self.location = location
        self.tables = defaultdict(ClientState)
        self.over = set()
        self.counts = Counter()

    def record_view(self, table_id, document):
        known = self.tables[table_id]
        known.decisions = max(known.decisions, document["view"]["decisions"])
        lines = known.lines[document["seat"]]
        for at, line in enumerate(document["log"], document["log_from"]):
            first_seen = lines.setdefault(at, line["text"])
            assert first_seen == line["text"], f"{table_id}: history changed"

    def audit(self, last=False):
        """Returns the moves due from bots and clocks, by the games and not the server's flags."""
        due_moves = []
        with read_only(self.location) as db:
            for table_id in self.tables.keys() - (() if last else self.over):
                found = outline(db, table_id)
                assert found, f"{table_id}: the table is lost"
                row, people = found
                query = MOVES.select().filter_by(table_id=table_id).order_by(MOVES.c.number)
                moves = structs(db, query, MoveRow)
                assert moves, f"{table_id}: the start is lost"
                match = decode_snapshot(moves[-1].state, KeyedChance(row.shuffle_key))
                self._compare(table_id, moves, match)
                if match.result:
                    self.over.add(table_id)
                bots = {person.seat for person in people if person.bot}
                for seat in match.waiting:
                    due = ("bot", 0) if seat in bots else ("clock", row.deadlines[seat])
                    due_moves.append(DueMove(table_id, seat, moves[-1].prompts[seat], *due))
                if last:
                    self._replay(record_of(row, people, moves, match.save()))
        return due_moves

    def _compare(self, table_id, moves, match):
        known = self.tables[table_id]
        assert [move.number for move in moves] == list(range(len(moves))), f"{table_id}: a gap"
        theirs = [
            m for m in moves if m.prompt and (not m.bot or (m.seat, m.prompt) in known.repeats)
        ]
        made = Counter(((move.seat, move.prompt), move.said) for move in theirs)
        for move in known.acknowledged.items():
            assert made[move] == 1, f"{table_id}: acknowledged {move} is stored {made[move]} times"
        for key, text in made:
            if known.acknowledged.get(key) != text:
                assert known.unanswered.get(key) == text, f"{table_id}: nobody is owed {key} {text}"
                known.stored_unanswered.add(key)
        assert match.state.decisions >= known.decisions, (
            f"{table_id}: a move that was shown is lost"
        )
        for seat, lines in known.lines.items():
            log = [line.text for move in moves for line in move.log if seat in line.audience]
            assert lines.items() <= dict(enumerate(log)).items(), (
                f"{table_id}: a line shown is lost"
            )

    def _replay(self, record):
        """A move that was applied twice, or only in part, would give another game."""
        assert not faults(record), f"{record.table}: {faults(record)}"
        found = first_difference(record)
        cause, due = found and found.cause, None if record.final["result"] else NOT_OVER
        assert cause == due, f"{record.table}: its moves give another game: {found}"
        known = self.tables[record.table]
        self.counts["moves stored"] += len(record.steps) - 1
        self.counts["log lines shown"] += sum(map(len, known.lines.values()))

    def await_resumption(self, due_moves, timeout):
        """Asks only the database, since a request would wake the table."""
        deadline = max([time.time(), *(one.at for one in due_moves)]) + timeout
        self.counts.update(f"{one.kind}s resumed unasked" for one in due_moves)
        with read_only(self.location) as db:
            while due_moves := [one for one in due_moves if _is_open(db, one)]:
                db.rollback()  # to see what is written next
                assert time.time() < deadline, f"never resumed: {due_moves}"
                time.sleep(0.05)


def _is_open(db, due):
    """Another seat's move can take a question away."""
    head = sa.select(TABLES.c.waiting, MOVES.c.prompts).join(MOVES).filter_by(table_id=due.table_id)
    waiting, prompts = db.execute(head.order_by(MOVES.c.number.desc()).limit(1)).one()
    return due.seat in waiting and prompts[due.seat] == due.prompt
