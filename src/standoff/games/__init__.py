"""The games. A new one is a folder here and a line in `GAMES`."""

from standoff.engine.errors import SetupError
from standoff.engine.game import AnyGame
from standoff.engine.words import unknown
from standoff.games.bang.game import BANG
from standoff.games.gunfight.game import GUNFIGHT
from standoff.games.lastcard.game import LASTCARD
from standoff.games.outlaws.game import OUTLAWS
from standoff.games.raygun.game import RAYGUN
from standoff.games.shotgun.game import SHOTGUN

GAMES: dict[str, AnyGame] = {
    BANG.id: BANG,
    SHOTGUN.id: SHOTGUN,
    OUTLAWS.id: OUTLAWS,
    LASTCARD.id: LASTCARD,
    RAYGUN.id: RAYGUN,
    GUNFIGHT.id: GUNFIGHT,
}


def find_game(name: str) -> AnyGame:
    if name not in GAMES:
        raise SetupError(unknown("game", str(name), list(GAMES)))
    return GAMES[name]
