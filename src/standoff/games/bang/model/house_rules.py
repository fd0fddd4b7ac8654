"""The house rules of bang, and what they put on the table."""

from functools import lru_cache
from typing import Annotated, Literal

from standoff.engine.errors import SetupError
from standoff.engine.game import Preset
from standoff.engine.house_rules import Cap, HouseRules, Numbers, rule, stall_limit
from standoff.games.bang.model.pack import PACKS
from standoff.games.bang.model.terms import DEPUTY, OUTLAW, RENEGADE, SHERIFF, TABLES, Role

_BY_TABLE = "How many. Auto goes by the size of the table."


class Rules(HouseRules, frozen=True, kw_only=True):
    hands: Annotated[
        Literal["open", "hidden"], rule("Hands", "Whether everyone sees every hand.")
    ] = "open"
    deck: Annotated[
        Literal["open", "hidden"], rule("Deck", "Whether everyone sees the order of the deck.")
    ] = "open"
    misses: Annotated[
        Literal["floating", "live"],
        rule("Misses", "Floated in advance, or played when you are shot at."),
    ] = "floating"
    draft: Annotated[
        Literal["pick", "random"],
        rule("Characters", "Picked in a random order, or dealt at random."),
    ] = "pick"
    life: Annotated[int, rule("Starting life", "Also the size of the deal.", low=1, high=9)] = 4
    sheriff_bonus: Annotated[
        int, rule("Sheriff's bonus", "The Sheriff's extra life.", low=0, high=5)
    ] = 1
    deputies: Annotated[int, rule("Deputies", _BY_TABLE, low=0, high=5)] | None = None
    outlaws: Annotated[int, rule("Outlaws", _BY_TABLE, low=1, high=6)] | None = None
    renegades: Annotated[int, rule("Renegades", _BY_TABLE, low=0, high=5)] | None = None
    two_horses: Annotated[bool, rule("Two horses", "A player may keep one horse of each kind.")] = (
        False
    )
    prisoner_draws: Annotated[
        bool, rule("Prisoner draws", "A prisoner still draws for the lost turn.")
    ] = False
    own_duel_beer: Annotated[
        bool,
        rule("Beer in your own Duel", "The emergency Beer works on your turn too.", before=True),
    ] = False
    lone_float: Annotated[
        Literal["lost", "kept"],
        rule(
            "A lone float",
            "What becomes of it against a shot that takes two Misses.",
            before="kept",
        ),
    ] = "lost"
    lafayette: Annotated[
        Literal["at_once", "after_the_card"],
        rule(
            "Lafayette draws",
            "Anyone who refills an empty hand: at once, or when the card being played is over.",
            before="after_the_card",
        ),
    ] = "at_once"
    ketchum: Annotated[
        Literal["any_time", "own_turn"],
        rule(
            "Ketchum heals",
            "Anyone who heals with cards: at any time, or only on their own turn and when dying.",
            before="own_turn",
        ),
    ] = "any_time"
    replacing: Annotated[
        bool,
        rule(
            "Replacing",
            "A new gun or horse may be played over the old, which is discarded.",
            before=True,
        ),
    ] = True
    free_take_back: Annotated[
        bool,
        rule(
            "Free take-backs",
            "Floats may be taken back after floating too, so a turn need never end.",
            before=True,
        ),
    ] = False
    sundown: Annotated[
        int,
        stall_limit("Sundown", "After this many turns nobody heals, and each turn costs a life."),
    ] = 150
    cap: Cap = 5000
    pack: Annotated[str, PACKS.rule()] = "standard"
    numbers: Numbers = Numbers()
    cards: Numbers = Numbers()


PRESETS = {
    "forum": Preset("Hands and deck are open, and Misses float.", {}),
    "table": Preset(
        "Hands and deck are hidden, and you play a Miss when shot at.",
        {"hands": "hidden", "deck": "hidden", "misses": "live"},
    ),
}


@lru_cache(maxsize=64)
def roles_for(rules: Rules, players: int) -> tuple[Role, ...]:
    """Every role at the table, the Sheriff first. Counts left on auto make up the number."""
    chosen = {"outlaws": rules.outlaws, "deputies": rules.deputies, "renegades": rules.renegades}
    counts = {key: TABLES[players][key] if n is None else n for key, n in chosen.items()}
    for key in (key for key, n in chosen.items() if n is None):
        spare = players - 1 - sum(counts.values())
        counts[key] = max(1 if key == "outlaws" else 0, counts[key] + spare)
    if (total := 1 + sum(counts.values())) != players:
        given = ", ".join(f"{key} = {n}" for key, n in counts.items())
        raise SetupError(f"A Sheriff with {given} makes {total} roles for {players} players.")
    return (
        SHERIFF,
        *[DEPUTY] * counts["deputies"],
        *[OUTLAW] * counts["outlaws"],
        *[RENEGADE] * counts["renegades"],
    )


def check_rules(rules: Rules, players: int) -> None:
    roles_for(rules, players)
    pack = PACKS.of(rules)
    lives = sorted(
        max(1, rules.life + one.extra_life)
        for one in pack.characters.values()
        for _ in range(one.copies)
    )
    if len(lives) < players:
        raise SetupError(f"{players} players need a character each, and there are {len(lives)}.")
    dealt = sum(lives[-players:]) + rules.sheriff_bonus
    if (cards := sum(card.copies for card in pack.cards.values())) < dealt:
        raise SetupError(f"The deal needs {dealt} cards, and the deck has {cards}.")
