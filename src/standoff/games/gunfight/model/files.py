"""Reading the TOML that a house rule holds, with errors for the person who wrote it."""

import re
from typing import Any, TypeVar

import msgspec

from standoff.engine.errors import SetupError
from standoff.engine.toml_text import parse_toml
from standoff.engine.words import quoted

T = TypeVar("T")

_NAMES = ("name", "characters")
_DEEPEST = 4
"""No word of either file lies deeper."""


def parsed(text: str, rule: str) -> dict[str, Any]:
    values = parse_toml(text, f"The {rule} file")
    if not values:
        raise SetupError(f"The {rule} file is empty.")
    lowered: dict[str, Any] = _lowered(values, rule, _DEEPEST, is_name=False)
    return lowered


def _lowered(value: Any, rule: str, depth: int, *, is_name: bool) -> Any:
    """Keys and words may be in any case. Names keep theirs."""
    if isinstance(value, str):
        return value if is_name else " ".join(value.lower().split())
    if depth and isinstance(value, list):
        return [_lowered(one, rule, depth - 1, is_name=is_name) for one in value]
    if not (depth and isinstance(value, dict)):
        return value
    table: dict[str, Any] = {}
    for key, one in value.items():
        if (key := key.lower()) in table:
            raise SetupError(f"The {rule} file has the key {quoted(key)} twice.")
        table[key] = _lowered(one, rule, depth - 1, is_name=is_name or key in _NAMES)
    return table


def converted(values: dict[str, Any], kind: type[T], rule: str) -> T:
    try:
        return msgspec.convert(values, kind)
    except (msgspec.ValidationError, UnicodeError, OverflowError) as error:
        fault, _, place = str(error).partition(" - at `")
        # msgspec counts entries from 0, and people from 1.
        place = re.sub(r"\[(\d+)\]", lambda entry: f", entry {int(entry[1]) + 1}", place)
        place = re.sub(r"^key` in `|\$\.?|`|\[\.\.\.\]", "", place)
        fault = fault.replace("Object contains unknown field", "there is no such key as")
        fault = fault.replace("Object missing required field", "there must be a key")
        fault = fault.replace("Invalid enum value", "there is no such thing as")
        where = f", at {place}" if place else ""
        raise SetupError(f"In the {rule} file{where}: {fault[:200]}.") from None
