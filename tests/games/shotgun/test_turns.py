from standoff import Result
from tests.games.shotgun.items import BEER, GLASS, INVERTER, REMOTE, SAW, VEST
from tests.games.shotgun.scene import quiet_scene, scene


def test_a_live_shell_costs_one_health_and_the_next_seat_draws_two():
    game = scene("Lb", deck=[BEER, SAW, VEST])
    game.ann.says("fire cy")
    assert (game.health, game.waiting) == ([6, 6, 5], ["bob"])
    assert game.bob.hand == [BEER, SAW]
    assert game.bob.news[-1] == "Bob draws Beer and Hand Saw."
    assert game.ann.news[-1] == "Bob draws 2 cards."


def test_a_blank_at_another_or_a_live_shell_at_yourself_passes_the_turn():
    game = scene("bLb")
    game.ann.says("fire bob")
    game.bob.says("fire bob")
    assert (game.health, game.waiting) == ([6, 5, 6], ["cy"])


def test_a_blank_at_yourself_earns_an_extra_turn_with_one_card_and_fresh_actions():
    game = scene("bbL", ann=[GLASS, GLASS], deck=[SAW, INVERTER, VEST])
    game.ann.says("glass", "glass", "fire me")
    assert game.ann.hand == [SAW]
    assert game.ann.view.steps == [{"step": "turn", "seat": 0, "actions": 2}]
    game.ann.says("fire me")
    assert (game.waiting, game.ann.hand) == (["ann"], [SAW, INVERTER])


def test_two_actions_and_then_you_must_fire():
    game = scene(ann=[GLASS, GLASS, BEER])
    game.ann.says("glass", "glass")
    game.ann.cannot("beer", "takes 1 action, and you have none left")
    game.ann.cannot("end turn", "A turn ends with a shot")
    assert game.ann.options == ["fire 1", "fire 2", "fire 3"]
    assert game.ann.view.discards == (GLASS, GLASS)


def test_moves_out_of_place_are_refused():
    game = scene(ann=[BEER], bob=[BEER])
    game.bob.cannot("fire ann", "waiting for Ann")
    game.ann.cannot("saw", "You have no Hand Saw")
    game.ann.cannot("beer on bob", "Name no target")
    game.ann.cannot("discard beer", "only when a card is due")
    game.ann.cannot("take the shot", "Nobody is aiming at you")


def test_a_full_hand_chooses_for_each_card():
    game = scene(bob=[BEER] * 5 + [REMOTE], deck=[SAW, VEST])
    game.ann.says("fire cy")
    assert game.bob.options == ["discard Beer", "discard Remote", "skip draw"]
    game.bob.cannot("fire ann", "at its limit of 6")
    game.bob.cannot("discard saw", "You have no Hand Saw")
    game.bob.says("skip draw", "discard remote")
    assert game.bob.hand == [BEER] * 5 + [SAW]
    assert (game.state.deck, game.cy.view.discards) == ([VEST], (REMOTE,))
    assert "fire 1" in game.bob.options


def test_the_card_that_fills_a_hand_is_seen_before_the_choice():
    game = scene(bob=[BEER] * 5, deck=[SAW, VEST])
    game.ann.says("fire cy")
    game.bob.says("discard saw")
    assert game.bob.hand == [BEER] * 5 + [VEST]
    assert "fire 1" in game.bob.options


def test_the_discards_become_the_deck_when_it_runs_out():
    game = scene(deck=[SAW], discards=[BEER, VEST])
    game.ann.says("fire cy")
    assert (game.bob.hand, game.state.deck, game.state.discards) == ([SAW, BEER], [VEST], [])


def test_with_both_piles_empty_nobody_draws_or_is_asked_to_discard():
    game = scene(bob=[BEER] * 5, deck=[SAW])
    game.ann.says("fire cy")
    game.bob.says("fire ann")
    assert (game.waiting, game.cy.hand) == (["cy"], [])


def test_the_dead_lose_their_cards_and_their_turns_and_are_no_target():
    game = quiet_scene(health=[6, 1], bob=[SAW, BEER])
    game.ann.says("fire bob")
    game.bob.says("take the shot")
    assert (game.waiting, game.cy.view.discards, game.bob.hand) == (["cy"], (BEER, SAW), [])
    game.cy.cannot("fire bob", "Bob is dead. Choose Ann or Cy")


def test_an_empty_magazine_is_reloaded_in_full_whoever_has_died():
    game = scene("L", health=[6, 1])
    game.ann.says("fire bob")
    assert (game.cy.view.live_left, game.cy.view.blanks_left, game.cy.view.spent) == (4, 6, ())


def test_the_last_one_standing_wins():
    game = scene("L", health=[6, 1, 0])
    game.ann.says("fire bob")
    assert game.match.result == Result((0,))
    assert game.ann.news[-2:] == ["Bob dies.", "Ann is the last one standing, and wins."]
    assert game.match.game.describe(game.ann.view)[-1] == "Shells left: 0 live, 0 blank."
    game.ann.cannot("fire ann", "The game is over")
