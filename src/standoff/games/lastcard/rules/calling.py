# Hot: mypyc may compile this module, so it must define no Struct.
"""Works out how many cards a play will leave, and so whether it needs the call of "Last Card".

It follows the effects with counts alone. Those depend on no luck, nor on another player's cards.
"""

from typing import Final

from standoff.engine.model import Seat
from standoff.games.lastcard.model.deck import Action
from standoff.games.lastcard.model.moves import Play, Suit
from standoff.games.lastcard.model.state import LastCard
from standoff.games.lastcard.rules.effects import Cause


class Reckoner:
    """For one seat's plays in one position."""

    def __init__(self, game: LastCard, seat: Seat) -> None:
        self._game: Final = game
        self._seat: Final = seat
        self._by_suit: Final[dict[Suit, int]] = dict.fromkeys(game.deck.suits, 0)
        for card in game.hands[seat]:
            self._by_suit[game.deck.types[card].suit] += 1
        self._piles: list[int] = []
        self._spare = 0  # in the stock, and under the top discard
        self._to_shed = 0

    def cards_left(self, move: Play) -> int:
        game, seat = self._game, self._seat
        card, covered = game.deck.types[move.cards[-1]], game.top()
        cause = Cause(game, seat, move.target, card, covered)
        sizes = cause.supposed = [len(hand) for hand in game.hands]
        sizes[seat] -= len(move.cards)
        if sizes[seat] == 0:
            return 0
        suit = move.suit or card.suit
        self._piles = [len(pile) for pile in game.piles]
        self._spare = len(game.stock) + len(game.discards) + len(move.cards) - 1
        self._to_shed = self._by_suit[suit] - (suit == card.suit)
        for action in card.rank.effects + covered.rank.when_covered:
            if cause.allows(action):
                self._count(cause, action, sizes)
        return sizes[seat]

    def _count(self, cause: Cause, action: Action, sizes: list[int]) -> None:
        seat, do = self._seat, action.do
        if do == "reverse":
            cause.step = -cause.step
        elif do == "pass_hands":
            sizes[:] = sizes[-cause.step :] + sizes[: -cause.step]
        elif do == "shed":
            count = min(self._to_shed, sizes[seat] - 1)
            sizes[seat] -= count
            self._spare += count
            self._to_shed -= count
        for other in cause.seats(action.who):
            if do == "draw":
                sizes[other] += self._draw(other, action.amount)
            elif do == "swap":
                sizes[seat], sizes[other] = sizes[other], sizes[seat]
            elif do in ("give", "steal"):
                giver, taker = (seat, other) if do == "give" else (other, seat)
                count = min(action.amount, sizes[giver] - 1)
                sizes[giver] -= count
                sizes[taker] += count

    def _draw(self, seat: Seat, amount: int) -> int:
        """How many of that many cards there are for this seat."""
        while self._piles[seat] < amount and self._spare:
            refill = min(self._game.deck.pile_size, self._spare)
            self._piles[seat] += refill
            self._spare -= refill
        count = min(amount, self._piles[seat])
        self._piles[seat] -= count
        return count
