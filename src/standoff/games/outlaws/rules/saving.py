"""The tags that steps are saved under, and the validation of a loaded state."""

import re
from collections import Counter
from collections.abc import Iterable

from standoff.engine.errors import SetupError
from standoff.engine.saving import require
from standoff.engine.steps import StepTags
from standoff.games.outlaws.model import data, house_rules
from standoff.games.outlaws.model.box import Gunman
from standoff.games.outlaws.model.state import Gang, Outlaws
from standoff.games.outlaws.rules import betting, duels, holdups, money, rewards, showdown, turn

STEPS = StepTags(
    {
        "deal": turn.Deal,
        "manhunt": duels.Manhunt,
        "sheriff_duel": duels.SheriffDuel,
        "open_betting": betting.OpenBetting,
        "betting": betting.Betting,
        "showdown": showdown.Showdown,
        "payout": showdown.Payout,
        "shopping": rewards.Shopping,
        "holdup": holdups.Holdup,
        "defence": holdups.Defence,
        "duel": duels.Duel,
        "rolled": duels.Rolled,
        "arming": rewards.Arming,
        "draw_wanted": holdups.DrawWanted,
        "end_round": turn.EndRound,
        "move_money": money.MoveMoney,
    }
)


# Every stack of steps at which a game can rest, from the bottom.
_STACKS = re.compile(
    "deal move_money"
    "|end_round holdup showdown (betting|open_betting( manhunt)* sheriff_duel( rolled)? arming)"
    "|end_round holdup( shopping)*"
    "|end_round holdup payout( arming)+"
    "|end_round( draw_wanted( arming)?)? (defence|duel( rolled)?( arming){1,2})"
    "|end_round draw_wanted arming"
)


def check_state(game: Outlaws) -> None:
    _check_cards(game)
    _check_money(game)
    seats = range(len(game.names))
    require(game.dealer in seats, "The dealer has no seat.")
    for name, gang in zip(game.names, game.gangs, strict=True):
        require(gang.mirror is None or gang.mirror in seats, f"{name} sees the hand of nobody.")
        _check_gang(name, gang)
    _check_fields(game)
    tags = " ".join(str(record["step"]) for record in STEPS.records(game.steps))
    # Even the view of a game that is over adds up the dice on the table.
    require("rolled" not in tags or _STACKS.fullmatch(tags), "There are dice, and no duel.")
    if game.result is None:
        require(len(game.ring.seats) > 1, "That game is already over.")
        require(_STACKS.fullmatch(tags), "The steps are not those of any round.")
        _check_duel(game)
        _check_hand(game)
        _check_plans(game)


def _check_subset(found: Iterable[object], deck: Iterable[object], what: str) -> None:
    for card in Counter(found) - Counter(deck):
        raise SetupError(f"There is one {what} too many: {card}.")


def _check_cards(game: Outlaws) -> None:
    box, outlaws = game.box, [outlaw for gang in game.gangs for outlaw in gang.outlaws]
    dealt = [card for gang in game.gangs for card in gang.hand]
    held = [outlaw.reward for outlaw in outlaws if outlaw.reward is not None]
    wanted = [rank for outlaw in outlaws for rank in outlaw.wanted]
    _check_subset([game.flop, *dealt], data.POKER_DECK, "poker card")
    _check_subset(held, box.reward_deck, "Reward")
    _check_subset([o.reward for o in outlaws if o.is_armed()], box.keepable, "Reward")
    _check_subset(wanted, box.wanted, "Wanted card")
    for seat, gang in enumerate(game.gangs):
        _check_gunmen([outlaw.card for outlaw in gang.outlaws], box.gangs[seat], "Outlaw")
    _check_subset(game.boxed_names, [card.name for card in box.sheriffs], "Sheriff")
    _check_subset([box.named[name].speed for name in game.boxed_names], game.boxed, "Sheriff")
    sheriffs = box.gunmen(game.boxed, game.boxed_names)
    for step in game.steps:
        if isinstance(step, duels.SheriffDuel):
            is_card = type(step.speed) is int and isinstance(step.name, str | None)
            require(is_card, "A Sheriff has no speed.")
            sheriffs.append(box.gunman(step.speed, step.name))
    _check_gunmen(sheriffs, box.sheriffs, "Sheriff")


def _check_gunmen(found: Iterable[Gunman], deck: Iterable[Gunman], what: str) -> None:
    for card in Counter(found) - Counter(deck):
        raise SetupError(f"There is one {what} too many: {card.name or f'speed {card.speed}'}.")


def _check_money(game: Outlaws) -> None:
    piles = [game.bank, game.antes]
    for gang in game.gangs:
        piles += (gang.bet, *gang.amounts())
    issued = game.rules.money * len(data.PLACES) * len(game.gangs)
    require(min(piles) >= 0, "Somebody is in debt.")
    require(sum(piles) == issued, f"There is ${sum(piles)} on the table, and ${issued} was dealt.")
    antes = [house_rules.ante_after(game.rules, out) for out in range(len(game.gangs) - 1)]
    require(game.ante in antes, f"The ante cannot be ${game.ante}.")


def _check_gang(name: str, gang: Gang) -> None:
    for outlaw in gang.outlaws:
        require((outlaw.reward is None) == (outlaw.face is None), f"{name} has half a Reward.")
        owns = outlaw.money or outlaw.reward or outlaw.wanted
        require(outlaw.alive or not owns, f"{name} has money or cards on a dead Outlaw.")
    is_sound = 2 <= len(gang.hand) <= data.MAX_HAND or (not gang.hand and gang.status == data.OUT)
    require(is_sound, f"{name} cannot hold {len(gang.hand)} cards.")
    require(
        gang.status != data.IN or gang.marked().alive, f"{name} plays poker with a dead Outlaw."
    )


def _check_fields(game: Outlaws) -> None:
    # Pending steps can outlive their gang only at a Sheriff's hands, or as the game ends.
    seats = range(len(game.names))
    high = max(gang.bet for gang in game.gangs)
    raises = [step.raise_by for step in game.steps if isinstance(step, betting.Betting)]
    allowed: dict[str, Iterable[object]] = {
        "seat": seats,
        "rival": seats,
        "outlaw": data.PLACES,
        "rival_outlaw": data.PLACES,
        "rank": data.RANKS,
        "speed": [card.speed for card in game.box.sheriffs],
        "name": [card.name for card in game.box.sheriffs],
        "die": range(1, data.DIE + 1),
        "rival_die": range(1, data.DIE + 1),
        "bought": (False, True),
        "high": (high,),
        "raise_by": [
            n for n in raises if type(n) is int and game.ante <= n <= max(high, game.ante)
        ],
    }
    STEPS.check(game.steps, allowed)


def _check_duel(game: Outlaws) -> None:
    sides, asked = [], []
    for step in game.steps:
        if isinstance(step, duels.Duel | holdups.Defence):
            require(step.seat != step.rival, "A gang is holding itself up.")
            asked = sides = [(step.seat, step.outlaw), (step.rival, step.rival_outlaw)]
        elif isinstance(step, duels.SheriffDuel):
            asked = sides = [(step.seat, step.outlaw)]
            require(step.rank in game.outlaw(*sides[0]).wanted, "A Sheriff has no Wanted card.")
        elif isinstance(step, holdups.DrawWanted):
            asked = [(step.seat, step.outlaw)]
        elif isinstance(step, showdown.Payout):
            asked = [(seat, game.gangs[seat].marker) for seat in _shown(game)]
        elif isinstance(step, rewards.Arming):
            require((step.seat, step.outlaw) in asked, "An Outlaw is arming for nothing.")
    require(all(game.outlaw(*side).alive for side in sides), "A dead Outlaw is in a fight.")
    top = game.steps[-1]
    for seat, gang in enumerate(game.gangs):
        for place, outlaw in enumerate(gang.outlaws):
            if outlaw.reward is not None and outlaw.face == data.PLAYED:
                card = game.box.rewards[outlaw.reward]
                if card.moments == data.BOUGHT:
                    is_in_play = isinstance(top, rewards.Shopping) and top.seat == seat
                else:
                    is_in_play = bool(card.lasts_at) and (seat, place) in sides
                require(is_in_play, "A Reward is played for no duel.")


def _shown(game: Outlaws) -> list[int]:
    return [seat for seat in game.ring.seats if game.gangs[seat].status == data.SHOWN]


def _check_hand(game: Outlaws) -> None:
    players, top = game.in_hand(), game.steps[-1]
    if not any(isinstance(step, showdown.Showdown | showdown.Payout) for step in game.steps):
        require(not game.pot() and not players, "There is a pot, and no hand to win it.")
        return
    high = max(gang.bet for gang in game.gangs)
    if any(isinstance(step, showdown.Payout) for step in game.steps):
        shown = [game.gangs[seat] for seat in _shown(game)]
        valid = len(shown) > 1 and not players and all(gang.marked().alive for gang in shown)
        require(valid and any(gang.bet == high for gang in shown), "No showdown could leave that.")
    elif _shown(game):
        raise SetupError("A hand is shown before the showdown.")
    elif isinstance(top, betting.Betting):
        require(top.seat in players and len(players) > 1, "The turn to bet is nobody's.")
        require(any(game.gangs[seat].bet == high for seat in players), "The top bet has folded.")
    else:
        require(high == 0, "There are bets before the betting.")
    for gang in game.gangs:
        sleeved = len(gang.hand) > 2 and gang.marked().reward is not None
        require(not sleeved, "A Reward has been played and kept.")


def _check_plans(game: Outlaws) -> None:
    moving = isinstance(game.steps[-1], money.MoveMoney)
    for name, gang in zip(game.names, game.gangs, strict=True):
        if gang.plan is not None:
            valid = moving and money.split_refusal(gang, gang.plan) is None
            require(valid, f"{name} cannot split their money that way.")
        if moving and gang.living():
            require(
                gang.marked().alive and gang.money() >= data.STAKE, f"{name} cannot be dealt in."
            )
