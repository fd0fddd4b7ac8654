"""A game of a few moves, whose odds can be worked out, and bots to play it with."""

import os
import signal
from contextlib import suppress
from fractions import Fraction
from pathlib import Path

import msgspec

RULES = {"items": False, "health": 1}
DUEL = {"players": 2, "rules": RULES, "bots": "random", "seed": 1}


def figures(report):
    """A report without its timings."""

    def untimed(value):
        if isinstance(value, dict):
            return [(key, untimed(item)) for key, item in value.items() if key != "seconds"]
        return [untimed(item) for item in value] if isinstance(value, list | tuple) else value

    return untimed(msgspec.to_builtins(report))


def first_mover_wins(live, blanks):
    """When both always fire at the other, whoever draws the first live shell wins."""
    now = Fraction(live, live + blanks)
    return now + (1 - now) * (1 - first_mover_wins(live, blanks - 1)) if blanks else now


class Hostile:
    def choose(self, view, options):
        return next(move for move in options if move.target != view.seat)


class Martyr:
    def choose(self, view, options):
        return f"fire {view.seat + 1}"


class Saboteur(Hostile):
    """Kills the process that it is in, at one game in a hundred, but only once."""

    def __init__(self, marker, seed):
        if seed % 200 == 0:
            with suppress(FileExistsError), Path(marker).open("x"):
                os.kill(os.getpid(), signal.SIGKILL)


def after(games):
    """Keywords that cancel a run once it has played so many."""
    seen = [0]
    return {"progress": lambda now: seen.append(now.done), "cancelled": lambda: seen[-1] >= games}
