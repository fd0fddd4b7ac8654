"""The house rules of gunfight."""

from typing import Annotated, Literal

from standoff.engine.game import Preset
from standoff.engine.house_rules import Cap, HouseRules, Numbers, choice_or_file, rule
from standoff.games.gunfight.model.data import RANDOM_TOWN, SHIPPED
from standoff.games.gunfight.model.pack import PACKS

MAX_FILE_LENGTH = 30_000


class Rules(HouseRules, frozen=True, kw_only=True):
    scenario: Annotated[
        str,
        choice_or_file(
            "Scenario", "The terrain and its events.", (*SHIPPED, RANDOM_TOWN), MAX_FILE_LENGTH
        ),
    ] = SHIPPED[0]
    pack: Annotated[str, PACKS.rule()] = "standard"
    figures: Annotated[int, rule("Figures a player", "At most 30 in all.", low=1, high=15)] = 3
    activation: Annotated[
        Literal["poker", "fate"],
        rule("Activation", "A poker hand each, or the base game's Fate deck."),
    ] = "poker"
    quick_start: Annotated[bool, rule("Quick start", "Gangs are dealt and deployed for you.")] = (
        False
    )
    whole_roll: Annotated[bool, rule("Whole roll", "Every class must move all of its roll.")] = (
        False
    )
    nerve: Annotated[bool, rule("Nerve", "Figures may give up when things go badly.")] = True
    tracking: Annotated[bool, rule("Tracking", "Figures turn to follow a passing enemy.")] = True
    last_is_loot: Annotated[
        bool, rule("Sure Loot", "The last Treasure Spot is Loot if none was found.")
    ] = False
    lull: Annotated[
        int,
        rule(
            "Longest lull",
            "After so many turns with no wound and no search, the gang nearest the middle wins. "
            "Twice as many under Fate; 0 for no limit.",
            low=0,
            high=100,
            before=0,
        ),
    ] = 12
    joker_pause: Annotated[
        bool,
        rule(
            "Pause for the Joker",
            "Everyone is asked after each deal, even with nothing to choose.",
            before=False,
        ),
    ] = True
    ghost_joker: Annotated[
        bool, rule("Ghost Joker", "A gang that is wiped out still plays its Joker.", before=True)
    ] = False
    fragile_aim: Annotated[
        bool,
        rule(
            "Fragile aim",
            "Being knocked down spoils an aim, as does any action but a shot at it.",
            before=True,
        ),
    ] = False
    safe_ducking: Annotated[
        bool,
        rule(
            "Safe ducking",
            "Any scenery hides a ducked figure from all sides. It need not recover.",
            before=True,
        ),
    ] = False
    half_die: Annotated[
        bool,
        rule(
            "Half a die",
            "An obstacle halves a single movement die, and does not take all of it.",
            before=True,
        ),
    ] = False
    home_ground: Annotated[
        bool,
        rule(
            "Home ground",
            "Quick starts and suggested spots are on a gang's home side, which favours some "
            "seats. At its home edge, it may deploy right beside an enemy.",
            before=True,
        ),
    ] = False
    tables: Annotated[
        str,
        choice_or_file(
            "Tables",
            "Changes to the pack's numbers and characters.",
            ("standard",),
            MAX_FILE_LENGTH,
        ),
    ] = "standard"
    cap: Cap = 10_000
    numbers: Numbers = Numbers()


PRESETS = {
    "standard": Preset("Poker activation. Choose your gang and deploy it by the cards.", {}),
    "quick": Preset(
        "Two figures each, dealt and deployed for you.", {"quick_start": True, "figures": 2}
    ),
    "fate": Preset("The base game's Fate deck, in place of poker hands.", {"activation": "fate"}),
}
