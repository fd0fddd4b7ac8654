"""The bodies that routes take."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

Short = Annotated[str, Field(max_length=300)]


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class NewTable(_Body):
    game: Short
    players: int | None = None
    preset: Short | None = None
    rules: dict[Short, Any] | None = None
    opening: Annotated[str, Field(min_length=1)] | None = None
    turn: Short | None = None


class NewSeat(_Body):
    name: Short


class Start(_Body):
    bot: Short = "heuristic"


class NewMove(_Body):
    prompt: Annotated[int, Field(ge=0, lt=1 << 31)] | None = None
    move: Short


def complaint(errors: list[Any]) -> str:
    """Pydantic's first finding, as a sentence."""
    first = errors[0]
    field = ".".join(str(part) for part in first["loc"] if part not in ("body", "query"))
    if first["type"] == "json_invalid":
        return "The request's body is not valid JSON."
    if not field:
        return "The request needs a JSON object as its body, sent as application/json."
    return f"{field[:60]}: {first['msg']}."
