"""Drawing, reshuffling, Prison and the hand limit."""

from tests.games.bang.names import BEER, DESTROY, DUEL, MISS, PRISON, SHOOT, STEAL
from tests.games.bang.scene import scene, seat


def test_a_turn_draws_the_top_two_and_passes_over_the_dead():
    game = scene(bob=seat(life=0), deck=[BEER, DUEL, MISS])
    game.ann.says("end turn")
    assert (game.waiting, game.cy.hand, game.state.deck[0]) == (["cy"], [BEER, DUEL], MISS)


def test_stagecoach_and_wells_fargo():
    game = scene(ann=seat(hand=["Stagecoach", "Wells Fargo"]), deck=[BEER] * 2 + [SHOOT] * 3)
    game.ann.says("play Stagecoach")
    assert game.ann.hand == ["Wells Fargo", BEER, BEER]
    game.ann.says("play Wells Fargo")
    assert game.ann.hand == [BEER] * 2 + [SHOOT] * 3


def test_a_turn_that_starts_under_ten_cards_puts_the_discards_underneath():
    low = scene(deck=[SHOOT] * 9, bare_deck=True, discards=[BEER, MISS], starting=True)
    assert (low.state.deck, low.state.discards) == ([SHOOT] * 7 + [BEER, MISS], [])
    enough = scene(deck=[SHOOT] * 10, bare_deck=True, discards=[BEER, MISS], starting=True)
    assert (enough.state.deck, enough.state.discards) == ([SHOOT] * 8, [BEER, MISS])


def test_wells_fargo_with_one_card_in_the_deck_draws_three():
    game = scene(ann=seat(hand=["Wells Fargo"]), deck=[DUEL], bare_deck=True, discards=[BEER] * 3)
    game.ann.says("play Wells Fargo")
    assert (game.ann.hand, game.state.discards) == ([DUEL, BEER, BEER], ["Wells Fargo"])


def test_with_both_piles_empty_nothing_is_drawn_and_play_goes_on():
    game = scene(ann=seat(hand=["Wells Fargo"]), bare_deck=True, discards=[])
    game.ann.says("play Wells Fargo")
    assert (game.ann.hand, game.ann.news[-1]) == ([], "There is nothing left for Ann to draw.")
    game.ann.says("end turn")
    assert game.waiting == ["bob"]


def test_discards_come_only_at_the_end_and_only_down_to_life_with_floats_counted():
    game = scene(ann=seat(life=2, hand=[SHOOT, BEER, DUEL], floating=1))
    game.ann.cannot("discard Shoot", "only after you end your turn")
    game.ann.says("end turn")
    game.ann.cannot("play Beer", "hold 4 cards with 2 lives, so you must discard 2")
    game.ann.says("discard floating Miss", "discard Duel")
    game.ann.cannot("discard Shoot", "waiting for Bob")
    assert (game.ann.hand, game.ann.floating) == ([SHOOT, BEER], 0)


def test_prison_reaches_anyone_but_yourself_the_sheriff_and_a_prisoner():
    game = scene(7, turn="bob", bob=seat(hand=[PRISON, PRISON]))
    game.bob.cannot("prison bob", "on yourself")
    game.bob.cannot("prison ann", "Ann is the Sheriff")
    game.bob.says("prison eve")
    game.bob.cannot("prison eve", "already in Prison")


def test_a_prisoner_with_no_choice_is_skipped_unasked_and_set_free():
    game = scene(bob=seat(hand=[SHOOT], in_play=[PRISON]))
    game.ann.says("end turn")
    assert (game.waiting, game.bob.hand, game.bob.in_play) == (["cy"], [SHOOT], [])


def test_a_prisoner_still_discards_down():
    game = scene(bob=seat(life=1, hand=[SHOOT, BEER], in_play=[PRISON]))
    game.ann.says("end turn")
    assert game.bob.options == ["discard Shoot", "discard Beer"]
    game.bob.says("discard Shoot")
    assert (game.waiting, game.state.discards[-2:]) == (["cy"], [SHOOT, PRISON])


def test_steal_and_destroy_free_a_prisoner():
    jailed = seat(in_play=[PRISON])
    game = scene(ann=seat(hand=[STEAL, DESTROY]), bob=jailed, cy=jailed)
    game.ann.says("steal Prison from bob", "destroy Prison from cy", "end turn")
    assert (game.waiting, game.ann.hand, game.cy.in_play) == (["bob"], [PRISON], [])


def test_house_rule_a_prisoner_draws():
    game = scene(bob=seat(in_play=[PRISON]), deck=[BEER, DUEL], rules={"prisoner_draws": True})
    game.ann.says("end turn")
    assert (game.bob.hand, game.waiting) == ([BEER, DUEL], ["cy"])
