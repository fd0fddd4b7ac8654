import re
from dataclasses import fields
from pathlib import Path

import pytest

from standoff.engine.errors import SetupError
from standoff.tables.limits import OFF, Limits, read_limits


def test_limits_are_read_in_order_and_off_lifts_no_size():
    limits = read_limits(["tables=5, new_tables = 7 Spectators=OFF", "", "tables=6"])
    assert limits == Limits(tables=6, new_tables=7, spectators=OFF)
    lifted = read_limits(["requests=3 off", "sockets=9"])
    assert (lifted.requests, lifted.chat_lines, lifted.sockets) == (OFF, OFF, 9)
    assert (lifted.body_bytes, lifted.send_seconds) == (Limits.body_bytes, Limits.send_seconds)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("tabels=5", "Did you mean tables?"),
        ("=5", "They are body-bytes, "),
        ("tables", "A limit is NAME=NUMBER"),
        ("tables=10,000", "A limit is NAME=NUMBER"),
        *((f"tables={n}", "from 1 to") for n in ("", 0, -1, 1.5, "nan", "²", "9" * 5000)),
        ("nesting=off", "from 4 to 100, not"),
        ("name-length=33", "from 1 to 32, not"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_limit_is_refused_with_the_cause(text, message):
    with pytest.raises(SetupError, match=re.escape(message)):
        read_limits([text])


def test_the_docs_state_every_limit_with_its_value():
    page = (Path(__file__).parents[2] / "docs/reference/limits.md").read_text()
    stated = dict(re.findall(r"^\| `([a-z-]+)` \| ([\d,]+)", page, re.MULTILINE))
    assert stated == {one.name.replace("_", "-"): f"{one.default:,}" for one in fields(Limits)}
