# Hot: mypyc may compile this module, so it must define no Struct.
"""Infers hidden hands from bets, and hidden speeds from who robs and who guards the money.

Both use rejection sampling. The likelihoods are our own estimates.
"""

from typing import Final

from standoff.engine.model import Seat
from standoff.engine.playbook import Rng
from standoff.games.outlaws.bot.heuristic import BET, hand_equity
from standoff.games.outlaws.bot.scoring import rating
from standoff.games.outlaws.model.data import IN, Card
from standoff.games.outlaws.model.state import Gang, Outlaws
from standoff.games.outlaws.rules.holdups import Defence

_MAX_REDRAWS: Final = 30
_BLUFF: Final = 0.06
_SLOW_PLAY: Final = 0.1
_SLOW_ROBBER: Final = 0.3  # for each faster Outlaw in its gang
_SLOW_GUARD: Final = 0.4


def redraw_hand(game: Outlaws, rival: Seat, rng: Rng) -> None:
    gang, deck = game.gangs[rival], game.poker_deck()
    if gang.status != IN or not gang.acted:
        return
    for _ in range(_MAX_REDRAWS):
        if rng() < _hand_likelihood(game, gang):
            return
        deck += gang.hand
        hand: list[Card] = [deck.pop(int(rng() * len(deck))) for _ in gang.hand]
        gang.hand = tuple(hand)


def _hand_likelihood(game: Outlaws, gang: Gang) -> float:
    assert game.flop is not None
    power = hand_equity(gang.hand, (), game.flop, 1, 0, game.rules.straight_above_flush)
    if gang.bet == 0:
        return 1.0 if power <= BET else _SLOW_PLAY
    # The more pots' worth it has put in, the stronger the hand that it takes.
    pots = gang.bet / max(1, game.antes)
    needed = BET + (1 - BET) * 0.75 * max(0.0, 1 - 1 / pots)
    return 1.0 if power > needed else _BLUFF * (3 if power > needed - 0.15 else 1)


def redraw_speeds(game: Outlaws, rival: Seat, rng: Rng) -> None:
    for _ in range(_MAX_REDRAWS):
        if rng() < _speeds_likelihood(game, rival):
            return
        cards = game.unseen_outlaws(rival)
        for outlaw in game.gangs[rival].outlaws:
            if not outlaw.revealed:
                outlaw.card = cards.pop(int(rng() * len(cards)))


def _speeds_likelihood(game: Outlaws, rival: Seat) -> float:
    gang, step, likelihood = game.gangs[rival], game.steps[-1], 1.0
    living = [gang.outlaws[place] for place in gang.living()]
    if isinstance(step, Defence) and step.rival == rival:
        robber = gang.outlaws[step.rival_outlaw]
        likelihood *= _SLOW_ROBBER ** sum(rating(other) > rating(robber) for other in living)
    # With one Outlaw stripped bare, the other that is not at the poker table holds the savings.
    spare = [outlaw for outlaw in living if outlaw is not gang.marked()]
    if len(spare) == 2 and (spare[0].money == 0) != (spare[1].money == 0):
        guard = spare[0] if spare[0].money else spare[1]
        if any(rating(other) > rating(guard) for other in living):
            likelihood *= _SLOW_GUARD
    return likelihood
