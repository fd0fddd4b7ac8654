"""A raygun player that prices every choice in crystals, and bluffs a little."""

from collections.abc import Sequence
from math import sqrt
from random import Random

from standoff.engine.records import Move, Seat
from standoff.games.raygun.data import Weapon
from standoff.games.raygun.moves import (
    AIMS,
    ALLOW,
    ALLOW_ALL,
    FOLD,
    NEGATE,
    READY,
    STAY,
    Pick,
    Taunt,
)
from standoff.games.raygun.odds import Odds, odds_table, with_ability
from standoff.games.raygun.position import Player
from standoff.games.raygun.report import Effect, hits_on
from standoff.games.raygun.view import RaygunView

# Prices, in crystals.
SHIELD, LIFE = 2.0, 6.0
# What the bot will lose on average rather than fold. Less makes a game drag.
NERVE = 0.4
# The worth of abilities that `with_ability` does not cover, at a table of three or more.
_EXTRA = {
    "Old Unreliable": -0.3,
    "Crumb Catcher": 0.5,
    "Tax Collector": 0.35,
    "Tractor Beam": 0.15,
    "Doomsday Kazoo": 0.15,
    "Black Hole": 0.3,
    "Tuning Fork": 0.25,
    "Sore Loser": 0.1,
    "Mirror Ball": 0.25,
}
_MENDERS = ("Vampire Lamp", "Soldering Iron")
_MOST_RE_AIMS = 2


class Heuristic:
    def __init__(self, seed: int) -> None:
        self._random = Random(seed).random

    def choose(self, view: RaygunView, options: Sequence[Move]) -> Move:
        assert view.seat is not None
        if view.phase == "pick":
            picks = [move for move in options if isinstance(move, Pick)]
            # A little noise, or the table could read the weapon from the situation.
            return max(picks, key=lambda pick: _weapon_worth(view, pick.weapon) + self._noise(0.4))
        if view.phase == "negation":
            return _answer_ability(view, view.seat)
        me = view.players[view.seat]
        odds = _odds(view, me.weapon or "")
        if view.phase == "aim":
            return self._aim(view, view.seat, odds, options)
        assert me.target is not None
        worth = _worth_of_staying(view, view.seat, odds, me.target)
        return FOLD if worth + self._noise(0.6) < _worth_of_folding(view, me) else STAY

    def _noise(self, size: float) -> float:
        return (self._random() * 2 - 1) * size

    def _aim(self, view: RaygunView, seat: Seat, odds: Odds, options: Sequence[Move]) -> Move:
        me = view.players[seat]
        rivals = [other for other in _stayers(view) if other != seat]
        if me.target is None and not me.moves and view.rules.re_aims and self._random() < 0.2:
            # A feint, to see who flinches.
            return AIMS[rivals[int(self._random() * len(rivals))]]
        worth = {other: _worth_of_staying(view, seat, odds, other) for other in rivals}
        best = max(rivals, key=lambda other: worth[other] + self._noise(0.15))
        if me.target is None:
            return AIMS[best]
        clearly_better = worth[best] > worth[me.target] + 0.25
        if clearly_better and me.re_aims < _MOST_RE_AIMS and AIMS[best] in options:
            return AIMS[best]
        # Folding early sends the guns elsewhere; folding at the last chance wastes their shots.
        if worth[me.target] < _worth_of_folding(view, me) - 1 and self._random() < 0.4:
            return FOLD
        threatened = any(player.target == seat for player in view.players)
        if threatened and not me.taunts and self._random() < 0.25:
            # The line is drawn blind, so a boast is as often a bluff as not.
            taunts = [move for move in options if isinstance(move, Taunt)]
            return taunts[int(self._random() * len(taunts))]
        return READY


def _odds(view: RaygunView, weapon: Weapon) -> Odds:
    odds = odds_table(view.rules)[weapon]
    return with_ability(weapon, odds) if view.rules.abilities else odds


def _stayers(view: RaygunView) -> list[Seat]:
    return [seat for seat, p in enumerate(view.players) if p.status == "playing" and not p.folded]


def _spite(view: RaygunView) -> float:
    """How much of a rival's loss is one's own gain."""
    return 1 / max(1, sum(player.brought > 0 for player in view.players) - 1)


def _damage(player: Player, hits: int) -> float:
    return hits * SHIELD if hits <= player.shields else player.shields * SHIELD + LIFE


def _weapon_worth(view: RaygunView, weapon: Weapon) -> float:
    assert view.seat is not None
    me, odds, spite = view.players[view.seat], _odds(view, weapon), _spite(view)
    # The fewer the players, the likelier mutual fire. A strong gun seeks it; a weak one avoids it.
    mutual = spite + (1 - spite) * 0.6 * odds.wins
    hit = mutual * odds.loses + (1 - mutual) * odds.exposed
    hits = mutual * odds.wins + (1 - mutual) * odds.pierces
    worth = hits * (spite * SHIELD + 0.3) - hit * (_damage(me, 1) + 1)
    if view.rules.abilities:
        worth += _EXTRA.get(weapon, 0.0) * (1 if spite < 1 else 0.3)
        worth += 0.5 if weapon in _MENDERS and me.shields < view.rules.shields else 0.0
    return worth


def _worth_of_staying(view: RaygunView, seat: Seat, odds: Odds, target: Seat) -> float:
    me, rival = view.players[seat], view.players[target]
    chances = [1.0]  # of taking no hit, one hit, two...
    for other, player in enumerate(view.players):
        if player.target == seat:
            hit = odds.loses if other == target else odds.exposed
            chances = [
                same * (1 - hit) + fewer * hit
                for same, fewer in zip([*chances, 0.0], [0.0, *chances], strict=True)
            ]
    share = view.pot / max(1.0, len(_stayers(view)) * 0.6)
    # With the last crystal in the pot, only a winner plays on.
    prize = share + (0 if me.crystals else LIFE)
    risk = sum(chance * _damage(me, hits) for hits, chance in enumerate(chances))
    hits = odds.wins if rival.target == seat else odds.pierces
    loot = _damage(rival, 1) * _spite(view) + (0.1 if rival.shields else 0.3) * sqrt(rival.crystals)
    return chances[0] * prize - risk + hits * loot


def _worth_of_folding(view: RaygunView, me: Player) -> float:
    if view.rules.folders_share:
        # Less than a true share, or a table of bots would fold for ever.
        return 0.5
    if not me.crystals:
        return -2 * LIFE - me.shields * SHIELD
    # The last crystal but one buys only a round in which one cannot fold.
    return -NERVE - (1 if me.crystals == 1 else 0)


def _answer_ability(view: RaygunView, seat: Seat) -> Move:
    me = view.players[seat]
    allowed = _outlook(view, seat, view.effect or Effect(), 0)
    if _outlook(view, seat, Effect(), 1) > allowed + 0.3:
        return NEGATE
    # At a big table, what does not harm it is somebody else's to pay for.
    return ALLOW_ALL if _spite(view) < 0.3 and me.negation == "open" else ALLOW


def _outlook(view: RaygunView, seat: Seat, effect: Effect, fee: int) -> float:
    """How the round would end for `seat`, with this effect, and after paying this fee."""
    owner, shots = view.announcer, effect.shots or view.shots
    landed = all(step["step"] != "hits" for step in view.steps)
    hits = [0 if landed else hits_on(other, shots) for other in range(len(view.players))]
    winners = effect.winners or view.winners
    if not landed:
        gone = owner if effect.folds else None
        winners = tuple(other for other in _stayers(view) if not hits[other] and other != gone)
    share = (view.pot + fee - effect.from_pot) // max(1, len(winners))
    spite, total = _spite(view), 0.0
    for other, player in enumerate(view.players):
        if player.status != "playing":
            continue
        crystals = player.crystals + share * (other in winners) - (other in effect.robs)
        crystals += len(effect.robs) + effect.from_pot if other == owner else 0
        crystals -= fee if other == seat else 0
        shields = player.shields - hits[other] + (effect.shield and other == owner)
        # A crystal is dear to the poor, and cheap to the rich.
        alive = shields >= 0 and crystals > 0
        standing = LIFE + shields * SHIELD + 4 * sqrt(crystals) if alive else 0
        total += standing if other == seat else -spite * standing
    return total
