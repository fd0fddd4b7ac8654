"""The house rules of shotgun, and the shells that they give."""

from typing import Annotated

from standoff.engine.errors import SetupError
from standoff.engine.game import Preset
from standoff.engine.house_rules import Cap, HouseRules, Numbers, rule, stall_limit
from standoff.games.shotgun.model.pack import PACKS
from standoff.games.shotgun.model.pieces import BLANK, LIVE, Shell


class Rules(HouseRules, frozen=True, kw_only=True):
    items: Annotated[bool, rule("Items", "Without them, all you choose is where to aim.")] = True
    health: Annotated[int, rule("Health", "At the start, and at most.", low=1, high=12)] = 6
    hand_limit: Annotated[int, rule("Hand limit", "The most cards in a hand.", low=1, high=12)] = 6
    actions: Annotated[int, rule("Actions", "To spend on items in each turn.", low=1, high=6)] = 2
    draws: Annotated[int, rule("Draws", "Cards drawn at the start of a turn.", low=0, high=6)] = 2
    extra_draws: Annotated[
        int, rule("Extra Turn draws", "The same for an Extra Turn.", low=0, high=6)
    ] = 1
    live_per_player: Annotated[
        int, rule("Live shells a player", "In every load.", low=0, high=3)
    ] = 1
    blanks_per_player: Annotated[int, rule("Blanks a player", "In every load.", low=0, high=3)] = 2
    extra_live: Annotated[
        int, rule("Extra live shells", "Whatever the table's size.", low=0, high=6)
    ] = 1
    extra_blanks: Annotated[
        int, rule("Extra blanks", "Whatever the table's size.", low=0, high=6)
    ] = 0
    overtime: Annotated[
        int,
        stall_limit("Overtime", "After this many moves a player, the game goes on without items."),
    ] = 300
    cap: Cap = 5000
    pack: Annotated[str, PACKS.rule()] = "standard"
    numbers: Numbers = Numbers()
    cards: Numbers = Numbers()


PRESETS = {
    "standard": Preset("The rulebook's game, with items.", {}),
    "quick": Preset("Half the health, for a game half as long.", {"health": 3}),
}


def full_load(rules: Rules, players: int) -> tuple[Shell, ...]:
    """Every shell in the game, the live ones first."""
    live = (LIVE,) * (rules.live_per_player * players + rules.extra_live)
    blanks = (BLANK,) * (rules.blanks_per_player * players + rules.extra_blanks)
    return live + blanks


def check_rules(rules: Rules, players: int) -> None:
    if LIVE not in full_load(rules, players):
        raise SetupError("The magazine needs a live shell: raise live_per_player or extra_live.")
