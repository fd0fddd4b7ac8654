"""Why a move is illegal. Each reason uses only what the mover may know."""

from collections.abc import Sequence

from standoff.engine.model import Move, Seat
from standoff.engine.wording import join_words, pluralize
from standoff.games.shotgun.model.data import CUFFED, HANDCUFFS, ITEMS, Item
from standoff.games.shotgun.model.moves import Discard, Fire, Play, SkipDraw, TakeShot
from standoff.games.shotgun.model.state import Shotgun
from standoff.games.shotgun.rules.items import no_effect_refusal, targets


def full_hand_refusal(game: Shotgun, seat: Seat, move: Move) -> str | None:
    match move:
        case SkipDraw():
            return None
        case Discard(item):
            return _missing_item_refusal(game, seat, item)
    return (
        f"A card is due, and your hand is at its limit of {game.rules.hand_limit}. "
        'First discard one to draw it, or say "skip draw".'
    )


def turn_refusal(game: Shotgun, seat: Seat, move: Move, actions: int) -> str | None:
    match move:
        case Fire(target):
            if target in game.ring.seats:
                return None
            return f"{game.names[target]} is dead. {_target_hint(game, game.ring.seats)}"
        case Play(item):
            return _missing_item_refusal(game, seat, item) or _play_refusal(
                game, seat, move, actions
            )
        case TakeShot():
            return "Nobody is aiming at you. It is your turn, and it ends when you fire."
    return "You discard, or skip a draw, only when a card is due and your hand is full."


def shot_refusal(game: Shotgun, seat: Seat, move: Move) -> str | None:
    match move:
        case TakeShot():
            return None
        case Play(item) if ITEMS[item].off_turn:
            return _missing_item_refusal(game, seat, item) or _extra_target_refusal(move)
    cards = join_words((item.name for item in ITEMS.values() if item.off_turn), "or")
    return f'The shotgun is aimed at you. You may only play {cards}, or say "take the shot".'


def _missing_item_refusal(game: Shotgun, seat: Seat, item: Item) -> str | None:
    if not game.rules.items:
        return "This table plays without items."
    if game.overtime:
        return "The game is in overtime, and goes on without items."
    return None if item in game.hands[seat] else f"You have no {item}."


def _play_refusal(game: Shotgun, seat: Seat, move: Play, actions: int) -> str | None:
    item = ITEMS[move.item]
    if item.off_turn:
        return f"{item.name} is played only when another player aims at you."
    if item.actions > actions:
        cost = pluralize(item.actions, "action")
        return f"Playing {item.name} takes {cost}, and you have {actions or 'none'} left."
    if not item.aimed:
        return _extra_target_refusal(move) or no_effect_refusal(game, seat, item.name)
    allowed = targets(game, seat, item.name)
    if move.target in allowed:
        return None
    return f"{_wrong_target(game, seat, move)} {_target_hint(game, allowed)}"


def _extra_target_refusal(move: Play) -> str | None:
    return None if move.target is None else f'Name no target: say "play {move.item}".'


def _wrong_target(game: Shotgun, seat: Seat, move: Play) -> str:
    if move.target is None or move.target == seat:
        return f"You must play {move.item} on another player."
    name = game.names[move.target]
    if move.target not in game.ring.seats:
        return f"{name} is dead."
    if move.item != HANDCUFFS:
        return f"{name} has no card to take."
    if game.cuffs[move.target] == CUFFED:
        return f"{name} is in Handcuffs already."
    return f"{name} missed a turn, and must have one before being cuffed again."


def _target_hint(game: Shotgun, seats: Sequence[Seat]) -> str:
    if not seats:
        return "There is nobody to play it on."
    return f"Choose {join_words((game.names[seat] for seat in seats), 'or')}."
