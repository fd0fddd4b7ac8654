"""Finds and words house rules. Which there are, and what they are called, depends on the pack."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

from standoff.engine.game import AnyGame
from standoff.engine.house_rules import HouseRules, Setting, is_file_text, value_text
from standoff.engine.packs.library import STANDARD
from standoff.engine.packs.model import Face
from standoff.engine.packs.names import rule_key
from standoff.registry import find_game

Rules = dict[str, object]

PACK = "pack"
MAIN_SECTION = "cards"


def pack_in(game_id: str, rules: Mapping[str, object]) -> str:
    game = find_game(game_id)
    if game.setup.packs is None or PACK not in rules:
        return STANDARD
    return str(game.setting(PACK).checked(rules[PACK]))


def setting_in(game_id: str, rules: Mapping[str, object], key: str) -> Setting:
    """By any spelling of its key, with the pack that `rules` name."""
    return find_game(game_id).setting(key, pack_in(game_id, rules))


def is_file(value: object) -> bool:
    return isinstance(value, str) and is_file_text(value)


def value_name(game_id: str, key: str, value: object, among: Sequence[object] = ()) -> str:
    """As `--set` takes it, but that a pack's text is its name."""
    return value_words(game_id, key, value, among) if is_file(value) else value_text(value)


def value_words(game_id: str, key: str, value: object, among: Sequence[object] = ()) -> str:
    """In the words of the page's form.

    A file that nothing else tells from the others `among` which it stands gets its number.
    """
    number = f"(file {among.index(value) + 1})" if among and is_file(value) else ""
    packs = find_game(game_id).setup.packs
    if key != PACK or packs is None:
        text = number or value_text(value)
        return {"true": "yes", "false": "no"}.get(text, text.replace("_", " "))
    name: str = packs.load(pack_in(game_id, {PACK: value})).name
    taken = [value_words(game_id, key, other).casefold() for other in among if other != value]
    return f"{name} {number}" if number and name.casefold() in [*taken, *among] else name


def rule_words(game_id: str, rules: Mapping[str, object], key: str, *values: object) -> str:
    """Such as "Hand limit: 2", or "Hand limit: 2, 3"."""
    among = values if len(values) > 1 else ()
    words = ", ".join(value_words(game_id, key, value, among) for value in values)
    return f"{setting_in(game_id, rules, key).title}: {words}"


def rules_words(game_id: str, rules: Rules, leaving_out: Sequence[str] = ()) -> str:
    keys = [key for key in rules if key not in leaving_out]
    return ", ".join(rule_words(game_id, rules, key, rules[key]) for key in keys)


def entry_of(game_id: str, rules: Rules, key: str) -> str | None:
    """The name of the card, or other entry, that this house rule is a number of."""
    packs = find_game(game_id).setup.packs
    first, _, rest = setting_in(game_id, rules, key).key.partition(".")
    section = packs.groups[first][0] if packs and first in packs.groups else first
    if packs is None or section not in packs.sections:
        return None
    entries = getattr(packs.load(pack_in(game_id, rules)), section)
    wanted = rest.partition(".")[0]
    return next((name for name, one in entries.items() if rule_key(name, one) == wanted), None)


def card_sections(game: AnyGame, rules: HouseRules) -> dict[str, str]:
    """The section of each name that the game counts, since a weapon is no rival to a character."""
    faces = _faces(game.setup.faces, rules)
    return {
        name: faces[name].section if name in faces else MAIN_SECTION
        for name in game.measures.cards_in(rules)
    }


def left_out(game: AnyGame, rules: HouseRules) -> set[str]:
    """The names that the game counts, but that the pack holds no copy of."""
    faces = _faces(game.setup.faces, rules)
    counted = game.measures.cards_in(rules)
    return {name for name in counted if name not in faces or faces[name].copies == 0}


@lru_cache(maxsize=128)
def _faces(faces: Callable[[HouseRules], list[Face]], rules: HouseRules) -> dict[str, Face]:
    return {face.name: face for face in faces(rules)}
