"""The short crash test, and proof that its checks can fail."""

import pytest

from standoff.registry import GAMES
from tests.crash.killing import crash
from tests.crash.ledger import Ledger
from tests.storage.stored import sql
from tests.support.hosting import empty_database, server  # noqa: F401
from tests.support.serving import TableClient


@pytest.mark.slow
def test_a_killed_server_loses_no_move_and_its_bots_and_clocks_resume(tmp_path, db):
    counts = crash(tmp_path, 3, db)
    assert all(counts[f"acknowledged in {game}"] for game in GAMES)
    assert counts["clocks resumed unasked"] > 0


@pytest.mark.parametrize(
    ("fault", "complaint"),
    [
        ("DELETE FROM moves WHERE number = 1", "is stored 0 times"),
        ("UPDATE moves SET number = 2 WHERE number = 1", "a gap"),
        ("UPDATE moves SET log = '[]' WHERE number = 0", "a line shown is lost"),
        ("UPDATE moves SET state = (SELECT state FROM moves WHERE number = 0)", "shown is lost"),
        ("UPDATE moves SET move = 'shoot 9' WHERE number = 1", "another game"),
        (
            "INSERT INTO moves (table_id, number, seat, prompt, said, outcomes, log, prompts,"
            " state, made_at) SELECT table_id, 2, seat, 2, said, outcomes, log, prompts, state, 0"
            " FROM moves WHERE number = 1",
            "nobody is owed",
        ),
        ("SELECT 1", "never resumed"),
    ],
)
def test_the_ledger_catches(server, fault, complaint):  # noqa: F811
    table = TableClient(server, ["Ann", "Bob"], game="shotgun", players=2, clock=3600).start()
    ledger = Ledger(server.database)
    name, move = table.first_option()
    table.move(name, move["move"])
    ledger.tables[table.id].acknowledged[table.view(name)["seat"], move["prompt"]] = move["move"]
    ledger.record_view(table.id, table.view(name))
    ledger.audit(last=True)
    sql(server.database, fault)
    with pytest.raises(AssertionError, match=complaint):
        ledger.await_resumption(ledger.audit(last=True), timeout=-3600)
