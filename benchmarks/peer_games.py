"""The other side of `peers.py`. It runs in a venv that has `benchmarks/requirements.txt`.

A decision is a player's move. Chance's moves take time, as our deals do, and are not counted.
"""

from random import Random
from time import process_time

import numpy as np
import pyspiel
from open_spiel.python.algorithms.ismcts import ISMCTSBot
from open_spiel.python.algorithms.mcts import RandomRolloutEvaluator
from rlcard.games.uno.game import UnoGame
from turn_about import microseconds, serve

EIGHTS = pyspiel.load_game("crazy_eights(players=4)")
HEARTS = pyspiel.load_game("hearts")


def decisions_in(state: pyspiel.State) -> int:
    return sum(action.player >= 0 for action in state.full_history())


def after(game: pyspiel.Game, decisions: int) -> pyspiel.State:
    state, random = game.new_initial_state(), Random(1)
    while decisions_in(state) < decisions or state.is_chance_node():
        state.apply_action(random.choice(state.legal_actions()))
    return state


def eights_from_python() -> float:
    """The leanest loop that we found. Chance is uniform here, so it is played like a player."""
    random, states, began = Random(1).random, [], process_time()
    for _ in range(1000):
        state = EIGHTS.new_initial_state()
        while actions := state.legal_actions():
            state.apply_action(actions[int(random() * len(actions))])
        states.append(state)
    seconds = process_time() - began
    return sum(map(decisions_in, states)) / seconds


def eights_in_cpp() -> float:
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(4)]
    began = process_time()
    states = [EIGHTS.new_initial_state() for _ in range(1000)]
    for seed, state in enumerate(states):
        pyspiel.evaluate_bots(state, bots, seed)
    seconds = process_time() - began
    return sum(map(decisions_in, states)) / seconds


def uno() -> float:
    game, random = UnoGame(num_players=4), Random(1).random
    game.np_random.seed(1)
    decisions, began = 0, process_time()
    for _ in range(200):
        state, _ = game.init_game()
        while not game.is_over():
            actions = state["legal_actions"]
            state, _ = game.step(actions[int(random() * len(actions))])
            decisions += 1
    return decisions / (process_time() - began)


def clone() -> float:
    return microseconds(after(EIGHTS, 24).clone)


def ismcts() -> float:
    """Every simulation plays the hand out, so it makes all the decisions that are left."""
    state, luck, simulations = after(HEARTS, 28), np.random.RandomState(1), 300
    while len(state.legal_actions()) == 1:  # the bot would not search
        state.apply_action(state.legal_actions()[0])
    bot = ISMCTSBot(HEARTS, RandomRolloutEvaluator(1, luck), 2.0, simulations, random_state=luck)
    ended = state.clone()
    while not ended.is_terminal():
        ended.apply_action(ended.legal_actions()[0])
    began = process_time()
    bot.step(state)
    seconds = process_time() - began
    return simulations * (decisions_in(ended) - decisions_in(state)) / seconds


if __name__ == "__main__":
    serve([eights_from_python, eights_in_cpp, uno, clone, ismcts])
