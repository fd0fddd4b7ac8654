"""House rules: one frozen record a game, whose annotations drive forms, flags and checks."""

import sys
from collections.abc import Callable, Iterator, Mapping
from functools import cache, lru_cache, wraps
from typing import Annotated, Any, TypeVar, cast

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType, inspect

from standoff.engine.errors import SetupError
from standoff.engine.wording import join_words, quoted, unknown_name_message

Value = int | bool | str | None


def before(value: Value) -> dict[str, Value]:
    """The `extra` of a rule that is added after a release: how games stored without it play."""
    return {"before": value}


def rule(
    title: str,
    help: str,
    low: int | None = None,
    high: int | None = None,
    before: Value | UnsetType = UNSET,
) -> Meta:
    """A house rule's annotation. A number needs both bounds, and a later rule needs `before`."""
    extra = None if before is UNSET else {"before": before}
    return Meta(title=title, description=help, ge=low, le=high, extra=extra)


def stall_limit(title: str, help: str) -> Meta:
    """For the turns or moves after which a game is forced on. Older games never reach it."""
    return rule(title, help, low=1, high=1_000_000, before=1_000_000)


Cap = Annotated[int, rule("Move cap", "The game stops unfinished after this.", 1, 1_000_000)]


class HouseRules(
    Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, cache_hash=True, dict=True
):
    """The base of each game's `Rules`, and of groups inside it such as card counts."""


R = TypeVar("R", bound=HouseRules)
F = TypeVar("F", bound=Callable[..., Any])


def cached_on_rules(build: F) -> F:
    """Caches a function whose first argument is the rules, for as long as those rules are held.

    An LRU cache alone would build on every move, at a server with more packs than it has room for.
    """
    recent = lru_cache(maxsize=32)(build)

    @wraps(build)
    def cached(rules: HouseRules, *args: object) -> object:
        # Under one name, since `dir` fails on an attribute whose name is not a string.
        kept: dict[object, object] = rules.__dict__.setdefault("__cache__", {})
        if (key := (build, *args) if args else build) not in kept:
            kept[key] = recent(rules, *args)
        return kept[key]

    return cast("F", cached)


class Numbers(dict[str, int]):
    """House rules whose keys depend on the pack. Like any group, it is read as `cards.beer`."""

    __slots__ = ()

    def __getattr__(self, key: str) -> int:
        try:
            return self[key]
        except KeyError:
            raise AttributeError(key) from None

    def __setitem__(self, key: str, value: int) -> None:
        raise TypeError("House rules cannot be changed.")

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return Numbers, (dict(self),)


class Setting(Struct, frozen=True, kw_only=True):
    """One house rule, described. A rule inside a group has a dotted key: `cards.ace`."""

    key: str
    title: str
    help: str
    default: Value
    choices: tuple[str | int, ...] = ()
    low: int = 0
    high: int = 0
    automatic: bool = False
    """Whether None is allowed, which leaves the number to the game."""
    longest_file: int = 0
    """If not 0, the text of a TOML file may stand in for a choice, up to this many characters."""

    def allowed(self) -> str:
        if self.longest_file:
            return join_words([*map(value_text, self.choices), "a TOML file"], "or")
        if self.choices:
            return join_words(map(value_text, self.choices), "or")
        return f"{self.low} to {self.high}" + (", or auto" if self.automatic else "")

    def checked(self, value: object) -> Value:
        word = value.lower() if isinstance(value, str) else value
        if self.automatic and word in (None, "auto"):
            return None
        for choice in self.choices:
            # Python holds True equal to 1, and a house rule must not.
            if type(word) is type(choice) and word == choice:
                return choice
        if self.longest_file and isinstance(value, str) and is_file_text(value):
            if len(value) > self.longest_file:
                raise SetupError(
                    f"The {self.key} file has {len(value):,} characters, "
                    f"and the limit is {self.longest_file:,}."
                )
            return value
        if not self.choices and type(value) is int and self.low <= value <= self.high:
            return value
        kind = "" if self.choices else "a whole number from "
        given = quoted(value) if isinstance(value, str) else value_text(value)[:60]
        raise SetupError(f"The house rule {self.key} must be {kind}{self.allowed()}, not {given}.")


def is_file_text(value: str) -> bool:
    return "=" in value or "\n" in value


def value_text(value: object) -> str:
    """A value as `--set` takes it."""
    if value is None:
        return "auto"
    if isinstance(value, str) and is_file_text(value):
        return "(a file)"
    return str(value).lower() if isinstance(value, bool) else str(value)


def choice_or_file(
    title: str, help: str, choices: tuple[str, ...], longest: int, before: str | None = None
) -> Meta:
    """For a `str` rule that is one of `choices`, or the text of a TOML file."""
    pattern = f"^({'|'.join(choices)})$|[=\n]"
    return Meta(
        title=title,
        description=help,
        examples=list(choices),
        pattern=pattern,
        max_length=longest,
        extra=None if before is None else {"before": before},
    )


def count_group(name: str, counts: Mapping[str, tuple[str, int]], most: int) -> Any:
    """A group with one count for each key of `counts`, which gives its title and default."""
    fields = []
    for key, (title, default) in counts.items():
        # A game that was stored before a card existed has none of it.
        meta = rule(title, "Copies.", low=0, high=most, before=0)
        fields.append((key, Annotated[int, meta], default))
    # Pickle finds a class by its module and name, and views are pickled for worker processes.
    module = sys._getframe(1).f_globals["__name__"]
    return msgspec.defstruct(name, fields, bases=(HouseRules,), module=module, frozen=True)


@cache
def settings_of(record: type[HouseRules]) -> dict[str, Setting]:
    return {setting.key: setting for setting, _ in _settings(inspect.type_info(record), "")}


@cache
def _values_before(record: type[HouseRules]) -> dict[str, Value]:
    found = _settings(inspect.type_info(record), "")
    return {setting.key: extra["before"] for setting, extra in found if "before" in extra}


def _settings(record: inspect.Type, prefix: str) -> Iterator[tuple[Setting, dict[str, Any]]]:
    assert isinstance(record, inspect.StructType)
    for field in record.fields:
        key, kind = prefix + field.name, field.type
        if isinstance(kind, inspect.StructType):
            yield from _settings(kind, key + ".")
            continue
        if isinstance(kind, inspect.CustomType):  # `Numbers`, which the pack describes
            continue
        automatic = isinstance(kind, inspect.UnionType)
        if isinstance(kind, inspect.UnionType):
            kind = kind.types[0]
        assert isinstance(kind, inspect.Metadata) and kind.extra_json_schema, f"{key} needs help"
        about = kind.extra_json_schema
        limits: dict[str, Any]
        if isinstance(kind.type, inspect.IntType):
            limits = {"low": kind.type.ge, "high": kind.type.le, "automatic": automatic}
        elif isinstance(kind.type, inspect.LiteralType):
            limits = {"choices": kind.type.values}
        elif isinstance(kind.type, inspect.StrType):
            limits = {"choices": tuple(about["examples"]), "longest_file": kind.type.max_length}
        else:
            limits = {"choices": (True, False)}
        setting = Setting(
            key=key,
            title=about["title"],
            help=about["description"],
            default=field.default,
            **limits,
        )
        yield setting, kind.extra or {}


def flattened(values: Mapping[str, object]) -> dict[str, object]:
    """Turns `{"cards": {"ace": 0}}` into `{"cards.ace": 0}`."""
    flat: dict[str, object] = {}
    for key, value in values.items():
        if isinstance(value, Mapping):
            flat |= {f"{key}.{inner}": item for inner, item in flattened(value).items()}
        else:
            flat[str(key)] = value
    return flat


def build_rules(record: type[R], values: Mapping[str, object]) -> R:
    settings = settings_of(record)
    nested: dict[str, Any] = {}
    for key, value in flattened(values).items():
        if key not in settings:
            raise SetupError(unknown_name_message("house rule", key, list(settings)))
        group, _, name = key.rpartition(".")
        (nested.setdefault(group, {}) if group else nested)[name] = settings[key].checked(value)
    return msgspec.convert(nested, record)


def with_later_rules(record: type[HouseRules], stored: Mapping[str, object]) -> dict[str, object]:
    """Stored rules, with later ones at their `before` values. Never defaults, which may change."""
    values = {**_values_before(record), **flattened(stored)}
    for key in settings_of(record):
        if key not in values:
            raise SetupError(f"The house rule {key} is missing.")
    return values


def changed_rules(rules: HouseRules) -> dict[str, object]:
    """The house rules that differ from the game's defaults."""
    settings = settings_of(type(rules))
    values = flattened(msgspec.to_builtins(rules))
    changed = {key: values[key] for key, one in settings.items() if values[key] != one.default}
    return changed | getattr(rules, "numbers", {})
