from itertools import count
from random import Random

import pytest

import standoff
from standoff.bots.halving import SuccessiveHalving
from standoff.bots.search import SearchBot
from standoff.lab.experiments.run import simulate
from standoff.lab.plans import Plan
from standoff.registry import GAMES
from tests.bots.positions import positions
from tests.games.bang.scene import scene as bang_scene
from tests.games.bang.scene import seat as bang_seat
from tests.games.shotgun.scene import scene as shotgun_scene


def advice(match, seat, budget=8, seed=1):
    bot = standoff.new_bot(f"search:{budget}", match.game.id, seed=seed)
    return bot.advise(match.view(seat), match.options(seat))


def test_advice_is_the_chosen_move_first_and_then_by_falling_chance():
    for match, seat in positions("raygun", every=9):
        bot = standoff.new_bot("search:40", "raygun", seed=1)
        moves = advice(match, seat, 40)
        assert moves[0].move == bot.choose(match.view(seat), match.options(seat))
        assert [one.chance for one in moves] == sorted((one.chance for one in moves), reverse=True)
        assert len({one.move for one in moves}) == len(moves)


def test_its_chances_are_those_of_a_game_that_can_be_worked_out():
    # Two live shells in three, and one health each. After a blank, the next is live for sure.
    game = shotgun_scene("LLb", 2, health=[1, 1])
    chances = {str(one.move): one.chance for one in advice(game.match, 0, 600)}
    assert list(chances) == ["fire 2", "fire 1"]
    assert chances["fire 2"] == pytest.approx(2 / 3, abs=0.15)
    assert chances["fire 1"] < chances["fire 2"] - 0.15


def test_a_forced_move_costs_nothing_to_choose_and_still_gets_a_chance():
    game = bang_scene(ann=bang_seat(hand=[]))
    view, options = game.match.view(0), game.match.options(0)
    bot = standoff.new_bot("search", "bang", seed=1)
    assert (str(bot.choose(view, options)), bot.decisions) == ("end turn", 0)
    [only] = bot.advise(view, options)
    assert only.tries > 0
    assert 0 < only.chance < 1


def test_it_finds_a_win_that_the_heuristic_misses():
    ann = bang_seat(life=1, floating=1, hand=["Wells Fargo"])
    game = bang_scene(turn="bob", ann=ann, bob=bang_seat(hand=["Destroy", "Shoot"]))
    assert game.bob.would() == "destroy Wells Fargo from 1 (hand)"
    best = advice(game.match, 1, 200)[0]
    assert str(best.move) == "destroy Miss from 1 (floating)"
    assert best.chance > 0.9


def test_a_budget_in_iterations_is_kept_to_within_one_game_for_each_move():
    match = standoff.new_match("bang", 4, seed=1)
    for budget in (20, 200):
        moves = advice(match, match.waiting[0], budget)
        assert budget <= sum(one.tries for one in moves) < budget + len(moves)


def test_a_budget_in_seconds_goes_by_the_clock():
    match = standoff.new_match("bang", 4, seed=1)
    seat, ticks = match.waiting[0], count()
    bot = SearchBot(match.game, 1, seconds=0.95, clock=lambda: next(ticks) / 10)
    moves = bot.advise(match.view(seat), match.options(seat))
    assert max(one.tries for one in moves) == 10


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("search:0", "from 1 to 100000, not '0'"),
        ("search:", "not ''"),
        ("search:-5", "not '-5'"),
        ("search:lots", "not 'lots'"),
        ("search:100001", "from 1 to 100000"),
        ("search:" + "9" * 5000, "from 1 to 100000"),
        ("heuristic:5", "Only search takes a budget"),
        ("serch:5", "search"),
    ],
)
def test_a_bad_budget_is_refused_with_the_cause(name, cause):
    with pytest.raises(standoff.SetupError, match=cause):
        standoff.new_bot(name, "bang")


@pytest.mark.slow
def test_it_beats_heuristic_bots():
    plan = Plan(game="raygun", players=4, games=8, bots=("search:30", "heuristic"), seed=1)
    rates = {row.name: row for row in simulate(plan).wins["bot"]}
    assert rates["search:30"].low > rates["heuristic"].rate


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("bot", ["careless", "search:4"])
def test_a_table_of_one_kind_of_bot_finishes(game, bot):
    plan = Plan(game=game, players=GAMES[game].setup.min_players, games=1, bots=(bot,), seed=1)
    assert simulate(plan).unfinished == 0


def halving_winner(leads, seed):
    """The first is the heuristic's move. Every game is noisy, and each move a little more so."""
    rng, root, tried = Random(seed), SuccessiveHalving(0, list(range(1, len(leads)))), 0
    while tried < 600 and root.remaining:
        luck = rng.random()
        root.record([luck + leads[move] + rng.gauss(0, 0.1) for move in root.moves()])
        tried += len(root.moves())
        root.prune(tried / 600)
    return root.ranking()[0][0]


def test_halving_finds_a_lead_far_smaller_than_the_luck():
    leads = [0, -0.02, 0, 0.05, -0.3, 0, -0.05]
    assert [halving_winner(leads, seed) for seed in range(40)].count(3) >= 38


def test_halving_seldom_leaves_the_heuristic_for_a_slightly_worse_move():
    leads = [0, *[-0.01] * 6]
    assert [halving_winner(leads, seed) for seed in range(40)].count(0) >= 32
