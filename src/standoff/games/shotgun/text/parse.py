"""Parses a move's text. The rules then check that it is legal."""

from standoff.engine.errors import UnreadableMoveError
from standoff.engine.model import Move, Seat
from standoff.engine.names import find_seat
from standoff.engine.parsing import find_word, full_match, normalize_move, not_a_move
from standoff.engine.wording import comparison_key
from standoff.games.shotgun.model.data import ADRENALINE, DATA, HANDCUFFS, ITEMS, Item
from standoff.games.shotgun.model.moves import SKIP_DRAW, TAKE_SHOT, Discard, Fire, Play
from standoff.games.shotgun.model.state import Shotgun
from standoff.games.shotgun.rules.turn import FullHand, Shot

_ARTICLE = r"(?:(?:an?|one|my|the|some) )?"
_EXAMPLES = '"fire 2", "play Beer", "play Handcuffs on 3", "discard Vest" or "take the shot"'
# Whole names, and any word of one that is not "the". Only these count as a move with no verb.
_SPELLINGS = {
    comparison_key(spelling): item.name
    for item in DATA.items
    for spelling in (item.name, *item.name.split(), *item.also)
    if spelling != "the"
}


def read(game: Shotgun, seat: Seat, text: str) -> Move:
    text = normalize_move(text, game.names)
    step = game.steps[-1] if game.steps else None
    if full_match(r"take (?:it|(?:the|a) (?:shot|hit))", text):
        return TAKE_SHOT
    if full_match(r"skip(?: (?:the |my )?(?:draw|card))?|keep(?: my hand)?", text):
        return SKIP_DRAW
    if full_match(r"pass|decline|no", text) and isinstance(step, FullHand | Shot):
        return SKIP_DRAW if isinstance(step, FullHand) else TAKE_SHOT
    if full_match(r"fire|shoot|pass|done|end(?: (?:my |the )?turn)?", text):
        raise UnreadableMoveError('A turn ends with a shot at someone: say "fire 2" or "fire me".')
    if found := full_match(r"(?:fire|shoot|aim) (.+)", text):
        return Fire(_target(game, seat, found[1]))
    if found := full_match(rf"discard {_ARTICLE}(.+?)(?: and draw)?", text):
        return Discard(_find_item(found[1]))
    if found := full_match(r"(?:cuff|handcuff) (.+)", text):
        return Play(HANDCUFFS, _target(game, seat, found[1]))
    if found := full_match(r"(?:steal|rob) (.+)", text):
        return Play(ADRENALINE, _target(game, seat, found[1]))
    return _play(game, seat, text)


def _play(game: Shotgun, seat: Seat, text: str) -> Play:
    found = full_match(rf"((?:play|use|drink|smoke|take|wear) )?{_ARTICLE}(.*)", text)
    assert found is not None
    words = found[2].split(" ")
    # The longest run of words that names an item. What follows it is the target.
    for length in range(len(words), 0, -1):
        if item := _SPELLINGS.get(comparison_key(" ".join(words[:length]))):
            rest = " ".join(words[length:])
            return Play(item, _target(game, seat, rest) if rest else None)
    if not found[1]:
        raise not_a_move(text, ["fire", "discard", "skip draw", "take the shot", *ITEMS], _EXAMPLES)
    if aimed := full_match(r"(.+?) (?:on|at) (.+)", found[2]):
        return Play(_find_item(aimed[1]), _target(game, seat, aimed[2]))
    return Play(_find_item(found[2]))


def _find_item(text: str) -> Item:
    return _SPELLINGS.get(comparison_key(text)) or find_word("item", text, list(ITEMS))


def _target(game: Shotgun, seat: Seat, text: str) -> Seat:
    """A player's name comes before any other meaning that its words have."""
    names = [name.casefold() for name in game.names]
    if text.casefold() not in names and (found := full_match(r"(?:at|on|from) (.+)", text)):
        text = found[1]
    if text.casefold() not in names and full_match(r"me|(?:my)?self", text):
        return seat
    return find_seat(text, game.names)
