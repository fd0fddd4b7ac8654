"""CSV files: a report as one tidy table, and a row for each game. Seats count from 1."""

import csv
import io
from itertools import islice
from pathlib import Path

from standoff.lab.errors import LabError
from standoff.lab.reports.card_panels import finding_words
from standoff.lab.reports.panels import Figure, figures, simulations
from standoff.lab.reports.schema import AnyReport, Comparison, Difference, Sweep, Tuning
from standoff.lab.reports.wording import rules_text

COLUMNS = (
    *("variant", "group", "name", "games", "wins", "value", "low", "high"),
    *("change", "change_low", "change_high", "significant", "games_needed"),
    *("game", "players", "rules", "bots", "seed", "version", "invented", "finding"),
)


def csv_report(report: AnyReport) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, COLUMNS, lineterminator="\n")
    writer.writeheader()

    def write(source: AnyReport, **cells: object) -> None:
        cells |= {"game": source.game, "players": source.players, "bots": ",".join(source.bots)}
        cells |= {"seed": source.seed, "version": source.version, "invented": source.invented}
        writer.writerow({column: _escape_formula(value) for column, value in cells.items()})

    for one in report.candidates if isinstance(report, Tuning) else []:
        write(report, variant=one.label, group="goal", name="miss", games=one.games, value=one.miss)
    for label, part in simulations(report).items():
        rules = rules_text(part.game, part.rules)
        changes = {
            (row.group, row.name): {
                "change": row.changed - row.base,
                "change_low": row.low,
                "change_high": row.high,
                "significant": int(row.significant),
                "games_needed": row.games_needed,
            }
            for row in _differences(report, label)
        }
        for group, rows in figures(part).items():
            for name, figure in rows.items():
                write(
                    part,
                    variant=label,
                    group=group,
                    name=int(name) + 1 if group == "seat" else name,
                    rules=rules,
                    **figure._asdict(),
                    **changes.get((group, name), {}),
                )
        for card in part.card_report:
            for group in "drawn", "played", "per_draw", "effect":
                if (mean := getattr(card, group)) is not None:
                    write(
                        part,
                        variant=label,
                        group=f"card_{group}",
                        name=card.name,
                        rules=rules,
                        finding=finding_words(card),
                        **Figure(mean.mean, mean.low, mean.high, part.card_games)._asdict(),
                    )
    return text.getvalue()


def _differences(report: AnyReport, label: str) -> list[Difference]:
    if isinstance(report, Tuning) and report.trial is not None:
        report = report.trial.comparison
    if isinstance(report, Sweep):
        return next(point.differences for point in report.points if point.label == label)
    return report.differences if isinstance(report, Comparison) and label == "changed" else []


def _escape_formula(value: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")):
        return "'" + value
    return value


class GameRows:
    """A CSV file with a row for each game, written as the games end."""

    def __init__(self, path: Path, labels: list[str], games: int) -> None:
        """Keeps the rows of the first `games` games. A killed run may have written more."""
        self._path = path
        self._labels = labels
        self._columns: list[str] = []
        try:
            if games:
                self._truncate(games * len(labels), games)
            self._file = path.open("a" if games else "w", encoding="utf-8", newline="")
        except OSError as error:
            raise LabError(f"Cannot use {path} for the rows: {error.strerror}.") from None

    def _truncate(self, rows: int, games: int) -> None:
        with self._path.open("r+b") as file:
            header = file.readline()
            size, kept, last = len(header), 0, b""
            for last in islice(file, rows):
                size, kept = size + len(last), kept + 1
            if kept < rows or not (last.startswith(b"%d," % games) and last.endswith(b"\n")):
                raise LabError(f"{self._path} lacks the rows of the {games:,} games played so far.")
            self._columns = next(csv.reader([header.decode("utf-8-sig", "replace")]))
            file.truncate(size)

    def write(self, games: list[list[dict[str, object]]]) -> None:
        writer = csv.writer(self._file)
        try:
            if not self._columns:
                variant = ["variant"] if len(self._labels) > 1 else []
                found = [column for row in games[0] for column in row]
                self._columns = list(dict.fromkeys(["number", *variant, *found]))
                writer.writerow(self._columns)
            for rows in games:
                for label, row in zip(self._labels, rows, strict=True):
                    row["variant"] = label
                    writer.writerow(
                        [_escape_formula(row.get(column, "")) for column in self._columns]
                    )
            self._file.flush()
        except OSError as error:
            raise LabError(f"Cannot write {self._path}: {error.strerror}.") from None

    def close(self) -> None:
        self._file.close()
