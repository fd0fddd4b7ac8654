# Hot: mypyc may compile this module, so it must define no Struct.
"""Every question in raygun goes to several seats at once."""

from standoff.engine.records import Move, Seat
from standoff.engine.state import Question
from standoff.games.raygun.moves import Say
from standoff.games.raygun.state import Raygun


class Simultaneous(Question[Raygun]):
    """Awaits the seats in `game.asked`, and resolves when none is left."""

    def awaited(self, game: Raygun) -> tuple[Seat, ...]:
        return game.asked


class Sealed(Simultaneous):
    """Each answers with a word, which stays secret until all have."""

    def answer(self, game: Raygun, seat: Seat, move: Move) -> None:
        assert isinstance(move, Say)
        game.answers[seat] = move.word
        game.seal(seat, move)
        game.steps.append(self)
