# Hot: mypyc may compile this module, so it must define no Struct.
"""A lastcard player that makes the move which leaves it nearest to an empty hand.

Every score is in turns: how many the hand still needs, less the turns that rivals are set back.
"""

from functools import lru_cache
from typing import Final

from standoff.engine.playbook import Rng, best_of
from standoff.engine.records import Move, Seat
from standoff.games.lastcard.model.data import (
    BANDIT,
    JACK,
    NUMBER,
    OUTLAW,
    RANK,
    REVERSE,
    SUIT,
    SUITS,
    SWAP,
    WILD,
    Card,
)
from standoff.games.lastcard.model.matching import followers
from standoff.games.lastcard.model.moves import Catch, Draw, Play, Take
from standoff.games.lastcard.model.score import Round, wins
from standoff.games.lastcard.model.state import LastCard

TURN: Final = 100
"""A burden is about how long cards take to shed, in hundredths of a turn. A set goes in one."""
# A wild card costs a turn to play, like any other, but saves the draws of being stuck.
_BURDEN: Final = {JACK: 35, OUTLAW: 20, BANDIT: 95, SWAP: 90, REVERSE: 115}
SUIT_BIT: Final = {suit: 1 << place for place, suit in enumerate(SUITS)}


class Face:
    def __init__(self, card: Card) -> None:
        self.card: Final = card
        self.rank: Final[str] = RANK[card]
        self.number_bit: Final[int] = 1 << NUMBER[card] if card in NUMBER else 0
        self.suit_bit: Final[int] = 0 if self.rank in WILD else SUIT_BIT[SUIT[card]]
        self.burden: Final = _BURDEN.get(self.rank, TURN)


FACES: Final = {card: Face(card) for card in RANK}


class Holding:
    def __init__(self, hand: list[Card]) -> None:
        faces = [FACES[card] for card in hand]
        numbers = suit_bits = suits = burden = plays = 0
        for face in faces:
            if face.suit_bit and not face.suit_bit & suit_bits:
                suit_bits |= face.suit_bit
                suits += 1
            if numbers & face.number_bit == 0:
                numbers |= face.number_bit
                burden += face.burden
                plays += 1
        self.faces: Final = faces
        self.numbers: Final = numbers  # as bits
        self.suits: Final = suits  # how many, not counting wild cards
        self.burden: Final = burden
        self.plays: Final = plays  # the fewest that would shed it all

    def alike(self, face: Face) -> int:
        """How many cards are of its number or, if it has none, are the very same card."""
        return sum(one is face or one.number_bit & face.number_bit != 0 for one in self.faces)

    def of_suit(self, suit_bit: int) -> int:
        return sum(face.suit_bit == suit_bit for face in self.faces)


NOW: Final = 100.0

_UNSEEN_BURDEN: Final = 0.8  # of a card in someone else's hand
_DRAW_COST: Final = 0.2  # a draw brings a card for the one that goes, and now and then several
_FOLLOW_UP: Final = 0.05  # for each card kept that follows the new top
_SET_BACK: Final = 0.25  # for each card, or lost turn, given to a rival who is about to win
_LEAVE_IT: Final = 0.3  # how often a discard that joins no set is left alone
_CALL: Final = 0.01  # it only has to beat the same play made in silence


def choose(game: LastCard, seat: Seat, options: list[Move], rng: Rng) -> Move:
    if len(options) == 1:
        return options[0]
    hand = Holding(game.hands[seat])
    # Players who always take the discard can hand the same few cards round for ever.
    if type(options[-1]) is Take and not _joins_a_set(game, hand) and rng() < _LEAVE_IT:
        options = options[:-1]
    # A little noise settles ties, so that no seat or suit is picked on.
    return best_of(options, [score(game, seat, hand, move) for move in options], rng, 0.001)


def score(game: LastCard, seat: Seat, hand: Holding, move: Move) -> float:
    if type(move) is Play:
        return _play(game, seat, hand, move)
    if type(move) is Draw:
        return -in_turns(hand.burden) - _DRAW_COST
    if type(move) is Take:
        return _take(game, hand)
    return NOW if type(move) is Catch else -NOW


def in_turns(burden: int) -> float:
    return float(burden) / TURN


def _joins_a_set(game: LastCard, hand: Holding) -> bool:
    return hand.numbers & FACES[game.discards[-1]].number_bit != 0


def _play(game: LastCard, seat: Seat, hand: Holding, move: Play) -> float:
    cards = move.cards
    if len(cards) == len(hand.faces):
        return NOW
    top, call = FACES[cards[-1]], _CALL if move.call else 0.0
    # A number is only shed with the last of its cards.
    shed = top.number_bit == 0 or len(cards) == hand.alike(top)
    kept = in_turns(hand.burden - top.burden if shed else hand.burden)
    if top.rank == SWAP and move.target is not None:
        return call + _swap(game, seat, move.target, kept)
    if top.suit_bit:
        following = hand.of_suit(top.suit_bit) - 1
    else:
        following = hand.of_suit(SUIT_BIT[move.suit or SUIT[top.card]])
    return call + _effect(game, seat, move, top.rank) - kept + _FOLLOW_UP * following


def _swap(game: LastCard, seat: Seat, target: Seat, kept: float) -> float:
    known = list(game.memory.recall(seat, target))
    unknown = len(game.hands[target]) - len(known)
    theirs = in_turns(Holding(known).burden) + _UNSEEN_BURDEN * unknown
    return -theirs + (kept - theirs) * _threat(game, target)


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


def _take(game: LastCard, hand: Holding) -> float:
    """Taking is worth it for a card that joins a set, or for the play that it uncovers."""
    taken = FACES[game.discards[-1]]
    fitting = followers(game.discards[-2], None, game.rules.neighbours)
    burden = hand.burden + (0 if _joins_a_set(game, hand) else taken.burden)
    least = in_turns(burden) + _DRAW_COST
    for face in hand.faces:
        if face.card in fitting and face is not taken:
            # What goes with this card, and any set that it leads. The taken card must stay.
            if face.number_bit:
                shed = 0 if face.number_bit == taken.number_bit else TURN
            else:
                shed = face.burden * hand.alike(face)
            least = min(least, in_turns(burden - shed))
    # It loses a tie with playing at once, since the taken card is shown to all.
    return -least - _DRAW_COST / 2


def _threat(game: LastCard, rival: Seat) -> float:
    """What it is worth to set this rival back a turn: most for the leader of round and game."""
    ahead = len(game.past_rounds) > 0 and rival in _ahead(game.past_rounds, len(game.hands))
    return _SET_BACK * (1.3 if ahead else 1.0) / float(len(game.hands[rival]))


@lru_cache(maxsize=256)
def _ahead(rounds: tuple[Round, ...], players: int) -> list[Seat]:
    won = wins(rounds, players)
    return [seat for seat in range(players) if won[seat] == max(won) > 0]
