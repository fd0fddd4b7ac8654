"""The contract suite, on the built-in games and the toy."""

import pytest

from standoff.engine.build import COMPILED
from standoff.registry import GAMES
from standoff.testing import EnvironmentContract, GameContract
from tests.engine.tables import secrets_of
from tests.envs.episodes import UNBOUNDED
from tests.support import toy


class BuiltIn(GameContract, EnvironmentContract):
    extra_marks = (pytest.mark.slow,)
    unbounded_features = UNBOUNDED

    @property
    def secrets(self):
        return secrets_of(GAMES[self.game])

    @property
    def shared_attributes(self):
        return getattr(self.secrets, "SHARED", ())

    def player_counts(self, game):
        """Every size is played once: the usual and the extremes from source, the rest compiled."""
        usual = {game.setup.min_players, game.setup.default_players, game.setup.max_players}
        rest = set(super().player_counts(game)) - usual
        return sorted((rest or usual) if COMPILED else usual)


class TestBang(BuiltIn):
    game = "bang"


class TestShotgun(BuiltIn):
    game = "shotgun"


class TestOutlaws(BuiltIn):
    game = "outlaws"


class TestLastCard(BuiltIn):
    game = "lastcard"


class TestRaygun(BuiltIn):
    game = "raygun"
    rule_contexts = {"standstill": {"folders_share": True}, "broke_can_win": {"crystals": 1}}  # noqa: RUF012


class TestGunfight(BuiltIn):
    game = "gunfight"


class TestToy(GameContract):
    game = toy.TOY
    secrets = toy
    test_stalling_cannot_void_a_game = None  # its bids may be changed for ever


def test_every_built_in_game_is_tested():
    built_in = {game.id for game in GAMES.values() if game.start.__module__.startswith("standoff.")}
    assert {suite.game for suite in BuiltIn.__subclasses__()} == built_in
