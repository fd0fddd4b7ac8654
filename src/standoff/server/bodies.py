"""The bodies that routes take."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from standoff.server.seating import USUAL_BOT

Short = Annotated[str, Field(max_length=300)]


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class NextTable(_Body):
    game: Short | None = None
    players: int | None = None
    preset: Short | None = None
    rules: dict[Short, Any] | None = None
    clock: int | None = None
    start: bool = False


# Names and chat have no bound here, since their own checks say it better.
class NewTable(NextTable):
    game: Short
    opening: Annotated[str, Field(min_length=1)] | None = None
    turn: Short | None = None
    name: str | None = None


class NewSeat(_Body):
    name: str
    host: bool = False


class Said(_Body):
    text: str


class Switch(_Body):
    on: bool


class Start(_Body):
    bot: Short = USUAL_BOT


class NewMove(_Body):
    prompt: Annotated[int, Field(ge=0, lt=1 << 31)] | None = None
    move: Short


class Ping(_Body):
    type: Literal["ping"]


def complaint(errors: list[Any]) -> str:
    """Pydantic's first finding, as a sentence."""
    first = errors[0]
    field = ".".join(str(part) for part in first["loc"] if part not in ("body", "query", "path"))
    if first["type"] == "json_invalid":
        return "The request's body is not valid JSON."
    if not field:
        return "The request needs a JSON object as its body, sent as application/json."
    return f"{field[:60]}: {first['msg']}."
