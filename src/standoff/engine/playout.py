# Hot: mypyc may compile this module, so it must define no Struct.
"""Plays a game to its end with bots: the inner loop of every simulation."""

from collections.abc import Sequence

from standoff.engine.errors import IllegalMoveError
from standoff.engine.game import AnyGame, Bot
from standoff.engine.model import Extra, Move, Seat
from standoff.engine.state import State


class BlindBot:
    """A bot that ignores the view. A view costs more than a move, so none is built for it."""

    def pick(self, count: int) -> int:
        """The index of its choice among `count` options."""
        raise NotImplementedError

    def choose(self, view: object, options: Sequence[Move]) -> Move:
        return options[self.pick(len(options))]


def play_out(
    game: AnyGame,
    state: State,
    bots: list[Bot],
    moves: list[Move] | None = None,
    movers: list[Seat] | None = None,
) -> None:
    """Has each seat's bot move until the game ends. Adds each move, and its seat, to the lists.

    If a bot raises, or its move raises MoveError, the state is left awaiting that bot.
    """
    while state.waiting:
        seat = state.waiting[0]
        bot, options = bots[seat], state.options(seat)
        if isinstance(bot, BlindBot):
            move = options[bot.pick(len(options))]
        else:
            move = _legal(game, state, seat, bot.choose(game.view(state, seat), options.copy()))
        if moves is not None:
            moves.append(move)
        if movers is not None:
            movers.append(seat)
        state.play_offered(seat, move)


def _legal(game: AnyGame, state: State, seat: Seat, choice: object) -> Move:
    """The move that a bot's choice stands for. It may have filled in a blank, or given a text."""
    options = state.options(seat)
    for option in options:
        if option is choice:
            return option
    if not isinstance(choice, (Move, str)):
        raise IllegalMoveError(f"A bot must return a move, not {type(choice).__name__}.")
    if isinstance(choice, Move) and choice in options:
        return options[options.index(choice)]
    # Parsed again, so that the rules never get a seat or a card that does not exist.
    move: Move = game.read(state, seat, str(choice))
    reason = "A setting is not a move." if isinstance(move, Extra) else state.refusal(seat, move)
    if reason is not None:
        raise IllegalMoveError(f'"{move}" is not legal. {reason}')
    return move
