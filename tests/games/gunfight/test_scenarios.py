"""Users' own scenario and tables files."""

import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

import standoff
from standoff.cli.flags import house_rules
from standoff.games.gunfight.model.data import SHIPPED
from standoff.games.gunfight.model.ground import ground_of
from standoff.games.gunfight.model.scenario import random_town, read_scenario, terrain_of
from standoff.games.gunfight.rules.pathfinding import pathfinder_for
from standoff.games.gunfight.rules.scenario_events import clear_lanes
from standoff.games.gunfight.rules.setup import check_room
from standoff.testing.playing import decisions, play_out
from tests.games.gunfight.scene import HOUSE, RELEASED, STANDARD, figure, scene
from tests.games.gunfight.secrets import YARD

NAME = 'name = "Test"\n'


def new(**rules):
    return standoff.new_match("gunfight", 2, seed=1, rules=rules)


def building(name="Inn", corners="[[10, 10], [20, 20]]", more=""):
    return f'[[buildings]]\nname = "{name}"\ncorners = {corners}\n{more}\n'


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n", "scenario file is empty"),
        ("name = \n", r"not valid TOML.*line 1"),
        ("width = 72", "there must be a key `name`"),
        (NAME + "barels = []", "no such key as `barels`"),
        (NAME + "barrels = [[1, 2], [3]]", "at barrels, entry 2"),
        (NAME + "barrels = [[nan, 2]]", "at barrels, entry 1"),
        (NAME + "width = 23\ndepth = 20", 'too small: it is 23" by 20"'),
        (NAME + "width = 121", "too large"),
        (NAME + "width = 48\ndepth = 72", "Turn it"),
        (NAME + "width = 40\ndepth = 40", "room for 4 Treasure Spots of 12"),
        (NAME + "walls = [[[10, 10], [80, 10]]]", 'Wall 1 is off the 72" by 48" table, at 80,10'),
        (NAME + "fences = [[[9, 9], [9, 9]]]", "Fence 1 starts and ends at 9,9"),
        (NAME + "trees = [[-1, 5]]", "Tree 1 is off"),
        (NAME + "crates = [" + "[5, 5], " * 201 + "]", "201 pieces of scenery"),
        (NAME + building(corners="[[60, 10], [73, 20]]"), "Inn is off"),
        (NAME + building(corners="[[0, 45], [72, 48]]"), "no room to deploy .* south edge"),
        (NAME + building(corners="[[5, 5], [6, 9]]"), 'at least 2" each way'),
        (NAME + building() + building("Bank", "[[19, 19], [25, 25]]"), "Inn and Bank overlap"),
        (NAME + building() + building("inn", "[[30, 5], [35, 9]]"), "cannot be called inn"),
        (NAME + building("Barber"), "cannot be called Barber"),
        (NAME + building("Crate 2"), "cannot be called Crate 2"),
        (NAME + building(more="doors = [[15, 15]]"), "at 15,15 must be on a wall of Inn"),
        (NAME + building(more="doors = [[10.5, 10]]"), '1" from the corner'),
        (NAME + building(more="doors = [[15, 10]]\nwindows = [[16, 10]]"), "meet at 15,10"),
        (NAME + building(more="barrels = [[1, 1]]"), "at buildings, entry 1.*`barrels`"),
        (NAME + building(name="\\u0007"), "control characters"),
        (NAME + '[events]\n7 = "aliens"', "no such thing as 'aliens'"),
        (NAME + '[events]\n13 = "lawmen"', "no such thing as '13'"),
        (NAME + '[events]\n7 = "lawmen"\n[EVENTS]', 'the key "events" twice'),
        ("a" + ".a" * 14_990 + "=1", "scenario file"),
        (NAME + "#" * 30_000, "the limit is 30,000"),
        ("tombstone", "main_street, ranch, desert, random_town or a TOML file"),
    ],
    ids=lambda text: text[-30:],
)
def test_a_broken_scenario_is_refused_with_the_cause(text, cause):
    with pytest.raises(standoff.SetupError, match=cause):
        new(scenario=text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n", "tables file is empty"),
        ("dodge = 9", "In the tables file, at dodge"),
        ("[weapons.cannon]\ndice = [9]", 'at weapons: there is no key called "cannon"'),
        ('weapons.pistol.name = "Colt"', 'no key called "name"'),
        ('extends = "example"', 'no key called "extends"'),
        ("modifiers.aimd = 1", "Did you mean aimed"),
        ('search = ["loot"]', "at search.*11"),
        (f"joker = {['outlaw'] * 11}", "at joker.1"),
        ("ranges = [6, 2]", "must rise"),
        ("weapons.pistol.dice = [1, 1, 1, 1, 1, 1, 1]", "pistol.dice: the ranges allow 6"),
        ('hits.head = ["ouch", "dead", "dead", "dead", "dead", "dead"]', '"ouch" is not a hit'),
        ("characters.legend.pistol = [1]", "legend.pistol: this must be a list of names"),
        ('characters.legend.pistol = ["12"]', "needs a letter"),
        ('characters.legend.pistol = ["Kid Blazing"]', 'a name with " Blazing"'),
        ('characters.legend.pistol = ["pistol"]', "uses this name for something else"),
        ('characters.legend.pistol = ["Jose", "José"]', 'the name "José" is taken'),
        ('characters.legend.pistol = ["Mabel"]', 'the name "Mabel" is taken'),
        ('characters.legend.pistol = ["Joker"]', 'the name "Joker" is taken'),
        ("characters = {citizen = {}, gunman = {}, shootist = {}}", "needs 10 character cards"),
    ],
)
def test_a_broken_tables_file_is_refused_with_the_cause(text, cause):
    with pytest.raises(standoff.SetupError, match=cause):
        new(tables=text)


def test_a_tables_file_replaces_only_what_it_names():
    text = "weapons.pistol.dice = [1, 1, 7]\nclasses.gunman.shooting = 1"
    game = scene(figure("Mabel", 10, 30), figure("Pike", 20, 30, 270), tables=text)
    assert game.aids.shots[0].dice == 8
    assert game.state.tables.pack.weapons["rifle"] == STANDARD.pack.weapons["rifle"]


def test_the_released_tables_in_full_are_the_standard_pack():
    tables = new(tables=RELEASED).state.tables
    assert list(tables.deck.items()) == list(STANDARD.deck.items())
    assert (
        replace(tables.pack, cards=STANDARD.pack.cards, about=STANDARD.pack.about) == STANDARD.pack
    )


def test_a_tables_file_keeps_names_that_a_pack_would_not():
    names = ["Legend", "Whisky", "Next", "O\u2019Hara"]
    deck = new(tables=f"characters.gunman.rifle = {names}").state.tables.deck
    assert list(deck)[11:17] == ["Lyman", *names, "Harlan"]


def test_a_tables_file_lies_over_the_pack_and_its_numbers():
    rules = {"pack": "example", "dodge": 2, "zombie_dice": 5}
    text = f"dodge = 6\nweapons.derringer.dice = [9]\njoker = {['Bounty Hunter'] * 11}"
    tables = new(tables=text, **rules).state.tables
    assert (tables.pack.dodge, tables.pack.zombie_dice) == (6, 5)
    assert (tables.weapons["derringer"].dice, tables.weapons["derringer"].shots) == ([9], 2)
    assert set(tables.joker) == {"shootist"} and "Ox" in tables.deck


def test_keys_and_words_may_be_in_any_case_and_names_keep_theirs():
    text = f"Name = 'McCoy Flats'\n[Events]\n7 = 'STAGECOACH'\n{building('OK Corral')}"
    terrain = new(scenario=text).view(None).table.terrain
    assert (terrain.name, terrain.buildings[0].name) == ("McCoy Flats", "OK Corral")
    assert terrain.events[7 - 2] == "stagecoach"
    tables = new(tables=f"JAM = {['Ready'] * 6}\nHits.Head = {['Flesh  OUT'] * 6}").state.tables
    assert (tables.pack.jam, tables.hits[0]) == (("ready",) * 6, ["flesh out"] * 6)


FAMOUS = ["Doc Holliday", "McCoy", "José", "O'Hara"]
FOUR_CARDS = f"""
characters = {{ citizen = {{}}, gunman = {{}}, shootist = {{}}, legend.pistol = {FAMOUS} }}
"""


def test_a_quick_start_needs_no_spare_cards():
    match = new(tables=FOUR_CARDS, figures=2, quick_start=True)
    assert {one.name for one in match.state.figures if one.side >= 0} == set(FAMOUS)
    with pytest.raises(standoff.SetupError, match="needs 8 character cards, and the deck has 4"):
        new(tables=FOUR_CARDS, figures=2)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("fire at Doc Holliday, blazing", "fire at Doc Holliday blazing"),
        ("shoot holliday", "fire at Doc Holliday"),
        ("deploy Doc Holliday 3,4 facing 90", "deploy Doc Holliday 3,4 facing 90"),
        ("nominate MCCOY", "nominate McCoy"),
        ("aim at jose", "aim at José"),
        ("joker before O\u2019Hara", "joker before O'Hara"),
    ],
)
def test_figures_have_names_as_people_do(typed, meant):
    assert str(new(tables=FOUR_CARDS, figures=2, quick_start=True).read(0, typed)) == meant


def test_every_move_about_such_figures_reads_back():
    match = new(tables=FOUR_CARDS, figures=2, quick_start=True, scenario=YARD)
    for _ in decisions(match):
        for seat in match.waiting:
            for move in [*match.options(seat), *match.extras(seat)]:
                assert match.read(seat, str(move)) == move
    assert standoff.load_match(match.save()).view(0) == match.view(0)


def test_the_manual_s_examples_play():
    root = Path(__file__).parents[3]
    tables = (root / "docs/extending/scenarios.md").read_text().split("```toml")[1].split("```")[0]
    match = new(scenario=(root / "examples" / "water_stop.toml").read_text(), tables=tables)
    assert play_out(match, bot=standoff.new_bot("heuristic", "gunfight", seed=1)).result.finished


def test_a_save_holds_its_own_map():
    match = new(scenario=YARD)
    assert standoff.load_match(match.save()).view(None).table.terrain.name == "Yard"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_command_line_loads_a_scenario_however_it_was_saved(tmp_path, encoding):
    text = YARD.replace("Yard", "Cañón").replace("\n", "\r\n")
    (tmp_path / "Map.toml").write_bytes(text.encode(encoding))
    (tmp_path / "rules.toml").write_text('scenario = "Map.toml"')
    by_file = house_rules(tmp_path / "rules.toml", None)
    assert by_file == house_rules(None, [f"scenario={tmp_path / 'Map.toml'}"])
    assert new(**by_file).view(None).table.terrain.name == "Cañón"


@pytest.mark.parametrize("path", ["gone.toml", "~nobody/map.toml", "a\0b.toml"])
def test_a_path_that_leads_nowhere_is_refused(path):
    with pytest.raises(standoff.SetupError, match=r"Cannot read|or a TOML file"):
        new(**house_rules(None, [f"scenario={path}"]))


def test_only_the_command_line_reads_a_path(tmp_path):
    (tmp_path / "map.toml").write_text(YARD)
    with pytest.raises(standoff.SetupError, match="or a TOML file"):
        new(scenario=str(tmp_path / "map.toml"))


def test_every_building_can_be_entered_and_the_stagecoach_gets_through():
    towns = [terrain_of(random_town(seed), STANDARD) for seed in range(60)]
    assert len(set(towns)) == 60 and towns[5] == terrain_of(random_town(5), STANDARD)
    for terrain in towns + [read_scenario(name, STANDARD) for name in SHIPPED]:
        ground = ground_of(terrain)
        check_room(ground, STANDARD, 6, 30)
        assert clear_lanes(ground, "west", 600)
        for house in terrain.buildings:
            middle = (house.left + house.right) // 2, (house.top + house.bottom) // 2
            way_in = pathfinder_for(ground).next_waypoint(100, 100, *middle)
            assert way_in, (terrain.name, house.name)


_ODD = ["0", "-1", "1e9", "inf", "0.001", '""', "[]", "[[]]", "{}", "true", "24", "120", "9" * 30]


@settings(max_examples=150)
@given(st.randoms(use_true_random=False))
def test_a_garbled_scenario_is_refused_or_plays(rng):
    parts = re.split(r'([0-9.]+|"\w+"|\n)', YARD + HOUSE.replace("40", "34"))
    for _ in range(rng.randint(1, 3)):
        parts[rng.randrange(len(parts))] = rng.choice([*_ODD, *parts])
    with suppress(standoff.SetupError):
        assert play_out(new(scenario="".join(parts), figures=1, cap=40)).result
