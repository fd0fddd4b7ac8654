"""Every way in refuses a look-alike name, and tables that have them already go on."""

from tests.engine.test_names import CURLY, CYRILLIC
from tests.forum.threads import OPENING
from tests.storage.stored import sql
from tests.support.serving import TableClient, ok, refusal

ROSTER = OPENING.replace("Ada", "Bob").replace("Bram", CYRILLIC)
ALIKE = (422, f"The names Bob and {CYRILLIC} look too much alike. Change one.")


def test_a_table_refuses_them(server):
    table = TableClient(server, ["O'Neil", "Bob"])
    for name, twin in ("O'Neil", CURLY), ("Bob", CYRILLIC):
        taken = f"Someone called {name} is already here. Try another name."
        assert refusal(table.join(twin)) == (409, taken)
    made = server.http.post("/api/tables", json={"game": "bang", "opening": ROSTER})
    assert refusal(made) == ALIKE


def test_a_desk_refuses_them(server):
    def desk(**wish):
        return server.http.post("/api/desks", json={"game": "bang", "moderator": "Max", **wish})

    bob, twin = {"name": "Bob"}, {"name": CYRILLIC}
    assert refusal(desk(players=[bob, twin], bots=2)) == refusal(desk(roster=ROSTER)) == ALIKE
    assert "cannot also play" in refusal(desk(moderator=CYRILLIC, players=[bob], bots=3))[1]
    made = ok(desk(players=[bob, {"name": "Cy"}], bots=2))
    table = TableClient.known(server, made["id"], made["token"], {})
    assert refusal(table.post("desk/substitute", table.host, player="Cy", **twin)) == ALIKE
    nickname = table.post("desk/nickname", table.host, player="Cy", nickname=CYRILLIC)
    assert refusal(nickname) == (422, f"{CYRILLIC} already means Bob.")


def test_a_stored_lobby_that_has_them_starts_and_opens_again(either_server, db):
    table = TableClient(either_server, ["Bob", "Cy"], game="shotgun", players=2)
    either_server.running.close()
    sql(db, f"UPDATE people SET name = '{CYRILLIC}' WHERE name = 'Cy'")
    either_server.restart()
    table.start()
    either_server.restart()
    assert sorted(table.view()["view"]["names"]) == ["Bob", CYRILLIC]
