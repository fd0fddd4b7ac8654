"""The desk as its moderator sees it."""

from itertools import chain

from msgspec import Struct

from standoff.bots.levels import level_of
from standoff.engine.model import Seat
from standoff.forum.dialect import is_sealed
from standoff.forum.formats import LIMITS, Format
from standoff.forum.rosters import rosters_of
from standoff.forum.text import LONGEST_TEXT
from standoff.storage.desk_state import Desk, PlayMode
from standoff.tables import clocks
from standoff.tables.callers import Caller
from standoff.tables.desk import access, rewind
from standoff.tables.desk.autoplay import run_in_queue
from standoff.tables.desk.outbox import MessageWriter, OutgoingMessage
from standoff.tables.table import Table

RECENT_REWIND_POINTS = 50


class Player(Struct, kw_only=True):
    seat: Seat
    name: str
    plays: PlayMode
    awaited: bool
    out: bool
    """Dead, or otherwise out of the game."""
    role: str | None
    """In a game that has rosters."""
    link_due: bool
    """Whether their seat's link has been neither sent nor used."""
    deadline: float | None
    nicknames: list[str]
    orders: list[str]
    held: list[str]
    """The words of a post that waits for someone's answer."""


class Overview(Struct, kw_only=True):
    id: str
    version: int
    game: str
    title: str
    moderator: str
    over: bool
    paused: bool
    sealed: bool
    status: str
    format: Format
    limit: int | None
    usual_limit: int | None
    clock: int | None
    level: str
    webhook: bool
    webhook_due: bool
    webhook_trouble: str | None
    longest_text: int
    players: list[Player]
    reply: OutgoingMessage
    messages: list[OutgoingMessage]
    reminder: list[str]
    deeds: list[rewind.RewindPoint]
    roster: str | None


async def overview(table: Table, caller: Caller, again: bool = False) -> Overview:
    access.require_moderator(table, caller)
    return await run_in_queue(table, _build_overview, access.snapshot(table), again)


def _build_overview(table: Table, again: bool) -> Overview:
    desk, match = access.desk_of(table)
    row, writer = table.row, MessageWriter(table)
    rosters = rosters_of(match.game) if match.game.roster else None
    # Where there are roles, the dead stay on their side and may still win with it.
    playing = (
        rosters.living(match) if rosters else {*chain(*match.game.playbook.sides(match.state))}
    )
    players = [
        Player(
            seat=seat,
            name=name,
            plays=access.plays(table.person_in(seat)),
            awaited=seat in match.waiting,
            out=seat not in playing,
            role=rosters.role_of(match, seat) if rosters else None,
            link_due=match.result is None and _is_link_due(table, desk, seat),
            deadline=clocks.running(row).get(seat),
            nicknames=[nickname for nickname, of in desk.nicknames.items() if of == seat],
            orders=[order.wording for order in desk.orders.get(seat, [])],
            held=[
                words
                for held in desk.held
                if held.seat == seat
                for words in dict.fromkeys(item.get("words", "") for item in held.items)
            ],
        )
        for seat, name in enumerate(match.names)
    ]
    return Overview(
        id=row.id,
        version=row.version,
        game=row.game,
        title=match.game.about.title,
        moderator=desk.moderator,
        over=table.status == "over",
        paused=row.paused_at is not None,
        sealed=is_sealed(match),
        status=writer.status(),
        format=desk.style.format,
        limit=desk.style.limit,
        usual_limit=LIMITS.get(desk.style.format),
        clock=row.clock,
        level=level_of(row.bot),
        webhook=desk.webhook is not None,
        webhook_due=desk.webhook is not None and writer.has_update(desk.webhook),
        webhook_trouble=desk.webhook_trouble,
        longest_text=LONGEST_TEXT,
        players=players,
        reply=writer.reply(again),
        messages=writer.messages(again),
        reminder=writer.reminder(),
        deeds=rewind.rewind_points(table)[-RECENT_REWIND_POINTS:],
        roster=rosters.to_edit(match, writer.log) if rosters else None,
    )


def _is_link_due(table: Table, desk: Desk, seat: Seat) -> bool:
    if seat not in desk.links or access.plays(table.person_in(seat)) != "browser":
        return False
    since = table.summaries[desk.links[seat] :]
    return not any(step.seat == seat and step.bot is None for step in since)
