import pytest

from tests.forum.threads import OPENING
from tests.support.serving import TableClient, ok


def test_views_are_pushed_and_moves_are_taken(server):
    table = TableClient(server, ["Ada", "Bram"], opening=OPENING).start()
    with table.connect("Ada") as ada, table.connect() as watcher:
        first = ada.receive_json()
        assert (first, watcher.receive_json()) == (table.view("Ada"), table.view())
        ada.send_json({"prompt": first["prompt"], "move": "shoot Dot"})
        assert ada.receive_json() == {
            "type": "refused",
            "detail": "Dot is at distance 3 and your range is 1.",
        }
        ada.send_text("{")
        assert ada.receive_json()["type"] == "refused"
        ada.send_json({"prompt": first["prompt"], "move": "float Miss"})
        assert [ada.receive_json()["type"] for _ in range(2)] == ["view", "stored"]
        assert [line["text"] for line in watcher.receive_json()["log"]] == ["Ada floats a Miss."]
        watcher.send_json({"prompt": 2, "move": "end turn"})
        assert watcher.receive_json()["detail"] == "Only a seated player can move."


def test_a_browser_gives_its_token_as_a_subprotocol(server):
    table = TableClient(server, ["Bram", "Ada"], opening=OPENING).start()
    protocols = ["standoff", f"bearer.{table.tokens['Bram']}"]
    with server.http.websocket_connect(
        f"{table.path}/live?since=1", subprotocols=protocols
    ) as bram:
        seen = bram.receive_json()
        assert (bram.accepted_subprotocol, seen["seat"], seen["log_from"]) == ("standoff", 1, 1)


def test_an_extra_needs_no_prompt_changes_none_and_is_pushed_to_nobody_else(server):
    table = TableClient(server, ["Ann", "Bob"], game="toy", players=2).start()
    prompt = table.view("Ann")["prompt"]
    with table.connect("Bob") as bob:
        bob.receive_json()
        assert table.post("moves", table.tokens["Ann"], move="ink red").status_code == 200
        assert (table.view("Ann")["view"]["ink"], table.view("Ann")["prompt"]) == ("red", prompt)
        table.move("Ann", "lock")
        assert [line["text"] for line in bob.receive_json()["log"]] == ["Ann: lock."]


def test_a_refused_move_makes_no_work_for_other_sockets(server):
    table, woken = TableClient(server, ["Ann"]), []
    with table.connect() as watcher:
        watcher.receive_json()
        table.live().subscribers.add(lambda: woken.append(1))
        assert pushed_before_a_pong(watcher) == []
        woken.clear()
        watcher.send_json({"prompt": 1, "move": "x"})
        assert (watcher.receive_json()["type"], woken) == ("refused", [])


def test_others_see_who_is_connected(server):
    table = TableClient(server, ["Ann"])

    def here(seen):
        return seen["table"]["people"][0]["here"]

    with table.connect() as watcher:
        assert not here(watcher.receive_json())
        with table.connect("Ann"):
            assert here(watcher.receive_json())
            with table.connect("Ann") as second_device:
                second_device.receive_json()
            assert here(table.view())
        assert not here(watcher.receive_json())


def pushed_before_a_pong(socket):
    socket.send_json({"type": "ping"})
    return list(iter(socket.receive_json, {"type": "pong"}))


@pytest.mark.parametrize("end", ["refused", "expired"])
def test_the_end_of_an_undos_offer_is_not_pushed_by_a_secret_setting(
    server, clock, monkeypatch, end
):
    monkeypatch.setattr("standoff.tables.undo.move_refusal", lambda *_: "It stands.")
    table = TableClient(server, ["Ann", "Bob"], game="toy", players=2, clock=30).start()
    ok(table.move("Ann", "bid 5"))
    with table.connect("Ann") as ann:
        assert ann.receive_json()["can_undo"]
        if end == "refused":
            assert table.post("undo", table.tokens["Ann"]).status_code == 409
            assert [view["can_undo"] for view in pushed_before_a_pong(ann)] == [False]
        else:
            clock.now += 29
        assert not table.view("Ann")["can_undo"]
        ok(table.post("moves", table.tokens["Bob"], move="ink red"))
        assert pushed_before_a_pong(ann) == []
