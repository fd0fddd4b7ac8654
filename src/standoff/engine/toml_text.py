"""Parses untrusted, hand-written TOML, in time and memory that are linear in its length."""

import re
import tomllib
from typing import Any

from standoff.engine.errors import SetupError

MOST_KEY_PARTS = 8
"""tomllib takes time and memory by the square of a dotted key's parts."""

# A closing quote is optional, so that nothing is scanned twice. tomllib reports a missing one.
_PART = re.compile(r"""[A-Za-z0-9_-]++|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?""")
_TOKEN = re.compile(
    r"#.*"
    r"|(?P<section>^[ \t]*+\[[A-Za-z_]++\.)(?P<name>[^\[\]\"'\\.\n\u201c-\u201e][^\[\]\"\\.\n]*+)]"
    r'|"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{0,5}'
    r"|'''(?:[^']|'(?!''))*+'{0,5}"
    rf"|(?P<key>(?:{_PART.pattern})(?:[^\S\n]*+\.[^\S\n]*+(?:{_PART.pattern}))*+)"
    r"|(?P<flag>=[ \t]*+(?i:true|false)\b)"
    r"|(?P<fence>^[^\S\n]*+(?:```|~~~).*)"
    r"|(?P<space>[^\S\n \t]|[\u200b\ufeff])"
    r"|(?P<curly>[\u2018\u2019\u201c-\u201e])",
    re.MULTILINE,
)

# What the line of a syntax error may show, and the advice for it.
_SLIPS = (
    (r"=[ \t]*+[0-9]{1,3},[0-9]{3}\b", "Write a number without commas."),
    (r"\{[^{}]*+$", "Keep all from { to } on one line."),
    (
        r"""^\s*+\[[^\]"'=]*?[^\]"'=A-Za-z0-9_.\[-]""",
        'Put a name in quotation marks, as in [cards."Dr. Who"].',
    ),
)


def parse_toml(text: str, what: str) -> dict[str, Any]:
    """`what` begins a sentence: "The scenario file"."""

    def normalize(token: re.Match[str]) -> str:
        """Outside strings, quotes a heading's name, and undoes `True` and what a web page adds."""
        if token["name"]:
            return f'{token["section"]}"{token["name"].strip()}"]'
        if token["flag"]:
            return token[0].lower()
        if token["curly"]:
            problem = 'a curly quotation mark. Use a straight one, "'
        elif token["key"] and len(_PART.findall(token["key"])) > MOST_KEY_PARTS:
            problem = f"a key of more than {MOST_KEY_PARTS} dotted parts"
        else:
            return " " if token["fence"] or token["space"] else token[0]
        line = token.string.count("\n", 0, token.start()) + 1
        raise SetupError(f"{what} cannot be read: line {line} has {problem}.")

    normalized = _TOKEN.sub(normalize, re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff")))
    try:
        return tomllib.loads(normalized)
    except RecursionError:
        raise SetupError(f"{what} is nested too deeply.") from None
    except ValueError as error:  # a number too long is a bare ValueError
        at = re.search(r"at line (\d+)", str(error))
        line = normalized.split("\n")[int(at[1]) - 1] if at else ""
        advice = next((f" {text}" for slip, text in _SLIPS if re.search(slip, line)), "")
        raise SetupError(f"{what} is not valid TOML: {error}.{advice}") from None
