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

import standoff
from standoff.engine.game import AnyGame
from standoff.engine.playbook import Side
from standoff.registry import find_game

ROOT = Path(__file__).resolve().parents[1]
# The rate of random moves. The fit can only value moves that are sometimes made.
EXPLORATION = 0.08
# TD(lambda): a position is judged by those that follow it, over about this share of its game.
HORIZON = 0.3
# Positions only a decision apart cost as much as any others, and teach less.
SPACING = 4
PASSES = 6
L2_PENALTY = 1.0
TOLERANCE = 1e-6
GAMES = {"gunfight": 1000}
RULES = {"lastcard": {"rounds": 1}}  # its features predict one round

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
        candidates = playbook.shortlist(state, seat, options) if rng.random() < EXPLORATION else []
        move = (
            rng.choice(candidates)
            if candidates
            else playbook.choose(state, seat, options, rng.random)
        )
        state.play(seat, move)
        is_due = state.result is None and state.decisions >= start.decisions + SPACING
        if is_due and playbook.should_stop_rollout(start, state, start.waiting[0]):
            positions.append({one: playbook.features(state, one) for one in playbook.sides(state)})
            start = state.copy()
    return Played([one for one in positions if len(one) > 1], state.result.winners)


def targets(games: list[Played], chances: Array) -> Array:
    """The TD(lambda) target for each position and side."""
    goals, row = np.zeros_like(chances), len(chances)
    for game in reversed(games):
        later = dict.fromkeys(game.winners, 1.0)
        trust = 1 / (1 + HORIZON * len(game.positions))
        for position in reversed(game.positions):
            row -= 1
            goal = goals[row, : len(position)] = [later.get(side[0], 0.0) for side in position]
            later = {
                side[0]: (1 - trust) * goal[at] + trust * chances[row, at]
                for at, side in enumerate(position)
            }
    return goals


def softmax(logits: Array) -> Array:
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


def regress(features: Array, absent: Array, goals: Array, weights: Array) -> Array:
    """Softmax regression with an L2 penalty, by Newton's method with backtracking."""
    flat, mass = features.reshape(-1, len(weights)), goals.sum(axis=1, keepdims=True)

    def loss(weights: Array) -> float:
        chances = softmax(features @ weights + absent)
        return -(goals * np.log(chances + 1e-12)).sum() + L2_PENALTY * weights @ weights

    while True:
        chances = softmax(features @ weights + absent)
        means = np.einsum("ps,psf->pf", chances, features)
        gradient = (chances * mass - goals).ravel() @ flat + 2 * L2_PENALTY * weights
        hessian = (flat.T * (chances * mass).ravel()) @ flat - (means * mass).T @ means
        step = np.linalg.solve(hessian + 2 * L2_PENALTY * np.eye(len(weights)), gradient)
        before = loss(weights)
        while np.abs(step).max() > TOLERANCE and loss(weights - step) >= before:
            step /= 2
        if np.abs(step).max() <= TOLERANCE:
            return weights
        weights = weights - step


def fit(games: list[Played]) -> dict[str, float]:
    positions = [list(position.values()) for game in games for position in game.positions]
    names = sorted({name for position in positions for side in position for name in side})
    places = {name: place for place, name in enumerate(names)}
    features = np.zeros((len(positions), max(map(len, positions)), len(names)))
    absent = np.full(features.shape[:2], -1e9)
    for row, position in enumerate(positions):
        absent[row, : len(position)] = 0
        for at, side in enumerate(position):
            features[row, at, [places[name] for name in side]] = list(side.values())
    weights = np.zeros(len(names))
    for _ in range(PASSES):
        goals = targets(games, softmax(features @ weights + absent))
        weights = regress(features, absent, goals, weights)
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
