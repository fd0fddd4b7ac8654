"""Beer, the Saloon, rewards, penalties and the end of the game."""

from tests.games.bang.names import BEER, DUEL, KETCHUM, MISS, SALOON, SHOOT
from tests.games.bang.scene import scene, seat

DEAD = seat(life=0)


def test_beer_heals_and_at_full_life_is_legal_and_useless():
    game = scene(ann=seat(life=4, hand=[BEER, BEER]))
    game.ann.says("play Beer", "play Beer")
    assert (game.ann.life, game.ann.hand) == (5, [])


def test_the_emergency_beer_is_automatic_and_the_dying_player_counts_as_alive():
    game = scene(ann=seat(hand=[SHOOT]), bob=seat(life=1, hand=[BEER, BEER]), cy=DEAD)
    game.ann.says("shoot bob")
    assert (game.bob.life, game.bob.hand, game.waiting) == (1, [BEER], ["ann"])


def lose_own_duel(rules):
    game = scene(ann=seat(life=1, hand=[DUEL, BEER]), bob=seat(hand=[SHOOT]), rules=rules)
    game.ann.says("duel bob")
    game.bob.says("shoot")
    return game


def test_there_is_no_emergency_beer_on_your_own_turn_but_by_a_house_rule():
    assert not lose_own_duel({}).ann.alive
    assert lose_own_duel({"own_duel_beer": True}).ann.life == 1


def test_with_two_alive_no_beer_works():
    game = scene(
        ann=seat(life=2, hand=[BEER, SHOOT]), bob=DEAD, cy=DEAD, dot=seat(life=1, hand=[BEER])
    )
    game.ann.cannot("play Beer", "only two players left")
    game.ann.says("shoot dot")
    assert game.winners == ["ann"]


def test_with_two_alive_the_saloon_and_ketchum_still_heal():
    game = scene(ann=seat(KETCHUM, life=1, hand=[SALOON, MISS, BEER]), bob=DEAD, cy=DEAD)
    game.ann.says("play Saloon", "heal with Miss and Beer")
    assert game.ann.life == 3


def test_the_saloon_heals_the_living_up_to_their_start():
    game = scene(ann=seat(life=3, hand=[SALOON]), bob=seat(life=1), cy=DEAD)
    game.ann.says("play Saloon")
    assert [p.life for p in game.state.players] == [4, 2, 0, 4]


def test_death_shows_the_role_and_discards_everything():
    bob = seat("W. Kid", life=1, hand=[SHOOT], in_play=["Gun 2"])
    game = scene(turn="cy", cy=seat(hand=[SHOOT]), bob=bob, discards=[])
    assert game.dot.sees(game.bob).role is None
    game.cy.says("shoot bob")
    assert game.dot.sees(game.bob).role == "Outlaw"
    assert "Bob is killed by Cy, and was an Outlaw." in game.dot.news
    assert sorted(game.state.discards) == ["Gun 2", SHOOT, SHOOT]


def test_even_an_outlaw_draws_three_for_an_outlaw():
    game = scene(turn="cy", cy=seat(hand=[SHOOT]), bob=seat(life=1), deck=[BEER, MISS, DUEL])
    game.cy.says("shoot bob")
    assert game.cy.hand == [BEER, MISS, DUEL]


def test_the_renegade_carries_no_reward():
    game = scene(ann=seat(hand=[SHOOT]), dot=seat(life=1))
    game.ann.says("shoot dot")
    assert game.ann.hand == []


def test_a_sheriff_who_kills_a_deputy_loses_hand_floats_and_permanents():
    game = scene(5, ann=seat(hand=[SHOOT, BEER], floating=1, in_play=["Gun 2"]), bob=seat(life=1))
    game.ann.says("shoot bob")
    assert (game.ann.hand, game.ann.floating, game.ann.in_play) == ([], 0, [])


def test_nobody_else_pays_for_a_deputy():
    game = scene(7, turn="cy", cy=seat(hand=[SHOOT, BEER]), bob=seat(life=1))
    game.cy.says("shoot bob")
    assert game.cy.hand == [BEER]


def test_the_outlaws_win_when_the_sheriff_dies_even_if_all_of_them_are_dead():
    game = scene(5, turn="eve", eve=seat(hand=[SHOOT]), ann=seat(life=1), cy=DEAD, dot=DEAD)
    game.eve.says("shoot ann")
    assert game.winners == ["cy", "dot"]


def test_the_renegade_wins_as_the_only_survivor():
    game = scene(turn="dot", dot=seat(hand=[SHOOT]), ann=seat(life=1), bob=DEAD, cy=DEAD)
    game.dot.says("shoot ann")
    assert (game.winners, game.dot.news[-1]) == (["dot"], "The Renegade wins: Dot.")


def test_the_law_needs_the_renegade_dead_too_and_a_dead_deputy_wins():
    ann = seat("W. Kid", hand=[SHOOT, SHOOT])
    game = scene(5, ann=ann, bob=DEAD, cy=DEAD, dot=seat(life=1), eve=seat(life=1))
    game.ann.says("shoot dot")
    assert game.winners is None
    game.ann.says("shoot eve")
    assert game.winners == ["ann", "bob"]
    game.ann.cannot("end turn", "The game is over")


def test_the_end_shows_everyones_role():
    game = scene(turn="bob", bob=seat(hand=[SHOOT]), ann=seat(life=1))
    game.bob.says("shoot ann")
    roles = [player.role for player in game.match.view(None).players]
    assert roles == ["Sheriff", "Outlaw", "Outlaw", "Renegade"]


def test_a_dead_renegade_reads_that_he_has_lost_and_a_dead_outlaw_does_not():
    game = scene(bob=DEAD, dot=DEAD)
    renegade, outlaw = (game.match.game.describe(one.view)[-1] for one in (game.dot, game.bob))
    assert "You have lost" in renegade
    assert "lost" not in outlaw
