"""The real page at a moment that a test chooses, which a server's secret shuffle would not give."""

import msgspec
from playwright.sync_api import expect

from standoff.tables.documents import aids_of, option

# Playwright's own routing would switch the browser's cache off.
_CATCH_MOVES = """{
  const real = fetch;
  window.fetch = async (address, request) => {
    const { pathname, searchParams } = new URL(address, location);
    if (pathname.endsWith("/preview"))
      return new Response(await stagedPreview(searchParams.get("move")));
    if (!pathname.endsWith("/moves")) return real(address, request);
    await stagedMove(JSON.parse(request.body).move);
    return new Response("{}");
  };
}"""


class Stage:
    """Stands in for the server behind one visitor's page, and plays a scene's match."""

    def __init__(self, player, url, game=None, seat=0):
        self.page, self.moves = player.page, []
        self.page.route_web_socket("**/live*", self._connect)
        self.page.expose_function("stagedMove", lambda text: self._move(text))
        self.page.expose_function("stagedPreview", lambda text: self._preview(text))
        self.page.add_init_script(_CATCH_MOVES)
        self.url = url
        if game is not None:
            self.show(game, seat)

    def show(self, game, seat=0):
        self.match, self.seat, self.log = game.match, seat, []
        body = {"game": self.match.game.id, "players": len(self.match.names)}
        if pack := getattr(self.match.rules, "pack", None):
            body["rules"] = {"pack": pack}
        table = self.page.request.post(f"{self.url}/api/tables", data=body).json()["id"]
        self.lobby = self.page.request.get(f"{self.url}/api/tables/{table}/view").json()
        self.page.goto(f"{self.url}/?t={table}")
        expect(self.page.locator(".tabletop .dock")).to_be_visible()

    def _connect(self, socket):
        self.socket = socket
        socket.on_message(lambda _: socket.send('{"type":"pong"}'))
        self.push()

    def _move(self, text):
        self.moves.append(text)
        self.match.play(self.seat, text)
        self.push()

    def _preview(self, text):
        match, seat = self.match, self.seat
        seen = match.game.board.preview(match.view(seat), match.read(seat, text))
        return msgspec.json.encode(seen).decode()

    def plays(self, *texts):
        for text in texts:
            self.match.play(self.match.waiting[0], text)
            self.push()

    def push(self):
        match, seat, log_from = self.match, self.seat, len(self.log)
        self.log += [{"text": e.sentence(match.names), "event": e} for e in match.events(seat)]
        asked = seat in match.waiting
        options = match.options(seat) if asked else []
        extras = [] if seat is None else match.extras(seat)
        document = {
            **self.lobby,
            "table": {**self.lobby["table"], "status": "playing"},
            "seat": seat,
            "view": match.view(seat),
            "aids": aids_of(match, seat),
            "prompt": match.state.decisions + 1 if asked else None,
            "options": [option(move, match.names) for move in options],
            "extras": [option(move, match.names) for move in extras],
            "blanks": match.blanks(seat) if asked else [],
            "waiting": match.waiting,
            "result": match.result,
            "log_from": log_from,
            "log": self.log[log_from:],
        }
        self.socket.send(msgspec.json.encode(document).decode())
