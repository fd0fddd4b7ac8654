import msgspec
import pytest

from tests.games.outlaws.scene import REWARDS, dead, gang, outlaw, scene

ROB = "hold up Bob's A with C"  # speed 3 against speed 1


def duel(robber=None, victim=None, face="down", dice=()):
    ann, bob = gang(c=outlaw(reward=robber)), gang(outlaw(reward=victim, face=face))
    return scene(at="holdup", ann=ann, bob=bob, dice=dice).plays(ROB, "fight")


def received(game, seat):
    return msgspec.json.encode([game.match.view(seat), game.match.events(seat)])


# Buying


def test_gangs_buy_in_turn_from_the_dealers_left_with_each_outlaws_own_money():
    game = scene(at="rewards", bob=gang(outlaw(30), outlaw(29), dead()), rules={"late_end": True})
    assert game.bob.options == ["pass", "buy for A"]
    game.bob.cannot("buy for B", "Your B has $29, and a Reward costs $30 of its own money.")
    game.bob.cannot("buy for C", "dead")
    game.bob.says("buy for A")
    assert (game.bob.a.money, game.state.bank) == (0, 30)
    game.bob.says("pass")
    game.ann.says("buy for A", "buy for B", "buy for C")
    game.ann.cannot("buy for A", "only one at a time")


def test_a_gang_that_cannot_buy_is_not_asked():
    game = scene(at="rewards", bob=gang(outlaw(29), outlaw(reward="Bribe"), dead()))
    assert game.waiting == ["ann"]


def test_an_empty_deck_sells_nothing():
    rules = {"rewards": {name: int(name == "Bribe") for name in REWARDS}}
    game = scene(at="rewards", rules=rules).plays("buy for A")
    game.bob.cannot("buy for B", "no Rewards left")
    assert game.plays("pass").step == "holdup"


def test_a_reward_is_secret_unless_it_is_shown():
    game = scene(at="rewards").plays("buy for A")
    assert b"Hair Trigger" in received(game, 1)
    assert b"Hair Trigger" not in received(game, 0) + received(game, None)
    game.bob.cannot("show B", "no face-down Reward")
    game.bob.says("show A")
    assert game.ann.sees(game.bob).outlaws[0].reward == "Hair Trigger"


def test_every_reward_just_bought_can_be_shown():
    game = scene(at="rewards").plays("buy for A", "buy for B", "buy for C")
    game.bob.says("show A", "show B", "show C")
    assert all(outlaw.reward for outlaw in game.ann.sees(game.bob).outlaws)


def test_the_bot_takes_a_reward_that_is_free():
    poor = gang(outlaw(0), outlaw(50), outlaw(100))
    assert scene(at="rewards", rules={"reward_price": 0}, bob=poor).bob.would().startswith("buy")


def test_nothing_links_a_reward_that_is_bought_again_with_the_one_that_was_played():
    def buys_after_playing_a_sleeve_card(next_card):
        game = scene(ann=gang(c=outlaw(reward="Sleeve Card")))
        game.plays("play Sleeve Card", "bet 10", "fold")
        deck = game.state.reward_deck()
        assert len(deck) == 25
        game.state.chance.below = lambda *_: deck.index(next_card)
        game.ann.says("buy for C")
        assert game.ann.c.reward == next_card
        return received(game, 1), received(game, None)

    same, other = map(buys_after_playing_a_sleeve_card, ("Sleeve Card", "Bribe"))
    assert same == other


# Windows


def test_a_useless_face_down_reward_is_asked_like_a_useful_one():
    useful, useless = (duel(victim=name, dice=[6, 1]) for name in ("Hair Trigger", "Mirror"))
    assert (useful.bob.options, useless.bob.options) == (["play Hair Trigger", "pass"], ["pass"])
    assert received(useful, 0) == received(useless, 0)
    assert received(useful.plays("pass"), 0) == received(useless.plays("pass"), 0)


def test_a_poor_victim_with_any_face_down_reward_is_asked():
    horse, other = (
        scene(at="holdup", bob=gang(outlaw(0, reward=name))).plays(ROB)
        for name in ("Fast Horse", "Mirror")
    )
    assert (horse.bob.options, other.bob.options) == (["fight", "play Fast Horse"], ["fight"])
    assert received(horse, 0) == received(other, 0)


def test_a_face_up_reward_is_asked_only_when_it_can_be_played():
    assert duel(victim="Hair Trigger", face="up").step == "arming"
    assert duel(victim="Mirror", face="up", dice=[6, 1]).step == "move_money"


def test_a_reward_serves_only_its_own_outlaw_at_its_own_moment():
    game = scene(ann=gang(outlaw(reward="Sleeve Card"), c=outlaw(reward="Hair Trigger")))
    game.ann.cannot("play Sleeve Card", "Your C has no Sleeve Card")
    game.ann.cannot("play Hair Trigger", "is played in a duel")
    duel("Bribe").ann.cannot("play Bribe", "is played against a Sheriff")


# The cards


def test_hair_trigger_adds_two_and_goes_back():
    game = duel(victim="Hair Trigger", dice=[3, 4]).plays("play Hair Trigger")
    assert (game.ann.c.alive, game.bob.a.reward, len(game.state.reward_deck())) == (False, None, 25)


@pytest.mark.parametrize("dice", [[1, 6], [6, 1]])
def test_second_gun_counts_the_higher_die(dice):
    game = duel("Second Gun", dice=[*dice, 6]).plays("play Second Gun")
    assert "Ann's C 9 (speed 3 + die 6)" in game.news[1]


def test_blinding_sun_drops_the_rivals_speed_to_one():
    game = duel(victim="Blinding Sun", dice=[3, 4]).plays("play Blinding Sun")
    assert "Ann's C 4 (speed 1 + die 3)" in game.news[1]
    assert not game.ann.c.alive


def test_hair_trigger_adds_to_a_blinded_speed():
    game = duel("Hair Trigger", "Blinding Sun", dice=[1, 1])
    game.plays("play Hair Trigger", "play Blinding Sun")
    assert "Ann's C 4 (speed 3 + die 1)" in game.news[1]


def test_iron_vest_saves_a_life_and_half_the_money():
    game = duel("Iron Vest", dice=[1, 6]).plays("play Iron Vest")
    assert (game.ann.c.alive, game.ann.c.money, game.bob.a.money) == (True, 50, 150)
    assert (game.ann.c.reward, game.ann.c.wanted) == (None, ("10",))


def test_iron_vest_against_a_sheriff_leaves_the_outlaw_wanted_and_in_the_hand():
    game = scene(ann=gang(c=outlaw(reward="Iron Vest", wanted="10")), dice=[1, 6])
    game.plays("play Iron Vest")
    assert (game.ann.c.money, game.state.bank, game.ann.c.wanted) == (45, 45, ("10",))
    assert (game.step, game.waiting) == ("betting", ["ann"])


def test_a_bribe_sends_the_sheriff_back_with_one_wanted_card():
    game = scene(ann=gang(outlaw(reward="Bribe", wanted="10 A"))).plays("play Bribe")
    assert (game.ann.a.wanted, game.state.boxed, game.step) == (("A",), (), "betting")


def test_sleeve_card_draws_a_third_card_in_secret_and_keeps_the_turn():
    game = scene(ann=gang(c=outlaw(reward="Sleeve Card"), hand="10H AS")).plays("play Sleeve Card")
    assert game.ann.news[-1] == "Ann holds 10♥ A♠ 10♠."
    assert game.bob.news == ["Ann's C plays Sleeve Card."]
    assert (game.bob.sees(game.ann).hand, game.bob.sees(game.ann).hand_size) == (None, 3)
    game.ann.says("check")
    game.bob.says("check")
    assert game.ann.c.money == 110


def test_a_mirror_shows_one_hand_to_one_player_until_the_next_deal():
    ann, bob = gang(c=outlaw(reward="Mirror")), gang(c=outlaw(reward="Sleeve Card"))
    game = scene(3, ann=ann, bob=bob)
    game.ann.cannot("play Mirror", "on a rival")
    game.ann.cannot("play Mirror on Ann", "on a rival")
    game.ann.says("play Mirror on Bob")
    assert (game.ann.sees(game.bob).hand, game.ann.sees(game.cy).hand) == (("KS", "KH"), None)
    assert game.cy.news == game.news == ["Ann's C plays Mirror on Bob."]
    game.plays("bet 10", "play Sleeve Card")
    assert game.ann.news[-1] == "Bob holds K♠ K♥ 10♠."
    assert game.cy.news == game.news == ["Bob's C plays Sleeve Card."]
    game.plays("fold", "fold", *["pass"] * 4, *["keep"] * 3)
    assert (game.state.round, game.ann.sees(game.bob).hand) == (2, None)


def test_a_mirror_cannot_see_a_folded_hand():
    game = scene(3, cy=gang(c=outlaw(reward="Mirror"))).plays("bet 10", "fold")
    game.cy.cannot("play Mirror on Bob", "still in the hand")


def test_fast_horse_escapes_unrevealed_and_the_robber_is_still_wanted():
    game = scene(at="holdup", bob=gang(outlaw(reward="Fast Horse"))).plays(ROB, "play Fast Horse")
    assert (game.bob.a.money, game.bob.a.revealed, game.bob.a.reward) == (100, False, None)
    assert game.ann.c.wanted == ("10",)


def test_bandana_spares_its_robber_the_wanted_card():
    game = scene(at="holdup", ann=gang(c=outlaw(reward="Bandana")))
    game.ann.cannot("hold up Bob's A with B masked", "Your B has no Bandana")
    game.ann.cannot("play Bandana", 'end the move with "masked"')
    game.plays(f"{ROB} masked", "cower")
    assert (game.ann.c.money, game.ann.c.wanted, game.ann.c.reward) == (150, (), None)
