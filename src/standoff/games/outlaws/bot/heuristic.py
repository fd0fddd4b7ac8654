# Hot: mypyc may compile this module, so it must define no Struct.
"""The heuristic bot. It bets by equity and pot odds, and values holdups and duels in dollars."""

from functools import lru_cache
from typing import Final

from standoff.engine.model import Move, Seat
from standoff.engine.playbook import Rng
from standoff.games.outlaws.bot.odds import equity
from standoff.games.outlaws.bot.scoring import does, rating, sheriff_risk, win_chance, worth
from standoff.games.outlaws.model import data, moves
from standoff.games.outlaws.model.box import Gunman, RewardCard
from standoff.games.outlaws.model.data import MUST_FIGHT, PLACES, POKER_DECK, STAKE, Card, Place
from standoff.games.outlaws.model.hands import best_strength
from standoff.games.outlaws.model.state import Outlaws, without
from standoff.games.outlaws.rules.betting import Betting, at_the_table
from standoff.games.outlaws.rules.duels import Rolled, Shootout
from standoff.games.outlaws.rules.holdups import Defence, parties_to
from standoff.games.outlaws.rules.money import MoveMoney
from standoff.games.outlaws.rules.rewards import Arming, Shopping, current_window, unplayed
from standoff.games.outlaws.rules.sides import Side, holds, side_of

_BLUFF_RATE: Final = 0.12
# Equity against one random hand, from which a hand is worth a bet, a raise, and everything.
BET: Final = 0.62
_RAISE: Final = 0.8
_SHOVE: Final = 0.93
# Below this, any other hand is likely to be better.
_HOPELESS: Final = 0.4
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
    if isinstance(step, Defence):
        return _defend(game, step, options)
    if isinstance(step, Arming):
        return _arm(game, step, options)
    values = holdup_values(game, seat, options)
    return options[values.index(max(values))]


def _bet(game: Outlaws, seat: Seat, options: list[Move], rng: Rng, exact: bool) -> Move:
    me, gangs = game.gangs[seat], game.gangs
    rivals = [at for at, gang in enumerate(gangs) if gang.status == data.IN and at != seat]
    share = _equity(game, seat, rivals, exact)
    # The same hand as if against one rival, so that one scale serves every table.
    power: float = share ** (1 / len(rivals))
    owed = min(max([gang.bet for gang in gangs]) - me.bet, me.marked().money)

    if type(options[-1]) is moves.Play:
        play = _best_play(game, seat, options, power, owed > 0 or len(rivals) == 1)
        if play is not None:
            return play

    bets: list[Move] = [move for move in options if isinstance(move, (moves.Bet, moves.Raise))]
    pot_sized = max(0, len(bets) - 2)
    roll = rng()
    if not owed:
        if bets and (power > BET or roll < 2 * _BLUFF_RATE / len(rivals)):
            return bets[-1 if power > _SHOVE and roll < 0.3 else pot_sized]
        return options[0]
    # Bets beyond what this stack can match are not there to be won.
    pot = game.pot() - sum([max(0, gang.bet - me.bet - owed) for gang in gangs])
    if bets and power > _SHOVE:
        return bets[-1 if roll < 0.6 else pot_sized]
    if bets and not me.acted and (power > _RAISE or roll < _BLUFF_RATE / 4):
        return bets[0]
    # A bettor's cards are better than random ones, and more so the bigger the bet.
    doubt = 1.5 + min(2.0, me.bet / pot + owed / max(pot - owed, game.ante) / 2)
    return moves.CALL if share * power ** (doubt - 1) > owed / (pot + owed) else moves.FOLD


def _best_play(
    game: Outlaws, seat: Seat, options: list[Move], power: float, is_decisive: bool
) -> Move | None:
    """The Reward, if it is worth playing on this turn: on the highest bettor, if all are alike."""
    best: Move | None = None
    top = (0.0, 1 << 31, 0)
    for move in options:
        if not isinstance(move, moves.Play):
            continue
        me, rival = at_the_table(game, seat, move.target)
        card, target = game.box.rewards[move.reward], move.target or 0
        value = worth(game, card.actions, data.BETTING, me, rival, 0.0)
        for action in card.actions:
            if not holds(action, me, rival):
                continue
            match action.do:
                case "draw":
                    value += 30 * action.amount if power < _RAISE else 0
                case "see_hand":
                    value += 20 if is_decisive and power > 0.3 else 0
                case "redraw" if action.on_rival:
                    value += 20 if game.gangs[target].bet else 0
                case "redraw" | "new_flop":
                    value += 30 if power < _HOPELESS else -60
        rank = (value, game.gangs[target].bet, -target)
        if rank > top:
            best, top = move, rank
    return best


def _equity(game: Outlaws, seat: Seat, rivals: list[Seat], exact: bool) -> float:
    """The hand's equity. A rival's unseen extra cards are left out of the count."""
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
    speeds = [rating(gang.outlaws[place]) for place in gang.living()]
    guard = gang.living()[speeds.index(max(speeds))]
    splits = [move for move in options if isinstance(move, moves.Split)]
    return max(splits, key=lambda split: split.amounts[guard])


def _shop(game: Outlaws, seat: Seat, options: list[Move]) -> Move:
    """Buys for wanted Outlaws first and then the fastest, while the gang can spare the money."""
    outlaws, price = game.gangs[seat].outlaws, game.rules.reward_price
    buys = [move for move in options if isinstance(move, moves.Buy)]
    if not buys:
        return moves.PASS
    best = max(buys, key=lambda buy: (len(outlaws[buy.outlaw].wanted), rating(outlaws[buy.outlaw])))
    armed = sum(outlaw.face is not None for outlaw in outlaws)
    reserve = _RESERVE // 2 if outlaws[best.outlaw].wanted else _RESERVE * (1 + 2 * armed)
    return best if game.gangs[seat].money() - STAKE - price >= reserve or price == 0 else moves.PASS


# What an Outlaw's life is worth, by how many its gang has left.
_LIFE_VALUE: Final = {3: 50, 2: 90, 1: 300}
# The dollars that each round adds to a holdup's value, so that no game stalls.
_HOLDUP_BONUS_PER_ROUND: Final = 2
# How likely a Wanted card is to bring its Sheriff before the game ends.
_SHERIFF_CHANCE: Final = 0.6
_IN_A_DUEL: Final = data.DUEL | data.ROLL


def _life(game: Outlaws, seat: Seat | None) -> int:
    return 0 if seat is None else _LIFE_VALUE[len(game.gangs[seat].living())]


def _loss(game: Outlaws, seat: Seat, me: Side) -> int:
    """What losing a duel would cost a side that has been weighed."""
    if me.survives:
        return game.share(game.outlaw(seat, me.outlaw), me.loses)
    return me.money + _life(game, seat)


def _expected(game: Outlaws, side: Side, seat: Seat, moments: int) -> RewardCard | None:
    """The Reward that it has in play, or can still play in the duel."""
    card = None if side.forbidden else unplayed(game, seat, side.outlaw)
    return card if card is not None and card.moments & moments else side.reward


class _Rival:
    """Another gang's Outlaw, as it may turn out in a duel."""

    def __init__(self, game: Outlaws, seat: Seat, place: Place, role: int) -> None:
        outlaw, side = game.outlaw(seat, place), side_of(game, seat, place, role)
        self.side: Final = side
        self.cards: Final[list[Gunman]] = (
            [outlaw.card] if outlaw.revealed else game.unseen_outlaws(seat)
        )
        self.edge: Final = int(outlaw.face == data.DOWN)  # such a Reward is worth about one point
        self.half: Final = game.half(outlaw)
        self.life: Final = _life(game, seat)
        side.revealed = True
        if not self.edge:
            side.reward = _expected(game, side, seat, _IN_A_DUEL | role & data.HELD_UP)

    def chances_against(self, me: Side) -> list[float]:
        """That `me` wins, for each card that this may be. It leaves both sides weighed."""
        me.revealed = True
        chances: list[float] = []
        for card in self.cards:
            self.side.card, self.side.printed = card, card.speed + self.edge
            chances.append(win_chance(me, self.side))
        return chances


def holdup_values(game: Outlaws, seat: Seat, options: list[Move]) -> list[float]:
    """The expected gain of each holdup, in dollars."""
    robbers = [side_of(game, seat, place, data.HOLDUP) for place in PLACES]
    risks = [_SHERIFF_CHANCE * sheriff_risk(game.rules, me.card) for me in robbers]
    for me in robbers:
        me.reward = _expected(game, me, seat, _IN_A_DUEL)
    victims: dict[int, _Rival] = {}
    values: list[float] = []
    for move in options:
        if not isinstance(move, moves.HoldUp):
            values.append(0.0)
            continue
        robber, rival, place, reward = move.outlaw, move.rival, move.rival_outlaw, move.reward
        victim = victims.get(key := rival * len(PLACES) + place)
        if victim is None:
            victim = victims[key] = _Rival(game, rival, place, data.HELD_UP)
        me, risk, extra = robbers[robber], risks[robber], 0.0
        if reward is not None:
            me, seen = parties_to(game, seat, move)
            me.reward = card = game.box.rewards[reward]
            extra = worth(game, card.actions, data.HOLDUP, me, seen, 0.5)
            risk = 0.0 if does(card, "mask", me, seen) else risk
        values.append(_holdup_value(game, seat, me, victim, risk) + extra)
    return values


def _holdup_value(game: Outlaws, seat: Seat, me: Side, victim: _Rival, risk: float) -> float:
    chances, loot, forced = victim.chances_against(me), victim.side.money, victim.side.forced
    prize, loss = loot + victim.life / 2, _loss(game, seat, me)
    # A gang that is short of the stake is out anyway, so only the loot matters.
    short = STAKE - game.gangs[seat].money()
    if short > 0:
        prize, loss = prize + (1000 if loot >= short else 0), 0
    gains = [win * prize - (1 - win) * loss for win in chances]
    if loot > MUST_FIGHT and forced != "fight":
        # Unless it is forced, the victim picks whichever is worse for the robber.
        cowered = float(victim.half + (1000 if 0 < short <= victim.half else 0))
        gains = [cowered if forced else min(gain, cowered) for gain in gains]
    return sum(gains) / len(gains) - risk * loss + _HOLDUP_BONUS_PER_ROUND * game.round


def _fight_value(game: Outlaws, seat: Seat, me: Side, rival: Side, win: float) -> float:
    return win * (rival.money + _life(game, rival.seat) / 2) - (1 - win) * _loss(game, seat, me)


def _defend(game: Outlaws, step: Defence, options: list[Move]) -> Move:
    seat, play = step.seat, options[-1]
    me, robber = step.parties(game)
    card = game.box.rewards[play.reward] if isinstance(play, moves.Play) else None
    may_escape = card is not None and does(card, "escape", me, robber)
    extra = 0.0 if card is None else worth(game, card.actions, data.HELD_UP, me, robber, 0.0)
    me.reward = _expected(game, me, seat, _IN_A_DUEL | data.HELD_UP)
    # Robbers are picked for their speed, so the slowest guess is dropped.
    chances = sorted(_Rival(game, step.rival, step.rival_outlaw, data.HOLDUP).chances_against(me))
    chances = chances[:-1] or chances
    fight = _fight_value(game, seat, me, robber, sum(chances) / len(chances))
    half, may_fight = game.half(game.outlaw(seat, step.outlaw)), options[0] == moves.FIGHT
    if may_escape and (fight if may_fight else -half) < extra:
        return play
    ruined = game.gangs[seat].money() - half < STAKE
    cowers = moves.COWER in options and (not may_fight or (not ruined and fight < -half))
    if card is not None and not may_escape and (extra > 0 or (card.lasts_at and not cowers)):
        return play
    return moves.COWER if cowers else moves.FIGHT


def _arm(game: Outlaws, step: Arming, options: list[Move]) -> Move:
    """Saves a Reward that can still be played after the dice. By then, playing can only help."""
    seat, window, card = step.seat, current_window(game), unplayed(game, step.seat, step.outlaw)
    assert card is not None
    moments = window.moments(game, seat)
    me, rival = window.parties(game, seat)
    if isinstance(window, Shootout):
        is_useful = _plays_before_the_dice(game, seat, card, moments, me, rival)
    elif isinstance(window, Rolled) and card.moments & data.ROLL:
        gain = worth(game, card.actions, moments, me, rival, 0.0)
        is_useful = gain > 0 or window.could_help(game, seat, card)
    else:
        is_useful = True
    return options[0] if is_useful else moves.PASS


def _plays_before_the_dice(
    game: Outlaws, seat: Seat, card: RewardCard, moments: int, me: Side, rival: Side
) -> bool:
    win = win_chance(me, rival)
    bare, is_safe = _fight_value(game, seat, me, rival, win), win > 0.95
    if card.moments & moments & data.HELD_UP and does(card, "escape", me, rival):
        return bare < worth(game, card.actions, moments, me, rival, 0.0)
    if card.moments & moments & data.SHERIFF and (
        does(card, "bribe", me, rival) or does(card, "escape", me, rival)
    ):
        return not is_safe
    if not game.rules.early_rewards and card.can_wait:
        return False
    me.reward = card
    win = win_chance(me, rival)
    gain = 0.0 if is_safe else _fight_value(game, seat, me, rival, win) - bare
    return gain + worth(game, card.actions, moments, me, rival, win) > 0
