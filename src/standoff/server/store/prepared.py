"""The statements of every move, sent straight to the driver.

SQLAlchemy still writes the SQL. Running it through its `execute` cost more than the database did.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

import sqlalchemy as sa

from standoff.server.database import as_json

Values = dict[str, Any]


class _Prepared(NamedTuple):
    sql: str
    order: Sequence[str] | None
    """Of the values, for a driver that does not take them by name."""
    converters: list[tuple[str, Callable[[Any], Any]]]


def run(db: sa.Connection, statement: sa.UpdateBase, rows: Sequence[Values]) -> None:
    """Runs it once for each row. All have the same keys, and are converted in place."""
    sql, order, converters = _prepared(db.dialect.name, statement, tuple(rows[0]))
    for row in rows:
        for name, convert in converters:
            row[name] = convert(row[name])
    given = rows if order is None else [tuple(map(row.__getitem__, order)) for row in rows]
    driver = db.dialect.loaded_dbapi
    try:
        db.connection.cursor().executemany(sql, given)
    except driver.Error as error:
        raise sa.exc.DBAPIError.instance(None, None, error, driver.Error) from None


@cache
def _prepared(database: str, statement: sa.UpdateBase, names: tuple[str, ...]) -> _Prepared:
    is_sqlite = database == "sqlite"
    dialect = sa.make_url("sqlite://" if is_sqlite else "postgresql+psycopg://").get_dialect()()
    compiled = statement.compile(dialect=dialect, column_keys=list(names), for_executemany=True)
    converters: list[tuple[str, Callable[[Any], Any]]] = []
    for name in names:
        kind = compiled.binds[name].type
        if isinstance(kind, sa.JSON):
            converters.append((name, _json_or_null if kind.none_as_null else as_json))
        elif isinstance(kind, sa.Text) and not is_sqlite:
            converters.append((name, _without_nul))
    return _Prepared(compiled.string, compiled.positiontup, converters)


def _json_or_null(value: object) -> str | None:
    return None if value is None else as_json(value)


def _without_nul(text: str | None) -> str | None:
    """A pasted text may have one, and PostgreSQL's text cannot."""
    return text and text.replace("\0", "\ufffd")
