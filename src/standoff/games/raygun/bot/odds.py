"""How a weapon fares against one drawn at random from the deck, and what its effects are worth."""

from bisect import bisect_left, bisect_right
from math import prod
from typing import NamedTuple

from standoff.engine.house_rules import cached_on_rules
from standoff.games.raygun.model.armoury import Gun, GunAbility, GunEffect, armoury_of
from standoff.games.raygun.model.constants import DEFLECTOR_UNIT, Weapon
from standoff.games.raygun.model.house_rules import Rules


class Odds(NamedTuple):
    wins: float
    """The chance to hit in mutual fire."""
    loses: float
    """The chance to be hit in mutual fire."""
    pierces: float
    """The chance that its one-way shot hits."""
    exposed: float
    """The chance that a one-way shot hits it."""
    worth: float = 0.0
    """In crystals, of the effects that those chances leave out, with three or more players."""
    mends: float = 0.0
    """The shields that its owner may hope to regain."""


# An ability is worth less than its text, since anyone with a crystal may negate it.
_UNNEGATED = 0.4

# Roughly how often each condition holds.
_CHANCES = {
    "shot_hits": 0.5,
    "shot_misses": 0.5,
    "shot_deflected": 0.25,
    "you_are_hit": 0.35,
    "you_are_not_hit": 0.65,
    "mutual_fire": 0.4,
    "one_way_fire": 0.5,
    "aimed_at": 0.6,
    "not_aimed_at": 0.4,
    "target_stayed": 0.95,
    "target_folded": 0.05,
    "someone_folded": 0.5,
    "nobody_folded": 0.5,
    "you_have_no_shield": 0.3,
    "target_has_no_shield": 0.3,
    "you_have_a_crystal": 0.8,
    "you_are_poorest": 0.3,
    "you_are_richest": 0.3,
    "you_deal": 0.25,
    "you_win": 0.6,
    "target_disintegrated": 0.15,
}
# An effect on the odds is only wanted when these hold, so they take nothing from it.
_WHEN_WANTED = frozenset(
    ["shot_misses", "shot_deflected", "you_are_hit", "mutual_fire", "one_way_fire", "aimed_at"]
)
# Roughly how many players each `who` means, if not one.
_REACH = {"attackers": 0.8, "folders": 1.2, "unhit": 1.5, "others": 2.5, "everyone_else": 2.5}
# In crystals, allowing for negation: an effect of size 1 on its owner, and on one rival.
_PRICES = {
    "fire": (0.0, 0.5),
    "hit": (-0.6, 0.5),
    "repeat": (0.15, 0.0),
    "weaken": (-0.05, 0.0),
    "reinforce": (0.0, -0.02),
    "stop": (0.0, -0.15),
    "bounce": (0.25, 0.0),
    "fold": (-0.5, 0.3),
    "regain": (0.0, -0.15),
    "drain": (-0.6, 0.3),
    "take": (0.0, 0.3),
    "pay": (-0.3, 0.1),
    "raid": (0.3, 0.0),
    "share": (0.1, -0.1),
    "shut_out": (-0.8, 0.4),
    "sweep": (0.5, 0.0),
}
# More seldom finds shields or crystals to act on.
_LARGEST_USEFUL = 3


class _Deck:
    def __init__(self, guns: list[Gun]) -> None:
        self._powers = sorted(gun.power for gun in guns)
        self._stops = sorted(gun.stops for gun in guns)

    def odds(self, power: int, stops: int) -> Odds:
        powers, size = self._powers, len(self._powers)
        return Odds(
            bisect_left(powers, power) / size,
            (size - bisect_right(powers, power)) / size,
            bisect_left(self._stops, power) / size,
            (size - bisect_right(powers, stops)) / size,
        )


@cached_on_rules
def odds_table(rules: Rules) -> dict[Weapon, Odds]:
    armoury = armoury_of(rules)
    deck = _Deck([armoury.guns[name] for name in armoury.deck])
    return {name: _odds_of(gun, deck) for name, gun in armoury.guns.items()}


def _odds_of(gun: Gun, deck: _Deck) -> Odds:
    odds, worth, mends = deck.odds(gun.power, gun.stops), 0.0, 0.0
    for ability in gun.abilities:
        for effect in ability.effects:
            odds = _improved(odds, _at_best(gun, effect, deck), ability)
            worth += _worth(gun, ability, effect, deck)
            if effect.do == "regain" and effect.who == "you":
                mends += effect.size * _weight(prod(_CHANCES[one] for one in ability.when))
    # The prices are no finer than a twentieth of a crystal.
    return odds._replace(worth=round(worth * 20) / 20, mends=mends)


def _weight(chance: float) -> float:
    """What helps half the time counts in full, since its owner chooses where to aim."""
    return min(1.0, 2 * chance)


def _at_best(gun: Gun, effect: GunEffect, deck: _Deck) -> Odds:
    """The weapon's odds if this effect always worked."""
    plain, points = deck.odds(gun.power, gun.stops), effect.size * DEFLECTOR_UNIT
    match effect.do, effect.who:
        case "pierce", _:
            return plain._replace(pierces=1.0)
        case "overpower", _:
            return plain._replace(wins=1.0)
        case "boost", _:
            return deck.odds(gun.power + effect.size, gun.stops)
        case "weaken", "target" | "others" | "unhit":
            return plain._replace(pierces=deck.odds(gun.power + points, 0).pierces)
        case "reinforce", "you":
            return deck.odds(gun.power, gun.stops + points)
        case "deflect", _:
            return plain._replace(loses=min(plain.loses, plain.exposed))
        case "redirect", "target":
            return plain._replace(exposed=0.0)
        case "fold", "target":
            return plain._replace(loses=0.0)
        case ("redirect", _) | ("stop", "you") | ("fold", "you" | "attackers" | "others"):
            return plain._replace(loses=0.0, exposed=0.0)
    return plain


def _improved(odds: Odds, best: Odds, ability: GunAbility) -> Odds:
    """Moves each chance towards its best, as far as the ability can be relied on."""
    chance = prod(_CHANCES[one] for one in ability.when if one not in _WHEN_WANTED)
    mutual = _UNNEGATED * _weight(chance) * ("one_way_fire" not in ability.when)
    one_way = _UNNEGATED * _weight(chance) * ("mutual_fire" not in ability.when)

    def better(now: float, then: float, share: float) -> float:
        return now + (1 - now) * share * _weight((then - now) / (1 - now)) if then > now else now

    def safer(now: float, then: float, share: float) -> float:
        return now * (1 - share * _weight((now - then) / now)) if then < now else now

    return Odds(
        better(odds.wins, best.wins, mutual),
        safer(odds.loses, best.loses, mutual),
        better(odds.pierces, best.pierces, one_way),
        safer(odds.exposed, best.exposed, one_way),
    )


def _worth(gun: Gun, ability: GunAbility, effect: GunEffect, deck: _Deck) -> float:
    on_owner, on_rival = _PRICES.get(effect.do, (0.0, 0.0))
    price = on_owner if effect.who == "you" else on_rival * _REACH.get(effect.who, 1.0)
    if effect.do == "fire":
        price *= deck.odds(effect.size or gun.power, 0).pierces
    else:
        price *= min(effect.size, _LARGEST_USEFUL)
    # Those two prices already allow for the condition that they need.
    needed = {"repeat": "shot_hits", "share": "you_are_hit"}.get(effect.do)
    price *= prod(_CHANCES[one] for one in ability.when if one != needed)
    if "you_are_hit" in ability.when:
        # An owner who is hit has no share: none to lose, and none to enlarge by hitting rivals.
        if effect.who == "you" and effect.do in ("fold", "shut_out"):
            return 0.0
        if effect.who != "you" and effect.do in ("fire", "hit"):
            return price * 0.15
    return price
