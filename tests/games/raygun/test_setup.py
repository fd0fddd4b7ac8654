"""The data, the rules page, house rules, move texts and damaged saves."""

import json

import pytest

import standoff
from standoff.games.raygun.game import RAYGUN
from standoff.games.raygun.model.constants import DEFLECTOR_UNIT, TAUNTS_A_ROUND
from tests.games.raygun.scene import IRON, WEAPONS, Scene


def test_every_weapon_has_its_own_ability_and_picture():
    cards = WEAPONS.values()
    assert len({card.abilities for card in cards}) == len(cards) >= 18
    assert len({card.icon for card in cards}) == len(cards)
    assert sum(card.copies for card in cards) >= 36
    for card in cards:
        assert card.invented
        assert 1000 <= card.power <= 10_000 and 0 <= card.deflector <= 9
        assert 8 <= card.power // 1000 + card.deflector <= 11


def test_the_rules_page_agrees_with_the_house_rules():
    rules = RAYGUN.house_rules(2)
    for fact in (
        f"{rules.shields} shields and {rules.crystals} crystals",
        f"dealt {rules.cards_dealt} weapons",
        f"switch targets {rules.re_aims} times, taunt {TAUNTS_A_ROUND} times",
        f"After {rules.overtime} moves a player",
        f"{DEFLECTOR_UNIT:,}. Otherwise",
    ):
        assert fact in " ".join(RAYGUN.rules_page(rules).split())


def test_a_deck_that_cannot_be_played_is_refused():
    with pytest.raises(standoff.SetupError, match="needs 50 weapons, and the deck has 40"):
        standoff.new_match("raygun", 10, rules={"cards_dealt": 5})
    parasols = dict.fromkeys(WEAPONS, 0) | {"Parasol": 20}
    with pytest.raises(standoff.SetupError, match="different power"):
        standoff.new_match("raygun", 2, rules={"weapons": parasols})


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("Choose the kazoo", "pick Doomsday Kazoo"),
        ("black hole", "pick Black Hole"),
        ("aim b", "aim at 2"),
        ("Switch to seat 3", "aim at 3"),
        ("I\u2019m ready!", "ready"),
        ("I fold.", "fold"),
        ("taunt", "taunt boast"),
        ("pass", "allow"),
        ("Allow  ALL", "allow all"),
    ],
)
def test_the_reader_is_forgiving(text, move):
    assert str(Scene(IRON, IRON, IRON).match.read(0, text)) == move


def test_the_reader_never_guesses():
    ann = Scene(IRON, IRON).ann
    ann.cannot("pick tr", "Tractor Beam or Trapdoor")
    ann.cannot("negaet", "Did you mean negate")
    ann.cannot("taunt rudely", "no taunt called")


@pytest.mark.parametrize(
    ("field", "value", "reason"),
    [
        ("crystals", 9, "began with 6"),
        ("shields", 3, "more than 2 shields"),
        ("weapon", "Parasol", "one of the weapons dealt"),
        ("target", 0, "cannot be aimed at"),
        ("answer", "stay", "have answered so"),
    ],
)
def test_a_damaged_save_is_refused(field, value, reason):
    saved = json.loads(Scene("Doomsday Kazoo", IRON).fire("bob ann").match.save())
    saved["position"]["players"][0][field] = value
    with pytest.raises(standoff.SaveError, match=reason):
        standoff.load_match(json.dumps(saved))
