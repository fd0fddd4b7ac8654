"""Makes the pictures in docs/images from real games: `python -m scripts.screenshots`."""

import base64
import os
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, expect, sync_playwright

from tests.support.browsing import DESKTOP, STILL_PHONE, TV, Visitor, launch
from tests.support.serving import Server, TableClient, ok, wait_for

IMAGES = Path(__file__).parents[1] / "docs" / "images"
NAMES = ["Ada", "Bram", "Cleo", "Dot", "Eli", "Finn", "Gus"]

# For each game: its table, how many moves go by, and then what a player must be able to do.
MOMENTS = {
    "bang": ({"players": 7}, 30, "shoot"),
    "gunfight": ({"players": 2, "preset": "quick"}, 14, "fire"),
    "raygun": ({"players": 7}, 14, "aim"),
    "shotgun": ({"players": 5}, 14, "play"),
    "outlaws": ({"players": 4}, 12, "call"),
    "lastcard": ({"players": 4}, 8, "play"),
}


def at_moment(server: Server, game: str) -> tuple[TableClient, str]:
    """Plays by hints up to the game's moment. Returns the table, and who is to move."""
    settings, moves, verb = MOMENTS[game]
    while True:
        table = TableClient(server, NAMES[: settings["players"]], game=game, **settings).start()
        made = 0
        while waiting := ok(table.get("summary"))["waiting"]:
            name = waiting[made % len(waiting)]
            offered = [option["text"].lower() for option in table.view(name)["options"]]
            if made >= moves and any(text.startswith(verb) for text in offered):
                return table, name
            ok(table.move(name, ok(table.get("hint", table.tokens[name]))["text"]))
            made += 1


def keep_everyone_here(visitor: Visitor, table: TableClient) -> None:
    """Opens a socket for each player, or their seats would say that they are absent."""
    address = f"{table.server.url}{table.path}/live".replace("http", "ws", 1)
    visitor.page.evaluate(
        """([address, tokens]) => {
          window.all = tokens.map((one) => new WebSocket(address, ["standoff", `bearer.${one}`]));
        }""",
        [address, list(table.tokens.values())],
    )
    wait_for(lambda: all(person["here"] for person in table.view()["table"]["people"]))
    expect(visitor.page.locator("[data-is=absent], .status-banner")).to_have_count(0)


def photograph(visitor: Visitor) -> bytes:
    visitor.page.wait_for_load_state("networkidle")
    picture = visitor.page.screenshot()
    visitor.context.close()
    return picture


def save(browser: Browser, name: str, width: int, pictures: list[bytes]) -> None:
    """Sets the pictures side by side, `width` pixels across in all."""
    page = browser.new_page(viewport={"width": width, "height": 100})
    sources = [f"data:image/png;base64,{base64.b64encode(one).decode()}" for one in pictures]
    page.set_content(
        "<style>body { display: flex; align-items: start; gap: 8px; margin: 0; background: #000 }"
        "img { flex: 1; min-width: 0 }</style>" + "".join(f'<img src="{one}">' for one in sources)
    )
    page.screenshot(path=IMAGES / f"{name}.jpg", quality=80, full_page=True)
    page.close()


def photograph_front(browser: Browser, server: Server) -> None:
    stranger = Visitor(browser, {"viewport": {**DESKTOP["viewport"], "height": 1200}})
    stranger.page.goto(server.url)
    save(browser, "front-page", 900, [photograph(stranger)])


def photograph_lab(browser: Browser, server: Server) -> None:
    wish = {"game": "shotgun", "players": 2, "games": 1000, "seed": 1, "rules": {"health": 2}}
    job = ok(server.http.post("/api/lab/jobs", json=wish))
    designer = Visitor(browser, {"viewport": {"width": 1120, "height": 1150}})
    designer.page.goto(f"{server.url}/?lab={job['id']}")
    designer.page.frame_locator(".figures").get_by_text("The figures").wait_for(timeout=600_000)
    expect(designer.page.locator(".figures[style]")).to_be_visible()
    save(browser, "lab", 900, [designer.page.screenshot()])
    designer.context.close()


def photograph_tables(browser: Browser, server: Server) -> None:
    phones = []
    for game in MOMENTS:
        table, name = at_moment(server, game)
        player = Visitor(browser, STILL_PHONE, device_scale_factor=2).sit(table, name)
        keep_everyone_here(player, table)
        phones.append(photograph(player))
        if game == "bang":
            screen = Visitor(browser, TV, reduced_motion="reduce").watch(table, "&tv")
            keep_everyone_here(screen, table)
            save(browser, "tv", 1280, [photograph(screen)])
    save(browser, "phones", 1700, phones)


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    # It is only shown on the TV: the server listens on loopback.
    os.environ["STANDOFF_PUBLIC_URL"] = "http://192.168.1.20:8000"
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder)) as server,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright)
        for pictures in photograph_front, photograph_lab, photograph_tables:
            pictures(browser, server)


if __name__ == "__main__":
    main()
