"""The lab's speed, its gain from a second worker, and its memory, as Markdown."""

import argparse
import os
import subprocess
import sys
import time

from standoff.engine.build import BUILD


def timed(games: int, workers: int) -> tuple[float, float]:
    """The whole command's seconds, and the megabytes of its largest process."""
    flags = f"simulate bang --players 7 --seed 1 --json --games {games} --workers {workers}"
    began = time.perf_counter()
    command = [sys.executable, "-m", "standoff", *flags.split()]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"standoff {flags} failed.")
    return time.perf_counter() - began, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    games = parser.parse_args().games

    seconds, _ = first = timed(games, 2)
    # Long enough that starting the processes is a small part of it.
    many = games * max(1, round(games / 500 / seconds))
    alone, _ = timed(many, 1)
    shared, large = first if many == games else timed(many, 2)
    _, small = timed(many // 10, 2)

    print(f"| Seven heuristic bots at `bang`, {BUILD} | Measured |\n|---|---|")
    print(f"| {games:,} games on two workers | {seconds:.1f} s |")
    print(
        f"| {many:,} games on one worker, and on two "
        f"| {alone:.1f} s and {shared:.1f} s: {alone / shared:.2f} times as fast |"
    )
    print(
        f"| The largest process, at {many // 10:,} games and at {many:,} "
        f"| {small:.1f} MB and {large:.1f} MB |"
    )


if __name__ == "__main__":
    main()
