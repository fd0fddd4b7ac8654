"""The observation features and the action space of lastcard."""

from collections import Counter
from collections.abc import Iterator
from itertools import permutations

from standoff.engine.encoding import Encoding, FeatureWriter, Offer, pending
from standoff.engine.model import Move, Seat
from standoff.games.lastcard.model.deck import card_of, deck_of
from standoff.games.lastcard.model.house_rules import Rules
from standoff.games.lastcard.model.moves import DRAW, PASS, TAKE, Card, Catch, Play, Suit
from standoff.games.lastcard.model.view import LastCardView


class LastCard(Encoding[Rules, LastCardView]):
    version = 1
    questions = ("turn", "missed_call")

    def __init__(self, rules: Rules, players: int) -> None:
        super().__init__(rules, players)
        self.deck = deck_of(rules)
        self.types = tuple(self.deck.types)
        self.max_copies = max(Counter(self.deck.cards).values())
        self.stacks = any(rank.stacks for rank in self.deck.ranks)

    def actions(self) -> Iterator[Move]:
        yield from (DRAW, TAKE, PASS)
        for cards, suit, target in self._plays():
            swaps = target is not None and self.deck.types[cards[0]].rank.swaps
            yield from [Play(cards, suit, target, call, swaps) for call in (False, True)]
        yield from map(Catch, self.rivals)

    def _plays(self) -> Iterator[tuple[tuple[Card, ...], Suit | None, Seat | None]]:
        deck = self.deck
        for name, card in deck.types.items():
            yield (name,), None, None
            if card.rank.names_suit or card.rank.is_aimed:
                for rival in self.rivals if card.rank.is_aimed else [None]:
                    for suit in deck.suits if card.rank.names_suit else [None]:
                        yield (name,), suit, rival
        for number in [rank.name for rank in deck.ranks if not rank.is_special]:
            for size in range(2, len(deck.suits) + 1):
                for cards in permutations([card_of(number, suit) for suit in deck.suits], size):
                    if cards == deck.as_set(list(cards)):
                        yield cards, None, None

    def write(self, view: LastCardView, offer: Offer, out: FeatureWriter) -> None:
        rules, turn, cards = self.rules, pending(view, "turn"), self.deck.cards
        out.flag("opened", turn.get("opened"))
        out.one_of("taken", turn.get("taken"), self.types)
        out.seat("turn", turn.get("seat"))
        out.seat("forgot", pending(view, "missed_call").get("seat", turn.get("forgot")))
        out.one_of("top", view.discards[-1] if view.discards else None, self.types)
        # Taking the top card uncovers this one.
        out.one_of("under_top", view.discards[-2] if len(view.discards) > 1 else None, self.types)
        out.one_of("named", view.named, self.deck.suits)
        out.counts("discards", view.discards, self.types, self.max_copies)
        out.number("stock_size", view.stock_size, len(cards))
        out.flag("reversed", not view.clockwise)
        out.number("passes", view.passes, self.players)
        out.number("turns", view.turns, rules.turn_limit)
        out.number("rounds_played", len(view.past_rounds), rules.rounds)
        if self.stacks:
            out.number("owed", min(view.owed, len(cards)), len(cards))
        for seat in out.each_seat():
            player = view.players[seat]
            out.counts("hand", player.hand, self.types, self.max_copies)
            out.number("hand_size", player.hand_size, len(cards))
            out.flag("last_card", player.hand_size == 1)
            out.number("pile_size", player.pile_size, self.deck.pile_size)
            out.number("wins", player.wins, rules.rounds)
