"""What the board is told, checked against the moves themselves. No browser is needed."""

from itertools import islice
from random import Random
from typing import get_args

import pytest
from msgspec.structs import replace

import standoff
from standoff.games.gunfight.model import moves
from standoff.games.gunfight.model.data import SHIPPED, Gun, Item
from standoff.games.gunfight.model.geometry import along, distance, point_at, point_text
from standoff.games.gunfight.model.terrain import PropKind
from standoff.games.gunfight.rules import overlays, refusals, shots
from standoff.games.gunfight.rules.activation import Interrupt
from standoff.games.gunfight.rules.movement import furthest
from standoff.games.gunfight.rules.paths import die_lengths
from standoff.testing.playing import decisions
from tests.games.gunfight.scene import HOUSE, WEST, figure, scene


def by_the_saloon():
    ours, theirs = figure("Mabel", 24, 24), figure("Zeke", 44, 26, WEST)
    return scene(ours, theirs, terrain=f"crates = [[30, 27]]{HOUSE}")


def test_each_blocked_ray_is_refused_in_the_same_words():
    game = by_the_saloon()
    reach = game.aids.move
    ((refusal, corners),) = reach.blocked.items()
    assert "a wall of the Saloon" in refusal
    for corner in corners:
        dist = distance(2400, 2400, *reach.outline[corner]) + 30
        beyond = point_at(2400, 2400, corner * 360 // len(reach.outline), dist)
        game.refuses(f"move {point_text(*beyond)}", refusal)


@pytest.mark.parametrize("scenario", SHIPPED)
def test_the_quick_overlays_are_what_the_rules_give_line_by_line(scenario):
    match, rng = standoff.new_match("gunfight", seed=1, rules={"scenario": scenario}), Random(1)
    for _ in islice(decisions(match), 200):
        game = match.state
        everyone = game.fighting()
        assert overlays.sight_lines(game) == {
            one.name: [to.name for to in everyone if to != one and shots.sees(game, one, to)]
            for one in everyone
        }
    for _ in range(25):
        x, y = rng.randrange(game.ground.width), rng.randrange(game.ground.depth)
        one, dice = replace(everyone[0], x=x, y=y), (rng.randint(1, 6),) * rng.randint(1, 4)
        slowed = sum(die_lengths(dice, True, False))
        corners, blocked = overlays.outline(game, one, sum(dice) * 100, slowed)
        said = {corner: why for why, stopped in blocked.items() for corner in stopped}
        for corner, point in enumerate(corners):
            ahead = point_at(x, y, 2 * corner, sum(dice) * 100)
            dist = slow_reach(game.ground, x, y, ahead, dice, slowed)
            beyond = moves.Go(*along(x, y, *ahead, dist + 20))
            why = game.ground.on_table(beyond.x, beyond.y) and refusals.path_refusal(
                game, one, beyond
            )
            assert (point, said.get(corner)) == (along(x, y, *ahead, dist), why or None)


def slow_reach(ground, x, y, ahead, dice, slowed):
    """It tries every shape at every step."""

    def is_easy(dist):
        return not ground.is_slow(x, y, *along(x, y, *ahead, dist))

    def is_open(dist):
        end = along(x, y, *ahead, dist)
        return ground.on_table(*end) and ground.is_clear(x, y, *end)

    return furthest(max(slowed, furthest(sum(dice) * 100, is_easy)), is_open)


def test_the_inner_outline_is_what_half_of_the_rolls_reach():
    aids = by_the_saloon().aids
    assert (aids.move.outline[0], aids.even_chance[0]) == ((2400, 600), (2400, 1300))


def test_a_shelter_is_cover_from_the_nearest_enemy():
    game = by_the_saloon()
    game.says(game.aids.shelters["crate 1"].text, 6, 6, 6).acts("Zeke")
    assert {shot.cover for shot in game.aids.shots if shot.target == "Mabel"} == {"crate 1"}


def test_the_bonus_card_that_is_asked_about_is_named():
    game = by_the_saloon()
    game.state.bonus = (("citizen", 0), ("gunman", 0))
    game.state.push(Interrupt(4, None))
    game.state.settle()
    assert game.aids.bonus_card == "gunman"
    assert game.says("pass").aids.bonus_card == "citizen"


def test_the_glossary_has_every_item_prop_gun_trouble_and_plain_action():
    match = by_the_saloon().match
    glossary = match.game.glossary(match.rules)
    assert {*get_args(Item), *get_args(PropKind)} <= set(glossary["things"])
    assert set(get_args(Gun)) - set(glossary["marks"]) == {"ready"}
    plain = {move.words for move in vars(moves).values() if isinstance(move, moves.Plain)}
    in_the_dock_only = {"keep gang", "keep whisky", "pass", "pass this turn", "ready"}
    assert plain - set(glossary["actions"]) == in_the_dock_only
