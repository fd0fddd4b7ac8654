"""`standoff play`, which has the same levels, hints and fallbacks as a table."""

import re
from types import SimpleNamespace

import pytest

from standoff.bots import BOTS
from standoff.cli import play
from standoff.registry import GAMES

SHOVE = """
class Shove:
    def __init__(self):
        self.seats = set()
    def choose(self, view, options):
        self.seats.add(view.seat)
        print("shoving for", len(self.seats))
        return str(options[-1])
"""


@pytest.fixture
def played(run):
    duel = ["shotgun", "--players", 2, "--seat", 1, "--seed", 3, "--set", "health=2"]
    return lambda *flags, typed: run("play", *duel, *flags, typed=typed).out


@pytest.mark.parametrize("game", GAMES)
def test_play_goes_to_the_end(run, game):
    typed = "fly\n999\n" + "1\n" * 3000
    text = run("play", game, "--seed", 3, "--name", "[bold]Al", typed=typed).out
    assert '"fly" is not a move' in text or 'called "fly"' in text
    assert "The moves are numbered 1 to" in text
    assert "You are [bold]Al" in text
    assert text.splitlines()[-1].endswith("The seed was 3.")
    assert "You leave" not in text


def test_play_shows_no_secrets_and_lets_you_leave(run):
    flags = ["--seed", 3, "--seat", 1, "--preset", "table", "--set", "draft=random"]
    text = run("play", "bang", *flags).out
    assert text.count("4 hidden cards") == 6
    assert "Outlaw," not in text
    assert "You leave the table" in text


def test_each_seat_has_its_own_copy_of_your_bot(run, tmp_path):
    (tmp_path / "shoving.py").write_text(SHOVE)
    done = run("play", "outlaws", "--seed", 3, "--bots", "shoving:Shove", typed="1\n" * 999)
    assert done.err == "" and "You leave" not in done.out
    assert "shoving for 1" in done.out and "shoving for 2" not in done.out


@pytest.mark.parametrize(
    ("module", "answer", "cause"),
    [
        ("dancing", "'dance'", '"dance"'),
        ("dividing", "1 / 0", "ZeroDivisionError: division by zero (dividing.py, line 8)"),
        ("planning", "'joker next'", "A setting is not a move."),
    ],
)
def test_play_stops_at_your_bots_fault(run, tmp_path, module, answer, cause):
    (tmp_path / f"{module}.py").write_text(SHOVE.replace("str(options[-1])", answer))
    flags = ["--seed", 3, "--seat", 2, "--bots", f"{module}:Shove"]
    [said] = run("play", "gunfight", *flags, status=2).err.splitlines()
    assert f"The bot {module}:Shove failed" in said and "in seat 1 at decision 1." in said
    assert cause in said


def test_a_hint_gives_the_numbers_of_rated_moves_and_a_hard_bot_plays_on(played, monkeypatch):
    monkeypatch.setattr(play, "HINT_SECONDS", 0.05)
    monkeypatch.setattr(play, "HARD_SECONDS", 0.01)
    said = played("--bots", "hard", typed="hint\nhint\n" + "1\n" * 200)
    menu, first, second = said.split("Your move: ")[:3]
    rated = re.findall(r"(\d+\. .+): about \d\d?%", first)
    assert rated and all(move in menu for move in rated)
    assert first == second
    assert "The seed was 3." in said and "You leave" not in said


def test_a_bot_that_raises_does_not_end_the_game(played, monkeypatch, caplog):
    monkeypatch.setitem(BOTS, "careless", lambda *_: SimpleNamespace(choose=lambda *_: 1 / 0))
    assert "You leave" not in played("--bots", "easy", typed="1\n" * 200)
    assert "ZeroDivisionError" in caplog.text


def test_a_hint_that_raises_does_not_end_the_game(played, monkeypatch, caplog):
    monkeypatch.setattr(play.fallback, "advise", lambda *_: 1 / 0)
    said = played(typed="hint\n" + "1\n" * 200)
    assert "A bot suggests: " in said and "You leave" not in said
    assert "ZeroDivisionError" in caplog.text
