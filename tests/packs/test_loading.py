"""The pack format, on a small vocabulary of its own."""

import tomllib
from pathlib import Path
from typing import Annotated, Literal

import pytest
from jsonschema import Draft202012Validator

from standoff.engine.errors import AmbiguousMoveError, SetupError
from standoff.engine.house_rules import HouseRules, Numbers
from standoff.engine.packs import export
from standoff.engine.packs.library import LONGEST_PACK, Packs
from standoff.engine.packs.model import Effect, Entry, Name, Pack, about
from standoff.engine.packs.names import Spellings

Amount = Annotated[int, about("How many.", 0, 9)]


class Heal(Effect, frozen=True, kw_only=True, tag="heal"):
    amount: Amount = 1
    who: Literal["me", "next_player"] = "me"


class Maybe(Effect, frozen=True, kw_only=True, tag="maybe"):
    then: tuple["Heal | Maybe", ...]

    def __post_init__(self):
        if not self.then:
            raise ValueError("A maybe needs an effect.")


class Card(Entry, frozen=True, kw_only=True):
    copies: Annotated[int, about("Copies.", 0, 20)]
    effects: tuple[Heal | Maybe, ...] = ()


class Hero(Entry, frozen=True, kw_only=True):
    holds: Name


class Box(Pack, frozen=True, kw_only=True):
    cards: dict[str, Card]
    heroes: dict[str, Hero]
    draws: Amount = 2


STANDARD = """
game = "toy"
name = "Standard"
[cards.Beer]
copies = 4
also = ["Ale"]
effects = [{ do = "heal" }]
[cards."Horse +1"]
copies = 2
key = "horse_plus"
[cards."Horse -1"]
copies = 1
[heroes.Ann]
holds = "Beer"
"""
BASE = 'game = "toy"\nextends = "standard"\n'


@pytest.fixture
def packs(tmp_path: Path):
    (tmp_path / "packs").mkdir()
    files = {
        "standard": STANDARD,
        "more": BASE + "cards.Beer.copies = 9",
        "less": BASE + 'cards."Horse -1".copies = 0',
        "egg": 'extends = "hen"',
        "hen": 'extends = "egg"',
    }
    for name, text in files.items():
        (tmp_path / f"packs/{name}.toml").write_text(text)
    references = {("heroes", "holds"): "cards"}
    return Packs("toy", tmp_path, Box, references=references, reserved=["end"], joiners=["on"])


def copies(pack):
    return {name: card.copies for name, card in pack.cards.items()}


def test_a_new_card_starts_as_a_copy_and_follows_the_old_ones(packs):
    pack = packs.load(BASE + 'cards.Gin.like = "Rum"\ncards.Rum = { like = "beer", copies = 1 }')
    assert list(copies(pack).items())[2:] == [("Horse -1", 1), ("Gin", 1), ("Rum", 1)]
    assert pack.cards["Gin"] == Card(copies=1, effects=(Heal(),))


def test_a_card_that_is_taken_out_lends_its_old_copies(packs):
    pack = packs.load(BASE + 'cards.Beer.copies = 0\ncards.Gin.like = "Beer"')
    assert (pack.cards["Beer"].copies, pack.cards["Gin"].copies) == (0, 4)


def test_a_renamed_card_keeps_its_place_and_all_that_names_it(packs):
    pack = packs.load(BASE + 'cards.Beer.name = "Пиво"\nheroes.Bob.holds = "beer"')
    assert next(iter(pack.cards.items())) == ("Пиво", Card(copies=4, effects=(Heal(),)))
    assert {hero.holds for hero in pack.heroes.values()} == {"Пиво"}


def test_two_cards_may_swap_names(packs):
    pack = packs.load(BASE + 'cards.Beer.name = "Horse -1"\ncards."Horse -1".name = "Beer"')
    assert copies(pack) == {"Horse -1": 4, "Horse +1": 2, "Beer": 1}
    assert pack.heroes["Ann"].holds == "Horse -1"


def test_a_replaced_section_holds_only_what_is_listed(packs):
    pack = packs.load(BASE + 'replace = "cards"\ncards.Mule.like = "Horse +1"\ncards.Beer = {}')
    assert copies(pack) == {"Mule": 2, "Beer": 4}


def test_a_pack_that_two_others_extend_is_applied_once(packs):
    pack = packs.load('extends = ["more", "less"]')
    assert copies(pack) == {"Beer": 9, "Horse +1": 2, "Horse -1": 0}


def test_case_and_separators_do_not_matter(packs):
    messy = (
        '\ufeffGame = "Toy"\r\nEXTENDS = "Standard"\r\n\r\n[Cards.BEER]\r\n'
        'Effects = { Do = "Heal", Who = "Next Player" }\r\nAlso = "Ale"'
    )
    clean = BASE + 'cards.Beer.effects = [{ do = "heal", who = "next_player" }]'
    assert packs.load(messy) == packs.load(clean)


@pytest.mark.parametrize("name", ["Hand Saw", "Иван", "Widow's Kiss", "No #1!"])
def test_a_heading_needs_no_quotation_marks(packs, name):
    assert packs.load(f"{BASE}[cards.{name} ] # new\ncopies = 3").cards[name].copies == 3


def test_a_shown_pack_loads_again(packs):
    pack = packs.load(
        BASE + 'cards."雷 <b>" = {copies=1, effects=[{do="maybe", then=[{do="heal"}]}]}'
    )
    assert packs.load(export.as_toml(pack)) == pack


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("cards.Beer.copys = 1", r'cards\.Beer: .*key called "copys". Did you mean copies\?'),
        ("crads.Beer.copies = 1", r"Did you mean cards\?"),
        ('cards.Beer.effects = [{do = "hael"}]', r"Beer\.effects\.1\.do: .*effect.*mean heal\?"),
        ('cards.Beer.effects = ["heal"]', 'write it as { do = "heal" }'),
        ("cards.Beer.effects = [{amount = 1}]", "key do is missing. It is heal or maybe"),
        ('cards.Beer.effects = [{do = "heal", who = "nxt_player"}]', "mean next_player"),
        ('cards.Beer.effects = [{do = "maybe", then = []}]', r"effects\.1: a maybe needs"),
        ("cards.Beer.copies = 21", r"Beer\.copies: .* from 0 to 20, not 21"),
        ('cards.Beer.copies = "2"', 'whole number from 0 to 20, not "2"'),
        ("cards.Beer.copies = true", "not true"),
        ("cards.Bier.effects = []", r"cards\.Bier: the key copies is missing"),
        ('cards.Gin.like = "Beeer"', r"cards\.Gin\.like: .*Did you mean Beer\?"),
        ('cards.A.like = "B"\ncards.B.like = "A"', "circle: A is like B is like A"),
        ('cards.Beer.like = "Beer"', "circle"),
        ("cards.Ale.copies = 1", r"Did you mean Beer\?"),
        ('cards.Ale.like = "Beer"', r'cards\.Ale: a move could not tell "Ale" from cards\.Beer'),
        ('cards."Gin!".copies = 1\ncards.gin.copies = 1', "could not tell"),
        ('cards.Beer.name = "Horse -1"', "two entries would be called"),
        ('cards."Beer on Tap".copies = 1', r'would read "Beer on Tap" as cards\.Beer'),
        ("cards.End.copies = 1", 'moves use the word "End"'),
        ("cards.12.copies = 1", "needs a letter"),
        ('cards."\\u202ex".copies = 1', "control character"),
        (f"cards.{'x' * 41}.copies = 1", "longer than 40"),
        ('cards.Gin = {copies = 1, key = "beer"}', "house rules know Beer as beer"),
        ('heroes.Ann.holds = "Bear"', r"heroes\.Ann\.holds: .*Did you mean Beer\?"),
        ('[[cards]]\nname = "Gin"', r"as in \[cards\.Name\]"),
        ("[cards.Dr. Who Else]", "Put a name in quotation marks"),
        ("[cards.Dr. Who]", r"cards\.Dr: there is no key called .Who"),
        ("cards.Bier.copies = 0", r"cards\.Bier: there is no such entry to change.*mean Beer"),
        ("cards.Beers.copies = 2", r"Did you mean Beer\?"),
        ('cards.Zzz.name = "Gin"', "no such entry to change"),
        ("cards.Beer.draws = 1", "draws belongs at the top of the file"),
        ("cards.Beer.copies = 1,000", "without commas"),
        ('cards.Beer.effects = [{do = "heal",\namount = 2}]', "on one line"),
        ("cards.Beer = 3", "must be a table of keys, not 3"),
        ("cards.Beer.effects = " + '{do="maybe", then=' * 30 + "[]" + "}" * 30, "too deeply"),
        ("\n".join(f"cards.c{n}.copies = 1" for n in range(198)), "201 entries, .* limit is 200"),
        ("\n".join(f"cards.c{n}.copies = 20" for n in range(100)), "limit is 2,000"),
        ("#" * LONGEST_PACK, "limit is 60,000"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_pack_is_refused_with_the_place_and_the_cause(packs, text, message):
    with pytest.raises(SetupError, match=message):
        packs.load(BASE + text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('extends = "egg"', "circle: egg extends hen extends egg"),
        ('extends = "standrad"', r"Did you mean standard\?"),
        ('extends = "../packs/standard"', "no pack called"),
        ('extends = "/etc/box.toml"', "only the command line"),
        ('game = "chess"', 'for the game "chess", not toy'),
        ("# nothing\n", "is empty"),
    ],
)
def test_a_pack_can_extend_only_built_in_packs_of_its_game(packs, text, message):
    with pytest.raises(SetupError, match=message):
        packs.load(text)


@pytest.mark.parametrize(
    ("given", "key"),
    [
        ("cards.beer", "cards.beer"),
        ("Cards.Beer.Copies", "cards.beer"),
        ("cards.Horse +1", "cards.horse_plus"),
        ("cards.horse_-1", "cards.horse_-1"),
        ("cards.Beer.effects.1.amount", "cards.beer.effects.1.amount"),
        ("draws", "draws"),
    ],
)
def test_every_number_is_a_house_rule(packs, given, key):
    assert packs.fields("standard", {given: 7}, [])["numbers"] == {key: 7}


def test_a_number_in_a_list_has_a_title_in_words(packs):
    setting = packs.setting("standard", "cards.beer.effects.1.amount", [])
    assert setting.title == "Beer's amount (effect 1)"


def test_a_wrong_key_gets_a_short_message_from_a_large_pack(packs):
    large = BASE + "\n".join(f"cards.c{n}.copies = 1" for n in range(190))
    with pytest.raises(SetupError, match="or 135 more") as refused:
        packs.fields(large, {"zz.zz.zz": 1}, [])
    assert len(str(refused.value)) < 1500


def test_numbers_change_the_pack_and_its_fingerprint(packs):
    class Rules(HouseRules, frozen=True):
        pack: str = "standard"
        numbers: Numbers = Numbers()

    usual = packs.fingerprint(Rules())
    fields = packs.fields("standard", {"cards.beer.effects.1.amount": 3, "cards.beer": 0}, [])
    rules = Rules(numbers=fields["numbers"])
    assert packs.of(rules).cards["Beer"] == Card(copies=0, also=("Ale",), effects=(Heal(amount=3),))
    assert (fields["cards"].beer, fields["cards"].horse_plus) == (0, 2)
    assert packs.fingerprint(rules) != usual


def test_the_schema_asks_only_for_what_a_file_changes(packs):
    validator = Draft202012Validator(export.json_schema(packs))
    change = 'cards.Gin = {like = "Beer", effects = [{do = "maybe", then = [{do = "heal"}]}]}'
    assert validator.is_valid(tomllib.loads(STANDARD))
    assert validator.is_valid(tomllib.loads(BASE + change))
    assert not validator.is_valid(tomllib.loads(BASE + change.replace("heal", "hael")))


def test_names_in_any_script_stay_apart():
    spellings = Spellings(dict.fromkeys(["काम", "कम", "Café Noir", "Cafetière"], Card(copies=1)))
    assert [spellings.find("card", one) for one in ("कम", "काम", "NOIR")] == [
        "कम",
        "काम",
        "Café Noir",
    ]
    with pytest.raises(AmbiguousMoveError):
        spellings.find("card", "cafe")
