"""Change only what an agent has not seen, and nothing that it is given changes."""

import random

import pytest

from standoff.envs import Environment, env
from standoff.registry import GAMES
from tests.engine.tables import secrets_of
from tests.engine.test_secrets import disguised
from tests.envs.episodes import each_table, legal, place, short, turns


def given_to(table, agent):
    observation = table.observe(agent)
    mine = table.agent_selection == agent
    return {
        "observation": table.features(observation),
        "mask": legal(observation),
        "moves": [table.move_text(index) for index in legal(observation) if mine],
        "info": table.infos[agent],
        "order": (table.agent_selection, table.agents),
        "progress": (table.rewards, table.terminations, table.truncations),
        "render": table.render(),
    }


def pair(new):
    both = new(), new()
    for table in both:
        table.render_mode = "ansi"
        table.reset()
    return both


def check_no_leak(new, seed, most=40):
    (table, twin), rng, changed = pair(new), random.Random(seed), 0
    for _ in turns(table, seed, most):
        idle = [agent for agent in table.agents if agent != table.agent_selection]
        for agent in (table.agent_selection, rng.choice(idle)):
            place(twin, disguised(table.match, table.seat(agent), rng))
            assert given_to(twin, agent) == given_to(table, agent)
            position = table.match.game.saving.position_of
            changed += position(twin.match.state) != position(table.match.state)
    return changed


@each_table(lambda game: [game.setup.default_players])
def test_nothing_leaks_to_the_mover_or_to_anyone_else(new):
    assert check_no_leak(new, 1), "the disguise changed nothing"


def check_sealed(game, rules, most):
    """Makes two different secret moves, and compares what every other agent is then given."""
    table, twin = pair(lambda: env(game, 3, rules=rules))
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
    with pytest.raises(AssertionError):
        check_no_leak(lambda: env("bang"), 1)


def test_a_planted_leak_of_a_secret_move_is_caught(monkeypatch):
    plant(monkeypatch, _in_the_observation, lambda game: game.answers.count("fold"))
    with pytest.raises(AssertionError):
        check_sealed("raygun", {"re_aims": 0, "shields": 9, "crystals": 9}, 300)
