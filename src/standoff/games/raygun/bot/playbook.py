# Hot: mypyc may compile this module, so it must define no Struct.
"""Search hooks and evaluation features for raygun. A rollout ends with the round."""

from math import log
from typing import Final

from standoff.engine.model import Move, Seat
from standoff.engine.playbook import Playbook, Rng, Side
from standoff.games.raygun.bot import heuristic
from standoff.games.raygun.model.moves import ALLOW_ALL, Aim, Pick, Say, Taunt
from standoff.games.raygun.model.state import Raygun

# Switching for ever would bore a table, even where it costs nothing.
_MAX_RE_AIMS: Final = 3
_FEATURES: Final = ("log crystals", "last crystal", "two crystals", "shields", "no shield", "deals")
_FEATURE_NAMES: Final = [
    [f"{left} left: {fact}" for fact in _FEATURES] for left in ("2", "3", "more")
]


class RaygunPlaybook(Playbook[Raygun]):
    def choose(self, game: Raygun, seat: Seat, options: list[Move], rng: Rng) -> Move:
        return heuristic.choose(game, seat, options, rng)

    def shortlist(self, game: Raygun, seat: Seat, options: list[Move]) -> list[Move]:
        settled = game.targets[seat] is not None and game.re_aims[seat] >= _MAX_RE_AIMS
        return [
            move
            for move in options
            if not (type(move) is Taunt or move == ALLOW_ALL or (settled and type(move) is Aim))
        ]

    def believe(self, game: Raygun, seat: Seat, rng: Rng) -> None:
        """Assumes that rivals picked and answered as the heuristic would."""
        shown, guns = game.shown_weapons(), game.armoury.guns
        for rival in game.ring.others[seat]:
            if game.weapons[rival] and shown[rival] is None:
                picks: list[Move] = [guns[weapon].pick for weapon in game.offers[rival]]
                kept = heuristic.pick(game, rival, picks, rng)
                assert isinstance(kept, Pick)
                game.weapons[rival] = kept.weapon
            if game.answers[rival] is not None:
                answer = heuristic.choose(game, rival, [], rng)
                assert isinstance(answer, Say)
                game.answers[rival] = answer.word

    def should_stop_rollout(self, start: Raygun, game: Raygun, seat: Seat) -> bool:
        return game.round > start.round

    def sides(self, game: Raygun) -> list[Side]:
        return [(seat,) for seat in game.ring.seats]

    def features(self, game: Raygun, side: Side) -> dict[str, float]:
        seat = side[0]
        crystals, shields = game.crystals[seat], game.shields[seat]
        amounts = [
            log(max(1, crystals)),
            float(crystals == 1),
            float(crystals == 2),
            float(shields),
            float(shields == 0),
            float(seat == game.dealer),
        ]
        names = _FEATURE_NAMES[min(len(game.ring.seats), 4) - 2]
        return {name: amounts[at] for at, name in enumerate(names)}
