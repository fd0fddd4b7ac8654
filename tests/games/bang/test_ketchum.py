"""S. Ketchum heals at any time. The table stops for him only when he is about to lose a card."""

import pytest

from tests.games.bang.names import (
    BEER,
    DESTROY,
    DUEL,
    GATLING,
    KETCHUM,
    KID,
    KILLER,
    MISS,
    PRISON,
    SHOOT,
    STEAL,
)
from tests.games.bang.scene import HIDDEN, scene, seat

OWN_TURN = {"ketchum": "own_turn"}


def wounded(life=2, hand=(DUEL, BEER), **cards):
    return seat(KETCHUM, life=life, hand=hand, **cards)


def test_two_cards_for_a_life_floats_included_and_only_while_wounded():
    game = scene(ann=seat(KETCHUM, life=4, hand=[SHOOT, DUEL, DUEL], floating=1))
    game.ann.cannot("heal with Shoot", "exactly two")
    game.ann.cannot("heal with Shoot and Shoot", "only 1 Shoot")
    game.ann.says("heal with floating Miss and Shoot")
    assert (game.ann.life, game.ann.hand, game.ann.floating) == (5, [DUEL, DUEL], 0)
    game.ann.cannot("heal with 2 Duels", "only while wounded")


def test_nobody_else_can():
    scene(ann=seat(life=1, hand=[DUEL] * 2)).ann.cannot("heal with 2 Duels", "Only S. Ketchum")


def test_in_prison():
    bob = seat(KETCHUM, life=3, hand=[DUEL, DUEL, SHOOT], in_play=[PRISON])
    game = scene(bob=bob)
    game.ann.says("end turn")
    game.bob.cannot("shoot ann", "in Prison")
    game.bob.says("heal with 2 Duels", "end turn")
    assert (game.bob.life, game.bob.in_play, game.waiting) == (4, [], ["cy"])


def test_while_discarding():
    game = scene(ann=seat(KETCHUM, life=1, hand=[DUEL, DUEL, SHOOT]))
    game.ann.says("end turn", "heal with 2 Duels")
    assert (game.ann.life, game.ann.hand, game.waiting) == (2, [SHOOT], ["bob"])


def test_when_dying_after_beer():
    bob = seat(KETCHUM, life=1, hand=[BEER, DUEL, STEAL])
    game = scene(ann=seat(KID, hand=[SHOOT] * 2), bob=bob)
    game.ann.says("shoot bob")
    assert (game.bob.hand, game.waiting) == ([DUEL, STEAL], ["ann"])
    game.ann.says("shoot bob")
    assert game.bob.options == ["heal with Duel and Steal", "take the hit"]
    game.bob.says("heal with Duel and Steal")
    assert (game.bob.life, game.waiting) == (1, ["ann"])


def test_he_may_choose_to_die_and_the_killer_is_rewarded():
    game = scene(ann=seat(hand=[SHOOT]), bob=seat(KETCHUM, life=1, hand=[DUEL, DUEL]))
    game.ann.says("shoot bob")
    game.bob.says("take the hit")
    assert (game.bob.alive, len(game.ann.hand)) == (False, 3)


class TestUnasked:
    def test_on_anothers_turn_which_goes_on_with_what_is_left(self):
        game = scene(ann=seat(hand=[STEAL]), bob=wounded(hand=[DUEL, BEER, SHOOT]))
        assert "steal Beer from 2 (hand)" in game.ann.options
        assert "heal with Beer and Duel" in map(str, game.match.extras(1))
        game.bob.says("heal with Duel and Beer")
        assert game.cy.news == ["Bob gives up Beer and Duel to heal.", "Bob is back up to 3 lives."]
        assert (game.waiting, game.match.extras(1)) == (["ann"], [])
        assert game.ann.options == ["steal Shoot from 2 (hand)", "end turn"]

    def test_in_the_middle_of_a_duel_between_others(self):
        game = scene(ann=seat(hand=[DUEL]), bob=wounded(), cy=seat(hand=[SHOOT]))
        game.ann.says("duel cy")
        game.bob.says("heal with Duel and Beer")
        assert (game.bob.life, game.waiting) == (3, ["cy"])

    def test_a_refusal_names_the_rule(self):
        game = scene(bob=wounded(life=4), cy=seat(life=1, hand=[DUEL, BEER]))
        game.bob.cannot("heal with Duel and Beer", "only while wounded")
        game.cy.cannot("heal with Duel and Beer", "Only S. Ketchum")
        scene(bob=wounded()).bob.cannot("heal with Duel and Shoot", "no Shoot")

    def test_not_once_the_game_is_over(self):
        game = scene(turn="dot", dot=seat(hand=[SHOOT]), ann=seat(life=1), bob=wounded())
        game.dot.says("shoot ann")
        game.bob.cannot("heal with Duel and Beer", "The game is over")


class TestAsked:
    @pytest.mark.parametrize("card", [STEAL, DESTROY])
    def test_he_may_spend_the_very_card_that_is_being_taken(self, card):
        game = scene(ann=seat(hand=[card]), bob=wounded())
        game.ann.says(f"{card} Beer from bob")
        assert game.cy.news == [f"Ann is about to {card.lower()} Beer from Bob's hand."]
        assert game.bob.options == ["heal with Beer and Duel", "pass"]
        game.bob.cannot("take the hit", "or pass")
        game.bob.says("heal with Beer and Duel")
        assert game.cy.news[-1] == f"Ann's {card} comes too late, and takes nothing."
        assert (game.bob.life, game.ann.hand, game.waiting) == (3, [], ["ann"])

    def test_he_may_pass(self):
        game = scene(ann=seat(hand=[STEAL]), bob=wounded(hand=[DUEL], floating=1))
        game.ann.says("steal Miss from bob")
        game.bob.says("pass")
        assert (game.ann.hand, game.bob.held(), game.waiting) == ([MISS], 1, ["ann"])

    def test_he_is_asked_again_only_while_the_card_is_still_there(self):
        for pair, waiting in ("Duel and Shoot", "bob"), ("Beer and Shoot", "ann"):
            game = scene(ann=seat(hand=[STEAL]), bob=wounded(hand=[DUEL, BEER, SHOOT, SHOOT]))
            game.ann.says("steal Beer from bob")
            game.bob.says(f"heal with {pair}")
            assert game.waiting == [waiting]

    def test_a_blind_steal_takes_from_what_he_has_left(self):
        game = scene(ann=seat(hand=[STEAL]), bob=wounded(hand=[DUEL, BEER, SHOOT]), rules=HIDDEN)
        game.ann.says("steal a card from bob")
        game.bob.says("heal with Beer and Duel")
        assert (game.ann.hand, game.bob.hand) == ([SHOOT], [])

    def test_a_lone_float_saves_him_from_the_killer_only_this_way(self):
        for answer, is_alive in ("heal with Duel and floating Miss", True), ("pass", False):
            ann = seat(KILLER, hand=[SHOOT])
            game = scene(ann=ann, bob=wounded(1, [DUEL], floating=1))
            game.ann.says("shoot bob")
            game.bob.says(answer)
            assert (game.bob.alive, game.bob.floating) == (is_alive, 0)

    def test_as_a_sheriff_who_has_just_killed_a_deputy(self):
        game = scene(5, ann=wounded(hand=[SHOOT, DUEL, BEER, STEAL]), bob=seat(life=1))
        game.ann.says("shoot bob")
        assert game.cy.sees(game.bob).role == "Deputy"
        game.ann.says("heal with Duel and Beer")
        assert (game.ann.life, game.ann.hand, game.ann.options) == (3, [], ["end turn"])

    @pytest.mark.parametrize(("attack", "card"), [("duel bob", SHOOT), ("shoot bob", MISS)])
    def test_before_he_answers_an_attack(self, attack, card):
        bob = wounded(hand=[DUEL, BEER, card])
        game = scene(ann=seat(hand=[DUEL, SHOOT]), bob=bob, rules={"misses": "live"})
        game.ann.says(attack)
        game.bob.says("heal with Duel and Beer")
        assert (game.bob.life, game.bob.options) == (3, [f"answer with {card}", "take the hit"])

    @pytest.mark.parametrize(
        ("move", "bob"),
        [
            ("shoot bob", wounded()),
            ("shoot bob", wounded(floating=1)),
            ("play Gatling", wounded()),
            ("prison bob", wounded()),
            ("steal Gun 2 from bob", wounded(in_play=["Gun 2"])),
            ("steal Beer from bob", wounded(life=4)),
            ("steal Beer from bob", wounded(hand=[BEER])),
        ],
    )
    def test_the_table_does_not_wait_when_healing_can(self, move, bob):
        game = scene(ann=seat(hand=[SHOOT, GATLING, PRISON, STEAL]), bob=bob)
        game.ann.says(move)
        assert game.waiting == ["ann"]

    def test_a_bot_heals_with_a_card_that_it_would_lose(self):
        game = scene(ann=seat(hand=[STEAL]), bob=wounded(hand=["Wells Fargo", BEER, DUEL]))
        game.ann.says("steal Wells Fargo from bob")
        assert game.bob.would() == "heal with Duel and Wells Fargo"


def test_house_rule_only_on_his_own_turn():
    game = scene(
        ann=seat(hand=[STEAL, DUEL]), bob=wounded(hand=[DUEL, BEER, SHOOT]), rules=OWN_TURN
    )
    game.bob.cannot("heal with Duel and Beer", "own turn")
    game.ann.says("steal Duel from bob", "duel bob")
    game.bob.cannot("heal with Shoot and Beer", "own turn")
