"""The contract's tests of a game's encoding, through its PettingZoo environment.

They need the extra `rl`, and an installed game. The rest of the suite needs neither, so
`standoff.envs` is imported only when one of these runs.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar

import pytest

from standoff.engine.errors import SetupError
from standoff.engine.game import Bot
from standoff.engine.match import Match
from standoff.testing.suite import Suite, Table, disguised

if TYPE_CHECKING:
    from standoff.envs import Environment


class EnvironmentContract(Suite):
    unbounded_features: ClassVar[str] = "(?!)"
    """A pattern for the features that may be clipped at their scale, such as a count of turns."""

    def test_the_action_mask_is_exactly_the_options(self, table: Table) -> None:
        env = environment(table)
        for names in env.action_names, env.feature_names:
            assert len(set(names)) == len(names)
        assert check_actions(env, 1, 50, self.unbounded_features)

    def test_each_house_rule_can_be_encoded_at_its_bounds(self) -> None:
        table = self.default_table()
        table, envs = replace(table, players=table.game.setup.min_players), 0
        for setting in table.game.settings():
            for value in setting.choices or (setting.low, setting.high):
                env = None
                with suppress(SetupError):  # not every bound can be played at this size
                    env = environment(replace(table, rules={setting.key: value}))
                if env and value != setting.default:
                    check_actions(env, 2, 8, self.unbounded_features)
                    envs += 1
        assert envs > min(10, len(table.game.settings()))

    def test_nothing_leaks_to_an_agent(self, table: Table) -> None:
        env, twin = environment(table, "ansi"), environment(table, "ansi")
        twin.reset()
        rng, position, has_changed = Random(1), table.game.position_of, False
        for _ in turns(env, 1, 40):
            idle = [agent for agent in env.agents if agent != env.agent_selection]
            for agent in env.agent_selection, rng.choice(idle):
                place(twin, disguised(table.secrets, env.match, env.seat(agent), rng))
                assert given_to(twin, agent) == given_to(env, agent)
                has_changed |= position(twin.match.state) != position(env.match.state)
        assert has_changed == self.has_secrets, "`disguise` must change something"

    @pytest.mark.filterwarnings("error")
    def test_pettingzoo_s_own_checks_pass_without_a_warning(self) -> None:
        from pettingzoo import test  # type: ignore[import-untyped]

        table = self.default_table()
        short = replace(table, rules=getattr(self.secrets, "SHORT", {}))
        test.api_test(environment(replace(table, rules={"cap": 60})), num_cycles=100)
        test.seed_test(lambda: environment(short), num_cycles=8)
        test.render_test(lambda render_mode=None: environment(short, render_mode))


def environment(table: Table, render_mode: str | None = None) -> Environment:
    from standoff.envs import env

    return env(
        table.game.id,
        table.players,
        preset=table.preset,
        rules=table.rules,
        render_mode=render_mode,
    )


def legal(observation: Mapping[str, Any]) -> list[int]:
    return list(observation["action_mask"].nonzero()[0].tolist())


def turns(
    env: Environment, seed: int, most: int = 10**9, bot: Bot | None = None
) -> Iterator[tuple[dict[str, Any], int]]:
    """Plays at random, or as a bot would. Yields the observation and action before each step."""
    env.reset(seed=seed)
    rng = Random(seed)
    for agent in env.agent_iter(most):
        if env.match.result is not None:
            return
        observation = env.observe(agent)
        action = rng.choice(legal(observation))
        if bot is not None:
            match, seat = env.match, env.seat(agent)
            action = env.action_index(bot.choose(match.view(seat), match.options(seat)))
        yield observation, action
        env.step(action)


def place(env: Environment, match: Match) -> Environment:
    """Puts another position in an environment, which its public interface does not allow."""
    env._match = match
    env._after_move()
    return env


def given_to(env: Environment, agent: str) -> dict[str, object]:
    observation = env.observe(agent)
    is_selected = env.agent_selection == agent
    return {
        "observation": env.features(observation),
        "mask": legal(observation),
        "moves": [env.move_text(index) for index in legal(observation) if is_selected],
        "info": env.infos[agent],
        "order": (env.agent_selection, env.agents),
        "progress": (env.rewards, env.terminations, env.truncations),
        "render": env.render(),
    }


def check_actions(
    env: Environment, seed: int, most: int, unbounded: str, bot: Bot | None = None
) -> set[str]:
    """Every option has an index of its own, and no other is offered. Returns those offered."""
    offered = set()
    for observation, action in turns(env, seed, most, bot):
        options = env.match.options(env.seat(env.agent_selection))
        indexes = legal(observation)
        assert sorted(map(env.move_text, indexes)) == sorted(map(str, options))
        assert env.action_index(env.move_text(action)) == action
        check_bounds(env, env.agent_selection, observation, unbounded)
        offered |= {env.action_names[index] for index in indexes}
    for agent in env.agents:
        observation = env.observe(agent)
        assert len(legal(observation)) == len(env.match.options(env.seat(agent)))
        check_bounds(env, agent, observation, unbounded)
    return offered


def check_bounds(env: Environment, agent: str, observation: object, unbounded: str) -> None:
    assert env.observation_space(agent).contains(observation)
    scaled = env._scaled_features(env.seat(agent))
    for at in ((scaled > 1) | (scaled < env._layout.lows)).nonzero()[0]:
        name = env.feature_names[at]
        assert scaled[at] > 1 and re.search(unbounded, name), f"{name} is outside its scale"
