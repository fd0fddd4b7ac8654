"""The report's larger charts, as SVG text. Importing this loads Matplotlib."""

import io
import re
import unicodedata
import warnings
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from standoff.lab.house_rules import setting_in, value_words
from standoff.lab.reports.panels import figures, simulations
from standoff.lab.reports.schema import AnyReport, Report, Sweep
from standoff.lab.reports.wording import (
    is_win,
    row_name,
    section_title,
    subject,
)
from standoff.lab.stats.sheet import METRICS

MOST_LINES = 7
MOST_TICKS = 8
WIDEST_LINE = 44
WIDEST_LABEL = 18
"""In Latin letters. The tables have each name in full."""
_MARKERS = "os^Dv<>"  # so that lines differ by more than colour


class Chart(NamedTuple):
    title: str
    svg: str


def charts(report: AnyReport, colours: Mapping[str, str]) -> list[Chart]:
    palette = [colours[name] for name in ("blue", "red", "felt", "rim", "ink")]
    palette += ["#7a3f8f", "#b8650f"]
    style = {
        "svg.fonttype": "none",
        "text.parse_math": False,
        "text.usetex": False,
        "font.size": 11,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "legend.frameon": False,
        "axes.edgecolor": colours["rim"],
        "grid.color": colours["paper-dark"],
        **dict.fromkeys(
            ("text.color", "axes.labelcolor", "xtick.color", "ytick.color"), colours["faded"]
        ),
    }
    with rc_context(style), warnings.catch_warnings():  # type: ignore[arg-type]
        # The browser draws the text, with its own fonts.
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not")
        if isinstance(report, Sweep):
            return list(_trends(report, palette))
        parts = simulations(report)
        return [_lengths(parts, palette)] if parts else []


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in text)


def _shortened(text: str, width: int = WIDEST_LABEL) -> str:
    """Its middle goes, since names often differ only at the end."""
    start, end = text[: len(text) // 2], text[len(text) // 2 :]
    while _width(text) > width:
        start, end = (start[:-1], end) if len(start) > len(end) else (start, end[1:])
        text = f"{start}…{end}"
    return text


def _axes() -> Axes:
    axes = Figure(figsize=(4.4, 3.1), layout="constrained").subplots()
    axes.grid(axis="y")
    axes.set_axisbelow(True)
    return axes


def _chart(title: str, axes: Axes) -> Chart:
    figure, text = axes.figure, io.StringIO()
    assert isinstance(figure, Figure)
    handles, labels = axes.get_legend_handles_labels()
    if len(labels) > 1:
        columns = min(4, WIDEST_LINE // (4 + max(map(_width, labels))))
        figure.legend(
            handles,
            labels,
            loc="outside upper center",
            ncols=columns,
            columnspacing=1,
            handlelength=1.4,
        )
    blank = dict.fromkeys(("Creator", "Date", "Format", "Type"))
    with rc_context({"svg.hashsalt": title}):
        figure.savefig(text, format="svg", transparent=True, metadata=blank)
    svg = text.getvalue()
    # A page holds several charts, and Matplotlib gives the groups in each the same ids.
    return Chart(title, re.sub(r'<g id="[^"]*"', "<g", svg[svg.index("<svg") :]))


def _lengths(parts: dict[str, Report], palette: list[str]) -> Chart:
    axes, widths = _axes(), [part.length.bin_width for part in parts.values()]
    width = max(widths)
    if any(width % other for other in widths):
        width *= 2  # bins of 2 and of 5 meet at 10
    for colour, (label, part) in zip(palette, parts.items(), strict=False):
        bins: Counter[int] = Counter()
        for start, games in part.length.bins.items():
            bins[start // width] += games
        shares = [bins[at] / part.games for at in range(max(bins) + 1)]
        edges = [at * width for at in range(len(shares) + 1)]
        axes.stairs(shares, edges, fill=True, color=colour, alpha=0.35)
        axes.stairs(shares, edges, color=colour, linewidth=1.5, label=label)
    axes.set_xlabel("Decisions in a game")
    axes.set_xlim(left=0)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    return _chart("How long games last", axes)


def _trends(report: Sweep, palette: list[str]) -> Iterator[Chart]:
    numbers = [figures(point.report) for point in report.points]
    game, first = report.game, report.points[0]
    among = {
        key: list(dict.fromkeys(point.values[key] for point in report.points))
        for key in first.values
    }
    ticks = [
        _shortened(", ".join(value_words(game, k, v, among[k]) for k, v in point.values.items()))
        for point in report.points
    ]
    varied = ", ".join(setting_in(game, first.report.rules, key).title for key in first.values)
    for group, rows in numbers[0].items():
        names = ["decisions"] if group == METRICS else list(rows)
        if group != METRICS and not (is_win(group) and 1 < len(names) <= MOST_LINES):
            continue
        axes = _axes()
        for colour, marker, name in zip(palette, _MARKERS, names, strict=False):
            known = {at: n[group][name] for at, n in enumerate(numbers) if name in n.get(group, ())}
            values, lows, highs, *_ = zip(*known.values(), strict=True)
            label = (
                subject(report.game, group, name)
                if group == "seat"
                else row_name(report.game, group, name)
            )
            # Matplotlib leaves a label that starts with an underscore out of the legend.
            label = re.sub("^_", " _", _shortened(label))
            axes.plot(list(known), values, color=colour, marker=marker, markersize=4, label=label)
            axes.fill_between(list(known), lows, highs, color=colour, alpha=0.15, linewidth=0)
        every = -(-len(ticks) // MOST_TICKS)
        slanted = sum(map(_width, ticks[::every])) > 36
        axes.set_xticks(range(0, len(ticks), every), ticks[::every], rotation=30 * slanted)
        axes.set_xlabel(_shortened(varied, WIDEST_LINE))
        if is_win(group):
            axes.yaxis.set_major_formatter(PercentFormatter(1))
        yield _chart(
            section_title(report.game, group) if is_win(group) else "Decisions in a game", axes
        )
