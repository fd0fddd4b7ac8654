# Hot: mypyc may compile this module, so it must define no Struct.
"""The round as an ability would leave it, and the players whom an effect means by `who`."""

from typing import Final

from standoff.engine.model import Seat
from standoff.engine.state import NOBODY, ONLY
from standoff.games.raygun.model.constants import Weapon
from standoff.games.raygun.model.hits import hits_on
from standoff.games.raygun.model.report import HITS, Fate, Shot
from standoff.games.raygun.model.state import Raygun

MOST_SHOTS: Final = 200
"""In a round. Past it, abilities add none."""


def one_way_shot(game: Raygun, seat: Seat, target: Seat, power: int, by: Weapon | None) -> Shot:
    stops = game.gun(target).stops
    return Shot(seat, target, power, stops, "through" if power > stops else "deflected", by)


def place_of_aimed(shots: tuple[Shot, ...], seat: Seat) -> int:
    """The place of a seat's aimed shot, which comes before any that an ability adds, or -1."""
    for at, shot in enumerate(shots):
        if shot.shooter == seat:
            return at
    return -1


def own_shot(shots: tuple[Shot, ...], seat: Seat) -> Shot:
    return shots[place_of_aimed(shots, seat)]


def fired_at(shots: tuple[Shot, ...], seat: Seat, target: Seat) -> bool:
    """By the shots, since a player who folds after firing no longer has a target."""
    at = place_of_aimed(shots, seat)
    return at >= 0 and shots[at].target == target


class Draft:
    """It shares the game's lists until it changes them, since most abilities do nothing."""

    def __init__(self, game: Raygun, seat: Seat) -> None:
        self.game: Final = game
        self.seat: Final = seat
        self.weapon: Final = game.weapons[seat]
        self.shots = game.shots
        self.folded = game.folded
        self.shields = game.shields
        self.winners = game.winners
        self.robs: tuple[Seat, ...] = NOBODY
        self.fines: tuple[Seat, ...] = NOBODY
        self.from_pot = 0

    def own_shot(self) -> Shot:
        return own_shot(self.shots, self.seat)

    def crystals(self, seat: Seat) -> int:
        gained = len(self.robs) + self.from_pot if seat == self.seat else 0
        return self.game.crystals[seat] + gained - self.robs.count(seat) - self.fines.count(seat)

    def pot(self) -> int:
        return self.game.pot + len(self.fines) - self.from_pot

    # Players

    def players(self, who: str) -> tuple[Seat, ...]:
        """Never the disintegrated."""
        game, seat = self.game, self.seat
        if who == "you":
            return ONLY[seat]
        if who == "target":
            target: Seat = self.own_shot().target
            return ONLY[target] if game.alive[target] else NOBODY
        if who == "folders":
            return tuple([one for one in game.order if one != seat and self.folded[one]])
        if who == "everyone_else":
            return tuple([one for one in game.ring.others[seat] if game.alive[one]])
        start: Seat = self.own_shot().target if who == "next" else seat
        rivals = [
            one
            for one in game.ring.others[start]
            if one != seat and game.alive[one] and not self.folded[one]
        ]
        if who == "others" or not rivals:
            return tuple(rivals)
        if who == "attackers":
            return tuple([one for one in rivals if fired_at(self.shots, one, seat)])
        if who == "unhit":
            return tuple([one for one in rivals if not hits_on(one, self.shots)])
        if who == "richest":
            crystals = [self.crystals(one) for one in rivals]
            return ONLY[rivals[crystals.index(max(crystals))]]
        return ONLY[rivals[-1 if who == "right" else 0]]

    def stayers(self, who: str) -> list[Seat]:
        return [one for one in self.players(who) if not self.folded[one]]

    # Shots

    def can_land(self, shot: Shot) -> bool:
        return not (self.folded[shot.shooter] or self.folded[shot.target])

    def add(self, shot: Shot) -> None:
        if self.can_land(shot) and len(self.shots) < MOST_SHOTS:
            self.shots += (shot,)

    def add_hit(self, target: Seat, power: int) -> None:
        self.add(Shot(self.seat, target, power, 0, "forced", self.weapon))

    def change(self, at: int, fate: Fate, power: int, against: int) -> None:
        old = self.shots[at]
        new = Shot(old.shooter, old.target, power, against, fate, self.weapon)
        self.shots = (*self.shots[:at], new, *self.shots[at + 1 :])

    def settle(self, at: int, fate: Fate) -> None:
        self.change(at, fate, self.shots[at].power, self.shots[at].against)

    def turn_aside(self, at: int, fate: Fate, against: int) -> None:
        """Makes a miss of a shot. An aimed shot's repeats rest on it, so they go."""
        shot, game = self.shots[at], self.game
        self.change(at, fate, shot.power, against)
        if at == place_of_aimed(self.shots, shot.shooter):
            by = game.weapons[shot.shooter]
            repeat = Shot(shot.shooter, shot.target, shot.power, 0, "forced", by)
            shots = list(self.shots)
            for _ in range(min(game.gun(shot.shooter).repeats, shots.count(repeat))):
                shots.remove(repeat)
            self.shots = tuple(shots)

    def hits_on(self, seat: Seat) -> list[int]:
        """Their places."""
        return [at for at, s in enumerate(self.shots) if s.target == seat and s.fate in HITS]
