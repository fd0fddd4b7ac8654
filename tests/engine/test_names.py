"""Names that a reader could take for one another."""

import pytest

from standoff import SetupError, load_match, new_match
from standoff.engine.errors import AmbiguousMoveError
from standoff.engine.names import bot_names, find_seat, new_names
from standoff.registry import GAMES

CURLY, CYRILLIC = "O\u2019Neil", "B\u043eb"


@pytest.mark.parametrize(
    "names",
    [
        ("O'Neil", CURLY),
        ("O'Neil", "o\u02bcneil"),
        ("O'Neil", "O\u00b4Neil"),
        ("Bob", CYRILLIC),
        ("bob", "\u0412\u041e\u0412"),
        ("Ann", "\u0391nn"),
        ("Ann", "\U0001d400nn"),
        ("Ann", "\uff21n\u200bn\u3164"),
        ("Ann Lee", "Ann\u2800Lee"),
        ("Mary-Jo", "Mary\u2013Jo"),
        ("Al", "AI"),
        ("BOB", "B0B"),
        ("Zo\u00eb", "Zo\u0451"),
    ],
)
def test_look_alikes_are_refused_in_either_order(names):
    for pair in names, names[::-1]:
        with pytest.raises(SetupError, match="look too much alike"):
            new_names(pair)


def test_names_that_can_be_told_apart_sit_together():
    names = ("Ian", "Lan", "Eli", "Ell", "Zoe", "Zoë", "Нина", "Nina", "李", "王", "🤠", "🌵")
    assert new_names(names) == names


def test_no_bot_takes_a_players_look():
    assert bot_names(2, ["Dust\u0443"]) == ["Pearl", "Colt"]


@pytest.mark.parametrize("game", GAMES)
def test_no_new_game_has_them_and_a_stored_one_still_opens(game):
    others = ["Cy", "Dot"][: max(0, GAMES[game].setup.min_players - 2)]
    with pytest.raises(SetupError, match="look too much alike"):
        new_match(game, names=["O'Neil", CURLY, *others])
    saved = new_match(game, names=["O'Neil", "Other", *others]).save()
    assert load_match(saved.replace('"Other"', f'"{CURLY}"')).names[:2] == ["O'Neil", CURLY]


def test_a_name_is_found_as_it_looks_but_never_guessed():
    assert find_seat("Bob", ["Ann", CYRILLIC]) == find_seat(CURLY, ["ONeal", "O'Neil"]) == 1
    with pytest.raises(AmbiguousMoveError):
        find_seat("Bob", ["Bobby", CYRILLIC])
