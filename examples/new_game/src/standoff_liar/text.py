"""Liar in words: its move parser, the table for a terminal, and forum slang."""

from standoff.sdk import Dialect, Move, Seat, full_match, normalize_move, not_a_move, seat_line

from standoff_liar.model import Call, LiarView, Raise
from standoff_liar.rules import Liar

DIALECT = Dialect(verbs="raise call bump", rewrites=((r"^bump (?:it )?(?:up )?", "raise "),))


def read(game: Liar, seat: Seat, text: str) -> Move:
    text = normalize_move(text, game.names)
    if said := full_match(r"raise (?:by )?([0-9]{1,3})", text):
        return Raise(int(said[1]))
    if full_match("call", text):
        return Call()
    raise not_a_move(text, ["raise", "call"], '"raise 2" or "call"')


def describe(view: LiarView) -> list[str]:
    seats = [seat_line(view, seat, [f"die {die or '?'}"]) for seat, die in enumerate(view.dice)]
    return [*seats, f"The claim is {view.claim}."]
