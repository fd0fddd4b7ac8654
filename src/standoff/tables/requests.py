"""The bodies that routes take."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field
from pydantic_core import PydanticCustomError

from standoff.bots.levels import USUAL_BOT
from standoff.engine.names import LONGEST_NAME
from standoff.forum.formats import Format
from standoff.server.quotas import LONGEST_PASSWORD
from standoff.storage.desk_state import Plays

_SHORT = 300


def _storable(text: str) -> str:
    """PostgreSQL cannot keep this one character."""
    if "\0" in text:
        raise PydanticCustomError("nul", "Text cannot hold the NUL character")
    return text


def _could_be_a_name(text: str) -> str:
    """A name's own checks say it better, but a page of accents would keep them busy for long."""
    if len(text) > _SHORT:
        raise PydanticCustomError(
            "worded", f"A name can have {LONGEST_NAME} characters at most, not {len(text)}."
        )
    return text


Short = Annotated[str, Field(max_length=_SHORT), AfterValidator(_storable)]
Name = Annotated[str, AfterValidator(_could_be_a_name)]
Password = Annotated[str, Field(max_length=LONGEST_PASSWORD)]
Rules = Annotated[dict[Short, Any], Field(max_length=500)]
Roles = Annotated[dict[Short, Short], Field(max_length=100)]
# A bound makes pydantic refuse half a surrogate pair. The forum's own limit is worded better.
Text = Annotated[str, Field(min_length=0)]
Site = Annotated[Format, Field(strict=False)]
# A browser would round a larger one.
Seed = Annotated[int, Field(ge=0, lt=1 << 53)]
Limit = Annotated[int, Field(lt=1 << 31)]


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class NextTable(_Body):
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


class NewSeat(_Body):
    name: Name
    host: bool = False


class Said(_Body):
    text: str


class Switch(_Body):
    on: bool


class Start(_Body):
    bot: Short | None = None


class Level(_Body):
    bot: Short


class NewMove(_Body):
    prompt: Annotated[int, Field(ge=0, lt=1 << 31)] | None = None
    move: Short


class Ping(_Body):
    type: Literal["ping"]


class NewPlayer(_Body):
    name: Name
    plays: Plays = "post"


class DeskSettings(_Body):
    format: Site | None = None
    limit: Limit | None = None
    clock: int | None = None


class NewDesk(_Body):
    game: Short
    moderator: Name
    players: Annotated[list[NewPlayer], Field(max_length=100)] = []
    bots: Annotated[int, Field(ge=0, le=100)] = 0
    bot: Short = USUAL_BOT
    preset: Short | None = None
    rules: Rules | None = None
    format: Site = Format.plain
    limit: Limit | None = None
    clock: int | None = None
    roster: Text | None = None
    roles: Roles = {}
    turn: Short | None = None
    password: Password | None = None


class Written(_Body):
    text: Text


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


class Sent(_Body):
    to: Short | None = None
    mark: Annotated[str, Field(pattern=r"^[0-9]{1,9}\.[0-9]{1,9}\.[0-9]{1,9}$")]


class Rewind(_Body):
    step: int
    last: int | None = None


class Named(_Body):
    player: Short


class Substitute(Named):
    name: Name | None = None
    plays: Plays | None = None


class Nickname(Named):
    nickname: Name
    on: bool = True


class LabTable(_Body):
    game: Short
    players: int | None = None
    preset: Short | None = None
    rules: Rules = {}
    bots: Annotated[list[Short], Field(min_length=1, max_length=10)] = [USUAL_BOT]
    seed: Seed | None = None
    password: Password | None = None


class NewJob(LabTable):
    kind: Literal["simulate", "compare", "sweep"] | None = None
    games: Annotated[int, Field(ge=1, lt=1 << 31)] = 1000
    vary: Annotated[dict[Short, list[Any]], Field(max_length=10)] = {}
    check: Short | None = None


class SimulatedGame(LabTable):
    seed: Seed
    number: Annotated[int, Field(ge=1, lt=1 << 31)] = 1


def complaint(errors: list[Any]) -> str:
    """Pydantic's first finding, as a sentence."""
    first = errors[0]
    field = ".".join(str(part) for part in first["loc"] if part not in ("body", "query", "path"))
    if first["type"] == "json_invalid":
        return "The request's body is not valid JSON."
    if first["type"] == "worded":
        return str(first["msg"])
    if not field:
        return "The request needs a JSON object as its body, sent as application/json."
    return f"{field[:60]}: {first['msg']}."
