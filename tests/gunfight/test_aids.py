"""What the board is told, checked against the moves themselves. No browser is needed."""

from typing import get_args

from standoff.games.gunfight import moves
from standoff.games.gunfight.activation import Interrupt
from standoff.games.gunfight.data import Gun, Item
from standoff.games.gunfight.geometry import distance, heading, point_text
from standoff.games.gunfight.glossary import GLOSSARY
from standoff.games.gunfight.terrain import PropKind
from tests.gunfight.scene import HOUSE, WEST, figure, scene


def by_the_saloon():
    ours, theirs = figure("Mabel", 24, 24), figure("Zeke", 44, 26, WEST)
    return scene(ours, theirs, terrain=f"crates = [[30, 27]]{HOUSE}")


def test_each_blocked_ray_is_refused_in_the_same_words():
    game = by_the_saloon()
    reach = game.aids.move
    ((refusal, corners),) = reach.blocked.items()
    assert "a wall of the Saloon" in refusal
    for corner in corners:
        far = distance(2400, 2400, *reach.outline[corner]) + 30
        beyond = heading(2400, 2400, corner * 360 // len(reach.outline), far)
        game.refuses(f"move {point_text(*beyond)}", refusal)


def test_the_inner_outline_is_an_average_roll():
    aids = by_the_saloon().aids
    assert (aids.move.outline[0], aids.usual_move.outline[0]) == ((2400, 600), (2400, 1300))


def test_a_shelter_is_cover_from_the_nearest_enemy():
    game = by_the_saloon()
    game.says(f"move {point_text(*game.aids.shelters['crate 1'])}", 6, 6, 6).acts("Zeke")
    assert {shot.cover for shot in game.aids.shots if shot.target == "Mabel"} == {"crate 1"}


def test_the_bonus_card_that_is_asked_about_is_named():
    game = by_the_saloon()
    game.state.bonus = (("citizen", 0), ("gunman", 0))
    game.state.push(Interrupt(4, None))
    game.state.settle()
    assert game.aids.bonus_card == "gunman"
    assert game.says("pass").aids.bonus_card == "citizen"


def test_the_glossary_has_every_item_prop_gun_trouble_and_plain_action():
    assert {*get_args(Item), *get_args(PropKind)} <= set(GLOSSARY["things"])
    assert set(get_args(Gun)) - set(GLOSSARY["marks"]) == {"ready"}
    plain = {move.words for move in vars(moves).values() if isinstance(move, moves.Plain)}
    in_the_dock_only = {"keep gang", "keep whisky", "pass", "pass this turn"}
    assert plain - set(GLOSSARY["actions"]) == in_the_dock_only
