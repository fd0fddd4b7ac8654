import re
import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from packaging.version import Version

from scripts import check_compiled, check_install

ROOT = Path(__file__).resolve().parents[2]
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))


def test_wheels_are_compiled_by_the_mypy_that_the_tests_use():
    needs = PYPROJECT["build-system"]["requires"]
    assert re.search(r"^mypy==\S+", (ROOT / "requirements-dev.txt").read_text(), re.M)[0] in needs


def test_the_lowest_versions_tested_are_the_lowest_allowed():
    pins = re.findall(r"^(\S+)==(\S+)", (ROOT / "requirements-lowest.txt").read_text(), re.M)
    pinned = {name: Version(version) for name, version in pins}
    extras = PYPROJECT["project"]["optional-dependencies"]
    optional = [need for extra, needs in extras.items() if extra != "dev" for need in needs]
    needs = map(Requirement, [*PYPROJECT["project"]["dependencies"], *optional])
    bounds = {need.name: Version(next(iter(need.specifier)).version) for need in needs}
    assert bounds == {name: pinned.get(name) for name in bounds}


def test_the_slow_checks_name_tests_that_exist():
    named = [*check_compiled.TESTS, *check_install.LIBRARY_TESTS, check_install.PLUG_IN_TESTS]
    assert [path for path in named if path[:6] == "tests/" and not (ROOT / path).exists()] == []
