"""Reading people's files, however their editor saved them."""

import codecs
import sys
from pathlib import Path

from standoff.engine.errors import SetupError

LARGEST_FILE = 4_000_000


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
    if len(data) > largest:
        raise SetupError(f"{path} is too large: the limit is {largest // 10**6} MB.")
    for encoding in _encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise SetupError(f"{path} is not a text file. Save it as plain text, in UTF-8.")


def _encodings(data: bytes) -> list[str]:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return ["utf-16"]
    if b"\0" in data[:2]:
        return ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    # What is not UTF-8 is nearly always from Windows, in a Western language.
    return ["utf-8-sig", "cp1252"]
