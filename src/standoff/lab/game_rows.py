"""A CSV file with a row for each game, written as the games end."""

import csv
from itertools import islice
from pathlib import Path
from typing import TextIO

from standoff.lab.errors import LabError
from standoff.lab.recorder import Row


def cell(value: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")):
        return "'" + value
    return value


class GameRows:
    def __init__(self, path: Path, labels: list[str]) -> None:
        self._path = path
        self._labels = labels
        self._columns: list[str] = []
        self._file: TextIO | None = None

    def resume(self, games: int) -> None:
        """Keeps the rows of so many games. A killed run may have written some more."""
        try:
            if games:
                self._keep(games * len(self._labels), games)
            self._file = self._path.open("a" if games else "w", encoding="utf-8", newline="")
        except OSError as error:
            raise LabError(f"Cannot use {self._path} for the rows: {error.strerror}.") from None

    def _keep(self, rows: int, games: int) -> None:
        with self._path.open("r+b") as file:
            header = file.readline()
            size, kept, last = len(header), 0, b""
            for last in islice(file, rows):
                size, kept = size + len(last), kept + 1
            if kept < rows or not (last.startswith(b"%d," % games) and last.endswith(b"\n")):
                raise LabError(f"{self._path} lacks the rows of the {games:,} games played so far.")
            self._columns = next(csv.reader([header.decode("utf-8-sig", "replace")]))
            file.truncate(size)

    def write(self, games: list[list[Row]]) -> None:
        assert self._file is not None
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
                    writer.writerow([cell(row.get(column, "")) for column in self._columns])
            self._file.flush()
        except OSError as error:
            raise LabError(f"Cannot write {self._path}: {error.strerror}.") from None

    def close(self) -> None:
        if self._file is not None:
            self._file.close()
