"""Writes a pack out: as TOML, as JSON, as a rules page's list, and its types as a JSON Schema."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import Any

import msgspec

from standoff.engine.packs.library import Packs
from standoff.engine.packs.model import LONGEST_NAME, MOST_ENTRIES, Face, Pack
from standoff.engine.packs.numbers import with_numbers


def as_toml(pack: Pack) -> str:
    """Whole, with nothing to extend, so it loads again by itself."""
    import tomli_w  # here, since every game imports this module

    text = tomli_w.dumps(msgspec.json.decode(msgspec.json.encode(pack)))
    return re.sub(r"(?m)^(.+ = )\[\n((?:    .+,\n)+)]$", _on_one_line, text)


def _on_one_line(array: re.Match[str]) -> str:
    """tomli-w gives each item a line, however short the list."""
    items = " ".join(item.strip() for item in array[2].split("\n")).rstrip(", ")
    line = f"{array[1]}[{items}]"
    return line if len(line) <= 100 else array[0]


def as_json(packs: Packs[Any], pack: Pack, faces: Sequence[Face]) -> dict[str, Any]:
    """Each section is a list, whose entries have their defaults and their help."""
    values: dict[str, Any] = with_numbers(pack, {})
    helps = {(face.section, face.name): face.help for face in faces}
    for section in packs.sections:
        values[section] = [
            {"name": name, **entry, "help": helps.get((section, name), "")}
            for name, entry in values[section].items()
        ]
    return values


def as_markdown(pack: Pack, faces: Sequence[Face]) -> str:
    lines = [f"## The pack: {_escaped(pack.name)}", "", _escaped(pack.about), ""]
    for section, found in groupby(faces, lambda face: face.section):
        lines += [f"### {section.replace('_', ' ').capitalize()}", ""]
        for face in found:
            if face.copies != 0:
                note = f" *{_escaped(face.note)}*" if face.note else ""
                lines.append(f"- **{_escaped(face.title)}**: {_escaped(face.help)}{note}")
        lines.append("")
    return "\n".join(lines)


def _escaped(text: str) -> str:
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", text)


def json_schema(packs: Packs[Any]) -> dict[str, Any]:
    """For an editor. A file need only give the keys that it changes."""
    (top,), parts = msgspec.json.schema_components([packs.record])
    schema: dict[str, Any] = parts.pop(top["$ref"].rpartition("/")[2])
    name = {"type": "string", "maxLength": LONGEST_NAME}
    for section, kind in packs.sections.items():
        schema["properties"][section]["maxProperties"] = MOST_ENTRIES
        entry = parts[kind.cls.__name__]
        entry["required"] = []
        entry["properties"] |= {
            "like": name | {"description": "The entry that this starts as a copy of."},
            "name": name | {"description": "A new name for this entry."},
        }
    for part in schema["properties"].values():
        if "$ref" in part:
            parts[part["$ref"].rpartition("/")[2]]["required"] = []

    def one_or_more(item: dict[str, Any], help: str) -> dict[str, Any]:
        return {"description": help, "anyOf": [item, {"type": "array", "items": item}]}

    parent = {"type": "string", "examples": list(packs.built_in)}
    schema["properties"] |= {
        "game": {"const": packs.game},
        "extends": one_or_more(parent, "The packs that this one starts from."),
        "replace": one_or_more(
            {"enum": list(packs.sections)}, "Sections that hold only what this file lists."
        ),
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **schema,
        "title": f"A pack for {packs.game}",
        "required": ["game"],
        "$defs": parts,
    }
