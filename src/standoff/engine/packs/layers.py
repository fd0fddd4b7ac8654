"""Builds one pack from a file and those that it extends: `extends`, `replace`, `like`, `name`."""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any

from msgspec import inspect

from standoff.engine.packs.checking import (
    Path,
    as_table,
    checked,
    fields_of,
    keyword,
    known_keys,
    refuse,
)
from standoff.engine.packs.model import LONGEST_NAME, MOST_ENTRIES
from standoff.engine.packs.names import clean_entry_name, name_key
from standoff.engine.wording import closest_match, quoted, unknown_name_message

MOST_LAYERS = 16

Table = dict[str, Any]
References = Mapping[tuple[str, str], str]
"""For a section and a key of its entries, the section whose entry that key names."""

_NAME = inspect.StrType(min_length=1, max_length=LONGEST_NAME)
_NOT_INHERITED = ("also", "key", "invented")
"""By a copy or a renamed entry, since they go with the old name."""


def layers_of(
    top: Table, source: str, read: Callable[[str, str], tuple[str, Table]]
) -> list[Table]:
    """The file and all that it extends, each once and without `extends`, the lowest first.

    `read` is given a name and the source that gave it. It returns that name's source and table.
    """
    done: set[str] = set()

    def visit(table: Table, trail: tuple[str, ...]) -> Iterator[Table]:
        for parent in extended(table):
            if isinstance(parent, dict):
                found = f"part {len(done) + 1}", parent
            else:
                found = read(str(parent), trail[-1])
            if found[0] in trail:
                circle = " extends ".join((*trail[trail.index(found[0]) :], found[0]))
                refuse(("extends",), f"This goes in a circle: {circle}.")
            if found[0] not in done:
                done.add(found[0])
                if len(done) >= MOST_LAYERS:
                    refuse(("extends",), f"A pack is made of {MOST_LAYERS} files at most.")
                yield from visit(found[1], (*trail, found[0]))
        yield {key: value for key, value in table.items() if keyword(key) != "extends"}

    return list(visit(top, (source,)))


def extended(table: Table) -> list[Any]:
    given: Any = next((value for key, value in table.items() if keyword(key) == "extends"), [])
    return given if isinstance(given, list) else [given]


def apply_layer(
    pack: Table,
    layer: Table,
    kind: inspect.StructType,
    sections: Mapping[str, inspect.StructType],
    references: References,
) -> Table:
    fields = fields_of(kind)
    layer = known_keys(layer, [*fields, "extends", "replace"], ())
    choices = inspect.VarTupleType(inspect.LiteralType(tuple(sections)))
    replaced = checked(layer.pop("replace", []), choices, ("replace",))
    pack = {key: value for key, value in pack.items() if key not in ("name", "about")}
    for key, value in layer.items():
        if key not in sections:
            pack[key] = _merged(pack.get(key), checked(value, fields[key], (key,)))

    changes = {
        key: _changes(layer.get(key, {}), entry, key, fields) for key, entry in sections.items()
    }
    renames = {
        section: {name_key(name): one["name"] for name, one in changed.items() if "name" in one}
        for section, changed in changes.items()
    }
    for section, changed in changes.items():
        entries = {name: dict(entry) for name, entry in pack.get(section, {}).items()}
        for (source, key), target in references.items():
            for entry in entries.values() if source == section else ():
                if key in entry:
                    entry[key] = renames[target].get(name_key(entry[key]), entry[key])
        pack[section] = _section(entries, changed, section, is_replaced=section in replaced)
    for (source, key), target in references.items():
        names = renames[target] | {name_key(name): name for name in pack[target]}
        for name, entry in pack[source].items():
            if key in entry:
                entry[key] = _find(entry[key], names, (source, name, key))
    return pack


def _merged(old: object, new: object) -> object:
    if isinstance(old, dict) and isinstance(new, dict):
        return old | {key: _merged(old.get(key), value) for key, value in new.items()}
    return new


def _find(text: str, names: Mapping[str, str], path: Path) -> str:
    if name_key(text) not in names:
        refuse(path, unknown_name_message("entry", text, list(names.values())))
    return names[name_key(text)]


def _changes(
    given: object, kind: inspect.StructType, section: str, top_keys: Collection[str]
) -> dict[str, Table]:
    """One section of one file, checked."""
    if isinstance(given, list):
        refuse((section,), f"Head each entry with its name, as in [{section}.Name].")
    entries = as_table(given, (section,))
    _check_size(entries, section)
    fields = fields_of(kind) | {"like": _NAME, "name": _NAME}
    changes: dict[str, Table] = {}
    seen: dict[str, str] = {}
    for text, entry in entries.items():
        path = section, (name := clean_entry_name(text))
        if (other := seen.setdefault(name_key(name), text)) != text:
            refuse(path, f"A move could not tell this name from {quoted(other)}.")
        for key in map(keyword, as_table(entry, path)):
            if key not in fields and key in (*top_keys, "extends", "replace"):
                refuse(path, f"The key {key} belongs at the top of the file, above any [heading].")
        changes[name] = change = {
            key: checked(value, fields[key], (*path, key))
            for key, value in known_keys(entry, fields, path).items()
        }
        if "name" in change:
            change["name"] = clean_entry_name(change["name"])
    return changes


def _check_size(entries: Mapping[str, object], section: str) -> None:
    if len(entries) > MOST_ENTRIES:
        refuse((section,), f"There are {len(entries):,} entries, and the limit is {MOST_ENTRIES}.")


def _check_headings(old: dict[str, Table], changes: dict[str, Table], section: str) -> None:
    """A misspelt heading would quietly add a blank entry, and leave the real one as it was."""
    known = {text: name for name, one in old.items() for text in (*one.get("also", ()), name)}
    for name, change in changes.items():
        if old and change and name not in old and change.keys() <= {"copies", "name"}:
            is_blank_on_purpose = change.get("copies") and "name" not in change
            if meant := closest_match(name, known, 85 if is_blank_on_purpose else 70):
                refuse(
                    (section, name),
                    f"There is no such entry to change. Did you mean {known[meant]}? "
                    "If it is a new one, give it another key, such as a note.",
                )
            if not is_blank_on_purpose:
                refuse((section, name), "There is no such entry to change.")


def _section(
    old: dict[str, Table], changes: dict[str, Table], section: str, *, is_replaced: bool
) -> dict[str, Table]:
    """Inherited entries keep their places, since a deck is built in order. New ones follow."""
    names = {name_key(name): name for name in (*changes, *old)}
    changes = {names[name_key(name)]: change for name, change in changes.items()}
    renamed = {name_key(one["name"]): name for name, one in changes.items() if "name" in one}
    built: dict[str, Table] = {}
    _check_headings(old, changes, section)

    def build(name: str, trail: tuple[str, ...]) -> Table:
        if name in trail:
            circle = " is like ".join((*trail[trail.index(name) :], name))
            refuse((section, name, "like"), f"This goes in a circle: {circle}.")
        if name not in built:
            change = dict(changes.get(name, {}))
            start, is_new_name = old.get(name, {}), change.pop("name", name) != name
            if "like" in change:
                model = _find(change.pop("like"), renamed | names, (section, name, "like"))
                start = dict(build(model, (*trail, name)))
                # A card that this file takes out can still be the model for another.
                if "copies" in changes.get(model, {}) and not start["copies"]:
                    start.pop("copies")
                    start = old.get(model, {}) | start
            if is_new_name or start is not old.get(name):
                start = {key: value for key, value in start.items() if key not in _NOT_INHERITED}
            built[name] = start | change
        return built[name]

    entries: dict[str, Table] = {}
    for name in changes if is_replaced else old | changes:
        if (final := changes.get(name, {}).get("name", name)) in entries:
            refuse((section, name), f"Two entries would be called {quoted(final)}.")
        entries[final] = build(name, ())
    _check_size(entries, section)
    return entries
