"""Secret moves in an environment, and faults planted for the contract suite to catch."""

import pytest

from standoff.engine.encoding import FeatureWriter
from standoff.envs import Environment, env
from standoff.registry import GAMES
from standoff.testing import EnvironmentContract
from standoff.testing.environment import given_to, legal, place, turns
from standoff.testing.suite import Table
from tests.engine.tables import secrets_of
from tests.envs.episodes import short


def check_sealed(game, rules, most):
    """Makes two different secret moves, and compares what every other agent is then given."""
    table, twin = (env(game, 3, rules=rules, render_mode="ansi") for _ in range(2))
    twin.reset()
    questions = set()
    for observation, action in turns(table, 1, most):
        match, mover = table.match, table.agent_selection
        others = [index for index in legal(observation) if index != action]
        if others and len(match.waiting) > 1 and secrets_of(GAMES[game]).is_sealed(match):
            questions.add(match.view(None).steps[-1]["step"])
            seen = []
            for choice in (action, others[-1]):
                place(twin, match.copy()).step(choice)
                seen.append([given_to(twin, agent) for agent in twin.agents if agent != mover])
            assert seen[0] == seen[1]
    return questions


@pytest.mark.parametrize(
    ("game", "rules", "questions"),
    [
        (
            "raygun",
            {"re_aims": 0, "shields": 9, "crystals": 9},
            {"pick", "last_chance", "negation"},
        ),
        ("outlaws", {"money": 1000, "bet_limit": 20}, {"move_money"}),
        ("gunfight", {**short("gunfight"), "figures": 2}, {"first_nominations"}),
    ],
)
def test_a_secret_move_tells_those_who_have_yet_to_choose_nothing(game, rules, questions):
    assert check_sealed(game, rules, 300 if game == "raygun" else 60) == questions


def _in_the_observation(table, agent, observation, secret):
    observation["observation"][0] = secret / 10


def _to_those_who_wait(table, agent, observation, secret):
    if agent != table.agent_selection:
        _in_the_observation(table, agent, observation, secret)


def _in_the_info(table, agent, observation, secret):
    table.infos[agent] = {"secret": secret}


def _in_the_order(table, agent, observation, secret):
    table.agents.sort(key=lambda one: one != f"player_{secret}")


def _in_the_mask(table, agent, observation, secret):
    if agent != table.agent_selection:
        observation["action_mask"][secret] = 1


def plant(monkeypatch, leak, secret_of):
    observe = Environment.observe

    def leaky(table, agent):
        observation = observe(table, agent)
        leak(table, agent, observation, secret_of(table.match.state))
        return observation

    monkeypatch.setattr(Environment, "observe", leaky)


@pytest.mark.parametrize(
    "leak", [_in_the_observation, _to_those_who_wait, _in_the_info, _in_the_order, _in_the_mask]
)
def test_a_planted_leak_is_caught(leak, monkeypatch):
    plant(monkeypatch, leak, lambda game: [one.role for one in game.players].index("Renegade"))
    table = Table(GAMES["bang"], secrets_of(GAMES["bang"]), 7)
    with pytest.raises(AssertionError):
        EnvironmentContract().test_nothing_leaks_to_an_agent(table)


def test_a_feature_that_passes_its_scale_is_caught(monkeypatch):
    table = Table(GAMES["bang"], secrets_of(GAMES["bang"]), 4, rules={"cap": 100})
    write = FeatureWriter.number
    monkeypatch.setattr(FeatureWriter, "number", lambda out, name, n, most: write(out, name, n, 9))
    with pytest.raises(AssertionError, match="its scale"):
        EnvironmentContract().test_the_action_mask_is_exactly_the_options(table)


def test_a_planted_leak_of_a_secret_move_is_caught(monkeypatch):
    plant(monkeypatch, _in_the_observation, lambda game: game.answers.count("fold"))
    with pytest.raises(AssertionError):
        check_sealed("raygun", {"re_aims": 0, "shields": 9, "crystals": 9}, 300)
