"""Follows docs/extending/adding-a-game.md, taking each step from the page itself."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs/extending/adding-a-game.md").read_text(encoding="utf-8")
# One file or more for each thing that the guide promises, but for the browser, which is slow.
TESTS = [
    "tests/engine/test_contract.py",
    "tests/engine/test_secrets.py",
    "tests/engine/test_saving.py",
    "tests/envs/test_spaces.py",
    "tests/forum/test_games.py",
    "tests/lab/test_simulate.py",
    "tests/cli/test_commands.py",
    "tests/server/test_desk_posts.py",
]


def block(language):
    return dedent(re.search(rf"```{language}\n(.*?) *```", GUIDE, re.DOTALL)[1])


def test_the_guide_adds_a_game_that_passes_the_shared_tests(tmp_path):
    def run(*command):
        environment = {**os.environ, "PYTHONPATH": str(tmp_path / "src")}
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    for folder in "src", "tests", "examples":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)

    run(*block("sh").split())
    places = re.findall(r"\| `(\S+\.py)` \| (?:`(.+?)` )?\| `(.+?)` in `(\w+)` \|", GUIDE)
    assert len(places) == 3
    for path, imports, entry, name in places:
        with (tmp_path / path).open("a") as file:
            file.write(f"{imports}\n{name} |= {{{entry}}}\n")
    run(sys.executable, "-c", block("python"))

    report = run(sys.executable, "-m", "pytest", "-v", "-k", "liar or stored_matches", *TESTS)
    for path in TESTS:
        assert re.search(rf"{path}::\S*liar\S* PASSED", report), path
