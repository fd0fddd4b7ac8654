# Hot: mypyc may compile this module, so it must define no Struct.
"""A pack in the form that play reads. It is built once for each set of house rules."""

from __future__ import annotations

from typing import Any, Final, get_args

from standoff.engine.house_rules import cached_on_rules
from standoff.games.gunfight.model.data import LOCATIONS, Character, Item
from standoff.games.gunfight.model.house_rules import Rules
from standoff.games.gunfight.model.pack import (
    PACKS,
    Bundle,
    Class,
    Gifted,
    GunfightPack,
    Stick,
    Weapon,
)
from standoff.games.gunfight.model.tables_file import with_tables
from standoff.games.gunfight.model.traits import Condition, Conditional, Triggered

TRIGGERS: Final = "triggers"
"""The kind that all triggers are filed under."""
CONDITIONS: Final[list[str]] = list(get_args(Condition))
BIT: Final = {word: 1 << place for place, word in enumerate(CONDITIONS)}
"""A set of conditions is the sum of their bits."""
_OWN_ATTACK: Final = ("harder_hits", "hit", "kill")


class Gift:
    """A trait or a trigger. `source` names the class, weapon or character that gives it."""

    def __init__(self, source: str, effect: Conditional, is_of_weapon: bool) -> None:
        self.source: Final = source
        self.kind: Final = effect.kind()
        self.amount: Final[int] = getattr(effect, "amount", 1)
        self.on: Final[str] = getattr(effect, "on", "")
        self.needs: Final[int] = getattr(effect, "needs", 1)
        self.times: Final[int] = getattr(effect, "times", 0)
        self.is_on_enemy: Final[bool] = getattr(effect, "who", "") == "enemy"
        self.item: Final[Any] = getattr(effect, "item", None)
        # A gun makes no punch harder, unless the pack says so.
        is_for_shots = is_of_weapon and (self.on or self.kind) in _OWN_ATTACK
        says_so = "hand_to_hand" in effect.when or "shooting" in effect.unless
        implied = ["shooting"] if is_for_shots and not says_so else []
        self.when: Final[int] = sum({BIT[word] for word in [*implied, *effect.when]})
        self.unless: Final[int] = sum({BIT[word] for word in effect.unless})
        self.within: Final[int] = effect.within
        self.beyond: Final[int] = effect.beyond


class ClassRow:
    def __init__(self, entry: Class, rank: int) -> None:
        self.rank: Final = rank  # its place among the pack's ranks, from 0
        self.move: Final[int] = entry.move
        self.move_and_fire: Final[int] = entry.move_and_fire
        self.whole_roll: Final[bool] = entry.whole_roll
        self.falls_on: Final[int] = entry.falls_on
        self.shooting: Final[int] = entry.shooting
        self.nerve: Final[int] = entry.nerve
        self.hand_to_hand: Final[int] = entry.hand_to_hand


class WeaponRow:
    def __init__(self, entry: Weapon) -> None:
        self.dice: Final[list[int]] = list(entry.dice)
        self.both_arms: Final[bool] = entry.both_arms
        self.shots: Final[int] = entry.shots
        self.reload: Final[int] = entry.reload


class Tables:
    def __init__(self, pack: GunfightPack) -> None:
        self.pack: Final = pack
        ranks = sorted({one.rank for one in pack.classes.values()})
        self.classes: Final = {
            name: ClassRow(one, ranks.index(one.rank)) for name, one in pack.classes.items()
        }
        self.weapons: Final = {name: WeaponRow(one) for name, one in pack.weapons.items()}
        self.deck: Final = {
            name: Character(name, card.class_, card.weapon)
            for name, card in pack.cards.items()
            if card.copies
        }
        # One for each rank, from the lowest. Each is named after the first class of its rank.
        firsts = {one.rank: name for name, one in list(pack.classes.items())[::-1]}
        self.bonus_cards: Final = [firsts[rank] for rank in ranks]
        self.joker: Final[list[str]] = [
            one if isinstance(one, str) else firsts[_rank_at_most(ranks, one)] for one in pack.joker
        ]
        self.hits: Final[list[list[str]]] = [
            [hit.lower() for hit in getattr(pack.hits, location)] for location in LOCATIONS
        ]
        self.ranges: Final[list[int]] = list(pack.ranges)
        self.modifiers: Final = pack.modifiers
        self.distances: Final = pack.distances
        self.dynamite: Final[dict[str, Stick | Bundle]] = {
            "stick": pack.dynamite.stick,
            "bundle": pack.dynamite.bundle,
        }
        # By kind and then by source, so that one look-up rules out a kind that nobody has.
        self.gifts: Final[dict[str, dict[str, list[Gift]]]] = {}
        self._items: Final[dict[str, list[Item]]] = {}
        for name, class_ in pack.classes.items():
            self._file(name, class_)
        for name, weapon in pack.weapons.items():
            self._file(name, weapon)
        for name in self.deck:
            self._file(name, pack.cards[name])

    def _file(self, name: str, entry: Gifted) -> None:
        self._items[name] = list(entry.items)
        effects: list[Conditional] = [*entry.traits, *entry.triggers]
        for effect in effects:
            kind = TRIGGERS if isinstance(effect, Triggered) else effect.kind()
            gift = Gift(name, effect, isinstance(entry, Weapon))
            self.gifts.setdefault(kind, {}).setdefault(name, []).append(gift)

    def starting_items(self, card: Character) -> tuple[Item, ...]:
        return tuple(self._items[card.class_] + self._items[card.weapon] + self._items[card.name])

    def stranger(self, name: str, role: str) -> Character:
        """With the first class and weapon that list its role, or else the lowest and the first."""
        classes = [key for key, one in self.pack.classes.items() if role in one.strangers]
        weapons = [key for key, one in self.pack.weapons.items() if role in one.strangers]
        return Character(name, (classes or self.bonus_cards)[0], (weapons or list(self.weapons))[0])


def _rank_at_most(ranks: list[int], wanted: int) -> int:
    return max([rank for rank in ranks if rank <= wanted], default=ranks[0])


@cached_on_rules
def tables_of(rules: Rules) -> Tables:
    pack = PACKS.of(rules)
    return Tables(pack if rules.tables == "standard" else with_tables(pack, rules.tables))
