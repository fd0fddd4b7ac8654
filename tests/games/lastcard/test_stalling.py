"""Every round ends with a winner, and nobody is kept from playing."""

import pytest

import standoff
from standoff.testing.playing import play_out
from tests.games.lastcard.scene import scene


@pytest.mark.parametrize(
    ("hand", "move"),
    [
        ("Os Ob 1c", "play Outlaw of Stars naming Boots"),
        ("Bs Bb 1c", "play Bandit of Stars on Bob"),
    ],
)
def test_two_skipping_cards_cannot_shut_a_lone_rival_out(hand, move):
    game = scene("7s", hand, 3)
    game.ann.says(move)
    game.ann.cannot("take", "that gave you this turn")
    assert "take the discard" not in game.ann.options


def test_after_the_last_turn_the_fewest_cards_take_the_round():
    game = scene("7s", "2s 1b 4c 5c", "3s 9b 9c", 4, turn_limit=2)
    game.ann.says("play 2s")
    assert "1 turn left" in "".join(game.match.game.describe(game.bob.view))
    game.bob.says("play 3s")
    assert "Nobody is out after 2 turns, so the fewest cards win. Bob wins" in game.cy.heard()
    assert (game.wins, game.turn, game.cy.view.turns) == ([0, 1, 0], "cy", 0)


def test_a_pass_is_a_turn_too():
    game = scene("7s", "1b 2b", "3b", "4b 5b", stock="", turn_limit=1)
    game.ann.says("pass")
    assert game.wins == [0, 1, 0]


def test_going_out_on_the_last_turn_is_an_ordinary_win():
    game = scene("7s", "2s", 3, turn_limit=1)
    game.ann.says("play 2s")
    assert "Nobody is out" not in game.bob.heard()
    assert game.wins == [1, 0]


class Hoarder:
    """It opens every turn, plays one card, and never calls. So its hand never shrinks."""

    def __init__(self, opening):
        self.opening = opening

    def choose(self, view, options):
        return min(options, key=lambda move: (str(move) != self.opening, len(str(move))))


@pytest.mark.slow
@pytest.mark.parametrize("opening", ["take the discard", "draw"])
@pytest.mark.parametrize("players", [2, 5])
def test_the_longest_game_of_hoarders_ends_inside_the_cap(opening, players):
    match = standoff.new_match("lastcard", players, seed=1, rules={"rounds": 15})
    assert play_out(match, bot=Hoarder(opening)).result.winners
    assert sum(min(past.left) > 0 for past in match.state.past_rounds) > 10


def test_a_game_with_the_compulsory_draw_ends():
    match = standoff.new_match("lastcard", seed=1, rules={"must_draw": True})
    assert play_out(match, bot=standoff.new_bot("heuristic", "lastcard", seed=1)).result.winners
