from types import SimpleNamespace

import pytest

import standoff
from standoff.bots.random_bot import RandomBot
from standoff.engine.playout import play_out
from standoff.registry import GAMES


def played(game, bots, **lists):
    match = standoff.new_match(game, len(bots), seed=3)
    match.state.log = None
    play_out(match.game, match.state, bots, **lists)
    return match


@pytest.mark.parametrize("game", GAMES)
def test_the_moves_of_a_playout_replay_through_a_match(game):
    moves, movers = [], []
    ended = played(game, [RandomBot(seat) for seat in range(4)], moves=moves, movers=movers)
    match = standoff.new_match(game, 4, seed=3)
    for seat, move in zip(movers, moves, strict=True):
        match.play(seat, str(move))
    assert match.result is not None
    assert match.save() == ended.save()


def test_a_seat_exits_at_the_decision_that_kills_it():
    moves, movers = [], []
    ended = played("shotgun", [RandomBot(seat) for seat in range(4)], moves=moves, movers=movers)
    match, deaths = standoff.new_match("shotgun", 4, seed=3), {}
    for count, (seat, move) in enumerate(zip(movers, moves, strict=True), 1):
        match.play(seat, move)
        for dead in set(range(4)) - set(match.state.ring.seats):
            deaths.setdefault(dead, count)
    assert len(deaths) >= 3
    assert dict(ended.state.exits) == deaths


def test_a_bot_may_answer_in_text_and_spoil_its_options():
    def spoil(view, options):
        first = str(options[0])
        options.clear()
        return first

    plain = played("shotgun", [SimpleNamespace(choose=lambda view, options: options[0])] * 2)
    assert played("shotgun", [SimpleNamespace(choose=spoil)] * 2).save() == plain.save()


@pytest.mark.parametrize(
    ("choice", "cause"),
    [(None, "not NoneType"), (0, "not int"), ("skip draw", "is not legal"), ("dance", "dance")],
)
def test_a_bad_choice_is_an_error_that_changes_nothing(choice, cause):
    match = standoff.new_match("shotgun", 2, seed=3)
    before = match.save()
    with pytest.raises(standoff.MoveError, match=cause):
        play_out(
            match.game, match.state, [SimpleNamespace(choose=lambda view, options: choice)] * 2
        )
    assert match.save() == before


def test_the_random_bot_is_even_handed():
    bot = RandomBot(1)
    picks = [bot.pick(3) for _ in range(3000)]
    assert all(900 < picks.count(place) < 1100 for place in range(3))
    assert len({RandomBot(seed).pick(1000) for seed in range(20)}) > 15
