"""Each word of the vocabulary, on a card called Trick."""

import pytest

import standoff
from standoff import Result
from standoff.games.shotgun.model.pieces import MOST_PEEKS, MOST_PLAYS
from tests.games.shotgun.items import BEER, GLASS, HANDCUFFS, INVERTER, PHONE, SAW, VEST
from tests.games.shotgun.scene import pack_with, shells_of, trial

TRICK = "Trick"
ANSWER = 'when = "aimed_at"\n'


def does(*effects, key="effects"):
    """From texts such as 'heal, amount = 2'."""
    parts = (effect.partition(",") for effect in effects)
    tables = [f"{{ do = '{do}'{comma}{rest} }}" for do, comma, rest in parts]
    return f"{key} = [{', '.join(tables)}]\n"


def answered(keys, *args, **settings):
    game = trial(ANSWER + keys, *args, **{"ann": [], "bob": [TRICK], **settings})
    game.ann.says("fire bob")
    game.bob.says("trick")
    return game


# Shells


@pytest.mark.parametrize(
    ("keys", "rolls", "known", "seen"),
    [
        ("amount = 2", [], "Lb????", "the next 2 shells"),
        ("at = 'last'", [], "?????b", "the last shell"),
        ("at = 'random', amount = 2", [0, 3], "?b??L?", "2 random shells"),
    ],
)
def test_shells_are_peeked_at_or_shown(keys, rolls, known, seen):
    game = trial(does(f"peek, {keys}"), rolls=rolls)
    game.ann.says("trick")
    assert (game.ann.view.shells, game.bob.view.shells) == (shells_of(known), (None,) * 6)
    assert game.bob.news == ["Ann plays Trick.", f"Ann looks at {seen}."]
    game = trial(does(f"show, {keys}"), rolls=rolls)
    game.ann.says("trick")
    assert game.match.view(None).shells == shells_of(known)


def test_a_look_stops_at_the_last_shell():
    game = trial(does("peek, amount = 6"), "Lb")
    game.ann.says("trick")
    assert [peek.index for peek in game.bob.view.peeks] == [0, 1]


def test_a_load_keeps_only_so_many_looks():
    game = trial(does("peek"))
    for _ in range(MOST_PEEKS):
        game.state.magazine = game.state.magazine.shown_to(1, 0, False)
    game.ann.says("trick")
    assert (game.ann.news[-1], len(game.ann.view.peeks)) == ("Nothing comes of it.", MOST_PEEKS)


def test_ejecting_goes_on_through_a_reload():
    game = trial(does("eject, amount = 3"), "bb")
    game.ann.says("trick")
    assert (game.bob.view.spent, game.bob.view.live_left) == (("live",), 3)


@pytest.mark.parametrize(
    ("at", "rolls", "known"),
    [("next", [], "L????"), ("last", [], "????L"), ("random", [2], "??L??")],
)
def test_everyone_sees_where_a_shell_is_added(at, rolls, known):
    game = trial(does(f"add, at = '{at}'"), "bLbL", rolls=rolls)
    game.ann.says("trick")
    assert (game.cy.view.shells, game.cy.view.live_left) == (shells_of(known), 3)


def test_the_spare_shells_run_out_and_come_back_at_the_reload():
    pack = pack_with(Trick=does("add, at = 'last', amount = 4"), Fresh=does("reload"))
    rules = {"pack": pack, "actions": 6, "spare_shells": 5}
    game = trial("", "LLLbbbb", 2, ann=[TRICK] * 3 + ["Fresh"], rules=rules)
    game.ann.says("trick", "trick")
    assert game.ann.view.live_left == 8
    game.ann.cannot("trick", "No spare shell")
    game.ann.says("fresh")
    assert (game.ann.view.live_left, game.ann.view.shown) == (3, ())
    game.ann.says("trick")


def test_a_buried_shell_is_still_known_to_whoever_saw_it():
    game = trial(does("bury"), "LbLbb", ann=[GLASS, TRICK])
    game.ann.says("glass", "trick")
    assert (game.ann.view.shells, game.bob.view.shells) == (shells_of("????L"), (None,) * 5)
    trial(does("bury"), "L").ann.cannot("trick", "Only one shell")


def test_a_shuffle_voids_what_was_known_and_keeps_the_counts():
    game = trial(does("eject", "show", "peek, at = 'last'", "shuffle"))
    game.ann.says("trick")
    view = game.ann.view
    assert (view.shells, view.peeks, view.spent, view.live_left) == ((None,) * 5, (), ("live",), 2)


@pytest.mark.parametrize(
    ("effect", "inverted"),
    [("bury", False), ("shuffle", False), ("add, at = 'next'", False), ("add, at = 'last'", True)],
)
def test_an_inversion_ends_when_another_shell_is_next(effect, inverted):
    game = trial(does("invert", effect))
    game.ann.says("trick")
    assert game.bob.view.inverted == inverted


# The shot and the turn


def test_boosts_stack_with_each_other_and_the_saw_for_one_turn():
    game = trial(does("boost"), "LLb", ann=[TRICK, TRICK, SAW], rules={"actions": 3})
    game.ann.says("trick", "trick", "saw")
    assert game.match.game.describe(game.cy.view)[-2].endswith("is sawn. It does 2 more.")
    game.ann.says("fire bob")
    game.bob.says("fire cy")
    assert game.health == [6, 2, 5]


def test_the_pack_says_what_a_shell_and_a_saw_do():
    game = trial("", "LLb", ann=[SAW], rules={"damage": 2, "saw_bonus": 3})
    game.ann.says("saw", "fire bob")
    game.bob.says("fire cy")
    assert game.health == [6, 1, 4]


def test_a_shield_works_on_your_own_shot_and_never_heals():
    game = trial(does("shield, amount = 3"), health=[4])
    game.ann.says("trick", "fire me")
    assert (game.health[0], game.waiting) == (4, ["bob"])
    assert "Ann is unhurt." in game.cy.news


@pytest.mark.parametrize(
    ("who", "shells", "health"),
    [("rival", "Lb", [5, 6, 6]), ("next", "Lb", [6, 6, 5]), ("rival", "bL", [6, 6, 6])],
)
def test_a_turned_shot_is_not_answered_and_earns_no_extra_turn(who, shells, health):
    game = answered(does(f"redirect, who = '{who}'"), shells, cy=[VEST])
    assert (game.health, game.waiting) == (health, ["bob"])


def test_actions_are_gained_up_to_a_limit():
    game = trial(does("actions, amount = 6"), ann=[TRICK] * 3)
    game.ann.says("trick")
    assert game.ann.view.steps[-1]["actions"] == 7
    game.ann.says("trick", "trick")
    assert game.ann.view.steps[-1]["actions"] == 12


def test_a_turn_ends_unfired_by_your_card_or_your_targets():
    own = trial(does("saw", "end_turn"))
    own.ann.says("trick")
    for game in own, answered(does("end_turn")):
        assert (game.waiting, game.cy.view.spent, game.cy.view.sawn) == (["bob"], (), False)


def test_an_answer_that_kills_the_shooter_stops_the_shot():
    game = answered(does("hurt"), health=[1])
    assert (game.health, game.waiting, game.cy.view.spent) == ([0, 6, 6], ["bob"], ())


def test_a_card_for_either_time_names_a_rival_only_on_your_turn():
    game = trial('when = "either"\n' + does("hurt"), "bb", bob=[TRICK])
    assert game.ann.options[3:] == ["play Trick on 2", "play Trick on 3"]
    game.ann.says("trick on cy", "fire bob")
    game.bob.cannot("trick on ann", "Name no target")
    game.bob.says("trick")
    assert game.health == [5, 6, 5]


def test_an_answer_that_would_do_nothing_is_refused():
    game = trial(ANSWER + does("heal"), bob=[TRICK])
    game.ann.says("fire bob")
    game.bob.cannot("trick", "You are at full health")


@pytest.mark.parametrize(
    ("shells", "target", "health"),
    [("Lb", "bob", [4, 4, 6]), ("bL", "bob", [2, 6, 6]), ("Lb", "me", [3, 6, 6])],
)
def test_a_card_waits_for_this_turns_shot(shells, target, health):
    keys = does("heal", "hurt", key="after_live") + does("hurt, who = 'me'", key="after_blank")
    game = trial(keys, shells, health=[3])
    game.ann.says("trick")
    assert game.cy.view.in_effect == (TRICK,)
    game.ann.says(f"fire {target}")
    assert (game.health, game.cy.view.in_effect) == (health, ())


def test_after_the_last_shell_a_card_acts_on_the_new_load():
    game = trial(does("peek", key="after_blank"), "b")
    game.ann.says("trick", "fire me")
    assert game.ann.view.shells == shells_of("L?????????")


def test_whoever_dies_after_a_blank_gets_no_extra_turn():
    game = trial(does("hurt, who = 'me'", key="after_blank"), "bL", health=[1])
    game.ann.says("trick", "fire me")
    assert game.waiting == ["bob"]


def test_a_card_that_draws_itself_cannot_be_played_for_ever():
    game = trial("actions = 0\n" + does("draw"))
    game.ann.says(*["trick"] * MOST_PLAYS)
    game.ann.cannot("trick", "the most in one turn")
    assert game.ann.options == ["fire 1", "fire 2", "fire 3"]


def test_those_who_never_fire_reach_overtime():
    pack = "[cards.Stall]\ncopies = 20\n" + does("end_turn")
    match = standoff.new_match("shotgun", 2, seed=1, rules={"pack": pack, "overtime": 20})
    while match.waiting:
        match.play(match.waiting[0], match.options(match.waiting[0])[-1])
    assert match.result.finished and match.view(0).overtime


# Players


@pytest.mark.parametrize(
    ("who", "health"),
    [
        ("me", [4, 6, 0, 6, 6]),
        ("next", [6, 6, 0, 6, 4]),
        ("previous", [6, 4, 0, 6, 6]),
        ("others", [6, 4, 0, 4, 4]),
        ("everyone", [4, 4, 0, 4, 4]),
    ],
)
def test_who_goes_by_the_living_and_the_direction_of_play(who, health):
    keys = does("reverse", f"hurt, who = '{who}', amount = 2")
    game = trial(keys, players=5, health=[6, 6, 0])
    game.ann.says("trick")
    assert game.health == health
    assert game.bob.news[1] == "The direction of play is reversed."


@pytest.mark.parametrize(("who", "winners"), [("others", (0,)), ("everyone", ())])
def test_a_card_can_end_the_game(who, winners):
    game = trial(does(f"hurt, who = '{who}'", "eject", "draw"), health=[1, 1, 1])
    game.ann.says("trick")
    assert (game.match.result, game.ann.view.spent) == (Result(winners), ())
    assert ("The last 3 die together" in game.ann.news[-1]) == (not winners)


def test_a_card_is_finished_after_its_player_dies_and_gives_them_nothing():
    keys = does("hurt, who = 'me'", "heal", "steal", "swap", "recover", "peek", "hurt")
    game = trial(keys, health=[1], bob=[VEST], discards=[BEER])
    game.ann.says("trick on bob")
    assert (game.health, game.ann.hand, game.bob.hand) == ([0, 5, 6], [], [VEST])


def test_cuffing_yourself_costs_the_turn_after_an_extra_one():
    game = trial(does("cuff, who = 'me'"), "bbbb", 2)
    game.ann.says("trick", "fire me", "fire bob")
    game.bob.says("fire ann")
    assert game.waiting == ["bob"]
    assert "Ann misses a turn." in game.bob.news


def test_cuffs_can_be_slipped():
    game = trial(ANSWER + does("uncuff"), ann=[HANDCUFFS], bob=[TRICK])
    game.ann.says("cuff bob", "fire bob")
    game.bob.says("trick")
    assert game.waiting == ["bob"]


# Cards


def test_only_what_fits_a_hand_is_drawn_or_stolen():
    settings = {"ann": [TRICK, SAW], "bob": [VEST] * 3, "rules": {"hand_limit": 3}}
    game = trial(does("draw, who = 'everyone', amount = 4"), deck=[BEER] * 9, **settings)
    game.ann.says("trick")
    assert (game.cy.view.hand_sizes, game.cy.view.deck_size) == ([3, 3, 3], 4)
    game = trial(does("steal, amount = 3"), rolls=[0, 0], **settings)
    game.ann.says("trick on bob")
    assert (game.ann.hand, game.bob.view.hands[0]) == ([SAW, VEST, VEST], (VEST, VEST))


def test_a_random_discard_is_seen_by_all():
    game = trial(does("spy", "discard"), bob=[VEST, SAW], rolls=[1])
    game.ann.cannot("trick on cy", "would do nothing now. Choose Bob.")
    game.ann.says("trick on bob")
    assert game.cy.news[-1] == "Bob has to discard Hand Saw."
    assert game.ann.view.hands[1] == (VEST,)


def test_a_spy_alone_learns_a_hand_and_not_its_order():
    game = trial(does("spy"), ann=[TRICK] * 2, bob=[VEST, BEER])
    game.ann.says("trick on bob", "trick on bob")
    assert game.ann.news[-1] == "Ann looks at Bob's hand: Beer and Vest."
    assert game.cy.news[-1] == "Ann looks at Bob's hand."
    assert (game.ann.view.hands[1], game.cy.view.hands[1]) == ((BEER, VEST), ())


def test_knowledge_follows_swapped_hands():
    game = trial(does("recover", "swap"), ann=[TRICK, SAW], bob=[VEST, PHONE], discards=[BEER])
    game.ann.says("trick on bob")
    assert game.ann.view.hands == game.bob.view.hands == [(PHONE, VEST), (BEER, SAW), ()]
    assert game.cy.view.hands == [(), (BEER,), ()]
    assert game.cy.news[-1] == "Ann swaps hands with Bob."


def test_a_card_never_recovers_its_own_kind():
    game = trial(does("recover"), ann=[TRICK] * 2, discards=[SAW, TRICK])
    game.ann.says("trick")
    assert game.ann.hand == [TRICK, SAW]
    game.ann.cannot("trick", "has nothing")


def test_junk_may_be_played_to_be_rid_of_it():
    game = trial("")
    game.ann.says("trick")
    assert game.bob.news == ["Ann plays Trick.", "Nothing comes of it."]


# Branches

EITHER = "then = [{ do = 'boost' }], otherwise = [{ do = 'shield' }]"


@pytest.mark.parametrize(("roll", "boost"), [(0, 1), (1, -1), (5, -1)])
def test_a_coin_may_be_a_die(roll, boost):
    branches = EITHER.replace("then", "heads").replace("otherwise", "tails")
    game = trial(does(f"coin, one_in = 6, {branches}"), rolls=[roll])
    game.ann.says("trick")
    assert game.bob.view.boost == boost


@pytest.mark.parametrize(
    ("check", "items", "boost"),
    [("live", [], 1), ("blank", [], -1), ("live", [INVERTER], -1), ("blank", [INVERTER], 1)],
)
def test_a_check_of_the_next_shell_shows_it_to_all(check, items, boost):
    game = trial(does(f"if, check = '{check}', {EITHER}"), ann=[*items, TRICK])
    game.ann.says(*items, "trick")
    assert (game.cy.view.boost, game.cy.view.shells) == (boost, shells_of("L?????"))


@pytest.mark.parametrize(
    ("check", "before", "so", "not_so"),
    [
        ("'sawn'", [SAW], {}, {}),
        ("'wounded'", [], {"health": [5]}, {"health": [6, 5]}),
        ("'last_health'", [], {"health": [1]}, {"health": [2]}),
        ("'weakest'", [], {"health": [3, 4, 0]}, {"health": [3, 3]}),
        ("'empty_handed'", [], {}, {"ann": [TRICK, BEER]}),
        ("'empty_handed', who = 'rival'", [], {}, {"bob": [BEER]}),
        ("'cuffed', who = 'rival'", ["Handcuffs on bob"], {}, {}),
    ],
)
def test_a_check_of_a_public_fact(check, before, so, not_so):
    for moves, settings, boost in (before, so, 1), ([], not_so, -1):
        hand = [TRICK, *(move.partition(" on ")[0] for move in moves)]
        keys = "actions = 0\n" + does(f"if, check = {check}, {EITHER}")
        game = trial(keys, **{"ann": hand, **settings})
        game.ann.says(*moves, "trick on bob" if "rival" in check else "trick")
        assert game.cy.view.boost == boost


def test_a_card_whose_check_leads_to_nothing_is_refused():
    keys = does("if, check = 'empty_handed', then = [{ do = 'draw' }]")
    trial(keys, ann=[TRICK, BEER]).ann.cannot("trick", "would do nothing")
    assert "play Trick" in trial(keys).ann.options
