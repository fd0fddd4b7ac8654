from types import SimpleNamespace

import pytest
from fastapi.testclient import TestClient

from standoff.games import GAMES
from standoff.server.address import Invite
from standoff.server.app import make_app
from tests.support.toy import TOY


@pytest.fixture
def server(tmp_path, monkeypatch):
    """The server in this process, with the toy game too."""
    monkeypatch.setitem(GAMES, "toy", TOY)
    database = tmp_path / "standoff.db"
    app = make_app(database, Invite("https://example.org/poker", True), bot_delay=0)
    with TestClient(app) as http:
        yield SimpleNamespace(http=http, database=database)
