"""Packs as a server sends them: described once, and left out of every view."""

from typing import Any, TypeVar

from msgspec import Struct, json
from msgspec.structs import replace

from standoff.engine.errors import SetupError
from standoff.engine.game import AnyGame
from standoff.engine.house_rules import HouseRules, Setting, is_file_text, value_text
from standoff.engine.match import Match
from standoff.engine.model import Viewer
from standoff.engine.packs.library import Packs
from standoff.engine.packs.model import Face

R = TypeVar("R", bound=HouseRules)


class BuiltIn(Struct):
    id: str
    name: str
    about: str


class PackInfo(Struct, kw_only=True):
    name: str
    about: str
    fingerprint: str
    faces: list[Face]
    """Only of the entries that have copies."""
    text: str


class Content(Struct, kw_only=True):
    """What depends on a table's rules, and never changes."""

    pack: PackInfo | None
    """None in a game that has no packs."""
    house_rules: list[Setting]
    glossary: object


class Checked(Struct, kw_only=True):
    pack: PackInfo
    house_rules: list[Setting]
    warning: str | None
    """Why some number of players could not start with it, unless they change a house rule."""


def has_own_pack(game: AnyGame, rules: Any) -> bool:
    return game.setup.packs is not None and is_file_text(rules.pack)


def sent_rules(game: AnyGame, rules: R) -> R:
    """With a label in place of the text of a user's pack."""
    if not has_own_pack(game, rules):
        return rules
    return replace(rules, pack=value_text(rules.pack))  # type: ignore[attr-defined]


def sent_view(match: Match, seat: Viewer) -> Any:
    view, rules = match.view(seat), sent_rules(match.game, match.rules)
    return view if rules is match.rules else replace(view, rules=rules)


def loaded_size(game: AnyGame, rules: Any) -> int:
    """In bytes of JSON, if the pack is this table's own. `like` can make a short text large."""
    packs = game.setup.packs
    if packs is None or not (rules.numbers or is_file_text(rules.pack)):
        return 0
    return len(rules.pack) + len(json.encode(packs.of(rules)))


def built_in(game: AnyGame) -> list[BuiltIn]:
    if (packs := game.setup.packs) is None:
        return []
    return [BuiltIn(one, (pack := packs.load(one)).name, pack.about) for one in packs.built_in]


def content(game: AnyGame, rules: Any) -> Content:
    if (packs := game.setup.packs) is None:
        return Content(pack=None, house_rules=game.settings(), glossary=game.glossary(rules))
    settings = {one.key: one for one in game.settings(rules.pack)}
    settings |= {key: game.setting(key, rules.pack) for key in rules.numbers}
    return Content(
        pack=_info(game, packs, rules),
        house_rules=list(settings.values()),
        glossary=game.glossary(rules),
    )


def check(game: AnyGame, given: str) -> Checked:
    """Raises SetupError if no table could use this pack, which is a name or a file's text."""
    if (packs := game.setup.packs) is None:
        raise SetupError(f"{game.about.title} has no packs.")
    value = str(game.setting("pack").checked(given))
    rules = replace(game.usual_rules(), pack=value, **packs.fields(value, {}, ()))
    return Checked(
        pack=_info(game, packs, rules),
        house_rules=game.settings(value),
        warning=_warning(game, rules),
    )


def _info(game: AnyGame, packs: Packs[Any], rules: Any) -> PackInfo:
    pack, text = packs.of(rules), rules.pack
    return PackInfo(
        name=pack.name,
        about=pack.about,
        fingerprint=packs.fingerprint(rules),
        faces=[face for face in game.setup.faces(rules) if face.copies != 0],
        text=text if is_file_text(text) else (packs.folder / f"{text}.toml").read_text("utf-8"),
    )


def _warning(game: AnyGame, rules: HouseRules) -> str | None:
    for players in range(game.setup.min_players, game.setup.max_players + 1):
        try:
            game.setup.check_rules(rules, players)
        except SetupError as error:
            return f"With the usual house rules, a table of {players} could not start. {error}"
    return None
