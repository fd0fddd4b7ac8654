"""Installs the last commit into empty venvs, from a wheel and a git URL, and serves a game."""

import random
import subprocess
import sys
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.serving import Server, TableClient

ROOT = Path(__file__).resolve().parents[1]
PIP = ["-m", "pip", "--quiet", "--disable-pip-version-check"]


def serves_a_game(folder: Path, requirement: str) -> None:
    venv.create(folder, with_pip=True)
    subprocess.run([folder / "bin" / "python", *PIP, "install", requirement], check=True)
    with Server(folder, command=[folder / "bin" / "standoff"]) as server:
        package = ROOT / "src" / "standoff"
        for file in [*package.glob("server/web/**/*.*"), *package.glob("games/*/board/*")]:
            server.http.get(f"/static/{file.relative_to(package).as_posix()}").raise_for_status()
        for game in server.http.get("/api/games").json():
            server.http.get(f"/api/games/{game['id']}").raise_for_status()
            TableClient(server, ["Ann"], game=game["id"]).start().finish(random.Random(1))
    print(f"Installed from a {folder.name}, it serves its page and plays to the end.")


def main() -> None:
    url = f"git+{ROOT.as_uri()}"
    with TemporaryDirectory() as name:
        scratch = Path(name)
        subprocess.run([sys.executable, *PIP, "wheel", "--no-deps", "-w", scratch, url], check=True)
        serves_a_game(scratch / "wheel", str(next(scratch.glob("*.whl"))))
        serves_a_game(scratch / "git-url", url)


if __name__ == "__main__":
    main()
