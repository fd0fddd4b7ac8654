"""Routes for a finished game, when nothing is secret: the story, the replay and the record."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from starlette.requests import HTTPConnection

from standoff.engine.errors import SetupError
from standoff.server.routes.dependencies import TABLE_PATH, TheTable, json_response
from standoff.server.routes.rate_limits import charge_for_log
from standoff.storage.corruption import refuse_if_corrupt
from standoff.tables import replay
from standoff.tables.record.document import record_of

router = APIRouter(prefix=TABLE_PATH)


@router.get("/story")
async def tell_story(table: TheTable, connection: HTTPConnection) -> Response:
    charge_for_log(connection, table.next_number)
    with refuse_if_corrupt(table.row.id):
        return json_response(await replay.story(table))


@router.get("/replay")
async def replay_step(
    table: TheTable,
    connection: HTTPConnection,
    step: Annotated[int, Query(ge=0)] = 0,
    seat: int | None = None,
    earlier: bool = False,
) -> Response:
    if earlier:
        charge_for_log(connection, table.next_number)
    with refuse_if_corrupt(table.row.id, SetupError):
        return json_response(await replay.frame(table, step, seat, earlier))


@router.get("/record")
async def download_record(table: TheTable, connection: HTTPConnection) -> Response:
    charge_for_log(connection, table.next_number)
    match, _ = replay.ended(table)
    with refuse_if_corrupt(table.row.id):
        steps = await table.store.move_summaries(table.row.id)
    name = f"standoff-{table.row.game}-{table.row.id}.json"
    return json_response(
        record_of(table.row, table.people, steps, match.save()),
        {"Content-Disposition": f'attachment; filename="{name}"'},
    )
