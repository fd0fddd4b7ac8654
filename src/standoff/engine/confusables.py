"""Detects confusable names (homoglyphs), by the skeletons of Unicode's UTS #39."""

from functools import cache, lru_cache
from importlib.resources import files
from unicodedata import normalize

# These draw as a space, though Unicode calls none of them one.
_BLANKS = dict.fromkeys(map(ord, "\u115f\u1160\u2800\u3164\uffa0"), " ")


def look_alike(one: str, other: str) -> bool:
    return any(
        mine == theirs for mine, theirs in zip(_skeletons(one), _skeletons(other), strict=True)
    )


def is_blank(text: str) -> bool:
    return not _skeleton(text)


@lru_cache(maxsize=1024)
def _skeletons(name: str) -> tuple[str, str, str]:
    """As written, case-folded, and case-folded once other scripts are read as Latin.

    An I is an l only as written, or Ian and Lan would look alike.
    """
    latin = "".join(char if char.isascii() else _skeleton(char) or char for char in name)
    return _skeleton(name), _skeleton(name.casefold()), _skeleton(latin.casefold())


def _skeleton(text: str) -> str:
    # The second pass is for wide and styled letters, which the table has only some of.
    for form in "NFD", "NFKD":
        text = normalize(form, text).translate(_prototypes())
    return " ".join(normalize("NFD", text).split())


@cache
def _prototypes() -> dict[int, str]:
    table: dict[int, str] = {}
    for line in files("standoff.engine").joinpath("confusables.txt").read_text().splitlines():
        if not line.startswith("#"):
            prototype, others = ([int(code, 16) for code in f.split()] for f in line.split(";"))
            table |= dict.fromkeys(others, "".join(map(chr, prototype)))
    return table | _BLANKS
