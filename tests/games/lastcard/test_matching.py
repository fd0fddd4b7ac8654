import pytest

from tests.games.lastcard.scene import cards, scene


@pytest.mark.parametrize(
    ("top", "card"),
    [
        *[("7s", card) for card in ("2s", "7b", "6c", "8h", "Jb", "Oc", "Bs", "Xs", "Rs")],
        *[("Bs", card) for card in ("Bb", "4s", "Rs", "Jh")],
        ("Xs", "Xh"),
        ("Rs", "Rc"),
    ],
)
def test_what_follows(top, card):
    game = scene(top, card, 3)
    assert f"play {cards(card)[0]}" in game.ann.options


@pytest.mark.parametrize(
    ("top", "card"),
    [("7s", "5b"), ("7s", "9b"), ("10s", "1b"), ("1s", "10b"), ("7s", "Bb"), ("Bs", "Xb")],
)
def test_what_does_not(top, card):
    scene(top, card, 3).ann.cannot(f"play {cards(card)[0]}", "does not follow")


def test_a_refusal_gives_the_legal_range():
    ann = scene("7s", "2b 3b", 3).ann
    ann.cannot("play 2b", "You need Stars, any 6, any 7, any 8, any Jack or any Outlaw.")
    ann.cannot("play 7 of Boots", "You do not hold the 7 of Boots.")


def test_one_above_or_below_can_be_turned_off():
    game = scene("7s", "6b 7b 8b 2s", 3, neighbours=False)
    assert game.ann.options == ["play 2 of Stars", "play 7 of Boots", "draw"]


def test_a_set_starts_with_a_match_and_its_last_card_is_the_new_top():
    game = scene("9s", "4s 4b 4c 4h 1b 2b", 3)
    game.ann.cannot("play 4b and 4s", "A set must start with a card that matches.")
    game.ann.says("play 4s, 4h, 4b, 4c")
    assert game.ann.holds("1b 2b")
    assert game.state.discards == cards("9s 4s 4b 4h 4c")


def test_every_set_is_offered_once():
    options = scene("9s", "4s 4b 4c 4h 1b 2b", 3).ann.options
    assert [sum(o.count(" of ") == size for o in options) for size in (1, 2, 3, 4)] == [1, 3, 6, 3]


def test_only_different_cards_of_one_number_make_a_set():
    ann = scene("9s", "4s 5s Rs Rb", 3).ann
    ann.cannot("play 4s and 5s", "Only number cards of one number")
    ann.cannot("play Reverse of Stars and Reverse of Boots", "Only number cards")
    ann.cannot("play 4s and 4s", "the same card twice")
