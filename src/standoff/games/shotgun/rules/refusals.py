"""Why a move is illegal. Each reason uses only what the mover may know."""

from collections.abc import Sequence

from standoff.engine.model import Move, Seat
from standoff.engine.wording import join_words, pluralize
from standoff.games.shotgun.model.catalog import Card
from standoff.games.shotgun.model.moves import Discard, Fire, Play, SkipDraw, TakeShot
from standoff.games.shotgun.model.pieces import CUFFED, MOST_PLAYS, Item
from standoff.games.shotgun.model.state import Shotgun
from standoff.games.shotgun.rules.legality import is_useful

_MOST_LISTED = 6
_USELESS = {
    "heal": "{who} at full health, so {card} would do nothing.",
    "saw": "The barrel is sawn already, and {card} does not stack.",
    "reverse": "With two players left, {card} would change nothing.",
    "add": "No spare shell is left for {card} until the reload.",
    "bury": "Only one shell is left, so {card} would do nothing.",
    "steal": "{name} has no card to take.",
    "discard": "{name} has no card to discard.",
    "spy": "{name} has no card to look at.",
    "draw": "{name} has a full hand.",
    "uncuff": "{who} not cuffed, so {card} would do nothing.",
    "recover": "The discard pile has nothing for {card} to take.",
}
"""Why a card whose only effect is this would do nothing."""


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


def shot_refusal(game: Shotgun, seat: Seat, move: Move, shooter: Seat) -> str | None:
    match move:
        case TakeShot():
            return None
        case Play(item) if item in game.catalog.answers:
            return (
                _missing_item_refusal(game, seat, item)
                or _extra_target_refusal(move)
                or _useless_refusal(game, game.catalog.answers[item], seat, shooter)
            )
    names = [card.name for card in game.catalog.in_play if card.off_turn]
    if not names:
        return 'The shotgun is aimed at you, and no item answers it. Say "take the shot".'
    cards = join_words(names, "or") if len(names) <= _MOST_LISTED else "an off-turn card"
    return f'The shotgun is aimed at you. You may only play {cards}, or say "take the shot".'


def _missing_item_refusal(game: Shotgun, seat: Seat, item: Item) -> str | None:
    if not game.rules.items:
        return "This table plays without items."
    if game.overtime:
        return "The game is in overtime, and goes on without items."
    return None if item in game.hands[seat] else f"You have no {item}."


def _play_refusal(game: Shotgun, seat: Seat, move: Play, actions: int) -> str | None:
    card = game.catalog.cards[move.item]
    if not card.on_turn:
        return f"{card.name} is played only when another player aims at you."
    if game.plays >= MOST_PLAYS:
        return f"You have played {MOST_PLAYS} items, which is the most in one turn. Now fire."
    if card.actions > actions:
        cost = pluralize(card.actions, "action")
        return f"Playing {card.name} takes {cost}, and you have {actions or 'none'} left."
    if not card.aimed:
        return _extra_target_refusal(move) or _useless_refusal(game, card, seat, seat)
    allowed = [rival for rival in game.ring.others[seat] if is_useful(game, card, seat, rival)]
    if move.target in allowed:
        return None
    return f"{_wrong_target(game, card, seat, move.target)} {_target_hint(game, allowed)}"


def _extra_target_refusal(move: Play) -> str | None:
    return None if move.target is None else f'Name no target: say "play {move.item}".'


def _wrong_target(game: Shotgun, card: Card, seat: Seat, target: Seat | None) -> str | None:
    if target is None or target == seat:
        return f"You must play {card.name} on another player."
    if target not in game.ring.seats:
        return f"{game.names[target]} is dead."
    return _useless_refusal(game, card, seat, target)


def _useless_refusal(game: Shotgun, card: Card, seat: Seat, rival: Seat) -> str | None:
    if is_useful(game, card, seat, rival):
        return None
    effect, name = card.effects[0], game.names[rival]
    reason = "Everyone can see that {card} would do nothing now."
    if len(card.effects) == 1:
        if effect.do == "cuff" and effect.who == "rival":
            if game.cuffs[rival] == CUFFED:
                return f"{name} is cuffed already."
            return f"{name} missed a turn, and must have one before being cuffed again."
        if effect.do in ("peek", "show") and game.magazine.left() == 1:
            return f"{card.name} tells of a shell after the next, and only one is left."
        if effect.who in ("", "rival") or (effect.who == "me" and effect.do != "discard"):
            reason = _USELESS.get(effect.do, reason)
    who = "You are" if effect.who == "me" else f"{name} is"
    return reason.format(card=card.name, name=name, who=who)


def _target_hint(game: Shotgun, seats: Sequence[Seat]) -> str:
    if not seats:
        return "There is nobody to play it on."
    return f"Choose {join_words((game.names[seat] for seat in seats), 'or')}."
