"""A stored game means the same in every later release.

Each `games-*.json` holds games that a release saved at the deal, the moves that it then
played, and where they led. Like all in `tests/data`, they are never rewritten.
"""

import json
from pathlib import Path

import pytest

import standoff
from standoff.tables.record.check_moves import within

DATA = Path(__file__).parents[1] / "data"
PLAYED = sorted(DATA.glob("games-*.json"))


@pytest.mark.parametrize("path", PLAYED, ids=lambda path: path.stem)
def test_a_stored_game_goes_on_under_the_rules_that_it_began_with(path):
    for game in json.loads(path.read_text("utf-8")):
        match = standoff.load_match(json.dumps(game["saved"]))
        for line in game["moves"]:
            seat, move = line.split(" ", 1)
            match.play(int(seat), move)
        saved = json.loads(match.copy().save())
        assert within(game["end"], saved) == game["end"]
        assert saved["revision"] == game["saved"].get("revision", 1)


def test_a_save_that_lacks_a_rule_does_not_get_todays_default():
    saved = json.loads(standoff.new_match("bang", rules={"life": 3}).save())
    del saved["rules"]["life"]
    with pytest.raises(standoff.SaveError, match="house rule life is missing"):
        standoff.load_match(json.dumps(saved))
