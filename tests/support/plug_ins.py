"""Installing a plug-in without pip: a dist-info folder on the path is all that it takes."""

import os
import tomllib
from importlib.metadata import entry_points
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples" / "new_game"


def write_metadata(folder, package, games):
    info = folder / f"{package.replace('-', '_')}-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {package}\nVersion: 1.0\n")
    lines = [f"{name} = {value}\n" for name, value in games.items()]
    (info / "entry_points.txt").write_text("[standoff.games]\n" + "".join(lines))


def add_to_path(monkeypatch, *folders):
    """For the processes that a test starts."""
    for folder in folders:
        monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)


def install_example(monkeypatch, folder):
    """Unless pip has installed it, as scripts/check_install.py does."""
    if not entry_points(group="standoff.games", name="liar"):
        project = tomllib.loads((EXAMPLE / "pyproject.toml").read_text("utf-8"))["project"]
        write_metadata(folder, project["name"], project["entry-points"]["standoff.games"])
        add_to_path(monkeypatch, folder, EXAMPLE / "src")
