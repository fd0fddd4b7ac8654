import io
import shutil
import sys
from types import SimpleNamespace

import pytest

from standoff.cli import main
from tests.storage.stored import TODAY
from tests.support.hosting import clock, either_server, empty_database, server  # noqa: F401


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """A command, in a folder of its own. With `answer`, someone is at the terminal."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("STANDOFF_DB", str(tmp_path / "standoff.db"))
    monkeypatch.delenv("STANDOFF_EXPIRE", raising=False)

    def run(*arguments, status=0, answer=None):
        typed = io.StringIO(answer)
        typed.isatty = lambda: answer is not None
        monkeypatch.setattr(sys, "argv", ["standoff", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", typed)
        with pytest.raises(SystemExit) as stopped:
            main()
        out, err = capsys.readouterr()
        assert stopped.value.code == status, out + err
        return SimpleNamespace(out=out, err=err)

    return run


@pytest.fixture
def full(tmp_path):
    """The database that commands use unless told otherwise, with tables of every kind."""
    return shutil.copyfile(TODAY, tmp_path / "standoff.db")
