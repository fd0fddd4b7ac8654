"""Plays a post on a copy of a match, and returns the outcome. No argument is changed."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from standoff.engine.match import LONGEST_MOVE, Match
from standoff.engine.model import Seat
from standoff.engine.wording import pluralize, quoted
from standoff.forum.errors import ForumError
from standoff.forum.log import Line, Log
from standoff.forum.parser import Reading, read_post
from standoff.forum.records import Note, Paused, PlayedMove, Post, Remark
from standoff.forum.referee import IllegalItemError, Referee, referee_of

_NOTHING = "Nothing in the post was played."
_MOST_DOUBTS = 10


class Outcome(Struct, frozen=True):
    match: Match
    """After the `moves`."""
    paused: list[Paused]
    """The paused posts afterwards, in place of those passed in."""
    moves: list[PlayedMove] = []
    """In order. Some may be another seat's, which were waiting for this answer."""
    lines: list[Line] = []
    """What the moves add to the log."""
    notes: list[Note] = []
    """How the post was read, line by line."""
    remarks: list[Remark] = []
    refused: bool = False
    """If so, nothing has changed, and `remarks` say why."""
    question: list[Remark] = []
    """What to ask the author, unless the reading is sure. It rests on no secret."""
    tried: list[Line] = []
    """What the moves of a refused post had added to the log by the fault."""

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
    accept_doubts: bool = False,
    reading: Reading | None = None,
) -> Outcome:
    """Reads a post and plays it on a copy, so this is also the preview.

    A reading that is not sure is refused with a question. With `accept_doubts`, which is for a
    caller that shows the question to a person, the moves that could be read are played.

    A fault refuses the whole post, unless an earlier move of it has turned up something hidden:
    then play stops at the fault. With `face_up`, nothing counts as hidden. A caller that has
    read the post elsewhere gives the `reading`.
    """
    seat = post.seat
    post = replace(post, source=post.source or f"{match.names[seat]}'s post")

    def remark(text: str) -> Remark:
        # Parsing uses only public facts, so its errors can be public.
        return Remark(seat, text, None if post.private else text)

    refusal = Outcome(match, list(paused), refused=True)
    try:
        if match.result is not None:
            raise ForumError("The game is already over.")
        reading = reading or read_post(match, post, nicknames or {})
    except ForumError as error:
        return replace(refusal, remarks=[remark(f"{post.source}: {error}")])
    question = list(map(remark, _question(post, reading)))
    has_orders = any(note.kind == "order" for note in reading.notes)
    remarks = []
    if has_orders and not post.private:
        remarks.append(remark(f"{post.source}: Standing orders count only in a private message."))

    if question and not (accept_doubts and (reading.items or has_orders)):
        outcome = replace(refusal, remarks=question)
    elif not reading.items:
        if not has_orders:
            remarks.append(remark(f"{post.source}: No move was found in it."))
        outcome = Outcome(match, list(paused), remarks=remarks)
    else:
        referee = referee_of(match.game)(match, log, paused)
        try:
            referee.play_post(seat, reading.items, post.private, face_up)
            outcome = _finished(referee, log, remarks)
        except IllegalItemError as refused:
            fault = referee.refusal_remark(seat, refused, _NOTHING)
            tried = referee.log[len(log) :]
            outcome = replace(refusal, remarks=[fault, *remarks], tried=tried)
    return replace(outcome, notes=reading.notes, question=question)


def resume(match: Match, log: Log, paused: Sequence[Paused]) -> Outcome:
    """Call it after a move that came from no post: a bot's, a browser's or a standing order's."""
    return _finished(referee_of(match.game)(match, log, paused), log, [])


def _finished(referee: Referee, log: Log, remarks: list[Remark]) -> Outcome:
    referee.resume()
    return Outcome(
        referee.match,
        list(referee.paused.values()),
        referee.moves,
        referee.log[len(log) :],
        remarks=remarks + referee.remarks,
    )


def _question(post: Post, reading: Reading) -> list[str]:
    """The doubtful words, and how to do without them."""
    doubts = [note for note in reading.notes if note.kind == "doubtful"]
    if not doubts:
        return []
    lines = list(dict.fromkeys(_doubt(post, note) for note in doubts[:_MOST_DOUBTS]))
    if more := len(doubts[_MOST_DOUBTS:]):
        lines.append(f"{post.source} has {pluralize(more, 'more doubtful piece')}.")
    advice = "Post each move plainly. Chat can go in a quote, which is ignored."
    if 0 < len(reading.plainly) <= LONGEST_MOVE:
        advice += f' If all that you mean is "{reading.plainly}", post just that.'
    return [*lines, f"{_NOTHING} {advice}"]


def _doubt(post: Post, note: Note) -> str:
    words = quoted(note.words)
    is_cited = note.detail.casefold().startswith(words.casefold())
    return f"{post.source}, line {note.line}: {'' if is_cited else f'{words}: '}{note.detail}"
