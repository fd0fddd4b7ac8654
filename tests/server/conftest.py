import math
import shutil
import time
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from fastapi.testclient import TestClient

from standoff.registry import GAMES
from standoff.server import rate_limits
from standoff.server.app import make_app
from standoff.storage import downtime
from standoff.storage.database import open_database, place_of
from standoff.tables.bots import seats
from standoff.tables.limits import read_limits
from standoff.tables.links import Invite
from tests.forum.threads import OPENING
from tests.support.serving import TableClient
from tests.support.toy import TOY


class Hosted:
    """The server in this process. A restart forgets all that is not in the database."""

    def __init__(self, database):
        self.database = database
        self.running = ExitStack()

    def restart(self, bot_delay=0, webhook=None, **settings):
        self.running.close()
        invite = Invite("https://example.org/poker", True)
        app = make_app(self.database, invite, bot_delay, webhook, **settings)
        self.http = self.running.enter_context(TestClient(app))


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    path = tmp_path_factory.mktemp("empty") / "standoff.db"
    open_database(path)
    return path


@pytest.fixture
def server(tmp_path, monkeypatch, empty_database):
    """It has the toy game too."""
    monkeypatch.setitem(GAMES, "toy", TOY)
    hosted = Hosted(shutil.copy(empty_database, tmp_path / "standoff.db"))
    hosted.restart()
    with hosted.running:
        yield hosted


@pytest.fixture
def either_server(db, monkeypatch):
    """As `server`, on each kind of database in turn."""
    monkeypatch.setitem(GAMES, "toy", TOY)
    hosted = Hosted(place_of(db))
    hosted.restart()
    with hosted.running:
        yield hosted


@pytest.fixture(scope="module")
def two_servers(tmp_path_factory, empty_database):
    with ExitStack() as stack:
        both = []
        for name in "real", "twin":
            server = Hosted(shutil.copy(empty_database, tmp_path_factory.mktemp(name) / "a.db"))
            server.engine = open_database(server.database)
            stack.callback(server.engine.dispose)
            server.restart(limits=read_limits(["off"]))
            stack.enter_context(server.running)
            both.append(server)
        yield both


@pytest.fixture
def pasted(server):
    return TableClient(server, ["Ada", "bram"], opening=OPENING).start()


@pytest.fixture
def clock(monkeypatch):
    """The server's time, which stands still until a test moves `now`."""
    fake = SimpleNamespace(now=float(int(time.time())))
    fake.time = fake.monotonic = lambda: fake.now
    for module in (
        "bots.seats",
        "chat",
        "draft",
        "registry",
        "host_tools",
        "presence",
        "table",
        "undo",
    ):
        monkeypatch.setattr(f"standoff.tables.{module}.time", fake)
    monkeypatch.setattr(seats, "LONGEST_SLEEP", 0.01)
    # The server is up all the while, unless a test says otherwise.
    monkeypatch.setattr(downtime, "time", fake)
    for gap in "STALL_SECONDS", "OUTAGE_SECONDS":
        monkeypatch.setattr(downtime, gap, math.inf)
    return fake


@pytest.fixture
def still(monkeypatch):
    """No allowance grows back until a test moves `now`."""
    fake = SimpleNamespace(now=0.0, monotonic=lambda: fake.now)
    monkeypatch.setattr(rate_limits, "time", fake)
    return fake
