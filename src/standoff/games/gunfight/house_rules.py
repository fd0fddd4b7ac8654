"""The house rules of gunfight."""

from typing import Annotated, Literal

from msgspec import Meta

from standoff.engine.game import Preset
from standoff.engine.house_rules import Cap, HouseRules, choice_or_file
from standoff.games.gunfight.scenario import RANDOM_TOWN, SHIPPED

LONGEST_FILE = 30_000


class Rules(HouseRules, frozen=True, kw_only=True):
    scenario: Annotated[
        str,
        choice_or_file(
            "Scenario", "The terrain and its events.", (*SHIPPED, RANDOM_TOWN), LONGEST_FILE
        ),
    ] = SHIPPED[0]
    figures: Annotated[
        int, Meta(ge=1, le=15, title="Figures a player", description="At most 30 in all.")
    ] = 3
    activation: Annotated[
        Literal["poker", "fate"],
        Meta(title="Activation", description="A poker hand each, or the base game's Fate deck."),
    ] = "poker"
    quick_start: Annotated[
        bool,
        Meta(title="Quick start", description="Gangs are dealt and deployed for you."),
    ] = False
    whole_roll: Annotated[
        bool,
        Meta(title="Whole roll", description="Everyone must move all of it, as Citizens do."),
    ] = False
    nerve: Annotated[
        bool, Meta(title="Nerve", description="Figures may give up when things go badly.")
    ] = True
    tracking: Annotated[
        bool, Meta(title="Tracking", description="Figures turn to follow a passing enemy.")
    ] = True
    last_is_loot: Annotated[
        bool,
        Meta(title="Sure Loot", description="The last Treasure Spot is Loot if none was found."),
    ] = False
    tables: Annotated[
        str,
        choice_or_file(
            "Tables", "Classes, weapons, hits and every other table.", ("standard",), LONGEST_FILE
        ),
    ] = "standard"
    cap: Cap = 10_000


PRESETS = {
    "standard": Preset("Poker activation. Choose your gang and deploy it by the cards.", {}),
    "quick": Preset(
        "Two figures each, dealt and deployed for you.", {"quick_start": True, "figures": 2}
    ),
    "fate": Preset("The base game's Fate deck, in place of poker hands.", {"activation": "fate"}),
}
