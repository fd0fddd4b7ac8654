"""Players who try to keep a game from ending."""

import random
from collections import Counter
from collections.abc import Iterator, Mapping

import msgspec

from standoff.engine.game import Bot
from standoff.engine.match import Match
from standoff.engine.model import Move, Seat


def _leaves(node: object, path: tuple[object, ...] = ()) -> Iterator[object]:
    if isinstance(node, dict | list | tuple):
        for key, value in node.items() if isinstance(node, dict) else enumerate(node):
            yield from _leaves(value, (*path, key))
    else:
        yield path, node


def _position(match: Match) -> frozenset[object]:
    return frozenset(_leaves(msgspec.to_builtins(match.game.position_of(match.state))))


class Looper:
    """Tries its moves on copies. It seeks the same question again, and changes the least it can."""

    TRIED = 10
    REMEMBERED = 4

    def __init__(self, seed: int) -> None:
        self.rng = random.Random(seed)
        self.recent: list[frozenset[object]] = []

    def choose(self, match: Match, seat: Seat) -> Move:
        options = match.options(seat)
        self.rng.shuffle(options)
        # One of each kind comes first, so that a rare kind is always tried.
        kinds = {type(move): move for move in options}
        tried = list(dict.fromkeys([*kinds.values(), *options]))[: max(self.TRIED, len(kinds))]
        if len(tried) == 1:
            return tried[0]
        self.recent = [*self.recent, _position(match)][-self.REMEMBERED :]

        def progress(move: Move) -> tuple[int, int]:
            after = match.copy()
            after.play(seat, move)
            if after.result is not None:
                return 3, 0
            is_same = type(after.state.question()) is type(match.state.question())
            position = _position(after)
            change = min(len(position ^ seen) for seen in self.recent)
            return 2 if seat not in after.waiting else int(not is_same), change

        return min(tried, key=progress)


class Idler:
    """Ranks the kinds of move in one random order: it may always fold, pass, hide or draw."""

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.rng = random.Random(seed)

    def choose(self, match: Match, seat: Seat) -> Move:
        options = match.options(seat)
        kinds = {str(move).split()[0] for move in options}
        best = min(kinds, key=lambda kind: random.Random(f"{self.seed} {kind}").random())
        return self.rng.choice([move for move in options if str(move).split()[0] == best])


def stalled(match: Match, stallers: Mapping[Seat, Looper | Idler], bot: Bot) -> int:
    """Plays it out, stallers first. Returns the most moves that one made while nobody else did."""
    run: Counter[Seat] = Counter()
    longest = 0
    while match.result is None:
        seat = next((seat for seat in match.waiting if seat in stallers), match.waiting[0])
        if seat in stallers:
            match.play(seat, stallers[seat].choose(match, seat))
            run[seat] += 1
            longest = max(longest, run[seat])
        else:
            match.play(seat, bot.choose(match.view(seat), match.options(seat)))
            run.clear()
    return longest
