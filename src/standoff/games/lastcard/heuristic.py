# Hot: mypyc may compile this module, so it must define no Struct.
"""A lastcard player that makes the move which leaves it nearest to an empty hand.

Every score is in turns: how many the hand still needs, less the turns that rivals are set back.
"""

from functools import lru_cache
from typing import Final

from standoff.engine.playbook import Whim, best_of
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
    WILD,
    Card,
)
from standoff.games.lastcard.matching import followers
from standoff.games.lastcard.moves import Catch, Draw, Play, Take
from standoff.games.lastcard.score import Round, wins
from standoff.games.lastcard.state import LastCard

NOW: Final = 100.0

# A wild card costs a turn to play, like any other, but saves the draws of being stuck.
_BURDEN: Final = {JACK: 0.35, OUTLAW: 0.2, BANDIT: 0.95, SWAP: 0.9, REVERSE: 1.15}
_UNSEEN_BURDEN: Final = 0.8  # of a card in someone else's hand
_DRAW_COST: Final = 0.2  # a draw brings a card for the one that goes, and now and then several
_FOLLOW_UP: Final = 0.05  # for each card kept that follows the new top
_SET_BACK: Final = 0.25  # for each card, or lost turn, given to a rival who is about to win
_LEAVE_IT: Final = 0.3  # how often a discard that joins no set is left alone
_CALL: Final = 0.01  # it only has to beat the same play made in silence

_NUMBER_BIT: Final = {card: 1 << NUMBER[card] if card in NUMBER else 0 for card in RANK}
_TAME_SUIT: Final = {card: "" if RANK[card] in WILD else SUIT[card] for card in RANK}


def choose(game: LastCard, seat: Seat, options: list[Move], whim: Whim) -> Move:
    if len(options) == 1:
        return options[0]
    # Players who always take the discard can hand the same few cards round for ever.
    if type(options[-1]) is Take and not _discard_joins_a_set(game, seat) and whim() < _LEAVE_IT:
        options = options[:-1]
    # A little noise settles ties, so that no seat or suit is picked on.
    return best_of(options, [score(game, seat, move) for move in options], whim, 0.001)


def score(game: LastCard, seat: Seat, move: Move) -> float:
    if type(move) is Play:
        return _play(game, seat, move)
    if type(move) is Draw:
        return -burden(game.hands[seat]) - _DRAW_COST
    if type(move) is Take:
        return _take(game, game.hands[seat])
    return NOW if type(move) is Catch else -NOW


def burden(hand: list[Card]) -> float:
    """About how many turns it takes to shed these cards. A set goes in one."""
    turns, numbers = 0.0, 0
    for card in hand:
        bit = _NUMBER_BIT[card]
        if bit == 0:
            turns += _BURDEN[RANK[card]]
        elif numbers & bit == 0:
            numbers |= bit
            turns += 1
    return turns


def _discard_joins_a_set(game: LastCard, seat: Seat) -> bool:
    bit = _NUMBER_BIT[game.discards[-1]]
    return any(_NUMBER_BIT[card] == bit for card in game.hands[seat])


def _play(game: LastCard, seat: Seat, move: Play) -> float:
    cards, kept = move.cards, game.hands[seat].copy()
    for card in cards:
        kept.remove(card)
    if not kept:
        return NOW
    rank, call = RANK[cards[0]], _CALL if move.call else 0.0
    if rank == SWAP and move.target is not None:
        return call + _swap(game, seat, move.target, kept)
    suit = move.suit or SUIT[cards[-1]]
    following = sum(_TAME_SUIT[card] == suit for card in kept)
    return call + _effect(game, seat, move, rank) - burden(kept) + _FOLLOW_UP * following


def _swap(game: LastCard, seat: Seat, target: Seat, kept: list[Card]) -> float:
    known = list(game.memory.recall(seat, target))
    theirs = burden(known) + _UNSEEN_BURDEN * (len(game.hands[target]) - len(known))
    return -theirs + (burden(kept) - theirs) * _threat(game, target)


def _effect(game: LastCard, seat: Seat, move: Play, rank: str) -> float:
    following = game.after(seat)
    if rank == BANDIT and move.target is not None:
        return game.rules.bandit_penalty * _threat(game, move.target) + _threat(game, following)
    if rank == OUTLAW:
        return (game.rules.outlaw_penalty + 1) * _threat(game, following)
    if rank == REVERSE:
        return _threat(game, following) - _threat(game, (2 * seat - following) % len(game.hands))
    # It counts against a play if the next player can then shed a last card that we have seen.
    if len(game.hands[following]) == 1:
        for card in game.memory.recall(seat, following):
            if card in followers(move.cards[-1], move.suit, game.rules.neighbours):
                return -2.0
    return 0.0


def _take(game: LastCard, hand: list[Card]) -> float:
    """Taking is worth it for a card that joins a set, or for the play that it uncovers."""
    taken, fitting = game.discards[-1], followers(game.discards[-2], None, game.rules.neighbours)
    least = burden([taken, *hand]) + _DRAW_COST
    for card in hand:
        if card in fitting:
            # The hand once this card, and any set that it leads, has gone.
            bit = _NUMBER_BIT[card]
            left = [one for one in hand if (_NUMBER_BIT[one] != bit if bit else one != card)]
            left.append(taken)
            least = min(least, burden(left))
    # It loses a tie with playing at once, since the taken card is shown to all.
    return -least - _DRAW_COST / 2


def _threat(game: LastCard, rival: Seat) -> float:
    """What it is worth to set this rival back a turn: most for the leader of round and game."""
    ahead = rival in _ahead(game.past_rounds, len(game.hands))
    return _SET_BACK * (1.3 if ahead else 1.0) / len(game.hands[rival])


@lru_cache(maxsize=256)
def _ahead(rounds: tuple[Round, ...], players: int) -> list[Seat]:
    won = wins(rounds, players)
    return [seat for seat in range(players) if won[seat] == max(won) > 0]
