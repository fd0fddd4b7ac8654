# Hot: mypyc may compile this module, so it must define no Struct.
"""The heuristic bot. It makes the move that leaves it nearest to an empty hand.

Every score is in turns: how many the hand still needs, less the turns that rivals are set back.
"""

from typing import Final

from standoff.engine.model import Move, Seat
from standoff.engine.playbook import Rng, best_of
from standoff.games.lastcard.model import data
from standoff.games.lastcard.model.data import NUMBER, RANK, SUIT, SUITS, WILD, Card
from standoff.games.lastcard.model.matching import followers
from standoff.games.lastcard.model.moves import Catch, Draw, Play, Take
from standoff.games.lastcard.model.score import leaders
from standoff.games.lastcard.model.state import LastCard

_TURN: Final = 100
"""The unit of `cost`, which estimates how long cards take to shed. A set goes in one turn."""
# A wild card costs a turn to play, like any other, but saves the draws of being stuck.
_COSTS: Final = {data.JACK: 35, data.OUTLAW: 20, data.BANDIT: 95, data.SWAP: 90, data.REVERSE: 115}
_SUIT_BIT: Final = {suit: 1 << place for place, suit in enumerate(SUITS)}


class CardInfo:
    def __init__(self, card: Card) -> None:
        self.card: Final = card
        self.rank: Final[str] = RANK[card]
        self.number_bit: Final[int] = 1 << NUMBER[card] if card in NUMBER else 0
        self.suit_bit: Final[int] = 0 if self.rank in WILD else _SUIT_BIT[SUIT[card]]
        self.cost: Final = _COSTS.get(self.rank, _TURN)


_CARD_INFO: Final = {card: CardInfo(card) for card in RANK}


class HandSummary:
    """A summary of a hand, computed once so that scoring a play need not scan it again."""

    def __init__(self, hand: list[Card]) -> None:
        infos = [_CARD_INFO[card] for card in hand]
        numbers = suit_bits = suits = cost = plays = 0
        for info in infos:
            if info.suit_bit and not info.suit_bit & suit_bits:
                suit_bits |= info.suit_bit
                suits += 1
            if numbers & info.number_bit == 0:
                numbers |= info.number_bit
                cost += info.cost
                plays += 1
        self.infos: Final = infos
        self.numbers: Final = numbers  # as bits
        self.suits: Final = suits  # how many, not counting wild cards
        self.cost: Final = cost
        self.plays: Final = plays  # the fewest that would shed it all

    def alike(self, info: CardInfo) -> int:
        """How many cards share its number or, for a special card, are duplicates of it."""
        return sum(one is info or one.number_bit & info.number_bit != 0 for one in self.infos)

    def of_suit(self, suit_bit: int) -> int:
        return sum(info.suit_bit == suit_bit for info in self.infos)


_DECISIVE: Final = 100.0

_UNSEEN_COST: Final = 0.8  # of a card in someone else's hand
_DRAW_COST: Final = 0.2  # a draw brings a card for the one that goes, and now and then several
_FOLLOW_UP: Final = 0.05  # for each card kept that follows the new top
_SET_BACK: Final = 0.25  # for each card, or lost turn, given to a rival who is about to win
_SKIP_TAKE_RATE: Final = 0.3  # how often a discard that joins no set is left alone
_CALL: Final = 0.01  # it only has to beat the same play made in silence


def choose(game: LastCard, seat: Seat, options: list[Move], rng: Rng) -> Move:
    if len(options) == 1:
        return options[0]
    hand = HandSummary(game.hands[seat])
    # Players who always take the discard can hand the same few cards round for ever.
    if type(options[-1]) is Take and not _joins_a_set(game, hand) and rng() < _SKIP_TAKE_RATE:
        options = options[:-1]
    # A little noise settles ties, so that no seat or suit is picked on.
    return best_of(options, [score(game, seat, hand, move) for move in options], rng, 0.001)


def score(game: LastCard, seat: Seat, hand: HandSummary, move: Move) -> float:
    if type(move) is Play:
        return _score_play(game, seat, hand, move)
    if type(move) is Draw:
        return -in_turns(hand.cost) - _DRAW_COST
    if type(move) is Take:
        return _score_take(game, hand)
    return _DECISIVE if type(move) is Catch else -_DECISIVE


def in_turns(cost: int) -> float:
    return float(cost) / _TURN


def _joins_a_set(game: LastCard, hand: HandSummary) -> bool:
    return hand.numbers & _CARD_INFO[game.discards[-1]].number_bit != 0


def _score_play(game: LastCard, seat: Seat, hand: HandSummary, move: Play) -> float:
    cards = move.cards
    if len(cards) == len(hand.infos):
        return _DECISIVE
    top, call = _CARD_INFO[cards[-1]], _CALL if move.call else 0.0
    # A number is only shed with the last of its cards.
    shed = top.number_bit == 0 or len(cards) == hand.alike(top)
    kept = in_turns(hand.cost - top.cost if shed else hand.cost)
    if top.rank == data.SWAP and move.target is not None:
        return call + _score_swap(game, seat, move.target, kept)
    if top.suit_bit:
        following = hand.of_suit(top.suit_bit) - 1
    else:
        following = hand.of_suit(_SUIT_BIT[move.suit or SUIT[top.card]])
    return call + _score_effect(game, seat, move, top.rank) - kept + _FOLLOW_UP * following


def _score_swap(game: LastCard, seat: Seat, target: Seat, kept: float) -> float:
    known = list(game.memory.recall(seat, target))
    unknown = len(game.hands[target]) - len(known)
    theirs = in_turns(HandSummary(known).cost) + _UNSEEN_COST * unknown
    return -theirs + (kept - theirs) * _threat(game, target)


def _score_effect(game: LastCard, seat: Seat, move: Play, rank: str) -> float:
    following = game.after(seat)
    if rank == data.BANDIT and move.target is not None:
        return game.rules.bandit_penalty * _threat(game, move.target) + _threat(game, following)
    if rank == data.OUTLAW:
        return (game.rules.outlaw_penalty + 1) * _threat(game, following)
    if rank == data.REVERSE:
        return _threat(game, following) - _threat(game, (2 * seat - following) % len(game.hands))
    # It counts against a play if the next player can then shed a last card that we have seen.
    if len(game.hands[following]) == 1:
        for card in game.memory.recall(seat, following):
            if card in followers(move.cards[-1], move.suit, game.rules.neighbours):
                return -2.0
    return 0.0


def _score_take(game: LastCard, hand: HandSummary) -> float:
    """Taking is worth it for a card that joins a set, or for the play that it uncovers."""
    taken = _CARD_INFO[game.discards[-1]]
    fitting = followers(game.discards[-2], None, game.rules.neighbours)
    cost = hand.cost + (0 if _joins_a_set(game, hand) else taken.cost)
    least = in_turns(cost) + _DRAW_COST
    for info in hand.infos:
        if info.card in fitting and info is not taken:
            # What goes with this card, and any set that it leads. The taken card must stay.
            if info.number_bit:
                shed = 0 if info.number_bit == taken.number_bit else _TURN
            else:
                shed = info.cost * hand.alike(info)
            least = min(least, in_turns(cost - shed))
    # It loses a tie with playing at once, since the taken card is shown to all.
    return -least - _DRAW_COST / 2


def _threat(game: LastCard, rival: Seat) -> float:
    """The value of setting this rival back a turn: most for whoever leads the round and game."""
    ahead = len(game.past_rounds) > 0 and rival in leaders(game.past_rounds, len(game.hands))
    return _SET_BACK * (1.3 if ahead else 1.0) / float(len(game.hands[rival]))
