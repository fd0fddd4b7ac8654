"""After the end, when nothing is secret: the story, the replay and the record."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from standoff.engine.errors import SetupError
from standoff.server import afterwards
from standoff.server.damage import reading
from standoff.server.record import record_of
from standoff.server.routes.asking import AT_A_TABLE, TheTable, answer
from standoff.server.routes.rationing import COSTLY

router = APIRouter(prefix=AT_A_TABLE)


@router.get("/story", dependencies=COSTLY)
async def tell_story(table: TheTable) -> Response:
    with reading(table.row.id):
        return answer(await afterwards.story(table))


@router.get("/replay")
async def replay_step(
    table: TheTable,
    step: Annotated[int, Query(ge=0)] = 0,
    seat: int | None = None,
    earlier: bool = False,
) -> Response:
    with reading(table.row.id, SetupError):
        return answer(await afterwards.frame(table, step, seat, earlier))


@router.get("/record", dependencies=COSTLY)
async def download_record(table: TheTable) -> Response:
    match, _ = afterwards.ended(table)
    with reading(table.row.id):
        notes = await table.store.notes(table.row.id)
    name = f"standoff-{table.row.game}-{table.row.id}.json"
    return answer(
        record_of(table.row, table.people, notes, match.save()),
        {"Content-Disposition": f'attachment; filename="{name}"'},
    )
