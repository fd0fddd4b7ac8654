# Hot: mypyc may compile this module, so it must define no Struct.
"""What a seat knows of the shot to come, and what effects may do to it."""

from __future__ import annotations

from typing import Final

from standoff.engine.model import Seat
from standoff.games.shotgun.model.catalog import Effect
from standoff.games.shotgun.model.pieces import BLANK, LIVE, Shell
from standoff.games.shotgun.model.shells import known_to
from standoff.games.shotgun.model.state import Shotgun
from standoff.games.shotgun.rules.legality import is_so

MOST_OUTCOMES: Final = 6
"""Of one card. Past this, only the likeliest are weighed."""


class Gun:
    """Only a fresh copy is ever changed."""

    def __init__(self, shells: list[Shell | None], live: int, printed_live: float) -> None:
        self.shells = shells
        self.live = live
        self.printed_live = printed_live  # the odds for the next shell
        self.inverted = False
        self.sawn = False
        self.boost = 0
        self.actions = 0
        self.is_off = False  # whether the shot is not fired, or goes to someone else

    def odds(self) -> float:
        return 1 - self.printed_live if self.inverted else self.printed_live

    def copy(self) -> Gun:
        gun = Gun(self.shells, self.live, self.printed_live)
        gun.inverted, gun.sawn, gun.boost = self.inverted, self.sawn, self.boost
        gun.actions, gun.is_off = self.actions, self.is_off
        return gun

    def holding(self, shells: list[Shell | None], live: int) -> Gun:
        """With another shell next."""
        gun = self.copy()
        gun.shells, gun.live, gun.inverted = shells, live, False
        gun.printed_live = _printed_live(shells, live)
        return gun

    def once_seen(self) -> list[tuple[Gun, float]]:
        found: list[tuple[Gun, float]] = []
        if self.printed_live > 0:
            found.append((self._seen(LIVE), self.printed_live))
        if self.printed_live < 1:
            found.append((self._seen(BLANK), 1 - self.printed_live))
        return found

    def _seen(self, face: Shell) -> Gun:
        gun = self.copy()
        gun.shells = self.shells.copy()
        gun.shells[0], gun.printed_live = face, float(face == LIVE)
        return gun


def gun_of(game: Shotgun, seat: Seat) -> Gun:
    magazine = game.magazine
    shells, live = list(known_to(magazine, seat)), magazine.shells[magazine.spent :].count(LIVE)
    gun = Gun(shells, live, _printed_live(shells, live))
    gun.inverted, gun.sawn, gun.boost = magazine.inverted, game.sawn, game.boost
    return gun


def _printed_live(shells: list[Shell | None], live: int) -> float:
    if shells[0] is not None:
        return float(shells[0] == LIVE)
    unknown = 0
    for shell in shells:
        if shell is None:
            unknown += 1
        elif shell == LIVE:
            live -= 1
    return live / unknown


def outcomes(
    game: Shotgun, gun: Gun, effects: list[Effect], seat: Seat, rival: Seat
) -> list[tuple[Gun, float]]:
    """What the effects may do to the shot, and how likely each result is."""
    if len(effects) == 1 and effects[0].amount == 1 and not effects[0].is_branch:
        return _after(game, gun, effects[0], seat, rival)
    found = [(gun, 1.0)]
    for effect in effects:
        for _ in range(effect.amount if effect.do in ("eject", "add") else 1):
            found = [
                (after, odds * more)
                for before, odds in found
                for after, more in _after(game, before, effect, seat, rival)
            ]
            if len(found) > MOST_OUTCOMES:
                found = sorted(found, key=lambda one: -one[1])[:MOST_OUTCOMES]
                total = sum([odds for _, odds in found])
                found = [(after, odds / total) for after, odds in found]
    return found


def _after(
    game: Shotgun, gun: Gun, effect: Effect, seat: Seat, rival: Seat
) -> list[tuple[Gun, float]]:
    """One effect. Of several shells to eject or add, only one."""
    do, shells = effect.do, gun.shells
    if do == "peek" or do == "show":
        return gun.once_seen() if effect.at == "next" else [(gun, 1.0)]
    if do == "eject" and len(shells) > 1:
        found: list[tuple[Gun, float]] = []
        if gun.printed_live > 0:
            found.append((gun.holding(shells[1:], gun.live - 1), gun.printed_live))
        if gun.printed_live < 1:
            found.append((gun.holding(shells[1:], gun.live), 1 - gun.printed_live))
        return found
    if effect.is_branch:
        return [
            (after, odds * more)
            for before, branch, odds in branches(game, gun, effect, seat, rival)
            for after, more in outcomes(game, before, branch, seat, rival)
        ]
    return [(_surely_after(game, gun, effect), 1.0)]


def _surely_after(game: Shotgun, gun: Gun, effect: Effect) -> Gun:
    do, shells = effect.do, gun.shells
    if do == "eject" or do == "reload":
        load = game.catalog.load
        return gun.holding([None] * len(load), load.count(LIVE))
    if do == "shuffle":
        return gun.holding([None] * len(shells), gun.live)
    if do == "bury":
        return gun.holding(shells[1:] + shells[:1], gun.live)
    after = gun.copy()
    if do == "invert":
        after.inverted = not gun.inverted
    elif do == "saw":
        after.sawn = True
    elif do == "boost" or do == "shield":
        after.boost += effect.amount if do == "boost" else -effect.amount
    elif do == "actions":
        after.actions += effect.amount
    elif do == "end_turn" or do == "redirect":
        after.is_off = True
    elif do == "add" and game.spare_shells() > 0:
        live = gun.live + int(effect.shell == LIVE)
        if effect.at == "next":
            return gun.holding([effect.shell, *shells], live)
        after.shells, after.live = [*shells, effect.shell], live
    return after


def branches(
    game: Shotgun, gun: Gun, effect: Effect, seat: Seat, rival: Seat
) -> list[tuple[Gun, list[Effect], float]]:
    """Each way that a `coin` or an `if` may go, and how likely it is."""
    if effect.checks_shell:
        wanted = float(effect.check == "live")
        return [
            (seen, effect.then if seen.odds() == wanted else effect.otherwise, odds)
            for seen, odds in gun.once_seen()
        ]
    if effect.check:
        holds = gun.sawn if effect.check == "sawn" else is_so(game, effect, seat, rival, 1)
        return [(gun, effect.then if holds else effect.otherwise, 1.0)]
    heads = 1 / effect.one_in
    return [(gun, effect.then, heads), (gun, effect.otherwise, 1 - heads)]
