"""Checks parsed TOML against a pack's types, with messages for the person who typed it.

msgspec checks it again, but its messages name neither the card nor the nearest valid word.
"""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NoReturn

from msgspec import inspect

from standoff.engine.errors import SetupError
from standoff.engine.names import UNSAFE
from standoff.engine.packs.model import MOST_ITEMS
from standoff.engine.wording import join_words, quoted, unknown_name_message

DEEPEST = 12
"""Keys and list items in a path from the top of the file."""

Path = tuple[str | int, ...]
"""Keys, and places in lists from 0."""


def path_text(path: Path) -> str:
    """People count from 1."""
    return ".".join(part if isinstance(part, str) else str(part + 1) for part in path)


def refuse(path: Path, problem: str) -> NoReturn:
    shown = tuple(quoted(part)[1:-1] if isinstance(part, str) else part for part in path)
    where = f", at {path_text(shown)}" if path else ""
    raise SetupError(f"In the pack{where}: {problem[0].lower()}{problem[1:]}")


def keyword(text: str) -> str:
    return re.sub(r"[\s_-]+", "_", text.strip().lower())


def bare(kind: inspect.Type) -> inspect.Type:
    return bare(kind.type) if isinstance(kind, inspect.Metadata) else kind


def fields_of(kind: inspect.StructType) -> dict[str, inspect.Type]:
    return {field.encode_name: field.type for field in kind.fields}


def known_keys(table: object, known: Iterable[str], path: Path) -> dict[str, Any]:
    """The table, with each key spelt as it is known."""
    spelt, found = {keyword(key): key for key in known}, {}
    for key, value in as_table(table, path).items():
        if keyword(key) not in spelt:
            refuse(path, unknown_name_message("key", key, list(spelt.values())))
        if spelt[keyword(key)] in found:
            refuse(path, f"The key {quoted(key)} is given twice.")
        found[spelt[keyword(key)]] = value
    return found


def as_table(value: object, path: Path) -> Mapping[str, Any]:
    if not isinstance(value, dict):
        refuse(path, f"This must be a table of keys, not {_shown(value)}.")
    return value


def checked(value: Any, kind: inspect.Type, path: Path) -> Any:
    """The value, with its keys and keywords spelt as the types do. Keys may still be missing."""
    if len(path) > DEEPEST:
        refuse(path[:3], "This is nested too deeply.")
    kind = bare(kind)
    choices = [bare(one) for one in kind.types] if isinstance(kind, inspect.UnionType) else [kind]
    structs = [one for one in choices if isinstance(one, inspect.StructType)]
    if structs and (isinstance(value, dict) or len(structs) == len(choices)):
        return _checked_struct(value, structs, path)
    if isinstance(kind, inspect.VarTupleType):
        items = value if isinstance(value, list) else [value]
        least, most = kind.min_length or 0, kind.max_length or MOST_ITEMS
        if not least <= len(items) <= most:
            size = most if least == most else f"{least} to {most}"
            refuse(path, f"This list takes {size} items, not {len(items)}.")
        return [checked(item, kind.item_type, (*path, at)) for at, item in enumerate(items)]
    if isinstance(kind, inspect.DictType):
        return {
            checked(key, kind.key_type, path): checked(item, kind.value_type, (*path, key))
            for key, item in as_table(value, path).items()
        }
    return _checked_scalar(value, choices, path)


def _checked_struct(value: object, kinds: list[inspect.StructType], path: Path) -> dict[str, Any]:
    kind, tag = kinds[0], {}
    if tag_field := kind.tag_field:
        tags = {str(one.tag): one for one in kinds}
        if isinstance(value, str):
            refuse(path, f"Write it as {{ {tag_field} = {quoted(value)} }}.")
        table = as_table(value, path)
        given = next((key for key in table if keyword(key) == tag_field), None)
        if given is None:
            refuse(path, f"The key {tag_field} is missing. It is {join_words(tags, 'or')}.")
        if (word := keyword(str(table[given]))) not in tags:
            noun = "effect" if tag_field == "do" else "kind"
            refuse((*path, tag_field), unknown_name_message(noun, str(table[given]), list(tags)))
        kind, tag = tags[word], {tag_field: word}
        value = {key: item for key, item in table.items() if key != given}
    fields = fields_of(kind)
    return tag | {
        key: checked(item, fields[key], (*path, key))
        for key, item in known_keys(value, fields, path).items()
    }


def _checked_scalar(value: Any, kinds: list[inspect.Type], path: Path) -> Any:
    allowed: list[str] = []
    for kind in kinds:
        if isinstance(kind, inspect.IntType):
            assert kind.ge is not None and kind.le is not None, f"{path} needs bounds"
            if type(value) is int and kind.ge <= value <= kind.le:
                return value
            allowed.append(f"a whole number from {kind.ge} to {kind.le}")
        elif isinstance(kind, inspect.BoolType):
            if type(value) is bool:
                return value
            allowed += ["true", "false"]
        elif isinstance(kind, inspect.LiteralType):
            words = {keyword(str(one)): one for one in kind.values}
            if type(value) in (str, int) and keyword(str(value)) in words:
                return words[keyword(str(value))]
            if isinstance(value, str) and len(kinds) == 1:
                refuse(path, unknown_name_message("choice", value, list(map(str, kind.values))))
            allowed += map(str, kind.values)
        elif isinstance(kind, inspect.StrType):
            if isinstance(value, str):
                return _checked_text(" ".join(value.split()), kind, path)
            allowed.append("text in quotation marks")
    refuse(path, f"This must be {join_words(allowed, 'or')}, not {_shown(value)}.")


def _checked_text(text: str, kind: inspect.StrType, path: Path) -> str:
    least, most = kind.min_length or 0, kind.max_length
    assert most is not None, f"{path} needs a max_length"
    if UNSAFE.search(text):
        refuse(path, "This holds a control character.")
    if not least <= len(text) <= most:
        refuse(path, f"This takes {least} to {most} characters, not {len(text)}.")
    if kind.pattern and not re.search(kind.pattern, text):
        refuse(path, f"{quoted(text)} holds a character that it may not.")
    return text


def _shown(value: object) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a table"
    return quoted(value) if isinstance(value, str) else str(value).lower()[:60]
