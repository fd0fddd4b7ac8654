from tests.games.bang.names import BEER, DUEL, MISS, SHOOT
from tests.games.bang.scene import scene, seat


def test_shoots_go_back_and_forth_at_any_range_and_outside_the_limit():
    game = scene(7, ann=seat(hand=[DUEL, SHOOT, SHOOT]), dot=seat(hand=[SHOOT]))
    game.ann.says("duel dot")
    game.dot.says("shoot")
    game.ann.says("shoot")
    assert (game.dot.life, game.ann.life, game.waiting) == (3, 5, ["ann"])
    game.ann.says("shoot bob")


def test_a_player_may_decline_while_holding_a_shoot():
    game = scene(ann=seat(hand=[DUEL]), bob=seat(hand=[SHOOT, BEER]))
    game.ann.says("duel bob")
    game.bob.cannot("play Beer", "Answer the Duel with a Shoot, or take the hit")
    game.ann.cannot("end turn", "waiting for Bob")
    game.bob.says("take the hit")
    assert (game.bob.life, game.bob.hand) == (3, [SHOOT, BEER])


def test_with_nothing_to_answer_a_player_loses_unasked_and_floats_do_not_help():
    game = scene(ann=seat(hand=[DUEL]), bob=seat(hand=[MISS], floating=1))
    game.ann.says("duel bob")
    assert (game.bob.life, game.bob.floating, game.waiting) == (3, 1, ["ann"])


def test_killing_an_outlaw_in_your_duel_earns_the_reward():
    game = scene(ann=seat(hand=[DUEL]), bob=seat(life=1))
    game.ann.says("duel bob")
    assert len(game.ann.hand) == 3


def test_an_outlaw_who_dies_in_his_own_duel_rewards_nobody_and_his_turn_ends():
    game = scene(turn="bob", bob=seat(life=1, hand=[DUEL]), ann=seat(hand=[SHOOT]))
    game.bob.says("duel ann")
    game.ann.says("shoot")
    assert (game.bob.alive, game.ann.hand, game.waiting) == (False, [], ["cy"])


def test_a_deputy_who_dies_in_his_own_duel_costs_the_sheriff_nothing():
    game = scene(5, turn="bob", bob=seat(life=1, hand=[DUEL]), ann=seat(hand=[SHOOT, BEER]))
    game.bob.says("duel ann")
    game.ann.says("shoot")
    assert (game.bob.alive, game.ann.hand) == (False, [BEER])
