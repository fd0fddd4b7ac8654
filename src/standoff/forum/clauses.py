"""English, whatever the game: where a sentence splits, and whether a clause is meant."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass


def pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_TYPESET = str.maketrans(
    dict.fromkeys("\u2018\u2019\u02bc\u00b4", "'")
    | dict.fromkeys("\u201c\u201d\u201e\u00ab\u00bb", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2212", "-")
    | {"\u2026": "...", "\u00d7": "x", "\u2192": " - ", "\uff0c": ",", "\u3002": ". "}
)
_EM_DASH = re.compile("\u2014(?!1)|--++>?|[-=]>")
_FACE = re.compile(
    "[\u2600-\u265f\u2668-\u27bf\ufe0f\u200d\U0001f000-\U0001faff]++|:[a-z_]{2,30}+:"
    r"|(?<!\S)(?:>?[:;=]-?[()DPp/|3]|[xX]D|\^\^|<3)(?![^\s.,!])"
)
_SIGN = re.compile(r"[-:;=^<]|[xX]D")
_ASIDE_FIRST = pattern(r"^(?:instead of|rather than|since|as) [^,.;]{1,60}?(?= I(?:'ll)? )")
_LIST_MARK = re.compile(r"^(?:#{1,6} |[-+\u2022] ?(?=[^\W\d])|(?:[0-9]{1,2}[.)]|[a-z]\)) )")
_TITLES = "".join(rf"(?<!\b{title}\.)" for title in ("dr", "mr", "mrs", "ms", "prof", "st", "vs"))
_FULL_STOP = pattern(rf"([!?][.!?]*+|\.\.++|\.{_TITLES}(?: |$|(?<=\w\w\.)(?=[a-z])))")
_JOINT = (
    r"((?:[,;()]|(?<= )(?:[-+&|/>](?= )|(?=/[a-z]))|&|: "
    r"|\b(?:and|then|but|so|because|cause|cuz|since|before|followed by|after that|after which)\b"
    r"|\b(?=(?:who|which) ))"
    r"(?:[ ,;()]|\b(?:and|then|but|so)\b)*+)"
)
# The first look rules out most places at once.
_ANY_JOINT = pattern(r"(?=[,;()&:+|/>-]|\b[atbscfw])" + _JOINT)


@dataclass(frozen=True, slots=True)
class Clause:
    joint: str
    """What comes between it and the clause before; nothing at the start of a sentence."""
    text: str
    aside: bool
    """Whether it is in brackets."""


def evened(line: str) -> str:
    line = _LIST_MARK.sub("", line)
    if not line.isascii():
        line = line.translate(_TYPESET)
    if not line.isascii() or _SIGN.search(line):
        line = _FACE.sub(" ; ", _EM_DASH.sub(" - ", line)).replace("\u2014", "-")
    return _ASIDE_FIRST.sub(r"\g<0>, ", line, count=1)


def sentences(line: str) -> Iterator[tuple[str, bool]]:
    """Each sentence, and whether it is a question."""
    pieces = _FULL_STOP.split(line)
    for text, stop in zip(pieces[::2], [*pieces[1::2], ""], strict=True):
        if text := text.strip():
            yield text, "?" in stop


def clauses(sentence: str) -> list[Clause]:
    found: list[Clause] = []
    pieces = _ANY_JOINT.split(sentence)
    joint, aside = "", False
    for before, text in zip(["", *pieces[1::2]], pieces[::2], strict=True):
        joint += before
        if "(" in before or ")" in before:
            aside = before.rfind("(") > before.rfind(")")
        if text := " ".join(text.split()):
            found.append(Clause(joint.strip().lower() or ("," if found else ""), text, aside))
            joint = ""
    return found


_FILLERS = (
    "ok|okay|k|alright|all right|right|well|fine|anyways?|anyhow|now|first(?:ly| off| up)?|next"
    "|second(?:ly)?|third(?:ly)?|finally|last(?:ly)?(?! card)|also|just|simply|again|oh|ah|um+|hm+"
    "|yes|yeah|yep|sure|guess|obviously|naturally|of course|sadly|happily|gladly|promptly|sorry"
    "|please|lol|still|immediately|quickly|reluctantly|calmly|afterwards?|for now|instead(?! of)"
    "|(?:for |on )?(?:my|this) (?:turn|move|action)(?! is (?:over|done)| ends| over)(?: is)?"
    "|with that|i (?:think|guess|suppose|reckon)|go ahead|(?:it'?s )?time (?:to|for)|let'?s|let me"
)
_SUBJECT = (
    r"(?:i(?:'?m| am) (?:just |now |also )?(?:going to|gonna)|gonna|going to|imma"
    r"|i(?:'d| would) like to|i(?:'ll| will| shall|'ve|'m| am)|ill|im|i|we(?:'ll)?|will)"
    r"(?: (?:have to|choose to|decide to|proceed to|start by|finish by|must))?"
)
_LEAD_IN = pattern(rf"(?:(?:(?:{_FILLERS})|({_SUBJECT}))(?: |$))*+")
_TAIL = pattern(
    r" (?:please|pls|lol|lmao|haha+|heh|thanks|thx|too|as well|again|now|first|next|here|instead"
    r"|anyway|for now|this (?:turn|time|round|hand|one)|i guess|i suppose|of course|obviously|sorry"
    r"|for (?:good measure|safety|fun|me|today|the win)|just in case|to be safe|right away|tho)$"
)

NEGATION = pattern(
    r"\b(?:not|no|never|nobody|neither|nor|without|cannot|instead of|rather than|refuse to|skip"
    r"|hold off|against|(?:do|wo|ca|did|does|ai|is|would|could|should|have)n'?t)\b"
)
HEDGE = pattern(
    r"\b(?:might|may|maybe|perhaps|possibly|probably|could|would|should|can|tempt\w+|wish|hop\w+"
    r"|thinking|thought|consider\w*|wonder\w*|almost|nearly|was (?:going to|gonna)|wanted|\w+'d"
    r"|plan\w*|debating|imagine|suppose|(?:remind|dare|told|tell|ask\w*|make) \w+)\b"
)
CONDITION = pattern(
    r"\b(?:if|unless|otherwise|in case|as long as|provided|assuming|whenever|when|^once)\b"
)
ANOTHER_TIME = pattern(
    r"\b(?:(?:next|last|previous|another|some|one|every|each) (?:turn|round|time|game|day|week"
    r"|hand)"
    r"|later|soon|tomorrow|tonight|yesterday|earlier|ago|eventually|someday|already)\b"
)
THREAT = pattern(r"'ll\b|\b(?:will|ill|gonna|going to|would)\b|'d\b")
SOMEONE_ELSE = pattern(
    r"\b(?:you|u|ya|y'all|he|she|they|who(?:ever)?|(?:some|any|every)(?:one|body)|people|guys)\b"
)
RETRACTION = pattern(
    r"\b(?:scratch that|(?:no|oh) wait|(?:wait|actually),? no|never ?mind|nvm|just kidding|jk|j/k"
    r"|on second thoughts?|changed? my mind|(?:cancel|ignore|undo|forget|strike) (?:that|the above)"
    r"|take that back|make that|correction|disregard|i meant|or not)\b"
)
WAVERING = pattern(
    r"^(?:wait|oops|whoops|hang on|hold on|edit|actually|or|no(?=,|$)|i mean)\b|\binstead\b(?! of)"
)
"""A move that comes with or after these words may be meant to replace an earlier one."""
IDIOM = pattern(
    r"(?:well (?:done|played)|(?:oh|aw+|ah|well) shoot$|play (?:nice|fair|along|well|ball)"
    r"|take (?:that|care|it easy|your time)|keep (?:it up|\S+ coming|in mind|an eye|calm|dreaming)"
    r"|stay (?:tuned|safe|calm)|(?:hold|hang) (?:on|my beer)|(?:bet|catch|show) (?:you|ya)"
    r"|(?:call|shoot) me (?:an?|crazy|maybe|when|if)|pass the (?:popcorn|salt)|shoot the breeze"
    r"|check (?:(?:this |it )?out|your|the)|go (?:on|team|easy|figure|for it))\b"
)
APOLOGY = pattern(r"\b(?:sorry|apologies|ok|okay|alright|fine|anyway|right|well|here goes|duck)\b")


def lead_in(text: str) -> tuple[str, bool]:
    """A clause without its "OK, now I'll" and "please"; and whether the author is its subject."""
    found = _LEAD_IN.match(text)
    assert found is not None
    return text[found.end() :], found[1] is not None


def without_tail(text: str) -> str:
    while found := _TAIL.search(text, max(0, len(text) - 20)):
        text = text[: found.start()]
    return text


_IRREGULAR = {
    "shoot": "shot",
    "draw": "drew drawn",
    "steal": "stole",
    "take": "took",
    "drink": "drank",
    "choose": "chose",
    "buy": "bought",
    "catch": "caught",
    "throw": "threw",
    "hold": "held",
    "fight": "fought",
    "lay": "laid",
    "keep": "kept",
    "send": "sent",
}


def inflections(verbs: Iterable[str]) -> dict[str, str]:
    """From "shoots", "shooting" and "shot" to "shoot". Forms that are no words do no harm."""
    forms: dict[str, str] = {}
    verbs = list(verbs)
    for verb in verbs:
        stems = [verb.removesuffix("e"), verb + verb[-1]]
        made = [stem + ending for stem in stems for ending in ("ed", "ing")]
        made += [verb + ("es" if verb.endswith(("s", "h")) else "s")]
        forms |= dict.fromkeys(made + _IRREGULAR.get(verb, "").split(), verb)
    return forms | {verb: verb for verb in verbs}


_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBERS = {word: n for n, word in enumerate(_UNITS.split())} | {
    word: 10 * n for n, word in enumerate(_TENS.split(), 2)
}
_TEN, _UNIT = "|".join(_TENS.split()), "|".join(_UNITS.split())
_SMALL = rf"(?:(?:{_TEN})(?:[ -](?:{_UNIT}))?|{_UNIT})\b"
_NUMBER = pattern(rf"\b(?:(?:a |{_SMALL} )?hundred\b(?: (?:and )?{_SMALL})?|{_SMALL})")


def in_digits(text: str, keep: frozenset[str]) -> str:
    """Writes "a hundred and twenty-five" as 125, but leaves alone the words in `keep`."""

    def digits(found: re.Match[str]) -> str:
        total = 0
        for word in re.split("[ -]", found[0].casefold()):
            total = (total or 1) * 100 if word == "hundred" else total + NUMBERS.get(word, 0)
        return found[0] if found[0].casefold() in keep else str(total)

    return _NUMBER.sub(digits, text)
