"""The house rules of outlaws, and the decks that they give."""

from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import defstruct
from msgspec.structs import astuple

from standoff.engine.errors import SetupError
from standoff.engine.game import Preset
from standoff.engine.house_rules import Cap, HouseRules, count_group, rule, stall_limit
from standoff.games.outlaws.model.data import CHIP, DATA, RANK_NAMES, REWARDS, STAKE, Rank, Reward

if TYPE_CHECKING:
    Speeds = HouseRules
    Sheriffs = HouseRules
    Wanted = HouseRules
    Rewards = HouseRules
else:
    _NAMES = ("first", "second", "third", "fourth", "fifth")
    _HELP = "Its speed, in every gang."
    _SPEEDS = [
        (name, Annotated[int, rule(f"The {name} Outlaw", _HELP, low=0, high=9)], speed)
        for name, speed in zip(_NAMES, DATA.outlaws.speeds, strict=True)
    ]
    Speeds = defstruct("Speeds", _SPEEDS, bases=(HouseRules,), frozen=True)
    Sheriffs = count_group(
        "Sheriffs",
        {f"speed_{n}": (f"Speed {n} Sheriff", DATA.sheriffs.copies) for n in DATA.sheriffs.speeds},
        10,
    )
    Wanted = count_group(
        "Wanted",
        {name.lower(): (f"Wanted {name}", DATA.wanted.copies) for name in RANK_NAMES.values()},
        10,
    )
    Rewards = count_group("Rewards", {r.key: (r.name, r.copies) for r in DATA.rewards}, 25)


class Rules(HouseRules, frozen=True, kw_only=True):
    money: Annotated[
        int, rule("Starting money", "Dollars on each Outlaw.", low=STAKE, high=1000)
    ] = DATA.money
    ante: Annotated[int, rule("Ante", "The first ante and least bet.", low=CHIP, high=STAKE)] = (
        DATA.ante
    )
    reward_price: Annotated[
        int, rule("Reward price", "Dollars for one Reward.", low=0, high=500)
    ] = DATA.reward_price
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
    speeds: Speeds = Speeds()
    sheriffs: Sheriffs = Sheriffs()
    wanted: Wanted = Wanted()
    rewards: Rewards = Rewards()


PRESETS = {"standard": Preset("No-limit poker, with $100 on each Outlaw.", {})}


def gang_speeds(rules: Rules) -> tuple[int, ...]:
    """The five Outlaws that each gang's three are drawn from."""
    return astuple(rules.speeds)


@lru_cache(maxsize=64)
def all_sheriffs(copies: Sheriffs) -> tuple[int, ...]:
    counts = zip(DATA.sheriffs.speeds, astuple(copies), strict=True)
    return tuple(speed for speed, count in counts for _ in range(count))


@lru_cache(maxsize=64)
def all_wanted(copies: Wanted) -> tuple[Rank, ...]:
    counts = zip(DATA.ranks, astuple(copies), strict=True)
    return tuple(rank for rank, count in counts for _ in range(count))


@lru_cache(maxsize=64)
def all_rewards(copies: Rewards) -> tuple[Reward, ...]:
    counts = zip(REWARDS, astuple(copies), strict=True)
    return tuple(reward for reward, count in counts for _ in range(count))


def when_played(rules: Rules, reward: Reward) -> str:
    return (DATA.early_windows if rules.early_rewards else DATA.windows)[REWARDS[reward].window]


def ante_after(rules: Rules, knock_outs: int) -> int:
    return rules.ante + DATA.ante_rise * knock_outs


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
    if not all_sheriffs(rules.sheriffs):
        raise SetupError(
            "There must be a Sheriff. To play without any, leave out the Wanted cards."
        )
