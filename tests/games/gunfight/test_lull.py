"""Nobody wins, or spoils a game, by hiding or running."""

import pytest

import standoff
from standoff.testing.stalling import Idler, Looper, stalled
from tests.games.gunfight.scene import WEST, begun, figure, turn
from tests.games.gunfight.secrets import YARD

WAIT = "do nothing"


def standing_off(mabel=30, **more):
    """Turn 2 begins a lull of four turns. The middle is at 36,24."""
    pair = [figure("Mabel", mabel, 24)], [figure("Pike", 40, 24, WEST)]
    game = turn(pair, ["AS", "2C"], lull=4, **more)
    game.state.lull_began, game.script.cards = 1, ["KS", "3C", "QS", "4C", "JS", "5C", "9S", "6C"]
    return begun(game)


def wait(game, turns):
    for _ in range(2 * turns):
        game.says(WAIT)
    return game


def test_after_a_warning_a_lull_goes_to_the_gang_nearest_the_middle():
    game = wait(standing_off(), 1)
    assert not game.heard("dying down")
    assert wait(game, 1).heard("After 2 more turns with no wound and no search")
    assert wait(game, 1).match.result is None
    assert wait(game, 1).heard("Bob's gang holds the middle of the table, and wins!")
    assert (game.match.result.winners, game.state.victory) == ((1,), "middle")


@pytest.mark.parametrize("luck", [0, 1])
def test_luck_settles_a_tie_so_that_nobody_can_force_a_draw(luck):
    game = standing_off(32)
    game.script.luck["middle"] = [luck]
    assert wait(game, 4).match.result.winners == (luck,)


@pytest.mark.parametrize(
    ("move", "dice", "goes_on"),
    [
        ("fire at Pike", (6, 2, 2, 2), True),
        ("search", (3, 4), True),
        ("fire at Pike", (6, 2, 2, 1), False),
        ("fire at Pike", (2, 2), False),
        ("move 29,24", (2, 2, 2), False),
    ],
)
def test_a_wound_or_a_search_ends_a_lull_and_a_graze_or_a_miss_does_not(move, dice, goes_on):
    game = wait(standing_off(treasure=[(30, 25)]), 3).says(move, *dice)
    if game.asked == ("act", "Pike") and game.state.turn == 5:
        game.says(WAIT)
    assert (game.match.result is None) == goes_on


class Hider:
    """Runs for cover, ducks behind it, and stays there."""

    def choose(self, match, seat):
        options = {str(move): move for move in match.options(seat)}
        if "duck back" in options:
            return options["duck back"]
        ways = match.game.board.aids(match.view(seat)).destinations if "stay" in options else []
        liked = [way.text for way in ways if "behind" in way.reason] + ["move", WAIT]
        return options[next((text for text in liked if text in options), next(iter(options)))]


STALLERS = [lambda seed: Hider(), Idler, Looper]


def new(seed, **rules):
    rules = {"figures": 2, "quick_start": True, "cap": 1500, **rules}
    return standoff.new_match("gunfight", 2, seed=seed, rules=rules)


@pytest.mark.parametrize("scenario", ["main_street", "ranch", "desert", "random_town"])
def test_the_bot_closes_in_on_a_hider_with_no_lull_to_help_it(scenario):
    for seed in range(3):
        match = new(seed, scenario=scenario, lull=0)
        stalled(match, {0: Hider()}, standoff.new_bot("heuristic", "gunfight", seed=seed))
        assert match.state.victory in ("last_gang", "loot")


@pytest.mark.parametrize("activation", ["poker", "fate"])
@pytest.mark.parametrize("staller", STALLERS)
@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2))])
def test_a_table_of_stallers_ends_with_a_winner(seed, staller, activation):
    match = new(seed, scenario=YARD, activation=activation)
    stalled(match, {seat: staller(seed + seat) for seat in (0, 1)}, None)
    assert len(match.result.winners) == 1


@pytest.mark.parametrize("staller", STALLERS)
@pytest.mark.parametrize("seats", [[2], [0, 1, 3]], ids=["one", "all but one"])
def test_a_table_of_bots_and_stallers_ends_with_a_winner(staller, seats):
    rules = {"scenario": YARD, "figures": 1}
    match = standoff.new_match("gunfight", 4, seed=len(seats), rules=rules)
    bot = standoff.new_bot("heuristic", "gunfight", seed=1)
    stalled(match, {seat: staller(seat) for seat in seats}, bot)
    assert len(match.result.winners) == 1


def test_gangs_that_a_map_walls_apart_still_finish():
    match = new(1, scenario='name = "Split"\nwalls = [[[0, 23], [72, 23]]]\nbystanders = 0')
    stalled(match, {}, standoff.new_bot("heuristic", "gunfight", seed=1))
    assert len(match.result.winners) == 1
