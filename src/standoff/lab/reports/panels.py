"""A report as titled tables of text, which the terminal and the HTML page both draw."""

from typing import NamedTuple

from standoff.lab.house_rules import PACK, entry_of, rules_words, setting_in, value_words
from standoff.lab.reports import wording
from standoff.lab.reports.card_panels import card_line, card_panel, card_panels
from standoff.lab.reports.layout import Line, Panel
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
            rules = {"House rules": rules_words(game, report.rules) or "none"}
        case Comparison():
            changes = [_change_words(report, key) for key in report.changes]
            rules = {
                "Base rules": rules_words(game, report.base.rules) or "the defaults",
                "Change": "; ".join(changes) or "none",
                "Games that differed": f"{report.games_differing:,}",
            }
        case Sweep():
            first = report.points[0]
            varied = [setting_in(game, first.report.rules, key) for key in first.values]
            fixed = rules_words(game, first.report.rules, [one.key for one in varied])
            rules = {"Varied": ", ".join(one.title for one in varied)}
            rules["Other house rules"] = fixed or "none"
        case Tuning():
            raced = sum(candidate.games for candidate in report.candidates)
            games = f"{raced:,} among {len(report.candidates)} sets of rules"
            rules = {"Goal": ", ".join(report.goals)}
            if report.trial is not None:
                tried = report.trial.comparison
                games += f", then {tried.games:,} a side on the fresh seed {tried.seed}"
                start = rules_words(game, tried.base.rules)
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


def _change_words(report: Comparison, key: str) -> str:
    values = report.changes[key]
    setting = setting_in(report.game, report.changed.rules, key)
    before, after = (value_words(report.game, key, value, values) for value in values)
    is_new = values[0] is None and not setting.automatic
    return f"{setting.title} {'set' if is_new else f'from {before}'} to {after}"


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


def titled(report: AnyReport) -> list[tuple[str, Report]]:
    """The same, with their titles."""
    if isinstance(report, Sweep):
        return [(point.title, point.report) for point in report.points]
    return list(simulations(report).items())


def panels(report: AnyReport) -> list[Panel]:
    match report:
        case Report():
            shown = [_simulation_panel(report, *section) for section in _shown(report).items()]
            return shown + card_panels(report)
        case Comparison():
            return _comparison_panels(report)
        case Sweep():
            return _sweep_panels(report) + _swept_card_panels(report)
    trial = _comparison_panels(report.trial.comparison) if report.trial else []
    return [_tuning_panel(report), *trial]


def _shown(report: Report) -> dict[str, dict[str, Figure]]:
    """Leaves out groupings of one row, and plays that are none or that the card report has."""
    found, reported = figures(report), {row.name for row in report.card_report}
    plays = {name: one for name, one in found.pop(CARDS).items() if name not in reported}
    if reported:
        plays = {name: one for name, one in plays.items() if one.value}
    shown = {group: rows for group, rows in found.items() if len(rows) > 1}
    return shown | {CARDS: plays} if any(one.value for one in plays.values()) else shown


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
    game, rules = report.game, report.changed.rules
    if PACK in report.changes or any(entry_of(game, rules, key) for key in report.changes):
        found += card_panels(report.changed, ", with the change")
    return found


def _sweep_panels(report: Sweep) -> list[Panel]:
    """A panel for each seat and role, for length, and for whatever else clearly moved."""
    numbers = [figures(point.report) for point in report.points]
    moves = [{(row.group, row.name): row for row in point.differences} for point in report.points]
    found = []
    for group, rows in _shown(report.points[0].report).items():
        for name in rows:
            highlighted = [(row := step.get((group, name))) and row.significant for step in moves]
            wanted = group in ("bot", "role", "seat") or (group, name) == (METRICS, "decisions")
            if not wanted and (group == CARDS or not any(highlighted)):
                continue
            lines = []
            for point, figure, moved in zip(report.points, numbers, highlighted, strict=True):
                if name in figure.get(group, ()):
                    line = _figure_line(report.game, group, name, figure[group][name], point.title)
                    if moved:
                        cells = [*line.cells[:-2], line.lead + "*", line.cells[-1]]
                        line = line._replace(cells=cells, lead=line.lead + "*", highlighted=True)
                    lines.append(line)
            what = wording.subject(report.game, group, name)
            title = f"Wins for {what}" if is_win(group) else wording.title(report.game, name)
            note = "" if is_win(group) else f"Over {report.games:,} games each."
            found.append(Panel(title, note, _figure_headings(group), lines))
    return found


def _swept_card_panels(report: Sweep) -> list[Panel]:
    """For each card whose number is varied."""
    first = report.points[0]
    names = [entry_of(report.game, first.report.rules, key) for key in first.values]
    found = []
    for name in dict.fromkeys(filter(None, names)):
        lines = [
            card_line(row, point.title)
            for point in report.points
            for row in point.report.card_report
            if row.name == name
        ]
        if lines:
            found.append(card_panel(f"Drawing {name}", first.report.card_games, lines))
    return found


def _tuning_panel(report: Tuning) -> Panel:
    lines = [
        Line(
            one.title,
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
