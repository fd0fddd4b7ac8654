# Hot: mypyc may compile this module, so it must define no Struct.
"""The heuristic bot. It bets by equity and pot odds, and values holdups and duels in dollars."""

from functools import cache, lru_cache
from typing import Final

from standoff.engine.model import Move, Seat
from standoff.engine.playbook import Rng
from standoff.games.outlaws.bot.odds import duel_odds, equity
from standoff.games.outlaws.model import data, moves
from standoff.games.outlaws.model.data import DATA, POKER_DECK, STAKE, Card, Place, Reward
from standoff.games.outlaws.model.hands import best_strength
from standoff.games.outlaws.model.house_rules import gang_speeds
from standoff.games.outlaws.model.state import Outlaw, Outlaws, without
from standoff.games.outlaws.rules.betting import Betting
from standoff.games.outlaws.rules.duels import Duel, Shootout, dice_in_duel, speed_in_duel
from standoff.games.outlaws.rules.holdups import Defence
from standoff.games.outlaws.rules.money import MoveMoney
from standoff.games.outlaws.rules.rewards import Arming, Shopping, current_window

_BLUFF_RATE: Final = 0.12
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
    if isinstance(step, Defence):
        return _defend(game, step, options)
    if isinstance(step, Arming):
        return _arm(game, step, options)
    values = [holdup_value(game, seat, move) for move in options]
    return options[values.index(max(values))]


def _bet(game: Outlaws, seat: Seat, options: list[Move], rng: Rng, exact: bool) -> Move:
    me, gangs = game.gangs[seat], game.gangs
    rivals = [at for at, gang in enumerate(gangs) if gang.status == data.IN and at != seat]
    share = _equity(game, seat, rivals, exact)
    # The same hand as if against one rival, so that one scale serves every table.
    power: float = share ** (1 / len(rivals))
    owed = min(max([gang.bet for gang in gangs]) - me.bet, me.marked().money)

    if me.marked().reward == data.SLEEVE_CARD and power < _RAISE:
        return moves.Play(data.SLEEVE_CARD)
    if me.marked().reward == data.MIRROR and (owed or len(rivals) == 1) and power > 0.3:
        return moves.Play(data.MIRROR, max(rivals, key=lambda rival: gangs[rival].bet))

    bets: list[Move] = [move for move in options if isinstance(move, (moves.Bet, moves.Raise))]
    pot_sized = max(0, len(bets) - 2)
    roll = rng()
    if not owed:
        if bets and (power > BET or roll < 2 * _BLUFF_RATE / len(rivals)):
            return bets[-1 if power > _SHOVE and roll < 0.3 else pot_sized]
        return moves.CHECK
    # Bets beyond what this stack can match are not there to be won.
    pot = game.pot() - sum([max(0, gang.bet - me.bet - owed) for gang in gangs])
    if bets and power > _SHOVE:
        return bets[-1 if roll < 0.6 else pot_sized]
    if bets and not me.acted and (power > _RAISE or roll < _BLUFF_RATE / 4):
        return bets[0]
    # A bettor's cards are better than random ones, and more so the bigger the bet.
    doubt = 1.5 + min(2.0, me.bet / pot + owed / max(pot - owed, game.ante) / 2)
    return moves.CALL if share * power ** (doubt - 1) > owed / (pot + owed) else moves.FOLD


def _equity(game: Outlaws, seat: Seat, rivals: list[Seat], exact: bool) -> float:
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
    """Buys for wanted Outlaws first and then the fastest, while the gang can spare the money."""
    outlaws, price = game.gangs[seat].outlaws, game.rules.reward_price
    buys = [move for move in options if isinstance(move, moves.Buy)]
    if not buys:
        return moves.PASS
    best = max(buys, key=lambda buy: (len(outlaws[buy.outlaw].wanted), outlaws[buy.outlaw].speed))
    armed = sum(outlaw.face is not None for outlaw in outlaws)
    reserve = _RESERVE // 2 if outlaws[best.outlaw].wanted else _RESERVE * (1 + 2 * armed)
    return best if game.gangs[seat].money() - STAKE - price >= reserve or price == 0 else moves.PASS


# What an Outlaw's life is worth, by how many its gang has left.
_LIFE_VALUE: Final = {3: 50, 2: 90, 1: 300}
# The dollars that each round adds to a holdup's value, so that no game stalls.
_HOLDUP_BONUS_PER_ROUND: Final = 2
# How likely a Wanted card is to bring its Sheriff before the game ends.
_SHERIFF_CHANCE: Final = 0.6


def unseen_speeds(game: Outlaws, seat: Seat) -> list[int]:
    """What the gang's face-down Outlaws may be, for all that its rivals know."""
    seen = [outlaw.speed for outlaw in game.gangs[seat].outlaws if outlaw.revealed]
    return without(gang_speeds(game.rules), seen)


@cache
def _win_chance(speed: int, reward: Reward | None, rival: int, rivals: Reward | None) -> float:
    lead = speed_in_duel(speed, reward, rivals) - speed_in_duel(rival, rivals, reward)
    return float(duel_odds(lead, dice_in_duel(reward), dice_in_duel(rivals)))


@cache
def sheriff_risk(speed: int) -> float:
    """The chance to lose to a Sheriff."""
    wins = [_win_chance(speed, None, sheriff, None) for sheriff in DATA.sheriffs.speeds]
    return 1 - sum(wins) / len(wins)


def _life(game: Outlaws, seat: Seat) -> int:
    return _LIFE_VALUE[len(game.gangs[seat].living())]


def _loss(game: Outlaws, seat: Seat, mine: Outlaw) -> int:
    """What losing a duel would cost."""
    return game.half(mine) if mine.reward == data.IRON_VEST else mine.money + _life(game, seat)


def _win_chances(game: Outlaws, mine: Outlaw, rival: Seat, place: Place) -> list[float]:
    """The chance to win against each speed that the rival may have."""
    theirs = game.outlaw(rival, place)
    speeds = [theirs.speed] if theirs.revealed else unseen_speeds(game, rival)
    if theirs.face == data.DOWN:  # such a Reward is worth about one point of speed
        return [_win_chance(mine.speed, mine.reward, speed + 1, None) for speed in speeds]
    return [_win_chance(mine.speed, mine.reward, speed, theirs.reward) for speed in speeds]


def holdup_value(game: Outlaws, seat: Seat, move: Move) -> float:
    """The expected gain of a holdup, in dollars."""
    if not isinstance(move, moves.HoldUp):
        return 0.0
    rival, place = move.rival, move.rival_outlaw
    mine, theirs = game.outlaw(seat, move.outlaw), game.outlaw(rival, place)
    prize, loss = theirs.money + _life(game, rival) / 2, _loss(game, seat, mine)
    # A gang that is short of the stake is out anyway, so only the loot matters.
    short = STAKE - game.gangs[seat].money()
    if short > 0:
        prize, loss = prize + (1000 if theirs.money >= short else 0), 0
    gains = [win * prize - (1 - win) * loss for win in _win_chances(game, mine, rival, place)]
    if theirs.money > DATA.must_fight:
        # The victim picks whichever is worse for the robber.
        half = game.half(theirs)
        cowered = float(half + (1000 if 0 < short <= half else 0))
        gains = [min(gain, cowered) for gain in gains]
    hunted = 0.0 if move.masked else _SHERIFF_CHANCE * sheriff_risk(mine.speed) * loss
    return sum(gains) / len(gains) - hunted + _HOLDUP_BONUS_PER_ROUND * game.round


def _fight_value(
    game: Outlaws, seat: Seat, mine: Outlaw, rival: Seat, robber: Outlaw, win: float
) -> float:
    return win * (robber.money + _life(game, rival) / 2) - (1 - win) * _loss(game, seat, mine)


def _defend(game: Outlaws, step: Defence, options: list[Move]) -> Move:
    mine, robber = game.outlaw(step.seat, step.outlaw), game.outlaw(step.rival, step.rival_outlaw)
    # Robbers are picked for their speed, so the slowest guess is dropped.
    chances = sorted(_win_chances(game, mine, step.rival, step.rival_outlaw))
    chances = chances[:-1] or chances
    win = sum(chances) / len(chances)
    fight = _fight_value(game, step.seat, mine, step.rival, robber, win)
    if mine.reward == data.FAST_HORSE and fight < 0:
        return moves.Play(data.FAST_HORSE)
    ruined = game.gangs[step.seat].money() - game.half(mine) < STAKE
    if moves.COWER in options and not ruined and fight < -game.half(mine):
        return moves.COWER
    return moves.FIGHT


def _arm(game: Outlaws, step: Arming, options: list[Move]) -> Move:
    """Saves a Reward that can still be played after the dice. By then, playing can only help."""
    duel = current_window(game)
    if not isinstance(duel, Shootout):
        return options[0]
    mine = game.outlaw(step.seat, step.outlaw)
    first, second = duel.sides(game)
    rival = second if first.seat == step.seat else first
    bare = _win_chance(mine.speed, None, rival.speed, rival.reward)
    if mine.reward == data.FAST_HORSE:
        assert isinstance(duel, Duel)
        robber = game.outlaw(duel.seat, duel.outlaw)
        value = _fight_value(game, step.seat, mine, duel.seat, robber, bare)
        return options[0] if value < 0 else moves.PASS
    if mine.reward != data.BRIBE and not game.rules.early_rewards:
        return moves.PASS
    armed = _win_chance(mine.speed, mine.reward, rival.speed, rival.reward)
    idle = mine.reward not in (data.IRON_VEST, data.BRIBE) and armed == bare
    return moves.PASS if idle or bare > 0.95 else options[0]
