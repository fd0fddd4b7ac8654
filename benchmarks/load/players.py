"""Four sockets at a table, playing at random, and the same at the baseline's rooms."""

import asyncio
import random
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import httpx
import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

SEATS = 4


class Option(msgspec.Struct):
    text: str


class Message(msgspec.Struct):
    type: str
    prompt: int | None = None
    options: list[Option] = []
    result: Any = None
    detail: str = ""


_read = msgspec.json.Decoder(Message).decode


class Party:
    """One move is in flight at a time."""

    def __init__(self, address: str) -> None:
        self.address = address
        self.moves = 0
        self.delays: list[float] = []
        """For each move, the seconds until the last socket heard of it."""
        self._sockets: list[ClientConnection] = []
        self._readers: list[asyncio.Task[None]] = []
        self._sent_at = 0.0
        self._heard = asyncio.Event()

    async def open(self) -> None:
        raise NotImplementedError

    async def move(self) -> None:
        raise NotImplementedError

    def _take(self, seat: int, text: bytes) -> None:
        raise NotImplementedError

    async def close(self) -> None:
        await asyncio.gather(*(socket.close() for socket in self._sockets))
        await asyncio.gather(*self._readers)
        self._sockets, self._readers, self._sent_at = [], [], 0

    async def _connect(self, path: str, headers: dict[str, str]) -> None:
        async def read(seat: int) -> None:
            with suppress(ConnectionClosed):
                while True:
                    self._take(seat, await socket.recv(decode=False))
                    self._heard.set()

        url = f"ws://{self.address}{path}"
        socket = await connect(url, additional_headers=headers, ping_interval=None, proxy=None)
        self._readers.append(asyncio.create_task(read(len(self._sockets))))
        self._sockets.append(socket)

    async def _send(self, seat: int, message: dict[str, object]) -> None:
        self.delays.append(0)
        self._sent_at = time.perf_counter()
        await self._sockets[seat].send(msgspec.json.encode(message), text=True)

    def _note_delay(self) -> None:
        if self._sent_at and self.delays:
            self.delays[-1] = time.perf_counter() - self._sent_at

    async def _until(self, condition: Callable[[], object]) -> None:
        while not condition():
            self._heard.clear()
            await self._heard.wait()


class Room(Party):
    def __init__(self, address: str, number: int) -> None:
        super().__init__(address)
        self._number, self._echoes = number, 0

    async def open(self) -> None:
        for _ in range(SEATS):
            await self._connect(f"/{self._number}", {})

    async def move(self) -> None:
        self._echoes = 0
        await self._send(self.moves % SEATS, {"prompt": self.moves, "move": "shoot 2"})
        await self._until(lambda: self._echoes == SEATS)
        self.moves += 1

    def _take(self, seat: int, text: bytes) -> None:
        self._echoes += 1
        self._note_delay()


class Table(Party):
    """When its game ends, it makes a new table, and that work is part of the load."""

    def __init__(self, address: str, http: httpx.AsyncClient, seed: int, **wish: object) -> None:
        super().__init__(address)
        self._http, self._wish, self._rng = http, wish, random.Random(seed)
        self._views: dict[int, Message] = {}
        self._answer: Message | None = None
        self.moves_this_game = 0

    async def open(self) -> None:
        made = await self._post("", players=SEATS, **self._wish)
        path = f"/{made['id']}"
        seats = [
            await self._post(f"{path}/seats", name=name) for name in ("Ann", "Bob", "Cy", "Dot")
        ]
        await self._post(f"{path}/start", made["host_token"])
        self._views, self.moves_this_game = {}, 0
        for seat in seats:
            await self._connect(f"/api/tables{path}/live", _bearer(seat["token"]))
        await self._until(lambda: len(self._views) == SEATS)

    async def is_over(self) -> bool:
        views = self._views.values()
        await self._until(lambda: any(view.prompt or view.result for view in views))
        return any(view.result for view in views)

    async def move(self) -> None:
        if await self.is_over():
            await self.close()
            await self.open()
        seat, view = next((seat, view) for seat, view in self._views.items() if view.prompt)
        move = {"prompt": view.prompt, "move": self._rng.choice(view.options).text}
        self._answer, view.prompt = None, None
        await self._send(seat, move)
        await self._until(lambda: self._answer)
        assert self._answer is not None
        # A view that was still on its way may have closed the prompt. That is no move.
        if self._answer.type == "stored":
            self.moves += 1
            self.moves_this_game += 1
        elif "rompt" not in self._answer.detail and "wait" not in self._answer.detail.lower():
            raise RuntimeError(self._answer.detail)

    def _take(self, seat: int, text: bytes) -> None:
        if (message := _read(text)).type == "view":
            self._views[seat] = message
            self._note_delay()
        else:
            self._answer = message

    async def _post(self, path: str, token: str = "", **body: object) -> Any:
        url = f"http://{self.address}/api/tables{path}"
        answer = await self._http.post(url, json=body, headers=_bearer(token))
        return answer.raise_for_status().json()


class Relay(Party):
    """Goes on at a table that is open already, so that only moves are timed, as at the baseline."""

    def __init__(self, tables: Sequence[Table]) -> None:
        super().__init__(tables[0].address)
        self._tables, self._at = tables, 0

    async def open(self) -> None:
        for table in self._tables:
            await table.open()

    async def close(self) -> None:
        for table in self._tables:
            await table.close()

    async def move(self) -> None:
        # Should they run out, the last is replaced, which only counts against the server.
        if self._at + 1 < len(self._tables) and await self._tables[self._at].is_over():
            self._at += 1
        table = self._tables[self._at]
        table.moves, table.delays = self.moves, self.delays
        await table.move()
        self.moves = table.moves


def _bearer(token: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"} if token else {}
