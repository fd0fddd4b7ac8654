"""The standing orders of someone who plays in a browser. The others send theirs as posts."""

from msgspec import Struct

from standoff.engine.match import Match
from standoff.engine.records import Seat
from standoff.forum.orders import read_orders, wordings
from standoff.server import history
from standoff.server.callers import Caller
from standoff.server.desk import asking
from standoff.server.desk.books import Desk
from standoff.server.draft import Draft
from standoff.server.playing import player
from standoff.server.table import Table, one_at_a_time


class Orders(Struct):
    orders: list[str]
    offered: list[str]


def own_orders(table: Table, caller: Caller) -> Orders:
    desk, match, seat = _ordering(table, caller)
    return Orders([order.wording for order in desk.orders.get(seat, [])], wordings(match.game.id))


@one_at_a_time
async def give_orders(table: Table, caller: Caller, text: str) -> Orders:
    desk, match, seat = _ordering(table, caller)
    draft = Draft(table)
    given = desk.orders.get(seat, ())
    orders = await table.minds.desks.read(text, read_orders, match.game.id, text, given)
    draft.keep(orders={**desk.orders, seat: orders})
    await history.finish(draft)
    return own_orders(table, caller)


def _ordering(table: Table, caller: Caller) -> tuple[Desk, Match, Seat]:
    desk, _ = asking.desk_of(table)
    return desk, *player(table, caller, "give standing orders")
