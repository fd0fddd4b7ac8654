"""Every route and socket message, with every kind of token. A new route needs a row here."""

import re

import pytest
from starlette.routing import Mount

from standoff.tables.tokens import token_hash
from tests.forum.threads import OPENING
from tests.support import stages
from tests.support.moderating import players
from tests.support.serving import TableClient, bearer, ok, receive_until, rows
from tests.support.stages import desk, lab, lobby, over, playing, standing_in

# Each is the status for: no token; a void one; another seat's; the seat's own; the host's.
ANYONE = (200, 200, 200, 200, 200)
READERS = (200, 401, 200, 200, 200)
MEMBERS = (401, 401, 200, 200, 200)
SEATS = (401, 401, 200, 200, 403)
MOVER = (401, 401, 409, 200, 403)
SELF_OR_HOST = (401, 401, 403, 200, 200)
HOST = (401, 401, 403, 403, 200)
JOB_OWNER = (401, 403, 403, 200, 403)
NO_DESK = (404, 401, 404, 404, 404)

AT = "/api/tables/{table_id}"
MOVE = {"prompt": 2, "move": "end turn"}
NEW_DESK = {"game": "shotgun", "moderator": "Max", "players": players("Ann", "Bob")}
DECK = OPENING.partition("Deck:")[2]

# A row with a body is a POST.
ROWS = [
    ("/", None, lobby, ANYONE),
    ("/openapi.json", None, lobby, ANYONE),
    ("/healthz", None, lobby, ANYONE),
    ("/api/games", None, lobby, ANYONE),
    ("/api/games/{game_id}", None, lobby, ANYONE),
    ("/api/games/{game_id}/packs", None, lobby, ANYONE),
    ("/api/games/{game_id}/packs", {"pack": "standard"}, lobby, ANYONE),
    ("/api/codes/{code}", None, lobby, ANYONE),
    ("/api/tables", {"game": "bang"}, lobby, ANYONE),
    ("/api/desks", NEW_DESK, lobby, ANYONE),
    ("/api/desks/roster", {"text": OPENING}, lobby, ANYONE),
    (f"{AT}/summary", None, playing, READERS),
    (f"{AT}/away", None, playing, READERS),
    (f"{AT}/view", None, playing, READERS),
    (f"{AT}/pack", None, lobby, ANYONE),
    (f"{AT}/qr.svg", None, lobby, ANYONE),
    (f"{AT}/seats", {"name": "Eve"}, lobby, ANYONE),
    (f"{AT}/seats", {"name": "Eve", "host": True}, lobby, HOST),
    (f"{AT}/seats", {"name": "Dot"}, playing, (409,) * 5),
    (f"{AT}/start", {}, lobby, HOST),
    (f"{AT}/next", {}, over, HOST),
    (f"{AT}/moves", MOVE, playing, MOVER),
    (f"{AT}/preview", None, playing, MOVER),
    (f"{AT}/hint", None, playing, MOVER),
    (f"{AT}/advice", None, playing, MOVER),
    (f"{AT}/undo", {}, playing, MOVER),
    (f"{AT}/chat", {"text": "Howdy"}, playing, MEMBERS),
    (f"{AT}/pause", {"on": True}, playing, HOST),
    (f"{AT}/pause", {"on": False}, playing, HOST),
    (f"{AT}/bots", {"bot": "easy"}, playing, HOST),
    (f"{AT}/people/{{place}}/stand-in", {"on": False}, standing_in, SELF_OR_HOST),
    (f"{AT}/people/{{place}}/stand-in", {"on": True}, playing, (401, 401, 403, 200, 409)),
    (f"{AT}/people/{{place}}/remove", {}, lobby, SELF_OR_HOST),
    (f"{AT}/people/{{place}}/remove", {}, playing, SELF_OR_HOST),
    (f"{AT}/people/{{place}}/link", {}, playing, SELF_OR_HOST),
    (f"{AT}/people/{{place}}/host", {}, playing, HOST),
    (f"{AT}/people/{{place}}/host", {}, desk, (401, 401, 403, 403, 409)),
    *((f"{AT}/{route}", None, over, ANYONE) for route in ("story", "replay", "record")),
    *((f"{AT}/{route}", None, playing, (409,) * 5) for route in ("story", "replay", "record")),
    (f"{AT}/desk", None, desk, HOST),
    (f"{AT}/desk/post", {"author": "Dot", "text": "never dodge"}, desk, HOST),
    (f"{AT}/desk/sent", {"mark": "1.0.0"}, desk, HOST),
    (f"{AT}/desk/reshuffle", {"text": DECK}, desk, HOST),
    (f"{AT}/desk/correction", {"turn": "Bram"}, desk, HOST),
    (f"{AT}/desk/rewind", {"step": 1}, desk, HOST),
    (f"{AT}/desk/bot-move", {"player": "Ada"}, desk, HOST),
    (f"{AT}/desk/substitute", {"player": "Ada", "name": "Zoe"}, desk, HOST),
    (f"{AT}/desk/nickname", {"player": "Ada", "nickname": "Boss"}, desk, HOST),
    (f"{AT}/desk/settings", {"format": "bbcode"}, desk, HOST),
    (f"{AT}/orders", None, desk, SEATS),
    (f"{AT}/orders", {"text": "never dodge"}, desk, SEATS),
    ("/api/lab/jobs", {"game": "shotgun"}, lobby, ANYONE),
    ("/api/lab/jobs/{job_id}", None, lab, ANYONE),
    ("/api/lab/jobs/{job_id}/cancel", {}, lab, JOB_OWNER),
    ("/api/lab/jobs/{job_id}/report.{ending}", None, lab, ANYONE),
    ("/api/lab/numbers", {"game": "raygun", "pack": "standard"}, lobby, ANYONE),
    ("/api/lab/games", {"game": "shotgun", "seed": 1}, lobby, ANYONE),
    ("/api/lab/games/{recording_id}", None, lab, ANYONE),
    ("/api/lab/games/{recording_id}/pack", None, lab, ANYONE),
    ("/api/lab/games/{recording_id}/replay", None, lab, ANYONE),
]

ROWS += [(path, body, playing, NO_DESK) for path, body, *_ in ROWS if f"{AT}/desk" in path]
SOCKET = f"{AT}/live"
MESSAGES = [
    ({"type": "ping"}, ("pong", 4401, "pong", "pong", "pong")),
    (MOVE, ("refused", 4401, "refused", "stored", "refused")),
]

CALLERS = {
    "no token": 0,
    "a spectator": 0,
    "a made-up token": 1,
    "another table's seat": 1,
    "another table's host": 1,
    "a removed player": 1,
    "the hash that is stored": 1,
    "the fingerprint that spectators see": 1,
    "another seat": 2,
    "the seat": 3,
    "the host": 4,
}


@pytest.fixture
def token_of(server, monkeypatch):
    stages.without_workers(monkeypatch)
    elsewhere = TableClient(server, ["Ann"])

    def token(caller, stage):
        if caller == "a spectator":
            # Watching gives no token, and must earn the address no standing either.
            with stage.table.connect() as socket:
                assert socket.receive_json()["seat"] is None
        return {
            "a made-up token": "not-a-token",
            "another table's seat": elsewhere.tokens["Ann"],
            "another table's host": elsewhere.host,
            "a removed player": stage.removed,
            "the hash that is stored": token_hash(stage.own),
            "the fingerprint that spectators see": stage.fingerprint,
            "another seat": stage.other,
            "the seat": stage.own,
            "the host": stage.host,
        }.get(caller)

    return token


def stored(server, stage):
    keys = {"tables": "id", "people": "table_id", "moves": "table_id", "chat": "table_id"}
    where = (f"{name} WHERE {key} = '{stage.table.id}'" for name, key in keys.items())
    return [rows(server, f"SELECT * FROM {one}") for one in where], stage.table.view()


def test_every_route_has_a_row(server):
    routes = server.http.app.routes
    found = {
        (method, route.path.replace(":path", ""))
        for route in routes
        if not isinstance(route, Mount)
        for method in getattr(route, "methods", ["WS"])
        if method != "HEAD"
    }
    described = ok(server.http.get("/openapi.json"))["paths"]
    found |= {(method.upper(), path) for path in described for method in described[path]}
    listed = {("GET" if body is None else "POST", path) for path, body, *_ in ROWS}
    assert found == listed | {("WS", SOCKET)}
    mounts = [route.path for route in routes if isinstance(route, Mount)]
    assert all(re.fullmatch(r"/static/(kit|server/web|games/\w+/board)", path) for path in mounts)


@pytest.mark.parametrize(
    ("path", "body", "set_up", "statuses"),
    ROWS,
    ids=[f"{path.removeprefix(AT)} {set_up.__name__}" for path, _, set_up, _ in ROWS],
)
def test_a_route_serves_only_those_it_is_for(server, token_of, path, body, set_up, statuses):
    stage, method = set_up(server), "GET" if body is None else "POST"
    before = stored(server, stage)
    for caller, column in CALLERS.items():
        headers = bearer(token_of(caller, stage))
        answer = server.http.request(method, path.format(**stage.names), json=body, headers=headers)
        assert answer.status_code == statuses[column], (caller, answer.text)
        assert answer.headers["referrer-policy"] == "no-referrer"
        for token in stage.own, stage.other, stage.host:
            assert token not in answer.text and token_hash(token) not in answer.text, caller
        if stored(server, stage) != before:
            assert (method, answer.status_code) == ("POST", 200), caller
            before = stored(server, stage := set_up(server))
        elif answer.status_code != 200:
            assert list(answer.json()) == ["detail"]


@pytest.mark.parametrize("in_a_header", [True, False])
@pytest.mark.parametrize(("message", "replies"), MESSAGES, ids=["ping", "move"])
def test_a_socket_serves_only_those_it_is_for(server, token_of, message, replies, in_a_header):
    stage = playing(server)
    for caller, column in CALLERS.items():
        token, before = token_of(caller, stage), stored(server, stage)[0]
        how = {"subprotocols": ["standoff", f"bearer.{token}"] if token else ["standoff"]}
        how = {"headers": bearer(token)} if in_a_header else how
        with server.http.websocket_connect(SOCKET.format(**stage.names), **how) as socket:
            assert socket.accepted_subprotocol == (None if in_a_header else "standoff")
            socket.send_json(message)
            if column == 1:
                assert socket.receive_json()["type"] == "refused"
                reply = socket.receive()["code"]
            else:
                reply = receive_until(socket, lambda one: one["type"] != "view")["type"]
        assert reply == replies[column], caller
        assert (stored(server, stage)[0] != before) == (reply == "stored"), caller
        stage = playing(server) if reply == "stored" else stage


def test_each_reader_gets_the_view_of_their_own_seat_or_of_none(server, token_of):
    stage = playing(server)
    for caller in (caller for caller, column in CALLERS.items() if column != 1):
        token, seat = token_of(caller, stage), {"the seat": 0, "another seat": 1}.get(caller)
        with stage.table.connect(token) as socket:
            pushed = socket.receive_json()
        for seen in pushed, ok(stage.table.get("view", token, seat=0)):
            assert (seen["seat"], seen["view"]["seat"]) == (seat, seat), caller
            assert bool(seen["options"]) == (seat == 0)


@pytest.mark.parametrize("route", ["remove", "link"])
def test_an_open_socket_is_closed_when_its_token_is_voided(server, route):
    stage = standing_in(server)
    with stage.table.connect(stage.own) as socket:
        socket.receive_json()
        ok(stage.table.about("Bob", route, stage.host))
        assert socket.receive_json()["type"] == "refused"
        assert socket.receive()["code"] == 4401


def test_a_token_in_an_address_is_no_token(server):
    stage = playing(server)
    query = "&".join(f"{key}={stage.own}" for key in ("token", "seat", "access_token"))
    assert ok(server.http.get(f"{stage.table.path}/view?{query}"))["seat"] is None
    with stage.table.connect(query=f"?{query}") as socket:
        assert socket.receive_json()["seat"] is None


@pytest.mark.parametrize("path", ["%2e%2e/app.py", "..%2fapp.py", "%2fetc%2fpasswd", "a%00.js"])
def test_no_file_but_the_pages_is_served(server, path):
    assert server.http.get(f"/static/server/web/{path}").status_code == 404
