"""Each effect, moment and condition, on a Reward called Test."""

import pytest

import standoff
from tests.games.outlaws.scene import dead, gang, outlaw, scene
from tests.games.outlaws.test_rewards import ROB, received

PLAY = "play Test"


def card(*effects, when=(), more=""):
    """House rules with one more Reward. Each effect is the inside of its table, after `do =`."""
    tables = ", ".join(f"{{ do = {effect} }}" for effect in effects)
    entry = f"{{ copies = 5, when = {list(when)}, effects = [{tables}] }}"
    return {"pack": f'extends = "standard"\ncards.Test = {entry}\n{more}'}


def holder(money=100, **settings):
    return outlaw(money, reward="Test", **settings)


def held_up(rules, victim=None, robber=None, dice=()):
    """Bob's A, of speed 1, has the Reward. Ann's C has speed 3."""
    ann, bob = gang(c=robber), gang(victim or holder())
    return scene(at="holdup", ann=ann, bob=bob, dice=dice, rules=rules).plays(ROB)


def duel(rules, dice=(), **outlaws):
    return held_up(rules, dice=dice, **outlaws).plays("fight")


def robbing(rules, victim=None, dice=()):
    ann, bob = gang(c=holder()), gang(victim)
    return scene(at="holdup", ann=ann, bob=bob, dice=dice, rules=rules).plays(f"{ROB} and Test")


def betting(rules, players=2, marked=None, **gangs):
    return scene(players, ann=gang(c=marked or holder()), rules=rules, **gangs)


def shots(game):
    events = game.match.events(None)
    return next(event.shots for event in events if hasattr(event, "shots"))


def speeds(game):
    return [shot.speed for shot in shots(game)]


# What lasts for a duel


@pytest.mark.parametrize(
    ("effects", "expected"),
    [
        (["'speed', amount = -2, who = 'rival'"], [1, 1]),
        (["'speed', amount = -9, who = 'rival'"], [0, 1]),
        (["'speed', amount = 9"] * 3, [3, 20]),
        (["'slow', to = 2"], [2, 1]),
        (["'swap_speeds'"], [1, 3]),
        (["'speed', who = 'rival'", "'slow', to = 0", "'swap_speeds'"], [1, 3]),
    ],
)
def test_speeds_are_swapped_lowered_and_added_to_within_bounds(effects, expected):
    assert speeds(duel(card(*effects), [1, 6]).plays(PLAY)) == expected


@pytest.mark.parametrize(("per", "speed"), [("wanted", 5), ("rival_wanted", 7), ("dead", 3)])
def test_an_amount_is_counted_for_each(per, speed):
    ann, bob = gang(c=outlaw(wanted="A A K")), gang(holder(wanted="J Q"), dead())
    rules = card(f"'speed', amount = 2, per = '{per}'")
    game = scene(at="holdup", ann=ann, bob=bob, dice=[1, 6], rules=rules)
    assert speeds(game.plays(ROB, "fight", PLAY)) == [3, speed]


def test_the_highest_of_at_most_four_dice_counts():
    rules = card("'dice', extra = 3", "'dice'")
    game = duel(rules, [1, 2, 1, 1, 6, 1], robber=outlaw(reward="Second Gun"))
    game.plays("play Second Gun", PLAY)
    assert [shot.dice for shot in shots(game)] == [(1, 2), (1, 1, 6, 1)]
    assert not game.ann.c.alive


def test_a_tie_is_won_unless_both_sides_win_ties():
    game = duel(card("'win_ties'"), [1, 3]).plays(PLAY)
    assert game.news[1].endswith("The tie goes to Bob's A.")
    assert not game.ann.c.alive
    both = duel(card("'win_ties'"), [1, 3, 6, 1], robber=holder()).plays(PLAY, PLAY)
    assert both.news[1].endswith("A tie, so they roll again.")


def test_winning_ties_can_wait_for_the_tie():
    assert not duel(card("'win_ties'"), [1, 3]).plays("pass", PLAY).ann.c.alive
    assert duel(card("'win_ties'"), [1, 2]).plays("pass").bob.options == ["pass"]


@pytest.mark.parametrize(("percent", "left"), [(0, 90), (25, 67), (100, 0)])
def test_a_survivor_loses_its_share_rounded_up(percent, left):
    game = duel(card(f"'survive', lose_percent = {percent}"), [6, 1], victim=holder(90))
    assert "Bob's A is saved by the Test" in game.plays(PLAY).news[2]
    assert (game.bob.a.alive, game.bob.a.money) == (True, left)


def test_a_forbidden_rival_is_not_asked_before_or_after_the_dice():
    game = duel(card("'forbid'"), [1, 6], robber=outlaw(reward="Iron Vest")).plays("pass", PLAY)
    assert not game.ann.c.alive


@pytest.mark.parametrize(("who", "die", "dice"), [("me", 6, [3, 6]), ("rival", 1, [1, 4])])
def test_a_reroll_is_played_only_after_a_roll(who, die, dice):
    game = duel(card(f"'reroll', who = '{who}'"), [3, 4, die])
    game.bob.cannot(PLAY, "is played after a roll")
    game.plays("pass", PLAY)
    assert [shot.dice[0] for shot in shots(game)] == dice
    assert not game.ann.c.alive


# Holdups and Sheriffs


def test_a_victim_is_forced_to_fight():
    game = robbing(card("'force', to = 'fight'"), dice=[6, 1])
    assert "Bob's A is cornered, and must fight." in game.news
    assert (game.ann.c.money, game.ann.c.reward, game.ann.c.wanted) == (200, None, ("10",))
    armed = robbing(card("'force'"), outlaw(reward="Fast Horse"))
    armed.bob.cannot("cower", "forces you to fight")
    assert armed.plays("play Fast Horse").ann.c.reward is None


def test_a_victim_is_forced_to_cower_unless_it_is_too_poor():
    rules = card("'force', to = 'cower'")
    game = robbing(rules)
    assert (game.bob.a.money, game.ann.c.reward) == (50, None)
    assert not robbing(rules, outlaw(30), [6, 1]).bob.a.alive


def test_a_robber_can_forbid_an_escape():
    game = robbing(card("'forbid'", when=["holdup"]), outlaw(reward="Fast Horse"))
    game.bob.cannot("play Fast Horse", "forbids yours")


def test_a_second_mask_is_played_by_its_name():
    game = scene(at="holdup", ann=gang(c=holder()), rules=card("'mask'", "'pay', amount = 10"))
    game.ann.cannot(f"{ROB} masked", "Your C has no Bandana")
    game.ann.cannot(PLAY, 'end the move with "and Test"')
    game.plays(ROB, "cower", PLAY)
    assert (game.ann.c.money, game.ann.c.wanted) == (140, ())


def test_a_victim_who_plays_a_reward_still_has_to_answer():
    game = held_up(card("'speed', amount = 5", when=["held_up"]), dice=[1, 1]).plays(PLAY)
    assert game.bob.options == ["fight", "cower"]
    game.bob.cannot(PLAY, "already in play")
    assert speeds(game.plays("fight")) == [3, 6]


def test_an_escape_from_a_sheriff_leaves_the_outlaw_wanted():
    game = scene(ann=gang(holder(wanted="10")), rules=card("'escape'", when=["sheriff"]))
    assert (game.plays(PLAY).step, game.ann.a.wanted) == ("betting", ("10",))


# Poker


def test_the_best_two_of_at_most_five_cards_count():
    game = betting(card("'draw', amount = 3", "'draw'")).plays(PLAY)
    mine = game.ann.sees(game.ann)
    assert (mine.hand, mine.hand_name) == (("AS", "AH", "10S", "10H", "10D"), "three Tens")


def test_an_empty_poker_deck_gives_no_more_cards():
    gangs = {name: gang(c=holder()) for name in ("bob", "cy", "dot", "eve")}
    game = betting(card("'draw', amount = 3", "'redraw'", "'new_flop'"), 5, **gangs)
    game.plays(*[PLAY, "check"] * 4, PLAY)
    assert [one.hand_size for one in game.ann.view.gangs] == [5, 5, 5, 2, 2]


def test_a_hand_is_traded_in_secret():
    game = betting(card("'redraw', who = 'rival'")).plays("play Test on Bob")
    assert game.bob.news[-1] == "Bob holds 10♠ 10♥."
    assert game.ann.news == ["Ann's C plays Test on Bob.", "Bob trades in 2 cards."]


def test_a_hand_that_is_beaten_can_be_traded_at_the_showdown():
    game = scene(bob=gang(c=holder()), rules=card("'redraw'")).plays("check", "check", PLAY)
    assert game.bob.c.money == 110


def test_a_new_flop_brings_no_sheriff():
    bob = gang(outlaw(wanted="10"))
    game = scene(ann=gang(c=holder()), bob=bob, flop="JC", rules=card("'new_flop'")).plays(PLAY)
    assert (game.news[-1], game.step) == ("The flop is now 10♠.", "betting")


# What happens once


def test_nobody_pays_more_than_they_have():
    game = betting(card("'take', amount = 500, from = 'rival'", "'take', amount = 5"))
    assert game.plays("play Test on Bob").news[1:] == [
        "Bob's C pays $90 to Ann's C, which is all that it has."
    ]
    assert game.ann.options == ["check"]


def test_a_price_must_be_met():
    rules = card("'pay', amount = 90, to = 'rival'")
    assert betting(rules).plays("play Test on Bob").bob.c.money == 180
    betting(rules, marked=holder(99)).ann.cannot("play Test on Bob", "cannot pay")


def test_a_pardon_takes_the_oldest_cards_but_not_the_sheriffs():
    rules = card("'pardon', amount = 2", when=["sheriff"])
    game = scene(ann=gang(holder(wanted="10 A K Q")), dice=[6, 1], rules=rules).plays(PLAY)
    assert "Ann's A is rid of its Wanted Ace and King." in game.news
    assert game.ann.a.wanted == ("Q",)


def test_wanted_cards_are_drawn_by_either_side():
    rules = card("'draw_wanted'", "'draw_wanted', amount = 2, who = 'rival'")
    game = betting(rules).plays("play Test on Bob")
    assert (game.ann.c.wanted, game.bob.c.wanted) == (("10",), ("10", "10"))


def test_a_reward_that_is_lost_stays_secret():
    games = [
        betting(card("'disarm'"), bob=gang(c=outlaw(reward=reward))).plays("play Test on Bob")
        for reward in ("Bribe", "Mirror")
    ]
    assert games[0].bob.c.reward is None
    assert received(games[0], 0) == received(games[1], 0)


def test_a_reward_in_play_cannot_be_taken_away():
    rules = card("'disarm'", when=["duel"])
    game = duel(rules, [1, 1], robber=outlaw(reward="Hair Trigger"))
    assert speeds(game.plays("play Hair Trigger", PLAY)) == [5, 1]


def test_an_exposed_rival_shows_its_speed_and_its_reward():
    game = betting(card("'expose'"), bob=gang(c=outlaw(reward="Bribe"))).plays("play Test on Bob")
    seen = game.ann.sees(game.bob).outlaws[2]
    assert (seen.speed, seen.reward) == (3, "Bribe")


@pytest.mark.parametrize(("dice", "wanted"), [([1, 6], (0, 1)), ([6, 1], (3, 0))])
def test_an_effect_waits_for_a_win_or_a_loss(dice, wanted):
    lost = "'draw_wanted', amount = 2, who = 'rival', after = 'losing'"
    game = duel(card("'draw_wanted', after = 'winning'", lost), dice).plays(PLAY)
    assert (len(game.ann.c.wanted), len(game.bob.a.wanted)) == wanted


def test_the_dead_are_not_paid():
    game = duel(card("'take', amount = 50, from = 'rival', after = 'losing'"), [6, 1])
    assert (game.plays("pass", PLAY).ann.c.money, game.bob.a.money) == (200, 0)


def test_a_reward_that_acts_when_bought_cannot_be_bought_for_ever():
    rules = card("'take', amount = 50", when=["bought"], more='replace = "cards"')
    game = scene(at="rewards", rules=rules).plays("buy for A")
    assert (game.news[-1], game.bob.a.money) == (
        "The Bank pays $30 to Bob's A, which is all that it has.",
        100,
    )
    game.bob.cannot("buy for A", "has had its Reward for this round")
    assert game.plays("pass").bob.a.reward is None


# Conditions


@pytest.mark.parametrize(
    ("condition", "victim", "robber"),
    [
        ("wanted", {"wanted": "A"}, {}),
        ("rival_wanted", {}, {"wanted": "A"}),
        ("faster", {"speed": 4}, {}),
        ("richer", {"money": 101}, {}),
        ("poorer", {}, {"money": 101}),
    ],
)
def test_a_reward_is_offered_only_while_its_condition_holds(condition, victim, robber):
    rules = card(f"'speed', only_if = '{condition}'")
    assert PLAY in duel(rules, victim=holder(**victim), robber=outlaw(**robber)).bob.options
    duel(rules).bob.cannot(PLAY, "its conditions do not hold")


@pytest.mark.parametrize(
    ("condition", "unless"), [("not_wanted", {"wanted": "A"}), ("slower", {"speed": 3})]
)
def test_the_opposite_conditions(condition, unless):
    rules = card(f"'speed', only_if = '{condition}'")
    assert PLAY in duel(rules).bob.options
    assert PLAY not in duel(rules, victim=holder(**unless)).bob.options


@pytest.mark.parametrize(
    ("condition", "offered"),
    [
        ("'robbing'", [True, False, False]),
        ("'held_up'", [False, True, False]),
        ("'against_sheriff'", [False, False, True]),
        ("'marked'", [True, False, True]),
        ("'last_outlaw'", [False, False, True]),
        ("['marked', 'not_wanted']", [True, False, False]),
    ],
)
def test_conditions_on_an_outlaws_part_and_place(condition, offered):
    rules = card(f"'speed', only_if = {condition}")
    hunted = scene(ann=gang(dead(), dead(), holder(wanted="10")), rules=rules)
    asked = duel(rules, robber=holder()).ann, duel(rules).bob, hunted.ann
    assert [PLAY in player.options for player in asked] == offered


def test_a_face_down_speed_decides_no_condition():
    rules = card("'escape', only_if = 'slower'")
    assert PLAY not in held_up(rules).bob.options
    assert PLAY in duel(rules).bob.options


# Secrets


def test_a_blank_is_asked_about_like_any_reward_even_in_a_deck_of_blanks():
    game = held_up(card(more='replace = "cards"'), holder(0), dice=[6, 1])
    game.bob.cannot(PLAY, "does nothing")
    for options in ["fight"], ["pass"], ["pass"]:
        assert game.bob.options == options
        game.plays(*options)
    assert not game.bob.a.alive


def test_a_condition_or_a_price_changes_no_wait():
    rules = card("'pay', amount = 500", "'speed', only_if = 'wanted'")
    games = [duel(rules, [3, 4], victim=outlaw(reward=name)) for name in ("Test", "Hair Trigger")]
    for _ in range(2):
        assert received(games[0], 0) == received(games[1], 0)
        for game in games:
            game.bob.says("pass")
    assert received(games[0], 0) == received(games[1], 0)


# What cannot work


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        (card("'draw'", when=["duel"]), "cards.Test: this draw needs when to include betting"),
        (card("'draw'", when=["betting", "duel"]), "none of its effects works at the moment duel"),
        (card("'disarm'", when=["bought"]), "this disarm needs when to include duel"),
        (card("'pardon'", when=["bought", "duel"]), "has no later moment"),
        (card("'mask', only_if = 'held_up'"), "effects.1: its conditions never hold when mask"),
        (card("'speed', only_if = ['faster', 'slower']"), "nobody is both faster and slower"),
        (card("'sped'"), "Did you mean speed?"),
    ],
    ids=lambda value: value[-20:] if isinstance(value, str) else "",
)
def test_a_combination_that_cannot_work_is_refused(rules, message):
    with pytest.raises(standoff.SetupError, match=message):
        standoff.new_match("outlaws", rules=rules)
