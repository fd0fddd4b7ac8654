# Hot: mypyc may compile this module, so it must define no Struct.
"""How bots search bang."""

from math import log
from typing import Final

from standoff.engine.model import Move, Seat
from standoff.engine.playbook import Playbook, Rng, Side, best_of, leading
from standoff.games.bang.bot import beliefs
from standoff.games.bang.bot.heuristic import Evaluator
from standoff.games.bang.bot.outlook import NEVER
from standoff.games.bang.model.box import Kit
from standoff.games.bang.model.moves import END_TURN, Float, Play, TakeBack
from standoff.games.bang.model.state import Bang
from standoff.games.bang.model.terms import BEER, DEPUTY, OUTLAW, RENEGADE, SHERIFF
from standoff.games.bang.model.worth import A_DRAW

_WIDTH: Final = 10
_ROUNDS_AHEAD: Final = 2
# The share of random moves in a rollout. With the deck open, rollouts would otherwise be
# deterministic, and search would assume that the others play exactly the heuristic.
_EXPLORATION: Final = 0.15
_FEATURES: Final = (
    "alive",
    "log lives",
    "cards",
    "floats",
    "has the turn",
    "in Prison",
    "in reach",
)
_NAMES: Final = {role: [f"{role}: {fact}" for fact in _FEATURES] for role in beliefs.ROLES}
_RANGES: Final = {reach: f"range {reach}" for reach in (2, 3, 4)}
_SIDES: Final = {SHERIFF: "law", DEPUTY: "law", OUTLAW: "Outlaws", RENEGADE: "Renegade"}


class BangPlaybook(Playbook[Bang]):
    def choose(self, game: Bang, seat: Seat, options: list[Move], rng: Rng) -> Move:
        if len(options) == 1:
            return options[0]
        evaluator = Evaluator(game, seat)
        return best_of(options, [evaluator.score(move) for move in options], rng, 0.01)

    def rollout_move(self, game: Bang, seat: Seat, options: list[Move], rng: Rng) -> Move:
        if rng() >= _EXPLORATION:
            return self.choose(game, seat, options, rng)
        evaluator = Evaluator(game, seat)
        sensible = [move for move in options if evaluator.score(move) > NEVER] or options
        return sensible[int(rng() * len(sensible))]

    def shortlist(self, game: Bang, seat: Seat, options: list[Move]) -> list[Move]:
        evaluator = Evaluator(game, seat)
        # Stopping is always a candidate. A Miss is floated before the turn ends.
        cards = game.box.cards
        stop: Move = END_TURN
        for move in options:
            if type(move) is Float and cards[move.card].is_miss:
                stop = move
                break
        moves: list[Move] = []
        scores: list[float] = []
        for move in options:
            score = evaluator.score(move)
            # Prune moves that only noise would favour: a take-back, a worse gun, a wasted Beer.
            idle = type(move) is TakeBack or (
                type(move) is Play and cards[move.card].action.is_selfish
            )
            if move == stop or not (move == END_TURN or (idle and score == NEVER)):
                moves.append(move)
                scores.append(-NEVER if move == stop else score)
        return leading(moves, scores, _WIDTH)

    def believe(self, game: Bang, seat: Seat, rng: Rng) -> None:
        beliefs.resample_roles(game, seat, rng)

    def should_stop_rollout(self, start: Bang, game: Bang, seat: Seat) -> bool:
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
        name, box = _SIDES[game.players[side[0]].role], game.box
        living = [seat for seat in side if seat in game.living]
        if not living:
            return {"all dead": 1.0}
        facts = {name: 1.0, f"{name}: log side": log(len(living))}
        if len(game.living) == 2:
            facts[f"{name}: last two"] = 1.0
        for seat in living:
            player = game.players[seat]
            beers = game.count_usable(seat, player.hand, BEER) if game.beer_works() else 0
            amounts = [
                1.0,
                log(1 + player.life + beers),
                sum([box.cards[card].worth for card in player.hand]),
                float(len(player.floats)),
                float(seat == game.turn),
                float(player.kit.prison != ""),
                float(any(other not in side for other in game.within(seat, player.range()))),
            ]
            for at, fact in enumerate(_NAMES[player.role]):
                facts[fact] = facts.get(fact, 0.0) + amounts[at]
            _add_traits(facts, box.characters.get(player.character, box.nobody), "built-in ")
            for card in player.in_play:
                _add_traits(facts, box.cards[card].kit, "")
        return facts


def _add_traits(facts: dict[str, float], kit: Kit, where: str) -> None:
    """Two traits have been fitted both on a character and on a card, and differ."""
    if kit.range > 1:
        _add(facts, _RANGES[min(kit.range, 4)], 1.0)
    if kit.closer:
        _add(facts, where + "closer", kit.closer)
    if kit.unlimited_shots:
        _add(facts, where + "unlimited shots", 1.0)
    _add(facts, "further", kit.further)
    _add(facts, "prison", float(kit.prison != ""))
    _add(facts, "misses needed", kit.misses_needed - 1)
    _add(facts, "counts as", len(kit.counts_as) / 2)
    _add(facts, "refill", float(kit.refill > 0))
    _add(facts, "heals with cards", float(kit.heal_cost > 0))
    _add(facts, "inherits", float(kit.inherits))
    _add(facts, "other effects", kit.other_value / A_DRAW)


def _add(facts: dict[str, float], name: str, amount: float) -> None:
    if amount:
        facts[name] = facts.get(name, 0.0) + amount
