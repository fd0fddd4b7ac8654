"""What holds for the packs of every game."""

import json
import pickle
import re
from pathlib import Path

import pytest
import tomli_w

import standoff
from standoff.engine.packs import export
from standoff.engine.playout import play_out
from standoff.engine.seeded import SeededChance
from standoff.lab.execution.playing import Dealer
from standoff.registry import GAMES
from tests.packs.random_packs import WITH_PACKS

DOCS = Path(__file__).parents[2] / "docs"
EVERY_GAME = pytest.mark.parametrize("game", [GAMES[one] for one in WITH_PACKS], ids=WITH_PACKS)
EVERY_PACK = pytest.mark.parametrize(
    ("game", "pack"),
    [
        pytest.param(GAMES[one], pack, id=f"{one}-{pack}")
        for one in WITH_PACKS
        for pack in GAMES[one].setup.packs.built_in
    ],
)
ALPHABET = "БГДЖЗЛПФЦЧШЩЭЮЯ"


def rules_with(game, pack):
    return game.house_rules(game.setup.default_players, None, {"pack": pack})


def renamed(game, pack):
    """A pack with every entry renamed, and sorting the other way; and each new name's old one."""
    library, old_names = game.setup.packs, {}
    values = {"game": game.id, "extends": pack}
    for section in library.sections:
        values[section] = {}
        for old in sorted(getattr(library.load(pack), section)):
            high, low = divmod(len(ALPHABET) ** 2 - 1 - len(old_names), len(ALPHABET))
            new = f"{ALPHABET[high]}{ALPHABET[low].lower()}ыть"
            values[section][old], old_names[new] = {"name": new}, old
    return tomli_w.dumps(values), old_names


def transcript(game, preset, pack, bot, seed):
    match = standoff.new_match(game.id, seed=seed, preset=preset, rules={"pack": pack, "cap": 400})
    bots = [standoff.new_bot(bot, game.id, seed=seat) for seat in range(len(match.names))]
    moves = []
    play_out(game, match.state, bots, moves)
    return "\n".join(map(str, [*moves, match.result, match.state.rolls]))


@pytest.mark.parametrize("bot", ["random", "heuristic", "search:3"])
@EVERY_PACK
def test_renaming_everything_changes_no_game(game, pack, bot):
    text, old_names = renamed(game, pack)
    for seed, preset in enumerate([*game.setup.presets] * (1 if "search" in bot else 2)):
        played = transcript(game, preset, text, bot, seed)
        translated = re.sub("|".join(old_names), lambda new: old_names[new[0]], played)
        assert translated == transcript(game, preset, pack, bot, seed)


@EVERY_PACK
def test_a_pack_that_is_shown_loads_again_the_same(game, pack):
    library = game.setup.packs
    shown = export.as_toml(library.load(pack))
    assert "extends" not in shown
    assert library.load(shown) == library.load(pack)
    fingerprints = {library.fingerprint(rules_with(game, one)) for one in (pack, shown)}
    assert len(fingerprints) == 1


@EVERY_PACK
def test_every_entry_has_help_and_a_picture(game, pack):
    library, rules = game.setup.packs, rules_with(game, pack)
    faces = game.setup.faces(rules)
    assert [(face.section, face.name) for face in faces] == [
        (section, name)
        for section in library.sections
        for name in getattr(library.of(rules), section)
    ]
    art = (game.folder / "board/art.svg").read_text("utf-8")
    for face in faces:
        assert face.help.endswith(".")
        assert f'id="{face.icon}"' in art


@EVERY_GAME
def test_the_example_pack_has_five_new_cards_that_get_drawn(game):
    library = game.setup.packs
    new = set(library.load("example").cards) - set(library.load("standard").cards)
    assert len(new) >= 5
    dealer, drawn = Dealer(game.id, game.setup.default_players, ("heuristic",), 1, {}), set()
    rules = rules_with(game, "example")
    for number in range(1, 200):
        state = game.start(rules, dealer.names, SeededChance(number))
        drawn.update(*game.measures.dealt(state))
        state.draws = []
        state.settle()
        play_out(game, state, dealer.bots(number))
        drawn |= {card for _, card in state.draws}
        if new <= drawn:
            break
    assert new <= drawn <= set(game.measures.cards_in(rules))


@EVERY_GAME
def test_a_match_keeps_its_pack_and_numbers(game):
    text, _ = renamed(game, "example")
    setting = next(one for one in game.settings(text, every=True) if one.key.startswith("cards."))
    value = setting.default + (1 if setting.default < setting.high else -1)
    match = standoff.new_match(game.id, seed=1, rules={"pack": text, setting.key: value})
    assert match.rules.numbers == {setting.key: value}
    assert standoff.load_match(match.save()).view(0) == match.view(0)
    assert pickle.loads(pickle.dumps(match.view(0))) == match.view(0)


@EVERY_GAME
def test_no_source_names_a_card(game):
    """Comments, rules.md and the packs may."""
    library = game.setup.packs
    names = {name for one in library.sections for name in getattr(library.load("example"), one)}
    quoted = re.compile(rf"""["'`]({"|".join(map(re.escape, names))})["'`]""")
    found = {
        f"{path.name}: {name}"
        for path in Path(str(game.folder)).rglob("*")
        if path.suffix in (".py", ".js", ".css")
        for name in quoted.findall(path.read_text("utf-8"))
    }
    assert not found


@EVERY_GAME
def test_the_reference_has_every_word_of_the_vocabulary(game):
    def words(node):
        if isinstance(node, dict):
            yield from node.get("properties", ())
            yield from node.get("enum", ())
        for part in node.values() if isinstance(node, dict) else node:
            if isinstance(part, dict | list):
                yield from words(part)

    pages = DOCS / "reference/packs/README.md", DOCS / f"reference/packs/{game.id}.md"
    text = " ".join(re.findall("`[^`\n]+`", " ".join(page.read_text("utf-8") for page in pages)))
    schema = json.loads(json.dumps(export.json_schema(game.setup.packs)))
    missing = {word for word in map(str, words(schema)) if not re.search(rf"\b{word}\b", text)}
    assert not missing
