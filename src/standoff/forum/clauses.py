"""English, whatever the game: where a sentence splits, and what is only padding."""

import re
from collections.abc import Iterable, Iterator

from msgspec import Struct

from standoff.forum.company import words_of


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
_SIGN = re.compile(r"[-:;=^<D](?:(?<!D)|(?<=[xX]D))")
_ASIDE_FIRST = pattern(r"(?:instead of|rather than|since|as) [^,.;]{1,60}?(?= I(?:'ll)? )")
_LIST_MARK = re.compile(r"(?:#{1,6} |[-+\u2022] ?(?=[^\W\d])|(?:[0-9]{1,2}[.)]|[a-z]\)|\[[xX]\]) )")
_TITLES = "".join(rf"(?<!\b{title}\.)" for title in ("dr", "mr", "mrs", "ms", "prof", "st", "vs"))
_FULL_STOP = pattern(rf"([.!?](?:(?<!\.)[.!?]*+|\.++|{_TITLES}(?: |$|(?<=\w\w\.)(?=[a-z]))))")
_JOINT = pattern(
    # The first look rules out most places at once.
    r"(?=[,;()&:+|/>atbscfw-])(?:(?<!\w)|(?=\W))"
    r"((?:[,;()]|(?<= )(?:[-+&|/>](?= )|(?=/[a-z]))|&|: "
    r"|\b(?:and|then|but|so|because|cause|cuz|since|before|followed by|after that|after which)\b"
    r"|\b(?=(?:who|which) ))"
    r"(?:[ ,;()]|\b(?:and|then|but|so)\b)*+)"
)
_JOINT_WORDS = frozenset(re.findall("[a-z]{2,}", _JOINT.pattern.replace(r"\b", " ")))
_JOINT_SIGN = re.compile("[;()&:+|/>-]")


class Clause(Struct, frozen=True, gc=False):
    joint: str
    """What comes between it and the clause before; nothing at the start of a sentence."""
    text: str
    aside: bool
    """Whether it is in brackets."""


def evened(line: str) -> str:
    if mark := _LIST_MARK.match(line):
        line = line[mark.end() :]
    if not line.isascii():
        line = line.translate(_TYPESET)
    if not line.isascii() or _SIGN.search(line):
        line = _FACE.sub(" ; ", _EM_DASH.sub(" - ", line)).replace("\u2014", "-")
    aside = _ASIDE_FIRST.match(line)
    return f"{aside[0]}, {line[aside.end() :]}" if aside else line


def sentences(line: str) -> Iterator[tuple[str, bool]]:
    """Each sentence, and whether it is a question."""
    pieces = _FULL_STOP.split(line)
    for text, stop in zip(pieces[::2], [*pieces[1::2], ""], strict=True):
        if text := text.strip():
            yield text, "?" in stop


def clauses(sentence: str) -> list[Clause]:
    if _JOINT_WORDS.isdisjoint(words_of(sentence)) and not _JOINT_SIGN.search(sentence):
        # Most sentences split at commas or not at all, which needs no pattern.
        texts = filter(None, map(str.split, sentence.split(",")))
        return [Clause("," if at else "", " ".join(text), False) for at, text in enumerate(texts)]
    pieces = _JOINT.split(sentence)
    found: list[Clause] = []
    joint, aside = "", False
    for at, piece in enumerate(pieces):
        if at % 2:
            joint += piece
            if "(" in piece or ")" in piece:
                aside = piece.rfind("(") > piece.rfind(")")
        elif text := " ".join(piece.split()):
            found.append(Clause(joint.strip().lower() or ("," if found else ""), text, aside))
            joint = ""
    return found


_FILLERS = (
    "ok|okay|k|alright|all right|right|well|fine|anyways?|anyhow|now|first(?:ly| off| up)?"
    "|(?:next|last(?:ly)?)(?! (?:card|turn|round|time|game|day|night|week|hand))"
    "|second(?:ly)?|third(?:ly)?|finally|also|just|simply|again|oh|ah|um+|hm+"
    "|yes|yeah|yep|sure|guess|obviously|naturally|of course|sadly|happily|gladly|promptly|sorry"
    "|please|lol|still|immediately|quickly|reluctantly|calmly|afterwards?|for now|instead(?! of)"
    "|(?:for |on )?(?:my|this) (?:turn|move|action)(?! is (?:over|done)| ends| over)(?: is)?"
    "|with that|i (?:think|guess|suppose|reckon)|go ahead|(?:it'?s )?time (?:to|for)|let'?s|let me"
    "|(?:might|may) as well|after(?= i )|without further ado|(?:n|&)(?= )"
)
_SUBJECT = (
    r"(?:i(?:'?m| am) (?:just |now |also )?(?:going to|gonna)|gonna|going to|imma"
    r"|i(?:'d| would) like to|i(?:'ll| will| shall|'ve|'m| am)|ill|im|i|we(?:'ll)?|will)"
    r"(?: (?:have to|choose to|decide to|proceed to|start by|finish by|must))?"
)
# Matched against lower case: a pattern that ignores case is slow to rule out a branch.
_LEAD_IN = re.compile(rf"(?:(?:(?:{_FILLERS})|({_SUBJECT}))(?: |$))*+")
_TAILS = (
    "please|pls|plz|lol|lmao|haha|hahaha|heh|thanks|thx|too|as well|again|now|first|next|here"
    "|instead|anyway|for now|this turn|this time|this round|this hand|this one|i guess|i suppose"
    "|of course|obviously|sorry|for good measure|for safety|for fun|for me|for today|for the win"
    "|just in case|to be safe|right away|tho|as it is"
)
_TAIL = pattern(rf" (?:{_TAILS})$")
_TAIL_ENDS = frozenset(tail.rpartition(" ")[2] for tail in _TAILS.split("|"))
_REASON = pattern(
    r" (?:for (?:what|that|being|\w+ing|(?:the )?(?:next|last) \w+|later|earlier)|like|while"
    r"|as (?:i|you|we|he|she|they|promised|planned|always)|(?:just )?in case"
    r"|in (?:revenge|return))\b"
)
_IDIOM = re.compile(
    r"(?:well (?:done|played)|(?:oh|aw+|ah|well) shoot$"
    r"|play(?:ing)? (?:nice|fair|along|well|ball|it (?:safe|cool|slow))"
    r"|take (?:that|care|it easy|your time)|keep (?:it up|\S+ coming|in mind|an eye|calm|dreaming)"
    r"|stay (?:tuned|safe|calm)|(?:hold|hang) (?:on|my beer)|(?:bet|catch|show) (?:you|ya)"
    r"|(?:call|shoot) me (?:an?|crazy|maybe|when|if)|pass the (?:popcorn|salt)|shoot the breeze"
    r"|check (?:(?:this |it )?out|your|the)|go (?:on|team|easy|figure|for it))\b"
)


def is_idiom(clause: str, body: str) -> bool:
    return bool(_IDIOM.match(clause.lower()) or (body != clause and _IDIOM.match(body.lower())))


def lead_in(text: str) -> tuple[str, bool]:
    """A clause without its "OK, now I'll" and "please"; and whether the author is its subject."""
    found = _LEAD_IN.match(text.lower())
    assert found is not None
    return text[found.end() :], found[1] is not None


def without_tail(text: str) -> str:
    while text.rpartition(" ")[2].lower() in _TAIL_ENDS and (
        found := _TAIL.search(text, max(0, len(text) - 20))
    ):
        text = text[: found.start()]
    return text


def without_reason(move: str) -> str:
    """Takes off "for what he did last turn", whose words would put the move in doubt."""
    found = _REASON.search(move, move.find(" ") + 1)
    return move[: found.start()] if found else move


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


_PAST_FORMS = frozenset(" ".join(_IRREGULAR.values()).split())


def is_past(verb: str) -> bool:
    return verb.endswith("ed") or verb in _PAST_FORMS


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
