"""Compiles the hot modules in a scratch copy, and tests the rules that way."""

import os
import shutil
import subprocess
import sys
from itertools import zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]

TESTS = ["tests/engine", "tests/bots", "tests/games", "tests/examples/test_new_game.py"]
# These play many games, and tests/bots runs the same code.
TESTS += ["--ignore-glob", "*/test_heuristic.py"]


def run(*command: str | Path, source: Path | None = None) -> str:
    """With `source`, Python finds the package there, whatever is installed."""
    done = subprocess.run(
        command,
        cwd=ROOT,
        env={**os.environ, "PYTHONPATH": str(source or "")},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    if done.returncode:
        sys.exit(done.stdout)
    return done.stdout


def check_same_games(compiled: str, uncompiled: str) -> None:
    for one, other in zip_longest(compiled.splitlines(), uncompiled.splitlines(), fillvalue=""):
        if one != other:
            sys.exit(f"A seed gives another game when compiled: {other.partition('|')[0]}")
    print(f"{len(compiled.splitlines())} seeded games are the same, compiled or not.")


def main() -> None:
    with TemporaryDirectory() as name:
        copy, python = Path(name), sys.executable
        shutil.copytree(ROOT / "src" / "standoff", copy / "standoff")
        # Unoptimised C builds several times faster. `check_install` tries the real thing.
        print(run(python, "scripts/compile_hot.py", "-O0", copy).splitlines()[-1])
        run(
            python, "-c", "from standoff.engine.build import COMPILED; assert COMPILED", source=copy
        )
        check_same_games(
            run(python, "scripts/seeded_games.py", source=copy),
            run(python, "scripts/seeded_games.py", source=ROOT / "src"),
        )
        tested = run(python, "-m", "pytest", "-q", "-p", "no:cacheprovider", *TESTS, source=copy)
        print(tested.splitlines()[-1])


if __name__ == "__main__":
    main()
