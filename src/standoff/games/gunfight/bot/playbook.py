# Hot: mypyc may compile this module, so it must define no Struct.
"""Search hooks and evaluation for gunfight. Moves are slow, so a rollout is one figure's action."""

from math import exp, log
from typing import Final

from standoff.engine.model import Move, Seat
from standoff.engine.playbook import Playbook, Rng, Side, best_of, leading
from standoff.games.gunfight.bot import heuristic
from standoff.games.gunfight.bot.heuristic import Evaluator
from standoff.games.gunfight.bot.worth import worths
from standoff.games.gunfight.model.geometry import INCH, distance
from standoff.games.gunfight.model.pieces import CONSCIOUS, Figure
from standoff.games.gunfight.model.state import Gunfight, has_effect, serious_wounds
from standoff.games.gunfight.rules.actions import Firing, Moving
from standoff.games.gunfight.rules.activation import Act
from standoff.games.gunfight.rules.samples import enemies

# Enough to break ties, so that two bots do not dance round a corner for ever.
_NOISE: Final = 0.04
_SHORTLIST_SIZE: Final = 6
# Hiding while the others fight wins games, but a table of hiders would never finish. So search may
# stray only so far from the heuristic's best score, and less as the game goes on.
_MAX_SCORE_GAP: Final = 1.0
_PATIENT_ACTIVATIONS: Final = 30  # for each figure


class GunfightPlaybook(Playbook[Gunfight]):
    def choose(self, game: Gunfight, seat: Seat, options: list[Move], rng: Rng) -> Move:
        return best_of(options, heuristic.scores(game, options), rng, _NOISE)

    def shortlist(self, game: Gunfight, seat: Seat, options: list[Move]) -> list[Move]:
        # What a nomination or a deployment is worth shows too late for a rollout to see.
        if not isinstance(game.steps[-1], (Act, Moving, Firing)):
            return []
        scores = heuristic.scores(game, options)
        patience = 1 - game.activations / (_PATIENT_ACTIVATIONS * len(game.figures))
        least = max(scores) - _MAX_SCORE_GAP * patience
        count = sum(score >= least for score in scores)
        return leading(options, scores, min(_SHORTLIST_SIZE, count))

    def should_stop_rollout(self, start: Gunfight, game: Gunfight, seat: Seat) -> bool:
        return not (isinstance(game.steps[-1], (Moving, Firing)) or len(game.declared) > 0)

    def sides(self, game: Gunfight) -> list[Side]:
        standing = {one.side for one in game.figures if one.status in CONSCIOUS}
        return [(seat,) for seat in range(len(game.names)) if seat in standing or game.turn == 0]

    def features(self, game: Gunfight, side: Side) -> dict[str, float]:
        features: dict[str, float] = {}
        strength = 0.1
        gang = [figure for figure in game.gang(side[0]) if figure.status in CONSCIOUS]
        for figure in gang:
            strength += max(0.25, 1 + 0.5 * worths(game.rules)[figure.name])
            for name, amount in _figure_features(game, figure).items():
                features[name] = features.get(name, 0.0) + amount / len(gang)
        features["log strength"] = log(strength)
        features["log figures"] = log(max(1, len(gang)))
        features["knocked out"] = float(len(game.gang(side[0])) - len(gang))
        features["nerve tested"] = float(side[0] in game.broken)
        return features | _loot_features(game, gang)


def _figure_features(game: Gunfight, figure: Figure) -> dict[str, float]:
    evaluator, rivals = Evaluator(game, figure), enemies(game, figure)
    crowd = sum([_nearness(figure, one.x, one.y, 12) for one in rivals])
    last = len({one.side for one in rivals if one.side >= 0}) < 2
    must_recover = figure.shaken or figure.ducked
    actions_to_ready = must_recover + (figure.status == "down") + (figure.gun != "ready")
    return {
        "flesh wounds": float(len(figure.wounds) - serious_wounds(figure)),
        "serious wounds": float(serious_wounds(figure) + has_effect(figure, "immobile")),
        "actions to make ready": float(actions_to_ready),
        "gun ruined": float(figure.gun == "ruined"),
        "aiming": float(figure.aim is not None),
        "items": float(len(figure.items)),
        "in a blast": evaluator.blast_risk(figure),
        "danger": evaluator.danger(figure),
        "best shot": min(1.5, evaluator.best_shot(figure, pivots=True, moved=False)),
        # Keeping away pays only while the rivals have each other to fight.
        "near rivals": 0.0 if last else crowd,
    }


def _loot_features(game: Gunfight, gang: list[Figure]) -> dict[str, float]:
    """How near the gang is to carrying the Loot off."""
    movers = [figure for figure in gang if not has_effect(figure, "immobile")]
    for figure in movers:
        if "loot" in figure.items:
            x, y = game.ground.exits(figure.x, figure.y)[0]
            return {"has the Loot": 1.0, "Loot near an edge": _nearness(figure, x, y, 12)}
    for drop in game.drops:
        if drop.item == "loot":
            near = [_nearness(figure, drop.x, drop.y, 8) for figure in movers]
            return {"near the Loot": max([0.0, *near])}
    return {}


def _nearness(figure: Figure, x: int, y: int, inches: int) -> float:
    """1 at the point, decaying exponentially over `inches`."""
    return exp(-distance(figure.x, figure.y, x, y) / (inches * INCH))
