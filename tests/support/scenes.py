"""What the games' scenes share, so that their tests read alike."""

import pytest

import standoff
from standoff.engine.match import Match

NAMES = ["ann", "bob", "cy", "dot", "eve", "fay", "gus", "hal", "ida", "jo"]


def titles(players):
    return tuple(name.title() for name in NAMES[:players])


def staged(game, state):
    """A match from a state that was laid out by hand, and whose steps have been pushed."""
    state.log = []
    state.settle()
    return Match(game, state.rules, state)


def played(game, players, choose, seed=1, **settings):
    """A match in which `choose(match, seat)` has made every move."""
    match = standoff.new_match(game, players, seed=seed, **settings)
    while match.waiting:
        match.play(match.waiting[0], choose(match, match.waiting[0]))
    return match


class Unshuffled:
    def below(self, purpose, count, bound):
        return 0

    def order(self, purpose, count, size):
        return list(range(size))


class Actor:
    """One seat of a match."""

    def __init__(self, match, seat):
        self.match, self.seat = match, seat

    @property
    def view(self):
        return self.match.view(self.seat)

    @property
    def options(self):
        return [str(move) for move in self.match.options(self.seat)]

    @property
    def news(self):
        return self.match.news(self.seat)

    def says(self, *texts):
        for text in texts:
            self.match.play(self.seat, text)

    def cannot(self, text, because):
        before = self.match.save()
        with pytest.raises(standoff.MoveError) as refusal:
            self.match.play(self.seat, text)
        assert because in str(refusal.value)
        assert self.match.save() == before

    def would(self, seed=0, bot="heuristic"):
        """A bot's move in this seat."""
        bot = standoff.new_bot(bot, self.match.game.id, seed=seed)
        return str(bot.choose(self.view, self.match.options(self.seat)))

    def might(self, seeds=20, bot="heuristic"):
        """Every move that a bot makes in this seat, over so many seeds."""
        return {self.would(seed, bot) for seed in range(seeds)}


class Table:
    """A match whose seats are `ann`, `bob` and so on, each an instance of `actor`."""

    def __init__(self, match, actor):
        self.match, self.state = match, match.state
        self.seats = [actor(match, seat) for seat in range(len(match.names))]
        self.__dict__.update(zip(NAMES, self.seats, strict=False))

    @property
    def waiting(self):
        return [NAMES[seat] for seat in self.match.waiting]

    @property
    def winners(self):
        return self.match.result and [NAMES[seat] for seat in self.match.result.winners]
