"""The observation features and the action space of lastcard."""

from collections.abc import Iterator
from itertools import permutations

from standoff.engine.encoding import Encoding, FeatureWriter, Offer, pending
from standoff.engine.model import Move, Seat
from standoff.games.lastcard.model import data
from standoff.games.lastcard.model.house_rules import Rules, full_deck
from standoff.games.lastcard.model.moves import DRAW, PASS, TAKE, Catch, Play, canonical_order
from standoff.games.lastcard.model.view import LastCardView

_CARDS = tuple(data.RANK)


class LastCard(Encoding[Rules, LastCardView]):
    version = 1
    questions = ("turn", "missed_call")

    def actions(self) -> Iterator[Move]:
        yield from (DRAW, TAKE, PASS)
        for cards, suit, target in self._plays():
            yield from [Play(cards, suit, target, call) for call in (False, True)]
        yield from map(Catch, self.rivals)

    def _plays(self) -> Iterator[tuple[tuple[str, ...], data.Suit | None, Seat | None]]:
        for card, rank in data.RANK.items():
            yield (card,), None, None
            if rank in data.WILD:
                yield from [((card,), suit, None) for suit in data.SUITS]
            elif rank in data.AIMED:
                yield from [((card,), None, rival) for rival in self.rivals]
        for rank in data.NUMBERS:
            for size in range(2, len(data.SUITS) + 1):
                sets = permutations([data.card_of(rank, suit) for suit in data.SUITS], size)
                yield from [
                    (cards, None, None) for cards in sets if cards == canonical_order(cards)
                ]

    def write(self, view: LastCardView, offer: Offer, out: FeatureWriter) -> None:
        rules, turn, cards = self.rules, pending(view, "turn"), full_deck(self.rules)
        max_copies = max(
            cards.count(data.card_of(rank, data.SUITS[0])) for rank in ("1", *data.DATA.specials)
        )
        out.flag("opened", turn.get("opened"))
        out.one_of("taken", turn.get("taken"), _CARDS)
        out.seat("turn", turn.get("seat"))
        out.seat("forgot", pending(view, "missed_call").get("seat", turn.get("forgot")))
        out.one_of("top", view.discards[-1] if view.discards else None, _CARDS)
        # Taking the top card uncovers this one.
        out.one_of("under_top", view.discards[-2] if len(view.discards) > 1 else None, _CARDS)
        out.one_of("named", view.named, data.SUITS)
        out.counts("discards", view.discards, _CARDS, max_copies)
        out.number("stock_size", view.stock_size, len(cards))
        out.flag("reversed", not view.clockwise)
        out.number("passes", view.passes, self.players)
        out.number("turns", view.turns, rules.turn_limit)
        out.number("rounds_played", len(view.past_rounds), rules.rounds)
        for seat in out.each_seat():
            player = view.players[seat]
            out.counts("hand", player.hand, _CARDS, max_copies)
            out.number("hand_size", player.hand_size, len(cards))
            out.flag("last_card", player.hand_size == 1)
            out.number("pile_size", player.pile_size, data.DATA.pile_size)
            out.number("wins", player.wins, rules.rounds)
