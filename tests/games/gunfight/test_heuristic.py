import random
from contextlib import suppress

import pytest

import standoff
from standoff.games.gunfight.model.pieces import Charge
from standoff.games.gunfight.rules.shots import cover_of
from tests.games.gunfight.scene import HOUSE, WEST, at, figure, scene, serious
from tests.games.gunfight.secrets import MIXES
from tests.support.scenes import Actor

FAR = figure("Pike", 68, 3)


def choice(game):
    return Actor(game.match, game.match.waiting[0]).would(seed=1)


def test_it_takes_cover():
    game = scene(
        figure("Mabel", 10, 30), figure("Pike", 22, 30, WEST), terrain="crates = [[13, 34]]"
    )
    game.says("move", 3, 3, 3)
    assert cover_of(game.state, game.says(choice(game))["Mabel"], *at(22, 30)) == "crate 1"


def test_it_blazes_when_it_has_few_dice_and_not_when_it_has_plenty():
    def shot(name, inches):
        stuck = {"wounds": (serious("legs", "immobile"),)} if inches > 2 else {}
        game = scene(figure(name, 10, 30, **stuck), figure("Pike", 10 + inches, 30, WEST))
        return choice(game)

    assert shot("Mabel", 6) == "fire at Pike blazing"
    assert shot("Vesper", 2) == "fire at Pike"


def test_it_shoots_whoever_has_the_loot():
    rivals = [figure("Pike", 14, 30, WEST), figure("Quill", 10, 25, 180, items=("loot",))]
    game = scene([figure("Mabel", 10, 30), figure("Zeke", 60, 40)], rivals)
    assert "Quill" in choice(game.says("move 10.1,29 and fire", 2, 2))


def test_it_searches_reloads_and_drinks():
    assert choice(scene(figure("Mabel", 10, 30), FAR, treasure=[(10, 31)])) == "search"
    assert choice(scene(figure("Mabel", 10, 30, gun="empty"), FAR)) == "reload"
    hurt = figure("Mabel", 10, 30, wounds=(serious("chest"),), items=("whisky",))
    assert choice(scene(hurt, FAR)) == "drink whisky"


def test_it_runs_with_the_loot_even_from_indoors():
    game = scene(figure("Mabel", 32, 12, items=("loot",)), FAR, terrain=HOUSE)
    for _ in range(6):
        if game.match.result is None:
            assert choice(game.acts("Mabel")) == "move"
            game.says("move", *[5] * len(game.aids.move.dice))
            game.says(choice(game))
    assert game.state.victory == "loot"


def test_it_runs_from_dynamite():
    game = scene(figure("Mabel", 10, 30), FAR)
    game.state.charges = (Charge(1, "bundle", *at(11, 30)),)
    game.says("move", 3, 3, 3)
    x, y = game.says(choice(game)).spot("Mabel")
    assert (x - 11) ** 2 + (y - 30) ** 2 > 25


@pytest.mark.slow
@pytest.mark.parametrize("activation", ["poker", "fate"])
def test_its_games_end_and_in_both_ways(activation):
    """`benchmarks/gunfight_balance.py` plays a thousand."""
    rules = {"activation": activation, "figures": 2, "last_is_loot": True}
    report = standoff.simulate(
        "gunfight", players=2, games=30, bots="heuristic", seed=1, rules=rules
    )
    assert report.unfinished == 0
    assert report.metrics["won_by_loot"].mean > 0 < report.metrics["won_by_last_gang"].mean


@pytest.mark.parametrize("rules", MIXES[1:])
def test_any_point_and_any_extra_keep_the_game_sound(rules):
    """The contract plays only the samples, and sets no extras."""
    for seed in range(3):
        match, rng = standoff.new_match("gunfight", 3, seed=seed, rules=rules), random.Random(seed)
        while match.result is None:
            seat, other = match.waiting[0], rng.randrange(3)
            if extras := match.extras(other):
                match.play(other, rng.choice(extras))
            move = rng.choice(match.options(seat))
            if match.blanks(seat) and rng.random() < 0.5:
                point = rng.choice([0, round(rng.uniform(0, 36), 2)]), round(rng.uniform(0, 24), 2)
                move = rng.choice(match.blanks(seat)).template.format(*point, rng.randrange(360))
            with suppress(standoff.IllegalMoveError):
                match.play(seat, move)
            match.game.saving.check_state(match.state)
            assert match.imagine(other, seed).view(other) == match.view(other)
