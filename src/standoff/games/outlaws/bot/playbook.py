# Hot: mypyc may compile this module, so it must define no Struct.
"""Search hooks and evaluation features for outlaws. A rollout ends with the round."""

from math import log
from typing import Final

from standoff.engine.model import Move, Seat
from standoff.engine.playbook import Playbook, Rng, Side, leading
from standoff.games.outlaws.bot import beliefs, heuristic, scoring
from standoff.games.outlaws.model.data import STAKE
from standoff.games.outlaws.model.moves import PASS, Show
from standoff.games.outlaws.model.state import Outlaws
from standoff.games.outlaws.rules.holdups import Holdup
from standoff.games.outlaws.rules.money import MoveMoney

_MAX_HOLDUPS: Final = 6


class OutlawsPlaybook(Playbook[Outlaws]):
    def choose(self, game: Outlaws, seat: Seat, options: list[Move], rng: Rng) -> Move:
        return heuristic.choose(game, seat, options, rng, True)

    def rollout_move(self, game: Outlaws, seat: Seat, options: list[Move], rng: Rng) -> Move:
        return heuristic.choose(game, seat, options, rng, False)

    def shortlist(self, game: Outlaws, seat: Seat, options: list[Move]) -> list[Move]:
        if not isinstance(game.steps[-1], Holdup):
            return [move for move in options if type(move) is not Show]
        holdups = [move for move in options if move != PASS]
        values = heuristic.holdup_values(game, seat, holdups)
        return [PASS, *leading(holdups, values, _MAX_HOLDUPS)]

    def believe(self, game: Outlaws, seat: Seat, rng: Rng) -> None:
        for rival in game.ring.others[seat]:
            if rival != game.gangs[seat].mirror:
                beliefs.redraw_hand(game, rival, rng)
            beliefs.redraw_speeds(game, rival, rng)

    def should_stop_rollout(self, start: Outlaws, game: Outlaws, seat: Seat) -> bool:
        # Money is moved for the round to come, so that one is played too.
        last = start.round + isinstance(start.steps[-1], MoveMoney)
        ended = game.round + isinstance(game.steps[-1], MoveMoney) > last
        return ended or seat not in game.ring.seats

    def sides(self, game: Outlaws) -> list[Side]:
        return [(seat,) for seat in game.ring.seats]

    def features(self, game: Outlaws, side: Side) -> dict[str, float]:
        gang, gangs = game.gangs[side[0]], len(game.ring.seats)
        money = gang.money() + gang.bet + game.antes // gangs
        living = [gang.outlaws[place] for place in gang.living()]
        fastest = max([scoring.rating(outlaw) for outlaw in living])
        features = {
            "log money": log(max(1, money) / STAKE),
            "log spare money": log(1 + max(0, money - STAKE) / game.ante),
            "log Outlaws": log(len(living)),
            "fastest": fastest,
            "fastest, alone": fastest if len(living) == 1 else 0.0,
            "mean speed": sum([scoring.rating(outlaw) for outlaw in living]) / len(living),
            "face down": float(sum(not outlaw.revealed for outlaw in living)),
            "deals": float(side[0] == game.dealer) / gangs,
            "hunted": 0.0,
        }
        for outlaw in living:
            if outlaw.wanted:
                risk = scoring.sheriff_risk(game.rules, outlaw.card)
                features["hunted"] += len(outlaw.wanted) * risk / len(living)
            if outlaw.reward is not None:
                scoring.add_features(game.box.rewards[outlaw.reward], features)
        return features
