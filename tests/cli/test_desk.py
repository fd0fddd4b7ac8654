"""The desk's commands, alone and beside a server on the same database."""

import json
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from websockets.sync.client import connect

from standoff.cli.forum.session import open_session
from standoff.storage.store import Store
from standoff.tables.desk import players as seats
from standoff.tables.registry import TableRegistry
from standoff.tables.requests import Nickname
from tests.forum.threads import EXAMPLE, OPENING
from tests.support.keys import fixed_keys
from tests.support.moderating import DUEL, ROLES, DeskClient, players
from tests.support.serving import Server, bearer, ok

ADOPT = ["adopt", EXAMPLE / "0-opening.txt", "--roles", ",".join(map("=".join, ROLES.items()))]


@pytest.fixture
def forum(run, monkeypatch):
    monkeypatch.setattr(
        "standoff.cli.forum.session.TableRegistry", partial(TableRegistry, new_key=fixed_keys())
    )
    return partial(run, "forum")


def test_a_terminal_shows_hidden_cards_to_the_moderator_and_corrects_roles(forum):
    forum(*ADOPT, "--preset", "table")
    line = "4) Dot/V. Sam - [2/4]/()/(0)/(Miss, Miss, Prison, Shoot)"
    shown = forum("correct", "-y", typed=line, terminal=True)
    assert ("Miss, Miss, Gun 4, Shoot" in shown.err, "Miss" in shown.out) == (True, False)
    told = forum("correct", "--roles", "Bram=Deputy,Cleo=Outlaw", "-y", terminal=True)
    assert "Roles are put right" in told.out
    assert "Bram is a Deputy." in forum("messages", "Bram").out


def test_a_new_game_keeps_its_messages_apart_from_its_opening_post(forum):
    made = forum(
        "new", "bang", "Ann", "Bob", "--browser", "Cy", "--bots", 1, "--format", "bbcode",
        "--clock", "2 days", "--moderator", "Max",
    )  # fmt: skip
    assert made.out.startswith("[b]")
    assert "Private message to" not in made.out
    assert "#seat=" not in made.out
    assert "Send this to Cy only: http://127.0.0.1:8000/?t=" in made.err
    messages = json.loads(forum("messages", "--json").out)
    assert sorted(message["to"] for message in messages) == ["Ann", "Bob"]
    assert forum("messages").out == ""
    assert forum("messages", "ann").out.startswith("[b]Private message to Ann[/b]")
    assert forum("reply").out == made.out
    assert " UTC." in forum("remind").out
    assert "gets no messages" in forum("messages", "Cy", status=2).err


def test_a_game_is_moderated_from_adoption_to_its_verified_record(run, forum, tmp_path):
    forum(*ADOPT)
    unasked = forum("post", "ada", typed=DUEL.encode("utf-16"), status=1)
    assert ("add --yes" in unasked.err, unasked.out) == (True, "")
    assert "Waiting for Finn Cole" in forum("post", "ada", "-y", typed=DUEL).out
    assert "Steal Gun 4" in forum("status").out
    forum("nickname", "Finn", "Fishy")
    assert "Waiting for Bram" in forum("post", "fishy", "-y", typed="I take the hit").out
    twice = forum("post", "ada", "-y", typed=DUEL, status=2)
    assert ("applied before" in twice.err, twice.out) == (True, "")
    forum("post", "Bram", "-y", typed="Float a Miss")
    assert "add --again" in forum("post", "Bram", "-y", typed="Float a Miss", status=1).err
    assert "/(2)/" in forum("post", "Bram", "-y", "--again", typed="Float a Miss").out
    refused = forum("post", "Bram", "-y", typed="Shoot Finn\x1b[2J", status=2)
    assert "line 1" in refused.out
    assert "\x1b" not in refused.out + refused.err
    last = json.loads(forum("status", "--json").out)["deeds"][-1]["step"]
    assert f" {last} " in forum("rewind").out
    assert "rewinds the game" in forum("rewind", last).out
    assert "goes to EJ" in forum("correct", "--turn", "ej", "-y", terminal=True).out
    line = "4) Dot/V. Sam - [2/4]/()/(0)/(Miss, Miss, Prison, Shoot)"
    both = forum("correct", "--turn", "dot", "-y", typed=line).out
    assert "Dot has 2/4 lives, not 4/4. The turn goes to Dot." in both
    deck = json.loads(forum("status", "--json").out)["roster"].partition("Deck:")[2]
    assert "reshuffled" in forum("reshuffle", "-y", typed=deck).out
    assert "lets a bot play for Dot" in forum("bot-move", "Dot").out
    assert "2,000. Webhook: on" in forum("settings", "--format", "discord", "--webhook").err
    assert "due to Zoe" in forum("substitute", "Dr", "Zoe").err
    assert "when the game is over" in forum("record", tmp_path / "game.json", status=2).err
    for seat in range(1, 8):
        if not json.loads(forum("status", "--json").out)["over"]:
            forum("substitute", seat, "--plays", "bot")
    forum("record", tmp_path / "game.json")
    assert "File exists" in forum("record", tmp_path / "game.json", status=2).err
    verified = run("verify", tmp_path / "game.json").out
    assert "the moves give the same game" in verified
    assert all(f'"{what}":' in verified for what in ("roles", "reshuffle", "turn", "substitute"))


def test_a_terminal_is_asked_for_each_role_and_before_a_post_is_applied(forum):
    opening, post = EXAMPLE / "0-opening.txt", EXAMPLE / "1-ada.txt"
    assert "still needed for Bram, Cleo" in forum("adopt", typed=OPENING, status=2).err
    asked = forum("adopt", opening, typed="\n".join(["mayor", *ROLES.values()]), terminal=True)
    assert asked.err.count("Bram's role") == 2
    assert "Nothing was applied" in forum("post", 1, post, typed="n", terminal=True, status=1).err
    assert "as a file" in forum("post", 1, typed="x" * 4095, terminal=True, status=2).err
    assert "answer the Duel" in forum("post", 1, post, typed="\n", terminal=True).out


def test_a_doubtful_post_is_refused_with_a_question_for_the_thread(forum):
    forum(*ADOPT)
    asked = forum("post", "Ada", "--yes", typed="Ruled out:\nShoot Bram", status=2)
    assert '"Ruled out"' in asked.out
    assert "2) Bram/S. Killer - [4/4]" in forum("reply").out


def test_the_table_must_be_named_only_if_several_are_under_way(forum, tmp_path):
    assert "There is no database" in forum("status", status=2).err
    assert list(tmp_path.iterdir()) == []
    forum(*ADOPT)
    forum("new", "shotgun", "Ann", "Bob")
    first, second = json.loads(forum("desks", "--json").out)
    assert (first["game"], second["id"] in forum("remind", status=2).err) == ("bang", True)
    assert "Ada" in forum("remind", "--table", first["id"]).out
    assert "no desk" in forum("remind", "--table", "nowhere", status=2).err
    assert "--clock takes" in forum("new", "bang", "--clock", "soon", status=2).err


def test_a_change_that_is_overtaken_is_made_again_on_top(forum, tmp_path, monkeypatch):
    forum(*ADOPT)
    save, db = Store.save, str(tmp_path / "standoff.db")

    def name(player, nickname):
        with open_session(db) as session:
            session.choose(None)
            session.do(seats.nickname, Nickname(player=player, nickname=nickname))

    async def overtaken(store, *changes):
        monkeypatch.setattr(Store, "save", save)
        with ThreadPoolExecutor(1) as other:
            other.submit(name, "Ada", "Boss").result()
        await save(store, *changes)

    monkeypatch.setattr(Store, "save", overtaken)
    name("Bram", "Slim")
    listed = json.loads(forum("status", "--json").out)["players"]
    assert [player["nicknames"] for player in listed[:2]] == [["Boss"], ["Slim"]]


@pytest.mark.slow
def test_commands_and_a_running_server_share_a_table(forum, tmp_path):
    with Server(tmp_path) as server:
        desk = DeskClient.adopted(server, players=players(browser=["Finn"]))
        address = f"ws://127.0.0.1:{server.port}{desk.path}/live"
        headers = bearer(desk.tokens["Finn Cole"])
        with connect(address, additional_headers=headers, proxy=None) as socket:
            assert json.loads(socket.recv(30))["prompt"] is None
            forum("post", "Ada", "-y", typed=DUEL)
            prompt = json.loads(socket.recv(30))["prompt"]
            socket.send(json.dumps({"prompt": prompt, "move": "take the hit"}))
            while json.loads(socket.recv(30))["type"] != "stored":
                pass
        assert "Waiting for Bram" in forum("reply").out

        def chatter():
            for number in range(6):
                ok(desk.ask("nickname", player="Dot", nickname=f"Dotty{number}"))

        with ThreadPoolExecutor(1) as pool:
            by_http = pool.submit(chatter)
            for number in range(3):
                forum("nickname", "EJ", f"Jay{number}")
            by_http.result()
        assert [len(one["nicknames"]) for one in desk.desk()["players"][3:5]] == [6, 3]
        token = forum("link").out.strip().partition("#key=")[2]
        assert [desk.get("desk", key).status_code for key in (desk.host, token)] == [401, 200]
        assert server.errors() == ""


def test_the_bots_level_is_chosen_at_the_start_and_changed_later(forum, tmp_path):
    def bots():
        with open_session(str(tmp_path / "standoff.db")) as session:
            return {person.bot for table in session.desks() for person in table.people} - {None}

    forum("new", "raygun", "Ann", "--bots", 1, "--level", "easy")
    assert bots() == {"careless"}
    assert "Did you mean hard?" in forum("settings", "--level", "hart", status=2).err
    forum("settings", "--level", "normal")
    assert bots() == {"heuristic"}
