"""A stored game means the same in every later release.

Each `games-*.json` holds games that a release saved at the deal, the moves that it then
played, and where they led. Like all in `tests/data`, they are never rewritten.
"""

import json
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import standoff
from standoff.registry import GAMES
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


def by_name(node):
    if isinstance(node, dict):
        return {key: by_name(value) for key, value in node.items()}
    if isinstance(node, list) and all(isinstance(one, dict) and "name" in one for one in node):
        return {one["name"]: by_name(one) for one in node}
    return node


@pytest.mark.parametrize(
    ("game", "released"), json.loads((DATA / "numbers-1.json").read_text()).items()
)
def test_numbers_that_a_save_does_not_hold_never_change(game, released):
    """To change one, make it a house rule with a `before`. Cards and keys may be added."""
    folder = GAMES[game].folder
    today = by_name(tomllib.loads((folder / "data.toml").read_text("utf-8")))
    assert within(released, today) == released


NEW_CARD = """
[[cards]]
name = "Gun 5"
key = "gun_5"
copies = 1
kind = "gun"
range = 5
help = "Your Shoots reach distance 5."
"""

OPEN_OLD_SAVES = """
import sys, standoff
assert standoff.new_match("bang").rules.cards.gun_5 == 1
for path in sys.argv[1:]:
    assert standoff.load_match(open(path, "rb").read()).rules.cards.gun_5 == 0
"""


def test_a_new_card_leaves_stored_games_as_they_were(tmp_path):
    shutil.copytree(Path(standoff.__file__).parent, tmp_path / "standoff")
    with (tmp_path / "standoff/games/bang/data.toml").open("a", encoding="utf-8") as file:
        file.write(NEW_CARD)
    saves = list(DATA.glob("match-1-bang-*.json"))
    assert saves
    subprocess.run([sys.executable, "-c", OPEN_OLD_SAVES, *saves], cwd=tmp_path, check=True)
