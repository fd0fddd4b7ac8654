# Hot: mypyc may compile this module, so it must define no Struct.
"""The two sides that an effect is between: what holds of them, and what their modifiers add."""

from typing import Final

from standoff.engine.model import Seat
from standoff.games.outlaws.model import data
from standoff.games.outlaws.model.box import NAMELESS, Action, Gunman, RewardCard
from standoff.games.outlaws.model.data import MAX_DICE, MAX_SPEED, Place, Reward
from standoff.games.outlaws.model.events import Shot
from standoff.games.outlaws.model.state import Outlaws


class Side:
    """An Outlaw or a Sheriff, as it stood when this was made.

    `role` is HOLDUP for a robber, HELD_UP for its victim, SHERIFF against one, and otherwise 0.
    """

    def __init__(self, seat: Seat | None, outlaw: Place, card: Gunman, role: int) -> None:
        self.seat: Final = seat  # None for a Sheriff
        self.outlaw: Final = outlaw
        self.role: Final = role
        self.card = card
        self.printed = card.speed
        self.reward: RewardCard | None = None  # in play
        # What conditions go by. All are public, so no outcome can tell a secret.
        self.revealed = True
        self.money = 0
        self.wanted = 0
        self.dead = 0
        self.marked = False
        # What `weigh` finds.
        self.is_modified = False
        self.speed = card.speed
        self.bonus = 0
        self.limit = MAX_SPEED
        self.dice = 1
        self.wins_ties = False
        self.survives = False
        self.loses = 100  # percent of its money
        self.saved_by: Reward | None = None
        self.forbidden = False
        self.forced = ""

    def shot(self, rival: "Side", dice: tuple[int, ...]) -> Shot:
        reward, speed = None if self.reward is None else self.reward.name, self.speed
        name, wins_ties = self.card.name, self.wins_ties and not rival.wins_ties
        return Shot(self.seat, self.outlaw, reward, speed, dice, speed + max(dice), name, wins_ties)

    def margin(self, rival: "Side", die: int, rival_die: int) -> int:
        """Above 0 if it wins this roll. It is in half points, of which winning ties is one."""
        lead = self.speed + die - rival.speed - rival_die
        return 2 * lead + int(self.wins_ties) - int(rival.wins_ties)


def side_of(game: Outlaws, seat: Seat, place: Place, role: int) -> Side:
    gang = game.gangs[seat]
    outlaw = gang.outlaws[place]
    side = Side(seat, place, outlaw.card, role)
    side.revealed, side.money, side.wanted = outlaw.revealed, outlaw.money, len(outlaw.wanted)
    side.dead, side.marked = len(gang.outlaws) - len(gang.living()), place == gang.marker
    if outlaw.reward is not None and outlaw.face == data.PLAYED:
        side.reward = game.box.rewards[outlaw.reward]
    return side


def nobody() -> Side:
    """The rival of a Reward that has none."""
    return Side(None, 0, NAMELESS[0], 0)


def holds(action: Action, me: Side, rival: Side) -> bool:
    for condition in action.only_if:  # noqa: SIM110 - a generator is slow once compiled
        if not _is_true(condition, me, rival):
            return False
    return True


def _is_true(condition: str, me: Side, rival: Side) -> bool:
    match condition:
        case "robbing":
            return me.role == data.HOLDUP
        case "held_up":
            return me.role == data.HELD_UP
        case "against_sheriff":
            return me.role == data.SHERIFF
        case "wanted":
            return me.wanted > 0
        case "not_wanted":
            return me.wanted == 0
        case "rival_wanted":
            return rival.wanted > 0
        case "marked":
            return me.marked
        case "last_outlaw":
            return me.dead == len(data.PLACES) - 1
        case "faster":
            return me.revealed and rival.revealed and me.printed > rival.printed
        case "slower":
            return me.revealed and rival.revealed and me.printed < rival.printed
        case "richer":
            return rival.seat is not None and me.money > rival.money
        case _:
            return me.money < rival.money


def amount_of(action: Action, me: Side, rival: Side) -> int:
    match action.per:
        case "once":
            return action.amount
        case "wanted":
            return action.amount * me.wanted
        case "rival_wanted":
            return action.amount * rival.wanted
        case _:
            return action.amount * me.dead


def weigh(first: Side, second: Side) -> None:
    """Works out a duel's speeds, dice and the rest, from both cards and the Rewards in play."""
    if first.is_modified or second.is_modified:
        _reset(first)
        _reset(second)
    swaps = 0
    if first.reward is not None or first.card.actions:
        swaps += _modify(first, second)
    if second.reward is not None or second.card.actions:
        swaps += _modify(second, first)
    if first.is_modified:
        first.speed = _speed(first, second.printed if swaps else first.printed)
        second.speed = _speed(second, first.printed if swaps else second.printed)
    else:
        first.speed, second.speed = first.printed, second.printed


def _reset(side: Side) -> None:
    side.bonus, side.limit, side.dice, side.loses = 0, MAX_SPEED, 1, 100
    side.is_modified = side.wins_ties = side.survives = side.forbidden = False
    side.saved_by, side.forced = None, ""


def _speed(side: Side, printed: int) -> int:
    return max(0, min(MAX_SPEED, min(printed, side.limit) + side.bonus))


def _modify(me: Side, rival: Side) -> int:
    swaps = apply_modifiers(me.card.actions, None, me, rival) if me.card.actions else 0
    if me.reward is not None:
        swaps += apply_modifiers(me.reward.actions, me.reward.name, me, rival)
    return swaps


def apply_modifiers(
    actions: tuple[Action, ...], reward: Reward | None, me: Side, rival: Side
) -> int:
    """Returns how many of them swap the speeds."""
    swaps = 0
    for action in actions:
        if not action.lasts or not holds(action, me, rival):
            continue
        me.is_modified = rival.is_modified = True
        match action.do:
            case "speed":
                target = rival if action.on_rival else me
                target.bonus += amount_of(action, me, rival)
            case "slow":
                rival.limit = min(rival.limit, action.amount)
            case "dice":
                me.dice = min(MAX_DICE, me.dice + action.amount)
            case "survive":
                if action.amount <= me.loses:
                    me.survives, me.loses, me.saved_by = True, action.amount, reward
            case "swap_speeds":
                swaps += 1
            case "win_ties":
                me.wins_ties = True
            case "forbid":
                rival.forbidden = True
            case "force":
                rival.forced = action.choice
    return swaps
