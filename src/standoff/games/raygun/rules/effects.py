# Hot: mypyc may compile this module, so it must define no Struct.
"""What each of a pack's effects does to a draft of the round."""

from collections.abc import Callable
from typing import Final

from standoff.games.raygun.model.armoury import GunEffect
from standoff.games.raygun.model.constants import DEFLECTOR_UNIT
from standoff.games.raygun.model.report import HITS
from standoff.games.raygun.rules.draft import Draft, one_way_shot, place_of_aimed

# Attacks


def _fire(draft: Draft, effect: GunEffect) -> None:
    power: int = effect.size or draft.own_shot().power
    for target in draft.stayers(effect.who):
        draft.add(one_way_shot(draft.game, draft.seat, target, power, draft.weapon))


def _hit(draft: Draft, effect: GunEffect) -> None:
    for target in draft.stayers(effect.who) * effect.size:
        draft.add_hit(target, draft.own_shot().power)


def _repeat(draft: Draft, effect: GunEffect) -> None:
    shot = draft.own_shot()
    if shot.fate in HITS:
        for _ in range(effect.size):
            draft.add_hit(shot.target, shot.power)


def _boost(draft: Draft, effect: GunEffect) -> None:
    at = place_of_aimed(draft.shots, draft.seat)
    shot = draft.shots[at]
    power = shot.power + effect.size
    if not draft.can_land(shot):
        return
    if shot.fate == "deflected" and power > shot.against:
        draft.change(at, "through", power, shot.against)
    elif shot.fate in ("outgunned", "tied") and power >= shot.against:
        wins = power > shot.against
        draft.change(at, "won" if wins else "tied", power, shot.against)
        theirs = place_of_aimed(draft.shots, shot.target)
        if draft.shots[theirs].fate in ("won", "tied"):
            draft.turn_aside(theirs, "outgunned" if wins else "tied", power)


def _force(draft: Draft, fates: tuple[str, ...]) -> None:
    at = place_of_aimed(draft.shots, draft.seat)
    if draft.shots[at].fate in fates and draft.can_land(draft.shots[at]):
        draft.settle(at, "forced")


def _pierce(draft: Draft, effect: GunEffect) -> None:
    _force(draft, ("deflected",))


def _overpower(draft: Draft, effect: GunEffect) -> None:
    _force(draft, ("outgunned", "tied"))


def _weaken(draft: Draft, effect: GunEffect) -> None:
    targets = draft.players(effect.who)
    for at, shot in enumerate(draft.shots):
        if shot.fate == "deflected" and shot.target in targets and draft.can_land(shot):
            left = max(0, shot.against - effect.size * DEFLECTOR_UNIT)
            if shot.power > left:
                draft.change(at, "through", shot.power, left)


# Defences


def _reinforce(draft: Draft, effect: GunEffect) -> None:
    targets = draft.players(effect.who)
    # From the end, since a shot that is turned aside takes later ones with it.
    for at in range(len(draft.shots) - 1, -1, -1):
        shot = draft.shots[at]
        against = shot.against + effect.size * DEFLECTOR_UNIT
        if shot.fate == "through" and shot.target in targets and shot.power <= against:
            draft.turn_aside(at, "deflected", against)


def _deflect(draft: Draft, effect: GunEffect) -> None:
    stops = draft.game.gun(draft.seat).stops
    for at in draft.hits_on(draft.seat):
        if draft.shots[at].fate == "won" and draft.shots[at].power <= stops:
            draft.turn_aside(at, "deflected", stops)
            return


def _stop(draft: Draft, effect: GunEffect) -> None:
    for seat in draft.players(effect.who):
        for at in draft.hits_on(seat)[: effect.size]:
            draft.settle(at, "stopped")


def _redirect(draft: Draft, effect: GunEffect) -> None:
    for at in draft.hits_on(draft.seat):
        for target in draft.stayers(effect.who):
            if draft.shots[at].shooter != target:
                draft.settle(at, "stopped")
                draft.add_hit(target, draft.shots[at].power)
                return


def _bounce(draft: Draft, effect: GunEffect) -> None:
    for shot in draft.shots:
        if shot.target == draft.seat and shot.fate == "deflected":
            draft.add_hit(shot.shooter, shot.power)


def _fold(draft: Draft, effect: GunEffect) -> None:
    for seat in draft.stayers(effect.who):
        draft.folded = draft.folded.copy()
        draft.folded[seat] = True
    for at, shot in enumerate(draft.shots):
        if shot.fate in HITS and not draft.can_land(shot):
            draft.settle(at, "stopped")


# Shields and crystals


def _change_shields(draft: Draft, who: str, change: int) -> None:
    most: int = draft.game.rules.shields
    draft.shields = shields = draft.shields.copy()
    for seat in draft.players(who):
        shields[seat] = max(0, min(most, shields[seat] + change))


def _regain(draft: Draft, effect: GunEffect) -> None:
    _change_shields(draft, effect.who, effect.size)


def _drain(draft: Draft, effect: GunEffect) -> None:
    _change_shields(draft, effect.who, -effect.size)


def _take(draft: Draft, effect: GunEffect) -> None:
    for seat in draft.players(effect.who):
        draft.robs += tuple([seat] * min(effect.size, draft.crystals(seat)))


def _pay(draft: Draft, effect: GunEffect) -> None:
    for seat in draft.players(effect.who):
        draft.fines += tuple([seat] * min(effect.size, draft.crystals(seat)))


def _raid(draft: Draft, effect: GunEffect) -> None:
    draft.from_pot += min(effect.size, draft.pot())


# Winners


def _share(draft: Draft, effect: GunEffect) -> None:
    sharing = draft.winners + draft.players(effect.who)
    draft.winners = tuple([seat for seat in draft.game.order if seat in sharing])


def _shut_out(draft: Draft, effect: GunEffect) -> None:
    losers = draft.players(effect.who)
    draft.winners = tuple([seat for seat in draft.winners if seat not in losers])


def _sweep(draft: Draft, effect: GunEffect) -> None:
    if draft.winners:
        draft.from_pot += draft.pot() % len(draft.winners)


EFFECTS: Final[dict[str, Callable[[Draft, GunEffect], None]]] = {
    "fire": _fire,
    "hit": _hit,
    "repeat": _repeat,
    "boost": _boost,
    "pierce": _pierce,
    "overpower": _overpower,
    "weaken": _weaken,
    "reinforce": _reinforce,
    "deflect": _deflect,
    "stop": _stop,
    "redirect": _redirect,
    "bounce": _bounce,
    "fold": _fold,
    "regain": _regain,
    "drain": _drain,
    "take": _take,
    "pay": _pay,
    "raid": _raid,
    "share": _share,
    "shut_out": _shut_out,
    "sweep": _sweep,
}
