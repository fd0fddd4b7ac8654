# Hot: mypyc may compile this module, so it must define no Struct.
"""What a character and its triggers are worth to a bot. The weights are guesses."""

from typing import Final

from standoff.engine.house_rules import cached_on_rules
from standoff.games.gunfight.model.data import Character
from standoff.games.gunfight.model.house_rules import Rules
from standoff.games.gunfight.model.state import Gunfight
from standoff.games.gunfight.model.tables import BIT, TRIGGERS, Gift, Tables, tables_of
from standoff.games.gunfight.rules.gifts import Attack
from standoff.games.gunfight.rules.triggers import armed, would_change

_TRAITS: Final = {
    "shooting": 1.0,
    "enemy_shooting": -0.8,
    "hand_to_hand": 0.1,
    "move": 0.4,
    "nerve": 0.1,
    "harder_hits": 0.8,
    "tough": 1.0,
    "ignore_cover": 0.5,
    "jam": 0.3,
    "run_empty": 0.4,
    "trip": 0.1,
    "give_up": 0.4,
    "be_hated": 0.1,
    "blaze": -1.0,
    "aim": -0.2,
    "move_and_fire": -0.6,
}
"""In shooting dice."""
_TRIGGERS: Final = {
    "take_hit": -1.0,
    "knock_down": -0.4,
    "test_nerve": -0.5,
    "empty_gun": -0.25,
    "recover": 0.25,
    "reload": 0.15,
    "heal": 0.4,
    "gain": 0.3,
    "claim_bonus": 0.5,
}
"""In hits, to the figure that it happens to."""
_KILLS_A_HIT: Final = 5 / 36
_FEWEST_DICE: Final = 10
_MOST_DICE: Final = 13
"""Over all ranges. Guns between these differ in where they are good, more than in how good."""


def _trigger_value(gift: Gift) -> float:
    value = _TRIGGERS[gift.kind] * gift.amount * (7 - gift.needs) / 6
    return -value if gift.is_on_enemy else value


def triggers_value(game: Gunfight, attack: Attack, hits: float, is_hit: float) -> float:
    """What both sides' triggers give the attacker, if it hits and is hit with these chances."""
    if TRIGGERS not in game.tables.gifts:
        return 0.0
    value, misses = 0.0, (1 - hits) * attack.is_shot
    for figure, sign, deals, takes in (
        (attack.attacker, 1, hits, is_hit),
        (attack.target, -1, is_hit, hits),
    ):
        chances = {"hit": deals, "kill": deals * _KILLS_A_HIT, "is_hit": takes}
        chances["miss" if sign > 0 else "is_missed"] = misses
        for _, gift in armed(game, figure, attack):
            # A figure that is hit may well have something to heal or recover from by then.
            subject = attack.enemy_of(figure) if gift.is_on_enemy else figure
            if gift.on == "is_hit" or would_change(game, gift, subject):
                value += sign * chances.get(gift.on, 0.0) * _trigger_value(gift)
    return value


def _worth(tables: Tables, card: Character) -> float:
    """In shooting dice, where a figure that shoots with a die less than its gun's is worth 0."""
    weapon = tables.weapons[card.weapon]
    dice = sum(weapon.dice)
    value = 1.0 + tables.classes[card.class_].shooting + 0.3 * len(tables.starting_items(card))
    value += (max(0, dice - _MOST_DICE) - max(0, _FEWEST_DICE - dice)) / 4
    value -= 0.2 * (weapon.reload - 1) + (weapon.reload / weapon.shots if weapon.shots else 0.0)
    for kind, sources in tables.gifts.items():
        for source in card.class_, card.weapon, card.name:
            for gift in sources.get(source, []):
                conditions = (gift.when & ~BIT["shooting"]).bit_count()
                share = 0.5 ** (conditions + (gift.within + gift.beyond > 0) + (gift.times > 0))
                each = 2 * _trigger_value(gift) if kind == TRIGGERS else _TRAITS[kind] * gift.amount
                value += share * each
    return value


@cached_on_rules
def worths(rules: Rules) -> dict[str, float]:
    """Of each card in the deck."""
    tables = tables_of(rules)
    return {name: _worth(tables, card) for name, card in tables.deck.items()}


@cached_on_rules
def replacement_worth(rules: Rules) -> float:
    """The mean of the better of two cards from the deck."""
    ordered = sorted(worths(rules).values())
    pairs = len(ordered) * (len(ordered) - 1) / 2
    return sum([place * value for place, value in enumerate(ordered)]) / pairs
