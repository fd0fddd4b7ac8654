"""Each word of a pack's vocabulary, on a card made for the test."""

import pytest

import standoff
from tests.games.bang.names import (
    BEER,
    CHARACTERS,
    DUEL,
    GATLING,
    KETCHUM,
    KILLER,
    MISS,
    SHOOT,
    STEAL,
)
from tests.games.bang.scene import HIDDEN, packed, scene, seat

X = "Xyz"


def with_x(keys, players=4, rules=None, **seats):
    """Ann holds the card, unless the test seats her itself."""
    seats.setdefault("ann", seat(hand=[X]))
    return scene(players, rules=packed(f"[cards.{X}]\ncopies = 2\n{keys}") | (rules or {}), **seats)


def playing(effects, **seats):
    return with_x(f"effects = [{effects}]", **seats)


def worn(keys, **seats):
    return with_x(f'stays = "self"\n{keys}', **seats)


def reloaded(game):
    """A save needs a character for everyone."""
    for player, name in zip(game.state.players, CHARACTERS[2:], strict=False):
        player.character = name
    return standoff.load_match(game.match.save())


def lives(game):
    return [one.life for one in game.seats]


# Whom an effect affects


@pytest.mark.parametrize(
    ("who", "after"),
    [
        ("self", [4, 4, 4, 4, 4]),
        ("others", [5, 3, 3, 3, 3]),
        ("all", [4, 3, 3, 3, 3]),
        ("neighbours", [5, 3, 4, 4, 3]),
        ("next", [5, 3, 4, 4, 4]),
    ],
)
def test_who(who, after):
    game = playing(f'{{ do = "wound", who = "{who}" }}', players=5)
    game.ann.says("play Xyz")
    assert lives(game) == after


@pytest.mark.parametrize(
    ("condition", "drawers"),
    [
        ("always", "ann bob cy dot"),
        ("wounded", "bob cy"),
        ("unhurt", "ann dot"),
        ("last_life", "cy"),
        ("empty_hand", "ann bob dot"),
        ("armed", "dot"),
        ("unarmed", "ann bob cy"),
        ("sheriff", "ann"),
    ],
)
def test_only_if(condition, drawers):
    seats = {"bob": seat(life=2), "cy": seat(life=1, floating=1), "dot": seat(in_play=["Gun 2"])}
    game = playing(f'{{ do = "draw", who = "all", only_if = "{condition}" }}', **seats)
    game.ann.says("play Xyz")
    assert [one.seat for one in game.seats if one.hand] == [
        getattr(game, name).seat for name in drawers.split()
    ]


def test_reach_and_who_may_be_the_target():
    keys = 'effects = [{ do = "heal", who = "target" }]\nreach = 1\nspares_sheriff = true'
    game = with_x(f"{keys}\nor_self = true", turn="bob", ann=seat(), bob=seat(life=1, hand=[X]))
    assert game.bob.options == ["play Xyz on 3", "play Xyz on 2", "end turn"]
    game.bob.cannot("play Xyz on ann", "is the Sheriff, who cannot be the target of Xyz")
    game.bob.cannot("play Xyz on dot", "Xyz reaches distance 1")
    game.bob.cannot("play Xyz", "Xyz needs a target")
    game.bob.says("Xyz bob")
    assert game.bob.life == 2


def test_a_kindness_is_no_attack():
    game = playing('{ do = "heal", who = "target" }')
    game.ann.says("play Xyz on bob")
    assert (game.ann.view.attacks[1], game.ann.view.favours[1]) == (0, 1)


def test_a_cost_is_paid_before_the_effect():
    keys = 'cost = 2\neffects = [{ do = "draw" }]'
    with_x(keys, ann=seat(hand=[X, BEER])).ann.cannot("play Xyz", "costs 2 other cards")
    game = with_x(keys, ann=seat(hand=[X, BEER], floating=1), deck=[DUEL])
    game.ann.says("play Xyz")
    assert game.ann.options == ["discard Beer", "discard floating Miss"]
    game.ann.cannot("end turn", "First discard 2 cards to pay")
    game.ann.says("discard Beer", "discard floating Miss")
    assert (game.ann.hand, game.state.discards[-3:]) == ([DUEL], [BEER, MISS, X])


def test_a_card_with_no_effects_is_only_held():
    with_x("").ann.cannot("play Xyz", "Xyz does nothing when played")


# Effects


def test_a_shot_that_is_not_the_shoot_has_no_limit_and_is_not_doubled():
    game = playing('{ do = "shoot" }', ann=seat(KILLER, hand=[X, X]), cy=seat(floating=1))
    game.ann.says("play Xyz on cy", "shoot cy with Xyz")
    assert (game.cy.life, game.cy.floating) == (3, 0)


def test_a_shot_that_takes_two_misses_and_what_follows_a_hit():
    effect = '{ do = "shoot", who = "others", misses = 2, then = [{ do = "draw" }] }'
    game = playing(effect, bob=seat(floating=2), cy=seat(floating=1))
    game.ann.says("play Xyz")
    assert (lives(game), len(game.ann.hand)) == ([5, 4, 3, 3], 2)
    assert "Cy loses a floating Miss, and one is not enough against Xyz." in game.ann.news


def test_a_wound_takes_lives_one_at_a_time_and_stops_at_a_death():
    game = playing('{ do = "wound", amount = 5 }', bob=seat(life=2, floating=1, hand=[BEER]))
    game.ann.says("play Xyz on bob")
    assert sum("Bob is hit" in line for line in game.ann.news) == 3
    assert (game.bob.alive, len(game.ann.hand)) == (False, 3)


def test_a_duel_asks_for_its_tag():
    game = playing('{ do = "duel", tag = "beer" }', bob=seat(hand=[SHOOT, BEER]))
    game.ann.says("play Xyz on bob")
    assert game.bob.options == ["answer with Beer", "take the hit"]
    game.bob.says("Beer")
    assert lives(game) == [4, 4, 4, 4]


def test_a_demand_is_put_to_each_in_turn():
    seats = {"bob": seat(hand=[SHOOT]), "cy": seat(floating=1), "dot": seat(hand=[SHOOT])}
    game = playing('{ do = "demand", who = "others" }', **seats)
    game.ann.says("play Xyz")
    game.bob.cannot("answer with Miss", "Answer Xyz with a Shoot, or take the hit")
    game.bob.says("answer with Shoot")
    game.dot.says("take the hit")
    assert (lives(game), game.bob.hand, game.waiting) == ([5, 4, 3, 3], [], ["ann"])


def test_with_hidden_hands_anyone_with_a_card_is_asked():
    game = playing('{ do = "demand" }', bob=seat(hand=[BEER]), rules=HIDDEN)
    game.ann.says("play Xyz on bob")
    assert game.bob.options == ["take the hit"]


def test_healing_stops_at_the_starting_life():
    game = playing('{ do = "heal", who = "all", amount = 2 }', bob=seat(life=1), cy=seat(life=3))
    game.ann.says("play Xyz")
    assert lives(game) == [5, 3, 4, 4]


def test_a_forced_discard_is_chosen_by_its_victim_and_goes_as_far_as_it_can():
    game = playing('{ do = "discard", amount = 3 }', bob=seat("S. Lafayette", hand=[BEER, DUEL]))
    game.ann.says("play Xyz on bob")
    game.bob.says("discard Duel", "discard Beer")
    assert (len(game.bob.hand), game.waiting) == (1, ["ann"])


def test_a_second_stealing_card_is_named_in_its_move():
    game = playing('{ do = "steal" }, { do = "wound" }', cy=seat(hand=[BEER]))
    assert game.ann.options == ["steal Beer from 3 (hand) with Xyz", "end turn"]
    game.ann.says("Xyz Beer from cy")
    assert (game.ann.hand, game.cy.life) == ([BEER], 3)


def test_a_later_take_asks_which_card():
    seats = {"bob": seat(hand=[BEER], in_play=["Gun 2"]), "dot": seat(floating=1)}
    game = playing('{ do = "destroy", who = "others" }', **seats)
    game.ann.says("play Xyz")
    assert game.ann.options == ["take Gun 2 from 2 (in play)", "take Beer from 2 (hand)"]
    game.ann.cannot("take Miss from dot", "First choose one of Bob's cards")
    game.ann.says("take Gun 2", "take Miss from dot")
    assert (game.ann.hand, game.state.discards[-3:]) == ([], ["Gun 2", MISS, X])
    assert game.ann.sees(game.bob).range == 1


def test_a_blind_steal_is_seen_by_the_two_alone():
    game = playing('{ do = "steal", blind = true }', bob=seat(hand=[BEER]), rules=HIDDEN)
    game.ann.says("play Xyz on bob")
    assert game.bob.news[-1] == "Ann steals Beer from Bob's hand."
    assert game.cy.news[-1] == "Ann steals a card from Bob's hand."


def test_a_healer_is_asked_before_a_blind_take():
    bob = seat(KETCHUM, life=1, hand=[BEER, DUEL])
    game = playing('{ do = "steal", who = "next", blind = true }', bob=bob)
    game.ann.says("play Xyz")
    game.bob.says("heal with Beer and Duel")
    assert (game.ann.hand, game.bob.life) == ([], 2)


@pytest.mark.parametrize(("top", "after"), [(MISS, [5, 3, 4, 4]), (BEER, [4, 4, 4, 4])])
def test_a_check_goes_by_the_tag_of_the_top_card(top, after):
    branches = 'then = [{ do = "wound" }], otherwise = [{ do = "wound", who = "self" }]'
    game = playing(f'{{ do = "check", tag = "miss", {branches} }}', deck=[top])
    game.ann.says("play Xyz on bob")
    assert (lives(game), game.state.discards[-2:]) == (after, [top, X])
    assert f"Ann turns up {top} for Xyz." in game.cy.news


def test_a_check_with_no_card_left_fails():
    effect = '{ do = "check", tag = "any", otherwise = [{ do = "wound", who = "self" }] }'
    game = playing(effect, bare_deck=True, discards=[])
    game.ann.says("play Xyz")
    assert game.ann.life == 4


def test_the_effects_of_a_dead_player_lapse():
    effects = '{ do = "wound", who = "self" }, { do = "wound", who = "others" }'
    game = playing(effects, turn="bob", ann=seat(), bob=seat(life=1, hand=[X]))
    game.bob.says("play Xyz")
    assert (lives(game), game.waiting) == ([5, 0, 4, 4], ["cy"])


# Modifiers


def test_distances_add_up():
    game = worn(
        "closer = -1\nfurther = 2\nrange = 2", ann=seat("R. Doolan", in_play=[X, "Horse +1"])
    )
    assert (game.ann.sees(game.cy).distance, game.bob.sees(game.ann).distance) == (2, 4)
    assert game.ann.sees(game.ann).range == 2


def test_extra_shots_last_for_the_turn():
    game = worn("extra_shots = 1", ann=seat(hand=[SHOOT] * 4, in_play=[X]))
    game.ann.says("shoot bob", "shoot bob")
    game.ann.cannot("shoot bob", "You have had your 2 Shoots")
    for player in game.seats:
        player.says("end turn")
    game.ann.says("shoot dot", "shoot dot")


def test_a_card_can_make_a_shoot_take_two_misses():
    ann = seat(hand=[SHOOT], in_play=[X])
    game = worn("misses_needed = 2", ann=ann, bob=seat(hand=[MISS] * 2), rules={"misses": "live"})
    game.ann.says("shoot bob")
    assert game.bob.options == ["answer with Miss and Miss", "take the hit"]


@pytest.mark.parametrize(("extra", "drawn"), [(1, 3), (-3, 0)])
def test_extra_draw(extra, drawn):
    assert (
        len(worn(f"extra_draw = {extra}", ann=seat(in_play=[X]), starting=True).ann.hand) == drawn
    )


@pytest.mark.parametrize(("extra", "kept"), [(1, 3), (-3, 1)])
def test_extra_hand(extra, kept):
    game = worn(f"extra_hand = {extra}", ann=seat(life=2, hand=[BEER] * 4, in_play=[X]))
    game.ann.says("end turn", *["discard Beer"] * (4 - kept))
    assert game.waiting == ["bob"]


@pytest.mark.parametrize(("when", "held"), [("at_once", 2), ("after_the_card", 0)])
def test_refill_goes_by_the_house_rule(when, held):
    ann, bob = seat(hand=[DUEL], in_play=[X]), seat(hand=[SHOOT])
    game = worn("refill = 2", ann=ann, bob=bob, rules={"lafayette": when})
    game.ann.says("duel bob")
    assert len(game.ann.hand) == held
    game.bob.says("take the hit")
    assert len(game.ann.hand) == 2


def test_a_card_can_inherit():
    seats = {"bob": seat(life=1, hand=[DUEL]), "cy": seat(in_play=[X])}
    game = worn("inherits = true", ann=seat(hand=[SHOOT]), **seats)
    game.ann.says("shoot bob")
    assert game.cy.hand == [DUEL]


def test_any_card_can_count_as_a_shoot():
    game = worn('counts_as = [{ as = "shoot" }]', ann=seat(hand=[DUEL], in_play=[X]))
    assert {"shoot 2 with Duel", "duel 2"} <= set(game.ann.options)
    game.ann.says("shoot bob with Duel")
    assert game.ann.news[0] == "Ann shoots at Bob, with a Duel."


def test_a_float_outlasts_the_card_that_let_it_float():
    bob = seat(floating=[BEER], in_play=[X])
    game = worn("counts_as = [{}]", ann=seat(hand=[STEAL, SHOOT]), bob=bob)
    game.ann.says("steal Xyz from bob")
    assert reloaded(game).view(0).players[1].floats == (BEER,)
    game.ann.says("shoot bob")
    assert (game.bob.life, game.bob.floating) == (4, 0)


def test_the_tag_beer_saves_the_dying_with_all_that_the_card_heals():
    keys = 'tags = ["beer"]\neffects = [{ do = "heal", amount = 2 }]'
    game = with_x(keys, ann=seat(hand=[SHOOT]), bob=seat(life=1, hand=[X]))
    game.ann.says("shoot bob")
    assert (game.bob.life, game.bob.hand) == (2, [])


@pytest.mark.parametrize(("two", "kept"), [(False, [X]), (True, ["Horse +1", X])])
def test_a_slot_holds_one_card(two, kept):
    game = worn(
        'slot = "horse"', ann=seat(hand=[X], in_play=["Horse +1"]), rules={"two_horses": two}
    )
    game.ann.says("play Xyz")
    assert game.ann.in_play == kept


def test_a_second_prison_has_its_own_name_and_may_hold_the_sheriff():
    keys = 'stays = "target"\nprison = true'
    game = with_x(keys, turn="dot", ann=seat(), dot=seat(hand=[X, X]))
    game.dot.says("play Xyz on ann")
    game.dot.cannot("play Xyz on ann", "Ann is already in Xyz")
    game.dot.says("end turn")
    assert game.dot.news[:2] == ["Ann spends this turn in Xyz.", "Ann is out of Xyz."]


@pytest.mark.parametrize(("extra", "life"), [(2, 4), (-3, 1)])
def test_a_character_has_a_life_of_its_own_and_may_be_shared(extra, life):
    text = f'replace = "characters"\n[characters.Twin]\ncopies = 4\nextra_life = {extra}'
    match = standoff.new_match("bang", 4, seed=1, rules=packed(text) | {"life": 2})
    for _ in range(4):
        match.play(match.waiting[0], "pick Twin")
    assert [one.max_life for one in match.view(0).players] == [life + 1, life, life, life]
    assert match.view(0).players[1].hand_size == life


# Triggers


def test_when_turn_starts_comes_before_the_draw():
    keys = 'when_turn_starts = [{ do = "check" }, { do = "leave", to = "next" }]'
    seats = {"ann": seat(in_play=[X]), "bob": seat(in_play=[X])}
    game = worn(keys, deck=[SHOOT, BEER, DUEL], starting=True, **seats)
    assert (game.ann.hand, game.ann.in_play, game.cy.in_play) == ([BEER, DUEL], [], [X])


def test_a_player_who_dies_as_the_turn_starts_draws_nothing():
    keys = 'when_turn_starts = [{ do = "wound", who = "self" }]'
    game = worn(keys, ann=seat(), bob=seat(life=1, in_play=[X]))
    game.ann.says("end turn")
    assert (game.bob.hand, game.waiting) == ([], ["cy"])


def test_when_turn_ends_may_kill_the_next_player():
    keys = 'when_turn_ends = [{ do = "wound", who = "next" }]'
    game = worn(keys, ann=seat(in_play=[X]), bob=seat(life=1))
    game.ann.says("end turn")
    assert (game.ann.news[0], game.waiting) == ("Xyz takes effect for Ann.", ["cy"])


@pytest.mark.parametrize(("floats", "life"), [(1, 4), (0, 3)])
def test_the_effect_miss_counts_as_one_of_two(floats, life):
    ann, bob = seat(KILLER, hand=[SHOOT]), seat(floating=floats, in_play=[X])
    game = worn('when_shot = [{ do = "miss" }]', ann=ann, bob=bob)
    game.ann.says("shoot bob")
    assert (game.bob.life, game.bob.floating) == (life, 0)


def test_when_shot_is_for_one_shot_alone():
    keys = 'when_shot = [{ do = "miss" }, { do = "miss" }]'
    game = worn(keys, ann=seat(hand=[GATLING]), bob=seat(floating=1, in_play=[X]))
    game.ann.says("play Gatling")
    assert (lives(game), game.bob.floating) == ([5, 4, 3, 3], 1)


def test_when_hit_aims_at_the_attacker_if_there_is_one():
    keys = 'when_hit = [{ do = "wound" }]'
    seats = {"ann": seat(hand=[SHOOT, DUEL], in_play=[X]), "dot": seat(hand=[SHOOT])}
    game = worn(keys, **seats)
    game.ann.says("duel dot")
    game.dot.says("Shoot")
    game.ann.says("take the hit")
    assert lives(game) == [4, 4, 4, 4]
    game = worn(keys, ann=seat(hand=[SHOOT]), bob=seat(in_play=[X]))
    game.ann.says("shoot bob")
    assert lives(game) == [4, 3, 4, 4]


def test_when_hitting_aims_at_the_wounded():
    ann = seat(hand=[SHOOT], in_play=[X])
    game = worn('when_hitting = [{ do = "steal", blind = true }]', ann=ann, bob=seat(hand=[DUEL]))
    game.ann.says("shoot bob")
    assert game.ann.hand == [DUEL]


def test_when_other_dies():
    seats = {"bob": seat(life=1, in_play=[X]), "cy": seat(life=1, in_play=[X])}
    game = worn('when_other_dies = [{ do = "heal", amount = 2 }]', ann=seat(hand=[SHOOT]), **seats)
    game.ann.says("shoot bob")
    assert lives(game) == [5, 0, 3, 4]


def test_when_answering_works_in_a_duel_and_for_a_float():
    keys = 'tags = ["miss"]\nwhen_answering = [{ do = "draw" }]'
    bob = seat("C. Janet", floating=[X, X])
    game = with_x(keys, ann=seat(hand=[SHOOT, DUEL]), bob=bob, deck=[BEER, BEER])
    game.ann.says("shoot bob", "duel bob")
    game.bob.says("answer with floating Xyz")
    assert (game.bob.hand, lives(game)) == ([BEER, BEER], [4, 4, 4, 4])


def test_effects_that_feed_each_other_end_the_game_as_unfinished():
    keys = 'when_hit = [{ do = "heal" }, { do = "wound" }]'
    game = worn(keys, ann=seat(hand=[SHOOT], in_play=[X]), bob=seat(in_play=[X]))
    game.ann.says("shoot bob")
    assert game.match.result == reloaded(game).result
    assert not game.match.result.finished
    assert "without end" in game.ann.news[-1]
    assert game.match.game.describe(game.ann.view)


# Abilities


def test_an_ability_has_a_price_and_a_limit():
    keys = 'ability = { life_cost = 1, per_turn = 2, effects = [{ do = "draw" }] }'
    game = worn(keys, ann=seat(life=4, in_play=[X]))
    game.bob.cannot("use Xyz", "It is not your move")
    game.ann.cannot("use Xyz on bob", "takes no target")
    game.ann.says("use Xyz", "use Xyz")
    game.ann.cannot("use Xyz", "can be used 2 times in a turn")
    assert (game.ann.life, len(game.ann.hand), game.ann.view.used) == (2, 2, (X, X))
    worn(keys, ann=seat(life=1, in_play=[X])).ann.cannot("use Xyz", "would cost your last life")
    worn(keys).ann.cannot("use Xyz", "You have no Xyz in play")


def test_an_ability_can_use_its_card_up():
    keys = 'ability = { effects = [{ do = "leave" }, { do = "shoot" }] }'
    game = worn(keys, ann=seat(in_play=[X]))
    game.ann.says("use Xyz on cy")
    assert (game.ann.in_play, game.cy.life) == ([], 3)


@pytest.mark.parametrize(("when", "extras"), [("any_time", 1), ("own_turn", 0)])
def test_healing_at_any_time_goes_by_the_house_rule(when, extras):
    keys = 'ability = { cost = 1, any_time = true, effects = [{ do = "heal", amount = 2 }] }'
    bob = seat(life=1, hand=[DUEL], in_play=[X])
    game = worn(keys, ann=seat(hand=[SHOOT]), bob=bob, rules={"ketchum": when})
    assert len(game.match.extras(1)) == extras
    game.ann.says("shoot bob")
    game.bob.says("heal with Duel")
    assert game.bob.life == 2
