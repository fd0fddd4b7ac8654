# Hot: mypyc may compile this module, so it must define no Struct.
"""A raygun player that prices every choice in crystals, and bluffs a little."""

from math import sqrt
from typing import Final

from standoff.engine.playbook import Rng, best_of
from standoff.engine.records import Move, Seat
from standoff.games.raygun.bot.odds import Odds, odds_table
from standoff.games.raygun.model.data import OPEN, Weapon
from standoff.games.raygun.model.moves import (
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
from standoff.games.raygun.model.report import Effect, hits_on
from standoff.games.raygun.model.state import Raygun
from standoff.games.raygun.rules.abilities import effect_of
from standoff.games.raygun.rules.showdown import HitsLand, Negation
from standoff.games.raygun.rules.turn import Aiming, Picking

# Prices, in crystals.
SHIELD: Final = 2.0
LIFE: Final = 6.0
# What the bot will lose on average rather than fold. Less makes a game drag.
NERVE: Final = 0.4
# The worth of abilities that the odds do not cover, at a table of three or more.
_EXTRA: Final = {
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
_MENDERS: Final = ("Vampire Lamp", "Soldering Iron")
_MOST_RE_AIMS: Final = 2
_NO_EFFECT: Final = Effect()


def choose(game: Raygun, seat: Seat, options: list[Move], rng: Rng) -> Move:
    step = game.steps[-1]
    if isinstance(step, Picking):
        return pick(game, seat, options, rng)
    if isinstance(step, Negation):
        return _answer_ability(game, seat, step.seat)
    odds, target = odds_table(game.rules)[game.weapons[seat]], game.targets[seat]
    if isinstance(step, Aiming):
        return _aim(game, seat, odds, options, rng)
    assert target is not None
    worth = _worth_of_staying(game, seat, odds, target)
    return FOLD if worth + (2 * rng() - 1) * 0.6 < _worth_of_folding(game, seat) else STAY


def pick(game: Raygun, seat: Seat, picks: list[Move], rng: Rng) -> Move:
    worth = [_weapon_worth(game, seat, move.weapon) for move in picks if isinstance(move, Pick)]
    # A little noise, or the table could read the weapon from the situation.
    return best_of(picks, worth, rng, 0.8)


def _aim(game: Raygun, seat: Seat, odds: Odds, options: list[Move], rng: Rng) -> Move:
    target, rivals = game.targets[seat], [one for one in _stayers(game) if one != seat]
    aims: list[Move] = [AIMS[rival] for rival in rivals]
    if target is None and not game.moves[seat] and game.rules.re_aims and rng() < 0.2:
        # A feint, to see who flinches.
        return aims[int(rng() * len(aims))]
    worth = [_worth_of_staying(game, seat, odds, rival) for rival in rivals]
    best = best_of(aims, worth, rng, 0.3)
    if target is None:
        return best
    as_it_is = worth[rivals.index(target)]
    clearly_better = worth[aims.index(best)] > as_it_is + 0.25
    if clearly_better and game.re_aims[seat] < _MOST_RE_AIMS and best in options:
        return best
    # Folding early sends the guns elsewhere; folding at the last chance wastes their shots.
    if as_it_is < _worth_of_folding(game, seat) - 1 and rng() < 0.4:
        return FOLD
    if seat in game.targets and not game.taunts[seat] and rng() < 0.25:
        # The line is drawn blind, so a boast is as often a bluff as not.
        taunts = [move for move in options if isinstance(move, Taunt)]
        return taunts[int(rng() * len(taunts))]
    return READY


def _stayers(game: Raygun) -> list[Seat]:
    return [seat for seat in game.ring.seats if game.alive[seat] and not game.folded[seat]]


def _spite(game: Raygun) -> float:
    """How much of a rival's loss is one's own gain."""
    return 1 / max(1, len(game.ring.seats) - 1)


def _damage(shields: int, hits: int) -> float:
    return hits * SHIELD if hits <= shields else shields * SHIELD + LIFE


def _weapon_worth(game: Raygun, seat: Seat, weapon: Weapon) -> float:
    shields, odds, spite = game.shields[seat], odds_table(game.rules)[weapon], _spite(game)
    # The fewer the players, the likelier mutual fire. A strong gun seeks it; a weak one avoids it.
    mutual = spite + (1 - spite) * 0.6 * odds.wins
    hit = mutual * odds.loses + (1 - mutual) * odds.exposed
    hits = mutual * odds.wins + (1 - mutual) * odds.pierces
    worth = hits * (spite * SHIELD + 0.3) - hit * (_damage(shields, 1) + 1)
    if game.rules.abilities:
        worth += _EXTRA.get(weapon, 0.0) * (1.0 if spite < 1 else 0.3)
        worth += 0.5 if weapon in _MENDERS and shields < game.rules.shields else 0.0
    return worth


def _worth_of_staying(game: Raygun, seat: Seat, odds: Odds, target: Seat) -> float:
    chances = [1.0]  # of taking no hit, one hit, two...
    for other, their_target in enumerate(game.targets):
        if their_target == seat:
            hit = odds.loses if other == target else odds.exposed
            chances.append(0.0)
            for hits in range(len(chances) - 1, 0, -1):
                chances[hits] = chances[hits] * (1 - hit) + chances[hits - 1] * hit
            chances[0] *= 1 - hit
    share = game.pot / max(1.0, len(_stayers(game)) * 0.6)
    # With the last crystal in the pot, only a winner plays on.
    worth = chances[0] * (share + (0.0 if game.crystals[seat] else LIFE))
    for hits, chance in enumerate(chances):
        worth -= chance * _damage(game.shields[seat], hits)
    shields = game.shields[target]
    loot = _damage(shields, 1) * _spite(game)
    loot += (0.1 if shields else 0.3) * sqrt(game.crystals[target])
    return worth + loot * (odds.wins if game.targets[target] == seat else odds.pierces)


def _worth_of_folding(game: Raygun, seat: Seat) -> float:
    if game.folders_share():
        # Less than a true share, or a table of bots would fold for ever.
        return 0.5
    if not game.crystals[seat]:
        return -2 * LIFE - game.shields[seat] * SHIELD
    # The last crystal but one buys only a round in which one cannot fold.
    return -NERVE - (1 if game.crystals[seat] == 1 else 0)


def _answer_ability(game: Raygun, seat: Seat, owner: Seat) -> Move:
    allowed = _outlook(game, seat, owner, effect_of(game, owner) or _NO_EFFECT, 0)
    if _outlook(game, seat, owner, _NO_EFFECT, 1) > allowed + 0.3:
        return NEGATE
    # At a big table, what does not harm it is somebody else's to pay for.
    return ALLOW_ALL if _spite(game) < 0.3 and game.negations[seat] == OPEN else ALLOW


def _outlook(game: Raygun, seat: Seat, owner: Seat, effect: Effect, fee: int) -> float:
    """How the round would end for `seat`, with this effect, and after paying this fee."""
    hits, winners = [0] * len(game.names), list(effect.winners or game.winners)
    if any(isinstance(step, HitsLand) for step in game.steps):
        hits = [hits_on(other, effect.shots or game.shots) for other in range(len(hits))]
        gone = owner if effect.folds else None
        winners = [other for other in _stayers(game) if not hits[other] and other != gone]
    robs, from_pot = effect.robs, effect.from_pot
    share = (game.pot + fee - from_pot) // max(1, len(winners))
    total = 0.0
    for other in game.ring.seats:
        crystals = game.crystals[other] + share * (other in winners) - (other in robs)
        crystals += len(robs) + from_pot if other == owner else 0
        crystals -= fee if other == seat else 0
        shields = game.shields[other] - hits[other] + (other == owner and effect.shield)
        if game.alive[other] and shields >= 0 and crystals > 0:
            # A crystal is dear to the poor, and cheap to the rich.
            standing = LIFE + shields * SHIELD + 4 * sqrt(crystals)
            total += standing if other == seat else -_spite(game) * standing
    return total
