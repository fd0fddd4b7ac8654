"""Compiles the hot modules with mypyc in a scratch copy, and tests the rules that way.

With --bench, it runs the engine benchmark on the compiled copy too.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]

# The toy game subclasses the engine's classes, which cannot be done once they are compiled.
TESTS = ["tests/engine", "--ignore", "tests/engine/test_open_moves.py"]
TESTS += [f"tests/{data.parent.name}" for data in ROOT.glob("src/standoff/games/*/data.toml")]
# PLAY below covers the bots.
TESTS += ["--ignore-glob", "*/test_heuristic.py"]
# Unoptimised C builds several times faster, and only a benchmark can tell.
OPTIMISE = "3" if "--bench" in sys.argv else "0"
PLAY = """
import standoff.games
from msgspec.structs import replace
from standoff.lab.simulate import Plan, simulate
for game in standoff.games.GAMES.values():
    for preset in game.presets:
        bots = ("heuristic", "random")
        games = 3 if game.id == "gunfight" else 40  # about as many decisions
        plan = Plan(game=game.id, players=4, games=games, bots=bots, seed=1, preset=preset)
        print(replace(simulate(plan), seconds=0))
"""


def python(source: Path, *arguments: str) -> str:
    done = subprocess.run(
        [sys.executable, *arguments],
        cwd=source if arguments[:2] == ("-m", "mypyc") else ROOT,
        env={**os.environ, "PYTHONPATH": str(source), "MYPYC_OPT_LEVEL": OPTIMISE},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    if done.returncode:
        sys.exit(done.stdout)
    return done.stdout


def main() -> None:
    with TemporaryDirectory() as folder:
        source = Path(folder)
        shutil.copytree(ROOT / "src" / "standoff", source / "standoff")
        modules = sorted(source.rglob("*.py"))
        hot = [path for path in modules if path.read_text("utf-8").startswith("# Hot:")]
        python(source, "-m", "mypyc", *(str(path.relative_to(source)) for path in hot))
        python(source, "-c", "from tests.support.playing import COMPILED; assert COMPILED")
        if python(source, "-c", PLAY) != python(ROOT / "src", "-c", PLAY):
            sys.exit("A seed gives different games when compiled.")
        print(f"Compiled {len(hot)} modules; seeds give the same games.")
        print(
            python(source, "-m", "pytest", "-q", "-p", "no:cacheprovider", *TESTS).splitlines()[-1]
        )
        if "--bench" in sys.argv:
            print(python(source, "benchmarks/engine.py"))


if __name__ == "__main__":
    main()
