"""The house rules of outlaws."""

from typing import TYPE_CHECKING, Annotated, Literal

from standoff.engine.errors import SetupError
from standoff.engine.game import Preset
from standoff.engine.house_rules import Cap, HouseRules, Numbers, count_group, rule, stall_limit
from standoff.games.outlaws.model.data import ANTE_RISE, CHIP, RANK_NAMES, STAKE
from standoff.games.outlaws.model.pack import PACKS, check_gangs

if TYPE_CHECKING:
    Wanted = HouseRules
else:
    # The source gives no size for this deck, so the count is ours.
    Wanted = count_group(
        "Wanted", {name.lower(): (f"Wanted {name}", 4) for name in RANK_NAMES.values()}, 10
    )


class Rules(HouseRules, frozen=True, kw_only=True):
    pack: Annotated[str, PACKS.rule()] = "standard"
    money: Annotated[
        int, rule("Starting money", "Dollars on each Outlaw.", low=STAKE, high=1000)
    ] = 100
    ante: Annotated[int, rule("Ante", "The first ante and least bet.", low=CHIP, high=STAKE)] = 10
    reward_price: Annotated[
        int, rule("Reward price", "Dollars for one Reward.", low=0, high=500)
    ] = 30
    cower_rounding: Annotated[
        Literal[1, 10], rule("Cower rounding", "Half rounds up to this many dollars.")
    ] = 1
    straight_above_flush: Annotated[
        bool, rule("Straight above flush", "A straight beats a flush.")
    ] = False
    bet_limit: Annotated[
        int, rule("Bet limit", "The highest bet, or 0 for no limit.", low=0, high=1000)
    ] = 0
    sheriff_ends_gang: Annotated[
        bool,
        rule(
            "Sheriff ends a gang", "A gang is knocked out when a Sheriff kills its marked Outlaw."
        ),
    ] = False
    sudden_end: Annotated[
        bool, rule("Sudden end", f"The last gang with ${STAKE} wins before a poor dealer's holdup.")
    ] = False
    late_end: Annotated[
        bool,
        rule(
            "Late end",
            "Unless the end is sudden, a round is played out though one gang has won.",
            before=True,
        ),
    ] = False
    poor_can_win: Annotated[
        bool, rule("The poor can win", f"If no gang has ${STAKE}, the richest wins.", before=True)
    ] = False
    early_rewards: Annotated[
        bool,
        rule(
            "Early Rewards",
            "A Reward has one moment: never after dice are rolled or hands are shown.",
            before=True,
        ),
    ] = False
    overtime: Annotated[
        int,
        stall_limit(
            "Overtime", "After this many moves a player, the richest after one more round wins."
        ),
    ] = 400
    cap: Cap = 5000
    speeds: Numbers = Numbers()
    sheriffs: Numbers = Numbers()
    wanted: Wanted = Wanted()
    rewards: Numbers = Numbers()
    numbers: Numbers = Numbers()


PRESETS = {"standard": Preset("No-limit poker, with $100 on each Outlaw.", {})}


def ante_after(rules: Rules, knock_outs: int) -> int:
    return rules.ante + ANTE_RISE * knock_outs


def check_rules(rules: Rules, players: int) -> None:
    for key, value in ("ante", rules.ante), ("bet_limit", rules.bet_limit):
        if value % CHIP:
            raise SetupError(f"The house rule {key} must be a multiple of {CHIP}, not {value}.")
    last_ante = ante_after(rules, players - 2)
    rises = f"With {players} players the ante rises to ${last_ante}"
    if last_ante > STAKE:
        raise SetupError(f"{rises}, and an Outlaw may sit down with only ${STAKE}.")
    if 0 < rules.bet_limit < last_ante:
        raise SetupError(f"{rises}, so bet_limit must be at least that, or 0 for no limit.")
    check_gangs(PACKS.of(rules), players)
