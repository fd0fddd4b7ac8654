# Hot: mypyc may compile this module, so it must define no Struct.
"""The heuristic bot's holdups and duels, weighed in dollars."""

from functools import cache
from typing import Final

from standoff.engine.records import Move, Seat
from standoff.games.outlaws.bot.odds import duel_odds
from standoff.games.outlaws.model import moves
from standoff.games.outlaws.model.data import (
    BRIBE,
    DATA,
    DOWN,
    FAST_HORSE,
    IRON_VEST,
    STAKE,
    Place,
    Reward,
)
from standoff.games.outlaws.model.house_rules import gang_speeds
from standoff.games.outlaws.model.state import Outlaw, Outlaws, without
from standoff.games.outlaws.rules.duels import Duel, Shootout, dice_in_duel, speed_in_duel
from standoff.games.outlaws.rules.holdups import Defence
from standoff.games.outlaws.rules.rewards import Arming, moment

# What an Outlaw's life is worth, by how many its gang has left.
_LIFE: Final = {3: 50, 2: 90, 1: 300}
# The dollars that each round adds to the lure of a holdup, so that no game stalls.
_IMPATIENCE: Final = 2
# How likely a Wanted card is to bring its Sheriff before the game ends.
_CAUGHT: Final = 0.6


def choose(game: Outlaws, seat: Seat, options: list[Move]) -> Move:
    step = game.steps[-1]
    if isinstance(step, Defence):
        return _defend(game, step, options)
    if isinstance(step, Arming):
        return _arm(game, step, options)
    lures = [lure(game, seat, move) for move in options]
    return options[lures.index(max(lures))]


def unseen_speeds(game: Outlaws, seat: Seat) -> list[int]:
    """What the gang's face-down Outlaws may be, for all that its rivals know."""
    seen = [outlaw.speed for outlaw in game.gangs[seat].outlaws if outlaw.revealed]
    return without(gang_speeds(game.rules), seen)


@cache
def _chance(speed: int, reward: Reward | None, rival: int, rivals: Reward | None) -> float:
    lead = speed_in_duel(speed, reward, rivals) - speed_in_duel(rival, rivals, reward)
    return float(duel_odds(lead, dice_in_duel(reward), dice_in_duel(rivals)))


@cache
def sheriff_risk(speed: int) -> float:
    """The chance to lose to a Sheriff."""
    wins = [_chance(speed, None, sheriff, None) for sheriff in DATA.sheriffs.speeds]
    return 1 - sum(wins) / len(wins)


def _life(game: Outlaws, seat: Seat) -> int:
    return _LIFE[len(game.gangs[seat].living())]


def _loss(game: Outlaws, seat: Seat, mine: Outlaw) -> int:
    """What losing a duel would cost."""
    return game.half(mine) if mine.reward == IRON_VEST else mine.money + _life(game, seat)


def _chances(game: Outlaws, mine: Outlaw, rival: Seat, place: Place) -> list[float]:
    """The chance to win against each speed that the rival may have."""
    theirs = game.outlaw(rival, place)
    speeds = [theirs.speed] if theirs.revealed else unseen_speeds(game, rival)
    if theirs.face == DOWN:  # such a Reward is worth about one point of speed
        return [_chance(mine.speed, mine.reward, speed + 1, None) for speed in speeds]
    return [_chance(mine.speed, mine.reward, speed, theirs.reward) for speed in speeds]


def lure(game: Outlaws, seat: Seat, move: Move) -> float:
    if not isinstance(move, moves.HoldUp):
        return 0.0
    rival, place = move.rival, move.rival_outlaw
    mine, theirs = game.outlaw(seat, move.outlaw), game.outlaw(rival, place)
    prize, loss = theirs.money + _life(game, rival) / 2, _loss(game, seat, mine)
    # A gang that is short of the stake is out anyway, so only the loot matters.
    short = STAKE - game.gangs[seat].money()
    if short > 0:
        prize, loss = prize + (1000 if theirs.money >= short else 0), 0
    gains = [win * prize - (1 - win) * loss for win in _chances(game, mine, rival, place)]
    if theirs.money > DATA.must_fight:
        # The victim picks whichever is worse for the robber.
        half = game.half(theirs)
        cowered = float(half + (1000 if 0 < short <= half else 0))
        gains = [min(gain, cowered) for gain in gains]
    hunted = 0.0 if move.masked else _CAUGHT * sheriff_risk(mine.speed) * loss
    return sum(gains) / len(gains) - hunted + _IMPATIENCE * game.round


def _worth_of_fighting(
    game: Outlaws, seat: Seat, mine: Outlaw, rival: Seat, robber: Outlaw, win: float
) -> float:
    return win * (robber.money + _life(game, rival) / 2) - (1 - win) * _loss(game, seat, mine)


def _defend(game: Outlaws, step: Defence, options: list[Move]) -> Move:
    mine, robber = game.outlaw(step.seat, step.outlaw), game.outlaw(step.rival, step.rival_outlaw)
    # Robbers are picked for their speed, so the slowest guess is dropped.
    chances = sorted(_chances(game, mine, step.rival, step.rival_outlaw))
    chances = chances[:-1] or chances
    win = sum(chances) / len(chances)
    fight = _worth_of_fighting(game, step.seat, mine, step.rival, robber, win)
    if mine.reward == FAST_HORSE and fight < 0:
        return moves.Play(FAST_HORSE)
    ruined = game.gangs[step.seat].money() - game.half(mine) < STAKE
    if moves.COWER in options and not ruined and fight < -game.half(mine):
        return moves.COWER
    return moves.FIGHT


def _arm(game: Outlaws, step: Arming, options: list[Move]) -> Move:
    """Before the dice it keeps what it can still play after them. Later, a Reward can only help."""
    duel = moment(game)
    if not isinstance(duel, Shootout):
        return options[0]
    mine = game.outlaw(step.seat, step.outlaw)
    first, second = duel.sides(game)
    rival = second if first.seat == step.seat else first
    bare = _chance(mine.speed, None, rival.speed, rival.reward)
    if mine.reward == FAST_HORSE:
        assert isinstance(duel, Duel)
        robber = game.outlaw(duel.seat, duel.outlaw)
        worth = _worth_of_fighting(game, step.seat, mine, duel.seat, robber, bare)
        return options[0] if worth < 0 else moves.PASS
    if mine.reward != BRIBE and not game.rules.early_rewards:
        return moves.PASS
    armed = _chance(mine.speed, mine.reward, rival.speed, rival.reward)
    idle = mine.reward not in (IRON_VEST, BRIBE) and armed == bare
    return moves.PASS if idle or bare > 0.95 else options[0]
