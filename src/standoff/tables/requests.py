"""Validated requests to a table or a desk, shared by the HTTP routes and the commands."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field
from pydantic_core import PydanticCustomError

from standoff.bots.levels import DEFAULT_BOT
from standoff.engine.names import LONGEST_NAME
from standoff.forum.formats import Format
from standoff.storage.desk_state import PlayMode
from standoff.tables.limits import MAX_PASSWORD_LENGTH

_SHORT = 300


def _storable(text: str) -> str:
    """PostgreSQL cannot keep this one character."""
    if "\0" in text:
        raise PydanticCustomError("nul", "Text cannot hold the NUL character")
    return text


def _short_enough_for_a_name(text: str) -> str:
    """A first, cheap check, since normalising a long run of accents takes quadratic time."""
    if len(text) > _SHORT:
        raise PydanticCustomError(
            "worded", f"A name can have {LONGEST_NAME} characters at most, not {len(text)}."
        )
    return text


def _encodable(rules: dict[str, Any]) -> dict[str, Any]:
    """A rule may be a file's text, and JSON can spell half a surrogate pair."""
    for value in rules.values():
        if isinstance(value, str) and re.search("[\ud800-\udfff]", value):
            raise PydanticCustomError("surrogate", "Text must be valid Unicode")
    return rules


Short = Annotated[str, Field(max_length=_SHORT), AfterValidator(_storable)]
Name = Annotated[str, AfterValidator(_short_enough_for_a_name)]
Password = Annotated[str, Field(max_length=MAX_PASSWORD_LENGTH)]
Rules = Annotated[dict[Short, Any], Field(max_length=500), AfterValidator(_encodable)]
Roles = Annotated[dict[Short, Short], Field(max_length=100)]
# A bound makes pydantic refuse half a surrogate pair. The forum's own limit is worded better.
Text = Annotated[str, Field(min_length=0)]
Site = Annotated[Format, Field(strict=False)]
Limit = Annotated[int, Field(lt=1 << 31)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class NextTable(Body):
    game: Short | None = None
    players: int | None = None
    preset: Short | None = None
    rules: Rules | None = None
    clock: int | None = None
    bot: Short | None = None
    start: bool = False


class NewTable(NextTable):
    game: Short
    opening: Annotated[str, Field(min_length=1)] | None = None
    turn: Short | None = None
    name: Name | None = None
    password: Password | None = None


class NewPlayer(Body):
    name: Name
    plays: PlayMode = "post"


class DeskSettings(Body):
    format: Site | None = None
    limit: Limit | None = None
    clock: int | None = None


class NewDesk(Body):
    game: Short
    moderator: Name
    players: Annotated[list[NewPlayer], Field(max_length=100)] = []
    bots: Annotated[int, Field(ge=0, le=100)] = 0
    bot: Short = DEFAULT_BOT
    preset: Short | None = None
    rules: Rules | None = None
    format: Site = Format.plain
    limit: Limit | None = None
    clock: int | None = None
    roster: Text | None = None
    roles: Roles = {}
    turn: Short | None = None
    password: Password | None = None


class Written(Body):
    text: Text


class PastedRoster(Written):
    preset: Short | None = None
    rules: Rules | None = None


class Reshuffled(Written):
    confirm: Short | None = None


class Corrected(Reshuffled):
    text: Text = ""
    turn: Short | None = None
    roles: Roles = {}


class Pasted(Reshuffled):
    author: Short
    private: bool = False
    again: bool = False
    accept_doubts: bool = False


class Sent(Body):
    to: Short | None = None
    mark: Annotated[str, Field(pattern=r"^[0-9]{1,9}\.[0-9]{1,9}\.[0-9]{1,9}$")]


class Rewind(Body):
    step: int
    last: int | None = None


class Named(Body):
    player: Short


class Substitute(Named):
    name: Name | None = None
    plays: PlayMode | None = None


class Nickname(Named):
    nickname: Name
    on: bool = True


def validation_message(errors: list[Any]) -> str:
    """Pydantic's first error, as a sentence."""
    first = errors[0]
    field = ".".join(str(part) for part in first["loc"] if part not in ("body", "query", "path"))
    if first["type"] == "json_invalid":
        return "The request's body is not valid JSON."
    if first["type"] == "worded":
        return str(first["msg"])
    if not field:
        return "The request needs a JSON object as its body, sent as application/json."
    return f"{field[:60]}: {first['msg']}."
