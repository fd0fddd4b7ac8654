"""Sets up a moment in a game, free of luck, so that a test reads like a rulebook's example."""

import pytest

import standoff
from standoff.engine.match import Match
from standoff.games.shotgun.data import BLANK, FREE, LIVE
from standoff.games.shotgun.game import SHOTGUN
from standoff.games.shotgun.magazine import Magazine
from standoff.games.shotgun.position import Position, restore
from standoff.games.shotgun.turn import Turn

NAMES = ("Ann", "Bob", "Cy", "Dot", "Eve", "Fay")


class Script:
    """Shuffles nothing, so a reload puts the live shells first. Rolls come from a list."""

    def __init__(self, rolls):
        self.rolls = list(rolls)

    def below(self, purpose, count, bound):
        roll = self.rolls.pop(0)
        assert roll < bound
        return roll

    def order(self, purpose, count, size):
        return list(range(size))


def shells_of(text):
    """Reads "Lb?" as live, blank, unknown."""
    return tuple({"L": LIVE, "b": BLANK, "?": None}[letter] for letter in text)


def scene(shells="LbLbLb", players=3, *, health=(), deck=(), discards=(), rolls=(), **hands):
    """It is Ann's turn, and she has drawn. With no deck, nobody else will draw before a discard."""
    rules = SHOTGUN.house_rules(players, changes=hands.pop("rules", None))
    names = NAMES[:players]
    position = Position(
        magazine=Magazine(shells_of(shells)),
        health=(*health, *[rules.health] * (players - len(health))),
        cuffs=(FREE,) * players,
        hands=tuple(tuple(hands.get(name.lower(), ())) for name in names),
        deck=tuple(deck),
        discards=tuple(discards),
        turns=1,
    )
    state = restore(rules, names, Script(rolls), position)
    state.push(Turn(0, rules.actions))
    state.log = []
    state.settle()
    return Scene(Match(SHOTGUN, rules, state))


def quiet_scene(*args, rules=None, **settings):
    """A scene in which nobody draws, so that hands stay as they are given."""
    return scene(*args, rules={"draws": 0, "extra_draws": 0, **(rules or {})}, **settings)


class Scene:
    def __init__(self, match):
        self.match, self.state = match, match.state
        self.ann, self.bob, self.cy, self.dot = (Player(match, seat) for seat in range(4))

    @property
    def waiting(self):
        return [NAMES[seat] for seat in self.match.waiting]

    @property
    def health(self):
        return self.match.view(None).health


class Player:
    def __init__(self, match, seat):
        self.match, self.seat = match, seat

    @property
    def view(self):
        return self.match.view(self.seat)

    @property
    def hand(self):
        return list(self.view.hands[self.seat])

    @property
    def news(self):
        return self.match.news(self.seat)

    @property
    def options(self):
        return [str(move) for move in self.match.options(self.seat)]

    def says(self, *texts):
        for text in texts:
            self.match.play(self.seat, text)

    def cannot(self, text, because):
        saved = self.match.save()
        with pytest.raises(standoff.MoveError, match=because):
            self.match.play(self.seat, text)
        assert self.match.save() == saved

    def would(self):
        """The heuristic bot's move in this seat."""
        bot = standoff.new_bot("heuristic", "shotgun", seed=0)
        return str(bot.choose(self.view, self.match.options(self.seat)))

    def lets_the_bot_play(self):
        """Its moves, up to and including the shot."""
        moves = [self.would()]
        while not moves[-1].startswith("fire"):
            self.says(moves[-1])
            moves.append(self.would())
        return moves
