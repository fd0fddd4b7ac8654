"""A referee for outlaws, where one word answers several questions."""

from standoff.engine.match import Match
from standoff.engine.records import Move, Seat
from standoff.forum.errors import ForumError
from standoff.forum.records import Item
from standoff.forum.referee import Referee
from standoff.games.outlaws.model.moves import PASS
from standoff.games.outlaws.model.state import Outlaws
from standoff.games.outlaws.rules.duels import Shootout
from standoff.games.outlaws.rules.rewards import Arming, moment


def is_last_call(match: Match) -> bool:
    """Whether a Reward is asked for after a roll, a showdown or a holdup."""
    game = match.state
    if not isinstance(game, Outlaws) or game.result is not None:
        return False
    return isinstance(game.steps[-1], Arming) and not isinstance(moment(game), Shootout)


class OutlawsReferee(Referee):
    def make(self, seat: Seat, move: Move, item: Item) -> None:
        # In "call, and pass", the pass is about buying. It must not give up a Sleeve Card.
        if move == PASS and (self.moves or self._is_held) and is_last_call(self.match):
            raise ForumError("You may now play a Reward. Post again, to play it or to pass.")
        super().make(seat, move, item)
