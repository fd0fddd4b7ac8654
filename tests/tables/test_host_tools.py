from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.forum.threads import OPENING
from tests.support.moderating import DeskClient
from tests.support.serving import TableClient, ok, refusal, rows, wait_for, why_closed


def hosted_by(name, server, others, **table):
    table = TableClient(server, **table)
    table.tokens[name] = ok(table.post("seats", table.host, name=name, host=True))["token"]
    table.tokens |= {other: ok(table.join(other))["token"] for other in others}
    return table


@pytest.fixture
def table(clock, server):
    return hosted_by("Ada", server, ["Bram", "Cleo"], opening=OPENING).start()


def test_a_duels_target_leaves_and_then_the_host(clock, table):
    ada, cleo = table.tokens["Ada"], table.tokens["Cleo"]
    with table.connect("Ada"):
        with table.connect("Bram") as bram:
            bram.receive_json()
            ok(table.move("Ada", "duel Bram"))
            clock.now += 3600
            assert "still connected" in refusal(table.about("Bram", "stand-in", ada, on=True))[1]
        wait_for(lambda: not table.person("Bram")["here"])
        clock.now += 12
        assert refusal(table.about("Bram", "stand-in", ada, on=True)) == (
            409,
            "Bram was here just now. Try again in 18 seconds.",
        )
        clock.now += 18
        assert table.about("Bram", "stand-in", cleo, on=True).status_code == 403
        ok(table.about("Bram", "stand-in", ada, on=True))
        wait_for(lambda: table.view()["waiting"] == [0])
    wait_for(lambda: not table.view()["table"]["host_here"])
    assert refusal(table.about("Ada", "stand-in", cleo, on=True))[1].endswith("can in 30 seconds.")
    clock.now += 30
    assert table.about("Ada", "stand-in", None, on=True).status_code == 401
    ok(table.about("Ada", "stand-in", cleo, on=True))
    wait_for(lambda: table.view()["waiting"] == [2])
    bram = table.view("Cleo")["view"]["players"][1]
    assert bram["role"] is None or bram["life"] == 0
    ok(table.about("Bram", "stand-in", table.tokens["Bram"], on=False))
    assert table.view("Bram")["view"]["players"][1]["role"]
    assert table.notices() == [
        "Ada seats a stand-in bot for Bram.",
        "Cleo seats a stand-in bot for Ada.",
        "Bram is back.",
    ]


def test_a_move_takes_the_seat_back_and_a_restart_does_not(server, table):
    server.restart(bot_delay=3600)
    ok(table.about("Ada", "stand-in", table.tokens["Ada"], on=True))
    server.restart(bot_delay=3600)
    assert table.person("Ada")["stand_in"]
    ok(table.move("Ada", "float Miss"))
    assert (table.person("Ada")["stand_in"], table.notices()[-1]) == (False, "Ada is back.")


def test_bots_wait_out_a_pause_which_a_player_can_end_for_a_host_who_left(clock, server, table):
    ok(table.post("pause", table.host, on=True))
    ok(table.about("Ada", "stand-in", table.tokens["Ada"], on=True))
    server.restart()
    assert table.post("pause", table.tokens["Bram"], on=False).status_code == 403
    clock.now += 30
    assert table.post("pause", table.tokens["Bram"], on=True).status_code == 403
    assert table.view()["view"]["decisions"] == 0
    ok(table.post("pause", table.tokens["Bram"], on=False))
    wait_for(lambda: table.view()["view"]["decisions"])


def test_a_host_with_days_for_a_move_has_not_left_overnight(clock, server):
    table = hosted_by("Ann", server, ["Bob"], game="toy", clock=3 * 86400).start()
    clock.now += 8 * 3600
    answer = table.about("Ann", "stand-in", table.tokens["Bob"], on=True)
    assert refusal(answer)[1].endswith("If they stay away, you can in about 3 days.")


def until_a_stand_in(table, name):
    return ok(table.get("away"))["stand_ins"][str(table.person(name)["place"])]


def test_with_a_clock_a_bot_stands_in_only_for_someone_who_has_let_it_run_out(clock, server):
    table = hosted_by("Ann", server, ["Bob"], game="raygun", players=2, clock=86400).start()
    ann = table.tokens["Ann"]
    for seconds in 35, 86400 - 36:
        clock.now += seconds
        assert until_a_stand_in(table, "Bob") is None
        assert refusal(table.about("Bob", "stand-in", ann, on=True)) == (
            409,
            "Bob has 24 hours for each move. A bot can stand in once that has run out.",
        )
    ok(table.move("Ann", table.view("Ann")["options"][0]["text"]))
    clock.now += 1
    wait_for(lambda: until_a_stand_in(table, "Bob") == 0)
    server.restart(bot_delay=3600)
    table.view()
    clock.now += 30
    ok(table.about("Bob", "stand-in", ann, on=True))
    ok(table.move("Bob", table.view("Bob")["options"][0]["text"]))
    clock.now += 3600
    assert "for each move" in refusal(table.about("Bob", "stand-in", ann, on=True))[1]


def test_pages_are_told_when_a_stand_in_will_work(clock, table):
    ada = table.tokens["Ada"]
    with table.connect("Bram") as bram:
        bram.receive_json()
        assert until_a_stand_in(table, "Bram") is None
    wait_for(lambda: until_a_stand_in(table, "Bram") == 30)
    clock.now += 10
    table.view("Bram")
    clock.now += 20
    assert table.about("Bram", "stand-in", ada, on=True).status_code == 409
    assert until_a_stand_in(table, "Bram") == 10
    clock.now += 10
    ok(table.about("Bram", "stand-in", ada, on=True))


def test_removal_from_the_lobby_frees_the_seat_and_the_name(server):
    table = TableClient(server, ["Ann", "Bob", "Cy"], game="toy")
    with table.connect("Ann") as ann:
        ok(table.about("Ann", "remove", table.host))
        assert why_closed(ann)[0] == 4401
    assert table.get("view", table.tokens["Ann"]).status_code == 401
    assert refusal(table.post("people/0/remove", table.host))[0] == 404
    ok(table.about("Bob", "remove", table.tokens["Bob"]))
    table.tokens["Ann"] = ok(table.join("Ann"))["token"]
    server.restart()
    table.start()
    for name in "Ann", "Cy":
        seen = table.view(name)
        assert seen["view"]["names"][seen["seat"]] == name
    assert table.notices() == ["The host removes Ann from the table.", "Bob leaves the table."]


def test_removal_from_a_roster_frees_the_name_for_another(server):
    table = TableClient(server, ["Ada"], opening=OPENING)
    ok(table.about("Ada", "remove", table.host))
    assert refusal(table.about("Ada", "link", table.host)) == (409, "Ada has not joined yet.")
    ok(table.join("Ada"))


def test_a_bot_keeps_the_seat_of_someone_removed_in_mid_game(table):
    ok(table.move("Ada", "duel Bram"))
    ok(table.about("Bram", "remove", table.host))
    wait_for(lambda: table.view()["waiting"] == [0])
    assert table.get("view", table.tokens["Bram"]).status_code == 401
    # Otherwise the host could read that seat's secrets, and nobody would be locked out by it.
    assert refusal(table.about("Bram", "link", table.host)) == (
        409,
        "Bram's seat is played by a bot.",
    )


def test_a_new_link_is_announced_voids_the_old_and_closes_its_sockets(server, table):
    old, view = table.tokens["Bram"], table.view("Bram")["view"]
    with table.connect("Bram") as bram:
        made = ok(table.about("Bram", "link", table.tokens["Ada"]))
        assert why_closed(bram)[0] == 4401
    assert made["link"] == f"https://example.org/poker/?t={table.id}#seat={made['token']}"
    server.restart()
    assert "Ask the host for a new link" in refusal(table.get("view", old))[1]
    assert ok(table.get("view", made["token"]))["view"] == view
    assert table.notices() == ["Ada makes a new link to Bram's seat. The old one no longer works."]


def test_handing_over_takes_the_powers_from_both_of_the_old_hosts_tokens(server, table):
    ok(table.about("Cleo", "host", table.host))
    server.restart()
    tokens = table.host, table.tokens["Ada"], table.tokens["Cleo"]
    assert [table.post("pause", token, on=True).status_code for token in tokens] == [401, 403, 200]


def test_a_host_who_leaves_for_good_hands_over(table):
    ok(table.about("Ada", "remove", table.tokens["Ada"]))
    assert table.notices() == ["Ada leaves the table. A bot takes the seat. Bram is now the host."]
    ok(table.post("pause", table.tokens["Bram"], on=True))


def test_a_lobby_that_its_host_left_empty_goes_to_the_next_comer(server):
    table = TableClient(server, ["Ann"])
    ok(table.about("Ann", "host", table.host))
    ok(table.about("Ann", "remove", table.tokens["Ann"]))
    ok(table.post("start", ok(table.join("Bob"))["token"]))


def test_a_lobby_that_its_maker_left_empty_goes_to_the_next_comer(server):
    table = hosted_by("Ann", server, [])
    ok(table.about("Ann", "remove", table.tokens["Ann"]))
    ok(table.post("start", ok(table.join("Bob"))["token"]))


def test_two_hand_overs_at_once_make_one_host(table):
    with ThreadPoolExecutor(2) as pool:
        answers = pool.map(lambda place: table.post(f"people/{place}/host", table.host), (1, 2))
    assert sorted(answer.status_code for answer in answers) == [200, 401]


def test_a_change_that_cannot_be_stored_is_neither_made_nor_announced(server, table):
    before = table.view("Bram")
    fail = "BEGIN SELECT RAISE(FAIL, 'disk full'); END"
    rows(server, f"CREATE TRIGGER full BEFORE INSERT ON chat {fail}")
    for route in "link", "remove", "host":
        assert table.about("Bram", route, table.host).status_code == 503
        assert table.view("Bram") == before
    server.restart()
    assert table.view("Bram") == before


def test_a_host_who_plays_sees_no_more_than_any_player(table):
    before = table.view("Bram")
    ok(table.about("Bram", "host", table.host))
    after = table.view("Bram")
    for seen in before, after:
        del seen["chat"], seen["table"]["people"]
    assert after == before


def test_a_desks_thread_is_told_of_a_pause_and_its_end(server):
    desk = DeskClient.adopted(server)
    desk.reply(), desk.messages()
    for on, word in (True, "pauses"), (False, "resumes"):
        ok(desk.post("pause", desk.host, on=on))
        assert desk.desk()["reply"]["due"]
        assert desk.reply().count(f"Max {word} the game.") == 1
        assert desk.messages() == {}


@pytest.mark.parametrize("days, late", [(1, False), (4, True)])
def test_the_thread_hears_out_of_time_only_when_it_is_true(server, clock, days, late):
    desk = DeskClient.adopted(server, clock=3 * 86_400)
    clock.now += days * 86_400
    ok(desk.ask("bot-move", player="Ada"))
    reply = desk.reply()
    assert ("Ada is out of time" in reply) == late
    assert ("Max lets a bot play for Ada until" in reply) != late
