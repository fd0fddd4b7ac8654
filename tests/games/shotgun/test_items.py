import pytest

from standoff import Result
from tests.games.shotgun.items import (
    ADRENALINE,
    BEER,
    CIGARETTES,
    GLASS,
    GRAB,
    HANDCUFFS,
    INVERTER,
    MEDICINE,
    PHONE,
    REMOTE,
    SAW,
    VEST,
)
from tests.games.shotgun.scene import quiet_scene, scene

HEALS, HURTS = 0, 1


def test_beer_ejects_the_next_shell_for_all_to_see():
    game = scene("LbL", ann=[BEER])
    game.ann.says("beer")
    assert game.cy.news[-1] == "Ann ejects a live shell."
    assert (game.cy.view.live_left, game.cy.view.spent, game.health) == (1, ("live",), [6, 6, 6])


def test_cigarettes_heal_one_and_never_past_the_starting_health():
    game = scene(health=[3], ann=[CIGARETTES] * 2, rules={"health": 4})
    game.ann.says("cigarettes")
    assert game.health[0] == 4
    game.ann.cannot("cigarettes", "full health")


def test_a_saw_doubles_one_shot_and_does_not_stack():
    game = quiet_scene("LLb", ann=[SAW, SAW])
    game.ann.says("saw")
    game.ann.cannot("saw", "does not stack")
    game.ann.says("fire bob")
    game.bob.says("fire cy")
    assert game.health == [6, 4, 5]


def test_a_saw_is_gone_by_the_extra_turn():
    game = quiet_scene("bLb", ann=[SAW])
    game.ann.says("saw", "fire me", "fire bob")
    assert game.health == [6, 5, 6]


def test_a_saw_lasts_through_a_reload_in_mid_turn():
    game = quiet_scene("b", ann=[SAW, BEER])
    game.ann.says("saw", "beer")
    assert game.ann.news[-1] == "The shotgun is reloaded with 4 live shells and 6 blanks."
    game.ann.says("fire bob")
    assert game.health == [6, 4, 6]


def test_handcuffs_take_both_actions():
    game = scene(ann=[HANDCUFFS, GLASS])
    game.ann.says("glass")
    game.ann.cannot("cuff bob", "takes 2 actions, and you have 1 left")


def test_a_cuffed_player_misses_a_turn_and_must_have_one_before_the_next_cuffs():
    game = scene("b" * 9, 2, ann=[HANDCUFFS] * 2, deck=[VEST] * 8)
    game.ann.says("cuff bob", "fire bob")
    assert (game.waiting, game.bob.hand, game.ann.hand) == (["ann"], [], [HANDCUFFS, VEST, VEST])
    game.ann.cannot("cuff bob", "must have one before being cuffed again")
    game.ann.says("fire bob")
    game.bob.says("fire ann")
    game.ann.says("take the shot", "cuff bob")
    assert game.ann.view.cuffs == ["free", "cuffed"]


def test_handcuffs_go_on_another_living_player_who_wears_none():
    game = quiet_scene("bL", 4, health=[6, 6, 0], ann=[HANDCUFFS] * 2)
    game.ann.says("cuff bob", "fire me")
    game.ann.cannot("cuff bob", "cuffed already. Choose Dot.")
    game.ann.cannot("cuff cy", "Cy is dead")
    game.ann.cannot("cuff me", "on another player")
    game.ann.cannot("play handcuffs", "on another player")
    game.ann.says("cuff dot", "fire bob")
    assert game.waiting == ["ann"]


def test_a_phone_is_free_and_needs_a_shell_after_the_next():
    game = scene("bL", ann=[PHONE, PHONE, BEER, GLASS], rolls=[0])
    game.ann.says("phone", "beer")
    game.ann.cannot("phone", "only one is left")
    game.ann.says("glass")


def test_a_phone_works_with_no_actions_left():
    game = scene(ann=[PHONE, HANDCUFFS], rolls=[0])
    game.ann.says("cuff bob")
    assert "play Burner Phone" in game.ann.options


def test_an_inverted_blank_hurts_and_only_that_shell_is_inverted():
    game = quiet_scene("bbL", ann=[INVERTER])
    game.ann.says("inverter", "fire bob")
    assert "Bang! An inverted blank for Bob." in game.cy.news
    game.bob.says("fire cy")
    assert game.health == [6, 5, 6]


def test_an_inverted_live_shell_earns_an_extra_turn():
    game = quiet_scene("Lb", ann=[INVERTER])
    game.ann.says("inverter", "fire me")
    assert (game.health, game.waiting) == ([6, 6, 6], ["ann"])


@pytest.mark.parametrize("second", [INVERTER, BEER])
def test_a_second_inverter_or_a_beer_ends_an_inversion(second):
    game = quiet_scene("LLb", ann=[INVERTER, second])
    game.ann.says("inverter", second, "fire bob")
    assert game.health == [6, 5, 6]


def test_adrenaline_takes_a_random_card_that_only_the_two_see():
    game = scene(ann=[ADRENALINE], bob=[VEST, SAW], rolls=[1])
    game.ann.cannot("adrenaline on cy", "Cy has no card to take. Choose Bob.")
    game.ann.says("adrenaline on bob")
    assert (game.ann.hand, game.bob.hand) == ([SAW], [VEST])
    assert game.bob.news[-1] == game.ann.news[-1] == "Ann takes Hand Saw from Bob."
    assert game.cy.news[-1] == "Ann takes a card from Bob."
    assert (game.bob.view.hands[0], game.cy.view.hands[0]) == ((SAW,), ())
    game.ann.says("saw")
    assert game.bob.view.hands[0] == ()


@pytest.mark.parametrize(
    ("before", "roll", "after"), [(2, HEALS, 4), (5, HEALS, 6), (6, HEALS, 6), (2, HURTS, 1)]
)
def test_medicine_heals_two_or_hurts_one(before, roll, after):
    game = scene(health=[before], ann=[MEDICINE], rolls=[roll])
    game.ann.says("medicine")
    assert (game.health[0], game.waiting) == (after, ["ann"])


def test_dying_of_medicine_ends_the_turn_unfired():
    hand = [SAW, INVERTER, MEDICINE]
    game = quiet_scene("bL", health=[1], ann=hand, rolls=[HURTS], rules={"actions": 3})
    game.ann.says(*hand)
    view = game.bob.view
    assert (game.waiting, view.spent, view.sawn, view.inverted) == (["bob"], (), False, True)


def test_dying_of_medicine_can_end_the_game():
    game = scene(players=2, health=[1], ann=[MEDICINE], rolls=[HURTS])
    game.ann.says("medicine")
    assert game.match.result == Result((1,))


def test_a_remote_reverses_play_until_the_next():
    game = quiet_scene(players=4, ann=[REMOTE], cy=[REMOTE])
    game.ann.says("remote", "fire bob")
    game.dot.says("fire bob")
    game.cy.says("remote", "fire bob")
    assert game.waiting == ["dot"]


def test_a_remote_is_no_use_with_two_left():
    scene(health=[6, 0], ann=[REMOTE]).ann.cannot("remote", "two players left")


def test_a_target_with_any_card_is_asked_before_the_shell_is_shown():
    game = scene(bob=[BEER])
    game.ann.says("fire bob")
    assert (game.bob.options, game.bob.view.spent) == (["take the shot"], ())
    game.bob.cannot("beer", "You may only play Vest or Grab the Barrel")
    game.bob.cannot("vest", "You have no Vest")
    game.ann.cannot("fire bob", "waiting for Bob")


def test_off_turn_cards_do_not_work_on_your_own_turn_or_shot():
    game = scene("Lb", ann=[VEST, GRAB])
    game.ann.cannot("vest", "only when another player aims at you")
    game.ann.says("fire me")
    assert game.health[0] == 5


@pytest.mark.parametrize(
    ("shells", "items", "answer", "health"),
    [
        ("Lb", [], VEST, [6, 6, 6]),
        ("Lb", [SAW], VEST, [6, 5, 6]),
        ("bL", [], VEST, [6, 6, 6]),
        ("Lb", [], GRAB, [5, 5, 6]),
        ("Lb", [SAW], GRAB, [5, 4, 6]),
        ("bL", [], GRAB, [6, 6, 6]),
        ("bL", [INVERTER], GRAB, [5, 5, 6]),
    ],
)
def test_one_off_turn_card_is_spent_on_a_shot_and_costs_no_action(shells, items, answer, health):
    game = quiet_scene(shells, ann=items, bob=[VEST, GRAB])
    game.ann.says(*items, "fire bob")
    game.bob.says(answer)
    assert game.health == health
    assert game.bob.hand == [GRAB if answer == VEST else VEST]
    assert game.bob.view.steps == [{"step": "turn", "seat": 1, "actions": 2}]


def test_a_cuffed_player_may_still_answer():
    game = quiet_scene("Lb", ann=[HANDCUFFS], bob=[VEST])
    game.ann.says("cuff bob", "fire bob")
    game.bob.says("vest")
    assert (game.health, game.waiting) == ([6, 6, 6], ["cy"])


@pytest.mark.parametrize(
    ("health", "result", "waiting"),
    [([1, 1], Result(()), []), ([1, 1, 1], Result((2,)), []), ([1, 1, 1, 1], None, ["cy"])],
)
def test_grabbing_the_barrel_can_kill_both(health, result, waiting):
    game = quiet_scene("Lb", len(health), health=health, bob=[GRAB])
    game.ann.says("fire bob")
    game.bob.says("grab")
    assert (game.match.result, game.waiting) == (result, waiting)
