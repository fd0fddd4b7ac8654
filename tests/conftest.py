import os

import pytest
from hypothesis import settings

from tests.support.postgres import Cluster, programs

# The same examples on every run, and no verdict that depends on the clock.
settings.register_profile("standoff", deadline=None, derandomize=True, database=None)
settings.load_profile("standoff")


# Fixtures that start PostgreSQL or a browser. Tests that use one are left to `make test-all`.
SLOW_FIXTURES = {"postgres", "browser"}


def pytest_itemcollected(item):
    if SLOW_FIXTURES & set(item.fixturenames):
        item.add_marker("slow")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI nothing may go unchecked, so a skip is a failure."""
    report = yield
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"Skipped, and CI=true allows no skips: {report.longrepr[-1]}"
    return report


@pytest.fixture(scope="session")
def postgres():
    if programs() is None:
        pytest.skip("install PostgreSQL's server (on Debian: postgresql)")
    with Cluster() as cluster:
        yield cluster


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)])
def db(request, tmp_path):
    """An empty database of each kind in turn, as `--db` takes it."""
    if request.param == "sqlite":
        return str(tmp_path / "standoff.db")
    return request.getfixturevalue("postgres").new_database()
