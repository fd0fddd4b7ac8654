"""Log lines that the table writes, and not the game. `verify` checks records against them."""

from standoff.engine.match import Match
from standoff.engine.model import Seat, Viewer
from standoff.storage.rows import LogRow


def table_line(match: Match, text: str, kind: str, seat: Viewer = None) -> LogRow:
    return LogRow(text, {"kind": kind, "seat": seat}, match.state.everyone())


def undone(match: Match, seat: Seat) -> LogRow:
    """The move may have been sealed, so the line does not say what it was."""
    return table_line(match, f"{match.names[seat]} takes a move back.", "undone", seat)


def timed_out(match: Match, seat: Seat) -> LogRow:
    text = f"{match.names[seat]} is out of time, so a bot moves."
    return table_line(match, text, "timed_out", seat)


def moved_for(match: Match, seat: Seat, moderator: str) -> LogRow:
    text = f"{moderator} lets a bot play for {match.names[seat]} until it is another's move."
    return table_line(match, text, "moderated", seat)
