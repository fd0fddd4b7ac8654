"""Each game as a PettingZoo environment. See docs/guide/research.md."""

from collections.abc import Mapping
from importlib.util import find_spec

if find_spec("pettingzoo") is None:
    raise ModuleNotFoundError(
        "standoff.envs needs PettingZoo, which is in the extra rl. "
        'Run pip install ".[rl]" in a clone of Standoff, or pip install pettingzoo.',
        name="pettingzoo",
    )

from standoff.envs.environment import Environment

__all__ = ["Environment", "env"]


def env(
    game: str,
    players: int | None = None,
    *,
    preset: str | None = None,
    rules: Mapping[str, object] | None = None,
    render_mode: str | None = None,
) -> Environment:
    """An AEC environment. `game` is an id, or an id with an ending like "_v1" to pin a version."""
    return Environment(game, players, preset=preset, rules=rules, render_mode=render_mode)
