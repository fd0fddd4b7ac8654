import pytest
import standoff
from standoff.testing import EnvironmentContract, GameContract

from standoff_liar.model import Called


class LiarSecrets:
    def disguise(self, game, viewer, rng):
        game.dice = tuple(
            die if seat == viewer else rng.randint(1, game.rules.sides)
            for seat, die in enumerate(game.dice)
        )

    def reveals(self, event, viewer, rules):
        return isinstance(event, Called)

    def is_sealed(self, match):
        return False


class TestLiar(GameContract, EnvironmentContract):
    game = "liar"
    secrets = LiarSecrets()


@pytest.mark.parametrize(("dice", "winner"), [((3, 3), 1), ((3, 4), 0)])
def test_the_caller_wins_only_if_the_dice_make_less_than_the_claim(dice, winner):
    match = standoff.new_match("liar", 2)
    match.state.dice = dice
    for seat, move in [(0, "raise 3"), (1, "raise 3"), (0, "raise 1"), (1, "call")]:
        match.play(seat, move)
    assert match.result.winners == (winner,)
