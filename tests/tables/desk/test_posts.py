"""Posts at the desk: reading, confirming, the reply, and private messages."""

import dataclasses
import json
import random

import pytest

from standoff.forum.text import LONGEST_POST
from standoff.registry import GAMES
from standoff.tables.limits import Limits
from tests.forum.threads import OPENING
from tests.support.moderating import DUEL, ROLES, DeskClient, assert_record_verifies, players
from tests.support.serving import bearer, ok, refusal, rows
from tests.support.stages import FOUR
from tests.support.tiers import slow_except


@pytest.fixture
def desk(server):
    adopted = DeskClient.adopted(server)
    adopted.reply()
    return adopted


def test_a_new_game_has_an_opening_post_and_a_role_for_each_player(server):
    desk = DeskClient(server, players=players(*FOUR), clock=86_400)
    opening, messages = desk.reply(), desk.messages()
    assert "run by Max, who sees every secret" in opening
    assert desk.view()["table"]["fingerprint"][:16] in opening
    assert "to pick a character, by " in opening
    assert sorted(messages) == FOUR
    assert (desk.desk()["reply"]["due"], desk.messages()) == (False, {})
    public = desk.view()["view"]
    desk.finish()
    for name, seen in zip(public["names"], desk.view()["view"]["players"], strict=True):
        assert messages[name].startswith(f"Private message to {name}\n")
        assert f"{name} (you): {seen['role']}" in messages[name]
        others = [opening, *(text for to, text in messages.items() if to != name)]
        told = [f"{name}: {seen['role']}" in text for text in others]
        assert seen["role"] == "Sheriff" or not any(told)


def test_adopting_asks_for_every_role_and_deals_none(server):
    roster = ok(server.http.post("/api/desks/roster", json={"text": OPENING}))
    assert roster["roles_needed"] == list(ROLES)
    # The last role could be worked out, and is asked for all the same.
    body = {"game": "bang", "moderator": "Max", "roster": OPENING, "roles": {**ROLES}}
    del body["roles"]["EJ"]
    answer = server.http.post("/api/desks", json=body)
    assert refusal(answer) == (422, "A role is still needed for EJ.")
    desk = DeskClient.adopted(server, turn="cleo")
    assert (desk.awaited(), desk.messages()) == (["Cleo"], {})
    for message in desk.desk(again=True)["messages"][1:]:
        assert ROLES[message["to"]] in message["parts"][0]


def test_a_roster_is_read_with_the_tables_pack(server):
    text, rules = OPENING.replace("Steal", "Lariat", 1), {"pack": "example"}
    assert "Lariat" in refusal(server.http.post("/api/desks/roster", json={"text": text}))[1]
    assert ok(server.http.post("/api/desks/roster", json={"text": text, "rules": rules}))["names"]
    desk = DeskClient.adopted(server, roster=text, rules=rules)
    server.restart()
    assert "Lariat" in desk.desk()["roster"]


def test_a_bad_desk_is_refused_and_nothing_is_stored(server):
    for wish, message in [
        ({"players": []}, "Name the players"),
        ({"players": players("Ann", "Bob")}, "4 to 7 players"),
        ({"players": players("Ann", "Bob", "Cy", "ann")}, "both be called"),
        ({"players": players("Ann", "Bob", "Cy", "max")}, "cannot also play"),
        ({"limit": 20}, "500 or more"),
        ({"format": "html"}, "format"),
        ({"turn": "Ann"}, "only with a pasted roster"),
        ({"roster": OPENING, "game": "shotgun"}, "Only bang"),
        ({"roster": OPENING, "roles": ROLES}, "no player called"),
        ({"roster": OPENING, "players": [], "roles": {**ROLES, "EJ": "Outlaw"}}, "3 Outlaw roles"),
        ({"roster": OPENING, "players": [], "roles": {**ROLES, "5": "Deputy"}}, "two roles"),
        ({"webhook": "http://127.0.0.1/"}, "webhook: Extra inputs"),
    ]:
        body = {"game": "bang", "moderator": "Max", "players": players(*FOUR), **wish}
        status, detail = refusal(server.http.post("/api/desks", json=body))
        assert (status, message in detail) == (422, True), detail
    assert rows(server, "SELECT * FROM tables") == []


def test_a_preview_changes_nothing_and_the_reply_tells_of_the_post(desk):
    before = desk.desk()
    preview = desk.read("ada", "Howdy all!\n[quote]Shoot Dr. G[/quote]\nI shoot Bram.")
    assert [note["words"] for note in preview["notes"] if note["kind"] == "move"] == [
        "I shoot Bram"
    ]
    assert (preview["author"], preview["applied"], desk.desk()) == ("Ada", False, before)
    desk.paste("1", "Howdy all!\n[quote]Shoot Dr. G[/quote]\nI shoot Bram.")
    reply = desk.reply()
    assert all(line in reply for line in preview["happens"])
    assert "2) Bram/S. Killer - [3/4]/()/(0)/(Miss, Miss, Gun 4, Shoot)" in reply
    assert "Waiting for Ada" in reply


def test_a_post_with_a_fault_changes_nothing(desk):
    before = desk.desk()
    preview = desk.read("Ada", "Shoot Bram\nShoot Bram")
    assert (preview["refused"], preview["stamp"], preview["answer_is_private"]) == (
        True,
        None,
        False,
    )
    assert "line 2" in preview["answer"][0]
    assert desk.ask("post", author="Ada", text="Shoot Bram\nShoot Bram", confirm="x").is_error
    assert desk.desk() == before


def test_a_post_is_stored_whole_or_not_at_all(server, desk):
    before, text = desk.desk(), "Float 2 Misses, Shoot Bram, end turn"
    stamp = desk.read("Ada", text)["stamp"]
    fail = "BEGIN SELECT RAISE(ABORT, 'the disk is full'); END"
    rows(server, f"CREATE TRIGGER full BEFORE INSERT ON moves WHEN NEW.move = 'end turn' {fail}")
    assert desk.ask("post", author="Ada", text=text, confirm=stamp).status_code == 503
    server.restart()
    assert desk.desk() == before
    rows(server, "DROP TRIGGER full")
    assert ok(desk.ask("post", author="Ada", text=text, confirm=stamp))["applied"]


def test_a_slip_is_pointed_out_once(desk):
    assert "drew Steal and Steal" in desk.read("Ada", "Draw: Beer, Beer")["answer"][0]
    [slip] = desk.paste("Ada", "I shoot Bram, who now has 2 lives")["remarks"]
    assert slip in desk.reply()
    desk.paste("Ada", "Float a Miss")
    assert slip in desk.desk(again=True)["reply"]["parts"][0]
    assert slip not in desk.reply()


def test_the_same_text_again_asks_first(desk):
    desk.paste("Ada", "Float a Miss")
    preview = desk.read("Ada", "float  a miss\n")
    body = {"author": "Ada", "text": "float  a miss\n", "confirm": preview["stamp"]}
    assert preview["repeat"]
    assert "has been applied before" in refusal(desk.ask("post", **body))[1]
    assert ok(desk.ask("post", **body, again=True))["applied"]
    # The answer was lost, and the request is sent again.
    assert desk.ask("post", **body, again=True).status_code == 409
    assert "/(2)/" in desk.reply()


def test_a_stale_preview_is_not_applied(desk):
    stamp = desk.read("Ada", "Shoot Bram")["stamp"]
    other = desk.ask("post", author="Ada", text="Shoot Dr. G", confirm=stamp)
    desk.paste("Ada", "Float a Miss")
    late = desk.ask("post", author="Ada", text="Shoot Bram", confirm=stamp)
    assert [refusal(other)[0], refusal(late)[0]] == [409, 409]
    assert "[3/4]" not in desk.reply()


@pytest.mark.parametrize("answerer", ["post", "browser", "bot", "order"])
def test_a_paused_post_goes_on_after_anyones_answer(server, answerer):
    way = "post" if answerer == "order" else answerer
    desk = DeskClient.adopted(server, players=[{"name": "Finn", "plays": way}])
    desk.paste("Ada", "Never answer a Duel.", private=True)
    if answerer == "order":
        desk.paste("Finn", "never answer a duel", private=True)
    # With one card fewer, Ada has nothing to discard even if she loses.
    desk.paste("Ada", DUEL.replace("(End turn)", "Shoot Dr. G\n(End turn)"))
    if answerer in ("post", "browser"):
        assert "played after the answer" in desk.reply()
        server.restart()
        assert desk.desk()["players"][0]["held"][0] == "Steal Gun 4 from Bram"
    if answerer == "post":
        desk.paste("Finn", "I take the hit")
    elif answerer == "browser":
        ok(desk.move("Finn Cole", "take the hit"))
    assert desk.awaited() == ["Bram"]
    assert "2) Bram/S. Killer - [4/4]/()/(0)/(Miss, Miss, Shoot)" in desk.reply()


def test_a_paused_move_that_the_answer_has_spoiled_is_reported(desk):
    desk.paste("Ada", "Duel Finn, then shoot Bram")
    desk.paste("Finn", "Shoot")
    desk.paste("Ada", "I answer with a Shoot")
    desk.paste("Finn", "take the hit")
    assert "Nothing from there on was played" in desk.reply()
    assert desk.awaited() == ["Ada"]


def test_orders_tell_the_others_nothing_and_outlive_a_restart(server):
    desk = DeskClient.adopted(server, players=players(browser=["Cleo"]), clock=3600)
    desk.reply()
    seen, reply = desk.view("Cleo"), desk.desk()["reply"]
    desk.paste("Finn", "always answer a Duel", private=True)
    assert (desk.view("Cleo"), desk.desk()["reply"]["due"]) == (seen, False)
    assert desk.desk()["reply"]["parts"] == reply["parts"]
    assert "always answer a Duel" in desk.messages().pop("Finn Cole")
    given = ok(desk.post("orders", desk.tokens["Cleo"], text="never dodge"))
    server.restart()
    assert ok(desk.get("orders", desk.tokens["Cleo"])) == given
    assert given["orders"] == ["never dodge"]
    assert "not an order" in refusal(desk.post("orders", desk.tokens["Cleo"], text="win"))[1]
    desk.paste("Ada", "Duel Finn")
    assert desk.awaited() == ["Ada"]
    assert "order" not in desk.reply() + json.dumps(desk.view("Cleo")["log"])
    desk.finish()
    assert "always answer" not in desk.get("record").text


def test_a_doubtful_post_is_applied_only_knowingly(desk):
    before, text = desk.desk(), "Shoot Bram\nThat will teach him"
    assert desk.read("Ada", "Shoot Bram")["sure"]
    preview = desk.read("Ada", text)
    assert (preview["sure"], preview["refused"], preview["answer_is_private"]) == (False,) * 3
    assert [(one["line"], one["words"]) for one in preview["doubts"]] == [
        (2, "That will teach him")
    ]
    body = {"author": "Ada", "text": text, "confirm": preview["stamp"]}
    status, question = refusal(desk.ask("post", **body))
    assert (status, desk.desk()) == (422, before)
    for asked in question, preview["answer"][0]:
        assert '"That will teach him"' in asked
        assert '"shoot Bram"' in asked
    assert ok(desk.ask("post", **body, accept_doubts=True))["applied"]
    assert "2) Bram/S. Killer - [3/4]" in desk.reply()


def test_a_question_tells_the_thread_nothing_of_what_the_reading_would_do(server):
    desk = DeskClient(server, game="lastcard", players=players("Ann", "Bob"))
    [author] = desk.awaited()
    answers, fates = set(), set()
    for rank in "1", "2", "3", "4", "5", "6", "7", "8", "9", "10":
        preview = desk.read(author, f"Supposing\nplay {rank}")
        assert not preview["answer_is_private"]
        answers.add(preview["answer"][0].replace(f"play {rank}", ""))
        fates.add("You hold no" in "".join(preview["remarks"]))
    assert (len(answers), True in fates) == (1, True)


def test_a_bad_order_holds_up_the_moves_that_came_with_it(desk):
    preview = desk.read("Ada", "Shoot Bram\nOrders: always win", private=True)
    assert (preview["sure"], preview["answer_is_private"]) == (False, True)
    assert preview["answer"][0].startswith("Private message to Ada")
    assert '"always win" is not an order' in preview["answer"][0]


def test_the_reply_covers_browsers_and_bots_since_the_last_one(server):
    desk = DeskClient.adopted(server, players=players(browser=["Bram"], bot=["Cleo"]))
    desk.reply()
    desk.paste("Ada", "Shoot Bram, float 2 Misses, steal Gun 4 from Bram, equip Gun 4, end turn")
    written, before = desk.desk()["reply"], len(desk.log())
    ok(desk.move("Bram", "float Miss"))
    desk.send(written)
    while desk.awaited() == ["Bram"]:
        ok(desk.move("Bram", desk.view("Bram")["options"][-1]["text"]))
    reply = desk.reply()
    assert "Cleo" not in desk.awaited()
    assert all(line in reply for line in desk.log()[before:-1])
    assert "Gun 4 from Bram" not in reply
    assert refusal(desk.ask("post", author="Bram", text="end turn"))[0] == 409
    assert refusal(desk.post("undo", desk.tokens["Bram"]))[0] == 409


@pytest.mark.parametrize("game", slow_except(GAMES, "raygun", "shotgun"))
def test_every_game_is_played_by_post_and_keeps_its_secrets(server, game):
    """Each move is one that a private message offered, and is sent back in private."""
    rng, preset = random.Random(1), "table" if game == "bang" else None
    bots = max(1, GAMES[game].setup.min_players - 2)
    desk = DeskClient(server, game=game, preset=preset, players=players("Ann", "Bob"), bots=bots)
    live = desk.live()
    thread, mail = desk.reply(), {"Ann": "", "Bob": ""}
    for _ in range(8):
        for name, message in desk.messages().items():
            mail[name] += message
        if not live.match.waiting:
            break
        seat = live.match.waiting[0]
        name = live.match.names[seat]
        texts = [move.text(live.match.names) for move in live.match.options(seat)]
        offered = mail[name].replace("\u200b", "").rpartition("You could say:")[2].splitlines()
        text = rng.choice([text for text in texts if text in offered])
        desk.paste(name, text, private=True, again=True)
        thread += desk.reply()
    for name, message in desk.messages().items():
        mail[name] += message
    log = live.standing_log()
    public = {line.text for line in log if None in line.audience}
    for name, received in mail.items():
        seat = live.match.names.index(name)
        own = {line.text for line in log if seat in line.audience} - public
        assert all(text in received.replace("\u200b", "") for text in own)
        assert not any(text in thread for text in own)
    assert len(live.summaries) > 4
    desk.finish()
    assert_record_verifies(desk)


def test_someone_who_has_been_asked_is_not_written_to_again(server):
    desk = DeskClient(server, game="raygun", players=players("Ann", "Bob", "Cy"))
    desk.messages()
    assert desk.desk()["sealed"]
    ok(desk.ask("bot-move", player="Ann"))
    assert set(desk.messages()) <= {"Ann"}


def test_the_format_and_limit_can_change(desk):
    ok(desk.ask("settings", format="discord", limit=500))
    parts = desk.desk()["reply"]["parts"]
    assert len(parts) > 2
    assert max(map(len, parts)) <= 500
    for form, mark in ("plain", "\n\nRoster"), ("bbcode", "[code]"), ("markdown", "```text"):
        ok(desk.ask("settings", format=form))
        [whole] = desk.desk()["reply"]["parts"]
        assert mark in whole


@pytest.mark.slow
def test_the_longest_text_is_read_and_a_longer_one_refused(server, desk):
    def sent(text):
        headers = {"Content-Type": "application/json", **bearer(desk.host)}
        body = json.dumps({"author": "Ada", "text": text})
        return server.http.post(f"{desk.path}/desk/post", content=body, headers=headers)

    assert ok(sent("Shoot Bram\n> ".ljust(LONGEST_POST, "é")))["stamp"]
    too_long = "That text is too long: the limit is 100,000 characters."
    assert refusal(sent("x" * (LONGEST_POST + 1))) == (422, too_long)
    assert refusal(sent("x" * Limits.paste_bytes))[0] == 413
    assert sent("Shoot Bram \ud800").status_code == 422


def test_a_game_with_no_dialect_and_no_roster_has_a_working_desk(server, monkeypatch):
    monkeypatch.setitem(GAMES, "shotgun", dataclasses.replace(GAMES["shotgun"], forum=None))
    desk = DeskClient(server, game="shotgun", players=players("Ann", "Bob"))
    [name] = desk.awaited()
    assert f"Waiting for {name} to move" in desk.reply()
    move = desk.messages()[name].partition("You could say:")[2].strip().splitlines()[0]
    assert desk.paste(name, move)["happens"][0] in desk.reply()
    assert (desk.desk()["roster"], desk.desk()["players"][0]["role"]) == (None, None)
    only = (422, "Only bang has a roster and a deck to correct.")
    assert refusal(desk.ask("correction", turn=name)) == only
    assert refusal(desk.ask("reshuffle", text="Beer")) == only
    assert [game["id"] for game in ok(server.http.get("/api/games")) if game["roster"]] == ["bang"]


def test_a_paused_post_that_its_game_cannot_decode_makes_the_table_unreadable(server, desk):
    desk.paste("Ada", DUEL)
    rows(server, """UPDATE tables SET desk = replace(desk, '"does"', '"dances"')""")
    server.restart()
    assert "cannot be read" in refusal(desk.get("desk", desk.host))[1]


def test_a_table_whose_game_is_not_installed_is_kept_until_it_is(server, desk, monkeypatch):
    before = desk.desk()
    with monkeypatch.context() as patch:
        patch.delitem(GAMES, "bang")
        server.restart()
        status, detail = refusal(desk.get("desk", desk.host))
    assert (status, "game is not installed here" in detail) == (503, True)
    assert desk.desk() == before
