"""The house rules of raygun, and the deck that they make."""

from functools import lru_cache
from typing import TYPE_CHECKING, Annotated

from msgspec import Meta

from standoff.engine.errors import SetupError
from standoff.engine.game import Preset
from standoff.engine.house_rules import Cap, HouseRules, before, count_group
from standoff.games.raygun.model.data import DATA, Weapon

if TYPE_CHECKING:
    Weapons = HouseRules
else:
    Weapons = count_group("Weapons", {w.key: (w.name, w.copies) for w in DATA.weapons}, 20)


class Rules(HouseRules, frozen=True, kw_only=True):
    shields: Annotated[
        int, Meta(ge=0, le=9, title="Shields", description="Each player's, at the start.")
    ] = DATA.shields
    crystals: Annotated[
        int, Meta(ge=1, le=20, title="Crystals", description="Each player's, at the start.")
    ] = DATA.crystals
    cards_dealt: Annotated[
        int, Meta(ge=1, le=5, title="Cards dealt", description="The weapons to choose from.")
    ] = DATA.cards_dealt
    re_aims: Annotated[
        int,
        Meta(ge=0, le=30, title="Re-aims", description="How often you may switch in a round."),
    ] = 8
    abilities: Annotated[
        bool, Meta(title="Abilities", description="Without them, only the numbers count.")
    ] = True
    folders_share: Annotated[
        bool, Meta(title="Folders share", description="Those who fold share the pot too.")
    ] = False
    standstill: Annotated[
        int,
        Meta(
            ge=0,
            le=100,
            title="Standstill",
            description="If folders share: not after this many rounds with no change. 0 for never.",
            extra=before(0),
        ),
    ] = 3
    broke_can_win: Annotated[
        bool,
        Meta(
            title="The broke can win",
            description="If all go out together, those who are alive share the win.",
            extra=before(True),
        ),
    ] = False
    overtime: Annotated[
        int,
        Meta(
            ge=1,
            le=1_000_000,
            title="Overtime",
            description="After this many moves a player, the richest after one more round wins.",
            extra=before(1_000_000),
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
