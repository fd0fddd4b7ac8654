import hashlib

import pytest

from standoff.engine.state import State
from standoff.registry import GAMES
from standoff.tables.replay import StoryLine, select_highlights
from tests.forum.threads import OPENING
from tests.support.moderating import assert_record_verifies
from tests.support.serving import TableClient, ok, refusal, rows, wait_for


def won_by(winner, table):
    ok(table.move(winner, "bid 50"))
    for name in table.tokens:
        ok(table.move(name, "lock"))
    ok(table.move(winner, "claim 0,0"))
    return table


def toy(server, names=("Ann", "Bob"), **more):
    return TableClient(server, names, game="toy", players=len(names), **more).start()


def test_the_key_is_promised_at_the_start_and_shown_to_nobody_until_the_end(server):
    table = TableClient(server, ["Ann", "Bob"], game="toy", players=2)
    promised = table.view()["table"]["fingerprint"]
    [(key,)] = rows(server, "SELECT shuffle_key FROM tables")
    ok(table.start().about("Ann", "host", table.host))
    for token in None, *table.tokens.values():
        for route in "story", "replay", "record":
            assert table.get(route, token).status_code == 409
        for route in "view", "summary", "hint":
            assert key.hex() not in table.get(route, token).text
    assert won_by("Ann", table).view()["table"]["key"] == key.hex()
    assert hashlib.sha256(key).hexdigest() == promised


def test_the_replay_shows_each_seat_what_it_saw_and_runs_no_move(server, monkeypatch):
    table, seen = toy(server), []
    for name, move in ("Ann", "bid 9"), ("Ann", "lock"), ("Bob", "lock"), ("Ann", "claim 0,0"):
        seen.append([table.view(viewer) for viewer in ("Ann", "Bob", None)])
        ok(table.move(name, move))
    server.restart()
    monkeypatch.delattr(State, "play")
    for step, documents in enumerate(seen):
        for then in documents:
            seat = {} if then["seat"] is None else {"seat": then["seat"]}
            frame = ok(table.get("replay", step=step, earlier=True, **seat))
            assert (frame["view"], frame["waiting"]) == (then["view"], then["waiting"])
            assert frame["earlier"] + frame["log"] == then["log"]
    ann, bob = (table.person(name)["seat"] for name in table.tokens)
    bids = [ok(table.get("replay", step=1, seat=seat))["log"][0]["text"] for seat in (ann, bob)]
    assert bids == ["Ann: bid 9.", "Ann: bid."]
    assert refusal(table.get("replay", step=10**30))[1].endswith("steps run 0 to 4.")
    assert refusal(table.get("replay", seat=2)) == (422, "There is no seat 2: seats run 0 to 1.")


def test_the_story_leaves_out_secrets_and_what_was_taken_back(server):
    table = toy(server)
    ok(table.move("Bob", "lock"))
    ok(table.post("undo", table.tokens["Bob"]))
    told = ok(won_by("Ann", table).get("story"))
    assert [(line["step"], line["text"]) for line in told["story"]] == [
        (3, "Ann: bid."),
        (4, "Ann: lock."),
        (5, "Bob: lock."),
        (5, "Ann: sold."),
        (6, "Ann: claim 0,0."),
    ]
    assert {one["name"]: one["won"] for one in told["reveal"]} == {"Ann": True, "Bob": False}


@pytest.mark.parametrize("game", GAMES)
def test_every_game_stopped_at_its_cap_has_a_story_a_replay_and_a_true_record(server, game):
    table = TableClient(server, game=game, rules={"cap": 25}).start()
    wait_for(lambda: ok(table.get("summary"))["status"] == "over")
    told, end = ok(table.get("story")), table.view()
    assert told["story"][-1]["text"] == end["log"][-1]["text"]
    assert [one["name"] for one in told["reveal"]] == end["view"]["names"]
    last = ok(table.get("replay"))["last"]
    frame = ok(table.get("replay", step=last))
    assert (frame["view"], frame["aids"]) == (end["view"], end["aids"])
    disposition = table.get("record").headers["content-disposition"]
    assert f'filename="standoff-{game}-{table.id}.json"' in disposition
    assert_record_verifies(table)


def test_the_reveal_gives_every_role_and_a_long_story_keeps_its_rare_lines(server):
    table = TableClient(server, opening=OPENING, rules={"cap": 25}).start()
    wait_for(lambda: table.view()["result"])
    facts = [one["facts"] for one in ok(table.get("story"))["reveal"]]
    assert facts[0] == {"role": "Sheriff", "character": "S. Lafayette"}
    assert [one["role"] for one in facts].count("Outlaw") == 3
    kinds = ["hurt", "died", *["hurt"] * 30, "ended"]
    lines = [StoryLine("", {"kind": kind}, step) for step, kind in enumerate(kinds)]
    assert [line.step for line in select_highlights(lines)] == [1, *range(22, 33)]
