from tests.support.serving import TableClient, ok, refusal
from tests.support.stages import ARMED, FOUR


def test_a_hint_is_a_legal_move_that_no_secret_changes(server):
    tables = [TableClient(server, FOUR, opening=ARMED, preset="table").start() for _ in range(6)]
    hints = [ok(table.get("hint", table.tokens["Ann"])) for table in tables]
    table = tables[0]
    assert hints == [hints[0]] * 6
    assert hints[0] in table.view("Ann")["options"]
    assert refusal(table.get("hint", table.tokens["Bob"]))[1].startswith("It is not your move")
    assert [table.get("hint", token).status_code for token in (None, table.host)] == [401, 403]


def test_a_hints_luck_owes_nothing_to_the_shuffle_key(server):
    """The toy's bot picks at random, so its hint shows the seed."""
    tables = [TableClient(server, ["Ann", "Bob"], game="toy", players=2).start() for _ in range(10)]
    assert len({ok(table.get("hint", table.tokens["Ann"]))["text"] for table in tables}) == 1
