"""What a moderator does beyond posts, who may do it, and how the record shows it."""

import json
import sqlite3
import zlib
from contextlib import closing

import pytest

from standoff.registry import GAMES
from standoff.tables.record.check_moves import first_difference
from standoff.tables.record.document import read_record
from tests.forum.threads import OPENING, small
from tests.support.moderating import DUEL, ROLES, DeskClient, assert_record_verifies, players
from tests.support.serving import ok, refusal
from tests.support.tiers import slow_except

DECK = OPENING.partition("Deck:")[2]


@pytest.fixture
def desk(server):
    adopted = DeskClient.adopted(server, players=players(browser=["Cleo"]), clock=3600)
    adopted.reply()
    return adopted


def table_in(reply):
    return reply[reply.index("Roster") : reply.index("Waiting")]


def test_a_moderator_holds_no_seat_and_nobody_else_gets_the_desk(server, desk):
    assert desk.get("desk", DeskClient.adopted(server).host).status_code == 401
    assert desk.get("desk", known=desk.desk()["version"]).status_code == 401
    cleo = desk.tokens["Cleo"]
    assert desk.view("Cleo")["table"]["moderator"] == "Max"
    assert (
        "cannot also hold a seat" in refusal(desk.post("seats", desk.host, name="M", host=True))[1]
    )
    assert desk.post("seats", None, name="Ada").status_code == 409
    assert desk.post("moves", desk.host, prompt=1, move="end turn").status_code == 403
    assert "cannot also play" in refusal(desk.ask("substitute", player="Ada", name="MAX"))[1]
    assert desk.about("Cleo", "host", desk.host).status_code == 409
    assert desk.about("Ada", "link", desk.host).status_code == 409
    assert desk.about("Ada", "stand-in", cleo, on=True).status_code == 403
    desk.finish()
    assert desk.post("next", desk.host).status_code == 409


def test_a_deck_list_is_the_reshuffle_if_it_holds_the_right_cards(desk):
    cards = DECK.strip().splitlines()[::-1]
    assert "it lacks Shoot x1" in refusal(desk.ask("reshuffle", text="\n".join(cards[1:])))[1]
    assert "no card in that list" in refusal(desk.ask("reshuffle", text=""))[1]
    desk.confirm("reshuffle", text=", ".join(cards))
    reply = desk.reply()
    assert "The moderator has reshuffled the deck." in reply
    assert reply.partition("Deck:")[2].replace("\n", ", ").lstrip(", ").startswith(", ".join(cards))


def test_a_correction_is_previewed_announced_and_never_applied_stale(desk):
    edited = desk.desk()["roster"].replace("Bram/S. Killer - [4/4]", "Bram/S. Killer - [2/4]")
    preview = ok(desk.ask("correction", text=edited))
    desk.paste("Ada", "Float a Miss")
    assert desk.ask("correction", text=edited, confirm=preview["stamp"]).status_code == 409
    line = next(line for line in edited.splitlines() if "Bram" in line)
    [said] = desk.confirm("correction", text=line)["happens"]
    assert said in desk.log()
    assert all(text in desk.reply() for text in (said, line))


def test_a_rewind_is_announced_and_brings_back_the_table_and_a_paused_post(desk):
    start = desk.reply()
    desk.paste("Ada", DUEL)
    paused = desk.reply()
    desk.paste("Finn", "take the hit")
    first, second = desk.desk()["deeds"]
    assert (first["by"], second["by"]) == ("Ada", "Finn Cole")
    assert desk.ask("rewind", step=first["step"] + 1).status_code == 404
    assert desk.ask("rewind", step=first["step"], last=first["step"]).status_code == 409
    ok(desk.ask("rewind", step=second["step"], last=second["step"]))
    reply = desk.reply()
    assert reply.startswith("The moderator rewinds the game, taking back a move by Finn Cole.")
    assert table_in(reply) == table_in(paused)
    assert not desk.paste("Finn", "take the hit")["repeat"]
    assert desk.awaited() == ["Bram"]
    ok(desk.ask("rewind", step=first["step"]))
    assert table_in(desk.reply()) == table_in(start)
    assert (desk.desk()["deeds"], desk.desk()["players"][0]["held"]) == ([], [])


def test_a_rewind_keeps_what_was_added_to_a_paused_post_and_tells_of_a_substitute(desk):
    desk.paste("Ada", "Duel Finn")
    desk.paste("Ada", "Float a Miss")
    desk.paste("Finn", "take the hit")
    ok(desk.ask("substitute", player="Dot", name="Zoe"))
    ok(desk.ask("rewind", step=desk.desk()["deeds"][-1]["step"]))
    assert "This still holds: Zoe takes over Dot's seat" in desk.reply()
    desk.paste("Finn", "take the hit")
    assert "1) Ada/S. Lafayette - [5/5]/()/(1)/" in desk.reply()


def test_a_death_cannot_be_entered_under_a_card_that_awaits_its_answer(desk):
    desk.paste("Ada", "Duel Finn")
    dead = "6) Finn Cole/S. Ketchum - [0/4]/()/(0)/()"
    assert "Finn Cole has yet to answer" in refusal(desk.ask("correction", text=dead))[1]
    desk.confirm("correction", text=dead, turn="Bram")
    assert desk.awaited() == ["Bram"]


def test_a_message_to_someone_who_has_left_is_not_their_substitutes(desk):
    [message] = [one for one in desk.desk()["messages"] if one["to"] == "Dot"]
    ok(desk.ask("substitute", player="Dot", name="Dotty"))
    assert desk.ask("sent", to="Dot", mark=message["mark"]).status_code == 409
    assert "Outlaw" in desk.messages()["Dotty"]


def test_a_turns_draw_is_told_once_with_its_first_move(desk):
    desk.confirm("reshuffle", text=DECK)
    ok(desk.ask("substitute", player="Dot", name="Zoe"))
    assert "Ada draws" not in desk.reply()
    desk.paste("Ada", "I draw 2 Steals, and float both Misses.")
    reply = desk.reply()
    assert (reply.count("Ada draws"), "/(2)/" in reply) == (1, True)


def test_a_rewind_rerolls_nothing(server):
    roster = small().partition("Deck:")[0] + "Deck:\nShoot, Miss"
    roles = {"Bob": "Outlaw", "Cy": "Outlaw", "Dot": "Renegade"}
    desk, tables = DeskClient(server, roster=roster, roles=roles), set()
    for _ in range(3):
        desk.paste("Ann", "end turn")
        tables.add(table_in(desk.reply()))
        ok(desk.ask("rewind", step=desk.desk()["deeds"][0]["step"]))
    [table] = tables
    assert table.count("Shoot") > 10


def test_a_substitute_gets_the_secrets_and_none_of_the_orders(desk):
    desk.paste("Finn", "never answer a Duel", private=True)
    ok(desk.ask("nickname", player="Finn", nickname="Fishy"))
    desk.paste("Ada", "Float a Miss")
    desk.messages()
    ok(desk.ask("substitute", player="fishy", name="Zoe"))
    assert "Zoe takes over Finn Cole's seat" in desk.reply()
    messages = desk.messages()
    assert (list(messages), "Outlaw" in messages["Zoe"]) == (["Zoe"], True)
    ok(desk.ask("rewind", step=1))
    desk.paste("Ada", "Duel Zoe")
    assert (desk.awaited(), desk.desk()["players"][5]["nicknames"]) == (["Zoe"], [])


def test_a_seat_moves_between_post_and_browser(desk):
    old = desk.tokens["Cleo"]
    assert ok(desk.ask("substitute", player="Cleo", plays="post")) == {"links": []}
    assert (desk.get("view", old).status_code, list(desk.messages())) == (401, ["Cleo"])
    desk.take(ok(desk.ask("substitute", player="Ada", plays="browser"))["links"])
    ok(desk.move("Ada", "shoot Bram"))
    assert "both be called" in refusal(desk.ask("substitute", player="Ada", name="bram"))[1]


def test_nicknames_serve_in_posts_until_they_are_removed(desk):
    ok(desk.ask("nickname", player="Bram", nickname="Slim"))
    assert "already means Bram" in refusal(desk.ask("nickname", player="Dot", nickname="slim"))[1]
    assert "Bram" in desk.read("Ada", "Shoot Slim")["happens"][0]
    ok(desk.ask("nickname", player="Bram", nickname="slim", on=False))
    assert desk.read("Ada", "Shoot Slim")["refused"]
    assert desk.ask("nickname", player="Bram", nickname="slim", on=False).status_code == 404


def test_a_deadline_is_only_told_until_the_moderator_acts(server, clock):
    clock.now = 1_800_000_000.0
    desk = DeskClient.adopted(server, players=players(browser=["Ada"]), clock=2 * 86_400)
    reminder = "Reminder: Waiting for Ada to take their turn, by Sun 17 Jan 2027, 08:00 UTC."
    assert desk.desk()["reminder"][0].replace("\u200b", "") == reminder
    clock.now += 3 * 86_400
    server.restart()
    assert (desk.awaited(), desk.desk()["deeds"]) == (["Ada"], [])
    assert desk.ask("bot-move", player="Dot").status_code == 409
    ok(desk.ask("bot-move", player="Ada"))
    assert desk.reply().count("Ada is out of time") == 1
    assert "Ada" not in desk.awaited()


def test_a_pause_stops_posts(desk):
    ok(desk.post("pause", desk.host, on=True))
    answer = desk.ask("post", author="Ada", text="Shoot Bram")
    assert refusal(answer) == (409, "The game is paused.")
    ok(desk.post("pause", desk.host, on=False))
    desk.paste("Ada", "Shoot Bram")


def test_the_record_lists_the_moderators_entries_and_still_replays(desk):
    desk.confirm("reshuffle", text="\n".join(DECK.splitlines()[::-1]))
    desk.paste("Ada", "Shoot Bram")
    ok(desk.ask("substitute", player="Bram", name="Zoe: II"))
    ok(desk.ask("rewind", step=2))
    desk.confirm("correction", text="2) Zoe: II/S. Killer - [1/4]/()/(0)/(Miss)", turn="2")
    assert desk.finish()["finished"]
    record = assert_record_verifies(desk)
    entered = list(dict.fromkeys(entry.what for entry in record.by_hand))
    assert entered == ["roster and deck", "roles", "reshuffle", "substitute", "correction", "turn"]
    for what in "reshuffle", "correction", "roles":
        kept = [entry for entry in record.by_hand if entry.what != what]
        hidden = read_record(desk.get("record").text)
        hidden.by_hand[:] = kept
        assert first_difference(hidden) is not None


def test_a_game_that_a_slip_ended_can_be_rewound(desk):
    desk.confirm("correction", text="1) Ada/S. Lafayette - [0/5]/()/(0)/()")
    assert desk.desk()["over"]
    ok(desk.ask("rewind", step=1))
    assert "may have been seen" in desk.reply()
    assert (desk.awaited(), desk.view()["table"]["key"]) == (["Ada"], None)


def roles_of(desk):
    return {player["name"]: player["role"] for player in desk.desk()["players"][1:]}


def test_a_wrong_role_is_corrected_without_saying_whose_it_was(desk):
    assert "Deputy x1 too many" in refusal(desk.ask("correction", roles={"Bram": "Deputy"}))[1]
    desk.confirm("correction", roles={"bram": "deputy", "3": "Outlaw"})
    assert roles_of(desk) == ROLES | {"Bram": "Deputy", "Cleo": "Outlaw"}
    said = "Roles are put right, and each player is told theirs again."
    assert desk.reply().startswith(
        f"The moderator corrects the game. {said}\nAda is the Sheriff.\n\nRoster"
    )
    messages = desk.messages()
    assert sorted(messages) == sorted(set(ROLES) - {"Cleo"})
    assert "Bram is a Deputy." in messages["Bram"]
    assert "Outlaw." not in desk.desk(again=True)["messages"][1]["parts"][0]
    assert "Cleo is an Outlaw. Only you know this." in str(desk.view("Cleo")["log"])

    ok(desk.ask("rewind", step=1))
    assert "Roles are again as they were before" in desk.reply()
    assert "Bram (you): Outlaw" in desk.messages()["Bram"]
    assert (roles_of(desk), desk.messages()) == (ROLES, {})
    lines = desk.desk()["roster"].splitlines()
    desk.confirm("correction", text=f"{lines[4]} Renegade\n{lines[5]} Outlaw")
    desk.confirm("correction", roles={"Finn": "Deputy", "Dr": "Outlaw"})
    assert list(roles_of(desk).values())[2:] == ["Renegade", "Outlaw", "Deputy", "Outlaw"]
    desk.finish()
    assert_record_verifies(desk)


def test_roles_on_an_adopted_roster_count_and_stay_secret(server):
    lines = OPENING.splitlines()
    lines[2:8] = [f"{line} {role}" for line, role in zip(lines[2:8], ROLES.values(), strict=True)]
    desk = DeskClient(server, roster="\n".join(lines))
    assert (roles_of(desk), "Outlaw" in desk.reply()) == (ROLES, False)


def test_the_moderator_sees_and_corrects_hidden_cards_and_the_thread_does_not(server):
    desk = DeskClient.adopted(server, preset="table")
    roster = desk.desk()["roster"]
    assert "2) Bram/S. Killer - [4/4]/()/(0)/(Miss, Miss, Gun 4, Shoot)" in roster
    assert "changes nothing" in refusal(desk.ask("correction", text=desk.reply()))[1]
    desk.confirm("correction", text=roster.replace("Miss, Miss, Gun 4", "Miss, Gatling, Gun 4"))
    assert "Deck:\nMiss, Shoot, Shoot" in desk.desk()["roster"]
    desk.confirm("correction", text=desk.desk()["roster"].replace("\nMiss, Shoot", "\nShoot, Miss"))
    assert "Deck:\nShoot, Miss, Shoot" in desk.desk()["roster"]
    reply, seen = desk.reply(), desk.view()["view"]
    assert ("Bram's hand is put right" in reply, "The deck is put right" in reply) == (True, True)
    assert ("Gatling" in reply, "Miss" in reply, seen["discards"]) == (False, False, [])
    desk.finish()
    assert_record_verifies(desk)


@pytest.mark.parametrize("told_between", [True, False])
def test_a_substitute_is_written_to_and_of_by_her_own_name(desk, told_between):
    desk.paste("Ada", "Float 2 Misses, Shoot Bram, steal Gun 4 from Bram, equip Gun 4, end turn")
    if told_between:
        desk.reply()
    ok(desk.ask("substitute", player="Bram", name="Zoë"))
    message = desk.messages()["Zoë"]
    assert ("Zoë is an Outlaw" in message, "Bram" in message) == (True, False)
    thread = desk.reply() if told_between else ""
    desk.paste("Zoë", "Float a Miss")
    thread += desk.reply()
    assert "Bram draws" not in thread
    assert thread.index("Zoë takes over") < thread.index("Zoë draws") < thread.index("Zoë floats")


def test_a_link_is_due_until_it_is_sent_or_used(server):
    desk = DeskClient.adopted(server, players=players(browser=["Ada", "Bram"]))

    def due():
        return [player["name"] for player in desk.desk()["players"] if player["link_due"]]

    def renewed():
        return ok(desk.ask("substitute", player="Bram", plays="browser"))["links"][0]["mark"]

    server.restart()
    assert due() == ["Ada", "Bram"]
    ok(desk.move("Ada", "shoot Bram"))
    void, new = renewed(), renewed()
    ok(desk.ask("sent", to="Bram", mark=void))
    assert due() == ["Bram"]
    ok(desk.ask("sent", to="Bram", mark=new))
    assert due() == []


def test_the_thread_is_not_told_to_move_during_a_pause(desk):
    ok(desk.post("pause", desk.host, on=True))
    assert desk.reply().endswith("Waiting for Ada to take their turn, once the pause is over.")


@pytest.mark.parametrize("game", slow_except(GAMES, "shotgun"))
def test_those_who_are_out_are_marked(server, game):
    desk = DeskClient(server, game=game, players=players("Ann"), bots=3)
    assert not any(player["out"] for player in desk.desk()["players"])
    winners = desk.finish()["winners"]
    out = {player["seat"] for player in desk.desk()["players"] if player["out"]}
    assert set(winners) - out or not winners
    if game in ("bang", "shotgun"):
        assert out


def test_a_stored_game_stops_showing_the_hands_that_it_was_adopted_with(server):
    desk = DeskClient.adopted(server, preset="table", players=players(browser=["Cleo"]))
    desk.paste("Ada", "Shoot Dr. G")
    with closing(sqlite3.connect(server.database)) as db, db:
        for number, state in db.execute("SELECT number, state FROM moves").fetchall():
            saved = json.loads(zlib.decompress(state))
            hands = [sorted(player["hand"]) for player in saved["position"]["players"]]
            saved["format"], saved["position"]["known"] = 1, hands * 8
            old = zlib.compress(json.dumps(saved).encode())
            db.execute("UPDATE moves SET state = ? WHERE number = ?", (old, number))
    server.restart()
    for _ in range(2):
        for reader, own in ("Cleo", ["Cleo"]), (None, []):
            seen = desk.view(reader)["view"]
            assert [
                n for n, one in zip(seen["names"], seen["players"], strict=True) if one["hand"]
            ] == own
        desk.ask("rewind", step=1)
    assert desk.desk()["deeds"] == []
