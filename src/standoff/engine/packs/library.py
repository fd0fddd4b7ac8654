"""Loads a game's packs, built in or from a user's text, and applies house rules to them."""

import hashlib
import re
from collections.abc import Callable, Collection, Mapping
from functools import cached_property, lru_cache
from importlib.resources.abc import Traversable
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Meta, inspect

from standoff.engine.errors import SetupError
from standoff.engine.house_rules import (
    Numbers,
    Setting,
    cached_on_rules,
    choice_or_file,
    is_file_text,
)
from standoff.engine.packs import layers
from standoff.engine.packs.checking import Path, bare, fields_of, keyword, path_text, refuse
from standoff.engine.packs.model import MOST_CARDS, MOST_PARTS, Entry, Pack
from standoff.engine.packs.names import check_collisions, name_key, rule_key
from standoff.engine.packs.numbers import Groups, Number, numbers_of, with_numbers
from standoff.engine.toml_text import parse_toml
from standoff.engine.wording import quoted, unknown_name_message

P = TypeVar("P", bound=Pack)

STANDARD = "standard"
LONGEST_PACK = 60_000
"""Characters. At four bytes each, it still fits in a request."""


class Packs(Generic[P]):
    """A game's `Rules` hold its `rule` as `pack`, and a `Numbers` as `numbers` and for each group.

    The built-in packs are the files in the game's `packs/`. A stored game holds one by name, so a
    released one never changes.
    """

    def __init__(
        self,
        game: str,
        folder: Traversable,
        record: type[P],
        *,
        groups: Groups | None = None,
        references: layers.References | None = None,
        reserved: Collection[str] = (),
        joiners: Collection[str] = (),
        check: Callable[[P], None] = lambda pack: None,
    ) -> None:
        """`reserved` words cannot be names. `joiners`, such as "on", follow a name in a move.

        `check` raises SetupError for what the types cannot express.
        """
        self.game, self.record, self.folder = game, record, folder / "packs"
        self.groups = {"cards": ("cards", "copies")} if groups is None else groups
        self.references = references or {}
        self._reserved, self._joiners, self._check = reserved, joiners, check
        self._loaded = lru_cache(maxsize=32)(self._load)
        self._numbers = lru_cache(maxsize=32)(self._list_numbers)
        self._spellings = lru_cache(maxsize=4)(self._list_spellings)
        self._fields = lru_cache(maxsize=128)(self._list_fields)
        self._changed = lru_cache(maxsize=128)(self._change)
        self._kept = cached_on_rules(self._of)

    @cached_property
    def built_in(self) -> tuple[str, ...]:
        names = [one.name[:-5] for one in self.folder.iterdir() if one.name.endswith(".toml")]
        return tuple(sorted(names, key=lambda name: (name != STANDARD, name)))

    @cached_property
    def kind(self) -> inspect.StructType:
        kind = inspect.type_info(self.record)
        assert isinstance(kind, inspect.StructType)
        return kind

    @cached_property
    def sections(self) -> dict[str, inspect.StructType]:
        """The type of each section's entries."""
        tables = {key: bare(kind) for key, kind in fields_of(self.kind).items()}
        return {
            key: entry
            for key, table in tables.items()
            if isinstance(table, inspect.DictType)
            and isinstance(entry := bare(table.value_type), inspect.StructType)
            and issubclass(entry.cls, Entry)
        }

    def rule(self) -> Meta:
        help = "The cards that are played with."
        return choice_or_file("Pack", help, self.built_in, LONGEST_PACK, before=STANDARD)

    def of(self, rules: Any) -> P:
        """The pack that these house rules play with, their numbers included."""
        return self._kept(rules)

    def _of(self, rules: Any) -> P:
        if not rules.numbers:
            return self.load(rules.pack)
        return self._changed(rules.pack, rules.numbers)

    def load(self, value: str) -> P:
        """From a built-in pack's name, or a file's text."""
        return self._loaded(value)

    def fingerprint(self, rules: Any) -> str:
        return fingerprint(self.of(rules))

    # Numbers as house rules

    def settings(self, value: str, *, every: bool = False) -> list[Setting]:
        """Those in the groups, or with `every`, all of the pack's numbers."""
        found = self._numbers(value).values()
        return [one.setting for one in found if every or one.setting.key != one.long_key]

    def setting(self, value: str, key: str, others: Collection[str]) -> Setting:
        """By any spelling of its key. `others` are the rest of the house rules, to suggest."""
        numbers = self._numbers(value)
        if key in numbers:
            return numbers[key].setting
        if (found := self._spellings(value).get(name_key(key))) is not None:
            return found
        usual = [setting.key for setting in self.settings(value, every=key.count(".") > 1)]
        raise SetupError(unknown_name_message("house rule", key, [*others, *usual]))

    def fields(
        self, value: str, given: Mapping[str, object], others: Collection[str]
    ) -> dict[str, Numbers]:
        """The `Numbers` of a game's `Rules`: what differs from the pack, and each group in full."""
        chosen: dict[str, Any] = {}
        for key, number in given.items():
            setting = self.setting(value, key.removeprefix("numbers."), others)
            chosen[setting.key] = setting.checked(number)
        return dict(self._fields(value, Numbers(chosen)))

    def _list_fields(self, value: str, chosen: Numbers) -> dict[str, Numbers]:
        changed: dict[str, Any] = {}
        groups: dict[str, dict[str, Any]] = {group: {} for group in self.groups}
        for key, (setting, _, long_key) in self._numbers(value).items():
            if (number := chosen.get(key, setting.default)) != setting.default:
                changed[key] = number
            if key != long_key:
                group, _, name = key.partition(".")
                groups[group][name] = number
        return {key: Numbers(numbers) for key, numbers in (groups | {"numbers": changed}).items()}

    def _list_numbers(self, value: str) -> dict[str, Number]:
        found = numbers_of(self.load(value), self.kind, self.groups)
        return {number.setting.key: number for number in found}

    def _list_spellings(self, value: str) -> dict[str, Setting]:
        spellings: dict[str, Setting] = {}
        for setting, path, long_key in self._numbers(value).values():
            texts = [setting.key, long_key, path_text(path)]
            if setting.key != long_key:
                texts.append(f"{setting.key.partition('.')[0]}.{path[1]}")
            if path[-1] == "copies":
                texts += [long_key.removesuffix(".copies"), path_text(path[:-1])]
            for text in texts:
                spellings.setdefault(name_key(text), setting)
        return spellings

    def _change(self, value: str, numbers: Numbers) -> P:
        known = self._numbers(value)
        by_path = {known[key].path: number for key, number in numbers.items()}
        return self._built(with_numbers(self.load(value), by_path))

    # Loading

    def _load(self, value: str) -> P:
        if not is_file_text(value):
            source, top = self._read(value, "")
        elif len(value) > LONGEST_PACK:
            refuse((), f"There are {len(value):,} characters, and the limit is {LONGEST_PACK:,}.")
        elif not (top := parse_toml(value, "The pack")):
            raise SetupError("The pack is empty.")
        else:
            source = "this file"
        values: layers.Table = {}
        for layer in layers.layers_of(top, source, self._read):
            game = next((str(one) for key, one in layer.items() if keyword(key) == "game"), None)
            if game is not None and keyword(game) != self.game:
                raise SetupError(f"The pack is for the game {quoted(game)}, not {self.game}.")
            values = layers.apply_layer(values, layer, self.kind, self.sections, self.references)
        for section in self.sections:
            for name, entry in values[section].items():
                if _size(entry) > MOST_PARTS:
                    refuse((section, name), f"This has over {MOST_PARTS} keys and items in all.")
        return self._built({"name": "Your own pack"} | values | {"game": self.game})

    def _read(self, name: str, source: str) -> tuple[str, layers.Table]:
        """Only a built-in pack, so that a text from the network can name no file."""
        if name.lower().endswith(".toml"):
            refuse(
                ("extends",),
                f"Only the command line can read the file {quoted(name)}. "
                "`standoff pack show GAME FILE` prints a pack whole, as one file.",
            )
        if keyword(name) not in self.built_in:
            problem = unknown_name_message("pack", name, self.built_in)
            if source:
                refuse(("extends",), problem)
            raise SetupError(problem)
        text = (self.folder / f"{keyword(name)}.toml").read_text(encoding="utf-8")
        return keyword(name), parse_toml(text, f"The pack {name}")

    def _built(self, values: layers.Table) -> P:
        sections: dict[str, dict[str, Entry]] = {}
        for section, kind in self.sections.items():
            sections[section] = entries = {
                name: _converted(entry, kind.cls, (section, name))
                for name, entry in values[section].items()
            }
            _check_section(section, entries)
        check_collisions(sections, self._reserved, self._joiners)
        pack: P = _converted(values | sections, self.record, ())
        self._check(pack)
        return pack


def fingerprint(pack: Pack) -> str:
    """The same for two packs only if they have the same content, however it was written."""
    content = msgspec.structs.replace(pack, name="", about="")
    return hashlib.sha256(msgspec.json.encode(content)).hexdigest()[:12]


def _size(value: object) -> int:
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return 1 + sum(map(_size, items))


def _converted(values: layers.Table, record: type[Any], path: Path) -> Any:
    """All that is left to go wrong is a missing key, or a `__post_init__`."""
    try:
        return msgspec.convert(values, record)
    except msgspec.ValidationError as error:
        problem, _, place = str(error).partition(" - at `$")
        path += tuple(int(at) if at else key for key, at in re.findall(r"(\w+)|\[(\d+)]", place))
        if missing := re.fullmatch("Object missing required field `(.+)`", problem):
            problem = f"The key {missing[1]} is missing."
            if len(path) == 2:
                problem += " If you meant to change an entry that is there, check its spelling."
        refuse(path, problem)


def _check_section(section: str, entries: Mapping[str, Entry]) -> None:
    total = sum(getattr(entry, "copies", 1) for entry in entries.values())
    if total > MOST_CARDS:
        refuse((section,), f"There are {total:,} copies in all, and the limit is {MOST_CARDS:,}.")
    owners: dict[str, str] = {}
    for name, entry in entries.items():
        if (owner := owners.setdefault(key := rule_key(name, entry), name)) != name:
            refuse((section, name, "key"), f"House rules know {owner} as {key}. Give another key.")
