"""A bot that bets from its exact equity and the pot odds, and fights by the dice's odds."""

from collections.abc import Sequence
from random import Random

from standoff.engine.records import Move, Seat
from standoff.games.outlaws import moves
from standoff.games.outlaws.data import IN, MIRROR, SLEEVE_CARD, STAKE
from standoff.games.outlaws.hands import best_strength
from standoff.games.outlaws.odds import equity
from standoff.games.outlaws.tactics import Tactics
from standoff.games.outlaws.view import OutlawsView, unseen_cards

_BLUFFS = 0.12
# Equity against one random hand, from which a hand is worth a bet, a raise, and everything.
_BET, _RAISE, _SHOVE = 0.62, 0.8, 0.93
# A gang keeps this much over the stake when it buys Rewards.
_RESERVE = 70


class Heuristic:
    def __init__(self, seed: int) -> None:
        self._random = Random(seed).random

    def choose(self, view: OutlawsView, options: Sequence[Move]) -> Move:
        seat, step = view.seat, view.steps[-1]
        assert seat is not None
        if len(options) == 1:
            return options[0]
        match step["step"]:
            case "betting":
                return self._bet(view, seat, options)
            case "shopping":
                return _shop(view, seat, options)
            case "move_money":
                return self._split(view, seat, options)
        return Tactics(view, seat).choose(options)

    def _bet(self, view: OutlawsView, seat: Seat, options: Sequence[Move]) -> Move:
        me = view.gangs[seat]
        rivals = [at for at, gang in enumerate(view.gangs) if gang.status == IN and at != seat]
        share = _share(view, seat, rivals)
        # The same hand as if against one rival, so that one scale serves every table.
        power = share ** (1 / len(rivals))
        stack = me.outlaws[me.marker].money
        owed = min(max(gang.bet for gang in view.gangs) - me.bet, stack)

        if (sleeve := moves.Play(SLEEVE_CARD)) in options and power < _RAISE:
            return sleeve
        mirror = moves.Play(MIRROR, max(rivals, key=lambda rival: view.gangs[rival].bet))
        if mirror in options and (owed or len(rivals) == 1) and power > 0.3:
            return mirror

        bets = [move for move in options if isinstance(move, moves.Bet | moves.Raise)]
        pot_sized = bets[max(0, len(bets) - 2)] if bets else None
        luck = self._random()
        if not owed:
            if pot_sized and (power > _BET or luck < 2 * _BLUFFS / len(rivals)):
                return bets[-1] if power > _SHOVE and luck < 0.3 else pot_sized
            return moves.CHECK
        # Bets beyond what this stack can match are not there to be won.
        pot = view.pot - sum(max(0, gang.bet - me.bet - owed) for gang in view.gangs)
        if pot_sized and power > _SHOVE:
            return bets[-1] if luck < 0.6 else pot_sized
        if pot_sized and not me.acted and (power > _RAISE or luck < _BLUFFS / 4):
            return bets[0]
        # A bettor's cards are better than random ones, and more so the bigger the bet.
        doubt = 1.5 + min(2.0, me.bet / pot + owed / max(pot - owed, view.ante) / 2)
        return moves.CALL if share * power ** (doubt - 1) > owed / (pot + owed) else moves.FOLD

    def _split(self, view: OutlawsView, seat: Seat, options: Sequence[Move]) -> Move:
        """Guards the spare money with the fastest Outlaw, but not always, since that is a tell."""
        if self._random() < 0.4:
            return options[0]
        outlaws = view.gangs[seat].outlaws
        guard = max(range(len(outlaws)), key=lambda at: (outlaws[at].alive, outlaws[at].speed))
        splits = [move for move in options if isinstance(move, moves.Split)]
        return max(splits, key=lambda split: split.amounts[guard])


def _share(view: OutlawsView, seat: Seat, rivals: list[Seat]) -> float:
    """The hand's equity. A rival's unseen Sleeve Card is left out of the count."""
    straights = view.rules.straight_above_flush
    mine, *seen = (
        best_strength(hand, view.flop, straights)
        for at in (seat, *rivals)
        if (hand := view.gangs[at].hand)
    )
    if any(theirs > mine for theirs in seen):
        return 0.0
    unknown = len(rivals) - len(seen)
    return equity(mine, view.flop, unseen_cards(view), unknown, straights, seen.count(mine))


def _shop(view: OutlawsView, seat: Seat, options: Sequence[Move]) -> Move:
    """Arms the hunted first and then the fastest, while the gang can spare the money."""
    outlaws = view.gangs[seat].outlaws
    spare = sum(outlaw.money for outlaw in outlaws) - STAKE - view.rules.reward_price
    buys = [move for move in options if isinstance(move, moves.Buy)]
    if not buys:
        return moves.PASS
    best = max(buys, key=lambda buy: (len(outlaws[buy.outlaw].wanted), outlaws[buy.outlaw].speed))
    armed = sum(outlaw.face is not None for outlaw in outlaws)
    reserve = _RESERVE // 2 if outlaws[best.outlaw].wanted else _RESERVE * (1 + 2 * armed)
    return best if spare >= reserve or view.rules.reward_price == 0 else moves.PASS
