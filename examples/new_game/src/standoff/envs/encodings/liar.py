"""The features and actions of liar."""

from standoff.engine.records import Move
from standoff.envs.encoding import Encoding, Offer
from standoff.envs.sheet import Sheet
from standoff.games.liar.records import Call, LiarView, Raise, Rules
from standoff.games.liar.state import RAISES


class Liar(Encoding[Rules, LiarView]):
    version = 0
    questions = ("turn",)

    def actions(self) -> list[Move]:
        return [*map(Raise, RAISES), Call()]

    def write(self, view: LiarView, offer: Offer, out: Sheet) -> None:
        out.number("claim", view.claim, self.rules.sides * self.players)
        for seat in out.each_seat():
            out.number("die", view.dice[seat], self.rules.sides)
