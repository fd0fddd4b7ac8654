"""`standoff play`, which has the same levels, hints and fallbacks as a table."""

import re
from types import SimpleNamespace

from typer.testing import CliRunner

from standoff.bots import BOTS
from standoff.cli import make_app, play


def played(*flags, typed):
    command = ["play", "shotgun", "--players", "2", "--seat", "1", "--seed", "3", *flags]
    done = CliRunner().invoke(make_app(command), [*command, "--set", "health=2"], input=typed)
    assert done.exit_code == 0, done.output
    return done.output


def test_a_hint_gives_the_numbers_of_rated_moves_and_a_hard_bot_plays_on(monkeypatch):
    monkeypatch.setattr(play, "HINT_SECONDS", 0.05)
    monkeypatch.setattr(play, "HARD_SECONDS", 0.01)
    said = played("--bots", "hard", typed="hint\nhint\n" + "1\n" * 200)
    menu, first, second = said.split("Your move: ")[:3]
    rated = re.findall(r"(\d+\. .+): about \d\d?%", first)
    assert rated and all(move in menu for move in rated)
    assert first == second
    assert "The seed was 3." in said and "You leave" not in said


def test_a_bot_that_raises_does_not_end_the_game(monkeypatch, caplog):
    monkeypatch.setitem(BOTS, "careless", lambda *_: SimpleNamespace(choose=lambda *_: 1 / 0))
    assert "You leave" not in played("--bots", "easy", typed="1\n" * 200)
    assert "ZeroDivisionError" in caplog.text


def test_a_hint_that_raises_does_not_end_the_game(monkeypatch, caplog):
    monkeypatch.setattr(play.fallback, "advise", lambda *_: 1 / 0)
    said = played(typed="hint\n" + "1\n" * 200)
    assert "A bot suggests: " in said and "You leave" not in said
    assert "ZeroDivisionError" in caplog.text
