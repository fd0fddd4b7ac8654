"""The example pack's cards, and how the heuristic bot plays them."""

from functools import partial

import pytest

from standoff.games.lastcard.game import LASTCARD
from tests.games.lastcard.scene import cards, scene

example = partial(scene, pack="example")


def test_a_ricochet_sends_dynamite_back():
    game = example("7s", "Dynamites 1b 2b", "Ricochetb 3c 4c", 3)
    game.ann.says("play TNT")
    assert game.bob.might() == {"play Ricochet of Boots"}
    game.bob.says("play Ricochet")
    game.ann.says("draw")
    assert (game.sizes, game.turn) == ([4, 2, 3], "cy")


def test_a_rattlesnake_bites_whoever_covers_it_and_exposes_whoever_takes_it():
    covered, taken = (example("7c Rattlesnakeb", "1b 2c 9h", 3) for _ in range(2))
    assert taken.ann.might() >= {"take the discard"}
    covered.ann.says("play 1b")
    taken.ann.says("take")
    assert covered.sizes == [4, 3]
    assert taken.bob.knows_of(taken.ann) == cards("1b 2c 9h Rattlesnakeb")


@pytest.mark.parametrize(("held", "sizes"), [(2, [2, 6, 5]), (3, [2, 6, 4])])
def test_a_posse_is_harder_on_a_rival_who_is_nearly_out(held, sizes):
    game = example("7b", "Posseb 1b 2c", 5, held)
    assert game.ann.might() == {"play Posse of Boots"}
    game.ann.says("play Posse")
    assert game.sizes == sizes


def test_a_spyglass_asks_for_a_suit_and_a_player():
    game = example("7s", "Spyglassb 1c", "4h 5h 6h", "8h 9h", stock="")
    game.ann.cannot("play Spyglass naming Cacti", "must be played on another player")
    assert game.ann.might() == {"last card: play Spyglass of Boots naming Cacti on 3"}
    game.ann.says("last card: play Spyglass naming Cacti on Cy")
    assert "Ann plays the Spyglass of Boots on Cy, and names Cacti." in game.bob.heard()
    assert (game.ann.knows_of(game.cy), game.state.named) == (cards("8h 9h"), "Cacti")


def test_a_roundup_on_a_roundup_gives_another_turn():
    game = example("Roundupc", "Roundupb 1b 5b 9h 3c", 3, 3)
    assert game.ann.might() == {"play Roundup of Boots"}
    game.ann.says("play Roundup")
    assert game.ann.holds("9h 3c") and game.turn == "ann"


def test_snake_oil_goes_to_the_rival_who_is_nearly_out():
    game = example("7s", "Snake_Oilb 1c 2c", 6, 1)
    assert game.ann.might() == {"last card: play Snake Oil of Boots on 3"}
    game.ann.says("snake oil on cy, last card")
    assert game.sizes == [1, 6, 2]


def test_a_stampede_is_played_only_for_a_better_hand():
    assert example("7b", "Stampedeb 1b 3c", 5, 9).ann.might() == {"play 1 of Boots"}
    game = example("7b", "Stampedeb 1b 3c 5h 9h", 5, 2)
    assert game.ann.might() == {"play Stampede of Boots"}
    game.ann.says("play Stampede")
    assert (game.sizes, game.turn) == ([2, 4, 5], "cy")


@pytest.mark.parametrize(
    ("name", "help"),
    [
        ("Outlaw", "You name the suit; the next player draws 3 and misses a turn."),
        ("Bandit", "A player you choose draws 2; the next player misses a turn."),
        ("Rattlesnake", "When a player covers it, they draw 2. When a player takes it, they show"),
        ("Posse", "if the rival with the fewest cards holds 3 or fewer, that player draws 2."),
        ("Stampede", "if 3 or more are playing, the next player misses a turn."),
    ],
)
def test_help_is_made_from_the_effects(name, help):
    rules = LASTCARD.house_rules(2, changes={"pack": "example", "outlaw_penalty": 3})
    assert help in {face.name: face.help for face in LASTCARD.setup.faces(rules)}[name]
