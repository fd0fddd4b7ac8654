import pytest

from tests.games.shotgun.items import (
    BEER,
    CIGARETTES,
    GLASS,
    GRAB,
    INVERTER,
    MEDICINE,
    PHONE,
    REMOTE,
    SAW,
    VEST,
)
from tests.games.shotgun.scene import quiet_scene, scene


@pytest.mark.parametrize(("shells", "move"), [("bLL", "fire 2"), ("Lbbbbbb", "fire 1")])
def test_it_counts_shells(shells, move):
    assert scene(shells, 2).ann.would() == move


def test_it_does_not_gamble_its_last_health_on_the_same_odds():
    assert scene("Lbbbb", 2, health=[1, 1]).ann.would() == "fire 2"


def test_it_kills_if_it_can_and_otherwise_shoots_the_leader():
    assert scene("LL", 4, health=[6, 5, 1, 6]).ann.would() == "fire 3"
    assert scene("LL", 4, health=[6, 5, 2, 6]).ann.would() == "fire 4"


@pytest.mark.parametrize(
    ("shells", "hand", "moves"),
    [
        ("LbLb", [SAW, GLASS], ["play Magnifying Glass", "play Hand Saw", "fire 2"]),
        ("bLbL", [SAW, GLASS], ["play Magnifying Glass", "fire 1"]),
        ("bb", [SAW, INVERTER], ["play Hand Saw", "play Inverter", "fire 2"]),
        ("LL", [GLASS, INVERTER, BEER], ["fire 2"]),
    ],
)
def test_it_combines_items(shells, hand, moves):
    played = quiet_scene(shells, 2, ann=hand).ann.lets_the_bot_play()
    assert (sorted(played[:-1]), played[-1]) == (sorted(moves[:-1]), moves[-1])


def test_it_acts_on_a_phone_call():
    game = quiet_scene("bLb", 2, ann=[PHONE], rolls=[0])
    assert game.ann.lets_the_bot_play() == ["play Burner Phone", "fire 1"]


def test_it_heals_but_takes_no_medicine_that_could_kill_it():
    assert scene(health=[1], ann=[MEDICINE, CIGARETTES]).ann.would() == "play Cigarettes"
    assert scene(health=[1], ann=[MEDICINE]).ann.would().startswith("fire")


@pytest.mark.parametrize(("items", "answer"), [([], "take the shot"), ([GLASS], "play Vest")])
def test_it_saves_its_vest_unless_the_shooter_has_looked(items, answer):
    game = quiet_scene("Lbbbbbb", ann=items, bob=[VEST])
    game.ann.says(*items, "fire bob")
    assert game.bob.would() == answer


def test_it_grabs_the_barrel_to_kill_the_shooter():
    game = quiet_scene("LL", 2, health=[1, 3], bob=[VEST, GRAB])
    game.ann.says("fire bob")
    assert game.bob.would() == "play Grab the Barrel"


def test_it_discards_its_worst_card():
    game = scene(bob=[VEST, SAW, REMOTE], deck=[BEER], rules={"hand_limit": 3})
    game.ann.says("fire cy")
    assert game.bob.would() == "discard Remote"
