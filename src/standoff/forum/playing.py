"""A post in, and what it would do out. Nothing that is passed in is changed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from standoff.engine.match import Match
from standoff.engine.records import Seat
from standoff.engine.words import quoted
from standoff.forum.bang.referee import BangReferee
from standoff.forum.errors import ForumError
from standoff.forum.log import Line, Log
from standoff.forum.outlaws import OutlawsReferee
from standoff.forum.post import read_post
from standoff.forum.records import Made, Note, Paused, Post, Remark
from standoff.forum.referee import Referee, RefusedError

_REFEREES: dict[str, type[Referee]] = {"bang": BangReferee, "outlaws": OutlawsReferee}
_NOTHING = "Nothing in the post was played."
_MOST_DOUBTS = 10


@dataclass(frozen=True)
class Outcome:
    match: Match
    """After the `moves`."""
    paused: list[Paused]
    """All that now waits, in place of what was passed in."""
    moves: list[Made] = field(default_factory=list)
    """In order. Some may be another seat's, which were waiting for this answer."""
    lines: list[Line] = field(default_factory=list)
    """What the moves add to the log."""
    notes: list[Note] = field(default_factory=list)
    """How the post was read, line by line."""
    remarks: list[Remark] = field(default_factory=list)
    refused: bool = False
    """If so, nothing has changed, and `remarks` say why."""

    @property
    def orders(self) -> str:
        """The post's standing orders, for `read_orders`. They count only if it was private."""
        return "\n".join(note.words for note in self.notes if note.kind == "order")


def play_post(
    match: Match,
    log: Log,
    paused: Sequence[Paused],
    post: Post,
    nicknames: Mapping[str, Seat] | None = None,
    *,
    face_up: bool = False,
) -> Outcome:
    """Reads a post and plays it on a copy, so this is also the preview.

    A fault refuses the whole post, unless an earlier move of it has turned up something hidden:
    then play stops at the fault. With `face_up`, nothing counts as hidden.
    """
    seat = post.seat
    post = replace(post, source=post.source or f"{match.names[seat]}'s post")

    def remark(text: str) -> Remark:
        # Reading alone goes by public facts.
        return Remark(seat, text, None if post.private else text)

    def refusal(remarks: list[Remark], notes: list[Note]) -> Outcome:
        return Outcome(match, list(paused), notes=notes, remarks=remarks, refused=True)

    try:
        if match.result is not None:
            raise ForumError("The game is already over.")
        reading = read_post(match, post, nicknames or {})
    except ForumError as error:
        return refusal([remark(f"{post.source}: {error}")], [])
    notes = reading.notes
    if unread := [note for note in notes if note.kind == "unread"]:
        return refusal([remark(_fault(post, note)) for note in unread], notes)

    remarks = [remark(_doubt(post, note)) for note in notes if note.kind == "doubtful"]
    del remarks[_MOST_DOUBTS:]
    has_orders = any(note.kind == "order" for note in notes)
    if has_orders and not post.private:
        remarks.append(remark(f"{post.source}: Standing orders count only in a private message."))
    if not reading.items:
        if not has_orders:
            remarks.append(remark(f"{post.source}: No move was found in it."))
        return Outcome(match, list(paused), notes=notes, remarks=remarks)

    referee = _referee(match, log, paused)
    try:
        referee.take(seat, reading.items, post.private, face_up)
    except RefusedError as refused:
        return refusal([referee.worded(seat, refused, _NOTHING), *remarks], notes)
    return _finished(referee, log, notes, remarks)


def resume(match: Match, log: Log, paused: Sequence[Paused]) -> Outcome:
    """Call it after a move that came from no post: a bot's, a browser's or a standing order's."""
    return _finished(_referee(match, log, paused), log, [], [])


def _referee(match: Match, log: Log, paused: Sequence[Paused]) -> Referee:
    return _REFEREES.get(match.game.id, Referee)(match, log, paused)


def _finished(referee: Referee, log: Log, notes: list[Note], remarks: list[Remark]) -> Outcome:
    referee.resume()
    return Outcome(
        referee.match,
        list(referee.paused.values()),
        referee.moves,
        referee.log[len(log) :],
        notes,
        remarks + referee.remarks,
    )


def _fault(post: Post, note: Note) -> str:
    is_cited = note.words.casefold()[:40] in note.detail.casefold()
    words = "" if is_cited else f" (in {quoted(note.words)})"
    return f"{post.source}, line {note.line}: {note.detail}{words}"


def _doubt(post: Post, note: Note) -> str:
    why = note.detail.rstrip(".")
    return f"{post.source}, line {note.line}: {quoted(note.words)} was not played: {why}."
