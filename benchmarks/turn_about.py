"""Takes measurements from other Pythons one at a time, on one core, by CPU time."""

import json
import os
import subprocess
import sys
import timeit
from collections.abc import Callable
from statistics import median
from time import process_time


def microseconds(work: Callable[[], object]) -> float:
    return timeit.timeit(work, number=5000, timer=process_time) * 200


def serve(measures: list[Callable[..., float]]) -> None:
    by_name = {measure.__name__: measure for measure in measures}
    for line in sys.stdin:
        name, *arguments = json.loads(line)
        print(by_name[name](*arguments), flush=True)


def start(*command: str) -> Callable[..., float]:
    """Runs a script that calls `serve`. It ends when this process does."""
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def measure(*request: object) -> float:
        print(json.dumps(request), file=process.stdin, flush=True)
        if not (answer := process.stdout.readline()):
            sys.exit(f"{' '.join(command)} stopped; its message is above.")
        return float(answer)

    return measure


def medians(
    rounds: int, takers: dict[str, Callable[..., float]], wanted: list[tuple[str, ...]]
) -> dict[tuple[str, ...], float]:
    """Each is a taker, a measure and its arguments. Best rounds would favour short ones."""
    taken: dict[tuple[str, ...], list[float]] = {request: [] for request in wanted}
    for _ in range(rounds):
        for (taker, *request), values in taken.items():
            values.append(takers[taker](*request))
    return {request: median(values) for request, values in taken.items()}


def figure(value: float) -> str:
    return f"{value:.2f}" if value < 100 else f"{float(f'{value:.3g}'):,.0f}"
