"""A stored game names its built-in pack, and a stored pack leaves out defaults. Neither changes.

`packs-*.json` was written by `released`, and like all in `tests/data` is never rewritten.
"""

import json
from pathlib import Path

import pytest

from standoff.engine.packs.export import json_schema
from standoff.engine.packs.numbers import with_numbers
from standoff.registry import GAMES
from standoff.tables.record.check_moves import within

STORED = sorted((Path(__file__).parents[1] / "data").glob("packs-*.json"))


def released(packs):
    """Each built-in pack with its defaults, and the default of each key of each effect."""
    effects = {
        keys["do"]["enum"][0]: {key: one.get("default") for key, one in keys.items()}
        for part in json_schema(packs)["$defs"].values()
        if "do" in (keys := part.get("properties", {}))
    }
    built_in = {name: with_numbers(packs.load(name), {}) for name in packs.built_in}
    return json.loads(json.dumps({"packs": built_in, "effects": effects}))


@pytest.mark.parametrize("path", STORED, ids=lambda path: path.stem)
def test_released_packs_and_defaults_never_change(path):
    for game, stored in json.loads(path.read_text("utf-8")).items():
        packs = GAMES[game].setup.packs
        today = released(packs)
        assert within(stored, today) == stored
        for name, pack in stored["packs"].items():
            for section in packs.sections:
                assert list(today["packs"][name][section]) == list(pack[section])
