"""The contract suite: pytest tests that any game must pass. See docs/extending/adding-a-game.md.

class TestMyGame(GameContract, EnvironmentContract):
    game = "my_game"
    secrets = MySecrets()
"""

import pytest

# Before they are imported, so that a failed assert shows its values.
pytest.register_assert_rewrite(
    "standoff.testing.contract", "standoff.testing.environment", "standoff.testing.secrecy"
)

from standoff.testing.contract import GameContract  # noqa: E402
from standoff.testing.environment import EnvironmentContract  # noqa: E402
from standoff.testing.suite import Secrets  # noqa: E402

__all__ = ["EnvironmentContract", "GameContract", "Secrets"]
