"""A lastcard player that makes the move which leaves it nearest to an empty hand.

Every score is in turns: how many the hand still needs, less the turns that rivals are set back.
"""

from collections.abc import Sequence
from random import Random

from standoff.engine.records import Move, Seat
from standoff.games.lastcard.data import (
    BANDIT,
    JACK,
    NUMBER,
    OUTLAW,
    RANK,
    REVERSE,
    SUIT,
    SWAP,
    Card,
)
from standoff.games.lastcard.matching import followers
from standoff.games.lastcard.moves import TAKE, Catch, Draw, Play, Take
from standoff.games.lastcard.view import LastCardView

NOW = 100.0

# A wild card costs a turn to play, like any other, but saves the draws of being stuck.
_BURDEN = {JACK: 0.35, OUTLAW: 0.2, BANDIT: 0.95, SWAP: 0.9, REVERSE: 1.15}
_UNSEEN_BURDEN = 0.8  # of a card in someone else's hand
_DRAW_COST = 0.2  # a draw brings a card for the one that goes, and now and then several
_FOLLOW_UP = 0.05  # for each card kept that follows the new top
_SET_BACK = 0.25  # for each card, or lost turn, given to a rival who is about to win
_LEAVE_IT = 0.3  # how often a discard that joins no set is left alone
_CALL = 0.01  # it only has to beat the same play made in silence


class Heuristic:
    def __init__(self, seed: int) -> None:
        self._random = Random(seed).random

    def choose(self, view: LastCardView, options: Sequence[Move]) -> Move:
        if len(options) == 1:
            return options[0]
        judge = _Judge(view)
        # Players who always take the discard can hand the same few cards round for ever.
        if TAKE in options and not judge.discard_joins_a_set() and self._random() < _LEAVE_IT:
            options = [move for move in options if move != TAKE]
        # A little noise settles ties, so that no seat or suit is picked on.
        return max(options, key=lambda move: judge.score(move) + self._random() / 1000)


def _burden(hand: Sequence[Card]) -> float:
    """About how many turns it takes to shed these cards. A set goes in one."""
    numbers = {NUMBER[card] for card in hand if card in NUMBER}
    return len(numbers) + sum(_BURDEN[RANK[card]] for card in hand if card not in NUMBER)


class _Judge:
    def __init__(self, view: LastCardView) -> None:
        assert view.seat is not None
        self.view, self.seat = view, view.seat
        self.hand = view.players[view.seat].hand
        self.way = 1 if view.clockwise else -1

    def score(self, move: Move) -> float:
        match move:
            case Catch():
                return NOW
            case Play():
                return self._play(move)
            case Take():
                return self._take()
            case Draw():
                return -_burden(self.hand) - _DRAW_COST
        return -NOW

    def discard_joins_a_set(self) -> bool:
        return any(RANK[card] == RANK[self.view.discards[-1]] for card in self.hand)

    def _play(self, move: Play) -> float:
        kept = list(self.hand)
        for card in move.cards:
            kept.remove(card)
        if not kept:
            return NOW
        score = self._effect(move, kept) + (_CALL if move.call else 0)
        if RANK[move.cards[0]] == SWAP:
            return score
        suit = move.suit or SUIT[move.cards[-1]]
        following = sum(SUIT[card] == suit and RANK[card] not in (JACK, OUTLAW) for card in kept)
        return score - _burden(kept) + _FOLLOW_UP * following

    def _effect(self, move: Play, kept: list[Card]) -> float:
        rank, rules, following = RANK[move.cards[0]], self.view.rules, self._along(1)
        if rank == SWAP and move.target is not None:
            theirs = self.view.players[move.target]
            unseen = theirs.hand_size - len(theirs.hand)
            burden = _burden(theirs.hand) + _UNSEEN_BURDEN * unseen
            return -burden + (_burden(kept) - burden) * self._threat(move.target)
        if rank == BANDIT and move.target is not None:
            return rules.bandit_penalty * self._threat(move.target) + self._threat(following)
        if rank == OUTLAW:
            return (rules.outlaw_penalty + 1) * self._threat(following)
        if rank == REVERSE:
            return self._threat(following) - self._threat(self._along(-1))
        return self._opening(move, following)

    def _opening(self, move: Play, rival: Seat) -> float:
        """Counts against a play that lets the next player shed a last card that we have seen."""
        theirs = self.view.players[rival]
        if theirs.hand_size > 1 or not theirs.hand:
            return 0
        fitting = followers(move.cards[-1], move.suit, self.view.rules.neighbours)
        return -2.0 if theirs.hand[0] in fitting else 0

    def _take(self) -> float:
        """Taking is worth it for a card that joins a set, or for the play that it uncovers."""
        *_, uncovered, taken = self.view.discards
        fitting = followers(uncovered, None, self.view.rules.neighbours)
        burdens = [
            _burden([taken, *self._without(card)]) for card in self.hand if card in fitting
        ] or [_burden([taken, *self.hand]) + _DRAW_COST]
        # It loses a tie with playing at once, since the taken card is shown to all.
        return -min(burdens) - _DRAW_COST / 2

    def _without(self, card: Card) -> list[Card]:
        """The hand once this card, and any set that it leads, has gone."""
        if card in NUMBER:
            return [other for other in self.hand if RANK[other] != RANK[card]]
        return [other for other in self.hand if other != card]

    def _along(self, places: int) -> Seat:
        return (self.seat + places * self.way) % len(self.view.players)

    def _threat(self, rival: Seat) -> float:
        """What it is worth to set this rival back a turn: most for the leader of round and game."""
        player = self.view.players[rival]
        ahead = player.wins == max(other.wins for other in self.view.players) > 0
        return _SET_BACK * (1.3 if ahead else 1) / player.hand_size
