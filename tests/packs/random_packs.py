"""Hypothesis strategies for packs, made from each game's own types."""

from contextlib import suppress

import tomli_w
from hypothesis import strategies as st
from msgspec import inspect

from standoff.engine.errors import SetupError
from standoff.engine.packs.checking import bare
from standoff.engine.packs.model import Entry
from standoff.registry import GAMES

WITH_PACKS = [game.id for game in GAMES.values() if game.setup.packs]

WORDS = [
    "Zephyrine", "Quokka", "Überfall", "Žihadlo", "Гром", "κεραυνός", "雷鳴", "बिजली", "رعد",
    "Old Yeller", "Jack-in-the-Box", "Mk. II", "Widow's Kiss", "Kaboom!", "Ömer", "Xylo 7b",
]  # fmt: skip


def values(kind, depth):
    kind = bare(kind)
    if isinstance(kind, inspect.UnionType):
        kinds = [one for one in kind.types if not isinstance(bare(one), inspect.NoneType)]
        return st.sampled_from(kinds).flatmap(lambda one: values(one, depth))
    if isinstance(kind, inspect.IntType):
        # Mostly small, or the game would be over at once.
        low = max(kind.ge, min(kind.le, -3))
        small = st.integers(low, min(kind.le, max(low, 0) + 3))
        return st.one_of(small, small, st.integers(kind.ge, kind.le))
    if isinstance(kind, inspect.BoolType):
        return st.booleans()
    if isinstance(kind, inspect.LiteralType):
        return st.sampled_from(kind.values)
    if isinstance(kind, inspect.StrType):
        return st.sampled_from(WORDS)
    if isinstance(kind, inspect.DictType):
        return st.dictionaries(values(kind.key_type, 0), values(kind.value_type, depth), max_size=2)
    if isinstance(kind, inspect.VarTupleType):
        least = kind.min_length or 0
        most = max(least, min(kind.max_length or 3, 3) if depth > 0 else 0)
        items = st.deferred(lambda: values(kind.item_type, depth - 1))
        return st.lists(items, min_size=max(least, min(1, most)), max_size=most)
    tag = {kind.tag_field: st.just(kind.tag)} if kind.tag_field else {}
    fields = {True: tag, False: {}}
    for field in kind.fields:
        fields[field.required][field.encode_name] = st.deferred(
            lambda field=field: values(field.type, depth)
        )
    return st.fixed_dictionaries(fields[True], optional=fields[False])


@st.composite
def packs(draw, game):
    """The text of a pack that extends a built-in one. Each change that is refused is left out."""
    library = game.setup.packs
    base = draw(st.sampled_from(library.built_in))
    pack = {"game": game.id, "extends": base} | {section: {} for section in library.sections}
    for name in draw(st.permutations(WORDS))[:8]:
        section = draw(st.sampled_from(["cards", *library.sections]))
        model = draw(st.sampled_from(list(getattr(library.load(base), section))))
        fields = [
            one
            for one in library.sections[section].fields
            if one.name not in Entry.__struct_fields__
        ]
        pack[section][name] = {"like": model}
        for field in [None, *draw(st.lists(st.sampled_from(fields), min_size=4, max_size=8))]:
            kept = dict(pack[section].get(name, {}))
            if field is not None and kept:
                pack[section][name] = kept | {field.encode_name: draw(values(field.type, 3))}
            if not is_accepted(game, tomli_w.dumps(pack)):
                pack[section][name] = kept
                if field is None:
                    del pack[section][name]
                    break
    return tomli_w.dumps(pack)


def is_accepted(game, text):
    with suppress(SetupError):
        return bool(game.house_rules(game.setup.default_players, None, {"pack": text}))
    return False
