import logging
import time

import pytest

from standoff import SetupError
from standoff.storage import expiry
from standoff.storage.database import parse_location
from standoff.storage.expiry import DAY, Rule, read_rule
from tests.storage.stored import IDS, KEPT, contents, sql

NIGHT = {"shotgun, finished", "shotgun, unfinished"}


def labels(status):
    return {label for label, table in KEPT.items() if table["status"] == status}


def leave_idle(db, days, label=None):
    only = f"WHERE id = '{IDS[label]}'" if label else ""
    sql(db, f"UPDATE tables SET changed_at = {time.time() - days * DAY} {only}")


def gone(db):
    left = {table_id for (table_id,) in sql(db, "SELECT id FROM tables")}
    return {label for label, table_id in IDS.items() if table_id not in left}


def test_a_rule_is_merged_over_the_default():
    assert read_rule(None) == read_rule(" ") == Rule({"empty": 30})
    assert read_rule("Over = 365 days, lobby=9d,") == Rule({"empty": 30, "over": 365, "lobby": 9})
    assert read_rule("never") == read_rule("empty=never") == Rule({})


@pytest.mark.parametrize(
    "text", ["30d", "over=0d", "over=6m", "over=9", "ovr=9d", "over=1d,over=9d"]
)
def test_an_invalid_rule_is_refused(text):
    with pytest.raises(SetupError, match="--expire"):
        read_rule(text)


@pytest.mark.parametrize(
    ("rule", "days", "expected"),
    [
        ("", 29.9, set()),
        ("", 9999, {"empty lobby"}),
        ("never", 9999, set()),
        ("lobby=10d", 11, labels("lobby")),
        ("over=10d,playing=12d", 11, labels("over") - NIGHT),
        ("playing=10d", 11, labels("playing") - NIGHT),
        ("over=10d,playing=10d", 11, labels("over") | labels("playing")),
    ],
)
def test_only_what_the_rule_covers_goes_and_a_night_goes_whole(run, full, rule, days, expected):
    leave_idle(full, days)
    before = contents(full)
    run("expire", "--expire", rule, "--yes")
    assert contents(full) == {IDS[label]: before[IDS[label]] for label in IDS.keys() - expected}


def test_a_dry_run_or_no_answer_deletes_nothing(run, full):
    leave_idle(full, 31)
    assert IDS["empty lobby"] in run("expire", "--dry-run", "--yes").out
    assert "add --yes" in run("expire", status=1).err
    assert gone(full) == set()


def test_a_damaged_table_is_kept_and_so_is_a_night_that_goes_on(run, full):
    leave_idle(full, 99)
    leave_idle(full, 1, "shotgun, unfinished")
    sql(full, f"UPDATE moves SET state = x'00' WHERE table_id = '{IDS['bang, finished']}'")
    run("expire", "--expire", "lobby=9d,playing=9d,over=9d", "--yes")
    assert IDS.keys() - gone(full) == {"bang, finished", *NIGHT}


def test_a_table_that_someone_comes_back_to_in_time_is_kept(run, given, db):
    run("restore", given, "--db", db)
    leave_idle(db, 99)
    rule = read_rule("lobby=9d")
    found = expiry.find_expired(parse_location(db), rule, time.time())
    leave_idle(db, 0, "lobby")
    deleted = [
        table.id for table in expiry.delete_expired(parse_location(db), rule, found, time.time())
    ]
    assert (len(found), deleted, gone(db)) == (2, [IDS["empty lobby"]], {"empty lobby"})


@pytest.mark.parametrize("trouble", [None, "sleep", "lost database"])
def test_a_server_deletes_only_after_a_week_without_a_break(full, monkeypatch, caplog, trouble):
    leave_idle(full, 99)
    start, days, away = time.time(), 0, full.with_name("away.db")
    sweeper = expiry.Sweeper(full, expiry.DEFAULT_RULE, lambda: start + days * DAY)
    caplog.set_level(logging.INFO)
    while days < 20 and not (full.exists() and gone(full)):
        days += 3 if (trouble, days) == ("sleep", 5) else 0.5
        if trouble == "lost database" and days in (5, 8):
            full.rename(away) if full.exists() else away.rename(full)
        sweeper.sweep()
    assert (days, gone(full)) == (15 if trouble else 7, {"empty lobby"})
    assert "1 table will expire" in caplog.text
    assert f"Table {IDS['empty lobby']} (raygun, lobby) has expired." in caplog.text
