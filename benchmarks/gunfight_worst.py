"""The slowest of each kind of work, on the costliest files that we could make, as Markdown."""

import argparse
import resource
import time
from collections import defaultdict
from collections.abc import Callable
from typing import Any

import msgspec

import standoff
from standoff.games.gunfight.rules.previews import preview_of
from tests.games.gunfight.worst import PACK, SCENARIOS, TABLES

WORK = ("Set-up", "Options", "Heuristic", "Move", "Aids", "Preview", "Text", "Load")


def worst_of(scenario: str, decisions: int) -> str:
    slowest, size = defaultdict[str, float](float), 0

    def timed(work: str, call: Callable[..., Any], *arguments: Any, **more: Any) -> Any:
        began, answer = time.process_time(), call(*arguments, **more)
        slowest[work] = max(slowest[work], time.process_time() - began)
        return answer

    for files in ({"tables": TABLES}, {"pack": PACK}, {}):
        rules = {"scenario": scenario, "figures": 5, "quick_start": True, **files}
        match = timed("Set-up", standoff.new_match, "gunfight", 6, seed=1, rules=rules)
        bot = standoff.new_bot("heuristic", "gunfight", seed=1)
        while match.result is None and match.state.decisions < decisions:
            seat = match.waiting[0]
            view, options = match.view(seat), timed("Options", match.options, seat)
            aids = timed("Aids", match.game.board.aids, view)
            for way in aids.headings[:1]:
                timed("Preview", preview_of, view, match.read(seat, way.text))
            timed("Text", match.game.describe, view)
            timed("Move", match.play, seat, timed("Heuristic", bot.choose, view, options))
            size = max(size, len(msgspec.json.encode([view, aids])))
        timed("Load", standoff.load_match, match.save())
    return " | ".join([*(f"{1000 * slowest[work]:.0f}" for work in WORK), f"{size / 1000:.0f}"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(SCENARIOS))
    parser.add_argument("--decisions", type=int, default=200)
    flags = parser.parse_args()
    print(f"| Map | {', ms | '.join(WORK)}, ms | View and aids, kB |\n|---|{'--:|' * 9}")
    for name in flags.names:
        print(f"| {name} | {worst_of(SCENARIOS[name], flags.decisions)} |", flush=True)
    print(f"\nPeak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    main()
