"""Lays a file of the house rule `tables` over a pack.

Stored games hold such files, with more characters than a pack may have, and with names that a pack
would respell or reserve. So the result does not go through `Packs`.
"""

from typing import Any

import msgspec
from msgspec.structs import replace

from standoff.engine.errors import SetupError
from standoff.engine.packs.checking import known_keys, refuse
from standoff.engine.packs.layers import apply_layer
from standoff.engine.packs.model import Entry, Pack
from standoff.engine.packs.names import clean_entry_name, name_key
from standoff.engine.toml_text import parse_toml
from standoff.engine.wording import quoted
from standoff.games.gunfight.model.data import NPC_NAMES
from standoff.games.gunfight.model.pack import PACKS, Card, GunfightPack, check_pack

_NOT_TABLES = {*Pack.__struct_fields__, *Entry.__struct_fields__, "cards", "traits", "triggers"}


def with_tables(pack: GunfightPack, text: str) -> GunfightPack:
    if not (given := parse_toml(text, "The tables file")):
        raise SetupError("The tables file is empty.")
    try:
        changes = known_keys(given, [*_keys(GunfightPack), "characters"], ())
        cards = _recast(pack, changes.pop("characters", {}))
        pack = replace(_changed(pack, changes), cards=cards)
        check_pack(pack)
    except SetupError as error:
        raise SetupError(str(error).replace("In the pack", "In the tables file", 1)) from None
    return pack


def _keys(record: type[msgspec.Struct]) -> list[str]:
    return [key for key in record.__struct_encode_fields__ if key not in _NOT_TABLES]


def _changed(pack: GunfightPack, changes: dict[str, Any]) -> GunfightPack:
    """It adds and renames nothing. Its Joker table names classes, where a pack's has ranks."""
    for section in [one for one in PACKS.sections if one in changes]:
        entries = known_keys(changes[section], getattr(pack, section), (section,))
        keys = _keys(PACKS.sections[section].cls)
        changes[section] = {
            name: known_keys(entry, keys, (section, name)) for name, entry in entries.items()
        }
    if isinstance(joker := changes.get("joker"), list):
        ranks = {name_key(name): one.rank for name, one in pack.classes.items()}
        changes["joker"] = [ranks.get(name_key(str(entry)), entry) for entry in joker]
    values = apply_layer(msgspec.to_builtins(pack), changes, PACKS.kind, PACKS.sections, {})
    return msgspec.convert(values | {"name": pack.name}, GunfightPack)


def _recast(pack: GunfightPack, cast: object) -> dict[str, Card]:
    """A class that is given has new cards, which take the place of its old ones in the deck."""
    fresh = {
        class_: _cards(pack, class_, by_weapon)
        for class_, by_weapon in known_keys(cast, pack.classes, ("characters",)).items()
    }
    deck: list[tuple[str, Card]] = []
    recast = set(fresh)
    for name, card in pack.cards.items():
        if card.copies:
            deck += fresh.pop(card.class_, []) if card.class_ in recast else [(name, card)]
    deck += [card for cards in fresh.values() for card in cards]
    taken = {name_key(name) for name in (*NPC_NAMES, "Joker")}
    for name, card in deck:
        for key in {name_key(clean_entry_name(text)) for text in (name, *card.also)}:
            if key in taken:
                refuse(("characters",), f"The name {quoted(name)} is taken.")
            taken.add(key)
    return dict(deck)


def _cards(pack: GunfightPack, class_: str, by_weapon: object) -> list[tuple[str, Card]]:
    cards, path = [], ("characters", class_)
    for weapon, names in known_keys(by_weapon, pack.weapons, path).items():
        if not (isinstance(names, list) and all(isinstance(name, str) for name in names)):
            refuse((*path, weapon), "This must be a list of names.")
        cards += [(" ".join(name.split()), Card(class_=class_, weapon=weapon)) for name in names]
    return cards
