"""Reading people's text files."""

import os
import sys
from pathlib import Path

import webencodings

from standoff.engine.errors import SetupError
from standoff.engine.wording import quoted

LARGEST_FILE = 4_000_000
ENCODING = "STANDOFF_ENCODING"


def read_text(path: Path, largest: int = LARGEST_FILE) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(largest + 1)
    except OSError as error:
        raise SetupError(f"Cannot read {path}: {error.strerror}.") from None
    return _decoded(data, path, largest)


def read_input() -> str:
    return _decoded(sys.stdin.buffer.read(LARGEST_FILE + 1), "The input", LARGEST_FILE)


def _decoded(data: bytes, path: Path | str, largest: int) -> str:
    """Nothing is guessed: the same bytes are Russian in one code page, and French in another."""
    if len(data) > largest:
        raise SetupError(f"{path} is too large: the limit is {largest // 10**6} MB.")
    encoding = os.environ.get(ENCODING) or "UTF-8"
    unreadable = f"{path} is not a text file, or is in another encoding"
    advice = f"Save it as plain text in UTF-8, or set {ENCODING} to its own, such as windows-1252."
    try:
        text, _ = webencodings.decode(data, encoding, "strict")  # a byte order mark comes first
    except LookupError:
        raise SetupError(f"{ENCODING} names no encoding: {quoted(encoding)}.") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise SetupError(f"{unreadable} (line {line}). {advice}") from None
    if "\0" in text:
        raise SetupError(f"{unreadable}. {advice}")
    return text.replace("\r\n", "\n").replace("\r", "\n")
