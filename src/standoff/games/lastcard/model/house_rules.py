"""The house rules of lastcard."""

from typing import Annotated, Literal

from standoff.engine.game import Preset
from standoff.engine.house_rules import Cap, HouseRules, Numbers, rule, stall_limit
from standoff.games.lastcard.model.pack import PACKS


class Rules(HouseRules, frozen=True, kw_only=True):
    rounds: Annotated[
        int, rule("Rounds", "Whoever wins the most takes the game.", low=1, high=15)
    ] = 5
    hand_size: Annotated[
        int, rule("Hand size", "The cards dealt to each hand.", low=2, high=12)
    ] = 5
    must_draw: Annotated[
        bool,
        rule("Compulsory draw", "Every turn opens with a draw or a take. Few hands then empty."),
    ] = False
    neighbours: Annotated[
        bool, rule("One above or below", "A number also follows the next one to it.")
    ] = True
    outlaw_penalty: Annotated[
        int, rule("Outlaw penalty", "Cards for the next player.", low=0, high=5)
    ] = 2
    bandit_penalty: Annotated[
        int, rule("Bandit penalty", "Cards for the chosen player.", low=0, high=5)
    ] = 2
    catch_penalty: Annotated[
        int, rule("Missed call", "Cards for a player who is caught.", low=1, high=5)
    ] = 2
    catchers: Annotated[
        Literal["anyone", "next"],
        rule("Who may catch", "Any other player, or only the next to act.", before="next"),
    ] = "anyone"
    take_specials: Annotated[
        bool,
        rule(
            "Take special cards",
            "A special card may be taken from the discards, as a number may.",
            before=False,
        ),
    ] = True
    first_discard: Annotated[
        Literal["any", "number"],
        rule(
            "First discard",
            "The first card that is turned up, or the first number.",
            before="number",
        ),
    ] = "any"
    turn_limit: Annotated[
        int, stall_limit("Turn limit", "After this many turns, the fewest cards take the round.")
    ] = 150
    cap: Cap = 20_000
    pack: Annotated[str, PACKS.rule()] = "standard"
    cards: Numbers = Numbers()
    numbers: Numbers = Numbers()


PRESETS = {"match": Preset("Five rounds. Whoever wins the most takes the game.", {})}
