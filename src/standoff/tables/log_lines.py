"""Log lines that the table writes, and not the game. `verify` checks records against them."""

from collections.abc import Sequence

from standoff.engine.match import Match
from standoff.engine.model import Seat, Viewer
from standoff.engine.wording import pluralize
from standoff.storage.desk_state import PlayMode
from standoff.storage.rows import LogRow

FINGERPRINT_SHOWN = 16
SUBSTITUTIONS_REPEATED = 20

PLAYS = {"post": "by post", "browser": "in a browser", "bot": "as a bot"}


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


def moderated(moderator: str, fingerprint: str) -> str:
    return (
        f"This game is run by {moderator}, who sees every secret and holds no seat. "
        f"The fingerprint of its shuffle key starts {fingerprint[:FINGERPRINT_SHOWN]}."
    )


def substituted(old: str, new: str, played: PlayMode, plays: PlayMode) -> str:
    if new != old:
        return f"{new} takes over {old}'s seat, and plays {PLAYS[plays]}."
    if plays == played:
        return f"The moderator makes a new link to {new}'s seat. The old one no longer works."
    return f"A bot takes {new}'s seat." if plays == "bot" else f"{new} now plays {PLAYS[plays]}."


def rewound(by: str | None, later: int, was_over: bool, roles: bool, swaps: Sequence[str]) -> str:
    """`by` made the first of the undone plays, or is None for the moderator. `roles` is whether one
    of them corrected roles, and `swaps` are the substitutions' lines since.
    """
    what = "their own entry" if by is None else f"a move by {by}"
    after = f" and the {pluralize(later, 'play')} after it" if later else ""
    text = f"The moderator rewinds the game, taking back {what}{after}. Nothing is rerolled."
    if was_over:
        text += " The game had ended, so its secrets and its shuffle key may have been seen."
    if roles:
        text += " Roles are again as they were before they were corrected."
    return text + "".join(f" This still holds: {swap}" for swap in swaps[-SUBSTITUTIONS_REPEATED:])
