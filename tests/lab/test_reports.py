import csv
import io
from dataclasses import replace
from html.parser import HTMLParser

import pytest

import standoff
from standoff.registry import GAMES
from tests.lab.duel import DUEL, RULES, Hostile

NASTY = "=$x^$<script>alert(1)</script>"
Nasty = type("Bot", (Hostile,), {"__module__": NASTY})


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes, self.text = [], [], ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.text += data


@pytest.fixture(scope="module")
def sweep():
    return standoff.sweep(
        "shotgun", {"health": [1, 2]}, games=40, **DUEL | {"bots": [Nasty, "random"]}
    )


def test_the_page_stands_alone_and_names_stay_text(sweep):
    page = Page(standoff.html_report(sweep))
    assert "script" not in page.tags
    addresses = [value for name, value in page.attributes if name.endswith(("src", "href"))]
    assert addresses and all(address.startswith(("data:", "#")) for address in addresses)
    ids = [value for name, value in page.attributes if name == "id"]
    assert len(ids) == len(set(ids))
    assert page.attributes.count(("role", "img")) == 3
    for fact in (NASTY, *sweep.verdict, sweep.invented, sweep.version, "standoff watch shotgun"):
        assert fact in page.text


def test_a_game_can_give_a_grouping_its_title(monkeypatch):
    game = GAMES["shotgun"]
    measures = replace(game.measures, titles={"first_item": "Opening Item"})
    monkeypatch.setitem(GAMES, "shotgun", replace(game, measures=measures))
    report = standoff.simulate("shotgun", games=5, bots="random", seed=1)
    assert "Wins by opening Item" in standoff.html_report(report)


def test_the_page_links_to_each_variants_own_games():
    flags = DUEL | {"rules": {"health": 2}}
    report = standoff.compare("shotgun", games=40, base=RULES, **flags)
    page = Page(standoff.html_report(report, lambda plan, n: f"/{plan.rules['health']}/{n}"))
    for health, side in enumerate((report.base, report.changed), 1):
        assert ("href", f"/{health}/{side.examples['longest']}") in page.attributes


def test_the_spreadsheet_has_the_reports_figures_and_no_formula(sweep, tmp_path):
    text = standoff.csv_report(sweep)
    rows = {(r["variant"], r["group"], r["name"]): r for r in csv.DictReader(io.StringIO(text))}
    row, seat = rows["health=2", "seat", "1"], sweep.points[1].report.wins["seat"][0]
    assert (int(row["games"]), int(row["wins"]), float(row["low"])) == (40, seat.wins, seat.low)
    assert float(row["change_low"]) == sweep.points[1].differences[0].low
    assert row["bots"] == f"'{NASTY}:Bot,random"
    assert ("health=1", "bot", f"'{NASTY}:Bot") in rows

    standoff.simulate("shotgun", games=1, rows=tmp_path / "rows.csv", **DUEL | {"bots": Nasty})
    assert next(csv.DictReader((tmp_path / "rows.csv").open()))["bot_1"] == f"'{NASTY}:Bot"
