"""A pack's numbers as house rules: `cards.beer` for copies, `cards.beer.effects.1.amount`."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from msgspec import Struct, inspect

from standoff.engine.house_rules import Setting
from standoff.engine.packs.checking import Path, bare, path_text
from standoff.engine.packs.model import Entry
from standoff.engine.packs.names import rule_key

Groups = Mapping[str, tuple[str, str]]
"""For a field of a game's `Rules`, the section and the key of its entries that it lists."""


class Number(NamedTuple):
    setting: Setting
    path: Path
    long_key: str
    """The setting's key, but for a number in a group, which has a shorter one."""


def numbers_of(pack: Struct, kind: inspect.Type, groups: Groups) -> Iterator[Number]:
    short = {place: group for group, place in groups.items()}
    for path, value, bounds, help in _walk(pack, kind, (), ""):
        key = title = long_key = path_text(path)
        section = getattr(pack, str(path[0]), None)
        if isinstance(section, dict) and isinstance(entry := section[path[1]], Entry):
            title, rest = str(path[1]), path_text(path[2:])
            own = rule_key(title, entry)
            key = long_key = f"{path[0]}.{own}.{rest}"
            if group := short.get((str(path[0]), rest)):
                key = f"{group}.{own}"
            else:
                title += f"'s {_in_words(rest)}"
        assert bounds.ge is not None and bounds.le is not None, f"{key} needs bounds"
        setting = Setting(
            key=key, title=title, help=help or title, default=value, low=bounds.ge, high=bounds.le
        )
        yield Number(setting, path, long_key)


def _in_words(key: str) -> str:
    """Writes "abilities.1.effects.2.amount" as "amount (ability 1, effect 2)"."""
    parts: list[str] = re.findall(r"[^.]+(?:\.[0-9]+)?", key.replace("_", " "))
    *lists, last = parts
    places = [re.sub(r"s\.", ".", one.replace("ies.", "y.")).replace(".", " ") for one in lists]
    return last.replace(".", " ") + (f" ({', '.join(places)})" if places else "")


def _walk(
    value: Any, kind: inspect.Type, path: Path, help: str
) -> Iterator[tuple[Path, int, inspect.IntType, str]]:
    if isinstance(kind, inspect.Metadata):
        help = (kind.extra_json_schema or {}).get("description", help)
    kind = bare(kind)
    if isinstance(kind, inspect.UnionType):
        for one in kind.types:
            yield from _walk(value, one, path, help)
    elif isinstance(kind, inspect.IntType) and type(value) is int:
        yield path, value, kind, help
    elif isinstance(kind, inspect.StructType) and type(value) is kind.cls:
        for field in kind.fields:
            yield from _walk(
                getattr(value, field.name), field.type, (*path, field.encode_name), help
            )
    elif isinstance(kind, inspect.VarTupleType) and isinstance(value, tuple):
        for at, item in enumerate(value):
            yield from _walk(item, kind.item_type, (*path, at), help)
    elif isinstance(kind, inspect.DictType) and isinstance(value, dict):
        for key, item in value.items():
            yield from _walk(item, kind.value_type, (*path, key), help)


def with_numbers(value: Any, numbers: Mapping[Path, int], path: Path = ()) -> Any:
    """A pack as plain data, defaults included, with the numbers at these paths changed."""
    if isinstance(value, Struct):
        config, keys = value.__struct_config__, value.__struct_encode_fields__
        tag = {config.tag_field: config.tag} if config.tag_field else {}
        fields = [getattr(value, name) for name in value.__struct_fields__]
        value = tag | dict(zip(keys, fields, strict=True))
    if isinstance(value, dict):
        return {key: with_numbers(item, numbers, (*path, key)) for key, item in value.items()}
    if isinstance(value, tuple):
        return [with_numbers(item, numbers, (*path, at)) for at, item in enumerate(value)]
    return numbers.get(path, value)
