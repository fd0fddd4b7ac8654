"""The house rules of raygun."""

from typing import Annotated

from standoff.engine.errors import SetupError
from standoff.engine.game import Preset
from standoff.engine.house_rules import Cap, HouseRules, Numbers, rule, stall_limit
from standoff.games.raygun.model.pack import PACKS


class Rules(HouseRules, frozen=True, kw_only=True):
    shields: Annotated[int, rule("Shields", "Each player's, at the start.", low=0, high=9)] = 2
    crystals: Annotated[int, rule("Crystals", "Each player's, at the start.", low=1, high=20)] = 3
    cards_dealt: Annotated[
        int, rule("Cards dealt", "The weapons to choose from.", low=1, high=5)
    ] = 3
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
    pack: Annotated[str, PACKS.rule()] = "standard"
    numbers: Numbers = Numbers()
    weapons: Numbers = Numbers()


PRESETS = {"standard": Preset("Every weapon has its ability, and folding forfeits the pot.", {})}


def check_rules(rules: Rules, players: int) -> None:
    cards, dealt = PACKS.of(rules).cards.values(), players * rules.cards_dealt
    if (size := sum(card.copies for card in cards)) < dealt:
        raise SetupError(
            f"Dealing {rules.cards_dealt} each to {players} players needs {dealt} weapons, "
            f"and the deck has {size}."
        )
    if len({card.power for card in cards if card.copies}) < 2:
        raise SetupError("The deck needs weapons of different power, or mutual fire always ties.")
