"""Sets up a moment in a game, free of luck, so that a test reads like a rulebook's example."""

from collections import Counter

from standoff.games.bang.game import BANG
from standoff.games.bang.model.house_rules import roles_for
from standoff.games.bang.model.position import PlayerPosition, Position
from standoff.games.bang.rules.layout import restore
from standoff.games.bang.rules.turn import StartTurn, Turn
from standoff.games.bang.rules.unpacking import box_of
from tests.support.scenes import NAMES, Actor, Table, Unshuffled, staged, titles

HIDDEN = {"hands": "hidden", "deck": "hidden"}
# What is under the cards that a test names: enough to need no reshuffle, and of no use in a fight.
FILLER = ["Horse +1", "Gun 2", "Gun 3", "Gun 4"] * 2 + ["Horse -1"] * 2 + ["Volcanic"] * 2


def packed(text):
    """House rules for the standard pack with these changes."""
    return {"pack": f'extends = "standard"\n{text}'}


def seat(character="", *, role=None, life=None, hand=(), floating=0, in_play=()):
    """With no character, a player has no ability. `floating` is a count of Misses, or cards."""
    floats = ["Miss"] * floating if isinstance(floating, int) else floating
    cards = {"hand": tuple(hand), "floats": tuple(floats), "in_play": tuple(in_play)}
    return role, life, {"character": character, **cards}


def scene(
    players=4,
    *,
    deck=(),
    bare_deck=False,
    discards=None,
    rules=None,
    turn="ann",
    starting=False,
    **seats,
):
    """`turn` has drawn, unless the turn is only `starting`. Unless told otherwise, the roles run
    Sheriff (ann), Deputies, Outlaws, Renegade."""
    rules = BANG.house_rules(players, changes=rules)
    specs = [seats.get(name, seat()) for name in NAMES[:players]]
    left = list(roles_for(rules, players))
    for role, _, _ in specs:
        if role:
            left.remove(role)
    placed = []
    for role, life, cards in specs:
        role = role or left.pop(0)
        most = 5 if role == "Sheriff" else 4
        life = most if life is None else life
        placed.append(PlayerPosition(role=role, alive=life > 0, life=life, max_life=most, **cards))
    deck = [*deck] if bare_deck else [*deck, *FILLER]
    if discards is None:
        listed = deck + [card for p in placed for card in (*p.hand, *p.floats, *p.in_play)]
        discards = (Counter(box_of(rules).deck) - Counter(listed)).elements()
    piles = {"deck": tuple(deck), "discards": tuple(discards)}
    position = Position(players=placed, turn=NAMES.index(turn), **piles)
    state = restore(rules, titles(players), Unshuffled(), position)
    state.push(StartTurn(state.turn) if starting else Turn(state.turn, False))
    return Table(staged(BANG, state), Player)


class Player(Actor):
    def __getattr__(self, name):
        return getattr(self.match.state.players[self.seat], name)

    @property
    def floating(self):
        return len(self.floats)

    @property
    def alive(self):
        return self.seat in self.match.state.living

    def sees(self, other):
        return self.view.players[other.seat]
