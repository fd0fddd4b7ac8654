"""What a pack's triggers do after an attack."""

import pytest

from standoff.games.gunfight.model.pieces import ZOMBIES
from tests.games.gunfight.scene import WEST, begun, duel, figure, flesh, gifted, pack, serious, turn

MISS, GRAZE, WOUND, KILL = (2, 2, 2), (6, 2, 2, 2, 1), (6, 2, 2, 2, 2), (6, 2, 2, 2, 6)


def mabel(*triggers):
    return gifted("cards.Mabel", "triggers", *triggers)


def pike(*triggers):
    return gifted("cards.Pike", "triggers", *triggers)


@pytest.mark.parametrize(
    ("owner", "on", "rolls"),
    [
        (mabel, "hit", [GRAZE, KILL]),
        (mabel, "miss", [MISS]),
        (mabel, "kill", [KILL]),
        (mabel, "is_hit", []),
        (pike, "is_hit", [GRAZE]),
        (pike, "is_missed", [MISS]),
        (pike, "hit", []),
    ],
)
def test_what_sets_a_trigger_off(owner, on, rolls):
    text = owner(f'on="{on}", do="gain", item="stick"')
    games = {dice: duel(text).says("fire at Pike", *dice) for dice in (MISS, GRAZE, KILL)}
    assert [dice for dice, game in games.items() if game.heard("picks up a stick")] == rolls


def test_the_winner_of_a_fight_has_hit_whoever_began_it():
    game = duel(pike('on="hit", do="knock_down"'), 1).says("fight Pike", 1, 1, 1, 6, 6, 6, 2, 1)
    assert (game["Mabel"].status, game["Pike"].status) == ("down", "standing")


@pytest.mark.parametrize(("die", "status"), [(3, "standing"), (4, "down")])
def test_a_trigger_may_need_a_roll(die, status):
    game = duel(mabel('do="knock_down", needs=4')).says("fire at Pike", *GRAZE, die)
    assert game["Pike"].status == status


def test_a_limit_counts_only_the_times_that_it_worked():
    game = duel(mabel('on="miss", do="gain", item="whisky", needs=2, times=2'))
    for die in [1], [2], [2], []:
        game.says("fire at Pike", *MISS, *die).acts("Mabel")
    assert game["Mabel"].items == ("whisky", "whisky")


def test_a_trigger_has_conditions():
    text = mabel('do="knock_down", within=5')
    assert duel(text, 6).says("fire at Pike", *GRAZE)["Pike"].status == "standing"
    assert duel(text, 5).says("fire at Pike", *GRAZE)["Pike"].status == "down"


def test_testing_nerve():
    text = mabel('on="miss", do="test_nerve"')
    assert duel(text).says("fire at Pike", *MISS, 4, 4, 4, 4)["Pike"].status == "gave_up"
    assert not duel(text, nerve=False).says("fire at Pike", *MISS).heard("knack")


def test_a_zombie_has_no_nerve_or_gun_to_lose():
    zombie = figure("Lurch", 10, 36, side=ZOMBIES, weapon=None)
    game = duel(mabel('do="test_nerve"', 'do="empty_gun"'), strangers=[zombie])
    assert not game.says("fire at Lurch", *GRAZE).heard("knack")


def test_hits_from_triggers_set_off_no_others():
    both = 'classes.gunman.triggers = [{ on = "is_hit", do = "take_hit" }, { do = "take_hit" }]'
    game = duel(pack(both)).says("fire at Pike", *GRAZE, 2, 2, 2, 6)
    assert (len(game["Pike"].wounds), game["Mabel"].status) == (1, "dead")


def test_a_gun_may_hurt_its_owner():
    text = gifted("weapons.pistol", "triggers", 'on="miss", do="take_hit", who="self"')
    game = duel(text).says("fire at Pike", *MISS, 2, 2)
    assert game.heard("Mabel's knack, from the pistol, works.") and game["Mabel"].shaken


def test_emptying_a_gun():
    assert duel(mabel('do="empty_gun"')).says("fire at Pike", *GRAZE)["Pike"].gun == "empty"


def test_recovering():
    hurt = duel(pike('on="is_hit", do="recover"')).says("fire at Pike", *WOUND)["Pike"]
    assert hurt.wounds and not hurt.shaken


def test_reloading():
    game = duel(mabel('on="miss", do="reload"')).says("fire at Pike blazing", 1, *[2] * 5)
    assert game.heard("The gun is empty") and game["Mabel"].gun == "ready"


def test_healing_takes_the_worst_wounds():
    wounds = (flesh("chest"), flesh("legs", "slowed"), serious("chest"))
    game = duel(mabel('do="heal", amount=2'), ours={"wounds": wounds})
    assert game.says("fire at Pike", 6, 2, 1)["Mabel"].wounds == wounds[:1]


def test_claiming_a_bonus_card_gives_another_action():
    gangs = [[figure("Mabel", 10, 30)], [figure("Pike", 16, 30, WEST)]]
    game = begun(turn(gangs, ["AS", "KS"], pack=mabel('do="claim_bonus"')))
    assert game.says("fire at Pike", *GRAZE).says("bonus Mabel").asked == ("act", "Mabel")
    assert game.says("fire at Pike", *GRAZE).asked == ("act", "Pike")


def test_a_bonus_card_that_is_held_is_not_claimed():
    game = duel(mabel('do="claim_bonus"'))
    game.state.bonus, game.state.passing = (("gunman", 1),), (1,)
    assert game.says("fire at Pike", *GRAZE).state.bonus == (("gunman", 1),)
    assert not game["Mabel"].triggered
