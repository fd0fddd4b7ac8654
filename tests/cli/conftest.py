from functools import cache

import pytest
import typer.main

built_once = cache(typer.main.get_command)


@pytest.fixture(autouse=True)
def commands_are_built_once(monkeypatch):
    """Typer would read every command's signature again for each run, which is half its time."""
    monkeypatch.setattr(typer.main, "get_command", built_once)
