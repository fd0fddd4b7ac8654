"""Plays a match out, at random or with a bot."""

from collections.abc import Iterator
from random import Random

from standoff.engine.game import Bot
from standoff.engine.match import Match
from standoff.engine.model import Move, Seat, Viewer


def decisions(match: Match, seed: int = 0, bot: Bot | None = None) -> Iterator[tuple[Seat, Move]]:
    """Yields each move, and its seat, before making it."""
    rng = Random(seed)
    while match.result is None:
        seat = rng.choice(match.waiting)
        options = match.options(seat)
        move = bot.choose(match.view(seat), options) if bot else rng.choice(options)
        yield seat, move
        match.play(seat, move)


def play_out(match: Match, seed: int = 0, bot: Bot | None = None) -> Match:
    for _ in decisions(match, seed, bot):
        pass
    return match


def viewers(match: Match) -> list[Viewer]:
    return [None, *range(len(match.names))]
