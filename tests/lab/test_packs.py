"""The report on each card, and experiments with packs."""

import csv
import dataclasses
import io
import shutil
from collections import Counter
from functools import partial
from pathlib import Path

import pytest

import standoff
from standoff.lab.execution.replay import Replay
from standoff.lab.reports.panels import facts, panels
from standoff.registry import GAMES
from tests.lab.boxes import BOX, NASTY, QUICK, SHORT, box
from tests.lab.duel import DUEL, RULES, figures
from tests.lab.test_reports import Page
from tests.packs.random_packs import WITH_PACKS

OURS = SHORT | {"pack": BOX}
simulate = partial(standoff.simulate, "raygun", games=20, rules=OURS, **QUICK)
compare = partial(standoff.compare, "raygun", games=20, base=SHORT, **QUICK)
sweep = partial(standoff.sweep, "raygun", games=20, rules=OURS, **QUICK)


class Fighter:
    def choose(self, view, options):
        return next((move for move in options if "fold" not in str(move)), options[0])


class Pacifist:
    def choose(self, view, options):
        return next((move for move in options if "Atomizer" not in str(move)), options[0])


@pytest.fixture(scope="module")
def report():
    return simulate(games=1000, bots=Fighter)


def cards_of(report):
    return {row.name: row for row in report.card_report}


def test_a_planted_bomb_and_dud_are_found_and_twins_do_not_differ(report):
    cards = cards_of(report)
    assert {name: row.finding for name, row in cards.items() if row.finding} == {
        "Atomizer": "bomb",
        "Popgun": "dud",
    }
    assert cards["Castor"].effect.low < cards["Pollux"].effect.mean < cards["Castor"].effect.high
    assert "Spare" not in cards
    assert all(
        said in " ".join(report.verdict) for said in ("Atomizer is a bomb", "Popgun is a dud")
    )


def test_draws_and_plays_are_those_that_the_table_saw(tmp_path):
    report = simulate(games=5, rules=OURS | {"cards_dealt": 2}, rows=tmp_path / "rows.csv")
    dealt = Counter()
    for number in range(1, 6):
        replay = Replay(report.plan(), number)
        told = replay.match.told()
        for _ in replay:
            told += replay.match.told()
        for one in told:
            dealt.update(one.event.weapons if type(one.event).__name__ == "Dealt" else ())
    rows = list(csv.DictReader((tmp_path / "rows.csv").open(encoding="utf-8")))
    assert {row.name: row.draws for row in report.card_report} == dealt
    for card in report.card_report:
        assert sum(int(row[f"drawn {card.name}"]) for row in rows) == card.draws
        assert card.drawn.mean == card.draws / 5
        assert card.played == report.cards[card.name]
        assert card.per_draw.mean == pytest.approx(card.played.mean / card.drawn.mean)


def test_a_card_that_is_drawn_but_never_played_is_named():
    report = simulate(games=60, bots=Pacifist, rules=OURS | {"cards_dealt": 3})
    assert [row.name for row in report.card_report if row.never_played] == ["Atomizer"]
    assert "Atomizer was drawn but never played." in " ".join(report.verdict)


@pytest.mark.parametrize("game", WITH_PACKS)
def test_every_game_reports_on_the_cards_of_its_example_pack(game):
    rules = {"pack": "example", "cap": 150}
    report = standoff.simulate(game, games=3, bots="random", seed=1, rules=rules)
    assert any(row.draws for row in report.card_report)
    assert report.invented.startswith('Of the pack "')
    assert "card_drawn" in standoff.csv_report(report) and panels(report)[-1].lines


def test_workers_need_no_file_and_change_no_figure():
    assert figures(simulate(games=60, workers=2)) == figures(simulate(games=60))


def test_names_stay_text_on_the_page_and_in_the_spreadsheet(report):
    page = Page(standoff.html_report(report))
    assert (
        NASTY in page.text and ("em" in page.tags) and "<b>[b]" not in standoff.html_report(report)
    )
    rows = {
        (r["group"], r["name"]): r for r in csv.DictReader(io.StringIO(standoff.csv_report(report)))
    }
    assert float(rows["card_effect", f"'{NASTY}"]["low"]) == cards_of(report)[NASTY].effect.low
    assert rows["card_drawn", "Atomizer"]["finding"] == "bomb"
    assert rows["seat", "1"]["rules"].endswith("pack=Our box")


@pytest.mark.filterwarnings("error")
def test_charts_take_any_name():
    named = box(NASTY).replace("Popgun", "_Popgun")
    page = Page(standoff.html_report(sweep({"pack": [named, box("_$\\\\frac$")]})))
    assert all(text in page.text for text in (" _Popgun", "=_$x^$ <", f"Pack: {NASTY}", "$\\frac$"))


def test_a_pack_is_compared_with_the_standard_one():
    report = compare(rules={"pack": BOX, "cards.Atomizer.power": 8000})
    assert report.changes == {"pack": ("standard", BOX), "cards.atomizer.power": (None, 8000)}
    assert facts(report)["Change"] == "Pack from Standard to Our box; Atomizer's power set to 8000"
    assert "Atomizer" in cards_of(report.changed).keys() - cards_of(report.base).keys()
    assert panels(report)[-1].title == "Each card, with the change"
    assert "[cards." not in standoff.html_report(report) + standoff.csv_report(report)


def test_a_number_is_compared_within_a_pack_by_any_spelling():
    base = OURS | {"weapons.atomizer": 1, "cards.Atomizer": 3}
    report = compare(base=base, rules={"weapons.atomizer": 4, "cards.spare.power": 2000})
    assert report.changes == {"weapons.atomizer": (3, 4), "cards.spare.power": (5000, 2000)}
    assert any(w.startswith('"Spare\'s power: 2000" never came into play') for w in report.warnings)


def test_a_sweep_names_packs_and_tells_apart_those_of_one_name():
    report = sweep({"pack": ["standard", BOX, box(power=1000), box("a=b, c")]})
    names = ["standard", "Our box (file 2)", "Our box (file 3)", "a=b, c"]
    assert [point.label for point in report.points] == [f"pack={name}" for name in names]
    assert [point.title for point in report.points] == [
        f"Pack: {name}" for name in ("Standard", *names[1:])
    ]


def test_a_sweep_follows_the_card_whose_number_it_varies():
    rules = OURS | {"cards.atomizer.power": 3000}
    report = sweep({"cards.Atomizer.power": [1000, 9000]}, rules=rules)
    assert [p.report.rules.get("cards.atomizer.power") for p in report.points] == [1000, None]
    assert "power" not in facts(report)["Other house rules"]
    panel = panels(report)[-1]
    assert panel.title == "Drawing Atomizer"
    assert [line.name for line in panel.lines] == [f"Atomizer's power: {n}" for n in (1000, 9000)]


def test_tune_searches_a_packs_numbers():
    """A Popgun stops no shot, so games with many are short."""
    vary, rules = {"cards.Popgun": [0, 20]}, OURS | {"cards.Popgun": 0}
    report = standoff.tune(
        "raygun", vary, "rounds=1", games=40, rules=rules, **QUICK | {"bots": Fighter}
    )
    assert report.pick == {"cards.Popgun": 20}
    assert '"Popgun: 20"' in report.verdict[0] and "Popgun: 0" in standoff.html_report(report)


@pytest.mark.parametrize(
    ("vary", "message"),
    [
        ({"cards.Atomizer.powr": [1, 2]}, "Did you mean cards.atomizer.power"),
        ({"cards.Atomizer": [1, 2], "weapons.atomizer": [3, 4]}, "varied twice"),
        ({"pack": [BOX, "standard"], "cards.Atomizer": [1, 2]}, "no house rule called"),
        ({"pack": [BOX, BOX + "x = 1"]}, "With pack 2 of 2: In the pack, at cards.Spare"),
        ({"pack": [BOX, 3]}, "must be standard, example or a TOML file"),
    ],
)
def test_a_bad_sweep_names_the_cause(vary, message):
    with pytest.raises(standoff.SetupError, match=message):
        sweep(vary)


def test_only_what_a_pack_keeps_of_ours_is_called_invented(report):
    usual = GAMES["raygun"].measures.invented
    assert usual not in report.invented and "Atomizer" not in report.invented
    kept = """
game = "raygun"
extends = "standard"
replace = "cards"
cards.Supernova = { copies = 9 }
cards.Parasol = { power = 9000 }
cards.Ours = { copies = 1, power = 1000, invented = true }
"""
    both = compare(games=1, rules={"pack": kept})
    assert "keeps of ours, such as Supernova." in both.changed.invented
    assert both.base.invented == usual and f"Of the standard pack: {usual}" in both.invented


def test_a_checkpoint_keeps_its_pack(tmp_path):
    run = partial(simulate, checkpoint=tmp_path / "run.json")
    run()
    with pytest.raises(standoff.LabError, match=r"differs in rules\.pack.* give pack=checkpoint"):
        run(games=30, rules=SHORT | {"pack": box(power=8000)})
    resumed = run(games=30, rules=SHORT | {"pack": "checkpoint"})
    assert figures(resumed) == figures(simulate(games=30))

    run = partial(sweep, checkpoint=tmp_path / "sweep.json")
    first = run({"pack": ["standard", BOX]})
    assert figures(run({"pack": ["checkpoint"]})) == figures(first)


def test_a_checkpoint_from_before_draws_were_counted_says_what_it_lacks(tmp_path, monkeypatch):
    monkeypatch.setitem(GAMES, "shotgun", dataclasses.replace(GAMES["shotgun"], revision=2))
    path = shutil.copy(Path(__file__).parents[1] / "data/checkpoint-2-compare.json", tmp_path)
    flags = DUEL | {"base": RULES, "rules": {"health": 2, "draws": 1}, "checkpoint": path}
    stored = standoff.compare("shotgun", games=100, **flags)
    assert (stored.changed.card_games, stored.changed.card_report) == (0, [])
    assert stored.warnings[-1].endswith("counted no draws, so the report on each card is left out.")
    further = standoff.compare("shotgun", games=110, **flags)
    assert further.warnings[-1].endswith("covers only the other 10.")
