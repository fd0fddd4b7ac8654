"""The desk as its moderator sees it."""

from msgspec import Struct

from standoff.engine.records import Seat
from standoff.forum.dialects import is_sealed
from standoff.forum.formats import LIMITS, Format
from standoff.forum.text import LONGEST_TEXT
from standoff.server import clocks
from standoff.server.callers import Caller
from standoff.server.desk import asking, rewinding, rulings
from standoff.server.desk.books import Plays
from standoff.server.desk.letters import Letter, Letters
from standoff.server.levels import level_of
from standoff.server.table import Table

RECENT_DEEDS = 50


class Player(Struct, kw_only=True):
    seat: Seat
    name: str
    plays: Plays
    awaited: bool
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
    longest_text: int
    players: list[Player]
    reply: Letter
    messages: list[Letter]
    reminder: list[str]
    deeds: list[rewinding.Deed]
    roster: str | None


def overview(table: Table, caller: Caller, again: bool = False) -> Overview:
    desk, match = asking.moderating(table, caller)
    row, letters = table.row, Letters(table)
    players = [
        Player(
            seat=seat,
            name=name,
            plays=asking.plays(table.person_in(seat)),
            awaited=seat in match.waiting,
            deadline=clocks.running(row).get(seat),
            nicknames=[nickname for nickname, of in desk.nicknames.items() if of == seat],
            orders=[order.wording for order in desk.orders.get(seat, [])],
            held=[
                words
                for held in desk.held
                if held.seat == seat
                for words in dict.fromkeys(item.words for item in held.items)
            ],
        )
        for seat, name in enumerate(match.names)
    ]
    return Overview(
        id=row.id,
        version=row.version,
        game=row.game,
        title=match.game.title,
        moderator=desk.moderator,
        over=table.status == "over",
        paused=row.paused_at is not None,
        sealed=is_sealed(match),
        status=letters.status(),
        format=desk.style.format,
        limit=desk.style.limit,
        usual_limit=LIMITS.get(desk.style.format),
        clock=row.clock,
        level=level_of(row.bot),
        webhook=desk.webhook is not None,
        longest_text=LONGEST_TEXT,
        players=players,
        reply=letters.reply(again),
        messages=letters.messages(again),
        reminder=letters.reminder(),
        deeds=rewinding.deeds(table)[-RECENT_DEEDS:],
        roster=rulings.roster_to_edit(table),
    )
