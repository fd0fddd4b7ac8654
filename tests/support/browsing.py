"""Finding a browser, and playing the page as a person would."""

import os
import shutil
from pathlib import Path

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1366, "height": 820}}

_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def find_browser(playwright):
    names = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
    places = [
        os.environ.get("STANDOFF_BROWSER"),
        *map(shutil.which, names),
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        playwright.chromium.executable_path,
    ]
    return next((place for place in places if place and Path(place).exists()), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=find_browser(playwright), args=_QUIET)


class Visitor:
    """One person with a browser of their own. On a phone, every press is a tap."""

    def __init__(self, browser, device, **settings):
        self.context = browser.new_context(**device, **settings)
        self.page = self.context.new_page()
        self.touch = device.get("has_touch", False)
        self.faults, self.requests = [], []
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("request", lambda request: self.requests.append(request.url))

    def press(self, target, **where):
        if isinstance(target, str):
            target = self.page.get_by_role("button", name=target)
        (target.tap if self.touch else target.click)(**where)

    def make_table(self, url, name="", players=None, preset=None, opening=None):
        self.page.goto(url)
        self.page.get_by_label("Your name").fill(name)
        if players:
            self.press(self.page.locator(f"[name=players][value='{players}']"))
        if preset:
            self.press(self.page.locator(f"[name=preset][value={preset}]"))
        if opening:
            self.press(self.page.get_by_text("Start from a forum roster"))
            self.page.get_by_label("Roster and deck").fill(opening)
        self.press("Make a table")
        return self.page.get_by_label("Send friends this link").input_value()

    def join(self, link, name):
        self.page.goto(link)
        self.page.get_by_label("Your name").fill(name)
        self.press("Join")
        expect(self.page.locator(".guests .you")).to_be_visible()

    def prompt(self):
        return self.page.locator(".bang").get_attribute("data-prompt")

    def is_over(self):
        return self.page.locator(".ending").count() > 0

    def pick_up(self, card):
        if isinstance(card, str):
            card = self.page.locator(".hand").get_by_role("button", name=card, exact=True).first
        # In a big hand, only the left edge of a card shows.
        self.press(card, position={"x": 14, "y": 40})

    def seat(self, name):
        return self.page.locator(".seat", has=self.page.locator(".name", has_text=name))

    def make_a_move(self, rng):
        """Answers the open prompt, using only what the page shows. It plays every card it can."""
        page, prompt = self.page, self.prompt()
        cards = page.locator(".hand .pickable:not(.idle)").all()
        if "Discard" not in page.locator(".prompt").inner_text():
            cards = [card for card in cards if "floating" not in card.get_attribute("aria-label")]
        if page.locator(".draft").count():
            self.press(rng.choice(page.locator(".draft button").all()))
        elif page.get_by_role("button", name="Heal…").count():
            self.press("Heal…")
            for index in (0, 1):
                self.press(page.locator("#sheet .pickable").nth(index))
            self.press("Give them up")
        elif cards:
            self.pick_up(rng.choice(cards))
            self.press(rng.choice(page.locator(".seat.lit, .actions .primary").all()))
            if page.locator("#sheet[open]").count():
                self.press(rng.choice(page.locator("#sheet .pickable").all()))
        else:
            self.press(page.locator(".actions > .button"))
        expect(page.locator(".bang")).not_to_have_attribute("data-prompt", prompt, timeout=30_000)
