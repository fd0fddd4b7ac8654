"""FastAPI dependencies that the routes share, and their JSON response."""

from collections.abc import Mapping
from typing import Annotated

import msgspec
from fastapi import Depends, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.requests import HTTPConnection

from standoff.tables.callers import Caller
from standoff.tables.links import Invite
from standoff.tables.registry import TableRegistry
from standoff.tables.table import Table
from standoff.tables.tokens import token_hash

TABLE_PATH = "/api/tables/{table_id}"


def registry_of(connection: HTTPConnection) -> TableRegistry:
    registry: TableRegistry = connection.app.state.registry
    return registry


def invite_of(connection: HTTPConnection) -> Invite:
    invite: Invite = connection.app.state.invite
    return invite


async def _table(table_id: str, connection: HTTPConnection) -> Table:
    return await registry_of(connection).table(table_id)


async def _token_hash(
    bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))],
) -> str | None:
    return None if bearer is None else token_hash(bearer.credentials)


TheTable = Annotated[Table, Depends(_table)]
TheTokenHash = Annotated[str | None, Depends(_token_hash)]


async def _caller(table: TheTable, hashed: TheTokenHash) -> Caller:
    return table.caller(hashed)


TheCaller = Annotated[Caller, Depends(_caller)]


def json_response(document: object, headers: Mapping[str, str] | None = None) -> Response:
    return Response(msgspec.json.encode(document), headers=headers, media_type="application/json")
