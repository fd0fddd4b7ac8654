"""The games. A new one is a folder here and a line in `GAMES`."""

from standoff.engine.errors import SetupError
from standoff.engine.game import AnyGame
from standoff.engine.words import unknown
from standoff.games.bang.game import BANG

GAMES: dict[str, AnyGame] = {
    BANG.id: BANG,
}


def find_game(name: str) -> AnyGame:
    if name not in GAMES:
        raise SetupError(unknown("game", str(name), list(GAMES)))
    return GAMES[name]
