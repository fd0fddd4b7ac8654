# Hot: mypyc may compile this module, so it must define no Struct.
"""Base classes for raygun's questions, which all go to several seats at once."""

from standoff.engine.model import Move, Seat
from standoff.engine.state import Question
from standoff.games.raygun.model.moves import Say
from standoff.games.raygun.model.state import Raygun


class Simultaneous(Question[Raygun]):
    """Awaits the seats in `game.asked`, and resolves when none is left."""

    def awaited(self, game: Raygun) -> tuple[Seat, ...]:
        return game.asked

    def why_not_asked(self, game: Raygun, seat: Seat) -> str:
        if seat not in game.ring.seats or not game.alive[seat]:
            return "You are out of the game"
        return self.why_not_awaited(game, seat)

    def why_not_awaited(self, game: Raygun, seat: Seat) -> str:
        raise NotImplementedError


class Sealed(Simultaneous):
    """Each answers with a word, which stays secret until all have."""

    def why_not_awaited(self, game: Raygun, seat: Seat) -> str:
        answer = game.answers[seat]
        return f'You have already said "{answer}"' if answer else "You have no say in this"

    def answer(self, game: Raygun, seat: Seat, move: Move) -> None:
        assert isinstance(move, Say)
        game.answers[seat] = move.word
        game.seal(seat, move)
        game.steps.append(self)
