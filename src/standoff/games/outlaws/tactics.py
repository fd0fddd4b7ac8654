"""The heuristic bot's holdups and duels, weighed in dollars."""

from collections.abc import Sequence
from functools import cache

from standoff.engine.records import Move, Seat, StepRecord
from standoff.games.outlaws import moves
from standoff.games.outlaws.data import (
    BRIBE,
    DATA,
    FAST_HORSE,
    IRON_VEST,
    PLAYED,
    STAKE,
    Place,
    Reward,
)
from standoff.games.outlaws.duels import dice_in_duel, speed_in_duel
from standoff.games.outlaws.odds import duel_odds
from standoff.games.outlaws.view import OutlawsView, OutlawView

# What an Outlaw's life is worth, by how many its gang has left.
_LIFE = {3: 50, 2: 90, 1: 300}
# The dollars that each round adds to the lure of a holdup, so that no game stalls.
_IMPATIENCE = 2
# How likely a Wanted card is to bring its Sheriff before the game ends.
_CAUGHT = 0.6


@cache
def _chance(speed: int, reward: Reward | None, rival: int, rivals: Reward | None) -> float:
    lead = speed_in_duel(speed, reward, rivals) - speed_in_duel(rival, rivals, reward)
    return float(duel_odds(lead, dice_in_duel(reward), dice_in_duel(rivals)))


class Tactics:
    def __init__(self, view: OutlawsView, seat: Seat) -> None:
        self.view, self.seat = view, seat
        self.outlaws = view.gangs[seat].outlaws

    def choose(self, options: Sequence[Move]) -> Move:
        step = self.view.steps[-1]
        if step["step"] == "holdup":
            return max(options, key=self._lure)
        if step["step"] == "defence":
            return self._defend(step, options)
        return self._arm(step, options)

    def _life(self, seat: Seat) -> int:
        return _LIFE[sum(outlaw.alive for outlaw in self.view.gangs[seat].outlaws)]

    def _loss(self, mine: OutlawView) -> int:
        """What losing a duel would cost."""
        return mine.half if mine.reward == IRON_VEST else mine.money + self._life(self.seat)

    def _chances(self, mine: OutlawView, rival: Seat, place: Place) -> list[float]:
        """The chance to win against each speed that the rival may have."""
        gang = self.view.gangs[rival]
        theirs = gang.outlaws[place]
        speeds = gang.unseen_speeds if theirs.speed is None else (theirs.speed,)
        # A face-down Reward is worth about one point of speed.
        unknown = theirs.face is not None and theirs.reward is None
        return [_chance(mine.speed or 0, mine.reward, n + unknown, theirs.reward) for n in speeds]

    def _lure(self, move: Move) -> float:
        if not isinstance(move, moves.HoldUp):
            return 0.0
        mine, theirs = (
            self.outlaws[move.outlaw],
            self.view.gangs[move.rival].outlaws[move.rival_outlaw],
        )
        prize, loss = theirs.money + self._life(move.rival) / 2, self._loss(mine)
        # A gang that is short of the stake is out anyway, so only the loot matters.
        short = STAKE - sum(outlaw.money for outlaw in self.outlaws)
        if short > 0:
            prize, loss = prize + (1000 if theirs.money >= short else 0), 0
        chances = self._chances(mine, move.rival, move.rival_outlaw)
        gains = [win * prize - (1 - win) * loss for win in chances]
        if theirs.money > DATA.must_fight:
            # The victim picks whichever is worse for the robber.
            gains = [
                min(gain, theirs.half + (1000 if 0 < short <= theirs.half else 0)) for gain in gains
            ]
        sheriffs = [_chance(mine.speed or 0, None, n, None) for n in DATA.sheriffs.speeds]
        hunted = 0 if move.masked else _CAUGHT * (1 - sum(sheriffs) / len(sheriffs)) * loss
        return sum(gains) / len(gains) - hunted + _IMPATIENCE * self.view.round

    def _defend(self, step: StepRecord, options: Sequence[Move]) -> Move:
        mine, rival = self.outlaws[_number(step, "outlaw")], _number(step, "rival")
        place = _number(step, "rival_outlaw")
        # Robbers are picked for their speed, so the slowest guess is dropped.
        chances = sorted(self._chances(mine, rival, place))
        chances = chances[:-1] or chances
        win = sum(chances) / len(chances)
        prize = self.view.gangs[rival].outlaws[place].money + self._life(rival) / 2
        fight = win * prize - (1 - win) * self._loss(mine)
        if (horse := moves.Play(FAST_HORSE)) in options and fight < 0:
            return horse
        ruined = sum(outlaw.money for outlaw in self.outlaws) - mine.half < STAKE
        if moves.COWER in options and not ruined and fight < -mine.half:
            return moves.COWER
        return moves.FIGHT

    def _arm(self, step: StepRecord, options: Sequence[Move]) -> Move:
        """Plays the Reward unless it would change next to nothing."""
        mine = self.outlaws[_number(step, "outlaw")]
        duel = next(s for s in self.view.steps if s["step"] in ("duel", "sheriff_duel"))
        speed, reward = _number(duel, "speed") if "speed" in duel else 0, None
        if duel["step"] == "duel":
            keys = ("rival", "rival_outlaw") if duel["seat"] == self.seat else ("seat", "outlaw")
            theirs = self.view.gangs[_number(duel, keys[0])].outlaws[_number(duel, keys[1])]
            speed, reward = theirs.speed or 0, theirs.reward if theirs.face == PLAYED else None
        bare = _chance(mine.speed or 0, None, speed, reward)
        armed = _chance(mine.speed or 0, mine.reward, speed, reward)
        idle = mine.reward not in (IRON_VEST, BRIBE) and armed == bare
        return moves.PASS if idle or bare > 0.95 else options[0]


def _number(step: StepRecord, field: str) -> int:
    value = step[field]
    assert isinstance(value, int)
    return value
