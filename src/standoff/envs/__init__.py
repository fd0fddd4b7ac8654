"""Each game as a PettingZoo environment. See docs/guide/research.md."""

from importlib.util import find_spec

if find_spec("pettingzoo") is None:
    raise ModuleNotFoundError(
        "standoff.envs needs PettingZoo, which is in the extra rl. "
        'Run pip install ".[rl]" in a clone of Standoff, or pip install pettingzoo.',
        name="pettingzoo",
    )

from standoff.envs.environment import Environment

__all__ = ["Environment", "env"]

env = Environment
"""PettingZoo's usual name for an environment's constructor."""
