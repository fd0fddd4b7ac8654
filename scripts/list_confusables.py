"""Rewrites engine/confusables.txt from ICU. It needs PyICU, such as Debian's python3-icu."""

import sys
import unicodedata
from collections import defaultdict
from pathlib import Path

import icu

FILE = Path(__file__).parents[1] / "src" / "standoff" / "engine" / "confusables.txt"


def main() -> None:
    skeleton, ignorable = icu.SpoofChecker().getSkeleton, icu.UnicodeSet("[:DI:]")
    taken_for = defaultdict(list)
    for char in map(chr, range(sys.maxunicode + 1)):
        category = unicodedata.category(char)
        if category in ("Cn", "Co", "Cs") or not unicodedata.is_normalized("NFD", char):
            continue
        if (prototype := "" if ignorable.contains(char) else skeleton(0, char)) != char:
            taken_for[prototype].append(char)
    notice = [line for line in FILE.read_text("ascii").splitlines() if line.startswith("#")]
    lines = [f"{codes(key)};{codes(''.join(chars))}" for key, chars in sorted(taken_for.items())]
    FILE.write_text("\n".join([*notice, *lines, ""]), "ascii")


def codes(text: str) -> str:
    return " ".join(f"{ord(char):X}" for char in text)


if __name__ == "__main__":
    main()
