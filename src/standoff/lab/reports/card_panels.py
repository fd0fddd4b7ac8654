"""The report on each card, as tables."""

from itertools import groupby

from standoff.lab.house_rules import MAIN_SECTION
from standoff.lab.reports.layout import Line, Panel
from standoff.lab.reports.schema import CardRow, Metric, Report
from standoff.lab.reports.wording import format_change, format_interval, format_value

_HEADINGS = ["Drawn", "Played", "Per draw", "Effect", "Finding"]


def card_panels(report: Report, suffix: str = "") -> list[Panel]:
    return [
        card_panel(
            ("Each card" if section == MAIN_SECTION else section.replace("_", " ").capitalize())
            + suffix,
            report.card_games,
            [card_line(row, row.name) for row in rows],
        )
        for section, rows in groupby(report.card_report, lambda row: row.section)
    ]


def card_panel(title: str, games: int, lines: list[Line]) -> Panel:
    """Leaves out a column that is empty."""
    kept = [at for at in range(len(_HEADINGS)) if any(line.cells[at] for line in lines)]
    lines = [line._replace(cells=[line.cells[at] for at in kept]) for line in lines]
    note = (
        f"Draws and plays are for one game, over {games:,}. The effect is on the drawer's chance "
        "of winning, in points, against an average draw. Each interval is 95% alone; a finding "
        "allows for all the cards compared."
    )
    return Panel(title, note, [_HEADINGS[at] for at in kept], lines, of_changes=True)


def finding_words(row: CardRow) -> str:
    words = [row.finding, row.never_played and "never played", not row.draws and "never drawn"]
    return ", ".join(word for word in words if word)


def card_line(row: CardRow, label: str) -> Line:
    counts = {"drawn": row.drawn, "played": row.played, "per draw": row.per_draw}
    cells = [_with_margin(mean) for mean in counts.values()]
    details = [
        f"{what} {format_value(mean.mean, False)} ({format_interval(mean.low, mean.high, False)})"
        for what, mean in counts.items()
        if mean is not None
    ]
    size = margin = span = ""
    bar, finding = None, finding_words(row)
    if effect := row.effect:
        size, margin = format_change(effect.mean, True), f" ±{100 * _margin(effect):.1f}"
        span = f"{format_change(effect.low, True)} to {format_change(effect.high, True)}"
        bar = effect.mean, effect.low, effect.high
    return Line(
        label,
        [*cells, size + margin, finding],
        size,
        " · ".join(filter(None, [*details, span])),
        bar,
        highlighted=row.finding is not None,
        badge=finding,
    )


def _margin(mean: Metric) -> float:
    """The interval's longer side."""
    return max(mean.high - mean.mean, mean.mean - mean.low)


def _with_margin(mean: Metric | None) -> str:
    if mean is None:
        return ""
    return f"{format_value(mean.mean, False)} ±{format_value(_margin(mean), False)}"
