"""The least that a durable table could do: store each message, and echo it to the room."""

import socket
import sqlite3
import sys
from collections import defaultdict
from contextlib import suppress

from fastapi import FastAPI, WebSocket, WebSocketDisconnect

from standoff.server.running import run

app = FastAPI()
rooms: defaultdict[int, list[WebSocket]] = defaultdict(list)


@app.websocket("/{room}")
async def echo(client: WebSocket, room: int) -> None:
    await client.accept()
    rooms[room].append(client)
    with suppress(WebSocketDisconnect):
        while text := await client.receive_text():
            app.state.db.execute("INSERT INTO messages VALUES (?, ?)", (room, text))
            for other in rooms[room]:
                await other.send_text(text)
    rooms[room].remove(client)


if __name__ == "__main__":
    db = app.state.db = sqlite3.connect(sys.argv[1], isolation_level=None)
    db.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE messages (room, text)"
    )
    listener = socket.create_server(("127.0.0.1", 0))
    print(f"http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
    run(app, listener)
