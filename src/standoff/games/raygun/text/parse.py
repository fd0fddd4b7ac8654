"""From a move's text to the move. Whether it is legal is for the rules to say."""

from standoff.engine.names import find_seat
from standoff.engine.reading import find_word, fits, not_a_move, tidied
from standoff.engine.records import Move, Seat
from standoff.engine.words import folded
from standoff.games.raygun.model import moves
from standoff.games.raygun.model.data import DATA, WEAPONS
from standoff.games.raygun.model.state import Raygun

_WORDS = {
    r"(?:I am |I'm )?ready|lock(?: in)?|done": moves.READY,
    r"(?:I )?fold": moves.FOLD,
    r"(?:I )?stay(?: in)?": moves.STAY,
    r"(?:allow|pass) (?:all|the rest)": moves.ALLOW_ALL,
    r"allow(?: it)?|pass": moves.ALLOW,
    r"(?:I )?negate(?: it)?": moves.NEGATE,
}
_VERBS = ("pick", "aim", "taunt", *map(str, _WORDS.values()))
_EXAMPLES = '"pick Parasol", "aim at 3", "taunt dare", "ready", "stay", "fold" or "negate"'


def read(game: Raygun, seat: Seat, text: str) -> Move:
    text = tidied(text, game.names)
    if said := fits(r"(?:re-?aim|aim|point|target|shoot|switch)(?: at| to)? (.+)", text):
        return moves.Aim(find_seat(said[1], game.names))
    for pattern, move in _WORDS.items():
        if fits(pattern, text):
            return move
    if said := fits(r"(?:pick|choose|keep|take) (?:the )?(.+)", text):
        return moves.Pick(find_word("weapon", said[1], list(WEAPONS)))
    if said := fits(r"taunt(?: (.+))?", text):
        lines = list(DATA.taunts.lines)
        return moves.Taunt(find_word("taunt", said[1] or lines[0], lines))
    for weapon in WEAPONS:
        if folded(weapon) == folded(text):
            return moves.Pick(weapon)
    raise not_a_move(text, _VERBS, _EXAMPLES)
