"""A report as titled tables of text, which the terminal and the HTML page both draw."""

from typing import NamedTuple

from standoff.engine.house_rules import value_text
from standoff.lab.reports import wording
from standoff.lab.reports.schema import AnyReport, Comparison, Difference, Report, Sweep, Tuning
from standoff.lab.reports.wording import (
    format_change,
    format_interval,
    format_value,
    is_share,
    is_win,
    row_name,
    section_title,
)
from standoff.lab.stats.sheet import CARDS, METRICS
from standoff.registry import find_game

MOST_CANDIDATES = 12


class Figure(NamedTuple):
    """A rate or a mean, with its denominator and interval."""

    value: float
    low: float
    high: float
    games: int
    wins: int | None = None


class Line(NamedTuple):
    name: str
    cells: list[str]
    """For the terminal's columns. The page shows `lead`, and `detail` below it."""
    lead: str
    detail: str
    bar: tuple[float, float, float] | None
    """A value, and the ends of its interval."""
    highlighted: bool = False


class Panel(NamedTuple):
    title: str
    note: str
    headings: list[str]
    lines: list[Line]
    of_changes: bool = False
    one_unit: bool = True


def figures(report: Report) -> dict[str, dict[str, Figure]]:
    """Every number in a simulation's report. Bots and sides come first."""
    found = {
        group: {r.name: Figure(r.rate, r.low, r.high, r.games, r.wins) for r in report.wins[group]}
        for group in sorted(report.wins, key=lambda group: group not in ("bot", "role"))
    }
    for group, means in (METRICS, report.metrics), (CARDS, report.cards):
        found[group] = {n: Figure(m.mean, m.low, m.high, report.games) for n, m in means.items()}
    return found


def facts(report: AnyReport) -> dict[str, str]:
    """What was played, so that the report can be repeated and judged."""
    sets = len(report.points) if isinstance(report, Sweep) else 2
    games = f"{report.games:,} under each of {sets} sets of rules, on the same seeds"
    game, rules = report.game, {}
    match report:
        case Report():
            games = (
                f"{report.games:,}, of which {report.unfinished:,} unfinished and "
                f"{report.draws:,} drawn; {report.decisions:,} decisions"
            )
            rules = {"House rules": wording.rules_words(game, report.rules) or "none"}
        case Comparison():
            changes = [
                f"{wording.rule_title(game, key)} from "
                + " to ".join(wording.value_words(value_text(value)) for value in values)
                for key, values in report.changes.items()
            ]
            rules = {
                "Base rules": wording.rules_words(game, report.base.rules) or "the defaults",
                "Change": ", ".join(changes) or "none",
                "Games that differed": f"{report.games_differing:,}",
            }
        case Sweep():
            first = report.points[0]
            fixed = {k: v for k, v in first.report.rules.items() if k not in first.values}
            rules = {"Varied": ", ".join(wording.rule_title(game, key) for key in first.values)}
            rules["Other house rules"] = wording.rules_words(game, fixed) or "none"
        case Tuning():
            raced = sum(candidate.games for candidate in report.candidates)
            games = f"{raced:,} among {len(report.candidates)} sets of rules"
            rules = {"Goal": ", ".join(report.goals)}
            if report.trial is not None:
                tried = report.trial.comparison
                games += f", then {tried.games:,} a side on the fresh seed {tried.seed}"
                start = wording.rules_words(game, tried.base.rules)
                rules["Starting rules"] = start or "the defaults"
    return {
        "Game": f"{report.game}, {report.players} players",
        **rules,
        "Bots": ", ".join(report.bots),
        "Seed": str(report.seed),
        "Games": f"{games}, in {report.seconds:.1f} s",
        "Version": f"Standoff {report.version}",
        "We invented": report.invented,
    }


def headline(report: AnyReport) -> str:
    kind = {Report: "who wins", Comparison: "a rule change", Sweep: "a sweep", Tuning: "tuning"}
    return f"{find_game(report.game).about.title}: {kind[type(report)]}"


def simulations(report: AnyReport) -> dict[str, Report]:
    """Each set of rules that has a full report, by its label."""
    match report:
        case Report():
            return {"": report}
        case Comparison():
            return {"base": report.base, "changed": report.changed}
        case Sweep():
            return {point.label: point.report for point in report.points}
    return {} if report.trial is None else simulations(report.trial.comparison)


def panels(report: AnyReport) -> list[Panel]:
    match report:
        case Report():
            return [_simulation_panel(report, *section) for section in _shown(report).items()]
        case Comparison():
            return _comparison_panels(report)
        case Sweep():
            return _sweep_panels(report)
    trial = _comparison_panels(report.trial.comparison) if report.trial else []
    return [_tuning_panel(report), *trial]


def _shown(report: Report) -> dict[str, dict[str, Figure]]:
    """Leaves out groupings with only one row, and cards if none was played."""
    return {
        group: rows
        for group, rows in figures(report).items()
        if len(rows) > 1 and (group != CARDS or any(card.value for card in rows.values()))
    }


def _figure_line(game: str, group: str, name: str, figure: Figure, label: str) -> Line:
    share = is_share(game, group, name)
    value, span = format_value(figure.value, share), format_interval(figure.low, figure.high, share)
    bar = figure.value, figure.low, figure.high
    if figure.wins is None:
        return Line(label, [value, span], value, span, bar)
    cells = [f"{figure.games:,}", f"{figure.wins:,}", value, span]
    return Line(label, cells, value, f"{figure.wins:,} of {figure.games:,} · {span}", bar)


def _figure_headings(group: str) -> list[str]:
    return [*(["Games", "Wins", "Rate"] if is_win(group) else ["Mean"]), "95% interval"]


def _simulation_panel(report: Report, group: str, rows: dict[str, Figure]) -> Panel:
    lines = [
        _figure_line(report.game, group, n, f, row_name(report.game, group, n))
        for n, f in rows.items()
    ]
    note = "" if is_win(group) else f"Over {report.games:,} games."
    if group == METRICS:
        lines, length = [line._replace(bar=None) for line in lines], report.length
        note += f" Half end within {length.median:,} decisions, and 95% within {length.p95:,}."
    return Panel(section_title(report.game, group), note, _figure_headings(group), lines)


def _difference_line(game: str, row: Difference, base: Figure, changed: Figure) -> Line:
    share, label = is_share(game, row.group, row.name), row_name(game, row.group, row.name)
    before, after = (
        format_value(side.value, share) + (f" of {side.games:,}" if is_win(row.group) else "")
        for side in (base, changed)
    )
    size = format_change(row.changed - row.base, share) + ("*" if row.significant else "")
    span = f"{format_change(row.low, share)} to {format_change(row.high, share)}"
    bar = row.changed - row.base, row.low, row.high
    detail = f"{before} → {after} · {span}"
    return Line(label, [before, after, size, span], size, detail, bar, row.significant)


_CHANGE_HEADINGS = ["Base", "Changed", "Change", "Interval"]


def _comparison_panels(report: Comparison) -> list[Panel]:
    base, changed, found = figures(report.base), figures(report.changed), []
    for group in base:
        lines = [
            _difference_line(report.game, row, base[group][row.name], changed[group][row.name])
            for row in report.differences
            if row.group == group
        ]
        title = section_title(report.game, group)
        note = "" if is_win(group) else f"Over {report.games:,} games a side."
        if lines:
            found.append(Panel(title, note, _CHANGE_HEADINGS, lines, True, group != METRICS))
    return found


def _sweep_panels(report: Sweep) -> list[Panel]:
    """A panel for each seat and role, for length, and for whatever else clearly moved."""
    numbers = [figures(point.report) for point in report.points]
    moves = [{(row.group, row.name): row for row in point.differences} for point in report.points]
    found = []
    for group, rows in _shown(report.points[0].report).items():
        for name in rows:
            highlighted = [(row := step.get((group, name))) and row.significant for step in moves]
            wanted = group in ("bot", "role", "seat") or name == "decisions"
            if not wanted and (group == CARDS or not any(highlighted)):
                continue
            lines = []
            for point, figure, moved in zip(report.points, numbers, highlighted, strict=True):
                if name in figure.get(group, ()):
                    label = wording.label_words(report.game, point.label)
                    line = _figure_line(report.game, group, name, figure[group][name], label)
                    if moved:
                        cells = [*line.cells[:-2], line.lead + "*", line.cells[-1]]
                        line = line._replace(cells=cells, lead=line.lead + "*", highlighted=True)
                    lines.append(line)
            what = wording.subject(report.game, group, name)
            title = f"Wins for {what}" if is_win(group) else wording.title(report.game, name)
            note = "" if is_win(group) else f"Over {report.games:,} games each."
            found.append(Panel(title, note, _figure_headings(group), lines))
    return found


def _tuning_panel(report: Tuning) -> Panel:
    lines = [
        Line(
            wording.label_words(report.game, one.label),
            [f"{one.games:,}", f"{one.miss:.1%}"],
            f"{one.miss:.1%}",
            f"in {one.games:,} games",
            (one.miss, one.miss, one.miss),
            one.values == report.pick,
        )
        for one in report.candidates[:MOST_CANDIDATES]
    ]
    note = "The pick is first. The search flatters its leaders, so trust the fresh seeds."
    return Panel("How far each misses the goal", note, ["Games", "Miss"], lines)


def method(report: AnyReport) -> str:
    if isinstance(report, Tuning):
        return "" if report.trial is None else method(report.trial.comparison)
    if isinstance(report, Report):
        return "Intervals are 95%, each taken alone. A win rate counts every seat that was held."
    against = " from the first set of rules" if isinstance(report, Sweep) else ""
    units = "" if against else " Changes in rates are in percentage points."
    return (
        f"* marks a clear change{against}. It allows for all {report.comparisons} comparisons, "
        f"so the chance of any false mark is 5% at most.{units}"
    )
