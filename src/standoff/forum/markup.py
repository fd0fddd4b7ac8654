"""Strips BBCode, Markdown and pasted HTML from a text, and keeps its line numbers."""

import html
import re
from dataclasses import dataclass, field

from standoff.forum.errors import ForumError

QUOTED, STRUCK = "quoted", "struck out"
_COPIED = "taken for a quote, up to the next blank line"
_CUT = "taken for a quote whose heading is missing"
_SIGNED = "taken for a signature"
_LONGEST_SIGNATURE = 4

_EXCLUDING_TAGS = dict.fromkeys(("quote", "blockquote"), QUOTED)
_EXCLUDING_TAGS |= dict.fromkeys(("s", "strike", "del"), STRUCK)
_STYLES = (
    "b|i|u|colou?r|size|font|center|left|right|indent|code|icode|pre|tt|spoiler|ispoiler|details"
    "|url|user|mention|list|ul|ol|li|h[1-6]|hr|highlight|noparse|plain|em|strong|span|div|p|a"
    "|heading|summary"
)
# A name may hold brackets: [quote="[GM] Bob"].
_VALUE = r"""(?:"[^"\n]{0,200}+"|\[[^\[\]\n]{0,40}+\]|[^\[\]<>\n]){0,300}+"""
# Words alone are no attributes, or "<i wish>" would be a tag.
_ATTRIBUTES = rf"(?:(?:[=:]| [\w-]{{1,20}}+=){_VALUE}| ?/)?"
_EXCLUDING_TAG = re.compile(
    rf"[\[<](/?)({'|'.join(_EXCLUDING_TAGS)})(?:{_ATTRIBUTES}|(?<=quote) {_VALUE})[\]>]",
    re.IGNORECASE,
)
_STYLE_TAG = re.compile(rf"[\[<](/?)({_STYLES}){_ATTRIBUTES}[\]>]", re.IGNORECASE)
_TITLED = re.compile(r'\[(?:spoiler|details)="?([^\[\]"\n]{1,300}+)"?\]', re.IGNORECASE)
_REDDIT_SPOILER = re.compile(r">!([^\n]{1,500}?)!<")
_SPOILER = re.compile(
    r"^[ \t]*+(?:\[i?spoiler\]|\|\|)[^\[|]{1,500}+(?:\[/i?spoiler\]|\|\|)[ \t]*+$",
    re.IGNORECASE | re.MULTILINE,
)
_ONE_WORD_HEADING = re.compile(
    r"^(?:#{1,6} \w{1,10}+$|[\[<](?:heading(?:=[1-6])?|h[1-6])[\]>]\w{1,10}+(?=[\[<]/h))",
    re.IGNORECASE | re.MULTILINE,
)
_HIDING_STYLE = re.compile("line-through|display: ?none", re.IGNORECASE)
_REDDIT_USER = re.compile(r"(?<![\w/])/?u/(?=\S)")
_TILDES = re.compile(r"~~((?:[^~\n]|~(?!~)|\n(?!\n))++)~~")
_OVERSTRUCK = re.compile(r"(?:[^\n\u0335\u0336][\u0335\u0336])++")
_QUOTE_MARK = re.compile(r"\s*+>(?![:;._<])")
# What a browser leaves of a quote when the page is copied.
_WHO, _WHEN = r"[^\s,!?]{1,34}(?: [A-Z]\w{0,20})?", r"[\w ,:/.\u2191-]{0,50}"
_QUOTE_HEADING = re.compile(
    rf"\s*+(?:(?i:quote from:?|originally posted by) {_WHO}(?: on {_WHEN})?"
    rf"|(?:On {_WHEN} )?(?!I ){_WHO} (?:wrote|said):(?: ?\u2191|(?=.*[0-9]:[0-9]){_WHEN})?)\s*+"
)
_QUOTE_END = re.compile(r"\s*+click to (?:expand|shrink)(?:\.\.\.|\u2026)?\s*+", re.IGNORECASE)
_SIGNATURE = re.compile(r"\n(?:--|_{8,}+)[ \t]*+(?=\n)")
_FENCE = re.compile(r"^[ \t]*+(?:`{3,}+|~{3,}+)\w*+[ \t]*+$", re.MULTILINE)
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,20}m")
_ESCAPED = re.compile(r"\\([!-/:-@\[-`{-~])")
_ENTITY = re.compile(r"&(?:[a-z]{2,6}|#[0-9]{2,4}|#x[0-9a-f]{2,3});", re.IGNORECASE)
_BOLD = re.compile(r"(\*\*|__)([^\n*_]{1,300}+)\1")
_LINK = re.compile(r"\[([^\[\]\n]{1,200}+)\]\(https?://[^()\s]{1,500}+\)")
_NOISE = re.compile(
    r"https?://\S++|\[(img|attach)\b[^\[\]\n]{0,300}+\][^\[\n]{0,500}+\[/\1\]"
    r"|^last edited: (?:\w{3,6}day|today|\w{3} [0-9]{1,2}, [0-9]{4})(?: at [0-9:]++ ?[ap]m)?$"
    r"|^view attachment [0-9]++$|`++|\|\||(?<!\w)_++|(?<!_)_++(?!\w)",
    re.IGNORECASE | re.MULTILINE,
)
_LIST_ITEM = re.compile(r"\[\*\]|<br ?/?>", re.IGNORECASE)


@dataclass
class Stripped:
    text: str
    aside: list[tuple[int, str, str]] = field(default_factory=list)
    """Text that is not the author's: its line, the text, and QUOTED or STRUCK."""
    unsure: list[tuple[int, str, str]] = field(default_factory=list)
    """The same for what is only guessed to be: a signature, or lines under "Ann wrote:"."""
    prefixed: set[int] = field(default_factory=set)
    """The lines that are quoted by a ">"."""
    spoilers: set[int] = field(default_factory=set)
    """The lines that are wholly in a spoiler."""


def without_fences(text: str) -> str:
    return _FENCE.sub("", "\n".join(_COLOUR_CODE.sub("", text).splitlines()))


def strip_post(text: str) -> Stripped:
    found = _excluded(_REDDIT_SPOILER.sub(r"[spoiler]\1[/spoiler]", text))
    _drop_copied_quotes(found, text.splitlines())
    _drop_signature(found)
    line, at = 1, 0
    for spoiler in _SPOILER.finditer(found.text):
        line, at = line + found.text.count("\n", at, spoiler.start()), spoiler.start()
        found.spoilers.update(range(line, line + spoiler[0].count("\n") + 1))
    text = _ONE_WORD_HEADING.sub(r"\g<0>:", _TITLED.sub(r"\1: ", found.text))
    text = _STYLE_TAG.sub(_unless_it_hides, _LIST_ITEM.sub("; ", _LINK.sub(r"\1", text)))
    text = _REDDIT_USER.sub("@", _NOISE.sub("", _unescaped(text)))
    # A lone star stays, since "*Beer" may correct the line above it.
    lines = (line if line.count("*") == 1 else line.replace("*", "") for line in text.split("\n"))
    found.text = "\n".join(lines)
    return found


def _unless_it_hides(tag: re.Match[str]) -> str:
    """A tag that hides text is kept, which makes the post doubtful."""
    return tag[0] if _HIDING_STYLE.search(tag[0]) else ""


def strip_roster(text: str, *, keep_quotes: bool = False) -> str:
    """Gentler than `strip_post`, since names are not known yet: only markup in pairs goes."""
    if keep_quotes:
        lines = (line.lstrip("> ") for line in text.splitlines())
        text = _EXCLUDING_TAG.sub(
            lambda tag: "" if _EXCLUDING_TAGS[tag[2].lower()] == QUOTED else tag[0],
            "\n".join(lines),
        )
    text = _excluded(text, lenient=True).text
    closed = {tag[2].lower() for tag in _STYLE_TAG.finditer(text) if tag[1]}
    text = _STYLE_TAG.sub(lambda tag: "" if tag[2].lower() in closed else tag[0], text)
    text = _BOLD.sub(r"\2", _LIST_ITEM.sub("", text))
    return _unescaped(re.sub(r"(?m)^#{1,6} |^`++|(?<!`)`++$", "", text))


def _unescaped(text: str) -> str:
    text = _ENTITY.sub(lambda entity: " ".join(html.unescape(entity[0]).splitlines()), text)
    return _ESCAPED.sub(r"\1", text)


def _excluded(text: str, *, lenient: bool = False) -> Stripped:
    found = Stripped(without_fences(text))
    _cut_spans(found, _tagged(found.text, lenient))
    lines = found.text.split("\n")
    to_the_end = False
    for index, line in enumerate(lines):
        to_the_end = to_the_end or line.startswith(">>> ")
        if line.strip() and (to_the_end or _QUOTE_MARK.match(line)):
            found.aside.append((index + 1, line.lstrip("> \t"), QUOTED))
            found.prefixed.add(index + 1)
            lines[index] = ""
    found.text = "\n".join(lines)
    for pattern in [_TILDES] if text.isascii() else [_TILDES, _OVERSTRUCK]:
        _cut_spans(found, [(*span.span(), STRUCK) for span in pattern.finditer(found.text)])
    return found


def _tagged(text: str, lenient: bool) -> list[tuple[int, int, str]]:
    """The outermost quotes and strikes. An unpaired tag is an error, unless `lenient`."""
    spans: list[tuple[int, int, str]] = []
    opener, depth = None, 0
    for tag in _EXCLUDING_TAG.finditer(text):
        if opener is None and tag[1]:
            if not lenient:
                raise _unpaired(text, tag, "closes nothing")
        elif opener is None:
            opener, depth = tag, 1
        elif tag[2].lower() == opener[2].lower():
            depth += -1 if tag[1] else 1
            if depth == 0:
                spans.append((opener.start(), tag.end(), _EXCLUDING_TAGS[tag[2].lower()]))
                opener = None
    if opener is not None and not lenient:
        raise _unpaired(text, opener, "is never closed")
    return spans


def _unpaired(text: str, tag: re.Match[str], fault: str) -> ForumError:
    line = text.count("\n", 0, tag.start()) + 1
    return ForumError(
        f"The {tag[2].lower()} tag on line {line} {fault}, so it is not clear which words count. "
        "Add its partner, or take it out."
    )


def _cut_spans(found: Stripped, spans: list[tuple[int, int, str]]) -> None:
    text, kept, start, line = found.text, [], 0, 1
    for begin, end, why in spans:
        line += text.count("\n", start, begin)
        inside = _EXCLUDING_TAG.sub(" ", text[begin:end]).strip("~").split("\n")
        found.aside += [(line + at, part, why) for at, part in enumerate(inside) if part.strip()]
        kept += [text[start:begin], " " + "\n" * (len(inside) - 1)]
        start, line = end, line + len(inside) - 1
    found.text = "".join(kept) + text[start:]


def _drop_copied_quotes(found: Stripped, original: list[str]) -> None:
    """Such a quote runs to XenForo's "Click to expand...", or is taken to end at a blank line."""
    lines = found.text.split("\n")
    marked = {line for line, _, _ in found.aside}
    headings = {index for index, line in enumerate(lines) if _QUOTE_HEADING.fullmatch(line)}
    _drop_expandable(found, lines, headings)
    inside = False
    for index, line in enumerate(lines[: len(original)]):
        if index + 1 in marked or not original[index].strip() or not line:
            inside = False
        elif index in headings and _heads_something(index, original, marked):
            found.aside.append((index + 1, line, QUOTED))
            lines[index], inside = "", True
        elif inside:
            found.unsure.append((index + 1, line, _COPIED))
            lines[index] = ""
    found.text = "\n".join(lines)


def _drop_expandable(found: Stripped, lines: list[str], headings: set[int]) -> None:
    """Blanks them in `lines`. They nest, and one with no heading may begin anywhere above."""
    kept: list[int] = []
    starts: list[int] = []  # of the open quotes, as places in `kept`
    for index, line in enumerate(lines):
        if _QUOTE_END.fullmatch(line):
            into, why = (found.aside, QUOTED) if starts else (found.unsure, _CUT)
            start = starts.pop() if starts else 0
            for at in kept[start:]:
                into.append((at + 1, lines[at], why))
                lines[at] = ""
            del kept[start:]
            lines[index] = ""
        elif line.strip():
            if index in headings:
                starts.append(len(kept))
            kept.append(index)


def _heads_something(index: int, original: list[str], marked: set[int]) -> bool:
    """If not, the heading stays in the post, since the quote may lie beyond a blank line."""
    return any(line.strip() for line in original[index + 1 : index + 2]) or index + 3 in marked


def _drop_signature(found: Stripped) -> None:
    """It is the few lines under a lone "--" or row of underscores."""
    marks = list(_SIGNATURE.finditer(found.text))
    if len(marks) != 1:
        return
    above, below = found.text[: marks[0].start()], found.text[marks[0].end() :]
    lines = list(enumerate(below.split("\n"), above.count("\n") + 2))
    signed = [(number, line, _SIGNED) for number, line in lines if line.strip()]
    if above.strip() and len(signed) <= _LONGEST_SIGNATURE:
        found.text = above
        found.unsure += signed
