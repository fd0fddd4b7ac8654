import pytest

from standoff.registry import GAMES
from tests.engine.tables import ALL_GAMES


@pytest.fixture(autouse=True)
def _every_game(monkeypatch):
    for game in ALL_GAMES:
        monkeypatch.setitem(GAMES, game.id, game)
