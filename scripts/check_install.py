"""Installs the last commit into an empty venv in each way that people do, and uses it."""

import os
import random
import subprocess
import sys
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.check_compiled import check_same_games, run
from tests.support.serving import Server, TableClient

ROOT = Path(__file__).resolve().parents[1]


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
        for file in [*package.glob("server/web/**/*.*"), *package.glob("games/*/board/*")]:
            server.http.get(f"/static/{file.relative_to(package).as_posix()}").raise_for_status()
        for game in server.http.get("/api/games").json():
            server.http.get(f"/api/games/{game['id']}").raise_for_status()
            TableClient(server, ["Ann"], game=game["id"]).start().finish(random.Random(1))
    print("It serves its page, and plays every game to the end.", flush=True)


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

        pip(programs, "wheel", "--no-deps", "--wheel-dir", scratch, clone, CC="no-such-compiler")
        (wheel,) = scratch.glob("*-py3-none-any.whl")
        pip(programs, "install", "--no-deps", "--force-reinstall", wheel)
        check_build(programs, "uncompiled", "from a wheel built with no C compiler")
        check_same_games(compiled, run(programs / "python", clone / "scripts" / "seeded_games.py"))

        pip(programs, "install", "--no-deps", "--force-reinstall", "--editable", clone)
        check_build(programs, "uncompiled", "as editable")
        if binaries := list(clone.rglob("*.so")):
            sys.exit(f"An editable install left a binary beside the source: {binaries[0]}")


if __name__ == "__main__":
    main()
