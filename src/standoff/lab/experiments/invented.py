"""Says what Standoff made up of the content that was played, since results depend on it."""

from typing import Any

from msgspec.structs import asdict

from standoff.engine.packs.library import STANDARD, Packs
from standoff.lab.house_rules import Rules, is_file, pack_in
from standoff.lab.reports.wording import some_names
from standoff.registry import find_game


def invented_in(game_id: str, variants: list[Rules]) -> str:
    game = find_game(game_id)
    packs, usual = game.setup.packs, game.measures.invented
    played = list(dict.fromkeys(pack_in(game_id, rules) for rules in variants))
    if packs is None or played == [STANDARD]:
        return usual
    sentences = [_of_pack(packs, value) for value in played if value != STANDARD]
    if all(map(is_file, played)):
        sentences.append("Our rulings hold where the rulebook is silent.")
    else:
        sentences.append(f"Of the standard pack: {usual}")
    return " ".join(dict.fromkeys(sentences))


def _of_pack(packs: Packs[Any], value: str) -> str:
    """An entry that its owner has changed in more than its copies is no longer ours."""
    pack, built_in = packs.load(value), [packs.load(name) for name in packs.built_in]
    names = [
        name
        for section in packs.sections
        for name, entry in getattr(pack, section).items()
        if entry.invented
        and getattr(entry, "copies", 1)
        and any(
            name in ours and asdict(ours[name]) | {"copies": 0} == asdict(entry) | {"copies": 0}
            for ours in (getattr(one, section) for one in built_in)
        )
    ]
    if not is_file(value):
        return f'Of the pack "{pack.name}": {some_names(names)}.'
    kept = f", such as {some_names(names)}" if names else ""
    return f'Of your pack "{pack.name}", only whatever it keeps of ours{kept}.'
