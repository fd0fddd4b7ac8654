"""A bot that takes a seat at a running table, using only the routes in docs/reference/http.md.

python examples/http_bot.py "http://192.168.1.20:8000/?t=ID"          # an invitation
python examples/http_bot.py http://192.168.1.20:8000 --code BCDFGH    # a join code

Put your own play in `choose`. It needs httpx, and nothing from Standoff.
"""

import argparse
import random
import sys
import time
from email.utils import parsedate_to_datetime
from typing import Any
from urllib.parse import parse_qs, quote, urlsplit

import httpx

TRIES = 8
QUICKEST_POLL, SLOWEST_POLL = 0.2, 2.0

Json = dict[str, Any]


def choose(table: Json) -> str:
    """The text of one of the table's `options`. Its `view` has all that this seat knows."""
    return random.choice(table["options"])["text"]


class TableError(Exception):
    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


def pause_asked(answer: httpx.Response) -> float | None:
    """The seconds in Retry-After, which may also be a date."""
    value = answer.headers.get("Retry-After", "")
    if value.isdecimal():
        return int(value)
    try:
        return max(0, parsedate_to_datetime(value).timestamp() - time.time())
    except ValueError:
        return None


def call(http: httpx.Client, path: str, body: Json | None = None, *, once: bool = False) -> Json:
    """Waits out a busy or restarting server. With `once`, a lost answer is not asked for again."""
    for attempt in range(TRIES):
        pause = None
        try:
            answer = http.get(path) if body is None else http.post(path, json=body)
        except httpx.TransportError as error:
            trouble = TableError(f"No answer from {http.base_url} ({error}).")
            if once:
                raise trouble from None
        else:
            if answer.is_success:
                return read(answer)
            if answer.status_code in (502, 504) and not once:  # a proxy, while the server is down
                trouble = TableError(f"No answer from the server behind {http.base_url}.")
            else:
                status = answer.status_code
                trouble = TableError(str(read(answer, status in (429, 503)).get("detail")), status)
                if status not in (429, 503):
                    raise trouble
            pause = pause_asked(answer)
        if attempt < TRIES - 1:
            pause = min(2**attempt, 30) if pause is None else pause
            print(f"{trouble} Trying again in {pause:.0f} s.", file=sys.stderr)
            time.sleep(pause)
    raise trouble


def read(answer: httpx.Response, busy: bool = False) -> Json:
    try:
        if isinstance(body := answer.json(), dict):
            return body
    except ValueError:
        pass
    if busy:
        return {"detail": "The server is busy."}
    raise TableError(
        f"{answer.url} answered {answer.status_code}, and not as Standoff does. Check the address."
    )


def take_apart(link: str) -> tuple[str, str | None, str | None]:
    """The server's address, and the table and the seat's token if the link has them."""
    try:
        parts = urlsplit(link if "://" in link else f"http://{link}")
        address = httpx.URL(f"{parts.scheme}://{parts.netloc}{parts.path}")
    except (ValueError, httpx.InvalidURL) as error:
        raise TableError(f"That is not a link: {error}") from None
    if address.scheme not in ("http", "https") or not address.host:
        raise TableError("That is not a link: it should look like http://192.168.1.20:8000/?t=ID")
    table = parse_qs(parts.query).get("t", [None])[0]
    token = parse_qs(parts.fragment).get("seat", [None])[0]
    return str(address), table, token


def check_address(http: httpx.Client) -> None:
    """A wrong address should fail now, and not after a minute of trying."""
    try:
        call(http, "healthz", once=True)
    except TableError as error:
        if error.status != 404:
            raise
        raise TableError(f"There is no Standoff at {http.base_url}. Check the address.") from None


def play(http: httpx.Client, table_id: str, hints: bool) -> Json:
    """Plays until the game is over, and returns the table as it then is."""
    path, poll, heard = f"api/tables/{quote(table_id, safe='')}", QUICKEST_POLL, 0
    while True:
        table = call(http, f"{path}/view?since={heard}")
        for line in table["log"]:
            print(line["text"])
        heard += len(table["log"])
        if table["result"] is not None:
            return table
        if table["options"] and not table["table"]["paused"]:
            try:
                move = call(http, f"{path}/hint")["text"] if hints else choose(table)
                # The prompt's number makes it safe to send a move twice.
                call(http, f"{path}/moves", {"prompt": table["prompt"], "move": move})
                poll = QUICKEST_POLL
                continue
            except TableError as error:
                if error.status != 409:  # the table moved on first, so look again
                    raise
        poll = QUICKEST_POLL if table["log"] else min(2 * poll, SLOWEST_POLL)
        time.sleep(poll)


def join_and_play(link: str, code: str | None, name: str, hints: bool) -> None:
    address, table_id, token = take_apart(link)
    if not (table_id or code):
        raise TableError("That link names no table. Give the whole invitation, or add --code.")
    # Without trust_env, no proxy for the wider internet stands between us and a home network.
    with httpx.Client(base_url=address, timeout=30, trust_env=False) as http:
        check_address(http)
        if code:
            table_id = call(http, f"api/codes/{quote(code, safe='')}")["id"]
        table_path = f"api/tables/{quote(table_id, safe='')}"
        if token is None:
            # A second request would find our own name in use, and the first token lost.
            token = call(http, f"{table_path}/seats", {"name": name}, once=True)["token"]
            way_back = f"{address.rstrip('/')}/?t={table_id}#seat={token}"
            print(f"Seated as {name}. To come back, run this with {way_back}", flush=True)
        http.headers["Authorization"] = f"Bearer {quote(token)}"
        table = play(http, table_id, hints)
    result = table["result"]
    if not result["finished"]:
        print("The game stopped at its cap.")
    elif not result["winners"]:
        print("The game was drawn.")
    else:
        print("The bot won." if table["seat"] in result["winners"] else "The bot lost.")


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description="Joins a Standoff table, and plays one game.")
    parser.add_argument("link", help="an invitation, a seat link, or the server's address")
    parser.add_argument("--code", help="the join code, to go with an address")
    parser.add_argument("--name", default="Tin Can", help="what to be called at the table")
    parser.add_argument("--hints", action="store_true", help="play the server's hints")
    flags = parser.parse_args(arguments)
    try:
        join_and_play(flags.link, flags.code, flags.name, flags.hints)
    except TableError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Stopped. The seat is kept.")


if __name__ == "__main__":
    main()
