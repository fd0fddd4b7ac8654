"""Installs the last commit into an empty venv in each way that people do, and uses it."""

import os
import random
import subprocess
import sys
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.check_compiled import ROOT, check_same_games, run
from tests.support.serving import Server, TableClient

PLUG_IN_TESTS = "tests/examples/test_new_game.py"
# Between them, these call every library that we depend on.
LIBRARY_TESTS = [
    "tests/cli/test_commands.py",
    "tests/cli/test_files.py",
    "tests/envs/test_interface.py",
    "tests/storage/test_backups.py",
    "tests/lab/test_cluster.py",
    "tests/lab/test_reports.py",
    "tests/lab/test_statistics.py",
    "tests/server/test_address.py",
    "tests/server/test_connections.py",
    "tests/storage/test_database.py",
    "tests/server/test_websocket.py",
    "tests/server/test_metrics.py",
    "tests/server/test_routes.py",
]


def pip(programs: Path, *arguments: str | Path, **variables: str) -> None:
    command = [programs / "python", "-m", "pip", "--quiet", "--disable-pip-version-check"]
    settings = {"STANDOFF_COMPILE": "", "PYTHONPATH": "", **variables}
    subprocess.run([*command, *arguments], env={**os.environ, **settings}, check=True)


def check_build(programs: Path, build: str, how: str) -> None:
    version = run(programs / "standoff", "--version").strip()
    if not version.endswith(f"({build})"):
        sys.exit(f"Installed {how}, it should be {build}, and it says: {version}")
    print(f"Installed {how}: {version}", flush=True)


def serves_every_game(programs: Path, folder: Path) -> None:
    folder.mkdir()
    with Server(folder, command=[programs / "standoff"]) as server:
        package = ROOT / "src" / "standoff"
        for file in [
            *package.glob("kit/*"),
            *package.glob("server/web/**/*.*"),
            *package.glob("games/*/board/*"),
        ]:
            server.http.get(f"/static/{file.relative_to(package).as_posix()}").raise_for_status()
        for game in server.http.get("/api/games").json():
            server.http.get(f"/api/games/{game['id']}").raise_for_status()
            TableClient(server, ["Ann"], game=game["id"]).start().finish(random.Random(1))
    print("It serves its page, and plays every game to the end.", flush=True)


def runs_a_plug_in(programs: Path, clone: Path) -> None:
    """The tests try the example's board, bots, lab, desk and environment as it is installed."""
    pip(programs, "install", clone / "examples" / "new_game", "pytest", "hypothesis", "pettingzoo")
    subprocess.run([programs / "pytest", "-q", PLUG_IN_TESTS], cwd=clone, check=True)
    pip(programs, "uninstall", "--yes", "standoff-liar")
    print("The example plug-in runs beside it.", flush=True)


def works_with_the_lowest_versions(clone: Path, folder: Path) -> None:
    programs = folder / "bin"
    venv.create(folder)
    uv = [Path(sys.executable).with_name("uv"), "pip", "install", "--python", folder]
    run(*uv, "-r", clone / "requirements-lowest.txt", "hypothesis", "--editable", clone)
    print("Installed with the lowest versions that pyproject.toml allows.", flush=True)
    serves_every_game(programs, folder / "served")
    # Older PettingZoo's own checks warn of any action mask outside its own games.
    options = ["-q", "--disable-warnings", "-k", "not pettingzoo_s_own_checks"]
    subprocess.run([programs / "pytest", *options, *LIBRARY_TESTS], cwd=clone, check=True)


def starts_before_it_is_compiled(clone: Path, scratch: Path) -> None:
    # The real optimiser has had its turn above, and takes minutes.
    compiler = scratch / "quick-cc"
    compiler.write_text('#!/bin/sh\nexec cc "$@" -O0 -fno-lto\n')
    compiler.chmod(0o755)
    make = ["make", "-C", clone, f"PYTHON={sys.executable}", f"CC={compiler}", "STANDOFF_COMPILE="]
    run(*make, "run", "ARGS=--help")
    check_build(clone / ".venv-run" / "bin", "uncompiled", "by make run")
    run(*make, "compiled")  # waits for the build that is under way
    check_build(clone / ".venv-run" / "bin", "compiled", "by make run, once its build has ended")


def main() -> None:
    with TemporaryDirectory() as name:
        scratch = Path(name)
        programs, clone = scratch / "venv" / "bin", scratch / "clone"
        venv.create(programs.parent, with_pip=True)
        run("git", "clone", "--quiet", ROOT, clone)

        pip(programs, "install", f"git+{ROOT.as_uri()}")
        check_build(programs, "compiled", "from a git URL")
        serves_every_game(programs, scratch / "served")
        compiled = run(programs / "python", clone / "scripts" / "seeded_games.py")
        runs_a_plug_in(programs, clone)

        pip(programs, "wheel", "--no-deps", "--wheel-dir", scratch, clone, CC="no-such-compiler")
        (wheel,) = scratch.glob("*-py3-none-any.whl")
        pip(programs, "install", "--no-deps", "--force-reinstall", wheel)
        check_build(programs, "uncompiled", "from a wheel built with no C compiler")
        check_same_games(compiled, run(programs / "python", clone / "scripts" / "seeded_games.py"))

        pip(programs, "install", "--no-deps", "--force-reinstall", "--editable", clone)
        check_build(programs, "uncompiled", "as editable")
        if binaries := list(clone.rglob("*.so")):
            sys.exit(f"An editable install left a binary beside the source: {binaries[0]}")

        starts_before_it_is_compiled(clone, scratch)
        works_with_the_lowest_versions(clone, scratch / "lowest")


if __name__ == "__main__":
    main()
