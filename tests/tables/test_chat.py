from standoff.storage import writes
from tests.storage.stored import sql
from tests.support.serving import TableClient, ok, refusal


def say(table, name, text):
    return table.post("chat", table.tokens[name], text=text)


def test_everyone_reads_the_chat_and_a_socket_gets_each_line_once(server):
    table = TableClient(server, ["Ann"])
    taunt = ok(server.http.get("/api/games/bang"))["taunts"][0]
    ok(say(table, "Ann", " <b>hi</b>\n🤠\u202e\0 "))
    with table.connect() as watcher:
        (first,) = watcher.receive_json()["chat"]
        ok(table.post("chat", table.host, text=taunt))
        (second,) = watcher.receive_json()["chat"]
    assert [(line["name"], line["text"]) for line in (first, second)] == [
        ("Ann", "<b>hi</b> 🤠"),
        ("Host", taunt),
    ]
    server.restart()
    assert table.view()["chat"] == [first, second]


def test_bad_chat_is_refused_with_the_cause(server):
    table = TableClient(server, ["Ann"])
    assert refusal(say(table, "Ann", " \u200b\n")) == (422, "Type something to say first.")
    assert refusal(say(table, "Ann", "x" * 301))[1].endswith("300 characters at most, not 301.")
    assert refusal(table.post("chat", text="psst")) == (
        401,
        "Only players and the host can chat. You can still read it.",
    )
    assert table.view()["chat"] == []


def test_a_flood_stops_only_its_sender_and_only_for_as_long_as_it_says(clock, server):
    table = TableClient(server, ["Ann", "Bob"])
    for _ in range(5):
        ok(say(table, "Ann", "hello"))
        clock.now += 1.5
    flood = say(table, "Ann", "hello")
    assert refusal(flood) == (
        429,
        "That is 5 lines in 10 seconds. You can chat again in 3 seconds.",
    )
    ok(say(table, "Bob", "hush"))
    clock.now += int(flood.headers["retry-after"])
    ok(say(table, "Ann", "sorry"))


def test_only_the_newest_lines_are_stored(either_server, monkeypatch, db):
    monkeypatch.setattr(writes, "KEPT_CHAT", 3)
    quiet, loud = (TableClient(either_server, ["Ann"]) for _ in range(2))
    for table, lines in (quiet, 1), (loud, 5):
        for number in range(lines):
            ok(say(table, "Ann", f"line {number}"))
    assert sorted(sql(db, "SELECT number FROM chat")) == [(0,), (2,), (3,), (4,)]
