"""A real `standoff serve` on loopback, and a small client for it."""

import json
import os
import re
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path

import httpx
from websockets.sync.client import connect


def wait_for(condition, seconds=30):
    """Polls until the condition gives something true. The limit only stops a hung test."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)
    return value


_FIXED_KEYS = """
from functools import partial
from standoff.server import app
from tests.support.keys import fixed_keys
app.make_app = partial(app.make_app, new_key=fixed_keys())
"""


def patched(source=""):
    """A `command` for a server that first runs this source. It deals from fixed keys."""
    path = f"import sys; sys.path.append({str(Path(__file__).parents[2])!r})"
    main = "from standoff.cli import main; main()"
    return sys.executable, "-c", "\n".join([path, _FIXED_KEYS, source, main])


def rows(server, query):
    """Runs one statement on a server's SQLite file."""
    with closing(sqlite3.connect(server.database, timeout=60, isolation_level=None)) as db:
        return db.execute(query).fetchall()


def children(pid):
    return [
        int(one.parent.name) for one in Path("/proc").glob("*/stat") if _stat(one)[1] == str(pid)
    ]


def is_running(pid):
    """One that has ended, and that nobody has waited for, is still listed."""
    return _stat(Path(f"/proc/{pid}/stat"))[0] != "Z"


def _stat(path):
    try:
        return path.read_text().rpartition(")")[2].split()
    except OSError:
        return ["Z", ""]


class Server:
    def __init__(self, folder, bot_delay=0, command=None, db=None, flags=()):
        self.folder, self.command, self.flags = folder, command or patched(), flags
        self.database = db or folder / "standoff.db"
        self.port = 0
        self.start(bot_delay)

    def start(self, bot_delay=0):
        flags = ["--host", "127.0.0.1", "--port", str(self.port), "--db", str(self.database)]
        with (self.folder / "errors.txt").open("a") as errors:
            self.process = subprocess.Popen(
                [*self.command, "serve", *flags, *self.flags],
                env={**os.environ, "STANDOFF_BOT_DELAY": str(bot_delay)},
                cwd=self.folder,
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
            )
        self.greeting = ""
        while "Ctrl+C" not in self.greeting:
            line = self.process.stdout.readline()
            assert line, self.errors()
            self.greeting += line
        self.url, port = re.search(r"(http://\S+:(\d+))", self.greeting).groups()
        self.port = int(port)
        self.http = httpx.Client(base_url=self.url, trust_env=False, timeout=30)
        assert self.http.get("/healthz").status_code == 200

    @contextmanager
    def connect(self, table, name=None):
        """A real socket, which has had its first view."""
        url = f"{self.url.replace('http', 'ws')}{table.path}/live"
        with connect(url, additional_headers=bearer(table.tokens.get(name)), proxy=None) as live:
            assert json.loads(live.recv(30))["type"] == "view"
            yield live

    def stop(self):
        """Asks it to stop, as systemd does, and returns its exit code."""
        self.process.terminate()
        return self.process.wait(60)

    def kill(self):
        self.http.close()
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def errors(self):
        return (self.folder / "errors.txt").read_text()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()


def bearer(token):
    return {"Authorization": f"Bearer {token}"} if token else {}


def refusal(answer):
    return answer.status_code, answer.json()["detail"]


def ok(answer):
    assert answer.status_code == 200, answer.text
    return answer.json()


def receive_until(socket, condition):
    """The first message that fits. Who comes and goes is pushed too, so there may be others."""
    while not condition(message := socket.receive_json()):
        pass
    return message


def why_closed(socket):
    """The close code, and the refusal that came just before it."""
    refused = receive_until(socket, lambda message: message["type"] == "refused")
    return socket.receive()["code"], refused


class TableClient:
    """One table, through the documented routes. `server` is anything with an `http` client."""

    def __init__(self, server, names=(), **table):
        self.server = server
        made = ok(server.http.post("/api/tables", json={"game": "bang", **table}))
        self.id, self.host = made["id"], made["host_token"]
        self.tokens = {name: self.join(name).json()["token"] for name in names}

    @classmethod
    def known(cls, server, table_id, host, tokens):
        table = cls.__new__(cls)
        table.server, table.id, table.host, table.tokens = server, table_id, host, tokens
        return table

    @property
    def path(self):
        return f"/api/tables/{self.id}"

    def post(self, route, token=None, **body):
        return self.server.http.post(f"{self.path}/{route}", json=body, headers=bearer(token))

    def get(self, route, token=None, **query):
        return self.server.http.get(f"{self.path}/{route}", params=query, headers=bearer(token))

    def person(self, name):
        return next(one for one in self.view()["table"]["people"] if one["name"] == name)

    def about(self, name, route, token, **body):
        """Posts to one of the routes under a person's place."""
        return self.post(f"people/{self.person(name)['place']}/{route}", token, **body)

    def notices(self):
        return [line["text"] for line in self.view()["chat"] if line["name"] is None]

    def connect(self, name=None, query=""):
        """A socket, for a name or a token. Only a server in this process can give one."""
        headers = bearer(self.tokens.get(name, name))
        return self.server.http.websocket_connect(f"{self.path}/live{query}", headers=headers)

    def join(self, name):
        return self.post("seats", name=name)

    def start(self):
        ok(self.server.http.post(f"{self.path}/start", headers=bearer(self.host)))
        return self

    def view(self, name=None, **query):
        return ok(self.get("view", self.tokens[name] if name else None, **query))

    def live(self):
        """The `Table` itself, of a server in this process."""
        http = self.server.http
        return http.portal.call(http.app.state.registry.table, self.id)

    def move(self, name, text):
        return self.post("moves", self.tokens[name], prompt=self.view(name)["prompt"], move=text)

    def first_option(self):
        """Someone who is awaited, and the body of a request for their first option."""
        name, seen = next((one, seen) for one in self.tokens if (seen := self.view(one))["options"])
        return name, {"prompt": seen["prompt"], "move": seen["options"][0]["text"]}

    def step(self, rng):
        """Makes one random move for whichever person is awaited. Returns the result, if any."""
        for name, token in self.tokens.items():
            seen = self.view(name)
            if seen["options"]:
                text = rng.choice(seen["options"])["text"]
                ok(self.post("moves", token, prompt=seen["prompt"], move=text))
                return None
        return self.view()["result"]

    def finish(self, rng):
        deadline = time.monotonic() + 240
        while not (result := self.step(rng)):
            assert time.monotonic() < deadline, "the game did not end"
        return result
