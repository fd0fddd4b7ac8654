import pytest

from standoff.storage.join_codes import read_code
from standoff.tables.registry import TableRegistry
from tests.engine.test_names import CURLY, CYRILLIC
from tests.forum.threads import OPENING
from tests.storage.stored import sql
from tests.support.moderating import DeskClient
from tests.support.serving import TableClient, ok, refusal

ROSTER = OPENING.replace("Ada", "Bob").replace("Bram", CYRILLIC)
ALIKE = (422, f"The names Bob and {CYRILLIC} look too much alike. Change one.")


def test_a_code_finds_its_table_however_it_is_typed(server):
    table = TableClient(server)
    about = table.view()["table"]
    code = about["code"]
    assert about["address"] == "https://example.org/poker"
    for typed in code, code.lower(), f" {code[:3]} - {code[3:]}.", f"{code[:3]}/{code[3:]}":
        assert ok(server.http.get(f"/api/codes/{typed}")) == {"id": table.id}
    assert read_code("8 5 2 u 1 \uff47") == "BSZVLG"


def test_a_dead_code_says_what_is_wrong_with_it(server):
    for typed, message in {
        "bcdfgh": "No table here has the code BCDFGH. Check it with your host.",
        "bcdf": 'A join code has 6 letters, and "bcdf" has 4.',
        "": 'A join code has 6 letters, and "" has 0.',
        "BCDFGO": 'No join code has "O" in it. Check it with your host.',
    }.items():
        assert refusal(server.http.get(f"/api/codes/{typed}")) == (404, message)


def test_a_code_in_use_is_not_given_again(server, monkeypatch):
    codes = iter(["BBBBBB", "BBBBBB", "CCCCCC"])
    monkeypatch.setattr("standoff.tables.registry.new_code", lambda: next(codes))
    assert [TableClient(server).view()["table"]["code"] for _ in "12"] == ["BBBBBB", "CCCCCC"]


def test_play_now_is_one_request(server):
    made = ok(server.http.post("/api/tables", json={"game": "toy", "name": "Ann", "start": True}))
    table = TableClient.known(server, made["id"], made["host_token"], {"Ann": made["token"]})
    seen = table.view("Ann")
    assert seen["options"]
    assert [(one["host"], one["bot"]) for one in seen["table"]["people"]] == [
        (True, None),
        (False, "heuristic"),
        (False, "heuristic"),
    ]


def test_the_host_can_sit_down_later_and_then_needs_one_token(server):
    table = TableClient(server, ["Ann"])
    assert table.post("seats", table.tokens["Ann"], name="Bob", host=True).status_code == 403
    bob = ok(table.post("seats", table.host, name="Bob", host=True))["token"]
    assert refusal(table.post("seats", table.host, name="Cy", host=True)) == (
        409,
        "The host already has a seat, as Bob.",
    )
    assert ok(table.post("start", bob))


def test_odd_names_get_an_exact_answer(server):
    table = TableClient(server, ["Ann"])
    taken = (409, "Someone called Ann is already here. Try another name.")
    for name, answer in {
        "x" * 5000: (422, "A name can have 32 characters at most, not 5000."),
        "": (422, "A name cannot be empty."),
        "\u3164\u2800": (422, "A name cannot be empty."),
        "Bob\u202e": (422, "A name cannot hold control characters."),
        "3": (422, "The name 3 would be taken for a seat number. Add a letter."),
        "A\u200bnn": taken,
        "\uff21nn\u3164": taken,
    }.items():
        assert refusal(table.join(name)) == answer
    kept = ["👩\u200d👩\u200d👧", "❤\ufe0f", "<script>[b]@everyone", "'); DROP TABLE people;--"]
    for name in kept:
        ok(table.join(name))
    assert table.start().view()["table"]["status"] == "playing"
    assert [one["name"] for one in table.view()["table"]["people"]][1:5] == kept


@pytest.mark.parametrize("seconds", [0, 4, 30 * 86400 + 1])
def test_a_clock_out_of_range_is_refused(server, seconds):
    answer = server.http.post("/api/tables", json={"game": "toy", "clock": seconds})
    assert refusal(answer)[1].startswith("A clock gives from 5 seconds to 30 days")


def test_a_summary_says_whose_move_it_is_without_reading_the_game(server, monkeypatch):
    table = TableClient(server, ["Ada", "Bram"], opening=OPENING)
    assert ok(table.get("summary"))["status"] == "lobby"
    table.start()
    server.restart()
    monkeypatch.delattr(TableRegistry, "table")
    ada, bram = (ok(table.get("summary", token)) for token in table.tokens.values())
    assert (ada["status"], ada["waiting"], ada["your_move"]) == ("playing", ["Ada"], True)
    assert bram == ada | {"your_move": False}
    assert table.get("summary", "not-a-token").status_code == 401


def test_a_table_refuses_look_alike_names(server):
    table = TableClient(server, ["O'Neil", "Bob"])
    for name, twin in ("O'Neil", CURLY), ("Bob", CYRILLIC):
        taken = f"Someone called {name} is already here. Try another name."
        assert refusal(table.join(twin)) == (409, taken)
    made = server.http.post("/api/tables", json={"game": "bang", "opening": ROSTER})
    assert refusal(made) == ALIKE


def test_a_desk_refuses_look_alike_names(server):
    def desk(**wish):
        return server.http.post("/api/desks", json={"game": "bang", "moderator": "Max", **wish})

    bob, twin = {"name": "Bob"}, {"name": CYRILLIC}
    assert refusal(desk(players=[bob, twin], bots=2)) == refusal(desk(roster=ROSTER)) == ALIKE
    assert "cannot also play" in refusal(desk(moderator=CYRILLIC, players=[bob], bots=3))[1]
    made = DeskClient(server, players=[bob, {"name": "Cy"}], bots=2)
    assert refusal(made.ask("substitute", player="Cy", **twin)) == ALIKE
    nickname = made.ask("nickname", player="Cy", nickname=CYRILLIC)
    assert refusal(nickname) == (422, f"{CYRILLIC} already means Bob.")


def test_a_stored_lobby_with_look_alike_names_starts_and_opens_again(either_server, db):
    table = TableClient(either_server, ["Bob", "Cy"], game="shotgun", players=2)
    either_server.running.close()
    sql(db, f"UPDATE people SET name = '{CYRILLIC}' WHERE name = 'Cy'")
    either_server.restart()
    table.start()
    either_server.restart()
    assert sorted(table.view()["view"]["names"]) == ["Bob", CYRILLIC]
