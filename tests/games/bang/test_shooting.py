"""Shoots, distance, guns, horses, floats and the Gatling."""

from tests.games.bang.names import DOOLAN, GATLING, MISS, SHOOT, STEAL, VOLCANIC
from tests.games.bang.scene import scene, seat


def test_a_shoot_takes_a_life():
    game = scene(ann=seat(hand=[SHOOT]))
    game.ann.says("shoot bob")
    assert game.bob.news == ["Ann shoots at Bob.", "Bob is hit, and is down to 3 lives."]
    assert (game.bob.life, game.ann.hand, game.state.discards[-1]) == (3, [], SHOOT)


def test_one_shoot_a_turn():
    game = scene(ann=seat(hand=[SHOOT, SHOOT]))
    game.ann.cannot("shoot ann", "on yourself")
    game.ann.says("shoot bob")
    game.ann.cannot("shoot bob", "one Shoot this turn")


def test_distance_is_the_shorter_way_round():
    game = scene(7, ann=seat(hand=[SHOOT]))
    others = game.bob, game.cy, game.dot, game.eve, game.fay, game.gus
    assert [game.ann.sees(other).distance for other in others] == [1, 2, 3, 3, 2, 1]
    game.ann.cannot("shoot dot", "Dot is at distance 3 and your range is 1")


def test_the_dead_take_up_no_room():
    game = scene(7, ann=seat(hand=[SHOOT]), bob=seat(life=0))
    assert game.ann.options == ["shoot 3", "shoot 7", "end turn"]
    game.ann.cannot("shoot bob", "Bob is dead")


def test_horses_work_one_way():
    game = scene(7, ann=seat(in_play=["Horse -1"]), dot=seat(in_play=["Horse +1"]))
    assert (game.ann.sees(game.cy).distance, game.cy.sees(game.ann).distance) == (1, 2)
    assert (game.cy.sees(game.dot).distance, game.dot.sees(game.cy).distance) == (2, 1)


def test_horses_and_doolan_add_up_and_distance_is_at_least_one():
    game = scene(7, ann=seat(DOOLAN, in_play=["Horse -1"]), eve=seat(in_play=["Horse +1"]))
    assert [game.ann.sees(other).distance for other in (game.bob, game.dot, game.eve)] == [1, 1, 2]


def test_a_gun_has_the_range_of_its_number_and_does_not_help_a_steal():
    game = scene(7, ann=seat(hand=[SHOOT, STEAL], in_play=["Gun 2"]), cy=seat(hand=[MISS]))
    game.ann.cannot("shoot dot", "distance 3 and your range is 2")
    game.ann.cannot("steal Miss from cy", "Cy is at distance 2 and Steal reaches distance 1")
    game.ann.says("shoot cy")
    assert game.cy.life == 3


def test_a_new_gun_or_horse_discards_the_old():
    game = scene(ann=seat(hand=["Gun 2", "Horse -1"], in_play=["Gun 4", "Horse +1"]))
    game.ann.says("play Gun 2", "play Horse -1")
    assert game.ann.in_play == ["Gun 2", "Horse -1"]
    assert game.state.discards[-2:] == ["Gun 4", "Horse +1"]


def test_house_rule_one_horse_of_each_kind():
    ann = seat(hand=["Horse -1", "Horse +1"], in_play=["Horse +1"])
    game = scene(ann=ann, rules={"two_horses": True})
    game.ann.says("play Horse -1", "play Horse +1")
    assert game.ann.in_play == ["Horse -1", "Horse +1"]


def test_house_rule_a_gun_or_horse_stays_until_it_is_taken():
    ann = seat(hand=["Gun 4", "Horse -1", "Horse +1"], in_play=["Gun 2"])
    game = scene(ann=ann, rules={"replacing": False})
    game.ann.cannot("play Gun 4", "Your Gun 2 stays in play")
    game.ann.says("play Horse -1")
    assert game.ann.options == ["end turn"]


def test_the_volcanic_is_judged_at_each_shoot():
    game = scene(ann=seat(hand=[SHOOT] * 4 + [VOLCANIC, "Gun 2"]))
    game.ann.says("shoot bob", "play Volcanic", "shoot bob", "shoot dot")
    game.ann.cannot("shoot cy", "range is 1")
    game.ann.says("play Gun 2")
    game.ann.cannot("shoot cy", "one Shoot this turn")


def test_a_float_stops_a_shoot_unasked():
    game = scene(ann=seat(hand=[SHOOT]), bob=seat(floating=2))
    game.ann.says("shoot bob")
    assert (game.bob.life, game.bob.floating, game.waiting) == (4, 1, ["ann"])


def test_a_miss_in_hand_stops_nothing():
    game = scene(ann=seat(hand=[SHOOT]), bob=seat(hand=[MISS]))
    game.ann.says("shoot bob")
    assert (game.bob.life, game.bob.hand) == (3, [MISS])


def test_misses_float_and_come_back_on_your_own_turn_only():
    game = scene(ann=seat(hand=[SHOOT], floating=2), bob=seat(hand=[MISS], floating=1))
    game.ann.says("take back Miss", "take back Miss")
    assert (game.ann.hand, game.ann.floating) == ([SHOOT, MISS, MISS], 0)
    game.ann.cannot("float Shoot", "only Misses float")
    game.ann.says("float Miss")
    assert (game.ann.hand, game.ann.floating) == ([SHOOT, MISS], 1)
    game.ann.cannot("play Miss", "float it")
    game.bob.cannot("float Miss", "waiting for Ann")
    game.bob.cannot("take back Miss", "waiting for Ann")


def test_the_gatling_hits_everyone_else_from_the_next_seat_and_is_not_the_turns_shoot():
    game = scene(5, turn="cy", cy=seat(hand=[GATLING, SHOOT]), eve=seat(floating=1))
    game.cy.says("play Gatling")
    assert [line.split()[0] for line in game.cy.news] == ["Cy", "Dot", "Eve", "Ann", "Bob"]
    assert [p.life for p in game.state.players] == [4, 3, 4, 3, 4]
    game.cy.says("shoot dot")


def test_a_win_stops_the_gatling():
    game = scene(
        turn="dot", dot=seat(hand=[GATLING]), ann=seat(life=1), bob=seat(life=1), cy=seat(life=0)
    )
    game.dot.says("play Gatling")
    # Had Bob fallen too, the Renegade would have won.
    assert (game.winners, game.bob.life) == (["bob", "cy"], 1)


def test_each_gatling_death_is_settled_before_the_next_hit():
    cy = seat("B. Cassidy")
    game = scene(ann=seat(hand=[GATLING]), bob=seat(life=1), cy=cy, deck=[SHOOT] * 3 + [MISS])
    game.ann.says("play Gatling")
    assert (game.ann.hand, game.cy.hand) == ([SHOOT] * 3, [MISS])


def test_live_misses_are_asked_for_and_may_be_kept():
    live = {"misses": "live"}
    game = scene(
        ann=seat(hand=[GATLING, MISS]), bob=seat(hand=[MISS]), dot=seat(hand=[MISS]), rules=live
    )
    game.ann.cannot("float Miss", "do not float at this table")
    game.ann.says("play Gatling")
    assert game.bob.options == ["answer with Miss", "take the hit"]
    game.bob.says("miss")
    game.dot.says("take the hit")
    assert [(p.life, p.hand) for p in game.state.players[1:]] == [(4, []), (3, []), (3, [MISS])]
