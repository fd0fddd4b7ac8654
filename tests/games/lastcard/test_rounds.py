import json

import pytest

import standoff
from standoff.engine.match import Match
from standoff.games.lastcard.game import LASTCARD
from standoff.games.lastcard.model.deck import deck_of
from standoff.games.lastcard.model.house_rules import Rules
from tests.games.lastcard.scene import cards, scene


class Stacked:
    """Each shuffle puts the next of these lists of cards at these places in the deck."""

    def __init__(self, *deals):
        self.deals = deals

    def order(self, purpose, count, size):
        deck, (at, text) = deck_of(Rules()).cards, self.deals[count]
        chosen = [deck.index(card) for card in cards(text)]
        rest = [place for place in range(size) if place not in chosen]
        return rest[:at] + chosen + rest[at:]


@pytest.mark.parametrize("players", [2, 5])
def test_the_deal(players):
    names = tuple("abcde"[:players])
    view = Match.begin(LASTCARD, Rules(), names, Stacked((9, "7s")), events=True).view(0)
    assert [(p.hand_size, p.pile_size) for p in view.players] == [(5, 4)] + [(5, 5)] * (players - 1)
    assert (view.stock_size, view.waiting) == (60 - 10 * players, (0,))
    assert list(view.discards) == cards("7s")


@pytest.mark.parametrize(("first", "discards"), [("any", "Os"), ("number", "Os Rs 7s")])
def test_a_special_card_that_is_turned_up_does_nothing(first, discards):
    rules = Rules(first_discard=first)
    match = Match.begin(LASTCARD, rules, ("a", "b", "c"), Stacked((7, "7s Rs Os")), events=True)
    assert match.state.discards == cards(discards)
    assert match.waiting == [0] and match.state.clockwise
    assert [len(hand) for hand in match.state.hands] == [5, 5, 5]


def test_a_deal_with_no_number_to_turn_up_is_dealt_again():
    class Unlucky:
        def order(self, purpose, count, size):
            # The 20 special cards come last: in the first pile, and then at the bottom.
            unlucky = [*range(5), *range(40, 45), *range(5, 40), *range(45, 60)]
            return list(range(size)) if count else unlucky

    rules = Rules(first_discard="number")
    match = Match.begin(LASTCARD, rules, tuple("abcde"), Unlucky(), events=False)
    assert match.state.rolls == {"deck": 2}
    assert match.state.discards[-1][0].isdigit()


def test_the_deck_and_the_hand_are_house_rules():
    match = standoff.new_match("lastcard", 2, rules={"hand_size": 9})
    assert [player.hand_size for player in match.view(None).players] == [9, 9]
    deck = deck_of(LASTCARD.house_rules(2, changes={"cards.swap": 0, "cards.jack": 5})).cards
    assert (len(deck), deck.count("Jack of Boots"), deck.count("Jack of Stars")) == (57, 2, 1)
    with pytest.raises(standoff.SetupError, match="need 65 cards, and the deck has 60"):
        standoff.new_match("lastcard", 5, rules={"hand_size": 8})


@pytest.mark.parametrize("card", ["Os", "Bs", "Xs", "Js", "Rs"])
def test_an_empty_hand_wins_before_the_last_card_has_any_effect(card):
    game = scene("7s", card, 3, 2)
    game.ann.says(f"play {cards(card)[0]}")
    assert game.state.past_rounds[0].left == (0, 3, 2)


def test_the_winning_card_takes_no_choice():
    scene("7s", "Js", 3).ann.cannot("play Jack naming Boots", "wins before it has any effect")


def test_the_next_round_is_dealt_afresh_and_starts_clockwise_left_of_the_winner():
    game = scene("2s 7h", "Rs 1b", 3, "3s 3b")
    game.ann.says("take", "play Reverse")
    game.cy.says("play 3s and 3b")
    assert "Cy wins round 1. The score: Ann 0, Bob 0, Cy 1." in game.bob.heard()
    assert (game.turn, game.sizes, game.state.clockwise) == ("ann", [5, 5, 5], True)
    assert game.bob.knows_of(game.ann) == []


def test_if_all_pass_the_fewest_cards_win_and_a_tie_is_shared():
    game = scene("7s", "1b 2b", "3b", "4b", stock="")
    for player in game.ann, game.bob, game.cy:
        player.says("pass")
    assert "With the fewest cards, Bob and Cy share round 1." in game.ann.heard()
    assert (game.wins, game.turn) == ([0, 1, 1], "cy")


def test_a_play_breaks_a_run_of_passes():
    game = scene("7s", "1b 2b", "7c 3b 4b", stock="")
    game.ann.says("pass")
    game.bob.says("play 7c")
    assert game.state.passes == 0


@pytest.mark.parametrize(
    ("won", "winners"), [("bob bob bob cy", (1,)), ("ann bob bob cy", (0, 1)), ("bob " * 3, None)]
)
def test_most_wins_after_five_rounds_takes_the_game(won, winners):
    game = scene("7s", "2s", 3, 3, won=won.split())
    game.ann.says("play 2s")
    assert game.match.result == (winners and standoff.Result(winners))


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("named", "Stars"),
        ("catchers", [1]),
        ("passes", 2),
        ("stock", []),
        ("owed", 2),
        ("hands", [["Nothing", "Else"], []]),
        ("past_rounds", [{"left": [0], "top": ""}]),
    ],
)
def test_a_position_that_play_cannot_reach_is_refused(field, value):
    saved = json.loads(scene("7s", 3, 3).match.save())
    standoff.load_match(json.dumps(saved))
    saved["position"][field] = value
    with pytest.raises(standoff.SaveError):
        standoff.load_match(json.dumps(saved))


def test_the_rules_page_says_what_the_defaults_are():
    rules = Rules()
    page = " ".join(LASTCARD.rules_page(rules).split())
    for fact in (
        f"hand of {rules.hand_size}",
        f"pile to draw from, of {deck_of(rules).pile_size}",
        f"The caught player draws {rules.catch_penalty}.",
        f"After {rules.rounds} rounds",
        f"after {rules.turn_limit} turns",
        "**Boots**: The numbers 1 to 10",
    ):
        assert fact in page
