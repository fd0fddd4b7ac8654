"""The statements of every move, sent straight to the driver.

SQLAlchemy still writes the SQL. Running it through its `execute` cost more than the database did.
"""

from collections.abc import Callable, Sequence
from functools import cache
from operator import itemgetter
from typing import Any, NamedTuple

import sqlalchemy as sa

from standoff.storage.database import as_json

Values = dict[str, Any]


class _Prepared(NamedTuple):
    sql: str
    in_order: Callable[[Values], Sequence[Any]] | None
    """Lists the values, for a driver that does not take them by name."""
    converters: list[tuple[str, Callable[[Any], Any]]]


def run(db: sa.Connection, statement: sa.UpdateBase, rows: Sequence[Values]) -> int:
    """Runs it once for each row, and counts what changed.

    All have the same keys, and are converted in place.
    """
    sql, in_order, converters = _prepared(db.dialect.name, statement, tuple(rows[0]))
    for name, convert in converters:
        for row in rows:
            row[name] = convert(row[name])
    driver, cursor = db.dialect.loaded_dbapi, db.connection.cursor()
    try:
        cursor.executemany(sql, rows if in_order is None else list(map(in_order, rows)))
    except driver.Error as error:
        raise sa.exc.DBAPIError.instance(None, None, error, driver.Error) from None
    return cursor.rowcount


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
