"""The house rules of shotgun, and the deck and shells that they give."""

from functools import lru_cache
from typing import TYPE_CHECKING, Annotated

from msgspec import Meta

from standoff.engine.errors import SetupError
from standoff.engine.game import Preset
from standoff.engine.house_rules import Cap, HouseRules, before, count_group
from standoff.games.shotgun.model.data import BLANK, DATA, LIVE, REMOTE, Item, Shell

if TYPE_CHECKING:
    Cards = HouseRules
else:
    Cards = count_group("Cards", {item.key: (item.name, item.copies) for item in DATA.items}, 20)


class Rules(HouseRules, frozen=True, kw_only=True):
    items: Annotated[
        bool, Meta(title="Items", description="Without them, all you choose is where to aim.")
    ] = True
    health: Annotated[
        int, Meta(ge=1, le=12, title="Health", description="At the start, and at most.")
    ] = DATA.health
    hand_limit: Annotated[
        int, Meta(ge=1, le=12, title="Hand limit", description="The most cards in a hand.")
    ] = DATA.hand_limit
    actions: Annotated[
        int, Meta(ge=1, le=6, title="Actions", description="To spend on items in each turn.")
    ] = DATA.actions
    draws: Annotated[
        int, Meta(ge=0, le=6, title="Draws", description="Cards drawn at the start of a turn.")
    ] = DATA.draws
    extra_draws: Annotated[
        int, Meta(ge=0, le=6, title="Extra Turn draws", description="The same for an Extra Turn.")
    ] = DATA.extra_draws
    live_per_player: Annotated[
        int, Meta(ge=0, le=3, title="Live shells a player", description="In every load.")
    ] = DATA.magazine.live_per_player
    blanks_per_player: Annotated[
        int, Meta(ge=0, le=3, title="Blanks a player", description="In every load.")
    ] = DATA.magazine.blanks_per_player
    extra_live: Annotated[
        int, Meta(ge=0, le=6, title="Extra live shells", description="Whatever the table's size.")
    ] = DATA.magazine.extra_live
    extra_blanks: Annotated[
        int, Meta(ge=0, le=6, title="Extra blanks", description="Whatever the table's size.")
    ] = DATA.magazine.extra_blanks
    overtime: Annotated[
        int,
        Meta(
            ge=1,
            le=1_000_000,
            title="Overtime",
            description="After this many moves a player, the game goes on without items.",
            extra=before(1_000_000),
        ),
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
