"""Fits a game's evaluation weights to self-play, and writes them to its `evaluation.toml`.

    python scripts/fit_evaluation.py GAME [GAMES]

Run it after changing a playbook's features or a game's rules.
"""

import json
import sys
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import softmax

import standoff
from standoff.engine.game import AnyGame
from standoff.engine.playbook import Side
from standoff.registry import find_game

ROOT = Path(__file__).resolve().parents[1]
# Weights tell what a move would be worth only if such moves are sometimes made.
STRAYS = 0.08
# TD(lambda): a position is judged by those that follow it, over about this share of its game.
FORESIGHT = 0.3
# Positions only a decision apart cost as much as any others, and teach less.
SPACING = 4
PASSES = 6
SHRINKAGE = 1.0
GAMES = {"gunfight": 1000}
RULES = {"lastcard": {"rounds": 1}}  # its features foretell one round

Array = NDArray[np.float64]


@dataclass
class Played:
    positions: list[dict[Side, dict[str, float]]]
    winners: tuple[int, ...]


def play(game: AnyGame, players: int, preset: str, seed: int) -> Played:
    """One game, and its features wherever a rollout would have stopped."""
    match = standoff.new_match(game.id, players, seed=seed, preset=preset, rules=RULES.get(game.id))
    playbook, state, rng = game.playbook, match.state, Random(seed)
    state.log = None
    start, positions = state.copy(), []
    while state.result is None:
        seat = state.waiting[0]
        options = state.options(seat)
        strays = playbook.shortlist(state, seat, options) if rng.random() < STRAYS else []
        move = rng.choice(strays) if strays else playbook.choose(state, seat, options, rng.random)
        state.play(seat, move)
        is_due = state.result is None and state.decisions >= start.decisions + SPACING
        if is_due and playbook.far_enough(start, state, start.waiting[0]):
            positions.append({one: playbook.features(state, one) for one in playbook.sides(state)})
            start = state.copy()
    return Played([one for one in positions if len(one) > 1], state.result.winners)


def targets(games: list[Played], chances: Array) -> Array:
    """For each position and side, the chance that the fit should aim for."""
    aims, row = np.zeros_like(chances), len(chances)
    for game in reversed(games):
        later = dict.fromkeys(game.winners, 1.0)
        trust = 1 / (1 + FORESIGHT * len(game.positions))
        for position in reversed(game.positions):
            row -= 1
            aim = aims[row, : len(position)] = [later.get(side[0], 0.0) for side in position]
            later = {
                side[0]: (1 - trust) * aim[at] + trust * chances[row, at]
                for at, side in enumerate(position)
            }
    return aims


def fit(games: list[Played]) -> dict[str, float]:
    positions = [list(position.values()) for game in games for position in game.positions]
    names = sorted({name for position in positions for side in position for name in side})
    places = {name: place for place, name in enumerate(names)}
    facts = np.zeros((len(positions), max(map(len, positions)), len(names)))
    absent = np.full(facts.shape[:2], -1e9)
    for row, position in enumerate(positions):
        absent[row, : len(position)] = 0
        for at, side in enumerate(position):
            facts[row, at, [places[name] for name in side]] = list(side.values())
    flat = facts.reshape(-1, len(names))

    def foretold(weights: Array) -> Array:
        return softmax((flat @ weights).reshape(absent.shape) + absent, axis=1)

    def loss(weights: Array, aims: Array) -> tuple[float, Array]:
        chances = foretold(weights)
        slope = (chances * aims.sum(axis=1, keepdims=True) - aims).ravel() @ flat
        error = -(aims * np.log(chances + 1e-12)).sum()
        return error + SHRINKAGE * weights @ weights, slope + 2 * SHRINKAGE * weights

    weights = np.zeros(len(names))
    for _ in range(PASSES):
        aims = targets(games, foretold(weights))
        weights = minimize(loss, weights, args=(aims,), jac=True, method="L-BFGS-B", tol=1e-7).x
    return dict(zip(names, weights, strict=True))


def main(game_id: str, count: str = "") -> None:
    game = find_game(game_id)
    # Every size of table, and the default one more often.
    sizes = cycle(
        [*range(game.setup.min_players, game.setup.max_players + 1), 4, game.setup.default_players]
    )
    presets, total = list(game.setup.presets), int(count or GAMES.get(game.id, 5000))
    games = [play(game, next(sizes), Random(n).choice(presets), n) for n in range(total)]
    weights = fit([one for one in games if one.winners])
    lines = [f"# Log odds of winning, fitted by scripts/fit_evaluation.py to {total:,} games."]
    lines += [f"{json.dumps(name)} = {weight:.3f}" for name, weight in weights.items()]
    path = ROOT / "src" / "standoff" / "games" / game.id / "bot" / "evaluation.toml"
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
