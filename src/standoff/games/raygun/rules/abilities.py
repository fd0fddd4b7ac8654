# Hot: mypyc may compile this module, so it must define no Struct.
"""What each weapon's ability would do, or None if it would do nothing.

These functions change nothing, and read only public state. `showdown.py` announces the effect and
applies it.
"""

from collections.abc import Callable
from typing import Final

from standoff.engine.model import Seat
from standoff.games.raygun.model.data import DATA, POWER, STOPS, WEAPONS, Weapon
from standoff.games.raygun.model.report import HITS, Effect, Fate, Shot
from standoff.games.raygun.model.state import Raygun

_STATIC_CLING_PENALTY: Final = WEAPONS["Static Cling"].amount * DATA.deflector_unit


def one_way_shot(game: Raygun, seat: Seat, target: Seat, power: int, by: Weapon | None) -> Shot:
    stops = STOPS[game.weapons[target]]
    return Shot(seat, target, power, stops, "through" if power > stops else "deflected", by)


def _own_shot(game: Raygun, seat: Seat) -> Shot:
    """The aimed shot, which comes before any that an ability adds."""
    for shot in game.shots:
        if shot.shooter == seat:
            return shot
    raise AssertionError("Everyone who stays fires.")


def _sure_hit(game: Raygun, seat: Seat, target: Seat, power: int) -> Shot:
    return Shot(seat, target, power, 0, "forced", game.weapons[seat])


def _add_shots(game: Raygun, added: list[Shot]) -> Effect | None:
    for shot in added:
        if shot.fate in HITS:
            return Effect(shots=game.shots + tuple(added))
    return None


def _with_fate(game: Raygun, seat: Seat, chosen: list[Shot], fate: Fate) -> tuple[Shot, ...]:
    shots = list(game.shots)
    for old in chosen:
        new = Shot(old.shooter, old.target, old.power, old.against, fate, game.weapons[seat])
        shots[shots.index(old)] = new
    return tuple(shots)


def _incoming(game: Raygun, seat: Seat) -> list[Shot]:
    return [shot for shot in game.shots if shot.target == seat and shot.fate in HITS]


def _regain_shield(game: Raygun, seat: Seat) -> Effect | None:
    return Effect(shield=True) if game.shields[seat] < game.rules.shields else None


# Attack


def _tuning_fork(game: Raygun, seat: Seat) -> Effect | None:
    weapon = game.weapons[seat]
    for other in game.ring.others[_own_shot(game, seat).target]:
        if other != seat and not game.folded[other]:
            shot = one_way_shot(game, seat, other, POWER[weapon], weapon)
            return Effect(shots=(*game.shots, shot)) if _could_matter(game, shot) else None
    return None


def _could_matter(game: Raygun, shot: Shot) -> bool:
    """Whether an added shot hits, or a later ability would act on its deflection."""
    if shot.fate in HITS or game.weapons[shot.target] == "Mirror Ball":
        return True
    return shot.power > shot.against - _STATIC_CLING_PENALTY and any(
        game.weapons[later] == "Static Cling" and later != shot.target and not game.folded[later]
        for later in game.order[game.order.index(shot.shooter) :]
    )


def _homing_hornet(game: Raygun, seat: Seat) -> Effect | None:
    return _tuning_fork(game, seat) if _own_shot(game, seat).fate == "wasted" else None


def _doomsday_kazoo(game: Raygun, seat: Seat) -> Effect | None:
    shot = _own_shot(game, seat)
    if shot.fate not in HITS:
        return None
    return _add_shots(game, [_sure_hit(game, seat, shot.target, shot.power)])


def _static_cling(game: Raygun, seat: Seat) -> Effect | None:
    weapon = game.weapons[seat]
    shots = list(game.shots)
    for at, shot in enumerate(shots):
        left = max(0, shot.against - _STATIC_CLING_PENALTY)
        if shot.fate == "deflected" and shot.target != seat and shot.power > left:
            shots[at] = Shot(shot.shooter, shot.target, shot.power, left, "through", weapon)
    return None if tuple(shots) == game.shots else Effect(shots=tuple(shots))


def _force_through(game: Raygun, seat: Seat, fates: tuple[Fate, ...]) -> Effect | None:
    shot = _own_shot(game, seat)
    return Effect(shots=_with_fate(game, seat, [shot], "forced")) if shot.fate in fates else None


# Defence


def _trapdoor(game: Raygun, seat: Seat) -> Effect | None:
    hits = _incoming(game, seat)
    if not hits:
        return None
    hits += [shot for shot in game.shots if shot.shooter == seat and shot.fate in HITS]
    return Effect(shots=_with_fate(game, seat, hits, "stopped"), folds=True)


def _switcheroo(game: Raygun, seat: Seat) -> Effect | None:
    target = _own_shot(game, seat).target
    hits = [shot for shot in _incoming(game, seat) if shot.shooter != target]
    if not hits or game.folded[target]:
        return None
    passed_on = _sure_hit(game, seat, target, hits[0].power)
    return Effect(shots=(*_with_fate(game, seat, hits[:1], "stopped"), passed_on))


def _mirror_ball(game: Raygun, seat: Seat) -> Effect | None:
    bounced = [
        _sure_hit(game, seat, shot.shooter, shot.power)
        for shot in game.shots
        if shot.target == seat and shot.fate == "deflected" and not game.folded[shot.shooter]
    ]
    return _add_shots(game, bounced)


def _bubble_blower(game: Raygun, seat: Seat) -> Effect | None:
    hits = _incoming(game, seat)
    return Effect(shots=_with_fate(game, seat, hits[:1], "stopped")) if hits else None


def _parasol(game: Raygun, seat: Seat) -> Effect | None:
    weapon = game.weapons[seat]
    for at, shot in enumerate(game.shots):
        if shot.target == seat and shot.fate == "won" and shot.power <= STOPS[weapon]:
            turned = Shot(shot.shooter, seat, shot.power, STOPS[weapon], "deflected", weapon)
            # A Doomsday Kazoo's second hit rests on its first.
            later = [other for other in game.shots[at + 1 :] if not _doubles(other, shot)]
            return Effect(shots=(*game.shots[:at], turned, *later))
    return None


def _doubles(added: Shot, aimed: Shot) -> bool:
    return added.shooter == aimed.shooter and added.by == "Doomsday Kazoo"


# Recoil


def _old_unreliable(game: Raygun, seat: Seat) -> Effect | None:
    shot = _own_shot(game, seat)
    return (
        None if shot.fate in HITS else _add_shots(game, [_sure_hit(game, seat, seat, shot.power)])
    )


def _supernova(game: Raygun, seat: Seat) -> Effect | None:
    if not _incoming(game, seat):
        return None
    weapon = game.weapons[seat]
    power = WEAPONS[weapon].amount
    others = [other for other in game.ring.others[seat] if not game.folded[other]]
    return _add_shots(game, [one_way_shot(game, seat, other, power, weapon) for other in others])


# Spoils


def _tax_collector(game: Raygun, seat: Seat) -> Effect | None:
    payers = tuple([other for other in game.order if game.folded[other] and game.crystals[other]])
    return Effect(robs=payers) if payers else None


def _tractor_beam(game: Raygun, seat: Seat) -> Effect | None:
    shot = _own_shot(game, seat)
    return Effect(robs=(shot.target,)) if shot.fate in HITS and game.crystals[shot.target] else None


def _vampire_lamp(game: Raygun, seat: Seat) -> Effect | None:
    return _regain_shield(game, seat) if _own_shot(game, seat).fate in HITS else None


def _soldering_iron(game: Raygun, seat: Seat) -> Effect | None:
    return None if _incoming(game, seat) else _regain_shield(game, seat)


def _sore_loser(game: Raygun, seat: Seat) -> Effect | None:
    if seat in game.winners:
        return None
    return Effect(winners=tuple([one for one in game.order if one == seat or one in game.winners]))


# Pot


def _black_hole(game: Raygun, seat: Seat) -> Effect | None:
    if seat in game.winners and len(game.winners) > 1 and _own_shot(game, seat).fate in HITS:
        return Effect(winners=(seat,))
    return None


def _crumb_catcher(game: Raygun, seat: Seat) -> Effect | None:
    crumbs = game.pot % len(game.winners) if game.winners else 0
    return Effect(from_pot=crumbs) if crumbs else None


ABILITIES: Final[dict[Weapon, Callable[[Raygun, Seat], Effect | None]]] = {
    "Old Unreliable": _old_unreliable,
    "Supernova": _supernova,
    "Homing Hornet": _homing_hornet,
    "Crumb Catcher": _crumb_catcher,
    "Tax Collector": _tax_collector,
    "Tractor Beam": _tractor_beam,
    "Doomsday Kazoo": _doomsday_kazoo,
    "Black Hole": _black_hole,
    "Vampire Lamp": _vampire_lamp,
    "Tuning Fork": _tuning_fork,
    "Static Cling": _static_cling,
    "Sore Loser": _sore_loser,
    "Trapdoor": _trapdoor,
    "Knitting Needle": lambda game, seat: _force_through(game, seat, ("deflected",)),
    "Pocket Comet": lambda game, seat: _force_through(game, seat, ("outgunned", "tied")),
    "Switcheroo": _switcheroo,
    "Mirror Ball": _mirror_ball,
    "Bubble Blower": _bubble_blower,
    "Soldering Iron": _soldering_iron,
    "Parasol": _parasol,
}


def effect_of(game: Raygun, seat: Seat) -> Effect | None:
    return ABILITIES[game.weapons[seat]](game, seat) if game.alive[seat] else None
