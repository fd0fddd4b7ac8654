"""A public move that answers no prompt: Ketchum's healing."""

from standoff.tables.record.check_moves import first_difference
from standoff.tables.record.document import read_record
from standoff.tables.record.verify import faults
from tests.forum.threads import small
from tests.support.moderating import DeskClient
from tests.support.serving import TableClient, ok, refusal

OPENING = small(
    ann="W. Kid - [5/5]/()/(0)/(Gun 2, Steal)", bob="S. Ketchum - [2/4]/()/(0)/(Duel, Beer)"
)
HEAL = "heal with Beer and Duel"


def test_it_is_stored_and_told_and_the_turn_goes_on(server):
    table = TableClient(server, ["Ann", "Bob", "Cy", "Dot"], opening=OPENING).start()
    ok(table.move("Ann", "play Gun 2"))
    prompt = table.view("Ann")["prompt"]
    assert [extra["text"] for extra in table.view("Bob")["extras"]] == [HEAL]
    ok(table.move("Bob", HEAL))
    server.restart()
    ann = table.view("Ann")
    assert (ann["prompt"], ann["log"][-1]["text"]) == (prompt, "Bob is back up to 3 lives.")
    assert not any("Beer from" in option["text"] for option in ann["options"])
    assert "last move was Bob's" in refusal(table.post("undo", table.tokens["Ann"]))[1]
    assert table.move("Bob", HEAL).status_code == 409

    ok(table.post("undo", table.tokens["Bob"]))
    assert table.view()["view"]["players"][1]["life"] == 2
    ok(table.move("Ann", "steal Beer from Bob"))
    ok(table.move("Bob", HEAL))


def test_a_desk_takes_it_from_a_post_and_the_record_verifies(server):
    roles = {"Bob": "Outlaw", "Cy": "Outlaw", "Dot": "Renegade"}
    desk = DeskClient(server, roster=OPENING, roles=roles)
    desk.paste("Ann", "play Gun 2")
    desk.paste("Bob", f"I {HEAL}.")
    assert ("Bob is back up to 3 lives." in desk.reply(), desk.awaited()) == (True, ["Ann"])
    desk.finish()
    record = read_record(desk.get("record").text)
    assert (faults(record), first_difference(record)) == ([], None)
