"""Whole card games, held to tighter bounds than the contract suite sets for any game."""

import pytest

import standoff
from standoff.testing.stalling import Idler, Looper, stalled
from tests.support.scenes import played


def against_stallers(game, players, kind, count, **settings):
    """The match when it is over, and the most moves that a staller made in a row."""
    match = standoff.new_match(game, players, seed=count, **settings)
    stallers = {seat: kind(seat) for seat in range(count)}
    return match, stalled(match, stallers, standoff.new_bot("heuristic", game, seed=1))


@pytest.mark.slow
@pytest.mark.parametrize("kind", [Looper, Idler])
@pytest.mark.parametrize(
    ("game", "players", "count", "settings"),
    [
        *[("bang", 4, n, {"preset": preset}) for preset in ("forum", "table") for n in (1, 3)],
        *[("lastcard", size, n, {"rules": {"rounds": 2}}) for size, n in [(2, 1), (5, 1), (5, 4)]],
    ],
)
def test_stallers_cannot_keep_a_turn_or_prevent_a_winner(game, players, kind, count, settings):
    match, longest_run = against_stallers(game, players, kind, count, **settings)
    assert longest_run < 60
    assert match.result.winners


@pytest.mark.slow
@pytest.mark.parametrize("kind", [Looper, Idler])
@pytest.mark.parametrize(("players", "count"), [(2, 1), (4, 1), (4, 3)])
@pytest.mark.parametrize("game", ["shotgun", "raygun", "outlaws"])
def test_stallers_cannot_keep_a_turn_or_reach_overtime(game, players, kind, count):
    match, longest_run = against_stallers(game, players, kind, count)
    # Several stallers may outlive the bot, and then every move is theirs.
    assert longest_run < 30 or count > 1
    assert match.result.finished and not match.state.overtime


@pytest.mark.parametrize(
    ("game", "players", "games", "least"),
    [
        ("shotgun", 2, 60, 0.75),
        ("shotgun", 4, 60, 0.75),
        ("lastcard", 4, 20, 0.8),
        ("raygun", 4, 150, 0.5),
        ("outlaws", 3, 100, 0.7),
    ],
)
def test_the_heuristic_beats_random_bots(game, players, games, least):
    report = standoff.simulate(
        game, players=players, games=games, bots=("heuristic", "random"), seed=1
    )
    rates = {row.name: row.rate for row in report.wins["bot"]}
    assert rates["heuristic"] > least


@pytest.mark.parametrize(
    ("game", "players", "seed"),
    [
        *[("lastcard", players, players) for players in range(2, 6)],
        *[("shotgun", players, players) for players in range(2, 7)],
        *[("outlaws", players, 1) for players in (2, 5)],
        *[("raygun", players, 1) for players in (2, 3, 10)],
    ],
)
def test_players_who_always_take_the_first_option_finish(game, players, seed):
    assert played(game, players, lambda match, seat: match.options(seat)[0], seed).result.finished
