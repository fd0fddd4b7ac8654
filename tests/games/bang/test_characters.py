import pytest

from tests.games.bang import names
from tests.games.bang.names import BEER, DESTROY, DUEL, GATLING, MISS, PRISON, SHOOT, STEAL
from tests.games.bang.scene import scene, seat

LIVE = {"misses": "live"}


class TestKiller:
    @pytest.mark.parametrize(("rules", "left"), [({}, 0), ({"lone_float": "kept"}, 1)])
    def test_a_lone_float_is_lost_as_well_as_the_life(self, rules, left):
        game = scene(ann=seat(names.KILLER, hand=[SHOOT]), bob=seat(floating=1), rules=rules)
        game.ann.says("shoot bob")
        assert (game.bob.life, game.bob.floating) == (3, left)

    def test_two_floats_do(self):
        game = scene(ann=seat(names.KILLER, hand=[SHOOT]), bob=seat(floating=3))
        game.ann.says("shoot bob")
        assert (game.bob.life, game.bob.floating) == (4, 1)

    def test_his_gatling_is_not_doubled(self):
        game = scene(ann=seat(names.KILLER, hand=[GATLING]), bob=seat(floating=1))
        game.ann.says("play Gatling")
        assert (game.bob.life, game.bob.floating) == (4, 0)

    def test_live_misses_go_up_as_a_pair(self):
        game = scene(ann=seat(names.KILLER, hand=[SHOOT]), bob=seat(hand=[MISS, MISS]), rules=LIVE)
        game.ann.says("shoot bob")
        game.bob.cannot("answer with Miss", "two Misses")
        game.bob.says("answer with Miss and Miss")
        assert (game.bob.life, game.bob.hand) == (4, [])


class TestJanet:
    def test_a_fired_miss_is_her_one_shoot(self):
        game = scene(ann=seat(names.JANET, hand=[MISS, SHOOT]))
        game.ann.says("shoot bob with Miss")
        assert (game.bob.life, game.ann.hand) == (3, [SHOOT])
        game.ann.cannot("shoot bob", "one Shoot")

    def test_nobody_else_fires_a_miss(self):
        scene(ann=seat(hand=[MISS])).ann.cannot("shoot bob with Miss", "C. Janet's Miss")

    def test_a_floated_shoot_stops_a_shot_after_her_misses(self):
        game = scene(
            ann=seat(names.JANET, hand=[SHOOT, MISS]), bob=seat(names.KID, hand=[SHOOT] * 2)
        )
        game.ann.says("float Shoot", "float Miss", "end turn")
        game.bob.says("shoot ann")
        assert game.ann.floats == [SHOOT]
        game.bob.says("shoot ann")
        assert (game.ann.life, game.ann.floats) == (5, [])

    def test_she_answers_a_duel_with_either_floats_included(self):
        game = scene(
            ann=seat(hand=[DUEL, SHOOT]), bob=seat(names.JANET, hand=[MISS], floating=[SHOOT])
        )
        game.ann.says("duel bob")
        assert game.bob.options == [
            "answer with Miss",
            "answer with floating Shoot",
            "take the hit",
        ]
        game.bob.says("answer with Miss")
        game.ann.says("shoot")
        game.bob.says("answer with floating Shoot")
        assert (game.ann.life, game.bob.life, game.bob.held()) == (4, 4, 0)

    def test_a_shoot_and_a_miss_stop_the_killer_live(self):
        bob = seat(names.JANET, hand=[SHOOT, MISS])
        game = scene(ann=seat(names.KILLER, hand=[SHOOT]), bob=bob, rules=LIVE)
        game.ann.says("shoot bob")
        game.bob.says("answer with Shoot and Miss")
        assert game.bob.life == 4


def test_the_kid_shoots_without_limit():
    game = scene(ann=seat(names.KID, hand=[SHOOT] * 3))
    game.ann.says("shoot bob", "shoot bob", "shoot dot")
    assert (game.bob.life, game.dot.life) == (2, 3)


def test_doolan_shoots_and_steals_one_further_and_is_no_nearer_himself():
    game = scene(ann=seat(names.DOOLAN, hand=[SHOOT, STEAL]), cy=seat(hand=[BEER]))
    game.ann.says("shoot cy", "steal Beer from cy")
    assert (game.cy.life, game.ann.hand, game.cy.sees(game.ann).distance) == (3, [BEER], 2)


class TestLafayette:
    def test_she_draws_when_her_hand_empties(self):
        for card, move in [(SHOOT, "shoot bob"), ("Gun 2", "play Gun 2"), (PRISON, "prison bob")]:
            game = scene(ann=seat(names.LAFAYETTE, hand=[card]), deck=[BEER])
            game.ann.says(move)
            assert game.ann.hand == [BEER]

    def test_a_float_counts_as_a_card(self):
        game = scene(
            ann=seat(names.LAFAYETTE, hand=[MISS]), bob=seat(hand=[SHOOT]), deck=[DUEL] * 3
        )
        game.ann.says("float Miss", "end turn")
        assert game.ann.hand == []
        game.bob.says("shoot ann")
        assert game.ann.hand == [DUEL]

    @pytest.mark.parametrize(("when", "loser"), [("at_once", "ann"), ("after_the_card", "bob")])
    def test_in_a_duel_she_fights_on_with_what_she_draws(self, when, loser):
        bob = seat(names.LAFAYETTE, hand=[SHOOT])
        ann = seat(life=4, hand=[DUEL, SHOOT])
        game = scene(ann=ann, bob=bob, deck=[SHOOT], rules={"lafayette": when})
        game.ann.says("duel bob")
        while not any("is hit" in line for line in game.cy.news):
            getattr(game, game.waiting[0]).says("shoot")
        assert (getattr(game, loser).life, len(game.bob.hand)) == (3, 1)

    def test_a_duel_that_was_her_last_card_finds_her_with_another(self):
        game = scene(ann=seat(names.LAFAYETTE, hand=[DUEL]), bob=seat(hand=[SHOOT]), deck=[SHOOT])
        game.ann.says("duel bob")
        game.bob.says("shoot")
        assert game.ann.options == ["answer with Shoot", "take the hit"]

    @pytest.mark.parametrize(("when", "drawn"), [("at_once", 3), ("after_the_card", 2)])
    def test_her_draw_comes_before_a_last_stagecoachs_two(self, when, drawn):
        game = scene(ann=seat(names.LAFAYETTE, hand=["Stagecoach"]), rules={"lafayette": when})
        game.ann.says("play Stagecoach")
        assert len(game.ann.hand) == drawn

    def test_and_before_a_last_steals_loot(self):
        game = scene(ann=seat(names.LAFAYETTE, hand=[STEAL]), bob=seat(hand=[DUEL]), deck=[BEER])
        game.ann.says("steal Duel from bob")
        assert game.ann.hand == [BEER, DUEL]

    @pytest.mark.parametrize("bob", [{"floating": 1}, {"life": 1, "hand": [BEER]}])
    def test_she_draws_before_a_gatling_reaches_the_next_player(self, bob):
        bob, cy = seat(names.LAFAYETTE, **bob), seat(names.CASSIDY)
        game = scene(ann=seat(hand=[GATLING]), bob=bob, cy=cy, deck=[DUEL, STEAL])
        game.ann.says("play Gatling")
        assert (game.bob.hand, game.cy.hand) == ([DUEL], [STEAL])

    def test_the_killer_takes_her_float_first_so_a_drawn_beer_saves_her(self):
        bob = seat(names.LAFAYETTE, life=1, floating=1)
        game = scene(ann=seat(names.KILLER, hand=[SHOOT]), bob=bob, deck=[BEER, DUEL])
        game.ann.says("shoot bob")
        assert (game.bob.life, game.bob.hand) == (1, [DUEL])

    def test_as_sheriff_she_draws_after_the_penalty(self):
        ann = seat(names.LAFAYETTE, hand=[SHOOT, DUEL])
        game = scene(5, ann=ann, bob=seat(life=1), deck=[BEER])
        game.ann.says("shoot bob")
        assert game.ann.hand == [BEER]

    def test_a_draw_that_she_is_owed_comes_as_the_next_turn_starts(self):
        game = scene(cy=seat(names.LAFAYETTE), deck=[BEER], starting=True)
        assert game.cy.hand == [BEER]

    def test_when_robbed(self):
        game = scene(ann=seat(hand=[DESTROY]), bob=seat(names.LAFAYETTE, hand=[DUEL]), deck=[BEER])
        game.ann.says("destroy Duel from bob")
        assert game.bob.hand == [BEER]


class TestCassidy:
    def shot(self, **bob):
        game = scene(ann=seat(hand=[SHOOT]), bob=seat(names.CASSIDY, **bob), deck=[BEER])
        game.ann.says("shoot bob")
        return game.bob

    def test_he_draws_for_a_hit_and_not_for_a_miss(self):
        assert (self.shot().hand, self.shot(floating=1).hand) == ([BEER], [])

    def test_the_card_cannot_save_him(self):
        assert not self.shot(life=1).alive

    def test_a_hit_that_a_beer_saved_still_draws(self):
        bob = self.shot(life=1, hand=[BEER])
        assert (bob.life, bob.hand) == (1, [BEER])


class TestSam:
    def test_he_takes_hand_floats_and_permanents_into_his_hand(self):
        dot = seat(life=1, hand=[STEAL], floating=1, in_play=["Gun 2", PRISON])
        game = scene(ann=seat(hand=[DUEL]), bob=seat(names.SAM), dot=dot)
        game.ann.says("duel dot")
        assert sorted(game.bob.hand) == ["Gun 2", MISS, PRISON, STEAL]
        assert (game.bob.floating, game.bob.in_play) == (0, [])

    def test_as_sheriff_he_loses_his_deputys_cards_too(self):
        game = scene(5, ann=seat(names.SAM, hand=[SHOOT]), bob=seat(life=1, hand=[DUEL]))
        game.ann.says("shoot bob")
        assert game.ann.hand == []

    def test_a_dead_sam_takes_nothing(self):
        game = scene(
            ann=seat(hand=[SHOOT]), bob=seat(names.SAM, life=0), dot=seat(life=1, hand=[DUEL])
        )
        game.ann.says("shoot dot")
        assert game.bob.hand == []
