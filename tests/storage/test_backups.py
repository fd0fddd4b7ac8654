import os
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest
import sqlalchemy as sa

from standoff.storage.backup import copies, databases, files, raw_rows
from tests.storage.stored import DATA, IDS, TODAY, contents, listing, sql

SHOTGUN, BANG = IDS["shotgun, unfinished"], IDS["bang, finished"]


def test_a_restore_and_a_backup_carry_every_row_through_either_database(run, given, db, tmp_path):
    assert f"Restored {len(IDS)} tables" in run("restore", given, "--db", db).out
    assert f"Backed up {len(IDS)} tables" in run("backup", "out.db", "--db", db).out
    assert contents(tmp_path / "out.db") == contents(given)
    assert contents(tmp_path / "out.db", ()) == contents(db, ())
    assert (tmp_path / "out.db").stat().st_mode & 0o777 == 0o600
    assert given.read_bytes() == TODAY.read_bytes()
    assert set(listing(tmp_path)) - {"standoff.db"} == {"given.db", "out.db"}


def test_a_restore_keeps_what_it_replaces_and_touches_only_what_differs(run, given, db, tmp_path):
    run("restore", given, "--db", db)
    run("delete", BANG, "--yes", "--db", db)
    run("import", DATA / "table-1-lastcard.json", "--db", db)
    sql(db, f"UPDATE people SET name = name || '!' WHERE table_id = '{SHOTGUN}'")
    before = contents(db, ())
    assert "add --yes" in run("restore", given, "--db", db, status=1).err
    assert (
        "1 will be removed"
        in run("restore", given, "--db", db, typed="\n", terminal=True, status=1).err
    )
    assert contents(db, ()) == before

    said = run("restore", given, "--db", db, typed="y\n", terminal=True).out
    [kept] = tmp_path.glob("before-restore-*")
    assert kept.name in said
    assert contents(kept, ()) == before
    assert contents(db) == contents(given)
    editions = dict(sql(db, "SELECT id, edition FROM tables"))
    rewritten = {
        one for one in editions if editions[one] != before.get(one, [{}])[0].get("edition")
    }
    assert rewritten == {SHOTGUN, BANG, IDS["clock"], IDS["timed, with an undo"]}


def test_a_restore_brings_back_a_table_that_has_lost_only_its_own_row(run, given, full):
    with closing(sqlite3.connect(full, isolation_level=None)) as shell:
        shell.execute("DELETE FROM tables WHERE id = ?", [SHOTGUN])
    run("restore", given, "--yes")
    assert contents(full) == contents(given)


def test_a_move_made_while_the_safety_copy_is_written_is_in_it(
    run, given, db, tmp_path, monkeypatch
):
    run("restore", given, "--db", db)
    writing = databases.writing

    def after_a_move(engine):
        sql(db, f"UPDATE tables SET version = version + 1, turn = 'late' WHERE id = '{SHOTGUN}'")
        return writing(engine)

    monkeypatch.setattr(databases, "writing", after_a_move)
    run("restore", given, "--db", db, "--yes")
    [kept] = tmp_path.glob("before-restore-*")
    assert contents(kept)[SHOTGUN][0]["turn"] == "late"
    assert contents(db) == contents(given)


@pytest.mark.parametrize(
    "change",
    [
        "DELETE FROM moves WHERE table_id = :id AND number > 3",
        "DELETE FROM moves WHERE table_id = :id AND number = 3",
        "DELETE FROM moves WHERE table_id = :id",
        "UPDATE moves SET said = 'other' WHERE table_id = :id AND number = 2",
        "UPDATE moves SET number = -1 WHERE table_id = :id AND number = 5",
        "UPDATE moves SET number = 99 WHERE table_id = :id AND number = 5",
        "UPDATE tables SET code = 'BBBBBB' WHERE id = :id",
    ],
)
@pytest.mark.parametrize(
    "when",
    ["during", *(pytest.param(one, marks=pytest.mark.slow) for one in ("before", "in the backup"))],
)
def test_a_table_is_restored_wherever_it_differs(
    run, given, full, tmp_path, monkeypatch, change, when
):
    writing, held = databases.writing, []

    def alter(db):
        sql(db, change.replace(":id", f"'{SHOTGUN}'"))

    def lock(engine):
        if when == "during":
            alter(full)
            sql(full, f"UPDATE tables SET version = version + 1 WHERE id = '{SHOTGUN}'")
        held.append(contents(full, ()))
        return writing(engine)

    sql(full, "UPDATE tables SET version = version + 1")
    if when != "during":
        alter(full if when == "before" else given)
    monkeypatch.setattr(databases, "writing", lock)
    run("restore", given, "--yes")
    [kept] = tmp_path.glob("before-restore-*")
    assert [contents(kept, ())] == held
    assert contents(full) == contents(given)
    assert set(listing(tmp_path)) == {"standoff.db", "given.db", kept.name}


def test_a_restore_rewrites_no_move_that_the_backup_shares(run, given, full):
    sql(full, f"UPDATE moves SET said = 'other' WHERE table_id = '{SHOTGUN}' AND number = 5")
    sql(full, "CREATE TABLE deleted (number)")
    sql(
        full,
        "CREATE TRIGGER note AFTER DELETE ON moves "
        "BEGIN INSERT INTO deleted VALUES (old.number); END",
    )
    run("restore", given, "--yes")
    assert sql(full, "SELECT number FROM deleted ORDER BY 1") == [(5,), (6,)]
    assert contents(full) == contents(given)


def test_a_table_that_the_backup_cannot_give_leaves_no_moves_behind(run, given, full):
    garbled = "CAST(x'ff' AS TEXT)"
    sql(given, f"UPDATE moves SET said = {garbled} WHERE table_id = '{BANG}' AND number = 20")
    expected = contents(full)
    del expected[BANG]
    assert f"Table {BANG} is too damaged" in run("restore", given, "--yes", status=1).err
    assert contents(full) == expected


def test_a_restore_that_fails_half_way_changes_nothing(run, given, db, monkeypatch):
    run("restore", shutil.copyfile(DATA / "database-0004.db", "old.db"), "--db", db)
    before, mark_restored = contents(db, ()), raw_rows.mark_restored

    def disk_fills(*arguments):
        mark_restored(*arguments)
        raise sa.exc.OperationalError("", (), OSError("database or disk is full"))

    monkeypatch.setattr(raw_rows, "mark_restored", disk_fills)
    said = run("restore", given, "--db", db, "--yes", status=2).err
    assert "Nothing was restored" in said
    assert "disk is full" in said
    assert contents(db, ()) == before


def test_a_backup_is_of_one_moment(run, given, db, tmp_path, monkeypatch):
    run("restore", given, "--db", db)
    before, add = contents(db, ()), copies.Copy.add

    def after_a_write(*arguments):
        sql(db, "UPDATE people SET name = name || '!'")
        add(*arguments)

    monkeypatch.setattr(copies.Copy, "add", after_a_write)
    run("backup", "out.db", "--db", db)
    assert contents(tmp_path / "out.db", ()) == before != contents(db, ())


def test_time_spent_in_a_backup_counts_against_nobody(run, full, tmp_path):
    sql(full, "UPDATE tables SET changed_at = 1000")
    sql(full, """UPDATE tables SET deadlines = '{"0": 9}', due_at = 9 WHERE clock > 0""")
    start = time.time()
    run("restore", full, "--db", "new.db")
    assert "0 tables" in run("expire", "--db", "new.db", "--expire", "over=1d,playing=1d").out
    row = contents(tmp_path / "new.db", ())[IDS["clock"]][0]
    assert row["due_at"] == row["deadlines"]["0"] >= start + row["clock"]


def test_a_backup_overwrites_only_when_told_and_never_the_database(run, full, tmp_path):
    (tmp_path / "out.db").write_text("precious")
    os.link(full, tmp_path / "alias.db")
    before = listing(tmp_path)
    for arguments, cause in [
        (["out.db"], "--overwrite"),
        ([full, "--overwrite"], "database itself"),
        (["alias.db", "--overwrite"], "database itself"),
        (["standoff.db-wal"], "database itself"),
        (["no/such/folder.db"], "No such file"),
        (["new.db", "--db", "typo.db"], "no database at"),
        (["new.db", "--db", "out.db"], "not a database"),
    ]:
        assert cause in run("backup", *arguments, status=2).err
    assert "database itself" in run("restore", full, status=2).err
    assert listing(tmp_path) == before
    run("backup", "out.db", "--overwrite")
    assert contents(tmp_path / "out.db") == contents(full)


def test_a_folder_gets_a_new_file_each_time(run, full, tmp_path):
    (folder := tmp_path / "backups").mkdir()
    said = [run("backup", folder).out for _ in range(2)]
    assert [line.split()[-1] for line in said] == list(map(str, sorted(folder.iterdir())))


def test_a_backup_that_fails_leaves_the_last_one_and_no_litter(run, full, tmp_path, monkeypatch):
    (tmp_path / "out.db").write_text("last night's")
    before, add = listing(tmp_path), copies.Copy.add

    def with_little_room(copy, *arguments):
        copy.db.exec_driver_sql("PRAGMA max_page_count = 30")
        add(copy, *arguments)

    monkeypatch.setattr(copies.Copy, "add", with_little_room)
    assert "disk is full" in run("backup", "out.db", "--overwrite", status=2).err
    assert listing(tmp_path) == before


KILLED = """
import os, sys
from standoff.cli import main
from standoff.storage.backup import copies
copies.Copy.verify = lambda copy: os._exit(9)
main()
"""


@pytest.mark.slow
def test_what_a_killed_backup_left_is_swept_and_a_running_ones_temporary_is_not(
    run, full, tmp_path
):
    (folder := tmp_path / "backups").mkdir()
    command = [sys.executable, "-c", KILLED, "backup", folder, "--db", tmp_path / "standoff.db"]
    assert subprocess.run(command).returncode == 9
    assert list(folder.glob(".*.part"))
    (folder / ".standoff-20260101-000000.db.k_3x9aqz.part").touch()
    (folder / ".holiday.mp4.a1b2c3d4.part").touch()
    with files.temporary_beside(folder / "other.db") as temporary:
        run("backup", folder)
        assert temporary.exists()
    assert [file.name for file in folder.glob(".*")] == [".holiday.mp4.a1b2c3d4.part"]


@pytest.mark.parametrize("older", ["database-0001.db", "database-0004.db"])
def test_an_older_database_is_read_and_never_migrated(run, tmp_path, older):
    given = shutil.copyfile(DATA / older, tmp_path / "standoff.db")
    run("backup", "out.db")
    revision = "SELECT version_num FROM alembic_version"
    assert sql(tmp_path / "out.db", revision) == [(older[9:13],)]
    assert "damaged" not in run("tables").out
    run("restore", given, "--db", "new.db")
    assert given.read_bytes() == (DATA / older).read_bytes()
    moves = "SELECT table_id, number, state FROM moves ORDER BY 1, 2"
    assert sql(tmp_path / "new.db", moves) == sql(given, moves)


def corrupt_a_page(path, holding):
    data = bytearray(path.read_bytes())
    start = data.index(holding) // 4096 * 4096
    data[start : start + 4096] = b"\xff" * 4096
    path.write_bytes(data)


def a_state_of(path, table_id):
    [(state,)] = sql(path, f"SELECT state FROM moves WHERE table_id = '{table_id}' AND number = 9")
    return state


@pytest.mark.parametrize(
    ("corrupt", "cause"),
    [
        (lambda path: sql(path, "UPDATE alembic_version SET version_num = '9999'"), "newer"),
        (lambda path: path.write_bytes(path.read_bytes()[:-5000]), "not a whole backup"),
        (lambda path: corrupt_a_page(path, a_state_of(path, BANG)), "not a whole backup"),
        (lambda path: path.write_text("Buy milk. " * 100), "not a whole backup"),
        (lambda path: path.write_text(""), "not a Standoff database"),
        (lambda path: sql(path, "DROP TABLE alembic_version"), "not a Standoff database"),
        (lambda path: path.unlink(), "no file"),
    ],
)
def test_a_newer_or_damaged_backup_is_refused_untouched(run, given, full, tmp_path, corrupt, cause):
    corrupt(given)
    before = listing(tmp_path)
    assert cause in run("restore", "given.db", "--yes", status=2).err
    assert listing(tmp_path) == before


def test_every_command_leaves_a_newer_database_alone(run, given, db, tmp_path):
    run("restore", given, "--db", db)
    sql(db, "UPDATE alembic_version SET version_num = '9999'")
    before = listing(tmp_path), contents(db, ())
    for command in [
        ["backup", "out.db"],
        ["restore", given, "--yes"],
        ["tables"],
        ["export", BANG],
        ["import", DATA / "table-1-lastcard.json"],
        ["delete", BANG, "--yes"],
        ["expire", "--yes"],
    ]:
        assert "newer Standoff" in run(*command, "--db", db, status=2).err
    assert (listing(tmp_path), contents(db, ())) == before


def test_another_programs_database_is_not_restored_over(run, tmp_path):
    with closing(sqlite3.connect(tmp_path / "standoff.db")) as other:
        other.execute("CREATE TABLE recipes (name)")
    before = listing(tmp_path)
    assert "not a Standoff" in run("restore", TODAY, "--yes", status=2).err
    assert listing(tmp_path) == before


@pytest.mark.parametrize(
    "corrupt",
    [
        lambda path: path.write_bytes(b"\x00" * 100 + path.read_bytes()[100:]),
        lambda path: path.write_bytes(path.read_bytes()[:50_000]),
        lambda path: corrupt_a_page(path, a_state_of(path, BANG)),
    ],
)
def test_a_corrupt_database_is_set_aside_whole(run, given, full, tmp_path, corrupt):
    corrupt(full)
    wreck = full.read_bytes()
    assert "is damaged" in run("restore", given, status=1).err
    run("restore", given, "--yes")
    [kept] = tmp_path.glob("before-restore-*")
    assert kept.read_bytes() == wreck
    assert contents(full) == contents(given)
    assert full.stat().st_mode & 0o777 == 0o600


def test_the_log_of_a_lost_database_does_not_corrupt_the_restored_one(run, given, full, tmp_path):
    log = tmp_path / "standoff.db-wal"
    with closing(sqlite3.connect(full, isolation_level=None)) as db:
        db.executescript("PRAGMA journal_mode = WAL; DELETE FROM moves")
        left = log.read_bytes()
    full.unlink()
    log.write_bytes(left)
    run("restore", given)
    assert contents(full) == contents(given)
    assert [path.read_bytes() for path in tmp_path.glob("before-restore-*")] == [left]


def test_damaged_tables_are_copied_as_they_are(run, full, db, tmp_path):
    sql(full, f"UPDATE moves SET state = x'00' WHERE table_id = '{BANG}'")
    sql(full, f"UPDATE tables SET rules = '{{oops' WHERE id = '{SHOTGUN}'")
    said = run("backup", "out.db").err
    assert all(f"Table {one} is damaged" in said for one in (BANG, SHOTGUN))
    assert sql(tmp_path / "out.db", f"SELECT rules FROM tables WHERE id = '{SHOTGUN}'") == [
        ("{oops",)
    ]
    full.unlink()
    # PostgreSQL cannot hold what is not JSON.
    lost = db.startswith("postgresql")
    said = run("restore", "out.db", "--db", db, status=int(lost)).err
    assert (f"Table {SHOTGUN} is too damaged" in said) == lost
    assert len(sql(db, "SELECT id FROM tables")) == len(IDS) - lost
    assert run("tables", "--db", db).out.count("damaged") == 2 - lost


def test_a_bad_page_costs_a_backup_only_the_table_on_it(run, full, tmp_path):
    before = contents(full)
    corrupt_a_page(full, a_state_of(full, BANG))
    assert f"Table {BANG} is too damaged" in run("backup", "out.db", status=1).err
    del before[BANG]
    assert contents(tmp_path / "out.db") == before
