"""What the tests of environments share."""

import pytest

from standoff.registry import GAMES
from tests.engine.tables import secrets_of

# The counts that docs/guide/research.md says may stop at their scale.
UNBOUNDED = (
    r"(^|\.)(turns?|round|attacked|freed|floats|hand|hand_size|secret_peeks|wanted|hit|hits_after"
    r"|flesh|serious|suffers|carries|threats|dice|best_shot|stones_to_heal)(\.|$)"
)
every_game = pytest.mark.parametrize("game", list(GAMES))


def short(game):
    return getattr(secrets_of(GAMES[game]), "SHORT", {})


def endings(table):
    """Each agent's last reward, and whether it was terminated or truncated."""
    seen = {}
    for agent in table.agent_iter():
        _, reward, terminated, truncated, _ = table.last()
        seen[agent] = reward, terminated, truncated
        table.step(None)
    return seen
