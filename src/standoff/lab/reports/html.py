"""A report as one HTML page that needs no script, server or other file."""

import re
from base64 import b64encode
from collections.abc import Callable
from importlib.resources import files

from standoff.lab.plans import Plan
from standoff.lab.reports import panels, wording
from standoff.lab.reports.layout import Line, Panel
from standoff.lab.reports.schema import AnyReport

Link = Callable[[Plan, int], str]
"""The address at which a plan's game of that number can be watched."""

_KIT = files("standoff") / "kit"


def html_report(
    report: AnyReport, link: Link | None = None, paths: dict[str, str] | None = None
) -> str:
    from jinja2 import Environment, PackageLoader, StrictUndefined

    from standoff.lab.reports.charts import charts

    # The page's own colours and type, so that a report always matches it.
    theme = (_KIT / "base.css").read_text("utf-8").partition(":root {")[2].partition("}")[0]
    colours = dict(re.findall(r"--([\w-]+): (#\w+);", theme))
    environment = Environment(
        loader=PackageLoader("standoff.lab.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template("report.html.jinja").render(
        report=report,
        theme=theme,
        charts=charts(report, colours),
        data_url=_data_url,
        bar_positions=_bar_positions,
        link=link,
        paths=paths or {},
        layout=panels,
        wording=wording,
    )


def _data_url(name: str) -> str:
    return "data:image/svg+xml;base64," + b64encode((_KIT / name).read_bytes()).decode()


def _bar_positions(panel: Panel, line: Line) -> list[str]:
    """Where a line's value and interval are drawn, as percentages of its chart's width."""
    assert line.bar is not None
    bars = [one.bar for one in panel.lines if one.bar] if panel.one_unit else [line.bar]
    scale = max(abs(end) for bar in bars for end in bar) or 1
    origin, width = (50, 48) if panel.of_changes else (0, 98)
    return [f"{origin + width * value / scale:.1f}%" for value in line.bar]
