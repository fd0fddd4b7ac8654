"""Tables and desks that play with an uploaded pack."""

import asyncio
import gc
import json
import random
import weakref
import zlib

import pytest

import standoff
from standoff.engine.packs import library
from standoff.engine.packs.library import LONGEST_PACK
from standoff.registry import GAMES
from standoff.tables import cpu_quota
from standoff.tables.limits import read_limits
from standoff.tables.registry import tables_to_evict
from tests.packs.random_packs import WITH_PACKS
from tests.support.moderating import DeskClient, assert_record_verifies, players
from tests.support.serving import TableClient, ok, refusal, rows, wait_for
from tests.tables.test_bots import no_search_timeout, quick_search  # noqa: F401
from tests.tables.test_next_game import following

MARK = "only in the text"
HEAD = f'# {MARK}\ngame = "raygun"\nname = "Our box"\nabout = "From the attic."\n'
BOX = f"""{HEAD}extends = "standard"
[cards."Гром <b>"]
like = "Supernova"
copies = 20
also = ["Thunder"]
[cards.Supernova]
copies = 0
"""
JSON = {"Content-Type": "application/json"}
EVERY_GAME = pytest.mark.parametrize("game", WITH_PACKS)


def example(game, number=0):
    return f'# {MARK} {number}\ngame = "{game}"\nname = "Our box"\nextends = "example"\n'


def table_with(server, pack=BOX, names=("Ann", "Bob"), game="raygun", rules=(), **table):
    seats = max(len(names), GAMES[game].setup.min_players)
    settings = {"players": seats, "rules": {"pack": pack, **dict(rules)}} | table
    return TableClient(server, names, game=game, **settings)


def check(server, pack, game="raygun"):
    return server.http.post(
        f"/api/games/{game}/packs", content=json.dumps({"pack": pack}), headers=JSON
    )


def copies(pack):
    return {face["name"]: face["copies"] for face in pack["faces"]}


def crowd_out(game_id):
    """Leaves no cache of recent packs or rules with what it had."""
    game = GAMES[game_id]
    for cap in range(100, 170):
        standoff.new_match(game_id, seed=1, rules={"cap": cap})
    for cache in "_loaded", "_numbers", "_changed":
        getattr(game.setup.packs, cache).cache_clear()


def leave_to_the_bots(table):
    """A person's move could race a bot's."""
    ok(table.about("Ann", "stand-in", table.tokens["Ann"], on=True))
    wait_for(lambda: table.view("Ann")["result"])


@pytest.fixture
def parses(monkeypatch):
    """For each user's pack that is parsed: whether that was on the event loop, and who pays."""
    found, parse = [], library.parse_toml

    def noting(text, what):
        if MARK in text:
            found.append((asyncio._get_running_loop() is not None, cpu_quota.CURRENT.get()))
        return parse(text, what)

    monkeypatch.setattr(library, "parse_toml", noting)
    return found


def test_a_table_keeps_its_pack_through_a_restart_an_export_and_a_backup(
    run, either_server, db, tmp_path
):
    table, rng = table_with(either_server, rules={"cap": 40}).start(), random.Random(1)
    for _ in range(6):
        table.step(rng)
    before = table.view("Ann"), ok(table.get("pack"))
    run("export", table.id, "--db", db)
    run("import", *tmp_path.glob("standoff-table-*.json"), "--db", "imported.db")
    run("backup", "backup.db", "--db", "imported.db")
    run("restore", "backup.db", "--db", db, "--yes")
    either_server.restart()
    assert (table.view("Ann"), ok(table.get("pack"))) == before
    table.finish(rng)
    (tmp_path / "record.json").write_text(table.get("record").text, "utf-8")
    run("verify", "record.json")
    record = assert_record_verifies(table)
    assert record.rules["pack"] == record.final["rules"]["pack"] == BOX


@EVERY_GAME
def test_the_text_is_stored_once_and_is_in_no_view(server, game):
    table = table_with(server, example(game), game=game, rules={"cap": 12})
    assert table.view()["table"]["changed_rules"] == {"pack": "(a file)", "cap": 12}
    with table.start().connect("Ann") as socket:
        sent = [socket.receive_text()]
    table.finish(random.Random(1))
    sent += [table.get(route, step=3, seat=0).text for route in ("view", "replay")]
    for text in sent:
        assert json.loads(text)["view"]["rules"]["pack"] == "(a file)"
        assert MARK not in text
    states = [zlib.decompress(state) for (state,) in rows(server, "SELECT state FROM moves")]
    assert len(states) > 12 and not any(MARK.encode() in state for state in states)
    assert ok(table.get("pack"))["pack"]["text"] == example(game)
    assert_record_verifies(table)


def test_a_table_describes_its_own_cards_with_its_house_rules(server):
    changes = {"weapons.гром_<b>": 7, "cards.Black Hole.power": 1234}
    content = ok(table_with(server, rules=changes).get("pack"))
    pack, usual = content["pack"], ok(table_with(server, "standard").get("pack"))
    assert (pack["name"], pack["about"], pack["text"]) == ("Our box", "From the attic.", BOX)
    assert copies(pack)["Гром <b>"] == 7 and "Supernova" not in copies(pack)
    assert "Гром <b>" in content["glossary"]["weapons"].keys() - usual["glossary"]["weapons"].keys()
    assert {"weapons.гром_<b>", "cards.black_hole.power"} < {
        one["key"] for one in content["house_rules"]
    }
    again = ok(check(server, usual["pack"]["text"]))["pack"]
    assert again["fingerprint"] == usual["pack"]["fingerprint"] != pack["fingerprint"]


def test_a_game_without_packs_has_a_glossary_all_the_same(server):
    assert ok(TableClient(server, game="toy").get("pack"))["pack"] is None
    assert ok(server.http.get("/api/games/toy/packs")) == []
    assert refusal(check(server, "standard", "toy"))[0] == 422
    assert refusal(check(server, "standard", "chess"))[0] == 404


@EVERY_GAME
def test_every_built_in_pack_is_listed_and_passes_the_check(server, game):
    listed = ok(server.http.get(f"/api/games/{game}/packs"))
    assert [one["id"] for one in listed] == list(GAMES[game].setup.packs.built_in)
    for one in listed:
        assert ok(check(server, one["id"], game))["pack"]["about"] == one["about"] != ""


def test_a_pack_too_small_for_a_full_table_passes_with_a_warning(server):
    small = f"{HEAD}[cards.Zapper]\ncopies = 6\npower = 1000\n"
    small += '[cards.Zinger]\nlike = "Zapper"\npower = 2000\n'
    assert ok(check(server, BOX))["warning"] is None
    assert "a table of 5 could not start. Dealing" in ok(check(server, small))["warning"]
    assert table_with(server, small).start().view()["table"]["status"] == "playing"


@pytest.mark.parametrize(
    ("pack", "cause"),
    [
        ("", "must be standard"),
        ("standrad", "must be standard"),
        ("\n", "The pack is empty."),
        ("name = \n", "line 1"),
        ('game = "bang"\n', "for the game"),
        (BOX + "powr = 3\n", "Did you mean power?"),
        (BOX + '[cards.A1]\nlike = "B1"\n[cards.B1]\nlike = "A1"\n', "circle"),
        (BOX + "#" * LONGEST_PACK, "the limit is 60,000"),
        (BOX + "# \0\n", "not valid TOML"),
        (BOX + "# \ud800\n", "nicode"),
        (BOX + "note = " + "[" * 5000, "nested too deeply"),
    ],
    ids=lambda value: ascii(value[-20:]),
)
def test_a_bad_pack_is_refused_with_its_cause_wherever_it_is_sent(server, pack, cause):
    over = table_with(server, rules={"cap": 1}).start()
    over.finish(random.Random(1))
    rules, desk = {"rules": {"pack": pack}}, {"moderator": "Max", "players": players("Al", "Bo")}
    headers = JSON | {"Authorization": f"Bearer {over.host}"}
    answers = [check(server, pack)] + [
        server.http.post(path, content=json.dumps({"game": "raygun"} | body), headers=headers)
        for path, body in [
            ("/api/tables", rules),
            ("/api/desks", rules | desk),
            (f"{over.path}/next", rules),
        ]
    ]
    for status, detail in map(refusal, answers):
        assert status == 422 and cause in detail
    assert rows(server, "SELECT count(*) FROM tables") == [(1,)]


def test_a_pack_can_name_no_file_of_the_servers(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (file := tmp_path / "mine.toml").write_text(BOX, "utf-8")
    paths = [str(file), str(file.with_suffix("")), "mine.toml", "mine", "../packs/standard"]
    for path in paths:
        for pack in path, f"{HEAD}extends = {json.dumps(path)}\n":
            made = server.http.post("/api/tables", json={"game": "raygun", "rules": {"pack": pack}})
            assert check(server, pack).status_code == made.status_code == 422


def test_checks_are_limited_in_size_and_in_number(server, clock):
    server.restart(limits=read_limits(["pack-checks=2"]))
    assert check(server, "#" * 300_000).status_code == 413
    assert [check(server, pack).status_code for pack in (BOX, "bad", BOX)] == [200, 422, 429]


def test_the_longest_pack_of_the_widest_characters_fits_in_a_request(server):
    pack = BOX + "#" + "🂡" * (LONGEST_PACK - len(BOX) - 1)
    assert ok(table_with(server, pack).get("pack"))["pack"]["text"] == pack


def test_the_next_game_keeps_the_pack_unless_another_is_named(server):
    table = table_with(server, rules={"cap": 1}).start()
    for wish, name in [
        ({}, "Our box"),
        ({"preset": "standard", "rules": {"cap": 1}}, "Our box"),
        ({"rules": {"cap": 1, "pack": "example"}}, "Example"),
    ]:
        table.finish(random.Random(1))
        table = following(table, table.host, start=True, **wish)
        assert ok(table.get("pack"))["pack"]["name"] == name
    table.finish(random.Random(1))
    other = following(table, table.host, game="shotgun")
    assert other.view()["table"]["changed_rules"] == {}


@pytest.mark.usefixtures("no_search_timeout")
def test_hints_and_hard_bots_know_the_new_cards(server, caplog):
    table = table_with(server, names=["Ann"], bot="hard", rules={"cap": 8}).start()
    options = [one["text"] for one in table.view("Ann")["options"]]
    assert any("Гром <b>" in text for text in options)
    assert ok(table.get("hint", table.tokens["Ann"]))["text"] in options
    assert ok(table.get("advice", table.tokens["Ann"]))["moves"][0]["tries"] > 0
    leave_to_the_bots(table)
    assert "search" in {step.bot for step in assert_record_verifies(table).steps}
    assert "failed" not in caplog.text


def test_a_move_is_undone_after_a_restart(server):
    table = table_with(server, names=("Ann", "Bob", "Cy")).start()
    before = table.view("Ann")["view"]
    ok(table.move("Ann", "pick thunder"))
    server.restart()
    ok(table.post("undo", table.tokens["Ann"]))
    assert table.view("Ann")["view"] == before


def test_a_desk_reads_a_new_card_and_posts_no_text(server):
    desk = DeskClient(server, game="raygun", players=players("Ann", "Bob"), rules={"pack": BOX})
    server.restart()
    assert MARK not in json.dumps(desk.desk())
    desk.paste("Ann", "I pick Thunder", private=True)
    assert desk.awaited() == ["Bob"]
    ok(desk.ask("rewind", step=1))
    assert desk.awaited() == ["Ann", "Bob"]


def test_a_pack_is_parsed_off_the_event_loop_and_charged_to_its_sender(server, parses):
    def new(kind):
        return {"pack": example("raygun", kind), "cap": 1}

    ok(check(server, new("check")["pack"]))
    DeskClient(server, game="raygun", players=players("Ann", "Bob"), rules=new("desk"))
    table = table_with(server, rules=new("table")).start()
    table.finish(random.Random(1))
    table = following(table, table.host, rules=new("next"), start=True)
    server.restart()
    crowd_out("raygun")
    table.view()
    assert len(parses) == 5
    assert all(quota is not None and not is_on_loop for is_on_loop, quota in parses)


@EVERY_GAME
def test_no_move_parses_a_pack_again(server, parses, game):
    server.restart(limits=read_limits(["off"]))
    table = table_with(server, example(game, "kept"), ["Ann"], game, {"cap": 30}).start()
    wait_for(lambda: (seen := table.view("Ann"))["prompt"] or seen["result"])
    crowd_out(game)
    parses.clear()
    assert table.move("Ann", "nonsense").status_code in (409, 422)
    leave_to_the_bots(table)
    ok(table.get("replay", step=2))
    assert parses == []


def test_a_tables_own_pack_counts_toward_its_memory(server):
    usual, own = table_with(server, "standard").live(), table_with(server).live()
    assert list(tables_to_evict([usual, own], 300)) == [own]


def test_what_is_built_from_a_pack_is_freed():
    game = GAMES["raygun"]
    rules = game.house_rules(2, None, {"pack": example("raygun", "freed")})
    game.glossary(rules)
    vars(rules)["witness"] = witness = random.Random()
    vars(rules)["cycle"], witness = rules, weakref.ref(witness)
    del rules
    crowd_out("raygun")
    gc.collect()
    assert witness() is None
