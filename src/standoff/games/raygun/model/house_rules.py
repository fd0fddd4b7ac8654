"""The house rules of raygun, and the deck that they make."""

from functools import lru_cache
from typing import TYPE_CHECKING, Annotated

from standoff.engine.errors import SetupError
from standoff.engine.game import Preset
from standoff.engine.house_rules import Cap, HouseRules, count_group, rule, stall_limit
from standoff.games.raygun.model.data import DATA, Weapon

if TYPE_CHECKING:
    Weapons = HouseRules
else:
    Weapons = count_group("Weapons", {w.key: (w.name, w.copies) for w in DATA.weapons}, 20)


class Rules(HouseRules, frozen=True, kw_only=True):
    shields: Annotated[int, rule("Shields", "Each player's, at the start.", low=0, high=9)] = (
        DATA.shields
    )
    crystals: Annotated[int, rule("Crystals", "Each player's, at the start.", low=1, high=20)] = (
        DATA.crystals
    )
    cards_dealt: Annotated[
        int, rule("Cards dealt", "The weapons to choose from.", low=1, high=5)
    ] = DATA.cards_dealt
    re_aims: Annotated[
        int, rule("Re-aims", "How often you may switch in a round.", low=0, high=30)
    ] = 8
    abilities: Annotated[bool, rule("Abilities", "Without them, only the numbers count.")] = True
    folders_share: Annotated[bool, rule("Folders share", "Those who fold share the pot too.")] = (
        False
    )
    standstill: Annotated[
        int,
        rule(
            "Standstill",
            "If folders share: not after this many rounds with no change. 0 for never.",
            low=0,
            high=100,
            before=0,
        ),
    ] = 3
    broke_can_win: Annotated[
        bool,
        rule(
            "The broke can win",
            "If all go out together, those who are alive share the win.",
            before=True,
        ),
    ] = False
    overtime: Annotated[
        int,
        stall_limit(
            "Overtime", "After this many moves a player, the richest after one more round wins."
        ),
    ] = 700
    cap: Cap = 10_000
    weapons: Weapons = Weapons()


PRESETS = {"standard": Preset("Every weapon has its ability, and folding forfeits the pot.", {})}


@lru_cache(maxsize=64)
def full_deck(rules: Rules) -> tuple[Weapon, ...]:
    """Every card in the game."""
    return tuple(w.name for w in DATA.weapons for _ in range(getattr(rules.weapons, w.key)))


def check_rules(rules: Rules, players: int) -> None:
    cards, dealt = full_deck(rules), players * rules.cards_dealt
    if len(cards) < dealt:
        raise SetupError(
            f"Dealing {rules.cards_dealt} each to {players} players needs {dealt} weapons, "
            f"and the deck has {len(cards)}."
        )
    if len({weapon.power for weapon in DATA.weapons if weapon.name in cards}) < 2:
        raise SetupError("The deck needs weapons of different power, or mutual fire always ties.")
