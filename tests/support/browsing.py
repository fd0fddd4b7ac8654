"""Launches Chromium, and drives the page as a person would."""

import json
import os
import re
import shutil
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

from standoff.registry import GAMES
from tests.support.serving import wait_for

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
SMALL_PHONE = {**PHONE, "viewport": {"width": 360, "height": 640}}
DESKTOP = {"viewport": {"width": 1366, "height": 820}}
STILL_PHONE = {**PHONE, "reduced_motion": "reduce"}
MOVING_PHONE = {**PHONE, "reduced_motion": "no-preference"}
TV = {"viewport": {"width": 1920, "height": 1080}}

_SET_STORAGE = """(values, prefix) => {
  if (!location.host) return;
  for (const [key, value] of Object.entries(values)) localStorage[prefix + key] ??= value;
}"""
# The page takes two quick taps for one, and a test taps faster than anyone reads. So each tap is
# stamped a second after the last, or `tapGap` ms after it. No test then waits, or races a timer.
_STAMP_TAPS = """{
  let stamp = 0;
  addEventListener("click", (event) => {
    stamp = window.tapGap ? stamp + tapGap : Math.max(stamp, performance.now()) + 1000;
    Object.defineProperty(event, "timeStamp", { value: stamp });
  }, true);
}"""
# A toast expires, and a busy machine could miss it. So tests read a copy of the last one.
_COPY_TOASTS = """document.addEventListener("readystatechange", () => {
  const toast = document.getElementById("toast");
  if (!toast) return;
  const copy = Object.assign(document.createElement("div"), { id: "last-toast", hidden: true });
  document.body.after(copy);
  new MutationObserver(() => {
    if (toast.textContent) copy.textContent = toast.textContent;
  }).observe(toast, { childList: true });
}, { once: true })"""
_NO_NETWORK_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
]
# With no graphics card, a GPU is emulated. A full Chromium also draws a toolbar for each window,
# as a web page. Both cost more than our page does. The list of features replaces Playwright's own.
_LOW_CPU_FLAGS = [
    "--process-per-site",
    "--renderer-process-limit=1",
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--disable-features=InitialWebUI,WebUIReloadButton,PreloadTopChromeWebUI,WebUIOmniboxPopup,"
    "WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,SpareRendererForSitePerProcess,PaintHolding,"
    "HttpsUpgrades,MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,PreconnectToSearch",
]


def find_browser(playwright):
    names = (
        "chromium-headless-shell",
        "chromium",
        "chromium-browser",
        "google-chrome",
        "google-chrome-stable",
    )
    places = [
        os.environ.get("STANDOFF_BROWSER"),
        *map(shutil.which, names),
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        playwright.chromium.executable_path,
    ]
    return next((place for place in places if place and Path(place).exists()), None)


def launch(playwright):
    return playwright.chromium.launch(
        executable_path=find_browser(playwright), args=_NO_NETWORK_FLAGS + _LOW_CPU_FLAGS
    )


class Visitor:
    """One person with a browser of their own. On a phone, every press is a tap."""

    def __init__(self, browser, device, first_timer=False, *, context=None, **settings):
        """A `context` is one that another visitor on the same kind of device has left."""
        self.context = context or browser.new_context(**device, **settings)
        self.page = self.context.new_page()
        self.page.add_init_script(_STAMP_TAPS)
        self.page.add_init_script(_COPY_TOASTS)
        if not first_timer:
            self.remember({f"guide:{game}": "seen" for game in GAMES})
        self._has_own_clock = False
        self.touch = device.get("has_touch", False)
        self.faults, self.requests = [], []
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.toast, self.sheet = self.page.locator("#last-toast"), self.page.get_by_role("dialog")

    @property
    def clock(self):
        self._has_own_clock = True
        return self.page.clock

    def pause_clock(self):
        """`pause_at` refuses a time that has passed, so the time is fixed while it is called."""
        now = self.page.evaluate("Date.now()") // 1000 + 1
        self.clock.set_fixed_time(now)
        self.clock.pause_at(now)
        self.clock.set_system_time(now)

    def hold_requests(self, pattern):
        """Returns a function that waits for one of these requests, and lets it through."""
        held = []
        self.page.route(pattern, lambda route: held.append(route))
        # Playwright runs route handlers only during a call to it.
        return lambda: wait_for(lambda: self.page.evaluate("true") and held).pop().continue_()

    def leave(self, origin):
        """Returns the context, with nothing left in it but its cache, or None if it cannot be."""
        if self._has_own_clock:
            self.context.close()
            return None
        # One idle page stays open, so that the next visitor gets a renderer that is warm.
        idle, *others = self.context.pages
        for page in others:
            page.close()
        if idle is self.page:
            idle.goto(f"{origin}/healthz")
        idle.evaluate("localStorage.clear()")
        return self.context

    def remember(self, values, under=""):
        """Puts these in the browser's storage before the next page is opened."""
        self.page.add_init_script(f"({_SET_STORAGE})({json.dumps(values)}, 'standoff{under}:')")

    def press(self, target, **where):
        if isinstance(target, str):
            target = self.page.get_by_role("button", name=target)
        (target.tap if self.touch else target.click)(**where)

    @contextmanager
    def quick_taps(self, gap_ms=120):
        """Each tap in here comes this long after the one before, as far as the page can tell."""
        self.page.evaluate("(gap) => { window.tapGap = gap }", gap_ms)
        yield
        self.page.evaluate("delete window.tapGap")

    def make_table(
        self, url, name="", players=None, preset=None, opening=None, game="bang", **numbers
    ):
        self.page.goto(f"{url}/?game={game}")
        self.page.get_by_label("Your name").fill(name)
        if players:
            self.press(self.page.locator(f"[name=players][value='{players}']"))
        if preset:
            self.press(self.page.locator(f"[name=preset][value={preset}]"))
        if opening:
            self.press(self.page.get_by_text("Start from a forum roster"))
            self.page.get_by_label("Roster and deck").fill(opening)
        if numbers:
            self.press(self.page.get_by_text("House rules", exact=True))
        for key, value in numbers.items():
            self.page.locator(f"[name={key}]").fill(str(value))
        self.press("Make a table")
        return self.page.get_by_label("Send friends this link").input_value()

    def join(self, link, name):
        self.page.goto(link)
        self.page.get_by_label("Your name").fill(name)
        self.press("Join")
        expect(self.page.locator(".player-list .you")).to_be_visible()

    def sit(self, table, name):
        """Opens a seat that a `TableClient` has taken, by its private link."""
        return self.watch(table, f"#seat={table.tokens[name]}")

    def watch(self, table, mode=""):
        url = f"{table.server.url}/?t={table.id}{mode}"
        if url.startswith(f"{self.page.url}#"):
            # For a new fragment alone, `goto` returns while the old page is still there.
            self.page.goto("about:blank")
        self.page.goto(url)
        expect(self.page.locator(".dock, .lobby")).to_be_visible()
        return self

    def choose(self, *labels):
        """Opens the menu, and presses these one after another."""
        self.press("Menu")
        for label in labels:
            self.press(self.sheet.get_by_role("button", name=label))

    def prompt(self):
        return self.page.locator(".tabletop").get_attribute("data-prompt")

    def is_over(self):
        return self.page.locator(".ending").count() > 0

    def pick_up(self, card):
        if isinstance(card, str):
            card = self.page.locator(".hand").get_by_role("button", name=card, exact=True).first
        # In a big hand, only the left edge of a card shows.
        self.press(card, position={"x": 14, "y": 40})

    def seat(self, name):
        return self.page.locator(".seat", has=self.page.locator(".name", has_text=name))

    def answer(self, make_a_move, rng):
        """Waits for a prompt, since a bot may still be moving, and answers it."""
        expect(self.page.locator(".tabletop")).to_have_attribute("data-prompt", re.compile(r"\d"))
        self.answer_if_asked(make_a_move, rng)

    def answer_if_asked(self, make_a_move, rng):
        """Answers the open prompt, if there is one, and waits for the table to move on."""
        if prompt := self.prompt():
            make_a_move(self, rng)
            tabletop = self.page.locator(".tabletop")
            expect(tabletop).not_to_have_attribute("data-prompt", prompt, timeout=30_000)

    def bytes_loaded(self):
        """Over the wire, headers included, since the page was opened."""
        return self.page.evaluate(
            "performance.getEntries().reduce((sum, one) => sum + (one.transferSize ?? 0), 0)"
        )

    def resize(self, size):
        """Waits two frames, since a table is fitted to its room at the end of the first."""
        self.page.set_viewport_size(size)
        self.page.evaluate("new Promise(requestAnimationFrame)")
        self.page.evaluate("new Promise(requestAnimationFrame)")

    def overlaps(self, parts):
        """The parts that cover one another or leave the screen."""
        size = self.page.viewport_size
        boxes = self.page.locator(parts).evaluate_all(
            "parts => parts.map(part => [part.className, part.getBoundingClientRect().toJSON()])"
        )
        found = []
        for index, (name, a) in enumerate(boxes):
            if (
                min(a["left"], a["top"], size["width"] - a["right"], size["height"] - a["bottom"])
                < 0
            ):
                found.append((name, "the edge"))
            for other, b in boxes[:index]:
                across = min(a["right"], b["right"]) - max(a["left"], b["left"])
                down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
                if min(across, down) > 1:
                    found.append((name, other))
        return found


def follow_the_hint(player, _rng=None):
    """A move in any game, as someone who does not know it would make one."""
    player.press("Hint")
    player.press(player.page.get_by_role("button", name="Do it").first)


def play_to_the_end(players, make_a_move, rng):
    def play_a_round():
        for player in players:
            player.answer_if_asked(make_a_move, rng)
        return all(player.is_over() for player in players)

    wait_for(play_a_round, seconds=400)
