"""Players who work at keeping a game from ending."""

import pytest

from standoff.games.outlaws.model.moves import CALL, FOLD, PASS, Bet, Buy, Raise, Show
from tests.games.outlaws.scene import gang, outlaw, scene
from tests.support.scenes import played

NEVER = {"overtime": 1_000_000}


def idle(match, seat):
    """Checks, passes and keeps."""
    options = match.options(seat)
    return PASS if PASS in options else options[0]


def creep(match, seat):
    """The gang that is to bet first raises the least, again and again, and so does the dealer."""
    state, options = match.state, match.options(seat)
    raises = [move for move in options if isinstance(move, Bet | Raise)]
    if raises and raises[0].amount < 500 and seat in (state.dealer, state.betting_order()[0]):
        return raises[0]
    return CALL if CALL in options else FOLD if FOLD in options else idle(match, seat)


@pytest.mark.parametrize(("players", "choose"), [(2, idle), (5, idle), (5, creep)])
def test_rich_gangs_that_risk_nothing_reach_an_end(players, choose):
    assert not played("outlaws", players, choose, rules={"money": 1000} | NEVER).result.finished
    assert played("outlaws", players, choose, rules={"money": 1000}).result.winners


def test_free_rewards_cannot_be_bought_and_shown_for_ever():
    game, moves = scene(at="rewards", rules={"reward_price": 0}), 0
    while game.waiting == ["bob"]:
        options = game.match.options(1)
        game.match.play(1, next((one for one in options if isinstance(one, Buy | Show)), PASS))
        moves += 1
        assert moves <= 6


def test_overtime_is_announced_and_goes_to_the_richest():
    game = scene(at="end", bob=gang(outlaw(150)), rules={"overtime": 1}).plays("keep", "keep")
    assert "Overtime! This round is the last, and the richest gang after it wins." in game.news
    assert game.plays("check", "bet 10", "fold", "pass", "pass").winners is None
    assert game.plays("pass").winners == ["bob"]
