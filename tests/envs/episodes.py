"""Tables to try, and a way to play through an environment."""

import random

import numpy as np
import pytest

from standoff.envs import env
from standoff.registry import GAMES
from tests.engine.tables import secrets_of

every_game = pytest.mark.parametrize("game", list(GAMES))


def short(game):
    return getattr(secrets_of(GAMES[game]), "SHORT", {})


def each_table(sizes):
    """Each preset at the chosen sizes, and the house rules that change what is secret."""
    return pytest.mark.parametrize("new", list(_tables(sizes)))


def _tables(sizes):
    for game in GAMES.values():
        for preset in game.setup.presets:
            for players in sizes(game):
                yield _table(f"{players}-{preset}", game.id, players, preset, short(game.id))
        for rules in secrets_of(game).MIXES:
            yield _table("+".join(rules), game.id, None, None, rules)


def _table(label, game, players, preset, rules):
    return pytest.param(
        lambda: env(game, players, preset=preset, rules=rules), id=f"{game}-{label}"
    )


def legal(observation):
    return np.flatnonzero(observation["action_mask"]).tolist()


def turns(table, seed, most=10**9, bot=None):
    """Plays at random, or as a bot would. Yields the observation and action before each step."""
    table.reset(seed=seed)
    rng = random.Random(seed)
    for agent in table.agent_iter(most):
        if table.match.result is not None:
            return
        observation = table.observe(agent)
        action = rng.choice(legal(observation))
        if bot is not None:
            match, seat = table.match, table.seat(agent)
            action = table.action_index(bot.choose(match.view(seat), match.options(seat)))
        yield observation, action
        table.step(action)


def endings(table):
    """Each agent's last reward, and whether it was terminated or truncated."""
    seen = {}
    for agent in table.agent_iter():
        _, reward, terminated, truncated, _ = table.last()
        seen[agent] = reward, terminated, truncated
        table.step(None)
    return seen


def place(table, match):
    """Puts another position on the table, which users have no need to do."""
    table._match = match
    table._after_move()
    return table
