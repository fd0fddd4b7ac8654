"""Players for any game. A bot is given its seat's view and options, never the state."""

from collections.abc import Callable
from functools import partial

from standoff.bots.heuristic import CarelessBot, HeuristicBot
from standoff.bots.random_bot import RandomBot
from standoff.bots.search import MOST_ITERATIONS, SearchBot
from standoff.engine.errors import SetupError
from standoff.engine.game import AnyGame, Bot
from standoff.engine.wording import unknown_name_message

BOTS: dict[str, Callable[[AnyGame, int], Bot]] = {
    "random": lambda game, seed: RandomBot(seed),
    "careless": CarelessBot,
    "heuristic": HeuristicBot,
    "search": SearchBot,
}


def find_bot(name: str) -> Callable[[AnyGame, int], Bot]:
    """One of `BOTS`, or `search:N` for a budget of N iterations a move."""
    kind, colon, budget = str(name).partition(":")
    if kind not in BOTS:
        raise SetupError(unknown_name_message("bot", kind, list(BOTS)))
    if not colon:
        return BOTS[kind]
    if kind != "search":
        raise SetupError(f"Only search takes a budget, as in search:2000, and {kind} does not.")
    if not (budget.isdecimal() and len(budget) < 9 and 1 <= int(budget) <= MOST_ITERATIONS):
        raise SetupError(
            f"The budget of search is a number of iterations from 1 to {MOST_ITERATIONS}, "
            f"not {budget!r}."
        )
    return partial(SearchBot, iterations=int(budget))
