"""Writes the thread's replies and the private messages, each as a list of parts.

A reply is built from a spectator's view and the public lines of the log, and a private message from
its recipient's. Neither reads the state.
"""

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Literal

from msgspec import Struct

from standoff.engine.house_rules import changed_rules, value_text
from standoff.engine.match import Match
from standoff.engine.model import Extra, Seat, Viewer
from standoff.engine.wording import join_words
from standoff.forum.dialect import dialect_of, is_fully_open, is_sealed
from standoff.forum.formats import Block, Style, render
from standoff.forum.log import Log
from standoff.forum.orders import Order, offered_orders
from standoff.forum.records import Paused, Remark
from standoff.forum.text import choices

_MOST_MOVES = 40
_MAP_ROW = re.compile(r"^( *[0-9]+ \|.*)\|$")

Until = datetime | Literal["paused"] | None
"""When a move is due."""


class Message(Struct, frozen=True):
    """A private message. Each of its parts starts with the recipient's name."""

    seat: Seat
    to: str
    parts: list[str]


def opening_post(match: Match, log: Log, style: Style, until: Until = None) -> list[str]:
    game = match.game
    about = [game.about.summary, f"Players: {join_words(match.names)}."]
    changed, cards = changed_rules(match.rules), []
    if game.setup.packs and changed.pop("pack", None):
        about.append(f"Pack: {game.setup.packs.of(match.rules).name}.")
        cards = [f"{face.title}: {face.help}" for face in game.new_faces(match.rules)]
    if changed:
        rules = (f"{key} = {value_text(value)}" for key, value in changed.items())
        about.append(f"House rules: {', '.join(rules)}.")
    how = [
        "Post your moves in this thread, in your own words. Quoted and struck-out text is ignored.",
        "Your secrets come by private message. Send secret moves the same way, when asked.",
    ]
    if orders := offered_orders(dialect_of(match)):
        how.append(f"To save waiting, send a standing order in private: {choices(orders)}.")
    blocks = [Block("heading", [game.about.title]), Block("text", about), Block("list", how)]
    if cards:
        blocks += [Block("heading", ["This pack's own cards"]), Block("list", cards)]
    return render(blocks + _update(match, log, 0, until, (), ()), style)


def reply(
    match: Match,
    log: Log,
    since: int,
    style: Style,
    until: Until = None,
    remarks: Sequence[Remark] = (),
    paused: Sequence[Paused] = (),
) -> list[str]:
    """What happened from `log[since]` on, the table as it stands, and who is awaited."""
    return render(_update(match, log, since, until, remarks, paused), style)


def refusal(remarks: Sequence[Remark], style: Style) -> list[str]:
    """The thread's answer to a refused post. It has no parts if the post was private."""
    return render([Block("list", _public(remarks))], style)


def reminder(match: Match, log: Log, style: Style, until: Until = None) -> list[str]:
    if not match.waiting:
        return []
    return render([Block("text", [f"Reminder: {status(match, log, until)}"])], style)


def private_message(
    match: Match,
    log: Log,
    since: int,
    seat: Seat,
    style: Style,
    until: Until = None,
    remarks: Sequence[Remark] = (),
    orders: Sequence[Order] = (),
) -> Message:
    """That seat's secrets from `log[since]` on, what it sees, and its possible moves."""
    name = match.names[seat]
    blocks = [
        Block("list", _secrets(log, since, seat)),
        Block("list", [remark.text for remark in remarks if remark.seat == seat]),
        _described(match, seat),
    ]
    if seat in match.waiting:
        where = "by private message" if is_sealed(match) else "in the thread"
        blocks.append(Block("text", [f"Your move{_by(until)}, {where}. You could say:"]))
        blocks.append(Block("code", _moves(match, seat)))
    if extras := match.extras(seat)[:_MOST_MOVES]:
        where = "in private" if isinstance(extras[0], Extra) else "in the thread"
        texts = [move.text(match.names) for move in extras]
        blocks.append(Block("text", [f"At any time, {where}: {choices(texts)}."]))
    if orders:
        given = join_words(order.wording for order in orders)
        blocks.append(Block("text", [f'Your standing orders: {given}. "Cancel orders" ends them.']))
    return Message(seat, name, render(blocks, style, f"Private message to {name}"))


def recipients(match: Match, log: Log, since: int, remarks: Sequence[Remark] = ()) -> list[Seat]:
    """Who is owed a private message. With `since` 0 that is everyone."""
    return [
        seat
        for seat in range(len(match.names))
        if since == 0
        or _secrets(log, since, seat)
        or any(remark.seat == seat and remark.public != remark.text for remark in remarks)
        or (seat in match.waiting and not is_fully_open(match))
    ]


def status(match: Match, log: Log, until: Until = None) -> str:
    """One sentence or two: who is awaited, for what and until when; or how the game ended."""
    if match.result is not None:
        ended = [line.text for line in log if line.event.get("kind") == "ended"]
        winners = join_words(match.names[seat] for seat in match.result.winners)
        return ended[-1] if ended else f"The game is over. Winners: {winners}."
    who = join_words(match.names[seat] for seat in sorted(match.waiting))
    what = dialect_of(match).task(match, log)
    secret = " These moves are secret: send them by private message." if is_sealed(match) else ""
    return f"Waiting for {who} to {what}{_by(until)}.{secret}"


def table(match: Match, log: Log) -> list[Block]:
    custom = dialect_of(match).table
    return custom(match, log) if custom else [_described(match, None)]


def _described(match: Match, viewer: Viewer) -> Block:
    """Without its right edge and the blanks before that, a map fits in one Discord message."""
    lines = match.game.describe(match.view(viewer))
    return Block("code", [_MAP_ROW.sub(r"\1", line).rstrip() for line in lines])


def _update(
    match: Match,
    log: Log,
    since: int,
    until: Until,
    remarks: Sequence[Remark],
    paused: Sequence[Paused],
) -> list[Block]:
    lines = dialect_of(match).news(match, log, since)
    news = [line.text for line in lines if None in line.audience]
    waits = [
        f"The rest of {match.names[held.seat]}'s post is played after the answer."
        for held in paused
        if not held.private
    ]
    return [
        Block("list", news),
        Block("list", [f"Note: {text}" for text in _public(remarks)]),
        *table(match, log),
        Block("text", [" ".join([status(match, log, until), *waits])]),
    ]


def _public(remarks: Sequence[Remark]) -> list[str]:
    return [remark.public for remark in remarks if remark.public is not None]


def _secrets(log: Log, since: int, seat: Seat) -> list[str]:
    """Of a role that has been corrected, only the last is told."""
    own = [line for line in log[since:] if seat in line.audience and None not in line.audience]
    roles = [line for line in own if line.event.get("kind") == "role"]
    return [line.text for line in own if line.event.get("kind") != "role" or line is roles[-1]]


def _moves(match: Match, seat: Seat) -> list[str]:
    texts = [blank.text() for blank in match.blanks(seat)]
    texts += [move.text(match.names) for move in match.options(seat)]
    if len(texts) > _MOST_MOVES:
        # One of each verb first, so that no kind of move is cut.
        firsts = list({text.partition(" ")[0]: text for text in reversed(texts)}.values())
        kept = set(firsts) | set(texts[: _MOST_MOVES - len(firsts)])
        return [text for text in texts if text in kept] + [f"(and {len(texts) - len(kept)} more)"]
    return texts


def _by(until: Until) -> str:
    if until == "paused":
        return ", once the pause is over"
    return "" if until is None else f", by {until.astimezone(UTC):%a %d %b %Y, %H:%M} UTC"
