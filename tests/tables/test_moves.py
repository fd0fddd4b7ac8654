"""Moves: refusals, repeats, races, and one that answers no prompt (Ketchum's healing)."""

from concurrent.futures import ThreadPoolExecutor

from tests.forum.threads import small
from tests.support.moderating import DeskClient, assert_record_verifies
from tests.support.serving import TableClient, ok, refusal, rows
from tests.support.stages import FOUR

OPENING = small(
    ann="W. Kid - [5/5]/()/(0)/(Gun 2, Steal)", bob="S. Ketchum - [2/4]/()/(0)/(Duel, Beer)"
)
HEAL = "heal with Beer and Duel"


def test_a_move_out_of_turn_is_stored_and_told_and_the_turn_goes_on(server):
    table = TableClient(server, FOUR, opening=OPENING).start()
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


def test_a_desk_takes_a_move_out_of_turn_from_a_post_and_the_record_verifies(server):
    roles = {"Bob": "Outlaw", "Cy": "Outlaw", "Dot": "Renegade"}
    desk = DeskClient(server, roster=OPENING, roles=roles)
    desk.paste("Ann", "play Gun 2")
    desk.paste("Bob", f"I {HEAL}.")
    assert ("Bob is back up to 3 lives." in desk.reply(), desk.awaited()) == (True, ["Ann"])
    desk.finish()
    assert_record_verifies(desk)


def test_a_refused_move_names_the_cause_and_changes_nothing(pasted):
    before = pasted.view("Ada")
    assert refusal(pasted.move("Ada", "shoot Dot")) == (
        422,
        "Dot is at distance 3 and your range is 1.",
    )
    assert "Did you mean Gatling" in refusal(pasted.move("Ada", "play Gattling"))[1]
    assert refusal(pasted.move("bram", "end turn")) == (
        409,
        "It is not your move: the game is waiting for Ada",
    )
    assert refusal(pasted.post("moves", pasted.tokens["Ada"], prompt=7, move="done"))[0] == 409
    assert refusal(pasted.post("moves", pasted.tokens["Ada"], move="done"))[0] == 409
    assert pasted.view("Ada") == before


def test_a_double_tap_counts_once(pasted):
    token, prompt = pasted.tokens["Ada"], pasted.view("Ada")["prompt"]
    with ThreadPoolExecutor(4) as pool:
        answers = pool.map(
            lambda _: pasted.post("moves", token, prompt=prompt, move="float"), range(4)
        )
    assert sorted(answer.json()["repeat"] for answer in answers) == [False, True, True, True]
    assert pasted.view("Ada")["view"]["players"][0]["floats"] == ["Miss"]
    other = pasted.post("moves", token, prompt=prompt, move="shoot 2")
    assert refusal(other) == (409, f'You have already answered prompt {prompt}, with "float Miss".')


def test_simultaneous_moves_all_count(server):
    table = TableClient(server, FOUR, game="toy", players=4).start()
    prompts = {name: table.view(name)["prompt"] for name in FOUR}
    with ThreadPoolExecutor(4) as pool:
        answers = pool.map(
            lambda name: table.post(
                "moves", table.tokens[name], prompt=prompts[name], move="bid 17"
            ),
            FOUR,
        )
    assert [answer.status_code for answer in answers] == [200] * 4
    assert [table.view(name)["view"]["bid"] for name in FOUR] == [17] * 4


def test_a_move_that_cannot_be_stored_is_not_announced_and_can_be_sent_again(server, pasted):
    before = pasted.view("Ada")
    rows(server, "CREATE TRIGGER full BEFORE INSERT ON moves BEGIN SELECT RAISE(FAIL, 'no'); END")
    status, detail = refusal(pasted.move("Ada", "shoot Bram"))
    rows(server, "DROP TRIGGER full")
    assert (status, pasted.view("Ada")) == (503, before)
    assert "database refused that" in detail
    assert pasted.move("Ada", "shoot Bram").json() == {"repeat": False}
