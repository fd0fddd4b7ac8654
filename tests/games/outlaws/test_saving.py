"""The engine's suite damages two early positions. This one damages every kind of question."""

import json
import random
from copy import deepcopy

import pytest

import standoff
from standoff.testing.playing import decisions, play_out, viewers
from tests.engine.test_saving import places


@pytest.mark.slow
def test_a_damaged_save_is_refused_or_still_plays():
    saves = {}
    for seed in range(12):
        match = standoff.new_match("outlaws", 3, seed=seed)
        for _ in decisions(match, seed):
            saves[tuple(step["step"] for step in match.view(None).steps)] = match.save()
        saves["over"] = match.save()
    assert len(saves) > 10
    rng = random.Random(1)
    for text in list(saves.values()) * 60:
        saved = json.loads(text)
        part = rng.choice([saved["steps"] or saved, saved["position"]])
        node, key = rng.choice(list(places(part)))
        other, other_key = rng.choice(list(places(part)))
        node[key] = rng.choice(
            [None, -1, 0, 1, 2, 50, True, False, "x", [], deepcopy(other[other_key])]
        )
        try:
            match = standoff.load_match(json.dumps(saved))
        except standoff.SaveError:
            continue
        assert all(match.view(viewer) for viewer in viewers(match))
        match.game.saving.check_state(play_out(match).state)
