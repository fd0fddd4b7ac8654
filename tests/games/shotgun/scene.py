"""Sets up a moment in a game, free of luck, so that a test reads like a rulebook's example."""

from standoff.games.shotgun.game import SHOTGUN
from standoff.games.shotgun.model.magazine import Magazine
from standoff.games.shotgun.model.pieces import BLANK, FREE, LIVE
from standoff.games.shotgun.model.position import Position
from standoff.games.shotgun.model.state import Shotgun
from standoff.games.shotgun.rules.turn import Turn
from tests.support.scenes import NAMES, Actor, Table, Unshuffled, staged, titles


class Script(Unshuffled):
    """Shuffles nothing, so a reload puts the live shells first. Rolls come from a list."""

    def __init__(self, rolls):
        self.rolls = list(rolls)

    def below(self, purpose, count, bound):
        roll = self.rolls.pop(0)
        assert roll < bound
        return roll


def shells_of(text):
    """Reads "Lb?" as live, blank, unknown."""
    return tuple({"L": LIVE, "b": BLANK, "?": None}[letter] for letter in text)


def scene(shells="LbLbLb", players=3, *, health=(), deck=(), discards=(), rolls=(), **hands):
    """It is Ann's turn, and she has drawn. With no deck, nobody else will draw before a discard."""
    rules = SHOTGUN.house_rules(players, changes=hands.pop("rules", None))
    position = Position(
        magazine=Magazine(shells_of(shells)),
        health=[*health, *[rules.health] * (players - len(health))],
        cuffs=[FREE] * players,
        hands=[list(hands.get(name, ())) for name in NAMES[:players]],
        deck=list(deck),
        discards=list(discards),
        turns=1,
    )
    state = Shotgun(rules, titles(players), Script(rolls), position)
    state.push(Turn(0, rules.actions))
    return Scene(staged(SHOTGUN, state), Player)


def quiet_scene(*args, rules=None, **settings):
    """A scene in which nobody draws, so that hands stay as they are given."""
    return scene(*args, rules={"draws": 0, "extra_draws": 0, **(rules or {})}, **settings)


def pack_with(**cards):
    """The standard pack, with one copy of each of these cards, given as TOML."""
    entries = (f"[cards.{name}]\ncopies = 1\n{keys}" for name, keys in cards.items())
    return "\n".join(['extends = "standard"', *entries])


def trial(keys, *args, rules=None, **settings):
    """A quiet scene whose pack has a card called Trick. Unless told otherwise, Ann holds it."""
    rules = {"pack": pack_with(Trick=keys), **(rules or {})}
    return quiet_scene(*args, rules=rules, **{"ann": ["Trick"], **settings})


class Scene(Table):
    @property
    def health(self):
        return self.match.view(None).health


class Player(Actor):
    @property
    def hand(self):
        return list(self.view.hands[self.seat])

    def lets_the_bot_play(self):
        """Its moves, up to and including the shot."""
        moves = [self.would()]
        while not moves[-1].startswith("fire"):
            self.says(moves[-1])
            moves.append(self.would())
        return moves
