"""Learns to beat the random bot at two-player shotgun: python examples/learn_shotgun.py

The policy is one linear layer and a softmax over the legal actions, trained by REINFORCE on
nothing but wins and losses. It needs the extra `rl`.
"""

import argparse
from collections import Counter

import numpy as np

import standoff
import standoff.envs

LEARNING_RATE = 0.1
FRESH_SEEDS = 10**9
"""Training uses the seeds from 0, and testing those from here."""


class Learner:
    def __init__(self, env: standoff.envs.Environment, seed: int) -> None:
        self.weights = np.zeros((len(env.action_names), len(env.feature_names)))
        self.usual_reward = 0.0
        self.rng = np.random.default_rng(seed)

    def act(self, observation: dict[str, np.ndarray]) -> tuple[int, np.ndarray]:
        """An action, and the gradient of its log probability in the scores."""
        scores = self.weights @ observation["observation"]
        scores[observation["action_mask"] == 0] = -np.inf
        odds = np.exp(scores - scores.max())
        odds /= odds.sum()
        action = int(np.argmax(scores + self.rng.gumbel(size=len(scores))))  # a draw by those odds
        gradient = -odds
        gradient[action] += 1
        return action, gradient

    def learn(self, gradients: list[np.ndarray], features: list[np.ndarray], reward: float) -> None:
        """Makes a game's choices likelier if it went better than usual, and rarer if worse."""
        if gradients:
            change = np.array(gradients).T @ np.array(features) / np.sqrt(len(gradients))
            self.weights += LEARNING_RATE * (reward - self.usual_reward) * change
        self.usual_reward += 0.02 * (reward - self.usual_reward)


def play(env: standoff.envs.Environment, learner: Learner, seed: int, learning: bool) -> float:
    """The learner's reward from one game. It goes first in every other game."""
    env.reset(seed=seed)
    me, rival = env.possible_agents[seed % 2], standoff.new_bot("random", "shotgun", seed=seed)
    gradients, features, outcome = [], [], 0.0
    for agent in env.agent_iter():
        observation, reward, terminated, truncated, _ = env.last(observe=agent == me)
        if terminated or truncated:
            outcome += reward if agent == me else 0
            env.step(None)
        elif agent == me:
            action, gradient = learner.act(observation)
            gradients.append(gradient)
            features.append(observation["observation"])
            env.step(action)
        else:
            seat = env.seat(agent)
            env.step(rival.choose(env.match.view(seat), env.match.options(seat)))
    if learning:
        learner.learn(gradients, features, outcome)
    return outcome


def wilson_interval(wins: int, games: int, z: float = 1.96) -> tuple[float, float]:
    half = z * np.sqrt(wins * (games - wins) / games + z**2 / 4)
    return (wins + z**2 / 2 - half) / (games + z**2), (wins + z**2 / 2 + half) / (games + z**2)


def report(title: str, env: standoff.envs.Environment, learner: Learner, games: int) -> None:
    rewards = Counter(play(env, learner, FRESH_SEEDS + game, False) for game in range(games))
    low, high = wilson_interval(rewards[1], games)
    print(
        f"{title}: won {rewards[1]} of {games}, {rewards[1] / games:.1%} "
        f"(95% interval {low:.1%} to {high:.1%})"
    )


def count(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"give a whole number above 0, not {text!r}")
    return int(text)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description="Learns to beat the random bot at shotgun.")
    parser.add_argument("--train", type=count, default=2000, help="games to learn from")
    parser.add_argument("--test", type=count, default=1000, help="games to be judged on")
    flags = parser.parse_args(arguments)

    env = standoff.envs.env("shotgun_v0", players=2)
    learner = Learner(env, seed=0)
    report("Untrained", env, learner, flags.test)
    for seed in range(flags.train):
        play(env, learner, seed, True)
    report(f"After {flags.train} games", env, learner, flags.test)


if __name__ == "__main__":
    main()
