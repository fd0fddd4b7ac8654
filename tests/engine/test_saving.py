import json
from itertools import islice
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import standoff
from standoff.registry import GAMES
from standoff.testing.playing import decisions, play_out, viewers

STORED = sorted((Path(__file__).parents[1] / "data").glob("match-*.json"))


def mid_game(game="bang", preset=None, moves=40):
    match = standoff.new_match(game, seed=3, preset=preset)
    list(islice(decisions(match, 3), moves))
    return match


@pytest.mark.parametrize("path", STORED, ids=lambda path: path.stem)
def test_matches_saved_by_earlier_releases_open_and_finish(path):
    """These files are never rewritten. A new format adds files beside them."""
    match = standoff.load_match(path.read_bytes())
    assert match.view(None).decisions == json.loads(path.read_text())["decisions"] > 0
    assert play_out(match).result.finished


def test_every_game_has_stored_matches_both_finished_and_not():
    saves = [json.loads(path.read_text()) for path in STORED]
    stored = {(saved["game"], saved["result"] is None) for saved in saves}
    assert stored == {(game, goes_on) for game in GAMES for goes_on in (True, False)}


def test_a_newer_format_is_refused():
    saved = {**json.loads(mid_game().save()), "format": 99, "novelty": True}
    with pytest.raises(standoff.SaveError, match="format 99 by a newer Standoff"):
        standoff.load_match(json.dumps(saved))


@pytest.mark.parametrize("text", ["", "[]", "{}", '{"format": 1}', b"\xff\xfe", "[" * 99999])
def test_what_is_no_saved_match_is_refused(text):
    with pytest.raises(standoff.SaveError, match="damaged"):
        standoff.load_match(text)


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("record-1-shotgun.json", "the record of a game, and not a saved match. `standoff verify`"),
        ("table-1-lastcard.json", "an exported table"),
        ("checkpoint-1-compare.json", "a lab checkpoint"),
        ("database-0005.db", "a database"),
    ],
)
def test_another_of_our_files_is_called_what_it_is(name, kind):
    with pytest.raises(standoff.SaveError, match=f"This is {kind}"):
        standoff.load_match((STORED[0].parent / name).read_bytes())


def test_a_save_that_was_parsed_is_refused_by_its_type():
    with pytest.raises(standoff.SaveError, match="JSON text, not a dict"):
        standoff.load_match(json.loads(mid_game().save()))


def test_a_save_survives_an_editor():
    match = mid_game()
    text = "\ufeff" + json.dumps(json.loads(match.save()), indent=2).replace("\n", "\r\n")
    assert standoff.load_match(text).save() == match.save()


def places(node):
    for key, value in node.items() if isinstance(node, dict) else enumerate(node):
        yield node, key
        if isinstance(value, dict | list):
            yield from places(value)


SAVES = [
    mid_game(game.id, preset, moves).save()
    for game in GAMES.values()
    for preset in game.setup.presets
    for moves in (3, 40)
]


@settings(max_examples=400)
@given(st.sampled_from(SAVES), st.randoms(use_true_random=False))
def test_a_damaged_save_is_refused_or_still_plays(text, rng):
    saved = json.loads(text)
    part = rng.choice([saved, saved["steps"] or saved, saved["position"]])
    node, key = rng.choice(list(places(part)))
    other, other_key = rng.choice(list(places(json.loads(text))))
    if rng.random() < 0.2:
        del node[key]
    else:
        node[key] = rng.choice([None, -1, 0, 1, 3, 50, True, "x", [], other[other_key]])
    try:
        match = standoff.load_match(json.dumps(saved))
    except standoff.SaveError:
        return
    assert all(match.view(viewer) for viewer in viewers(match))
    assert play_out(match).result is not None
