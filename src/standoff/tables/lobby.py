"""Before a game and between two: joining, starting, and opening the night's next table."""

import asyncio

from msgspec.structs import replace

from standoff.bots.levels import resolve_bot
from standoff.engine.chance import RecordedChance
from standoff.engine.errors import SetupError
from standoff.registry import find_game
from standoff.storage.rows import ChatRow, TableRow
from standoff.storage.writes import Change
from standoff.tables import cpu_quota, seating
from standoff.tables.callers import Caller
from standoff.tables.errors import ConflictError
from standoff.tables.host_tools import hosted_by, require_host, require_host_unless_away
from standoff.tables.pending_change import PendingChange, event_rows
from standoff.tables.requests import NewTable, NextTable
from standoff.tables.table import Table, with_table_lock
from standoff.tables.tokens import new_token


@with_table_lock
async def join(table: Table, caller: Caller, name: str, as_host: bool) -> str:
    if as_host:
        require_host(caller, "take the host's seat")
    if as_host and table.row.desk is not None:
        raise ConflictError("A moderator sees every secret, and so cannot also hold a seat.")
    if table.match is not None:
        raise ConflictError("The game has already started. You can still watch.")
    if as_host and table.row.host_place is not None:
        host = table.person(table.row.host_place)
        raise ConflictError(f"The host already has a seat, as {host.name}.")
    token = new_token()
    person = seating.admit_player(table.row, table.people, name, token)
    row = table.row_without_wins(person.name)
    # A table that its host and its people have all left belongs to whoever joins next.
    if as_host or (not row.host_hash and row.host_place is None):
        row = replace(row, host_place=person.place)
    await table.commit(row=row, people=seating.with_person(table.people, person))
    return token


@with_table_lock
async def start(table: Table, caller: Caller, bot: str | None = None) -> None:
    # A first lobby may wait days for its people. A later one must not be stuck without its host.
    if table.row.number == 1:
        require_host(caller, "start the game")
    else:
        require_host_unless_away(table, caller, "start the game")
    if table.match is not None:
        raise ConflictError("The game has already started.")
    row = table.row if bot is None else replace(table.row, bot=resolve_bot(bot))
    chance = RecordedChance(table.chance)
    people = seating.assign_seats(row, table.people, chance)
    deal = cpu_quota.charged(seating.first_match)
    match = await asyncio.to_thread(
        deal, row.game, row.rules, people, chance, row.opening, row.turn
    )
    pending = PendingChange(table)
    pending.row, pending.people = row, people
    pending.add(match, outcomes=chance.outcomes, log=event_rows(match))
    await pending.commit()


@with_table_lock
async def open_next(
    table: Table, caller: Caller, request: NextTable, shuffle_key: bytes
) -> tuple[str, bool]:
    """The next table's id, and whether this request made it."""
    require_host_unless_away(table, caller, "open the next game")
    if table.row.desk is not None:
        raise ConflictError("A moderated game has no next one. Open a new desk.")
    if table.row.next is not None:
        return table.row.next, False
    if table.status != "over":
        raise ConflictError("This game is not over yet.")
    here = table.presence.connected() | {caller.token_hash}
    people = [
        replace(person, seat=None, stand_in=person.stand_in and person.token_hash not in here)
        for person in table.people
        if person.token_hash
    ]
    asked = table.row, request, len(people), shuffle_key, table.store.clock()
    row = replace(
        await asyncio.to_thread(cpu_quota.charged(_next_row), *asked),
        number=table.row.number + 1,
        wins=table.wins(),
        host_place=table.row.host_place,
    )
    title = find_game(row.game).about.title
    notice = f"{caller.name} opens game {row.number} of the night: {title}."
    if not caller.is_host and caller.person is not None:
        row = hosted_by(row, caller.person)
        notice += f" The host is away, so {caller.name} hosts it."
    opened = Change(row, people=people, chat=ChatRow(number=0, text=notice, at=row.made_at))
    await table.commit(row=replace(table.row, next=row.id), also=[opened])
    return row.id, True


def _next_row(
    last: TableRow, request: NextTable, people: int, shuffle_key: bytes, now: float
) -> TableRow:
    game = find_game(last.game if request.game is None else request.game)
    same_game = game.id == last.game
    if people > game.setup.max_players:
        raise SetupError(
            f"{game.about.title} takes {game.setup.max_players} at most, "
            f"and there are {people} of you."
        )
    players = request.players
    if players is None:
        players = last.players if same_game else max(people, game.setup.default_players)
    if players < people:
        raise SetupError(f"There are {people} of you, so the table needs at least {people} seats.")
    same_preset = same_game and request.preset is None
    rules = last.rules if same_preset and request.rules is None else request.rules or {}
    preset = game.setup.presets.get(request.preset or "")
    if same_game and "pack" in last.rules and not (preset and "pack" in preset.rules):
        rules = {"pack": last.rules["pack"]} | rules
    settings = NewTable(
        game=game.id,
        players=players,
        preset=last.preset if same_preset else request.preset,
        rules=rules,
        clock=request.clock if "clock" in request.model_fields_set else last.clock,
        bot=last.bot if request.bot is None else request.bot,
    )
    row, _, _ = seating.new_table(settings, last.host_hash, last.code, shuffle_key, now)
    seating.check_move_cap(row)
    return row
