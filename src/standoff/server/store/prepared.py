"""The statements of every move, sent straight to the driver.

SQLAlchemy still writes the SQL. Running it through its `execute` cost more than the database did.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from operator import itemgetter
from typing import Any, NamedTuple

import sqlalchemy as sa

from standoff.server.database import as_json

Values = dict[str, Any]
_Statement = sa.UpdateBase | sa.Select[Any]


class _Prepared(NamedTuple):
    sql: str
    in_order: Callable[[Values], Sequence[Any]] | None
    """Lists the values, for a driver that does not take them by name."""
    converters: list[tuple[str, Callable[[Any], Any]]]


def run(db: sa.Connection, statement: sa.UpdateBase, rows: Sequence[Values]) -> None:
    """Runs it once for each row. All have the same keys, and are converted in place."""
    sql, given = _bound(db, statement, rows)
    with _cursor(db) as cursor:
        cursor.executemany(sql, given)


def first_rows(db: sa.Connection, query: sa.Select[Any], rows: Sequence[Values]) -> list[Any]:
    """Asks once for each row, and gives the first answer of each that has any."""
    sql, given = _bound(db, query, rows)
    with _cursor(db) as cursor:
        return [found for values in given for found in cursor.execute(sql, values).fetchall()[:1]]


@contextmanager
def _cursor(db: sa.Connection) -> Iterator[Any]:
    driver = db.dialect.loaded_dbapi
    try:
        yield db.connection.cursor()
    except driver.Error as error:
        raise sa.exc.DBAPIError.instance(None, None, error, driver.Error) from None


def _bound(
    db: sa.Connection, statement: _Statement, rows: Sequence[Values]
) -> tuple[str, Sequence[Any]]:
    sql, in_order, converters = _prepared(db.dialect.name, statement, tuple(rows[0]))
    for name, convert in converters:
        for row in rows:
            row[name] = convert(row[name])
    return sql, rows if in_order is None else list(map(in_order, rows))


@cache
def _prepared(database: str, statement: _Statement, names: tuple[str, ...]) -> _Prepared:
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
    return _Prepared(compiled.string, _getter(compiled.positiontup), converters)


def _getter(order: Sequence[str] | None) -> Callable[[Values], Sequence[Any]] | None:
    if order is None:
        return None
    return itemgetter(*order) if len(order) > 1 else lambda row: [row[name] for name in order]


def _json_or_null(value: object) -> str | None:
    return None if value is None else as_json(value)


def _without_nul(text: str | None) -> str | None:
    """A pasted text may have one, and PostgreSQL's text cannot."""
    return text and text.replace("\0", "\ufffd")
