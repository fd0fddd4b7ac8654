import re
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def test_wheels_are_compiled_by_the_mypy_that_the_tests_use():
    needs = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["build-system"]["requires"]
    assert re.search(r"^mypy==\S+", (ROOT / "requirements-dev.txt").read_text(), re.M)[0] in needs
