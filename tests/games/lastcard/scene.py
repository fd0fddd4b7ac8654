"""Sets up a moment in a round, free of luck. Cards are written short: "7s Jb Xc" is the 7 of Stars,
the Jack of Boots and the Swap of Cacti. Any other special card is spelt out, as in "Snake_Oils"."""

from collections import Counter

from standoff.engine.memory import Memory
from standoff.engine.seeded import SeededChance
from standoff.games.lastcard.game import LASTCARD
from standoff.games.lastcard.model.deck import card_of, deck_of
from standoff.games.lastcard.model.position import Position
from standoff.games.lastcard.model.score import Round
from standoff.games.lastcard.model.state import LastCard
from standoff.games.lastcard.rules.turn import Turn
from tests.support.scenes import NAMES, Actor, Table, staged, titles

_SPECIALS = {"J": "Jack", "O": "Outlaw", "B": "Bandit", "X": "Swap", "R": "Reverse"}
_SUITS = {suit[0].lower(): suit for suit in ("Boots", "Cacti", "Horseshoes", "Stars")}


def cards(text):
    words = [word.replace("_", " ") for word in text.split()]
    return [card_of(_SPECIALS.get(word[:-1], word[:-1]), _SUITS[word[-1]]) for word in words]


def pack(text):
    return f'extends = "standard"\n{text}'


def with_card(keys):
    """The standard pack, and a card called Z."""
    return pack(f"[cards.Z]\ncopies = 4\n{keys}")


def scene(discards, *hands, pile="", stock=None, named=None, won=(), **rules):
    """It is ann's turn, and `pile` is hers. Piles are written with the top card last.

    A hand given as a number is that many cards that do not matter. What is left over is the stock,
    unless that is given. `won` lists the winners of earlier rounds.
    """
    seats = range(len(hands))
    rules = LASTCARD.house_rules(len(hands), changes=rules)
    given = cards(" ".join(part for part in (discards, pile, *hands) if isinstance(part, str)))
    spare = list((Counter(deck_of(rules).cards) - Counter(given)).elements())
    position = Position(
        hands=[
            cards(hand) if isinstance(hand, str) else [spare.pop(0) for _ in range(hand)]
            for hand in hands
        ],
        piles=[cards(pile if seat == 0 else "") for seat in seats],
        stock=spare if stock is None else cards(stock),
        discards=cards(discards),
        named=named,
        clockwise=True,
        passes=0,
        past_rounds=tuple(
            Round(tuple(int(NAMES[seat] != name) for seat in seats), given[0]) for name in won
        ),
        known=Memory.blank(len(hands)).known,
    )
    state = LastCard(rules, titles(len(hands)), SeededChance(1), position)
    state.push(Turn(0, False, None, None))
    return Scene(staged(LASTCARD, state), Sitter)


class Scene(Table):
    @property
    def turn(self):
        return self.waiting[0]

    @property
    def sizes(self):
        return [len(hand) for hand in self.state.hands]

    @property
    def wins(self):
        return [player.wins for player in self.match.view(None).players]


class Sitter(Actor):
    def holds(self, text):
        return sorted(self.match.state.hands[self.seat]) == sorted(cards(text))

    def knows_of(self, other):
        return list(self.view.players[other.seat].hand)

    def heard(self):
        return " ".join(self.news)
