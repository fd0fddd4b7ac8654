# Hot: mypyc may compile this module, so it must define no Struct.
"""The heuristic bot. It makes the move that leaves it nearest to an empty hand.

Every score is in turns: how many the hand still needs, less the turns that rivals are set back.
"""

from typing import Final

from standoff.engine.model import Move, Seat
from standoff.engine.playbook import Rng, best_of
from standoff.games.lastcard.bot.hands import TURN, CardInfo, HandSummary, in_turns
from standoff.games.lastcard.model.deck import Action
from standoff.games.lastcard.model.moves import Catch, Draw, Play, Take
from standoff.games.lastcard.model.score import leaders
from standoff.games.lastcard.model.state import LastCard
from standoff.games.lastcard.rules.effects import Cause

_DECISIVE: Final = 100.0

_UNSEEN_COST: Final = 0.8  # of a card in someone else's hand
_DRAW_COST: Final = 0.2  # a draw brings a card for the one that goes, and now and then several
_FOLLOW_UP: Final = 0.05  # for each card kept that follows the new top
_SET_BACK: Final = 0.25  # for each card, or lost turn, given to a rival who is about to win
_SKIP_TAKE_RATE: Final = 0.3  # how often a discard that joins no set is left alone
_EXTRA_TURN: Final = 0.5  # with a card to play in it, over what the card saved while it was held
_LOOK: Final = 0.2  # seeing a hand, as a share of setting it back
_CALL: Final = 0.01  # it only has to beat the same play made in silence


def choose(game: LastCard, seat: Seat, options: list[Move], rng: Rng) -> Move:
    if len(options) == 1:
        return options[0]
    hand = HandSummary(game.hands[seat], game.deck)
    # Players who always take the discard can hand the same few cards round for ever.
    if type(options[-1]) is Take and not _joins_a_set(game, hand) and rng() < _SKIP_TAKE_RATE:
        options = options[:-1]
    # A little noise settles ties, so that no seat or suit is picked on.
    return best_of(options, [score(game, seat, hand, move) for move in options], rng, 0.001)


def score(game: LastCard, seat: Seat, hand: HandSummary, move: Move) -> float:
    if type(move) is Play:
        return _score_play(game, seat, hand, move)
    if type(move) is Draw:
        return -in_turns(hand.cost) - _DRAW_COST - _UNSEEN_COST * game.owed
    if type(move) is Take:
        return _score_take(game, hand)
    return _DECISIVE if type(move) is Catch else -_DECISIVE


def _joins_a_set(game: LastCard, hand: HandSummary) -> bool:
    return hand.numbers & hand.known[game.discards[-1]].number_bit != 0


def _score_play(game: LastCard, seat: Seat, hand: HandSummary, move: Play) -> float:
    cards = move.cards
    if len(cards) == len(hand.infos):
        return _DECISIVE
    top, call = hand.known[cards[-1]], _CALL if move.call else 0.0
    # A number is only shed with the last of its cards.
    shed = top.number_bit == 0 or hand.plays == len(hand.infos) or len(cards) == hand.alike(top)
    kept = in_turns(hand.cost - top.cost if shed else hand.cost)
    suit = move.suit
    lead = top.card.suit_place if suit is None else game.deck.suit_places[suit]
    following = hand.of_suit(lead) - (1 if top.suit_bit == 1 << lead else 0)
    if top.is_quiet:
        return call + _score_lead(game, seat, top, suit) - kept + _FOLLOW_UP * following
    forecast = _Forecast(
        Cause(game, seat, move.target, top.card, game.top()), hand, kept, following
    )
    for action in top.card.rank.effects:
        forecast.add(action, lead)
    if top.covering:
        forecast.gain += top.covering * _threat(game, forecast.cause.neighbour(1))
    return call + forecast.gain - forecast.kept + _FOLLOW_UP * forecast.following


def _score_lead(game: LastCard, seat: Seat, top: CardInfo, named: str | None) -> float:
    """It counts against a play if the next player can then shed a last card that we have seen."""
    following = game.after(seat)
    if len(game.hands[following]) == 1:
        for card in game.memory.recall(seat, following):
            if game.deck.types[card].needs & game.deck.shown_by(top.card, named):
                return -2.0
    return 0.0


class _Forecast:
    """What a special card's effects are expected to do."""

    def __init__(self, cause: Cause, hand: HandSummary, kept: float, following: int) -> None:
        self.cause: Final = cause
        self.hand: Final = hand
        self.kept = kept  # the turns that the hand will need
        self.following = following  # its cards of the suit to follow
        self.gain = 0.0  # the turns that rivals are set back

    def add(self, action: Action, lead: int) -> None:
        cause, game, do = self.cause, self.cause.game, action.do
        if action.tests:
            sizes = cause.supposed = [len(cards) for cards in game.hands]
            sizes[cause.seat] -= 1
            if not cause.allows(action):
                return
        if do in ("draw", "swap", "give", "steal", "show"):
            for other in cause.seats(action.who):
                self._add_for(action, other)
        elif do == "skip":
            for places in range(1, min(action.amount + 1, len(game.hands))):
                self.gain += _threat(game, cause.neighbour(places))
        elif do == "reverse":
            self.gain += _threat(game, cause.neighbour(1)) - _threat(game, cause.neighbour(-1))
            cause.step = -cause.step
        elif do == "stack":
            owed = game.owed + action.amount
            self.gain += (owed + 1 if owed else 0) * _threat(game, cause.neighbour(1))
        elif do == "again":
            self.gain += _EXTRA_TURN if self.following else 0.0
        elif do == "pass_hands":
            self._trade(cause.neighbour(-1), cause.neighbour(1))
        elif do == "shed":
            cost = self.hand.cost_without(lead, game.deck) or TURN  # the last card stays
            self.kept, self.following = min(self.kept, in_turns(cost)), 0

    def _add_for(self, action: Action, other: Seat) -> None:
        game, seat, do = self.cause.game, self.cause.seat, action.do
        if other == seat:
            self.kept += _UNSEEN_COST * action.amount
        elif do == "draw":
            self.gain += action.amount * _threat(game, other)
        elif do == "swap":
            self._trade(other, other)
        elif do == "show":
            self.gain += _LOOK * _threat(game, other)
        elif do == "give":
            held = len(game.hands[seat]) - 1
            count = min(action.amount, held - 1)
            self.kept -= self.kept * count / held
            self.gain += count * _threat(game, other)
        else:
            count = min(action.amount, len(game.hands[other]) - 1)
            self.kept += _UNSEEN_COST * count
            self.gain -= count * _threat(game, other)

    def _trade(self, giver: Seat, receiver: Seat) -> None:
        """The hand goes to `receiver`, and that of `giver` takes its place."""
        game = self.cause.game
        known = game.memory.recall(self.cause.seat, giver)
        unknown = len(game.hands[giver]) - len(known)
        theirs = in_turns(self.hand.cost_of_rival(giver, known, game.deck)) + _UNSEEN_COST * unknown
        self.gain += (self.kept - theirs) * _threat(game, receiver)
        self.kept, self.following = theirs, 0


def _score_take(game: LastCard, hand: HandSummary) -> float:
    """Taking is worth it for a card that joins a set, or for the play that it uncovers."""
    taken, under = hand.known[game.discards[-1]], hand.known[game.discards[-2]]
    cost = hand.cost + (0 if _joins_a_set(game, hand) else taken.cost)
    least = in_turns(cost) + _DRAW_COST
    for info in hand.infos:
        if info.card.needs & under.card.shows and info is not taken:
            # What goes with this card, and any set that it leads. The taken card must stay.
            if info.number_bit:
                shed = 0 if info.number_bit == taken.number_bit else TURN
            else:
                shed = info.cost * hand.alike(info)
            least = min(least, in_turns(cost - shed))
    least += _UNSEEN_COST * (taken.taking + under.covering - taken.covering)
    # It loses a tie with playing at once, since the taken card is shown to all.
    return -least - _DRAW_COST / 2


def _threat(game: LastCard, rival: Seat) -> float:
    """The value of setting this rival back a turn: most for whoever leads the round and game."""
    ahead = len(game.past_rounds) > 0 and rival in leaders(game.past_rounds, len(game.hands))
    return _SET_BACK * (1.3 if ahead else 1.0) / float(len(game.hands[rival]))
