"""Group commit and optimistic locking, on a store with no server around it."""

import asyncio

import pytest
import sqlalchemy as sa
from msgspec.structs import replace

from standoff.storage.database import parse_location
from standoff.storage.errors import StoreError, VersionConflictError
from standoff.storage.rows import ChatRow, MoveRow, TableRow
from standoff.storage.store import Store
from standoff.storage.writes import Change
from tests.storage.stored import sql


@pytest.fixture
def store(db):
    store = Store.open(parse_location(db))
    yield store
    store.close()


def together(store, *saves):
    """Queues the saves as one batch, and returns None or the error for each."""

    async def save_all():
        return await asyncio.gather(*(store.save(*s) for s in saves), return_exceptions=True)

    return asyncio.run(save_all())


def new_tables(store, count, **fields):
    same = {"game": "toy", "players": 2, "preset": "", "rules": {}, "host_hash": "", **fields}
    rows = [
        TableRow(id=f"t{n}", code=f"C{n}", shuffle_key=b"key", made_at=0, **same)
        for n in range(count)
    ]
    assert together(store, *([Change(row)] for row in rows)) == [None] * count
    return rows


def a_move(was, **more):
    move = MoveRow(number=was.version, outcomes=[], log=[], made_at=0, prompts=[], state=b"")
    return Change(replace(was, version=was.version + 1), was, moves=[move], **more)


def tables_with_moves(db):
    return [row.table_id for row in sql(db, "SELECT table_id FROM moves ORDER BY 1")]


def test_saves_that_arrive_together_share_one_commit_and_three_statements(store):
    rows, batches, statements = new_tables(store, 20), [], []
    store.on_commit = lambda _, moves: batches.append(moves)
    sa.event.listen(store.engine, "before_cursor_execute", lambda *call: statements.append(call[2]))
    assert together(store, *([a_move(row)] for row in rows)) == [None] * 20
    assert batches == [20]
    lock = "SELECT" if store.is_shared else "BEGIN"
    assert [statement.split()[0] for statement in statements] == [lock, "UPDATE", "INSERT"]


@pytest.mark.parametrize("column", ["version = 7", "edition = 'restored'"])
def test_a_conflict_undoes_its_whole_save_and_no_other(store, db, column):
    first, stale, last = new_tables(store, 3)
    sql(db, f"UPDATE tables SET {column} WHERE id = '{stale.id}'")
    refused, saved = together(store, [a_move(first), a_move(stale)], [a_move(last)])
    assert (type(refused), saved) == (VersionConflictError, None)
    assert tables_with_moves(db) == [last.id]
    assert asyncio.run(store.version_of_table(first.id)).version == first.version


def test_of_two_saves_from_one_version_only_the_first_is_stored(store, db):
    [row] = new_tables(store, 1)
    saved, refused = together(store, [a_move(row)], [a_move(row)])
    assert (saved, type(refused), tables_with_moves(db)) == (None, VersionConflictError, [row.id])


def test_one_tables_bad_rows_cost_no_other_its_move(store, db):
    broken, sound = rows = new_tables(store, 2)
    sql(db, f"INSERT INTO chat VALUES ('{broken.id}', 0, NULL, NULL, 'In the way', 0)")
    chat = ChatRow(number=0, text="Hi", at=0)
    refused, saved = together(store, *([a_move(row, chat=chat)] for row in rows))
    assert isinstance(refused, StoreError)
    assert (saved, tables_with_moves(db), store.executor.outages) == (None, [sound.id], 0)
    assert sql(db, "SELECT text FROM chat ORDER BY table_id") == [("In the way",), ("Hi",)]


def test_json_and_nul_characters_are_stored_on_insert_and_on_update(store, db):
    [row] = new_tables(store, 1, opening="a\0b", deadlines={0: 1.5})
    asyncio.run(store.save(Change(replace(row, turn="c\0d", wins={"Zoë": 1}, version=2), row)))
    stored, _ = asyncio.run(store.outline(row.id))
    nul = "\ufffd" if store.is_shared else "\0"
    assert (stored.opening, stored.turn) == (f"a{nul}b", f"c{nul}d")
    assert (stored.deadlines, stored.wins, stored.waiting) == ({0: 1.5}, {"Zoë": 1}, None)
    assert sql(db, "SELECT id FROM tables WHERE desk IS NULL") == [(row.id,)]
