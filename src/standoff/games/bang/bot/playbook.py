# Hot: mypyc may compile this module, so it must define no Struct.
"""How bots search bang."""

from math import log
from typing import Final

from standoff.engine.playbook import Playbook, Rng, Side, best_of, leading
from standoff.engine.records import Move, Seat
from standoff.games.bang.bot import beliefs
from standoff.games.bang.bot.heuristic import NEVER, WORTH, Judge
from standoff.games.bang.model import data
from standoff.games.bang.model.data import DEPUTY, OUTLAW, RENEGADE, SHERIFF
from standoff.games.bang.model.moves import END_TURN, Float, Play, TakeBack
from standoff.games.bang.model.state import Bang

_WIDTH: Final = 10
_ROUNDS_AHEAD: Final = 2
# With the deck open, rollouts would otherwise all go one way, and search would stake everything on
# the others doing just what the heuristic does.
_WHIMS: Final = 0.15
_FLOAT_MISS: Final[Move] = Float(data.MISS)
_FOR_ALL: Final = (data.GATLING, data.SALOON)
_FACTS: Final = ("alive", "log lives", "cards", "floats", "has the turn", "in Prison", "in reach")
_NAMES: Final = {role: [f"{role}: {fact}" for fact in _FACTS] for role in beliefs.ROLES}
_SIDES: Final = {SHERIFF: "law", DEPUTY: "law", OUTLAW: "Outlaws", RENEGADE: "Renegade"}


class BangPlaybook(Playbook[Bang]):
    def choose(self, game: Bang, seat: Seat, options: list[Move], rng: Rng) -> Move:
        if len(options) == 1:
            return options[0]
        judge = Judge(game, seat)
        return best_of(options, [judge.score(move) for move in options], rng, 0.01)

    def rollout_move(self, game: Bang, seat: Seat, options: list[Move], rng: Rng) -> Move:
        if rng() >= _WHIMS:
            return self.choose(game, seat, options, rng)
        judge = Judge(game, seat)
        sensible = [move for move in options if judge.score(move) > NEVER] or options
        return sensible[int(rng() * len(sensible))]

    def shortlist(self, game: Bang, seat: Seat, options: list[Move]) -> list[Move]:
        judge = Judge(game, seat)
        # The way to stop is always weighed. A Miss is floated first, whatever is foreseen.
        stop = _FLOAT_MISS if _FLOAT_MISS in options else END_TURN
        moves: list[Move] = []
        scores: list[float] = []
        for move in options:
            score = judge.score(move)
            # Noise could make these look harmless: a float taken back, a worse gun, a spilt Beer.
            idle = type(move) is TakeBack or (type(move) is Play and move.card not in _FOR_ALL)
            if move == stop or not (move == END_TURN or (idle and score == NEVER)):
                moves.append(move)
                scores.append(-NEVER if move == stop else score)
        return leading(moves, scores, _WIDTH)

    def believe(self, game: Bang, seat: Seat, rng: Rng) -> None:
        beliefs.recast(game, seat, rng)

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
