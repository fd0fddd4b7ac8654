"""Reading the TOML that a house rule holds, with errors for the person who wrote it."""

import re
from typing import Any, TypeVar

import msgspec

from standoff.engine.errors import SetupError
from standoff.engine.toml_text import parse_toml

T = TypeVar("T")


def parsed(text: str, rule: str) -> dict[str, Any]:
    values = parse_toml(text, f"The {rule} file")
    if not values:
        raise SetupError(f"The {rule} file is empty.")
    return values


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
