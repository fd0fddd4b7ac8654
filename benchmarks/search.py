"""The search bot's time for a move at a table, and its memory at the largest budget."""

import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import standoff
from standoff.bots.search import MOST_ITERATIONS, SearchBot
from standoff.engine.build import BUILD
from standoff.registry import GAMES

SECONDS = 0.2
POSITIONS = 25


def measure(game: str) -> tuple[float, int, float]:
    """The worst overrun in ms, the most playouts in a search, and the process's peak in MB."""
    match = standoff.new_match(game, GAMES[game].setup.max_players, seed=1)
    heuristic = standoff.new_bot("heuristic", game, seed=1)
    overruns, questions = [], []
    while match.result is None and len(overruns) < POSITIONS:
        seat = match.waiting[0]
        view, options = match.view(seat), match.options(seat)
        if view.decisions % 3 == 0:
            began = time.perf_counter()
            advice = SearchBot(match.game, 1, seconds=SECONDS).advise(view, options)
            overruns.append(time.perf_counter() - began - SECONDS)
            # The closest race is the one that will use all of a large budget.
            gap = advice[0].chance - advice[1].chance if len(advice) > 1 else 1
            questions.append((gap or 1, view.decisions, view, options))
        match.play(seat, heuristic.choose(view, options))
    *_, view, options = min(questions)
    advice = SearchBot(match.game, 1, iterations=MOST_ITERATIONS).advise(view, options)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (1e6 if sys.platform == "darwin" else 1e3)
    return 1000 * max(overruns), sum(one.tries for one in advice), megabytes


def main() -> None:
    print(f"| Game, {BUILD} | Seats | Worst overrun, ms | Playouts | Peak memory, MB |")
    print("|---|--:|--:|--:|--:|")
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for game, (overrun, playouts, peak) in zip(GAMES, pool.map(measure, GAMES), strict=True):
            seats = GAMES[game].setup.max_players
            print(f"| `{game}` | {seats} | {overrun:.0f} | {playouts:,} | {peak:.0f} |", flush=True)


if __name__ == "__main__":
    main()
