"""What a new browser downloads for each screen: `python -m benchmarks.page_weight`."""

import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from standoff.registry import GAMES
from tests.support.browsing import PHONE, Visitor, launch
from tests.support.serving import Server, TableClient


def report(screen: str, visitor: Visitor) -> None:
    visitor.page.wait_for_load_state("networkidle")
    print(f"| {screen} | {visitor.bytes_loaded() / 1000:.0f} | {len(visitor.requests)} |")
    visitor.context.close()


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder), bot_delay=3600) as server,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright)
        print("| Screen | kB | Requests |\n|---|--:|--:|")
        stranger = Visitor(browser, PHONE)
        stranger.page.goto(server.url)
        report("The front page", stranger)
        designer = Visitor(browser, PHONE)
        designer.page.goto(f"{server.url}/?lab")
        report("The Lab", designer)
        for game in GAMES:
            table = TableClient(server, ["Ann"], game=game).start()
            report(f"A seat at `{game}`", Visitor(browser, PHONE, True).sit(table, "Ann"))


if __name__ == "__main__":
    main()
