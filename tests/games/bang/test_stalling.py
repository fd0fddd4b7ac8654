"""Every turn ends, and so does every game, with a winner."""

import pytest

from tests.games.bang.names import (
    BEER,
    DUEL,
    KETCHUM,
    LAFAYETTE,
    MISS,
    PRISON,
    SALOON,
    SHOOT,
)
from tests.games.bang.scene import scene, seat
from tests.support.scenes import played

# It would rather do anything than end its turn. It attacks only where nobody can die of it.
TIME_WASTERS = (
    "take back",
    "float",
    "heal",
    "play",
    "steal",
    "destroy",
    "prison",
    "answer",
    "pick",
)


def waste_time(match, seat):
    players = match.view(seat).players
    for move in match.options(seat):
        if str(move).startswith("shoot") and players[move.target].life > 2:
            return move
    for start in (*TIME_WASTERS, "end turn", ""):
        for move in match.options(seat):
            if str(move).startswith(start) and str(move) != "play Gatling":
                return move
    raise AssertionError


def test_no_float_is_taken_back_after_one_is_laid():
    game = scene(ann=seat(hand=[SHOOT], floating=1))
    game.ann.says("take back Miss", "float Miss", "shoot bob")
    game.ann.cannot("take back Miss", "You have floated a card in this turn")
    assert game.ann.options == ["end turn"]
    for player in game.ann, game.bob, game.cy, game.dot:
        player.says("end turn")
    game.ann.says("take back Miss")


def test_house_rule_free_take_backs():
    game = scene(ann=seat(hand=[MISS]), rules={"free_take_back": True})
    game.ann.says("float Miss", "take back Miss", "float Miss", "take back Miss")
    assert game.ann.hand == [MISS]


@pytest.mark.parametrize(
    ("character", "card"), [("", "Stagecoach"), (LAFAYETTE, BEER), (LAFAYETTE, "Gun 2")]
)
def test_cards_cannot_fetch_each_other_out_of_the_discards_for_ever(character, card):
    ann = seat(character, hand=[card], in_play=["Gun 2"])
    game = scene(ann=ann, bare_deck=True, discards=[card])
    for _ in range(4):
        game.ann.says(f"play {card}")
    assert game.ann.options == ["end turn"]
    game.ann.says("end turn")
    assert game.state.discards == []


class TestSundown:
    def at_dusk(self, **seats):
        """Bob's turn is the first after sundown."""
        game = scene(starting=True, rules={"sundown": 1}, **seats)
        game.ann.says("end turn")
        return game

    def test_it_is_announced_once_and_each_turn_costs_a_life_in_prison_too(self):
        game = self.at_dusk(cy=seat(in_play=[PRISON]))
        assert game.cy.news[0].startswith("The sun sets, after 1 turn.")
        game.bob.says("end turn")
        assert not any("sun sets" in line for line in game.cy.news)
        assert [player.life for player in game.state.players] == [5, 3, 3, 3]

    def test_it_is_foretold_twenty_turns_ahead(self):
        game = scene(starting=True, rules={"sundown": 21})
        game.ann.says("end turn")
        assert game.cy.news[0].startswith("The sun is low. After 20 more turns nobody can heal")

    def test_nothing_heals(self):
        bob = seat(KETCHUM, hand=[BEER, SALOON, SHOOT])
        game = self.at_dusk(bob=bob, cy=seat(life=1, hand=[BEER]))
        game.bob.cannot("play Beer", "after sundown")
        game.bob.cannot("heal with Beer and Shoot", "after sundown")
        game.bob.says("play Saloon", "shoot cy")
        assert (game.bob.life, game.cy.alive) == (3, False)

    def test_whoever_dies_of_it_draws_nothing_and_rewards_nobody(self):
        game = self.at_dusk(bob=seat(life=1), deck=[BEER, BEER, DUEL, DUEL])
        assert (game.bob.alive, game.ann.hand, game.cy.hand) == (False, [BEER] * 2, [DUEL] * 2)


@pytest.mark.parametrize("preset", ["forum", "table"])
@pytest.mark.parametrize("players", [4, 7])
def test_a_table_that_wounds_heals_and_dawdles_still_gets_a_winner(preset, players):
    for seed in range(2):
        match = played("bang", players, waste_time, seed, preset=preset)
        assert match.state.turns > match.rules.sundown
        assert match.result.winners


def test_so_does_a_deck_with_no_attack_in_it():
    rules = {"cards": {"shoot": 0, "duel": 0, "gatling": 0, "miss": 0}}
    assert played("bang", 7, waste_time, rules=rules).result.winners
