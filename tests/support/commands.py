"""Runs the `standoff` command in this process."""

import io
import sys
from types import SimpleNamespace

import pytest

from standoff.cli import main


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Runs a command in a folder of its own, and checks its exit status unless that is None."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())  # naming your own bot adds the folder to it
    monkeypatch.setenv("STANDOFF_DB", str(tmp_path / "standoff.db"))
    monkeypatch.setenv("STANDOFF_PUBLIC_URL", "http://127.0.0.1:8000")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.delenv("STANDOFF_EXPIRE", raising=False)

    def run(*arguments, typed="", terminal=False, status=0):
        data = typed if isinstance(typed, bytes) else typed.encode()
        stdin = io.TextIOWrapper(io.BytesIO(data), "utf-8")
        stdin.isatty = lambda: terminal
        monkeypatch.setattr(sys, "argv", ["standoff", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", stdin)
        with pytest.raises(SystemExit) as stopped:
            main()
        out, err = (text.replace("\u200b", "") for text in capsys.readouterr())
        assert status in (None, stopped.value.code), out + err
        return SimpleNamespace(out=out, err=err, status=stopped.value.code)

    return run
