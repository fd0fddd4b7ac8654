from standoff.games.bang import data
from standoff.games.bang.data import BEER, DESTROY, DUEL, GATLING, MISS, PRISON, SHOOT, STEAL
from tests.bang.scene import scene, seat

LIVE = {"misses": "live"}


class TestKiller:
    def test_one_float_does_not_stop_him_and_is_kept(self):
        game = scene(ann=seat(data.KILLER, hand=[SHOOT]), bob=seat(floating=1))
        game.ann.says("shoot bob")
        assert (game.bob.life, game.bob.floating) == (3, 1)

    def test_two_floats_do(self):
        game = scene(ann=seat(data.KILLER, hand=[SHOOT]), bob=seat(floating=3))
        game.ann.says("shoot bob")
        assert (game.bob.life, game.bob.floating) == (4, 1)

    def test_his_gatling_is_not_doubled(self):
        game = scene(ann=seat(data.KILLER, hand=[GATLING]), bob=seat(floating=1))
        game.ann.says("play Gatling")
        assert (game.bob.life, game.bob.floating) == (4, 0)

    def test_live_misses_go_up_as_a_pair(self):
        game = scene(ann=seat(data.KILLER, hand=[SHOOT]), bob=seat(hand=[MISS, MISS]), rules=LIVE)
        game.ann.says("shoot bob")
        game.bob.cannot("answer with Miss", "two Misses")
        game.bob.says("answer with Miss and Miss")
        assert (game.bob.life, game.bob.hand) == (4, [])


class TestJanet:
    def test_a_fired_miss_is_her_one_shoot(self):
        game = scene(ann=seat(data.JANET, hand=[MISS, SHOOT]))
        game.ann.says("shoot bob with Miss")
        assert (game.bob.life, game.ann.hand) == (3, [SHOOT])
        game.ann.cannot("shoot bob", "one Shoot")

    def test_nobody_else_fires_a_miss(self):
        scene(ann=seat(hand=[MISS])).ann.cannot("shoot bob with Miss", "C. Janet's Miss")

    def test_a_floated_shoot_stops_a_shot_after_her_misses(self):
        game = scene(ann=seat(data.JANET, hand=[SHOOT, MISS]), bob=seat(data.KID, hand=[SHOOT] * 2))
        game.ann.says("float Shoot", "float Miss", "end turn")
        game.bob.says("shoot ann")
        assert game.ann.floats == [SHOOT]
        game.bob.says("shoot ann")
        assert (game.ann.life, game.ann.floats) == (5, [])

    def test_she_answers_a_duel_with_either_floats_included(self):
        game = scene(
            ann=seat(hand=[DUEL, SHOOT]), bob=seat(data.JANET, hand=[MISS], floating=[SHOOT])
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
        bob = seat(data.JANET, hand=[SHOOT, MISS])
        game = scene(ann=seat(data.KILLER, hand=[SHOOT]), bob=bob, rules=LIVE)
        game.ann.says("shoot bob")
        game.bob.says("answer with Shoot and Miss")
        assert game.bob.life == 4


def test_the_kid_shoots_without_limit():
    game = scene(ann=seat(data.KID, hand=[SHOOT] * 3))
    game.ann.says("shoot bob", "shoot bob", "shoot dot")
    assert (game.bob.life, game.dot.life) == (2, 3)


def test_doolan_shoots_and_steals_one_further_and_is_no_nearer_himself():
    game = scene(ann=seat(data.DOOLAN, hand=[SHOOT, STEAL]), cy=seat(hand=[BEER]))
    game.ann.says("shoot cy", "steal Beer from cy")
    assert (game.cy.life, game.ann.hand, game.cy.sees(game.ann).distance) == (3, [BEER], 2)


class TestKetchum:
    def test_two_cards_for_a_life_floats_included_and_only_while_wounded(self):
        game = scene(ann=seat(data.KETCHUM, life=4, hand=[SHOOT, DUEL, DUEL], floating=1))
        game.ann.cannot("heal with Shoot", "exactly two")
        game.ann.cannot("heal with Shoot and Shoot", "only 1 Shoot")
        game.ann.says("heal with floating Miss and Shoot")
        assert (game.ann.life, game.ann.hand, game.ann.floating) == (5, [DUEL, DUEL], 0)
        game.ann.cannot("heal with 2 Duels", "only while wounded")

    def test_nobody_else_can(self):
        scene(ann=seat(life=1, hand=[DUEL] * 2)).ann.cannot("heal with 2 Duels", "Only S. Ketchum")

    def test_not_on_anothers_turn(self):
        game = scene(bob=seat(data.KETCHUM, life=2, hand=[DUEL, DUEL]))
        game.bob.cannot("heal with 2 Duels", "waiting for Ann")

    def test_in_prison(self):
        bob = seat(data.KETCHUM, life=3, hand=[DUEL, DUEL, SHOOT], in_play=[PRISON])
        game = scene(bob=bob)
        game.ann.says("end turn")
        game.bob.cannot("shoot ann", "in Prison")
        game.bob.says("heal with 2 Duels", "end turn")
        assert (game.bob.life, game.bob.in_play, game.waiting) == (4, [], ["cy"])

    def test_while_discarding(self):
        game = scene(ann=seat(data.KETCHUM, life=1, hand=[DUEL, DUEL, SHOOT]))
        game.ann.says("end turn", "heal with 2 Duels")
        assert (game.ann.life, game.ann.hand, game.waiting) == (2, [SHOOT], ["bob"])

    def test_when_dying_after_beer(self):
        bob = seat(data.KETCHUM, life=1, hand=[BEER, DUEL, STEAL])
        game = scene(ann=seat(data.KID, hand=[SHOOT] * 2), bob=bob)
        game.ann.says("shoot bob")
        assert (game.bob.hand, game.waiting) == ([DUEL, STEAL], ["ann"])
        game.ann.says("shoot bob")
        assert game.bob.options == ["heal with Duel and Steal", "take the hit"]
        game.bob.says("heal with Duel and Steal")
        assert (game.bob.life, game.waiting) == (1, ["ann"])

    def test_he_may_choose_to_die_and_the_killer_is_rewarded(self):
        game = scene(ann=seat(hand=[SHOOT]), bob=seat(data.KETCHUM, life=1, hand=[DUEL, DUEL]))
        game.ann.says("shoot bob")
        game.bob.says("take the hit")
        assert (game.bob.alive, len(game.ann.hand)) == (False, 3)


class TestLafayette:
    def test_she_draws_when_her_hand_empties(self):
        for card, move in [(SHOOT, "shoot bob"), ("Gun 2", "play Gun 2"), (PRISON, "prison bob")]:
            game = scene(ann=seat(data.LAFAYETTE, hand=[card]), deck=[BEER])
            game.ann.says(move)
            assert game.ann.hand == [BEER]

    def test_a_float_counts_as_a_card(self):
        game = scene(ann=seat(data.LAFAYETTE, hand=[MISS]), bob=seat(hand=[SHOOT]), deck=[DUEL] * 3)
        game.ann.says("float Miss", "end turn")
        assert game.ann.hand == []
        game.bob.says("shoot ann")
        assert game.ann.hand == [DUEL]

    def test_not_until_the_whole_duel_is_over(self):
        bob = seat(data.LAFAYETTE, hand=[SHOOT])
        game = scene(ann=seat(hand=[DUEL, SHOOT]), bob=bob, deck=[SHOOT])
        game.ann.says("duel bob")
        game.bob.says("shoot")
        assert game.bob.hand == []
        game.ann.says("shoot")
        assert (game.bob.life, game.bob.hand) == (3, [SHOOT])

    def test_a_last_stagecoach_brings_only_its_two(self):
        game = scene(ann=seat(data.LAFAYETTE, hand=["Stagecoach"]))
        game.ann.says("play Stagecoach")
        assert len(game.ann.hand) == 2

    def test_when_robbed(self):
        game = scene(ann=seat(hand=[DESTROY]), bob=seat(data.LAFAYETTE, hand=[DUEL]), deck=[BEER])
        game.ann.says("destroy Duel from bob")
        assert game.bob.hand == [BEER]


class TestCassidy:
    def shot(self, **bob):
        game = scene(ann=seat(hand=[SHOOT]), bob=seat(data.CASSIDY, **bob), deck=[BEER])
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
        game = scene(ann=seat(hand=[DUEL]), bob=seat(data.SAM), dot=dot)
        game.ann.says("duel dot")
        assert sorted(game.bob.hand) == ["Gun 2", MISS, PRISON, STEAL]
        assert (game.bob.floating, game.bob.in_play) == (0, [])

    def test_as_sheriff_he_loses_his_deputys_cards_too(self):
        game = scene(5, ann=seat(data.SAM, hand=[SHOOT]), bob=seat(life=1, hand=[DUEL]))
        game.ann.says("shoot bob")
        assert game.ann.hand == []

    def test_a_dead_sam_takes_nothing(self):
        game = scene(
            ann=seat(hand=[SHOOT]), bob=seat(data.SAM, life=0), dot=seat(life=1, hand=[DUEL])
        )
        game.ann.says("shoot dot")
        assert game.bob.hand == []
