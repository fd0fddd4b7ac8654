"""The costliest files inside our limits play in a process whose time and memory are capped."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.games.gunfight.worst import SCENARIOS
from tests.support.tiers import slow_except

# Each takes a few seconds and under 100 MB. The caps catch a change in the order of growth.
CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
resource.setrlimit(resource.RLIMIT_DATA, (250 << 20, 250 << 20))

import standoff
from tests.games.gunfight.worst import PACK, SCENARIOS, TABLES

rules = {"scenario": SCENARIOS[sys.argv[1]], "figures": 5, "quick_start": True}
rules |= {"pack": PACK} if sys.argv[2] == "pack" else {"tables": TABLES}
match = standoff.new_match("gunfight", 6, seed=1, rules=rules)
bot = standoff.new_bot("heuristic", "gunfight", seed=1)
while match.state.decisions < 14:
    seat = match.waiting[0]
    view = match.view(seat)
    match.game.describe(view), match.game.board.aids(view)
    match.play(seat, bot.choose(view, match.options(seat)))
print(standoff.load_match(match.save()).state.decisions)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs resource limits")
@pytest.mark.parametrize("file", slow_except(["tables", "pack"], "tables"))
@pytest.mark.parametrize("name", slow_except(SCENARIOS, "town"))
def test_a_crowded_map_plays_under_caps_on_time_and_memory(name, file):
    command, root = [sys.executable, "-c", CAPPED, name, file], Path(__file__).parents[3]
    done = subprocess.run(command, cwd=root, capture_output=True, text=True)
    assert done.stdout == "14\n", done.stderr
