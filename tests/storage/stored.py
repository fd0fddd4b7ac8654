"""The stored database of today's format, and plain ways to look into any other."""

import json
from pathlib import Path

import msgspec
import sqlalchemy as sa

from standoff.storage.database import disposing, engine_for, parse_location, read_only, writing
from standoff.storage.desk_state import Desk
from standoff.storage.schema import HEARTBEAT, METADATA

DATA = Path(__file__).parents[1] / "data"
TODAY = DATA / "database-0006.db"
KEPT = {table["label"]: table for table in json.loads(TODAY.with_suffix(".json").read_text())}
IDS = {label: table["id"] for label, table in KEPT.items()}

RENEWED = ("edition", "changed_at", "deadlines", "due_at")


def sql(db, query):
    with disposing(engine_for(parse_location(str(db)))) as engine, writing(engine) as connection:
        result = connection.execute(sa.text(query))
        return result.all() if result.returns_rows else None


def contents(db, ignoring=RENEWED):
    """Each table's rows by its id, read independently of the commands' own code."""
    found = {}
    with read_only(parse_location(str(db))) as connection:
        for part in (part for part in METADATA.sorted_tables if part is not HEARTBEAT):
            for row in connection.execute(part.select().order_by(*part.primary_key)).mappings():
                kept = {name: value for name, value in row.items() if name not in ignoring}
                if kept.get("desk"):  # which is written with keys that older ones lack
                    kept["desk"] = msgspec.convert(kept["desk"], Desk, str_keys=True)
                found.setdefault(row.get("table_id", row.get("id")), []).append(kept)
    return found


def listing(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}
