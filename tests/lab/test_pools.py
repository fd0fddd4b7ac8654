"""Playing in worker processes."""

import subprocess
import sys
from contextlib import closing
from functools import partial

import pytest

from standoff.lab.execution.pools import ProcessPool

SCRIPT = """
import sys
import standoff

CHOICE = int(sys.argv[1])

class Mine:
    def choose(self, view, options):
        print("thinking")
        return options[CHOICE]

if GUARD:
    alone, shared = (
        standoff.simulate("shotgun", players=2, games=4, bots=Mine, seed=1, workers=workers)
        for workers in (1, 2)
    )
    print(alone.metrics == shared.metrics)
"""


def run_script(folder, guard, *command):
    (folder / "script.py").write_text(SCRIPT.replace("GUARD", guard))
    command = [sys.executable, *command, "-1"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=120)


@pytest.mark.parametrize("command", ["script.py", pytest.param("-mscript", marks=pytest.mark.slow)])
def test_a_bot_that_a_script_defines_plays_in_workers(tmp_path, command):
    done = run_script(tmp_path, "__name__ == '__main__'", command)
    assert done.stdout.endswith("True\n"), done.stderr
    assert "thinking" in done.stderr


@pytest.mark.slow
def test_a_script_with_no_guard_is_told_to_add_one(tmp_path):
    done = run_script(tmp_path, "True", "script.py")
    assert done.returncode == 1 and "start the run under `if __name__" in done.stderr


def test_a_bug_in_a_game_keeps_its_message_and_its_traceback():
    with closing(ProcessPool(1)) as pool, pytest.raises(ValueError, match="'ten'") as caught:
        pool.result(pool.submit(partial(int, "ten")))
    assert "Traceback" in caught.value.__notes__[0]
