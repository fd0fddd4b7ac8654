"""A desk's format and clock, its key, and whether the webhook hears of it."""

import time

from msgspec.structs import replace

from standoff.forum.formats import Style
from standoff.tables import clocks
from standoff.tables.callers import Caller
from standoff.tables.desk import access
from standoff.tables.requests import DeskSettings
from standoff.tables.table import Table, one_at_a_time
from standoff.tables.tokens import new_token, token_hash


@one_at_a_time
async def change_settings(table: Table, caller: Caller, wish: DeskSettings) -> None:
    """A new format brings its site's limit. A clock starts afresh, so it also gives more time."""
    desk, match = access.moderating(table, caller)
    row, style, given = table.row, desk.style, wish.model_fields_set
    if wish.format not in (None, style.format):
        style = Style(wish.format or style.format)
    if "limit" in given:
        style = Style(style.format, wish.limit)
    if "clock" in given:
        row = replace(row, clock=clocks.checked_clock(wish.clock), deadlines={})
        row = clocks.wound(row, match.waiting, match.waiting, None, time.time())
    await table.commit(row=replace(row, desk=replace(desk, style=style)))


@one_at_a_time
async def reissue(table: Table, caller: Caller) -> str:
    """A new token for the desk. The old one is void."""
    access.moderating(table, caller)
    token = new_token()
    await table.commit(row=replace(table.row, host_hash=token_hash(token)))
    return token


@one_at_a_time
async def switch_webhook(table: Table, caller: Caller, on: bool) -> None:
    """It starts from the thread's last reply. No route leads here: anyone may open a desk, but the
    webhook belongs to whoever has the database."""
    desk, _ = access.moderating(table, caller)
    mark = (desk.webhook or desk.thread.start) if on else None
    desk = replace(desk, webhook=mark, webhook_trouble=desk.webhook_trouble if on else None)
    await table.commit(row=replace(table.row, desk=desk))
