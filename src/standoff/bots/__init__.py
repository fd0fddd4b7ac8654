"""Players for any game. A bot is given its seat's view and options, never the state."""

from collections.abc import Callable

from standoff.bots.random_bot import RandomBot
from standoff.engine.errors import SetupError
from standoff.engine.game import AnyGame, Bot
from standoff.engine.words import unknown

BOTS: dict[str, Callable[[AnyGame, int], Bot]] = {
    "random": lambda game, seed: RandomBot(seed),
    "heuristic": lambda game, seed: game.heuristic(seed),
}


def find_bot(name: str) -> Callable[[AnyGame, int], Bot]:
    if name not in BOTS:
        raise SetupError(unknown("bot", str(name), list(BOTS)))
    return BOTS[name]
