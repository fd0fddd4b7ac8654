"""The house rules of lastcard, and the deck that they make."""

from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, Literal

from standoff.engine.errors import SetupError
from standoff.engine.game import Preset
from standoff.engine.house_rules import Cap, HouseRules, count_group, rule, stall_limit
from standoff.games.lastcard.model.data import DATA, NUMBER, SUITS, Card, Rank, card_of

if TYPE_CHECKING:
    Cards = HouseRules
else:
    Cards = count_group(
        "Cards", {rank.lower(): (rank, DATA.deck.copies) for rank in DATA.specials}, 12
    )


class Rules(HouseRules, frozen=True, kw_only=True):
    rounds: Annotated[
        int, rule("Rounds", "Whoever wins the most takes the game.", low=1, high=15)
    ] = DATA.match.rounds
    hand_size: Annotated[
        int, rule("Hand size", "The cards dealt to each hand.", low=2, high=12)
    ] = DATA.hand_size
    must_draw: Annotated[
        bool,
        rule("Compulsory draw", "Every turn opens with a draw or a take. Few hands then empty."),
    ] = False
    neighbours: Annotated[
        bool, rule("One above or below", "A number also follows the next one to it.")
    ] = True
    outlaw_penalty: Annotated[
        int, rule("Outlaw's penalty", "Cards for the next player.", low=0, high=5)
    ] = DATA.outlaw_penalty
    bandit_penalty: Annotated[
        int, rule("Bandit's penalty", "Cards for the chosen player.", low=0, high=5)
    ] = DATA.bandit_penalty
    catch_penalty: Annotated[
        int, rule("Missed call", "Cards for a player who is caught.", low=1, high=5)
    ] = DATA.match.catch_penalty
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
    cards: Cards = Cards()


PRESETS = {"match": Preset("Five rounds. Whoever wins the most takes the game.", {})}


@lru_cache(maxsize=64)
def full_deck(rules: Rules) -> tuple[Card, ...]:
    """Every card in the game."""
    specials = (
        card_of(rank, SUITS[copy % len(SUITS)])
        for rank in DATA.specials
        for copy in range(getattr(rules.cards, rank.lower()))
    )
    return (*NUMBER, *specials)


def help_for(rank: Rank, rules: Rules) -> str:
    if rank in DATA.specials:
        return DATA.specials[rank].format(
            outlaw_penalty=rules.outlaw_penalty, bandit_penalty=rules.bandit_penalty
        )
    return DATA.help["number" if rules.neighbours else "number_without_neighbours"]


def check_rules(rules: Rules, players: int) -> None:
    dealt = players * (rules.hand_size + DATA.pile_size)
    if len(full_deck(rules)) < dealt:
        raise SetupError(
            f"{players} hands of {rules.hand_size} and piles of {DATA.pile_size} need {dealt} "
            f"cards, and the deck has {len(full_deck(rules))}."
        )
