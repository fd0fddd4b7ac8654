"""How a weapon fares against one drawn at random from the deck."""

from functools import lru_cache
from typing import NamedTuple

from standoff.games.raygun.model.data import POWER, STOPS, Weapon
from standoff.games.raygun.model.house_rules import Rules, full_deck


class Odds(NamedTuple):
    wins: float
    """The chance to hit in mutual fire."""
    loses: float
    """The chance to be hit in mutual fire."""
    pierces: float
    """The chance that its one-way shot hits."""
    exposed: float
    """The chance that a one-way shot hits it."""


@lru_cache(maxsize=64)
def odds_table(rules: Rules) -> dict[Weapon, Odds]:
    deck = full_deck(rules)
    table = {
        mine: Odds(
            sum(POWER[mine] > POWER[other] for other in deck) / len(deck),
            sum(POWER[mine] < POWER[other] for other in deck) / len(deck),
            sum(POWER[mine] > STOPS[other] for other in deck) / len(deck),
            sum(STOPS[mine] < POWER[other] for other in deck) / len(deck),
        )
        for mine in deck
    }
    return {mine: _with_ability(mine, table[mine]) for mine in table} if rules.abilities else table


# An ability is worth less than its text, since anyone with a crystal may negate it.
_UNNEGATED = 0.4


def _with_ability(weapon: Weapon, odds: Odds) -> Odds:
    """The odds, allowing for an ability that changes who is hit."""

    def better(chance: float) -> float:
        return chance + (1 - chance) * _UNNEGATED

    def safer(chance: float) -> float:
        return chance * (1 - _UNNEGATED)

    match weapon:
        case "Knitting Needle" | "Static Cling":
            return odds._replace(pierces=better(odds.pierces))
        case "Pocket Comet":
            return odds._replace(wins=better(odds.wins))
        case "Parasol":
            return odds._replace(loses=safer(odds.loses))
        case "Switcheroo":
            return odds._replace(exposed=safer(odds.exposed))
        case "Bubble Blower" | "Trapdoor":
            return odds._replace(loses=safer(odds.loses), exposed=safer(odds.exposed))
    return odds
