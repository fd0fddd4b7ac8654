"""Fixtures for a server in this process, with a fake clock and fixed shuffle keys."""

import math
import shutil
import time
from contextlib import ExitStack

import pytest
from fastapi.testclient import TestClient

from standoff.registry import GAMES
from standoff.server.app import make_app
from standoff.storage import downtime
from standoff.storage.database import open_database, parse_location
from standoff.tables import bot_scheduler
from standoff.tables.limits import read_limits
from standoff.tables.links import Invite
from tests.forum.threads import OPENING
from tests.support.keys import fixed_keys
from tests.support.serving import TableClient
from tests.support.toy import TOY


class FakeClock:
    """Gives `now`, or the real time while that is None."""

    now = None

    def __call__(self):
        return time.time() if self.now is None else self.now


_CLOCK = FakeClock()


class Hosted:
    """The server in this process. A restart forgets all that is not in the database."""

    def __init__(self, database):
        self.database, self.new_key = database, fixed_keys()
        self.running = ExitStack()

    def restart(self, bot_delay=0, webhook=None, **settings):
        self.running.close()
        invite = Invite("https://example.org/poker", True)
        settings |= {"clock": _CLOCK, "monotonic": _CLOCK, "new_key": self.new_key}
        app = make_app(self.database, invite, bot_delay, webhook, **settings)
        self.http = self.running.enter_context(TestClient(app))

    def __enter__(self):
        self.restart()
        return self

    def __exit__(self, *_):
        self.running.close()


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    path = tmp_path_factory.mktemp("empty") / "standoff.db"
    open_database(path)
    return path


@pytest.fixture
def server(tmp_path, monkeypatch, empty_database):
    """It has the toy game too."""
    monkeypatch.setitem(GAMES, "toy", TOY)
    with Hosted(shutil.copy(empty_database, tmp_path / "standoff.db")) as hosted:
        yield hosted


@pytest.fixture
def either_server(db, monkeypatch):
    """As `server`, on each kind of database in turn."""
    monkeypatch.setitem(GAMES, "toy", TOY)
    with Hosted(parse_location(db)) as hosted:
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
    """Stops the time of every `Hosted` server, rate limits included, until a test moves `now`."""
    monkeypatch.setattr(_CLOCK, "now", float(math.ceil(time.time())))
    monkeypatch.setattr(bot_scheduler, "MAX_SLEEP", 0.01)
    # A jump in time is not downtime, unless a test says otherwise.
    for gap in "STALL_SECONDS", "OUTAGE_SECONDS":
        monkeypatch.setattr(downtime, gap, math.inf)
    return _CLOCK
