# Hot: mypyc may compile this module, so it must define no Struct.
"""A bot that bets from its exact equity and the pot odds, and fights by the dice's odds."""

from functools import lru_cache
from typing import Final

from standoff.engine.playbook import Rng
from standoff.engine.records import Move, Seat
from standoff.games.outlaws.bot import tactics
from standoff.games.outlaws.bot.odds import equity
from standoff.games.outlaws.model import moves
from standoff.games.outlaws.model.data import IN, MIRROR, POKER_DECK, SLEEVE_CARD, STAKE, Card
from standoff.games.outlaws.model.hands import best_strength
from standoff.games.outlaws.model.state import Outlaws, without
from standoff.games.outlaws.rules.betting import Betting
from standoff.games.outlaws.rules.money import MoveMoney
from standoff.games.outlaws.rules.rewards import Shopping

_BLUFFS: Final = 0.12
# Equity against one random hand, from which a hand is worth a bet, a raise, and everything.
BET: Final = 0.62
_RAISE: Final = 0.8
_SHOVE: Final = 0.93
# A gang keeps this much over the stake when it buys Rewards.
_RESERVE: Final = 70


def choose(game: Outlaws, seat: Seat, options: list[Move], rng: Rng, exact: bool) -> Move:
    """Unless it is `exact`, it counts rivals' hands as if each came from a deck of its own."""
    step = game.steps[-1]
    if len(options) == 1:
        return options[0]
    if isinstance(step, Betting):
        return _bet(game, seat, options, rng, exact)
    if isinstance(step, Shopping):
        return _shop(game, seat, options)
    if isinstance(step, MoveMoney):
        return _split(game, seat, options, rng)
    return tactics.choose(game, seat, options)


def _bet(game: Outlaws, seat: Seat, options: list[Move], rng: Rng, exact: bool) -> Move:
    me, gangs = game.gangs[seat], game.gangs
    rivals = [at for at, gang in enumerate(gangs) if gang.status == IN and at != seat]
    share = _share(game, seat, rivals, exact)
    # The same hand as if against one rival, so that one scale serves every table.
    power: float = share ** (1 / len(rivals))
    owed = min(max([gang.bet for gang in gangs]) - me.bet, me.marked().money)

    if me.marked().reward == SLEEVE_CARD and power < _RAISE:
        return moves.Play(SLEEVE_CARD)
    if me.marked().reward == MIRROR and (owed or len(rivals) == 1) and power > 0.3:
        return moves.Play(MIRROR, max(rivals, key=lambda rival: gangs[rival].bet))

    bets: list[Move] = [move for move in options if isinstance(move, (moves.Bet, moves.Raise))]
    pot_sized = max(0, len(bets) - 2)
    luck = rng()
    if not owed:
        if bets and (power > BET or luck < 2 * _BLUFFS / len(rivals)):
            return bets[-1 if power > _SHOVE and luck < 0.3 else pot_sized]
        return moves.CHECK
    # Bets beyond what this stack can match are not there to be won.
    pot = game.pot() - sum([max(0, gang.bet - me.bet - owed) for gang in gangs])
    if bets and power > _SHOVE:
        return bets[-1 if luck < 0.6 else pot_sized]
    if bets and not me.acted and (power > _RAISE or luck < _BLUFFS / 4):
        return bets[0]
    # A bettor's cards are better than random ones, and more so the bigger the bet.
    doubt = 1.5 + min(2.0, me.bet / pot + owed / max(pot - owed, game.ante) / 2)
    return moves.CALL if share * power ** (doubt - 1) > owed / (pot + owed) else moves.FOLD


def _share(game: Outlaws, seat: Seat, rivals: list[Seat], exact: bool) -> float:
    """The hand's equity. A rival's unseen Sleeve Card is left out of the count."""
    me, flop, straights = game.gangs[seat], game.flop, game.rules.straight_above_flush
    assert flop is not None
    seen = () if me.mirror is None else game.gangs[me.mirror].hand
    unknown, ties = len(rivals), 0
    if me.mirror in rivals:
        mine, theirs = best_strength(me.hand, flop, straights), best_strength(seen, flop, straights)
        if theirs > mine:
            return 0.0
        unknown, ties = unknown - 1, int(theirs == mine)
    if exact:
        return hand_equity(me.hand, seen, flop, unknown, ties, straights)
    return float(hand_equity(me.hand, (), flop, 1, 0, straights) ** unknown / (1 + ties))


@lru_cache(maxsize=32768)
def hand_equity(
    hand: tuple[Card, ...],
    seen: tuple[Card, ...],
    flop: Card,
    rivals: int,
    ties: int,
    straights: bool,
) -> float:
    unseen = without(POKER_DECK, [flop, *hand, *seen])
    return equity(best_strength(hand, flop, straights), flop, unseen, rivals, straights, ties)


def _split(game: Outlaws, seat: Seat, options: list[Move], rng: Rng) -> Move:
    """Guards the spare money with the fastest Outlaw, but not always, since that is a tell."""
    if rng() < 0.4:
        return options[0]
    gang = game.gangs[seat]
    speeds = [gang.outlaws[place].speed for place in gang.living()]
    guard = gang.living()[speeds.index(max(speeds))]
    splits = [move for move in options if isinstance(move, moves.Split)]
    return max(splits, key=lambda split: split.amounts[guard])


def _shop(game: Outlaws, seat: Seat, options: list[Move]) -> Move:
    """Arms the hunted first and then the fastest, while the gang can spare the money."""
    outlaws, price = game.gangs[seat].outlaws, game.rules.reward_price
    buys = [move for move in options if isinstance(move, moves.Buy)]
    if not buys:
        return moves.PASS
    best = max(buys, key=lambda buy: (len(outlaws[buy.outlaw].wanted), outlaws[buy.outlaw].speed))
    armed = sum(outlaw.face is not None for outlaw in outlaws)
    reserve = _RESERVE // 2 if outlaws[best.outlaw].wanted else _RESERVE * (1 + 2 * armed)
    return best if game.gangs[seat].money() - STAKE - price >= reserve or price == 0 else moves.PASS
