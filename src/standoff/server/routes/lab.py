"""The balance lab: jobs, their reports, and simulated games to watch."""

import html
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Query, Response
from starlette.requests import HTTPConnection

from standoff.server.lab import descriptions, work
from standoff.server.lab.jobs import Jobs
from standoff.server.lab.replays import Replays
from standoff.server.lab.requests import GamePack, NewJob, SimulatedGame, job_plan, table_plan
from standoff.server.rate_limits import address_of
from standoff.server.routes.dependencies import TheTokenHash, invite_of, json_response
from standoff.server.routes.rate_limits import (
    COSTLY,
    PACK_CHECK,
    admit_lab_run,
    charge_for_log,
    limits_of,
)
from standoff.tables import cpu_quota
from standoff.tables.callers import Caller
from standoff.tables.errors import ConflictError
from standoff.tables.tokens import new_token, token_hash

router = APIRouter(prefix="/api/lab")

_MEDIA = {"json": "application/json", "csv": "text/csv", "html": "text/html"}
# A report has styles of its own and no script, and the Lab screen shows it in a frame.
_REPORT_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'self'"
)


async def _jobs(connection: HTTPConnection) -> Jobs:
    jobs: Jobs = connection.app.state.jobs
    return jobs


async def _replays(connection: HTTPConnection) -> Replays:
    replays: Replays = connection.app.state.replays
    return replays


TheJobs = Annotated[Jobs, Depends(_jobs)]
TheReplays = Annotated[Replays, Depends(_replays)]


@router.post("/jobs")
async def start_job(jobs: TheJobs, body: NewJob, connection: HTTPConnection) -> Response:
    admit_lab_run(connection, body.password)
    limits, token = limits_of(connection), new_token()
    plan = await cpu_quota.to_thread(job_plan, body, limits.lab_games)
    description = await cpu_quota.to_thread(descriptions.describe, plan)
    job = jobs.add(plan, description, token_hash(token), address_of(connection.scope), limits)
    return json_response({"id": job.id, "token": token})


@router.get("/jobs/{job_id}")
async def view_job(jobs: TheJobs, job_id: str, brief: bool = False) -> Response:
    job = jobs.find(job_id)
    report = job.finished
    document = {
        "id": job.id,
        "status": job.status,
        "ahead": jobs.ahead_of(job),
        "done": job.done,
        "total": job.total,
        "stage": job.stage,
        "stopping": job.is_pending and job.stop.is_set(),
        "detail": job.detail,
        "game": job.plan.game,
        "changes": job.description.changes,
        "verdict": report.verdict if report else [],
        "warnings": report.warnings if report else [],
        "complete": report is not None and report.complete,
    }
    if not brief:
        document |= {"plan": job.plan, "variants": job.description.variants}
    return json_response(document)


@router.post("/jobs/{job_id}/cancel")
async def cancel_job(jobs: TheJobs, job_id: str, hashed: TheTokenHash) -> Response:
    job = jobs.find(job_id)
    if hashed != job.token_hash:
        raise Caller(hashed).refused("Only whoever started a job can cancel it.")
    jobs.cancel(job)
    return json_response({})


@router.get("/jobs/{job_id}/report.{ending}", response_class=Response, dependencies=COSTLY)
async def read_report(
    jobs: TheJobs,
    job_id: str,
    ending: Literal["json", "csv", "html"],
    connection: HTTPConnection,
    inline: bool = False,
) -> Response:
    job = jobs.find(job_id)
    if job.finished is None:
        raise ConflictError(f"That job has no report: its status is {job.status}.")
    content, headers = job.finished.files[ending], {"Content-Security-Policy": _REPORT_POLICY}
    if not inline:
        name = f"standoff-{job.plan.game}-{job.id}.{ending}"
        headers["Content-Disposition"] = f'attachment; filename="{name}"'
    if not inline and ending == "html":
        # From a saved file, a link needs the whole address.
        home = html.escape(invite_of(connection).base)
        content = content.replace(f'href="{work.FRONT_PAGE}'.encode(), f'href="{home}/'.encode())
    return Response(content, headers=headers, media_type=_MEDIA[ending])


@router.post("/numbers", dependencies=PACK_CHECK)
async def list_numbers(body: GamePack) -> Response:
    return json_response(await cpu_quota.to_thread(descriptions.numbers, body.game, body.pack))


@router.post("/games")
async def play_back_game(
    replays: TheReplays, body: SimulatedGame, connection: HTTPConnection
) -> Response:
    admit_lab_run(connection, body.password)
    plan = table_plan(body)
    await cpu_quota.to_thread(plan.verify)
    recording_id = await replays.make(
        plan, body.number, address_of(connection.scope), limits_of(connection)
    )
    return json_response(replays.info(recording_id))


@router.get("/games/{recording_id}")
async def describe_simulated_game(replays: TheReplays, recording_id: str) -> Response:
    return json_response(replays.info(recording_id))


@router.get("/games/{recording_id}/pack")
async def read_simulated_pack(replays: TheReplays, recording_id: str) -> Response:
    return json_response(await replays.content(recording_id))


@router.get("/games/{recording_id}/replay")
async def replay_simulated_step(
    replays: TheReplays,
    recording_id: str,
    connection: HTTPConnection,
    step: Annotated[int, Query(ge=0)] = 0,
    seat: int | None = None,
    earlier: bool = False,
) -> Response:
    if earlier:
        charge_for_log(connection, step)
    return json_response(await replays.frame(recording_id, step, seat, earlier))
