"""The standing orders of someone who plays in a browser. The others send theirs as posts."""

from msgspec import Struct

from standoff.engine.match import Match
from standoff.engine.records import Seat
from standoff.forum.orders import read_orders, wordings
from standoff.storage.desk_state import Desk
from standoff.tables.callers import Caller
from standoff.tables.desk import access
from standoff.tables.desk.autoplay import finish
from standoff.tables.draft import Draft
from standoff.tables.moves import player
from standoff.tables.table import Table, one_at_a_time


class Orders(Struct):
    orders: list[str]
    offered: list[str]


def own_orders(table: Table, caller: Caller) -> Orders:
    desk, match, seat = _ordering(table, caller)
    return Orders([order.wording for order in desk.orders.get(seat, [])], wordings(match.game))


@one_at_a_time
async def give_orders(table: Table, caller: Caller, text: str) -> Orders:
    desk, match, seat = _ordering(table, caller)
    draft = Draft(table)
    given = desk.orders.get(seat, ())
    orders = await table.search_pools.desks.read(text, read_orders, match.game.id, text, given)
    draft.keep(orders={**desk.orders, seat: orders})
    await finish(draft)
    return own_orders(table, caller)


def _ordering(table: Table, caller: Caller) -> tuple[Desk, Match, Seat]:
    desk, _ = access.desk_of(table)
    return desk, *player(table, caller, "give standing orders")
