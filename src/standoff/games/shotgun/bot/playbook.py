# Hot: mypyc may compile this module, so it must define no Struct.
"""Search hooks and evaluation features for shotgun."""

from math import log
from typing import Final

from msgspec.structs import replace

from standoff.engine.model import Move, Seat
from standoff.engine.playbook import Playbook, Rng, Side, best_of, leading
from standoff.games.shotgun.bot.appraisal import appraisals_of
from standoff.games.shotgun.bot.heuristic import NOT_BLUFFING, Evaluator, has_looked
from standoff.games.shotgun.model.pieces import CUFFED
from standoff.games.shotgun.model.shells import acts_live, known_to
from standoff.games.shotgun.model.state import Shotgun
from standoff.games.shotgun.rules.turn import Shot

_SHORTLIST_SIZE: Final = 7
_TURNS_AHEAD: Final = 2
_FEATURES: Final = ("log health", "log lead", "last health", "has the gun", "is next", "cuffed")
_FEATURE_NAMES: Final = [
    [f"{left} left: {fact}" for fact in _FEATURES] for left in ("2", "3", "more")
]


class ShotgunPlaybook(Playbook[Shotgun]):
    def choose(self, game: Shotgun, seat: Seat, options: list[Move], rng: Rng) -> Move:
        if len(options) == 1:
            return options[0]
        # The noise only breaks ties.
        return best_of(options, _scores(game, seat, options), rng, 1e-6)

    def shortlist(self, game: Shotgun, seat: Seat, options: list[Move]) -> list[Move]:
        return leading(options, _scores(game, seat, options), _SHORTLIST_SIZE)

    def believe(self, game: Shotgun, seat: Seat, rng: Rng) -> None:
        """A shooter who looked at the shell, and then aimed at us, has seen a live one."""
        step, magazine = game.steps[-1], game.magazine
        if not isinstance(step, Shot) or not has_looked(game, step.seat) or rng() > NOT_BLUFFING:
            return
        known, shells, first = known_to(magazine, seat), list(magazine.shells), magazine.spent
        live = [
            first + at
            for at, shell in enumerate(known)
            if shell is None and acts_live(shells[first + at], magazine.inverted)
        ]
        if known[0] is None and live and live[0] != first:
            other = live[int(rng() * len(live))]
            shells[first], shells[other] = shells[other], shells[first]
            game.magazine = replace(magazine, shells=tuple(shells))

    def should_stop_rollout(self, start: Shotgun, game: Shotgun, seat: Seat) -> bool:
        return game.turns >= start.turns + _TURNS_AHEAD or game.health[seat] == 0

    def sides(self, game: Shotgun) -> list[Side]:
        return [(seat,) for seat in game.ring.seats]

    def features(self, game: Shotgun, side: Side) -> dict[str, float]:
        seat, living = side[0], len(game.ring.seats)
        health = game.health[seat]
        # The leader draws the fire, so health above everyone else's is counted apart.
        matched = min(health, max([game.health[rival] for rival in game.ring.others[seat]]))
        shooter: Seat = game.steps[0].seat
        amounts = [
            log(matched),
            log(health / matched),
            float(health == 1),
            float(seat == shooter),
            float(seat == game.ring.after(shooter, game.direction)),
            float(game.cuffs[seat] == CUFFED),
        ]
        features = {name: amounts[at] for at, name in enumerate(_FEATURE_NAMES[min(living, 4) - 2])}
        appraisals = appraisals_of(game.rules, len(game.names))
        for item in game.hands[seat]:
            for trait, amount in appraisals[item].traits:
                # The fewer the players, the more one card can decide.
                features[trait] = features.get(trait, 0.0) + amount / (living - 1)
        return features


def _scores(game: Shotgun, seat: Seat, options: list[Move]) -> list[float]:
    evaluator = Evaluator(game, seat)
    return [evaluator.score(move) for move in options]
