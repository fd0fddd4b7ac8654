from collections import Counter
from itertools import combinations

import pytest

import standoff
from standoff.games.bang.game import BANG
from standoff.games.bang.model.terms import GOALS
from standoff.testing.playing import play_out
from tests.games.bang.names import CHARACTERS


def dealt(players=7, seed=1, **rules):
    return standoff.new_match("bang", players, seed=seed, rules={"draft": "random", **rules})


def roles(match):
    return Counter(player.role for player in match.state.players)


@pytest.mark.parametrize(
    ("players", "deputies", "outlaws"), [(4, 0, 2), (5, 1, 2), (6, 1, 3), (7, 2, 3)]
)
def test_roles_by_table_size(players, deputies, outlaws):
    assert roles(dealt(players)) == Counter(Sheriff=1, Deputy=deputies, Outlaw=outlaws, Renegade=1)


def test_the_sheriff_takes_seat_one_and_the_rest_are_shuffled():
    deals = [[player.role for player in dealt(seed=seed).state.players] for seed in range(30)]
    assert {deal[0] for deal in deals} == {"Sheriff"}
    assert {deal[1] for deal in deals} == {"Deputy", "Outlaw", "Renegade"}


def test_a_player_sees_their_own_role_and_the_sheriffs():
    match = dealt()
    assert [seat for seat, p in enumerate(match.view(3).players) if p.role] == [0, 3]
    assert [seat for seat, p in enumerate(match.view(None).players) if p.role] == [0]
    assert [event.seat for event in match.events(3) if hasattr(event, "role")] == [0, 3]


def test_characters_are_picked_in_an_order_of_their_own_before_the_deal():
    match, order = standoff.new_match("bang", 7, seed=2), []
    for taken in range(7):
        (seat,) = match.waiting
        assert len(match.options(seat)) == 8 - taken
        assert not any(player.hand for player in match.view(seat).players)
        order.append(seat)
        match.play(seat, match.options(seat)[0])
    assert order != sorted(order) == list(range(7))
    assert [match.view(0).players[seat].character for seat in order] == list(CHARACTERS[:7])


def test_a_character_is_picked_once():
    match = standoff.new_match("bang", names=["Ann", "Bob", "Cy", "Dot"], seed=2)
    first = match.waiting[0]
    match.play(first, "pick killer")
    with pytest.raises(standoff.MoveError, match=f"{match.names[first]} has already picked S. K"):
        match.play(match.waiting[0], "S. Killer")


def test_a_card_for_each_life_and_then_the_sheriff_draws_two():
    view = dealt().view(None)
    assert [(p.life, p.hand_size) for p in view.players] == [(5, 7)] + [(4, 4)] * 6
    assert (view.waiting, view.deck_size) == ((0,), 90 - 29 - 2)


def test_the_deck():
    view = dealt().view(None)
    assert Counter(view.deck) + Counter(card for p in view.players for card in p.hand) == {
        "Shoot": 29,
        "Miss": 16,
        "Beer": 8,
        "Steal": 5,
        "Destroy": 5,
        "Duel": 3,
        "Prison": 3,
        "Horse +1": 3,
        "Horse -1": 2,
        "Volcanic": 2,
        "Gun 2": 3,
        "Gun 3": 2,
        "Gun 4": 3,
        "Gatling": 2,
        "Stagecoach": 2,
        "Wells Fargo": 1,
        "Saloon": 1,
    }


def test_house_rules_set_life_and_card_counts():
    view = dealt(4, life=2, sheriff_bonus=3, **{"cards.shoot": 0}).view(None)
    assert [(p.max_life, p.hand_size) for p in view.players] == [(5, 7)] + [(2, 2)] * 3
    assert "Shoot" not in view.deck


@pytest.mark.parametrize(
    ("rules", "counts"),
    [
        ({"renegades": 0}, (2, 4, 0)),
        ({"deputies": 3}, (3, 2, 1)),
        ({"outlaws": 6}, (0, 6, 0)),
        ({"deputies": 1, "outlaws": 3}, (1, 3, 2)),
    ],
)
def test_role_counts_left_on_auto_make_up_the_table(rules, counts):
    found = roles(dealt(**rules))
    assert (found["Deputy"], found["Outlaw"], found["Renegade"]) == counts


def test_rules_that_cannot_be_dealt_are_refused():
    with pytest.raises(standoff.SetupError, match="makes 6 roles for 4 players"):
        dealt(4, outlaws=5)
    with pytest.raises(standoff.SetupError, match="deal needs 64 cards, and the deck has 61"):
        dealt(life=9, **{"cards.shoot": 0})


@pytest.mark.parametrize("preset", ["forum", "table"])
def test_someone_can_always_act_with_any_pair_of_characters(preset):
    for seed, pair in enumerate(combinations(CHARACTERS, 2)):
        match = standoff.new_match("bang", 4, seed=seed, preset=preset)
        for character in pair:
            match.play(match.waiting[0], f"pick {character}")
        assert play_out(match, seed).result.finished


def test_the_rules_page_has_the_goals_and_the_cards():
    page = BANG.rules_page(BANG.usual_rules())
    for role, goal in GOALS.items():
        assert f"| {role} | {goal} |" in page
    assert "Draw 2 cards" in page
