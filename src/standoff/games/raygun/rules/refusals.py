"""Why a move is illegal. Each function returns the broken rule, or None."""

from standoff.engine.model import Move, Seat
from standoff.engine.wording import join_words, pluralize
from standoff.games.raygun.model import moves
from standoff.games.raygun.model.data import DATA
from standoff.games.raygun.model.state import Raygun

_ALREADY_PICKED = "You have picked your weapon for this round."
_NO_ABILITY = "No ability has been announced."


def pick_refusal(game: Raygun, seat: Seat, move: Move) -> str | None:
    offer = join_words(dict.fromkeys(game.offers[seat]), "or")
    if not isinstance(move, moves.Pick):
        return f"A new round has begun. First pick a weapon: {offer}."
    if move.weapon not in game.offers[seat]:
        return f"You were not dealt {move.weapon}. Pick {offer}."
    return None


def aiming_refusal(game: Raygun, seat: Seat, move: Move) -> str | None:
    if isinstance(move, moves.Aim):
        return _target_refusal(game, seat, move.target)
    if isinstance(move, moves.Taunt):
        if len(game.taunts[seat]) < DATA.taunts.each_round:
            return None
        return f"You have used your {pluralize(DATA.taunts.each_round, 'taunt')} for this round."
    if move == moves.READY:
        return "Aim at someone before you say ready." if game.targets[seat] is None else None
    if move == moves.FOLD:
        return None
    if move == moves.STAY:
        return 'Targets are not locked yet. Say "ready" when your aim is final.'
    return _ALREADY_PICKED if isinstance(move, moves.Pick) else _NO_ABILITY


def _target_refusal(game: Raygun, seat: Seat, target: Seat) -> str | None:
    name = game.names[target]
    if target == seat:
        return "You cannot aim at yourself."
    if target not in game.order:
        return f"{name} is out of the game."
    if game.folded[target]:
        return f"{name} has folded, and cannot be aimed at."
    if target == game.targets[seat]:
        return f"You are already aiming at {name}."
    if game.targets[seat] is not None and game.re_aims[seat] >= game.rules.re_aims:
        return f"You have no re-aims left: this table allows {game.rules.re_aims} a round."
    return None


def last_chance_refusal(move: Move) -> str | None:
    if move in (moves.STAY, moves.FOLD):
        return None
    if isinstance(move, moves.Aim | moves.Taunt) or move == moves.READY:
        return "Targets are locked. You can only stay or fold."
    return f"{_ALREADY_PICKED if isinstance(move, moves.Pick) else _NO_ABILITY} Stay or fold."


def negation_refusal(move: Move) -> str | None:
    if move in (moves.ALLOW, moves.ALLOW_ALL, moves.NEGATE):
        return None
    late = (
        "The last chance to fold has passed" if move == moves.FOLD else "The shots have been fired"
    )
    return f"{late}. Allow the ability, or negate it."
