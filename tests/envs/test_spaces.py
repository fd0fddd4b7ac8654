"""What the indexes and the features mean."""

import hashlib
import re

import numpy as np
import pytest

import standoff
from standoff.envs import env
from standoff.testing.environment import check_actions, legal, turns
from tests.envs.episodes import UNBOUNDED, every_game
from tests.games.gunfight.secrets import MIXES


@pytest.mark.slow
def test_gunfight_s_rarer_options_have_indexes():
    table = env("gunfight", 2, rules=MIXES[1])
    unseen = {"throw", "fight", "bonus", "move away from dynamite", "move off the table"}
    for seed in range(20):
        bot = standoff.new_bot("heuristic", "gunfight", seed=seed) if seed % 2 else None
        for name in check_actions(table, seed, 150, UNBOUNDED, bot):
            unseen = {start for start in unseen if not name.startswith(start)}
        if not unseen:
            break
    assert not unseen


def test_the_joker_is_planned_by_text_and_can_send_the_rest_home():
    table = env("gunfight", 6)
    for seed in range(20):
        table.reset(seed=seed)
        for agent in table.possible_agents:
            table.step("joker next")
            assert table.agent_selection == agent
            assert table.features(table.observe(agent))["joker_next"] == 1
            table.step("keep gang")
        # Everyone looks at the deal, and then the Joker deploys one figure.
        for _ in range(len(table.possible_agents) + 1):
            table.step(legal(table.last()[0])[0])
        if "at_home" in table.features(table.last()[0]):
            break
    assert table.match.view(None).steps[-1]["at_home"]
    assert len(offers(table)) == len(table.match.options(table.match.waiting[0])) >= 4


def offers(table):
    indexes = legal(table.last()[0])
    return {table.action_names[index]: table.move_text(index) for index in indexes}


def test_seats_count_from_the_mover():
    table = env("shotgun", 3, rules={"items": False})
    table.reset(seed=1)
    assert offers(table) == {"fire me": "fire 1", "fire +1": "fire 2", "fire +2": "fire 3"}
    table.step("fire 3")
    assert offers(table) == {"fire me": "fire 2", "fire +1": "fire 3", "fire +2": "fire 1"}
    assert table.features(table.observe("player_0"))["turn.+1"] == 1


def test_a_bet_is_an_action_by_its_size_and_any_other_goes_as_text():
    table = env("outlaws", 4)
    table.reset(seed=1)
    assert offers(table) == {
        "check": "check",
        "bet least": "bet 10",
        "bet half pot": "bet 20",
        "bet pot": "bet 40",
        "bet most": "bet 90",
    }
    with pytest.raises(standoff.MoveError, match="legal, but has no index"):
        table.action_index("bet 30")
    with pytest.raises(standoff.MoveError, match="nothing"):
        table.action_index("fold")
    table.step("bet 30")
    assert offers(table) == {
        "call": "call",
        "fold": "fold",
        "bet least": "raise to 60",
        "bet half pot": "raise to 80",
        "bet most": "raise to 90",
    }
    seen = table.features(table.last()[0])
    assert (seen["pot"], seen["to_call"], seen["+3.bet"]) == (70, 30, 30)
    assert seen["offer.bet half pot"] == 80


def test_gunfight_s_slots_and_points_are_where_the_features_say():
    table, checked = env("gunfight", 3, preset="quick"), set()
    for observation, _ in turns(table, 1, 60):
        seen, seat = table.features(observation), table.seat(table.agent_selection)
        figures = table.match.view(seat).table.figures
        for name, text in offers(table).items():
            if shot := re.fullmatch(r"fire at (\+(\d):(\d))", name):
                gang = [one for one in figures if one.side == (seat + int(shot[2])) % 3]
                target = gang[int(shot[3]) - 1]
                assert text == f"fire at {target.name}"
                assert seen[f"{shot[1]}.x"] == target.x / 100
                assert seen[f"{shot[1]}.from_focus.can_shoot"] == 1
                checked.add("shot")
            elif "behind cover" in name:
                x, y = map(float, text.split()[1].split(","))
                assert (seen[f"offer.{name}.x"], seen[f"offer.{name}.y"]) == (x, y)
                checked.add(name.split()[0])
    assert checked == {"shot", "move", "reposition"}


def test_a_random_town_shows_on_the_map():
    table = env("gunfight", rules={"scenario": "random_town"})

    def town(seed):
        table.reset(seed=seed)
        return {name for name in table.features(table.last()[0]) if name.startswith("map.")}

    assert town(1) == town(1) != town(2)


def test_features_read_in_the_game_s_units():
    table = env("bang", 5)
    list(turns(table, 3, 30))
    view, seen = table.match.view(2), table.features(table.observe("player_2"))
    assert seen["+3.role.Sheriff"] == seen[f"me.role.{view.players[2].role}"] == 1
    assert seen[f"draw_2.{view.deck[1]}"] == 1
    for label, player in zip(("+3", "+4", "me", "+1", "+2"), view.players, strict=True):
        assert seen.get(f"{label}.life", 0) == player.life
        assert seen.get(f"{label}.hand.Shoot", 0) == player.hand.count("Shoot")
    attacks = [(at, count) for at, count in enumerate(view.attacks) if count]
    assert attacks
    for at, count in attacks:
        attacker, target = (("+3", "+4", "me", "+1", "+2")[seat] for seat in divmod(at, 5))
        assert seen[f"{attacker}.attacked.{target}"] == count


def test_a_peek_shows_to_the_one_who_peeked():
    table = env("shotgun", 2, rules={"cards.magnifying_glass": 20})
    seed = next(
        n for n in range(50) if table.reset(seed=n) or "play Magnifying Glass" in offers(table)
    )
    table.step("play Magnifying Glass")
    shell = table.match.view(0).shells[0]
    mine, theirs = (table.features(table.observe(agent)) for agent in table.agents)
    assert mine[f"known_{shell}.1"] == 1, seed
    assert theirs["saw_next_shell.+1"] == 1 and f"known_{shell}.1" not in theirs


# A trained agent depends on every name, place and scale. If one of these must change, raise that
# game's `version`, and the sizes in docs/guide/research.md.
FINGERPRINTS = {
    "bang_v1": "e9bb02a258a3",
    "shotgun_v0": "771e05ad5596",
    "outlaws_v1": "4e504f534fbd",
    "lastcard_v1": "9be0c7880f72",
    "raygun_v0": "0e26029c1f5c",
    "gunfight_v1": "1253a2769d6a",
}


@every_game
def test_a_version_keeps_its_spaces(game):
    table = env(game)
    scales = table.features(np.ones(len(table.feature_names)))
    digest = hashlib.sha256(repr((scales, table.action_names)).encode()).hexdigest()[:12]
    assert digest == FINGERPRINTS.get(table.metadata["name"])
