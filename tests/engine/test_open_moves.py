"""Amounts, points, extras and moves that change until a lock, on the toy game."""

import pytest

import standoff
from standoff.engine.model import Amount, Point
from standoff.registry import GAMES
from tests.support.toy import TOY


@pytest.fixture
def match(monkeypatch):
    monkeypatch.setitem(GAMES, "toy", TOY)
    return standoff.new_match("toy", 3, seed=1)


def test_any_amount_in_bounds_is_taken_though_only_samples_are_listed(match):
    assert match.blanks(0) == [Amount("bid {}", 1, 50)]
    assert match.blanks(0)[0].text() == "bid N (N from 1 to 50)"
    assert "bid 17" not in map(str, match.options(0))
    match.play(0, "bid 17")
    with pytest.raises(standoff.IllegalMoveError, match="Bid 1 to 50"):
        match.play(0, "bid 51")
    assert match.view(0).bid == 17


def test_a_choice_is_secret_and_can_change_until_its_lock(match):
    match.play(1, "bid 5")
    match.play(1, "bid 9")
    assert (match.news(1), match.news(0)) == (["Player 2: bid 9."], ["Player 2: bid."])
    match.play(1, "lock")
    assert match.waiting == [0, 2]
    with pytest.raises(standoff.IllegalMoveError, match="waiting for Player 1, Player 3"):
        match.play(1, "bid 10")


def test_a_point_is_judged_by_the_rules(match):
    for seat, text in [(2, "bid 3"), (0, "lock"), (1, "lock"), (2, "lock")]:
        match.play(seat, text)
    assert (match.blanks(2), match.blanks(0)) == ([Point("claim {},{}", (0, 0), (9, 9))], [])
    assert match.blanks(2)[0].text() == "claim X,Y (X from 0 to 9, Y from 0 to 9)"
    with pytest.raises(standoff.IllegalMoveError, match="river"):
        match.play(2, "claim 5,1")
    match.play(2, "claim 4,1")
    assert match.result.winners == (2,)


def test_an_extra_needs_no_turn_shows_to_nobody_and_is_no_decision(match):
    match.play(0, "lock")
    before = match.view(1)
    match.play(0, "ink red")
    assert (match.view(0).ink, match.view(1), match.news(1)) == ("red", before, [])
    with pytest.raises(standoff.IllegalMoveError, match="not open to you"):
        match.play(0, "ink green")
