import copy
import pickle
import subprocess
import sys

import numpy as np
import pytest
from pettingzoo.utils.wrappers import OrderEnforcingWrapper, TerminateIllegalWrapper

import standoff
from standoff.envs import env
from standoff.testing.environment import legal, turns
from tests.envs.episodes import endings, every_game, short


def test_pettingzoo_s_wrappers_fit():
    table = OrderEnforcingWrapper(TerminateIllegalWrapper(env("shotgun"), illegal_reward=-1))
    table.reset(seed=1)
    table.last()
    table.step(table.action_names.index("take the shot"))
    assert table.rewards["player_0"] == -1


@every_game
def test_a_seed_deals_what_new_match_deals(game):
    table = env(game)
    table.reset(seed=np.int64(7))
    assert table.match.save() == standoff.new_match(game, seed=7).save()


def test_one_seed_fixes_a_whole_run_of_different_games():
    def run(seed):
        table, saves = env("bang"), []
        for given in (seed, None, None):
            table.reset(seed=given)
            saves.append(table.match.save())
        return saves

    assert run(1) == run(1)
    assert len({*run(1), *run(2), *run(None), *run(None)}) == 12


def test_a_deputy_who_dies_early_gets_the_law_s_win():
    table = env("bang", 7)
    for seed in range(50):
        bot, dead = standoff.new_bot("heuristic", "bang", seed=seed), set()
        table.reset(seed=seed)
        match = table.match
        while match.result is None:
            seat = table.seat(table.agent_selection)
            view = match.view(seat)
            dead = {at for at, player in enumerate(view.players) if not player.alive}
            assert table.agents == table.possible_agents and seat not in dead
            assert not any([*table.terminations.values(), *table.rewards.values()])
            table.step(table.action_index(bot.choose(view, match.options(seat))))
        roles = [player.role for player in match.view(None).players]
        if 0 in match.result.winners and any(roles[seat] == "Deputy" for seat in dead):
            break
    else:
        pytest.fail("no Deputy died before a win for the law")
    assert endings(table) == {
        f"player_{seat}": (1 if role in ("Sheriff", "Deputy") else -1, True, False)
        for seat, role in enumerate(roles)
    }


@every_game
def test_the_cap_truncates_every_agent(game):
    table = env(game, rules={"cap": 5})
    assert len(list(turns(table, 1))) == 5
    assert endings(table) == dict.fromkeys(table.possible_agents, (0, False, True))
    assert table.agents == []


def test_the_cap_truncates_the_dead_too():
    rules = {"health": 1, "items": False}
    whole = env("shotgun", 4, rules=rules)
    first_death = next(n for n, _ in enumerate(turns(whole, 1)) if 0 in whole.match.view(0).health)
    table = env("shotgun", 4, rules={**rules, "cap": first_death})
    list(turns(table, 1))
    assert 0 in table.match.view(0).health
    assert endings(table) == dict.fromkeys(table.possible_agents, (0, False, True))


def test_a_draw_ends_the_game_and_rewards_nobody():
    table = env("shotgun", 2, rules={"health": 1, "cards.grab_the_barrel": 20})
    for seed in range(200):
        list(turns(table, seed))
        if table.match.result == standoff.Result(()):
            break
    assert endings(table) == dict.fromkeys(table.possible_agents, (0, True, False))


@pytest.mark.parametrize(
    ("action", "words"),
    [
        (-1, "from 0 to 33, not -1"),
        (34, "from 0 to 33, not 34"),
        (1.0, "not 1.0"),
        (None, "not None"),
        ([1], r"not \[1\]"),
        (33, 'Action 33, "take the shot", is not in the action_mask of player_0'),
        ("dance", "dance"),
    ],
)
def test_a_bad_action_is_named_and_changes_nothing(action, words):
    table = env("shotgun")
    table.reset(seed=1)
    before = table.match.save()
    with pytest.raises(standoff.MoveError, match=words):
        table.step(action)
    assert (table.match.save(), table.agent_selection) == (before, "player_0")


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: env("shotgn"), "Did you mean shotgun"),
        (lambda: env("bang_v99"), "has bang_v1, not bang_v99"),
        (lambda: env("bang", 99), "players, not 99"),
        (lambda: env("bang", preset="tabel"), "Did you mean table"),
        (lambda: env("bang", rules={"life": 0}), "from 1 to 9"),
        (lambda: env("bang", render_mode="rgb_array"), "ansi or human"),
        (lambda: env("bang").reset(seed="7"), "whole number"),
        (lambda: env("bang").render(), "render_mode"),
        (lambda: env("bang").action_space("player_9"), "no agent called"),
        (lambda: env("bang").features(np.zeros(3)), r"shape \(3,\)"),
        (lambda: env("bang").step(0), "reset"),
        (lambda: env("bang").last(), "reset"),
        (lambda: env("bang").observe("player_0"), "reset"),
        (lambda: env("bang").agent_iter(), "reset"),
    ],
)
def test_a_mistake_is_named(mistake, words):
    with pytest.raises(standoff.StandoffError, match=words):
        mistake()


def test_moves_after_the_end_are_refused():
    table = env("shotgun", rules={"cap": 1})
    list(turns(table, 1))
    with pytest.raises(standoff.MoveError, match="None"):
        table.step(0)
    endings(table)
    with pytest.raises(standoff.StandoffError, match="reset"):
        table.step(None)


def test_rendering_shows_what_a_spectator_sees(capsys):
    table = env("shotgun", 2, rules={"items": False}, render_mode="ansi")
    table.reset(seed=1)
    table.step("fire 2")
    assert table.match.news(None)[0] in table.render() and "Shells left" in table.render()
    assert capsys.readouterr().out == ""
    env("shotgun", render_mode="human").reset(seed=1)
    assert "Shells left" in capsys.readouterr().out


@every_game
@pytest.mark.parametrize("clone", [copy.deepcopy, lambda table: pickle.loads(pickle.dumps(table))])
def test_a_copy_goes_on_alone_with_the_same_luck(game, clone):
    table = env(env(game).metadata["name"], rules=short(game))
    assert clone(table).action_names == table.action_names
    list(turns(table, 1, 6))
    twin = clone(table)
    for one in (table, twin):
        for _ in range(4):
            one.step(legal(one.last()[0])[0])
    assert twin.match.save() == table.match.save()
    assert twin.match.view(None).decisions == 10


def test_the_import_is_lazy_and_says_how_to_get_the_extra():
    script = (
        "import sys, standoff\n"
        "assert 'pettingzoo' not in sys.modules\n"
        "sys.modules['pettingzoo'] = None\n"
        "try: standoff.envs\n"
        "except ImportError as error: print(error)\n"
        "del sys.modules['pettingzoo']\n"
        "print(standoff.envs.env('bang'))\n"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert 'pip install ".[rl]"' in done.stdout and "bang_v1" in done.stdout, done.stderr
