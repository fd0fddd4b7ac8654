# Hot: mypyc may compile this module, so it must define no Struct.
"""The heuristic bot. It values every choice in crystals, and bluffs a little."""

from math import sqrt
from typing import Final

from standoff.engine.model import Move, Seat
from standoff.engine.playbook import Rng, best_of
from standoff.games.raygun.bot.odds import Odds, odds_table
from standoff.games.raygun.model.constants import OPEN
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
from standoff.games.raygun.model.report import HITS, Effect
from standoff.games.raygun.model.state import Raygun
from standoff.games.raygun.rules.abilities import effect_of
from standoff.games.raygun.rules.showdown import HitsLand, Negation
from standoff.games.raygun.rules.turn import Aiming, Picking

# Prices, in crystals.
_SHIELD_VALUE: Final = 2.0
_LIFE_VALUE: Final = 6.0
# The expected loss that the bot accepts rather than fold. Less makes games drag.
_RISK_TOLERANCE: Final = 0.4
_MAX_RE_AIMS: Final = 2
_NO_EFFECT: Final = Effect()


def choose(game: Raygun, seat: Seat, options: list[Move], rng: Rng) -> Move:
    step = game.steps[-1]
    if isinstance(step, Picking):
        return pick(game, seat, options, rng)
    if isinstance(step, Negation):
        return _answer_ability(game, seat, step.seat, step.number)
    odds, target = odds_table(game.rules)[game.weapons[seat]], game.targets[seat]
    if isinstance(step, Aiming):
        return _aim(game, seat, odds, options, rng)
    assert target is not None
    value = _stay_value(game, seat, odds, target, len(_stayers(game)))
    return FOLD if value + (2 * rng() - 1) * 0.6 < _fold_value(game, seat) else STAY


def pick(game: Raygun, seat: Seat, picks: list[Move], rng: Rng) -> Move:
    odds = odds_table(game.rules)
    value = [_weapon_value(game, seat, odds[one.weapon]) for one in picks if isinstance(one, Pick)]
    # A little noise, or the table could read the weapon from the situation.
    return best_of(picks, value, rng, 0.8)


def _aim(game: Raygun, seat: Seat, odds: Odds, options: list[Move], rng: Rng) -> Move:
    target, rivals = game.targets[seat], [one for one in _stayers(game) if one != seat]
    aims: list[Move] = [AIMS[rival] for rival in rivals]
    if target is None and not game.moves[seat] and game.rules.re_aims and rng() < 0.2:
        # A feint, to see who flinches.
        return aims[int(rng() * len(aims))]
    value = [_stay_value(game, seat, odds, rival, len(rivals) + 1) for rival in rivals]
    best = best_of(aims, value, rng, 0.3)
    if target is None:
        return best
    current = value[rivals.index(target)]
    clearly_better = value[aims.index(best)] > current + 0.25
    if clearly_better and game.re_aims[seat] < _MAX_RE_AIMS and best in options:
        return best
    # Folding early sends the guns elsewhere; folding at the last chance wastes their shots.
    if current < _fold_value(game, seat) - 1 and rng() < 0.4:
        return FOLD
    if seat in game.targets and not game.taunts[seat] and rng() < 0.25:
        # The taunt is random, so that it gives nothing away.
        taunts = [move for move in options if isinstance(move, Taunt)]
        return taunts[int(rng() * len(taunts))]
    return READY


def _stayers(game: Raygun) -> list[Seat]:
    return [seat for seat in game.ring.seats if game.alive[seat] and not game.folded[seat]]


def _rival_weight(game: Raygun) -> float:
    """The share of a rival's loss that counts as one's own gain."""
    return 1 / max(1, len(game.ring.seats) - 1)


def _damage(shields: int, hits: int) -> float:
    return hits * _SHIELD_VALUE if hits <= shields else shields * _SHIELD_VALUE + _LIFE_VALUE


def _weapon_value(game: Raygun, seat: Seat, odds: Odds) -> float:
    shields, rival_weight = game.shields[seat], _rival_weight(game)
    # The fewer the players, the likelier mutual fire. A strong gun seeks it; a weak one avoids it.
    mutual = rival_weight + (1 - rival_weight) * 0.6 * odds.wins
    hit = mutual * odds.loses + (1 - mutual) * odds.exposed
    hits = mutual * odds.wins + (1 - mutual) * odds.pierces
    value = hits * (rival_weight * _SHIELD_VALUE + 0.3) - hit * (_damage(shields, 1) + 1)
    value += odds.worth * (1.0 if rival_weight < 1 else 0.3)
    return value + 0.5 * min(odds.mends, float(game.rules.shields - shields))


def _stay_value(game: Raygun, seat: Seat, odds: Odds, target: Seat, stayers: int) -> float:
    chances = [1.0]  # of taking no hit, one hit, two...
    for other, their_target in enumerate(game.targets):
        if their_target == seat:
            hit = odds.loses if other == target else odds.exposed
            chances.append(0.0)
            for hits in range(len(chances) - 1, 0, -1):
                chances[hits] = chances[hits] * (1 - hit) + chances[hits - 1] * hit
            chances[0] *= 1 - hit
    share = game.pot / max(1.0, stayers * 0.6)
    # With the last crystal in the pot, only a winner plays on.
    value = chances[0] * (share + (0.0 if game.crystals[seat] else _LIFE_VALUE))
    for hits, chance in enumerate(chances):
        value -= chance * _damage(game.shields[seat], hits)
    shields = game.shields[target]
    loot = _damage(shields, 1) * _rival_weight(game)
    loot += (0.1 if shields else 0.3) * sqrt(game.crystals[target])
    return value + loot * (odds.wins if game.targets[target] == seat else odds.pierces)


def _fold_value(game: Raygun, seat: Seat) -> float:
    if game.folders_share():
        # Less than a true share, or a table of bots would fold for ever.
        return 0.5
    if not game.crystals[seat]:
        return -2 * _LIFE_VALUE - game.shields[seat] * _SHIELD_VALUE
    # The last crystal but one buys only a round in which one cannot fold.
    return -_RISK_TOLERANCE - (1 if game.crystals[seat] == 1 else 0)


def _answer_ability(game: Raygun, seat: Seat, owner: Seat, number: int) -> Move:
    allowed = _round_value(game, seat, owner, effect_of(game, owner, number) or _NO_EFFECT, 0)
    if _round_value(game, seat, owner, _NO_EFFECT, 1) > allowed + 0.3:
        return NEGATE
    # At a big table, what does not harm it is somebody else's to pay for.
    return ALLOW_ALL if _rival_weight(game) < 0.3 and game.negations[seat] == OPEN else ALLOW


def _round_value(game: Raygun, seat: Seat, owner: Seat, effect: Effect, fee: int) -> float:
    """The value of the round's end for `seat`, with this effect and after paying this fee."""
    hits = [0] * len(game.names)
    winners = list(game.winners if effect.winners is None else effect.winners)
    if any(isinstance(step, HitsLand) for step in game.steps):
        for shot in effect.shots or game.shots:
            if shot.fate in HITS:
                hits[shot.target] += 1
        gone = (owner, *effect.ousts) if effect.folds else effect.ousts
        winners = [other for other in _stayers(game) if not hits[other] and other not in gone]
    robs, fines, from_pot, changes = effect.robs, effect.fines, effect.from_pot, effect.shields
    paying = robs + fines
    share = (game.pot + fee + len(fines) - from_pot) // max(1, len(winners))
    total = 0.0
    for other in game.ring.seats:
        crystals = game.crystals[other] + share * (other in winners)
        crystals -= paying.count(other) if paying else 0
        crystals += len(robs) + from_pot if other == owner else 0
        crystals -= fee if other == seat else 0
        shields = game.shields[other] - hits[other] + (changes[other] if changes else 0)
        if game.alive[other] and shields >= 0 and crystals > 0:
            # Diminishing returns: a crystal matters more to a player with few.
            standing = _LIFE_VALUE + shields * _SHIELD_VALUE + 4 * sqrt(crystals)
            total += standing if other == seat else -_rival_weight(game) * standing
    return total
