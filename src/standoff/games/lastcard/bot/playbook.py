# Hot: mypyc may compile this module, so it must define no Struct.
"""Search hooks and evaluation for lastcard. Features predict the round, and the score the game."""

from functools import lru_cache
from math import log
from typing import Final

from standoff.engine.model import Move, Seat
from standoff.engine.playbook import Playbook, Rng, Side, leading
from standoff.games.lastcard.bot import heuristic
from standoff.games.lastcard.bot.hands import HandSummary, in_turns
from standoff.games.lastcard.model.moves import Catch, Play
from standoff.games.lastcard.model.score import Round, wins
from standoff.games.lastcard.model.state import LastCard
from standoff.games.lastcard.rules.turn import Turn

_SHORTLIST_SIZE: Final = 7
_DECISIONS_AHEAD: Final = 14
_PLACES: Final = ["plays now", "plays next", "plays third", "plays later", "plays later"]
# A longer game is judged as if only so many rounds were left, which bounds the sum.
_ROUNDS_AHEAD: Final = 6


class LastCardPlaybook(Playbook[LastCard]):
    def choose(self, game: LastCard, seat: Seat, options: list[Move], rng: Rng) -> Move:
        return heuristic.choose(game, seat, options, rng)

    def shortlist(self, game: LastCard, seat: Seat, options: list[Move]) -> list[Move]:
        if type(options[0]) is Catch:
            return options[:1]
        moves: list[Move] = []
        called = False
        for move in options:
            # A play with the call is followed by the same in silence, which is never better.
            if not called:
                moves.append(move)
            called = type(move) is Play and move.call
        hand = HandSummary(game.hands[seat], game.deck)
        return leading(
            moves, [heuristic.score(game, seat, hand, move) for move in moves], _SHORTLIST_SIZE
        )

    def should_stop_rollout(self, start: LastCard, game: LastCard, seat: Seat) -> bool:
        if len(game.past_rounds) > len(start.past_rounds):
            return True
        if game.catchers:
            return False
        turn: Turn = game.steps[-1]
        return game.decisions >= start.decisions + _DECISIONS_AHEAD and not turn.opened

    def features(self, game: LastCard, side: Side) -> dict[str, float]:
        seat = side[0]
        cards = game.hands[seat]
        turn: Turn = game.steps[0]
        hand, players, first = HandSummary(cards, game.deck), len(game.hands), turn.seat
        place = (seat - first if game.clockwise else first - seat) % players
        plays = float(hand.plays)
        features = {
            "log plays": log(plays),
            "turns": in_turns(hand.cost),
            "suits": float(hand.suits),
            "spare numbers": float(len(cards) - hand.plays),
            _PLACES[place]: 1.0 / plays,
        }
        for info in hand.infos:
            if info.number_bit == 0:
                features[info.feature] = features.get(info.feature, 0.0) + 1
        if "swaps" in features:
            features["log plays, with a swap"] = log(plays)
        if plays == 1:
            features["one play" if hand.suits else "one wild play"] = 1.0
        if place == 0 and game.can_follow(cards):
            features["goes out now" if plays == 1 else "can play now"] = 1.0
        return features

    def chance(self, start: LastCard, game: LastCard, seat: Seat) -> float:
        players, rounds = len(game.hands), game.past_rounds
        game_chances = _game_chances(rounds, game.rules.rounds, players, seat)
        # A fresh deal is not the searcher's doing, so it is left out.
        if len(rounds) > len(start.past_rounds):
            return sum(game_chances) / players
        chances = self.chances(game, self.sides(game))
        return sum([chance * game_chances[winner] for winner, chance in enumerate(chances)])


@lru_cache(maxsize=1024)
def _game_chances(rounds: tuple[Round, ...], length: int, players: int, seat: Seat) -> list[float]:
    """The seat's chance to win the game, for each possible winner of this round."""
    won = wins(rounds, players)
    behind = [won[rival] - won[seat] for rival in range(players) if rival != seat]
    game_chances = _after_a_round(tuple(behind), min(_ROUNDS_AHEAD, length - len(rounds) - 1))
    return [*game_chances[1 : seat + 1], game_chances[0], *game_chances[seat + 1 :]]


def _after_a_round(behind: tuple[int, ...], left: int) -> list[float]:
    """The chances if the seat wins the round, then if each rival does. Each leads by `behind`."""
    scores = [[lead - 1 for lead in behind]]
    for winner in range(len(behind)):
        scores.append([lead + (rival == winner) for rival, lead in enumerate(behind)])
    return [_game_chance(tuple(sorted(score)), left) for score in scores]


@lru_cache(maxsize=8192)
def _game_chance(behind: tuple[int, ...], left: int) -> float:
    """The chance to win or share the game, if each round that is left could be anyone's."""
    if left == 0:
        return float(max(behind) <= 0)
    return sum(_after_a_round(behind, left - 1)) / (len(behind) + 1)
