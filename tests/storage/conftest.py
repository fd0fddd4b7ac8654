import shutil

import pytest

from tests.storage.stored import TODAY
from tests.support.commands import run  # noqa: F401
from tests.support.hosting import clock, either_server, empty_database, server  # noqa: F401


@pytest.fixture
def full(tmp_path):
    """The database that commands use unless told otherwise, with tables of every kind."""
    return shutil.copyfile(TODAY, tmp_path / "standoff.db")


@pytest.fixture
def given(tmp_path):
    """A backup of such a database."""
    return shutil.copyfile(TODAY, tmp_path / "given.db")
