"""Each word of a pack's vocabulary, on a card called Z."""

from itertools import islice

import pytest
from msgspec.structs import replace

import standoff
from standoff.games.lastcard.model.moves import Play
from standoff.games.lastcard.rules.calling import Reckoner
from standoff.games.lastcard.rules.effects import lay
from standoff.testing.playing import decisions
from tests.games.lastcard.scene import cards, scene, with_card
from tests.support.scenes import Unshuffled


def table(effects, *hands, top="7s", key="effects", **rest):
    game = scene(top, *hands, pack=with_card(f"{key} = [{effects}]"), **rest)
    game.state.chance = Unshuffled()
    return game


@pytest.mark.parametrize(
    ("who", "sizes"),
    [
        ("you", [4, 3, 2, 5, 2]),
        ("next", [2, 5, 2, 5, 2]),
        ("previous", [2, 3, 2, 5, 4]),
        ("fewest", [2, 3, 4, 5, 2]),
        ("most", [2, 3, 2, 7, 2]),
        ("others", [2, 5, 4, 7, 4]),
        ("everyone", [4, 5, 4, 7, 4]),
    ],
)
def test_who_draws(who, sizes):
    game = table(f'{{do="draw", who="{who}", amount=2}}', "Zs 1b 2b", 3, 2, 5, 2)
    game.ann.says("play Z")
    assert (game.sizes, game.turn) == (sizes, "bob")


def test_a_reverse_changes_who_is_next_for_the_effects_after_it():
    game = table('{do="draw"}, {do="reverse"}, {do="draw", amount=2}', "Zs 1b 2b", 3, 3)
    game.ann.says("play Z")
    assert (game.sizes, game.turn) == ([2, 4, 5], "cy")


@pytest.mark.parametrize(("amount", "turn"), [(2, "dot"), (3, "ann"), (4, "ann")])
def test_skips_stop_at_the_player(amount, turn):
    game = table(f'{{do="skip", amount={amount}}}', "Zs 1b 2b", 3, 3, 3)
    game.ann.says("play Z")
    assert game.turn == turn


def test_a_card_that_gives_another_turn_cannot_be_taken_back_in_it():
    game = table('{do="again"}', "Zs 1b 2b", 3, 3)
    game.ann.says("play Z")
    assert "Ann gets another turn." in game.bob.heard()
    game.ann.cannot("take", "that gave you this turn")


def test_a_stacked_penalty_grows_until_someone_draws_it():
    game = table('{do="stack"}', "Zs 1b 2b", "Zb Js 3s", "4b 5b", must_draw=True, pile="9h")
    game.ann.says("draw", "play Z")
    assert game.bob.options == ["play Z of Boots", "draw"]
    for move in "play 3s", "play Jack naming Boots", "take", "pass":
        game.bob.cannot(move, "You owe 2 cards.")
    game.bob.says("play Z")
    assert standoff.load_match(game.match.save()).view(2).owed == 4
    game.cy.says("draw 4")
    assert (game.sizes, game.turn, game.state.owed) == ([3, 2, 6], "ann", 0)


def test_going_out_on_a_stack_leaves_nothing_owed_in_the_next_round():
    game = table('{do="stack"}', "Zs 1b 2b", "Zb")
    game.ann.says("play Z")
    game.bob.says("play Z")
    assert (game.wins, game.state.owed) == ([0, 1], 0)


def test_passed_hands_take_what_is_known_of_them_along():
    game = table('{do="pass_hands"}', "Zs 1b", "3c 4c", "5h 6h", top="2s 7h")
    game.ann.says("take", "play Z")
    assert game.ann.holds("5h 6h") and game.bob.holds("1b 7h") and game.cy.holds("3c 4c")
    assert (game.ann.knows_of(game.bob), game.ann.knows_of(game.cy)) == (cards("1b 7h"), [])
    assert game.cy.knows_of(game.bob) == cards("7h")
    assert "Cacti" not in game.ann.heard()


def test_only_the_two_see_a_card_that_is_given():
    game = table('{do="give"}', "Zs 1b 2b 3b", "9c 9h", "8c 8h")
    game.ann.says("play Z on Cy")
    assert game.cy.holds("1b 8c 8h")
    assert (game.ann.knows_of(game.cy), game.bob.knows_of(game.cy)) == (cards("1b"), [])
    assert game.bob.heard().endswith("Cy gets 1 card from Ann.")


def test_stealing_leaves_each_rival_a_last_card():
    game = table('{do="steal", who="others", amount=2}', "Zs 1b", "9c 9h", "8c", "4c 5c 6c 7c")
    game.ann.says("play Z")
    assert (game.sizes, game.match.waiting) == ([4, 1, 1, 2], [1])


def test_a_shed_suit_goes_under_the_card_without_its_effects():
    game = table('{do="shed"}', "Zs 1s Rs 2b 3b", 3, 3)
    game.ann.says("play Z")
    assert (game.state.discards, game.turn) == (cards("7s 1s Rs Zs"), "bob")


def test_shedding_takes_the_named_suit_but_never_the_last_card():
    game = table('{do="name_suit"}, {do="shed"}', "Zs 1b 2b 3b", 3)
    calls = [move for move in game.ann.options if move.startswith("last card")]
    assert calls == ["last card: play Z of Stars naming Boots"]
    game.ann.cannot("last card: play Z naming Cacti", "leaves you 3 cards")
    game.ann.says(*calls)
    assert game.ann.holds("3b")


BUSY = """
highest = 3
pile_size = 2
suits = { A = {}, B = {} }
[cards.Mill]
copies = 4
effects = [
    { do = "name_suit" },
    { do = "shed" },
    { do = "draw", who = "others", amount = 2 },
    { do = "draw", who = "you", amount = 3 },
    { do = "give", who = "fewest", amount = 2 },
]
[cards.Churn]
copies = 4
effects = [{ do = "reverse" }, { do = "pass_hands" }, { do = "steal", who = "others" }]
[cards.Pit]
copies = 6
follows = ["anything"]
effects = [{ do = "swap", when = [{ if = "holds", who = "chosen", at_most = 3 }] }]
when_covered = [{ do = "draw", who = "everyone" }, { do = "give", who = "most", amount = 3 }]
"""


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_call_is_offered_for_just_the_plays_that_leave_one_card(players):
    """The deck is so small that draws often run short."""
    match = standoff.new_match("lastcard", players, seed=1, rules={"pack": BUSY, "hand_size": 3})
    for seat, _ in islice(decisions(match, 1), 200):
        plays = [move for move in match.options(seat) if isinstance(move, Play)]
        for move in plays:
            lay(after := match.state.copy(), seat, move)
            left = len(after.hands[seat])
            assert Reckoner(match.state, seat).cards_left(move) == left
            assert (replace(move, call=True) in plays) == (left == 1)


@pytest.mark.parametrize(("to", "third"), [("you", ""), ("everyone", "8c 9h")])
def test_a_hand_that_is_shown_is_remembered_once(to, third):
    game = table(f'{{do="show", to="{to}"}}, ' * 2, "Zs 1b 2b", 3, "8c 9h")
    game.ann.says("play Z on Cy")
    assert game.ann.knows_of(game.cy) == cards("8c 9h")
    assert game.bob.knows_of(game.cy) == cards(third)
    assert ("8 of Cacti" in game.bob.heard()) == bool(third)


def test_a_swap_that_needs_no_choice():
    game = table('{do="swap", who="fewest"}', "Zs 1b 2b", 3, "9h")
    game.ann.says("last card: play Z")
    assert game.ann.holds("9h")


@pytest.mark.parametrize(
    ("condition", "top", "holds"),
    [
        ('if="holds", at_most=2', "7s", True),
        ('if="holds", at_least=3', "7s", False),
        ('if="holds", who="next", at_least=3, at_most=3', "7s", True),
        ('if="holds", who="most", at_most=3', "7s", False),
        ('if="players", at_least=3', "7s", True),
        ('if="players", at_most=2', "7s", False),
        ('if="players", at_least=3}, {if="holds", at_least=3', "7s", False),
        *[
            (f'if="covers", card="{word}"', top, top == fitting)
            for word, fitting, other in [
                ("number", "7s", "Rs"),
                ("special", "Rs", "7s"),
                ("own_suit", "7s", "Zb"),
                ("other_suit", "Zb", "7s"),
                ("own_kind", "Zb", "Rs"),
            ]
            for top in (fitting, other)
        ],
    ],
)
def test_conditions(condition, top, holds):
    game = table(f'{{do="skip", when=[{{{condition}}}]}}', "Zs 1b 2b", 3, 4, top=top)
    game.ann.says("play Z")
    assert game.turn == ("cy" if holds else "bob")


def test_covering_a_trap_changes_which_play_needs_the_call_but_going_out_escapes_it():
    game = table('{do="give", who="next"}', "2s 2b 2c", 3, top="Zs", key="when_covered")
    calls = {move.count(" of ") for move in game.ann.options if move.startswith("last card")}
    assert calls == {1, 2}
    game.ann.says("play 2s 2b 2c")
    assert game.state.past_rounds[0].left == (0, 3)


def test_taking_a_card_sets_off_its_effects():
    game = table('{do="draw", who="you"}', "2s", 3, top="7s Zb", key="when_taken", pile="9h")
    game.ann.says("take")
    assert game.ann.holds("2s Zb 9h")


@pytest.mark.parametrize(
    ("follows", "fitting"),
    [
        ("suit", "7s Rs"),
        ("kind", "Zb"),
        ("any_number", "7s 1b 10b"),
        ("any_special", "Rs Rb Zb"),
        ("anything", "7s 1b 10b Rs Rb Zb"),
    ],
)
def test_what_a_card_follows(follows, fitting):
    pack = with_card(f'follows = ["{follows}"]')
    for top in "7s", "1b", "10b", "Rs", "Rb", "Zb":
        options = scene(top, "Zs", 3, pack=pack).ann.options
        assert ("play Z of Stars" in options) == (top in fitting.split())


@pytest.mark.parametrize(
    ("effects", "help"),
    [
        ('{do="draw"}, {do="pass_hands"}, {do="skip"}', "next player; that player misses a turn."),
        ('{do="draw", who="most"}, {do="show", who="most"}', "1; the rival with the most"),
    ],
)
def test_help_joins_two_effects_only_if_they_fall_on_one_player(effects, help):
    match = table(effects, "Zs", 3).match
    assert help in match.game.describe(match.view(0))[-1]


def test_a_card_that_replaces_a_number_matches_as_it():
    game = scene("7b", "Zs 1b 2b", "9c 1h 2h", pack=with_card("number = 8"))
    assert "8 of Stars" not in game.state.deck.types
    game.ann.says("play 8 of Stars")
    game.bob.says("play 9c")


def test_cards_that_cannot_be_taken_or_go_out():
    game = scene("7s Zb", "Zs", 3, pack=with_card("can_be_taken = false\ncan_go_out = false"))
    game.ann.cannot("take", "The Z of Boots cannot be taken.")
    game.ann.cannot("play Z", "You cannot go out with the Z of Stars.")
    assert game.ann.options == ["draw"]
