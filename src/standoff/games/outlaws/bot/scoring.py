# Hot: mypyc may compile this module, so it must define no Struct.
"""What effects are worth to a bot. The sums in dollars are our own estimates."""

from collections import Counter
from typing import Final

from standoff.engine.house_rules import cached_on_rules
from standoff.games.outlaws.bot.odds import duel_odds
from standoff.games.outlaws.model import data
from standoff.games.outlaws.model.box import Action, Gunman, RewardCard, box_of
from standoff.games.outlaws.model.house_rules import Rules
from standoff.games.outlaws.model.state import Outlaw, Outlaws
from standoff.games.outlaws.rules.sides import Side, amount_of, holds, weigh

_WANTED_CARD: Final = 25
_RIVALS_REWARD: Final = 20
_RIVALS_SECRET: Final = 5

# In points of speed, for those whose amount says little.
_POINTS: Final = {
    "slow": 1.5,
    "swap_speeds": 1.0,
    "win_ties": 0.5,
    "survive": 1.5,
    "forbid": 0.5,
    "disarm": 0.5,
    "reroll": 1.0,
    "force": 0.5,
}
# The evaluation was fitted to the standard Rewards, so other effects count as the nearest of them.
_FEATURES: Final = {
    "slow": "Reward: slow",
    "dice": "Reward: dice",
    "survive": "Reward: survive",
    "escape": "Reward: escape",
    "bribe": "Reward: bribe",
    "pardon": "Reward: bribe",
    "mask": "Reward: mask",
    "draw": "Reward: draw",
    "redraw": "Reward: draw",
    "new_flop": "Reward: draw",
    "see_hand": "Reward: see_hand",
    "expose": "Reward: see_hand",
}
_SPEED: Final = "Reward: speed"
_POINTS_IN_A_SPEED_FEATURE: Final = 2


def _how_often(action: Action) -> float:
    return 0.5 if action.only_if or action.after != "now" else 1.0


def _points(action: Action) -> float:
    """Roughly what it is worth, in points of speed."""
    sign = -1 if action.on_rival else 1
    match action.do:
        case "speed":
            points = float(sign * action.amount)
        case "dice":
            points = 0.5 + action.amount / 2
        case "take":
            points = action.amount / 50
        case "pay":
            points = -action.amount / 50
        case "draw_wanted":
            points = -sign * action.amount / 2
        case _:
            points = _POINTS.get(action.do, 0.0)
    return points * _how_often(action)


def rating(outlaw: Outlaw) -> float:
    """Its speed, with its built-in effects counted as more of it."""
    speed = float(outlaw.card.speed)
    for action in outlaw.card.actions:
        speed += _points(action)
    return speed


def add_features(card: RewardCard, features: dict[str, float]) -> None:
    for action in card.actions:
        name = _FEATURES.get(action.do, _SPEED)
        is_points = name == _SPEED
        amount = _points(action) / _POINTS_IN_A_SPEED_FEATURE if is_points else _how_often(action)
        features[name] = features.get(name, 0.0) + amount


def does(card: RewardCard, effect: str, me: Side, rival: Side) -> bool:
    return any(action.do == effect and holds(action, me, rival) for action in card.actions)


def worth(
    game: Outlaws, actions: tuple[Action, ...], moments: int, me: Side, rival: Side, win: float
) -> float:
    """In dollars, of the effects that do not change the odds. `win` is the chance in the duel."""
    total = 0.0
    for action in actions:
        if action.moments & moments and holds(action, me, rival):
            chance = 1.0 if action.after == "now" else win if action.after == "winning" else 1 - win
            total += chance * _dollars(game, action, me, rival)
    return total


def _dollars(game: Outlaws, action: Action, me: Side, rival: Side) -> float:
    other = None if rival.seat is None else game.outlaw(rival.seat, rival.outlaw)
    match action.do:
        case "take":
            purse = rival.money if action.on_rival and other is not None else game.bank
            return float(min(purse, amount_of(action, me, rival)))
        case "pay":
            return float(-amount_of(action, me, rival))
        case "pardon":
            spare = me.wanted - int(me.role == data.SHERIFF)
            return float(_WANTED_CARD * min(action.amount, spare))
        case "draw_wanted" if action.on_rival:
            return 0.0 if other is None else _WANTED_CARD * action.amount / 2
        case "draw_wanted":
            return float(-_WANTED_CARD * action.amount)
        case "disarm" | "forbid" if other is not None and other.is_armed():
            return float(_RIVALS_REWARD)
        case "expose" if other is not None:
            return float(_RIVALS_SECRET * (int(not other.revealed) + int(other.face == data.DOWN)))
    return 0.0


_ODDS: Final[dict[int, float]] = {}  # by lead, dice and tie, which are all bounded


def win_chance(me: Side, rival: Side) -> float:
    weigh(me, rival)
    lead, tie = me.speed - rival.speed, int(me.wins_ties) - int(rival.wins_ties)
    key = ((lead * 3 + tie) * data.MAX_DICE + me.dice) * data.MAX_DICE + rival.dice
    if key not in _ODDS:
        _ODDS[key] = float(duel_odds(lead, me.dice, rival.dice, tie))
    return _ODDS[key]


@cached_on_rules
def sheriff_risk(rules: Rules, card: Gunman) -> float:
    """The chance that an Outlaw with one Wanted card loses to a Sheriff."""
    box, outlaw = box_of(rules), Side(0, 0, card, data.SHERIFF)
    outlaw.wanted = 1
    wins = [
        copies * win_chance(outlaw, Side(None, 0, sheriff, 0))
        for sheriff, copies in Counter(box.sheriffs).items()
    ]
    return 1 - sum(wins) / len(box.sheriffs)
