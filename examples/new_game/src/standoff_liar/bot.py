"""Liar for programs: a heuristic for the bots, and an encoding for PettingZoo."""

from standoff.sdk import Encoding, FeatureWriter, Move, Offer, Playbook, Rng, Seat

from standoff_liar.model import Call, LiarView, Rules
from standoff_liar.rules import MOVES, Liar


class LiarPlaybook(Playbook[Liar]):
    def choose(self, game: Liar, seat: Seat, options: list[Move], rng: Rng) -> Move:
        """Calls a claim that is above the total it expects, and otherwise raises the least."""
        expected = game.dice[seat] + (len(game.names) - 1) * (game.rules.sides + 1) / 2
        return Call() if Call() in options and game.claim > expected else options[0]


class LiarEncoding(Encoding[Rules, LiarView]):
    version = 0
    questions = ("turn",)

    def actions(self) -> list[Move]:
        return MOVES

    def write(self, view: LiarView, offer: Offer, out: FeatureWriter) -> None:
        out.number("claim", view.claim, self.rules.sides * self.players)
        for seat in out.each_seat():
            out.number("die", view.dice[seat], self.rules.sides)
