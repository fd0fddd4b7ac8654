"""A report as one tidy CSV table. Seats count from 1, as people read them."""

import csv
import io

from standoff.lab.game_rows import cell
from standoff.lab.panels import figures, simulations
from standoff.lab.reports import AnyReport, Comparison, Difference, Sweep, Tuning
from standoff.lab.wording import rules_text

COLUMNS = (
    *("variant", "group", "name", "games", "wins", "value", "low", "high"),
    *("change", "change_low", "change_high", "significant", "games_needed"),
    *("game", "players", "rules", "bots", "seed", "version", "invented"),
)


def csv_report(report: AnyReport) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, COLUMNS, lineterminator="\n")
    writer.writeheader()

    def write(source: AnyReport, **cells: object) -> None:
        cells |= {"game": source.game, "players": source.players, "bots": ",".join(source.bots)}
        cells |= {"seed": source.seed, "version": source.version, "invented": source.invented}
        writer.writerow({column: cell(value) for column, value in cells.items()})

    for one in report.candidates if isinstance(report, Tuning) else []:
        write(report, variant=one.label, group="goal", name="miss", games=one.games, value=one.miss)
    for label, part in simulations(report).items():
        moved = {(row.group, row.name): row for row in _differences(report, label)}
        for group, rows in figures(part).items():
            for name, figure in rows.items():
                write(
                    part,
                    variant=label,
                    group=group,
                    name=int(name) + 1 if group == "seat" else name,
                    rules=rules_text(part.rules),
                    **figure._asdict(),
                    **_change(moved.get((group, name))),
                )
    return text.getvalue()


def _differences(report: AnyReport, label: str) -> list[Difference]:
    if isinstance(report, Tuning) and report.trial is not None:
        report = report.trial.comparison
    if isinstance(report, Sweep):
        return next(point.differences for point in report.points if point.label == label)
    return report.differences if isinstance(report, Comparison) and label == "changed" else []


def _change(row: Difference | None) -> dict[str, object]:
    if row is None:
        return {}
    return {
        "change": row.changed - row.base,
        "change_low": row.low,
        "change_high": row.high,
        "significant": int(row.significant),
        "games_needed": row.games_needed,
    }
