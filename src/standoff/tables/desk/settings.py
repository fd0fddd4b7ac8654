"""A desk's format, clock, token and webhook switch."""

from msgspec.structs import replace

from standoff.forum.formats import Style
from standoff.tables import clocks
from standoff.tables.callers import Caller
from standoff.tables.desk import access
from standoff.tables.requests import DeskSettings
from standoff.tables.table import Table, with_table_lock
from standoff.tables.tokens import new_token, token_hash


@with_table_lock
async def change_settings(table: Table, caller: Caller, body: DeskSettings) -> None:
    """A new format brings its site's limit. A clock starts afresh, so it also gives more time."""
    desk, match = access.require_moderator(table, caller)
    row, style, given = table.row, desk.style, body.model_fields_set
    if body.format not in (None, style.format):
        style = Style(body.format or style.format)
    if "limit" in given:
        style = Style(style.format, body.limit)
    if "clock" in given:
        row = replace(row, clock=clocks.checked_clock(body.clock), deadlines={})
        row = clocks.started(row, match.waiting, match.waiting, None, table.store.clock())
    await table.commit(row=replace(row, desk=replace(desk, style=style)))


@with_table_lock
async def rotate_token(table: Table, caller: Caller) -> str:
    """A new token for the desk. The old one is void."""
    access.require_moderator(table, caller)
    token = new_token()
    await table.commit(row=replace(table.row, host_hash=token_hash(token)))
    return token


@with_table_lock
async def switch_webhook(table: Table, caller: Caller, on: bool) -> None:
    """It starts from the thread's last reply. It has no route: anyone may open a desk, but the
    webhook belongs to whoever has the database.
    """
    desk, _ = access.require_moderator(table, caller)
    cursor = (desk.webhook or desk.thread.start) if on else None
    desk = replace(desk, webhook=cursor, webhook_trouble=desk.webhook_trouble if on else None)
    await table.commit(row=replace(table.row, desk=desk))
