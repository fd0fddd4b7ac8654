import base64
import json
import random
import shutil
import zlib

import msgspec
import pytest

from standoff.storage.backup import raw_rows, transfer
from standoff.storage.backup.copies import read_current
from standoff.storage.database import open_database
from standoff.tables.export_format import check, read_table
from tests.storage.stored import DATA, IDS, KEPT, RENEWED, TODAY, contents, listing, sql
from tests.support.serving import TableClient, ok

STORED = DATA / "table-1-lastcard.json"
FIRST, SECOND = IDS["shotgun, finished"], IDS["shotgun, unfinished"]


def links(db):
    return {row.id: (row.code, row.next) for row in sql(db, "SELECT * FROM tables")}


def test_every_table_moves_whole_to_either_database(run, db, tmp_path):
    for table_id in IDS.values():
        run("export", table_id, "--db", TODAY)
    for file in tmp_path.glob("standoff-table-*.json"):
        assert file.stat().st_mode & 0o777 == 0o600
        run("import", file, "--db", db)
    assert contents(db) == contents(TODAY)


@pytest.mark.parametrize("stored", sorted(DATA.glob("database-*.db"))[:-1], ids=lambda p: p.stem)
def test_the_tables_of_earlier_releases_can_be_exported(stored, tmp_path):
    copy = shutil.copyfile(stored, tmp_path / "old.db")
    open_database(copy)
    with read_current(copy) as db:
        table_ids = raw_rows.ids(db)
    files = [transfer.export_table(copy, one) for one in table_ids]
    assert [file.table.id for file in files] == table_ids != []
    for file in files:
        check(file)


@pytest.mark.parametrize("stored", sorted(DATA.glob("table-*.json")), ids=lambda path: path.stem)
def test_tables_exported_by_earlier_releases_finish_with_the_same_links(
    run, either_server, db, stored
):
    """These files are never rewritten."""
    kept = json.loads((DATA / f"tokens-of-{stored.name}").read_text())
    run("import", stored, "--db", db)
    table = TableClient.known(either_server, kept["id"], kept["host"], kept["tokens"])
    seen = table.view(since=0)
    assert [line["text"] for line in seen["log"]][: len(kept["log"])] == kept["log"]
    assert [line["text"] for line in seen["chat"]] == kept["chat"]
    assert ok(either_server.http.get(f"/api/codes/{seen['table']['code']}"))["id"] == table.id
    assert table.finish(random.Random(1))["finished"]


def test_the_list_names_each_table_and_a_code_means_the_newest(run, full):
    sql(full, f"UPDATE people SET name = 'Ann' || char(27) || '[2J' WHERE table_id = '{FIRST}'")
    listed = {one["id"]: one for one in json.loads(run("tables", "--json").out)}
    assert {one["id"]: one["status"] for one in KEPT.values()} == {
        table_id: one["status"] for table_id, one in listed.items()
    }
    assert listed[IDS["desk"]]["moderator"] == "Max"
    said = run("tables").out
    assert "\x1b" not in said
    assert len(said.splitlines()) == len(IDS) + 1
    assert SECOND in run("export", listed[FIRST]["code"].lower()).out
    assert "No table here" in run("export", "nope\udcff", status=2).err
    assert "--overwrite" in run("export", SECOND, status=2).err


def test_the_same_table_is_replaced_only_when_told_and_then_kept(run, db, tmp_path):
    run("import", STORED, "--db", db)
    sound = contents(db)
    sql(db, "UPDATE moves SET state = 'wreck'")
    wrecked = sql(db, "SELECT edition, version FROM tables")
    assert "here already, damaged" in run("import", STORED, "--db", db, status=2).err
    assert "cannot be read" in run("export", *sound, "--db", db, status=2).err
    run("import", STORED, "--db", db, "--replace", "--keep-in", tmp_path)
    assert contents(db) == sound
    [kept] = tmp_path.glob("before-import-*")
    assert sql(kept, "SELECT edition, version FROM tables") == wrecked
    assert sql(db, "SELECT edition, version FROM tables") != wrecked


def test_a_strangers_join_code_is_not_taken_over(run, full):
    code, other = json.loads(STORED.read_text())["table"]["code"], IDS["lobby"]
    sql(full, f"UPDATE tables SET code = '{code}', number = 2 WHERE id = '{other}'")
    assert "Another table here has its join code" in run("import", STORED).out
    found = links(full)
    [(new_code, following)] = [found[one] for one in found.keys() - IDS.values()]
    assert (found[other], following) == ((code, None), None)
    assert new_code != code
    assert new_code in run("import", STORED, "--replace").out


@pytest.mark.parametrize("order", [(FIRST, SECOND), (SECOND, FIRST)])
def test_a_night_is_joined_up_again_in_either_order(run, db, order):
    code = links(TODAY)[FIRST][0]
    assert SECOND in run("export", FIRST, FIRST, "--db", TODAY).err
    run("export", SECOND, SECOND, "--db", TODAY)
    said = run("import", order[0], "--db", db).out
    assert (f"went on at table {SECOND}" in said) == (order[0] == FIRST)
    assert links(db) == {order[0]: (code, None)}
    run("import", order[1], "--db", db)
    assert links(db) == {FIRST: (code, SECOND), SECOND: (code, None)}


def test_an_import_is_not_sent_to_this_servers_webhook(run, full, tmp_path):
    desk = IDS["desk"]
    sql(full, """UPDATE tables SET desk = json_set(desk, '$.webhook', json('{"step": 1}'))""")
    run("export", desk, "desk.json")
    assert "off the webhook" in run("import", "desk.json", "--db", "new.db").out
    assert contents(tmp_path / "new.db")[desk][0]["desk"].webhook is None


def test_a_table_is_deleted_only_when_confirmed_and_its_night_goes_on(run, full):
    before = contents(full, (*RENEWED, "next"))
    assert "add --yes" in run("delete", SECOND, status=1).err
    assert "shotgun" in run("delete", SECOND, typed="\n", terminal=True, status=1).err
    assert contents(full, (*RENEWED, "next")) == before
    run("delete", SECOND, typed="y\n", terminal=True)
    del before[SECOND]
    assert contents(full, (*RENEWED, "next")) == before
    assert links(full)[FIRST][1] is None


def newer_state(file):
    saved = json.loads(zlib.decompress(base64.b64decode(file["moves"][-1]["state"])))
    state = zlib.compress(json.dumps({**saved, "format": 99}).encode())
    file["moves"][-1]["state"] = base64.b64encode(state).decode()


def swollen_state(file):
    state = zlib.decompress(base64.b64decode(file["moves"][2]["state"])) + b" " * 5_000_000
    file["moves"][2]["state"] = base64.b64encode(zlib.compress(state)).decode()


def shortened(file, at):
    del file["moves"][at]
    file["rows"] -= 1


@pytest.mark.parametrize(
    ("corrupt", "cause"),
    [
        (lambda file: file.update(standoff_table=3, moves=None), "format 3 by a newer Standoff"),
        (swollen_state, "after step 2 cannot be read"),
        (newer_state, "format 99 by a newer Standoff"),
        (lambda file: file.pop("standoff_table"), "not a whole table"),
        (lambda file: file["table"].update(players="4"), "$.table.players"),
        (lambda file: file["moves"].pop(), "rows of moves"),
        (lambda file: shortened(file, 3), "where step 3 should"),
        (lambda file: file.update(moves=[], rows=0), "has no moves"),
        (lambda file: file["moves"][2].update(state="AAAA"), "after step 2 cannot be read"),
        (lambda file: file["moves"][2].update(back_to=7), "not before it"),
        (lambda file: file["moves"][2].update(seat=9), "a seat that the table does not have"),
        (lambda file: file["moves"][-1].update(prompts=[0] * 3), "has been answered"),
        (lambda file: file["moves"][0]["log"][0].update(event={}), "no kind"),
        (lambda file: file["table"].update(shuffle_key="A" * 43 + "="), "not what the key gives"),
        (lambda file: file["table"].update(id="../../x"), "Its id"),
        (lambda file: file["table"].update(game="chess"), "no game called"),
        (lambda file: file["table"].update(waiting=[]), "awaits other seats"),
        (lambda file: file["table"].update(clock=1), "A clock gives"),
        (lambda file: file["table"].update(host_place=9), "the host's is not among them"),
        (lambda file: file["table"].update(version=10**19), "too large"),
        (lambda file: file["people"][-1].update(bot="some.module:Bot"), "no bot called"),
        (lambda file: file["people"].pop(), "nobody in it"),
        (lambda file: file["people"][0].update(seat=None), "no seat of their own"),
        (lambda file: file["people"][0].update(token_hash="abc"), "hash is damaged"),
        (lambda file: file["chat"].append(file["chat"][0]), "chat is out of order"),
    ],
)
def test_a_file_that_is_newer_or_does_not_add_up_is_refused(run, full, tmp_path, corrupt, cause):
    corrupt(file := json.loads(STORED.read_text()))
    (tmp_path / "in.json").write_text(text := json.dumps(file))
    assert cause in run("import", "in.json", status=2).err
    assert (tmp_path / "in.json").read_text() == text
    assert links(full) == links(TODAY)


def test_what_is_no_table_is_refused_before_a_database_is_made(run, tmp_path):
    (tmp_path / "cut.json").write_bytes(STORED.read_bytes()[:-100])
    before = listing(tmp_path)
    for file, cause in [
        ("cut.json", "truncated"),
        ("none.json", "Cannot read"),
        (TODAY, "standoff restore"),
        (DATA / "record-1-shotgun.json", "the record of a game, and not an exported table"),
    ]:
        assert cause in run("import", file, status=2).err
    assert listing(tmp_path) == before


def test_a_file_reads_the_same_however_it_was_saved(run, tmp_path):
    text = json.dumps(json.loads(STORED.read_text()), indent=2, sort_keys=True)
    (tmp_path / "saved.json").write_text(text, "utf-16", newline="\r\n")
    run("import", "saved.json", "--db", "one.db")
    run("import", STORED, "--db", "other.db")
    assert contents("one.db") == contents("other.db")


def test_a_row_gains_no_field_without_a_new_format():
    stored = json.loads(next(DATA.glob(f"table-{transfer.FORMAT}-*.json")).read_text())
    assert json.loads(msgspec.json.encode(read_table(json.dumps(stored)))) == stored
