"""The names that users' programs rely on, and what bad input gets from them."""

import numpy as np
import pytest

import standoff
from standoff.engine.names import find_seat


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"game": "bnag"}, 'no game called "bnag". Did you mean bang'),
        ({"players": 3}, "bang takes 4 to 7 players, not 3"),
        ({"players": "5"}, "bang takes 4 to 7 players"),
        ({"preset": "tabel"}, "Did you mean table"),
        ({"rules": [1]}, "map keys to values"),
        ({"seed": "x"}, "whole number"),
        ({"rules": {"lif": 3}}, 'no house rule called "lif". Did you mean life'),
        ({"rules": {"life": 0}}, "life must be a whole number from 1 to 9, not 0"),
        ({"rules": {"life": True}}, "not true"),
        ({"rules": {"two_horses": 1}}, "must be true or false, not 1"),
        ({"rules": {"hands": "shut"}}, 'hands must be hidden or open, not "shut"'),
        ({"rules": {"cards": {"bear": 1}}}, "Did you mean cards.beer"),
        ({"players": 4, "names": ["Ann", "Bob"]}, "2 names for 4 players"),
        ({"names": ["Ann", "Bob", "Cy", "ann"]}, "cannot both be called ann"),
        ({"names": ["Ann", "Bob", "Cy", " \u200b "]}, "cannot be empty"),
        ({"names": ["Ann", "Bob", "Cy", "2"]}, "seat number"),
        ({"names": ["Ann", "Bob", "Cy", "x" * 33]}, "32 characters at most"),
        ({"names": ["Ann", "Bob", "Cy", "\x1b[2J"]}, "control characters"),
    ],
)
def test_a_bad_set_up_names_its_cause(arguments, message):
    with pytest.raises(standoff.SetupError, match=message):
        standoff.new_match(**{"game": "bang", **arguments})


def test_an_unknown_bot_is_named():
    with pytest.raises(standoff.SetupError, match="Did you mean heuristic"):
        standoff.new_bot("heuristik", "bang")


def test_house_rules_go_on_top_of_a_preset_nested_or_dotted():
    rules = {"deck": "Open", "cards": {"beer": 2}, "cards.duel": 9}
    made = standoff.new_match("bang", preset="table", rules=rules).rules
    assert (made.hands, made.deck, made.cards.beer, made.cards.duel) == ("hidden", "open", 2, 9)


def test_without_a_seed_games_differ():
    assert standoff.new_match("bang").save() != standoff.new_match("bang").save()


@pytest.mark.parametrize("seat", [-1, 4, "0"])
def test_a_seat_that_does_not_exist_sees_and_plays_nothing(seat):
    match = standoff.new_match("bang", 4, seed=1)
    assert match.options(seat) == []
    with pytest.raises(standoff.SetupError, match="seats run 0 to 3"):
        match.view(seat)
    with pytest.raises(standoff.MoveError, match="seats run 0 to 3"):
        match.play(seat, "end turn")


def test_a_spectator_has_no_options():
    match = standoff.new_match("bang", 4, seed=1)
    match.play(match.waiting[0], match.options(match.waiting[0])[0])
    assert match.options(None) == []


def test_changing_the_list_of_options_changes_no_rule():
    match = standoff.new_match("bang", 4, seed=1)
    seat = match.waiting[0]
    match.options(seat).clear()
    assert len(match.options(seat)) == 8


def test_a_move_from_a_larger_table_is_refused():
    big = standoff.new_match("bang", 7, seed=1, rules={"draft": "random", "cards.shoot": 60})
    small = standoff.new_match("bang", 4, seed=1, rules={"draft": "random"})
    (move,) = [move for move in big.options(0) if str(move) == "shoot 7"]
    with pytest.raises(standoff.MoveError, match="no seat 7"):
        small.play(0, move)


NAMES = ["Dot", "Dr. G", "Finn Cole", "Do", "🤠"]


@pytest.mark.parametrize(
    ("text", "seat"),
    [("2", 1), ("seat 3", 2), ("dr g", 1), ("FINN", 2), ("cole", 2), ("do", 3), ("🤠", 4)],
)
def test_a_player_is_found_by_number_or_name(text, seat):
    assert find_seat(text, NAMES) == seat


def test_an_unclear_name_is_never_guessed():
    with pytest.raises(standoff.AmbiguousMoveError, match=r"Dot, Dr\. G or Do"):
        find_seat("d", NAMES)
    with pytest.raises(standoff.UnreadableMoveError, match="Did you mean Finn Cole"):
        find_seat("Fin Coal", NAMES)


def test_a_numpy_integer_is_as_good_a_seat_as_any():
    match, seat = standoff.new_match("shotgun", 2, seed=1), np.int64(0)
    assert match.imagine(seat, np.int64(5)).view(seat) == match.view(0)
    assert match.blanks(seat) == match.extras(seat) == []
    match.play(seat, match.options(seat)[0])
    assert match.state.decisions == 1
