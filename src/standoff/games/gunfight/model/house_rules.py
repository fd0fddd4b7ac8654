"""The house rules of gunfight."""

from typing import Annotated, Literal

from msgspec import Meta

from standoff.engine.game import Preset
from standoff.engine.house_rules import Cap, HouseRules, before, choice_or_file
from standoff.games.gunfight.model.scenario import RANDOM_TOWN, SHIPPED

MAX_FILE_LENGTH = 30_000


class Rules(HouseRules, frozen=True, kw_only=True):
    scenario: Annotated[
        str,
        choice_or_file(
            "Scenario", "The terrain and its events.", (*SHIPPED, RANDOM_TOWN), MAX_FILE_LENGTH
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
    lull: Annotated[
        int,
        Meta(
            ge=0,
            le=100,
            title="Longest lull",
            description="After so many turns with no wound and no search, the gang nearest the "
            "middle wins. Twice as many under Fate; 0 for no limit.",
            extra=before(0),
        ),
    ] = 12
    joker_pause: Annotated[
        bool,
        Meta(
            title="Pause for the Joker",
            description="Everyone is asked after each deal, even with nothing to choose.",
            extra=before(False),
        ),
    ] = True
    ghost_joker: Annotated[
        bool,
        Meta(
            title="Ghost Joker",
            description="A gang that is wiped out still plays its Joker.",
            extra=before(True),
        ),
    ] = False
    fragile_aim: Annotated[
        bool,
        Meta(
            title="Fragile aim",
            description="Being knocked down spoils an aim, as does any action but a shot at it.",
            extra=before(True),
        ),
    ] = False
    safe_ducking: Annotated[
        bool,
        Meta(
            title="Safe ducking",
            description="Any scenery hides a ducked figure from all sides. It need not recover.",
            extra=before(True),
        ),
    ] = False
    half_die: Annotated[
        bool,
        Meta(
            title="Half a die",
            description="An obstacle halves a single movement die, and does not take all of it.",
            extra=before(True),
        ),
    ] = False
    home_ground: Annotated[
        bool,
        Meta(
            title="Home ground",
            description="Quick starts and suggested spots are on a gang's home side, which favours "
            "some seats. At its home edge, it may deploy right beside an enemy.",
            extra=before(True),
        ),
    ] = False
    tables: Annotated[
        str,
        choice_or_file(
            "Tables",
            "Classes, weapons, hits and every other table.",
            ("standard",),
            MAX_FILE_LENGTH,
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
