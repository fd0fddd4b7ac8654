import json
from pathlib import Path

import pytest

import standoff
from standoff.cli import flags
from tests.packs.random_packs import WITH_PACKS

BOX = """
game = "raygun"
name = "Our box"
extends = "standard"

[cards.Atomizer]
like = "Supernova"
copies = 2
power = 8000

[cards.Supernova]
copies = 0
"""


def write(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text, "utf-8")
    return name


def shown(run, *arguments):
    cards = json.loads(run("pack", "show", *arguments, "--json").out)["cards"]
    return {card["name"]: card for card in cards}


@pytest.mark.parametrize("game", WITH_PACKS)
def test_each_listed_pack_is_shown_as_a_file_that_checks(run, game):
    names = [one["name"] for one in json.loads(run("pack", "list", game, "--json").out)]
    assert names[0] == "standard"
    assert "example" in run("pack", "list", game).out
    for name in names:
        checked = run("pack", "check", write("all.toml", run("pack", "show", game, name).out))
        assert checked.err == ""
        assert (len(checked.out.splitlines()) == 1) == (name == "standard")
        assert shown(run, game, "all.toml") == shown(run, game, name)


@pytest.mark.parametrize("game", WITH_PACKS)
def test_the_published_schema_is_current(run, game):
    """To renew one: standoff pack schema GAME > docs/reference/packs/schemas/GAME.json"""
    published = Path(__file__).parents[2] / f"docs/reference/packs/schemas/{game}.json"
    assert json.loads(run("pack", "schema", game).out) == json.loads(published.read_text("utf-8"))


def test_check_shows_what_a_pack_adds(run):
    first, new, gone = run("pack", "check", write("box.toml", BOX)).out.splitlines()
    assert first == "Our box: a pack for raygun, with 40 cards."
    assert new.startswith("  New: Atomizer \u00d72. ")
    assert gone == "  Not in it: Supernova."
    cards = shown(run, "raygun", "box.toml")
    assert (cards["Atomizer"]["power"], cards["Supernova"]["copies"]) == (8000, 0)


def test_check_says_which_tables_are_too_large(run):
    small = BOX.replace("name", 'replace = "cards"\nname') + "[cards.Parasol]\ncopies = 7"
    assert "cannot be played by 4, 5" in run("pack", "check", write("a.toml", small)).err
    tiny = small.replace("copies = 7", "copies = 1")
    assert "the deck has 3" in run("pack", "check", write("a.toml", tiny), status=2).err


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (BOX.replace("power", "powr"), 'cards.Atomizer: there is no key called "powr". Did you'),
        (BOX.replace('game = "raygun"', ""), "must name its game"),
        (BOX.replace('"raygun"', '"raygum"'), "Did you mean raygun?"),
        (BOX.replace('"standard"', '"gone.toml"'), "Cannot read gone.toml"),
        (BOX.replace('"standard"', '"box.toml"'), "circle: box.toml extends box.toml"),
        (BOX + "[cards.Atomizer]", "not valid TOML"),
    ],
    ids=lambda value: value[:12],
)
def test_check_names_the_fault(run, text, message):
    assert message in run("pack", "check", write("box.toml", text), status=2).err


def test_a_pack_keeps_the_files_that_it_extends(run):
    write("boxes/box.toml", BOX)
    write("boxes/more.toml", 'extends = "box.toml"\ncards.Atomizer.copies = 5')
    write("top.toml", 'extends = ["boxes/more.toml", "boxes/box.toml"]\ncards.Atomizer.power = 100')
    saved = standoff.new_match("raygun", rules=flags.house_rules(None, ["pack=top.toml"])).save()
    for path in Path().rglob("*.toml"):
        path.unlink()
    match = standoff.load_match(saved)
    atomizer = match.game.setup.packs.of(match.rules).cards["Atomizer"]
    assert (atomizer.copies, atomizer.power, match.rules.weapons.supernova) == (5, 100, 0)


def test_the_rules_and_the_terminal_list_the_packs_cards(run):
    box = "pack=" + write("box.toml.txt", BOX.replace("Atomizer", '"[b]Жук*"'))
    page = run("rules", "raygun", "--set", box, "--numbers").out
    assert "[b]Жук* \u00d72" in page
    assert "cards.bжук.power" in page
    played = run("play", "raygun", "--set", box, typed="cards\nquit\n").out
    assert "[b]Жук* \u00d72: " in played
    assert "Supernova" not in played


def test_the_guides_pack_checks_and_its_mistake_reads_as_shown(run):
    guide = (Path(__file__).parents[2] / "docs/guide/packs.md").read_text("utf-8")
    pack = guide.partition("```toml")[2].partition("```")[0]
    checked = run("pack", "check", write("box.toml", pack))
    assert ("with 32 cards" in checked.out, checked.err) == (True, "")
    mistake = run("pack", "check", write("box.toml", pack.replace("regain", "regian")), status=2)
    assert mistake.err.removeprefix("standoff: ") in guide
