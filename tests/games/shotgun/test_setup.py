import json
from collections import Counter

import pytest

import standoff
from standoff.games.shotgun.game import SHOTGUN
from standoff.games.shotgun.model.pack import PACKS
from standoff.games.shotgun.model.pieces import MOST_PLAYS
from standoff.testing.playing import decisions, play_out


def items_in(match):
    return Counter(match.state.deck + match.state.hands[0])


@pytest.mark.parametrize("players", range(2, 7))
def test_the_opening(players):
    view = standoff.new_match("shotgun", players, seed=1).view(None)
    assert (view.live_left, view.blanks_left) == (players + 1, 2 * players)
    assert view.health == [6] * players
    assert view.hand_sizes == [2] + [0] * (players - 1)
    assert view.waiting == (0,)


def test_the_shell_formula_is_a_house_rule():
    rules = {"live_per_player": 2, "extra_live": 0, "blanks_per_player": 1, "extra_blanks": 4}
    view = standoff.new_match("shotgun", 3, rules=rules).view(None)
    assert (view.live_left, view.blanks_left) == (6, 7)


def test_a_magazine_with_no_live_shell_is_refused():
    with pytest.raises(standoff.SetupError, match="needs a live shell"):
        standoff.new_match("shotgun", rules={"live_per_player": 0, "extra_live": 0})


def test_the_deck_has_44_items_and_no_remote_for_two():
    three, two = (items_in(standoff.new_match("shotgun", players)) for players in (3, 2))
    assert list(map(three.get, PACKS.load("standard").cards)) == [
        *(5, 5, 4, 4, 3, 4, 4, 3, 3, 2, 4, 3)
    ]
    assert three - two == {"Remote": 2}


def test_without_items_the_only_moves_are_shots():
    match = standoff.new_match("shotgun", players=2, seed=7, rules={"items": False})
    for seat, _ in decisions(match):
        assert list(map(str, match.options(seat))) == ["fire 1", "fire 2"]
        with pytest.raises(standoff.IllegalMoveError, match="without items"):
            match.play(seat, "play Beer")


@pytest.mark.parametrize("end", ["low", "high"])
def test_each_house_rule_plays_at_its_bounds(end):
    for setting in SHOTGUN.settings():
        if not setting.choices:
            rules = {"health": 2, setting.key: getattr(setting, end)}
            match = play_out(standoff.new_match("shotgun", 3, seed=1, rules=rules))
            SHOTGUN.saving.check_state(match.state)


def test_the_rules_page_agrees_with_the_house_rules_and_lists_the_items():
    rules = SHOTGUN.usual_rules()
    page = " ".join(SHOTGUN.rules_page(rules).replace("\\", "").split())
    for words in [
        f"starts with {rules.health} health",
        f"gets {rules.live_per_player} live shell and {rules.blanks_per_player} blanks for each",
        f"and {rules.extra_live} more live shell",
        f"**Draw** {rules.draws} cards. A hand holds {rules.hand_limit} at most",
        f"You have {rules.actions} actions",
        f"After {rules.overtime} moves a player",
        f"draw only {rules.extra_draws} card",
        f"costs its target {PACKS.of(rules).damage} health",
        f"{MOST_PLAYS} at most, whatever they cost",
        "**Handcuffs \u00d73**: Another player misses a turn. Takes 2 actions.",
        "direction of play. Takes 1 action. For 3 or more players.",
    ]:
        assert words in page


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        ({"health": [7, 6]}, "more than 6 health"),
        ({"health": [6, 0]}, "already over"),
        ({"health": [0, 6]}, "too many cards"),
        ({"health": [6]}, "do not fit 2 players"),
        ({"deck": []}, "There are"),
        ({"known": [["Ace"]] * 6}, "know of the hands"),
        ({"shells": ["live"] * 7}, "not those that this table loads"),
        ({"spent": 7}, "run out"),
        ({"peeks": [{"seat": 0, "spent": 0, "index": None}]}, "know of the shells"),
        ({"peeks": [{"seat": 0, "spent": 0, "index": 7}]}, "know of the shells"),
        ({"peeks": [{"seat": 0, "spent": 0, "index": 1, "among": [1, 7]}]}, "know of the shells"),
        ({"peeks": [{"seat": 0, "spent": 0, "index": 1, "among": [2]}]}, "know of the shells"),
        ({"shown": [7]}, "know of the shells"),
        ({"shells": ["live"] * 4 + ["blank"] * 4}, "not those that this table loads"),
        ({"boost": 13}, "cannot have done that"),
        ({"plays": 1, "in_effect": ["Beer"]}, "cannot have done that"),
        ({"steps": []}, "nobody's turn"),
        ({"steps": [{"step": "turn", "seat": 0, "actions": 3}]}, "does not fit"),
        ({"result": {"winners": [0]}}, "result does not fit"),
    ],
)
def test_a_damaged_save_is_refused(damage, reason):
    saved = json.loads(standoff.new_match("shotgun", 2, seed=1).save())
    for part in saved, saved["position"], saved["position"]["magazine"]:
        part.update({key: value for key, value in damage.items() if key in part})
    with pytest.raises(standoff.SaveError, match=reason):
        standoff.load_match(json.dumps(saved))
