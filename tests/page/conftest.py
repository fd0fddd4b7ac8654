from collections import defaultdict
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browsing import Visitor, find_browser, launch
from tests.support.serving import Server, patched

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
AXE_RUN = "axe.run({ resultTypes: ['violations'] }).then((found) => found.violations)"

# The real server, except that whoever disconnects is away at once, and not in half a minute.
# Its hints are brief, its files may be cached, and its workers do not give way to the other tests.
# `patch` fails on a name that has gone, where an assignment would silently do nothing.
FAST_SERVER = patched("""
from functools import partial
from hashlib import sha256
from pathlib import Path
from unittest.mock import patch
from standoff.server import app

for name, value in {
    "server.lab.jobs.NICENESS": 0,
    "server.lab.jobs.spare_cores": lambda: 1,
    "server.middleware.guard.FILE_CACHING": "max-age=3600",
    "tables.hints.LIMIT": 20,
    "tables.hints.SECONDS": 0.1,
    "tables.bots.search_pools.NICENESS": 0,
    "tables.presence.AWAY_SECONDS": 0,
}.items():
    patch(f"standoff.{name}", value).start()

def new_key(counter=Path("table-count")):
    count = int(counter.read_text()) if counter.exists() else 0
    counter.write_text(str(count + 1))
    return sha256(b"%d" % count).digest()

app.make_app = partial(app.make_app, new_key=new_key)
""")

expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def browser():
    """Ends with this folder: Playwright keeps an event loop running, which other tests trip on."""
    with sync_playwright() as playwright:
        if find_browser(playwright) is None:
            pytest.skip(
                "The browser tests need Chromium or Chrome: install one, "
                "or run .venv/bin/playwright install chromium"
            )
        yield launch(playwright)


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    """Shared, since each test makes its own table and a start takes seconds."""
    with Server(tmp_path_factory.mktemp("server"), command=FAST_SERVER) as running:
        yield running


@pytest.fixture
def server(shared_server):
    """Its shuffle keys start again for each test, so no deal depends on which tests ran before."""
    (shared_server.folder / "table-count").unlink(missing_ok=True)
    return shared_server


@pytest.fixture(scope="package")
def used_contexts():
    """By device. A page opens in half the time where its files are in the cache."""
    return defaultdict(list)


@pytest.fixture
def visit(browser, server, used_contexts):
    """Opens a browser of its own. No page may throw, or ask anything of another host."""
    visitors, old_errors = [], server.errors()

    def arrive(device, first_timer=False, cold=False, **settings):
        # Drawing motion is much of a browser's work, so a test that is about it asks for it.
        device = {"reduced_motion": "reduce", **device, **settings}
        spare = used_contexts[device.get("is_mobile")]
        context = spare.pop() if spare and not cold else None
        visitor = Visitor(browser, device, first_timer, context=context)
        visitor.page.set_viewport_size(device["viewport"])
        visitor.page.emulate_media(reduced_motion=device["reduced_motion"])
        visitors.append((visitor, spare))
        return visitor

    yield arrive
    for visitor, spare in visitors:
        spare.extend(filter(None, [visitor.leave(server.url)]))
    # One test floods the chat on purpose.
    errors = server.errors().removeprefix(old_errors).splitlines()
    assert [line for line in errors if "can chat again" not in line] == []
    for visitor, _ in visitors:
        assert visitor.faults == []
        assert all(url.startswith(server.url) for url in visitor.requests)


@pytest.fixture
def axe():
    """Lists a page's serious accessibility faults."""
    if not AXE.exists():
        pytest.skip("The accessibility test needs Node.js (https://nodejs.org), and then `npm ci`")

    def faults(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE.read_text())
        return [
            (found["id"], [node["html"][:120] for node in found["nodes"]])
            for found in page.evaluate(AXE_RUN)
            if found["impact"] in ("serious", "critical")
        ]

    return faults
