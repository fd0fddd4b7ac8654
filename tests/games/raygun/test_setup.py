"""The data, the rules page, house rules, move texts and damaged saves."""

import json
import re

import pytest

import standoff
from standoff.games.raygun.game import RAYGUN
from standoff.games.raygun.model.data import DATA, WEAPONS
from standoff.games.raygun.rules.abilities import ABILITIES
from tests.games.raygun.scene import IRON, Scene


def test_every_weapon_has_its_own_ability_and_picture():
    art = (RAYGUN.folder / "board" / "art.svg").read_text()
    assert ABILITIES.keys() == WEAPONS.keys()
    assert len({weapon.ability for weapon in DATA.weapons}) == len(WEAPONS) >= 18
    assert sum(weapon.copies for weapon in DATA.weapons) >= 36
    for weapon in DATA.weapons:
        assert f'id="{weapon.key.replace("_", "-")}"' in art
        assert weapon.invented
        assert 1000 <= weapon.power <= 10_000 and 0 <= weapon.deflector <= 9
        assert 8 <= weapon.power // 1000 + weapon.deflector <= 11
        assert not weapon.amount or f"{weapon.amount:,}" in weapon.ability


def test_the_rules_page_agrees_with_the_data():
    page, rules = RAYGUN.rules_page(), RAYGUN.house_rules(2)
    assert re.findall(r"^\| .*\d,000, \d.*", page, re.MULTILINE) == [
        f"| {w.name} | {w.power:,}, {w.deflector} | {w.stage} | {w.ability} |" for w in DATA.weapons
    ]
    (copies,) = {weapon.copies for weapon in DATA.weapons}
    for fact in (
        f"{DATA.shields} shields and {DATA.crystals} crystals",
        f"dealt {DATA.cards_dealt} weapons",
        f"switch targets {rules.re_aims} times, taunt {DATA.taunts.each_round} times",
        f"After {rules.overtime} moves a player",
        f"{copies} copies of each",
        f"{DATA.deflector_unit:,}. Otherwise",
    ):
        assert fact in " ".join(page.split())


def test_a_deck_that_cannot_be_played_is_refused():
    with pytest.raises(standoff.SetupError, match="needs 50 weapons, and the deck has 40"):
        standoff.new_match("raygun", 10, rules={"cards_dealt": 5})
    parasols = {weapon.key: 0 for weapon in DATA.weapons} | {"parasol": 20}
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
