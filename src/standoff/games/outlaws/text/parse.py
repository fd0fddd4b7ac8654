"""From a move's text to the move. Whether it is legal is for the rules to say."""

import re

from standoff.engine.errors import UnreadableMoveError
from standoff.engine.names import find_seat
from standoff.engine.reading import find_word, fits, not_a_move, tidied
from standoff.engine.records import Move, Seat
from standoff.engine.words import quoted
from standoff.games.outlaws.model import moves
from standoff.games.outlaws.model.data import BANDANA, LETTERS, PLACES, REWARDS, Place
from standoff.games.outlaws.model.state import Outlaws

_WORDS = {str(move): move for move in moves.WORDS} | {
    "done": moves.PASS,
    "skip": moves.PASS,
    "no holdup": moves.PASS,
    "fight back": moves.FIGHT,
    "ready": moves.KEEP,
    "topup": moves.TOP_UP,
    "top up the marked outlaw": moves.TOP_UP,
}
_SUM = r"\$?(-?[0-9]{1,9})"
_MINE = r"(?:my )?(?:outlaw )?(\S+)"
_EXAMPLES = '"call", "raise to 40", "buy for A", "hold up 2\'s B with C" or "split 100 50 150"'


def read(game: Outlaws, seat: Seat, text: str) -> Move:
    text = tidied(text, game.names)
    if word := _WORDS.get(text.casefold()):
        return word
    if fits(r"(?:go )?all[ -]?in!?", text):
        return _all_in(game, seat)
    if said := fits(r"(bet|raise)(?: to)?(?: (.*))?", text):
        if not (amount := fits(_SUM, said[2] or "")):
            raise UnreadableMoveError(
                'Give only the total, as a whole number of dollars: "bet 20" or "raise to 40".'
            )
        return (moves.Bet if said[1].casefold() == "bet" else moves.Raise)(int(amount[1]))
    if said := fits(rf"buy(?: a)? reward for {_MINE}|buy(?: for)? {_MINE}", text):
        return moves.Buy(_place(said[1] or said[2]))
    if said := fits(rf"(?:show|reveal) {_MINE}", text):
        return moves.Show(_place(said[1]))
    if said := fits(r"(?:play|use) (?:the |my )?(.+?)(?: on (.+))?", text):
        target = find_seat(said[2], game.names) if said[2] else None
        return moves.Play(find_word("Reward", said[1], list(REWARDS)), target)
    if said := fits(r"(?:hold ?up|rob)(?: (.*))?", text):
        return _hold_up(game, said[1] or "")
    if said := fits(r"split(?: (.*))?", text):
        return _split(game, seat, said[1] or "")
    verbs = [*map(str, moves.WORDS), "all in", "bet", "raise", "buy", "show", "play", "split"]
    raise not_a_move(text, [*verbs, "hold up"], _EXAMPLES)


def _place(letter: str) -> Place:
    if letter.upper() not in tuple(LETTERS):
        raise UnreadableMoveError(f"There is no Outlaw {quoted(letter)}. Choose A, B or C.")
    return LETTERS.index(letter.upper())


def _all_in(game: Outlaws, seat: Seat) -> Move:
    gang, high = game.gangs[seat], max(gang.bet for gang in game.gangs)
    everything = gang.bet + gang.marked().money
    if everything <= high:
        return moves.CALL
    return moves.Raise(everything) if high else moves.Bet(everything)


def _hold_up(game: Outlaws, text: str) -> Move:
    victim = r"(.+?)(?:'s | |(?<=[0-9]))(?:outlaw )?([a-z])"
    said = fits(rf"{victim} with {_MINE}( masked| and (?:a |the )?{BANDANA})?", text)
    if not said:
        raise UnreadableMoveError('Name both Outlaws, as in "hold up 2\'s B with C".')
    rival = find_seat(said[1], game.names)
    return moves.HoldUp(_place(said[3]), rival, _place(said[2]), bool(said[4]))


def _split(game: Outlaws, seat: Seat, text: str) -> Move:
    """Takes a sum for each of A, B and C, or one for each that is alive."""
    sums = [fits(_SUM, part) for part in re.split(r"[ ,/]+", text)]
    amounts = [int(said[1]) for said in sums if said]
    if len(amounts) == len(sums):
        for places in PLACES, game.gangs[seat].living():
            if len(places) == len(amounts):
                given = dict(zip(places, amounts, strict=True))
                return moves.Split(tuple(given.get(place, 0) for place in PLACES))
    raise UnreadableMoveError('Give whole dollars for A, B and C, as in "split 100 50 150".')
