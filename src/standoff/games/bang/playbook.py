# Hot: mypyc may compile this module, so it must define no Struct.
"""How bots search bang."""

from math import log
from typing import Final

from standoff.engine.playbook import Playbook, Side, Whim, best_of, leading
from standoff.engine.records import Move, Seat
from standoff.games.bang import beliefs, data
from standoff.games.bang.data import DEPUTY, OUTLAW, RENEGADE, SHERIFF
from standoff.games.bang.heuristic import NEVER, WORTH, Judge
from standoff.games.bang.moves import Play, TakeBack
from standoff.games.bang.state import Bang

_WIDTH: Final = 10
_ROUNDS_AHEAD: Final = 2
_FACTS: Final = ("alive", "log lives", "cards", "floats", "has the turn", "in Prison", "in reach")
_NAMES: Final = {role: [f"{role}: {fact}" for fact in _FACTS] for role in beliefs.ROLES}
_SIDES: Final = {SHERIFF: "law", DEPUTY: "law", OUTLAW: "Outlaws", RENEGADE: "Renegade"}


class BangPlaybook(Playbook[Bang]):
    def choose(self, game: Bang, seat: Seat, options: list[Move], whim: Whim) -> Move:
        if len(options) == 1:
            return options[0]
        judge = Judge(game, seat)
        return best_of(options, [judge.score(move) for move in options], whim, 0.01)

    def shortlist(self, game: Bang, seat: Seat, options: list[Move]) -> list[Move]:
        judge = Judge(game, seat)
        moves: list[Move] = []
        scores: list[float] = []
        for move in options:
            score = judge.score(move)
            # Noise could make these look harmless: a float taken back for nothing, a worse gun.
            idle = type(move) is TakeBack or (type(move) is Play and move.card in data.GUN_RANGE)
            if not (idle and score == NEVER):
                moves.append(move)
                # Doing nothing is always weighed, however many cards there are to pick from.
                scores.append(-NEVER if score == 0 else score)
        return leading(moves, scores, _WIDTH)

    def believe(self, game: Bang, seat: Seat, whim: Whim) -> None:
        beliefs.recast(game, seat, whim)

    def far_enough(self, start: Bang, game: Bang, seat: Seat) -> bool:
        return game.turns > start.turns + _ROUNDS_AHEAD * len(start.living)

    def sides(self, game: Bang) -> list[Side]:
        law: list[Seat] = []
        outlaws: list[Seat] = []
        sides: list[Side] = []
        for seat, player in enumerate(game.players):
            if player.role == OUTLAW:
                outlaws.append(seat)
            elif player.role != RENEGADE:
                law.append(seat)
            elif seat in game.living:
                sides.append((seat,))
        return [tuple(law), tuple(outlaws), *sides]

    def features(self, game: Bang, side: Side) -> dict[str, float]:
        name = _SIDES[game.players[side[0]].role]
        living = [seat for seat in side if seat in game.living]
        if not living:
            return {"all dead": 1.0}
        facts = {name: 1.0, f"{name}: log side": log(len(living))}
        if len(game.living) == 2:
            facts[f"{name}: last two"] = 1.0
        for seat in living:
            player = game.players[seat]
            amounts = [
                1.0,
                log(1 + player.life + (player.hand.count(data.BEER) if game.beer_works() else 0)),
                sum([WORTH[card] for card in player.hand]),
                float(len(player.floats)),
                float(seat == game.turn),
                float(data.PRISON in player.in_play),
                float(any(other not in side for other in game.within(seat, player.range()))),
            ]
            for at, fact in enumerate(_NAMES[player.role]):
                facts[fact] = facts.get(fact, 0.0) + amounts[at]
            for fact in [player.character, *player.in_play]:
                facts[fact] = facts.get(fact, 0.0) + 1
        return facts
