# Hot: mypyc may compile this module, so it must define no Struct.
"""A table's pack as plain classes, which compiled code reads far quicker than Structs."""

from typing import Final

from standoff.engine.house_rules import cached_on_rules
from standoff.engine.packs.names import Spellings
from standoff.games.raygun.model.constants import DEFLECTOR_UNIT, Weapon
from standoff.games.raygun.model.house_rules import Rules
from standoff.games.raygun.model.moves import Pick
from standoff.games.raygun.model.pack import PACKS, STAGES, Ability, Card, WeaponEffect
from standoff.games.raygun.model.wording import ability_text


class GunEffect:
    def __init__(self, effect: WeaponEffect) -> None:
        self.do: Final[str] = effect.do
        self.who: Final[str] = effect.whom
        self.size: Final[int] = effect.size


class GunAbility:
    def __init__(self, ability: Ability, number: int) -> None:
        self.number: Final = number  # among its weapon's, from 0
        self.stage: Final[int] = STAGES.index(ability.resolves)
        self.when: Final[tuple[str, ...]] = ability.when
        self.effects: Final = tuple([GunEffect(effect) for effect in ability.effects])
        self.text: Final = ability_text(ability)


class Gun:
    def __init__(self, name: Weapon, card: Card, has_abilities: bool) -> None:
        self.pick: Final = Pick(name)
        self.power: Final[int] = card.power
        self.deflector: Final[int] = card.deflector
        self.stops: Final[int] = card.deflector * DEFLECTOR_UNIT
        listed = card.abilities if has_abilities else ()
        self.abilities: Final = tuple([GunAbility(one, at) for at, one in enumerate(listed)])
        effects = [effect for ability in self.abilities for effect in ability.effects]
        self.repeats: Final[int] = sum([one.size for one in effects if one.do == "repeat"])


class Armoury:
    """It never changes, so all states with the same house rules share one."""

    def __init__(self, rules: Rules) -> None:
        cards = PACKS.of(rules).cards
        self.guns: Final = {name: Gun(name, card, rules.abilities) for name, card in cards.items()}
        self.deck: Final = tuple([name for name, one in cards.items() for _ in range(one.copies)])
        self.dealt: Final = frozenset(self.deck)
        self.spellings: Final = Spellings(cards)


@cached_on_rules
def armoury_of(rules: Rules) -> Armoury:
    return Armoury(rules)
