"""Routes for a finished game, when nothing is secret: the story, the replay and the record."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from starlette.requests import HTTPConnection

from standoff.engine.errors import SetupError
from standoff.server.routes.dependencies import AT_A_TABLE, TheTable, answer
from standoff.server.routes.rate_limits import allow_a_whole_log
from standoff.storage.corruption import reading
from standoff.tables import replay
from standoff.tables.record.document import record_of

router = APIRouter(prefix=AT_A_TABLE)


@router.get("/story")
async def tell_story(table: TheTable, connection: HTTPConnection) -> Response:
    allow_a_whole_log(connection, table.next_number)
    with reading(table.row.id):
        return answer(await replay.story(table))


@router.get("/replay")
async def replay_step(
    table: TheTable,
    connection: HTTPConnection,
    step: Annotated[int, Query(ge=0)] = 0,
    seat: int | None = None,
    earlier: bool = False,
) -> Response:
    if earlier:
        allow_a_whole_log(connection, table.next_number)
    with reading(table.row.id, SetupError):
        return answer(await replay.frame(table, step, seat, earlier))


@router.get("/record")
async def download_record(table: TheTable, connection: HTTPConnection) -> Response:
    allow_a_whole_log(connection, table.next_number)
    match, _ = replay.ended(table)
    with reading(table.row.id):
        notes = await table.store.notes(table.row.id)
    name = f"standoff-{table.row.game}-{table.row.id}.json"
    return answer(
        record_of(table.row, table.people, notes, match.save()),
        {"Content-Disposition": f'attachment; filename="{name}"'},
    )
