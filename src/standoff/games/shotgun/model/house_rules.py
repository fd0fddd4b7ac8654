"""The house rules of shotgun, and the deck and shells that they give."""

from functools import lru_cache
from typing import TYPE_CHECKING, Annotated

from standoff.engine.errors import SetupError
from standoff.engine.game import Preset
from standoff.engine.house_rules import Cap, HouseRules, count_group, rule, stall_limit
from standoff.games.shotgun.model.data import BLANK, DATA, LIVE, REMOTE, Item, Shell

if TYPE_CHECKING:
    Cards = HouseRules
else:
    Cards = count_group("Cards", {item.key: (item.name, item.copies) for item in DATA.items}, 20)


class Rules(HouseRules, frozen=True, kw_only=True):
    items: Annotated[bool, rule("Items", "Without them, all you choose is where to aim.")] = True
    health: Annotated[int, rule("Health", "At the start, and at most.", low=1, high=12)] = (
        DATA.health
    )
    hand_limit: Annotated[int, rule("Hand limit", "The most cards in a hand.", low=1, high=12)] = (
        DATA.hand_limit
    )
    actions: Annotated[int, rule("Actions", "To spend on items in each turn.", low=1, high=6)] = (
        DATA.actions
    )
    draws: Annotated[int, rule("Draws", "Cards drawn at the start of a turn.", low=0, high=6)] = (
        DATA.draws
    )
    extra_draws: Annotated[
        int, rule("Extra Turn draws", "The same for an Extra Turn.", low=0, high=6)
    ] = DATA.extra_draws
    live_per_player: Annotated[
        int, rule("Live shells a player", "In every load.", low=0, high=3)
    ] = DATA.magazine.live_per_player
    blanks_per_player: Annotated[int, rule("Blanks a player", "In every load.", low=0, high=3)] = (
        DATA.magazine.blanks_per_player
    )
    extra_live: Annotated[
        int, rule("Extra live shells", "Whatever the table's size.", low=0, high=6)
    ] = DATA.magazine.extra_live
    extra_blanks: Annotated[
        int, rule("Extra blanks", "Whatever the table's size.", low=0, high=6)
    ] = DATA.magazine.extra_blanks
    overtime: Annotated[
        int,
        stall_limit("Overtime", "After this many moves a player, the game goes on without items."),
    ] = 300
    cap: Cap = 5000
    cards: Cards = Cards()


PRESETS = {
    "standard": Preset("The rulebook's game, with all twelve items.", {}),
    "quick": Preset("Half the health, for a game half as long.", {"health": DATA.health // 2}),
}


@lru_cache(maxsize=64)
def full_deck(rules: Rules, players: int) -> tuple[Item, ...]:
    """Every item card in the game."""
    return tuple(
        item.name
        for item in DATA.items
        if rules.items and (item.name != REMOTE or players > 2)
        for _ in range(getattr(rules.cards, item.key))
    )


@lru_cache(maxsize=64)
def full_load(rules: Rules, players: int) -> tuple[Shell, ...]:
    """Every shell in the game, the live ones first."""
    live = (LIVE,) * (rules.live_per_player * players + rules.extra_live)
    blanks = (BLANK,) * (rules.blanks_per_player * players + rules.extra_blanks)
    return live + blanks


def check_rules(rules: Rules, players: int) -> None:
    if LIVE not in full_load(rules, players):
        raise SetupError("The magazine needs a live shell: raise live_per_player or extra_live.")
