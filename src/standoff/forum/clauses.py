"""English for any game: splits sentences and clauses, and strips filler words."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from standoff.forum.names import PLACEHOLDER


def pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_TO_ASCII = str.maketrans(
    dict.fromkeys("\u2018\u2019\u02bc\u00b4", "'")
    | dict.fromkeys("\u201c\u201d\u201e\u00ab\u00bb", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2212", "-")
    | {"\u2026": "...", "\u00d7": "x", "\uff0c": ",", "\u3002": ". "}
)
MASK = "[\U00100000-\U0010fffd]"
"""Stands for one character of a card's name."""
ARROW = "\u2192"
LABEL_SEPARATOR = "; then"
"""Stands for a label such as "Play:", which starts a list afresh."""
_ARROW = re.compile(f"(?<!-)(?:-++|=)>|{ARROW}")
_MENTION = re.compile(r"^(@\S+)(?= I\b)")
_EM_DASH = re.compile("\u2014(?!1)|--++")
# Only emoji that cannot change a move's meaning. A cross or a thinking face can.
_EMOJI = re.compile(
    "[\U0001f600-\U0001f60e\U0001f61b-\U0001f622\U0001f62c\U0001f62d\U0001f642\U0001f920"
    "\U0001f923\U0001f91e\U0001f52b\U0001f37a\U0001f37b\U0001f40e\U0001f434\U0001f480\U0001f4a5"
    "\U0001f525\U0001f3af\U0001f3b2\U0001f335\U0001f44b\U0001f44d\U0001f44f"
    "\U0001f64c\U0001f64f\U0001f389\U0001f340\u263a\u2620\u2764\ufe0f]++"
    "|:(?:smiley?|slight_smile|grin|joy|lol|wink|cool|sunglasses|cowboy|gun|beers?|skull|boom):"
    r"|(?<!\S)(?:>?[:;=]-?[()DPp3]|[xX]D|\^\^|<3)(?![^\s.,!])"
)
_LIST_MARK = re.compile(r"#{1,6} |[-+\u2022] ?(?=[^\W\d])|(?:[0-9]{1,2}[.)]|\[[xX]\]) ")
_SPEAKER = pattern(r"<([^<>]{1,34})>.*|(.{1,34}?)(?::|\W.{0,30}\b[0-9]{1,2}:[0-9]{2}(?: ?[ap]m)?)")
_TITLES = "".join(rf"(?<!\b{title}\.)" for title in ("dr", "mr", "mrs", "ms", "prof", "st", "vs"))
_FULL_STOP = pattern(
    rf"([.!?](?:(?<!\.)[.!?]*+\"?|\.++|{_TITLES}(?:\"? |\"?$|(?<=\w\w\.)(?=[a-z]))))"
)
_LINK = r"[,;()&]|:(?= |$)|\b(?:and|then|so|followed by|after that|after which)\b"
# A game's parser would drop a symbol after a name, as in "shoot Ann*".
_SIGN = rf"(?:(?!{PLACEHOLDER}|{MASK})[^\w\s'\"@#$+.,:;()&/\[\]{ARROW}\u00b0\u201a-])"
# Other conjunctions, such as "but", "or" and "because", stay in their clause.
_SEPARATOR = pattern(
    rf"(?:{_LINK}|(?<= )[-+{ARROW}](?= ))(?: |{_LINK})*+|(?<= )(?=/|(?:who|which|but|because) )"
    rf"|(?={_SIGN})(?<!{_SIGN})"
)


@dataclass(frozen=True, eq=False)
class Sentence:
    text: str
    stop: str

    @property
    def is_question(self) -> bool:
        return "?" in self.stop

    @property
    def is_closed(self) -> bool:
        """Whether it is sure not to run on into the next."""
        return bool(self.stop) and ".." not in self.stop


@dataclass(frozen=True)
class Clause:
    separator: str
    """The text between it and the clause before; empty at the start of a sentence."""
    text: str
    start: int
    end: int
    """Where it lies in its sentence."""
    aside: bool = False
    """Whether it is in brackets."""
    is_a_heading: bool = False
    """Whether a colon follows it."""

    def through(self, last: "Clause", sentence: str) -> "Clause":
        text = sentence[self.start : last.end]
        return replace(self, text=text, end=last.end, is_a_heading=last.is_a_heading)

    def cut(self, length: int) -> tuple["Clause", "Clause"]:
        """Splits it at the space before its last `length` characters."""
        head, tail = self.text[: -length - 1], self.text[-length:]
        return (
            replace(self, text=head, end=self.start + len(head), is_a_heading=False),
            replace(self, separator=" ", text=tail, start=self.end - length),
        )


def normalize_line(line: str) -> str:
    if mark := _LIST_MARK.match(line):
        line = line[mark.end() :]
    line = _EM_DASH.sub(" - ", _ARROW.sub(f" {ARROW} ", line.translate(_TO_ASCII)))
    line = _MENTION.sub(r"\1,", line)
    return " ".join(_EMOJI.sub(" ; ", line).replace("\u2014", "-").split())


def speaker(line: str) -> str:
    """Who may head the line, as in "Bob:", "<Bob> hi" and "Bob - 9:15 PM"."""
    found = _SPEAKER.fullmatch(line)
    return (found[1] or found[2]).strip(" -") if found else ""


def sentences(line: str) -> Iterator[Sentence]:
    pieces = _FULL_STOP.split(line)
    for text, stop in zip(pieces[::2], [*pieces[1::2], ""], strict=True):
        # A question mark is never lost, even where no word comes before it.
        if text := " ".join(text.split()) or "?" * ("?" in stop):
            yield Sentence(text, stop.strip())


def clauses(sentence: str) -> list[Clause]:
    found: list[Clause] = []
    separator, start, aside = "", 0, False
    for begin, end in [
        *(link.span() for link in _SEPARATOR.finditer(sentence)),
        (len(sentence),) * 2,
    ]:
        link, raw = sentence[begin:end], sentence[start:begin]
        if text := raw.strip():
            at = start + raw.index(text)
            separator = separator.strip().lower() or ("," if found else "")
            clause = Clause(separator, text, at, at + len(text), aside, ":" in link)
            if found and is_only_lead_in(found[-1].text):
                clause = found.pop().through(clause, sentence)
            found.append(clause)
            separator = ""
        separator, start = separator + link, end
        if "(" in link or ")" in link:
            aside = link.rfind("(") > link.rfind(")")
    return found


_OPENERS = (
    "ok|okay|k|alright|all right|^right|well|fine|anyways?|anyhow|oh|ah|um+|hm+"
    "|guess|obviously|naturally|of course|sadly|happily|sorry|lol|still|but|first(?:ly| off| up)?"
    "|i (?:guess|suppose)|i (?:think|reckon)(?= i'?ll )|(?:it'?s )?time to|(?:might|may) as well"
    "|(?:yes|yeah|yep|sure)(?=,? i\\b)|without further ado"
)
"""Before a second move, these may mean a change of mind."""
_FILLERS = (
    "now|next|last(?:ly)?(?! ?card)|second(?:ly)?|third(?:ly)?|finally|also|just|simply|please"
    "|gladly|promptly|immediately|quickly|reluctantly|calmly|afterwards?|for now|with that|let me"
    "|(?:for |on )?(?:my|this) (?:turn|move|action)(?! is (?:over|done)| ends| over| [0-9])(?: is)?"
    "|after(?= i )|and|so|then"
)
_SUBJECT = (
    r"(?:i(?:'?m| am) (?:just |now |also )?(?:going to|gonna)|gonna|going to|imma"
    r"|i(?:'d| would) like to|i(?:'ll| will| shall|'ve(?= \w+ed )|'m| am)|ill|im|i|will)"
    r"(?: (?:have to|choose to|decide to|proceed to|start by|finish by|must|go ahead))?"
)
_LEAD = pattern(rf"(?:(?P<opener>{_OPENERS})|{_FILLERS}|(?P<subject>{_SUBJECT}))(?:[,:]? |$)")
_TRAILING_FILLERS = (
    "please|pls|plz|lol|lmao|haha|hahaha|heh|thanks|thx|too|as well|again|now|first|here"
    "|anyway|for now|this turn|this time|this round|this hand|this one|i guess|i suppose"
    "|of course|obviously|sorry|for good measure|for safety|for fun|for me|for the win"
    "|just in case|to be safe|right away|as it is"
)
_TRAILING_FILLER = pattern(rf" (?:{_TRAILING_FILLERS})$")
_LONGEST_LEAD_IN = 60


def _match_lead_in(text: str) -> tuple[int, set[str | None]]:
    """Where a clause's lead-in words end, and which kinds they are."""
    end, kinds = 0, set()
    while found := _LEAD.match(text, end):
        end = found.end()
        kinds.add(found.lastgroup)
    return end, kinds


def strip_lead_in(text: str) -> tuple[str, bool]:
    """A clause without its "OK, now I'll"; and whether the author is its subject."""
    end, kinds = _match_lead_in(text)
    return text[end:], "subject" in kinds


def is_only_lead_in(text: str) -> bool:
    return len(text) < _LONGEST_LEAD_IN and not strip_lead_in(text)[0]


def suggests_a_restart(text: str) -> bool:
    """As "Sorry, shoot Ann" and "Beer first" do."""
    return (
        "opener" in _match_lead_in(text)[1]
        or "first" in text[len(strip_trailing_filler(text)) :].lower()
    )


def strip_trailing_filler(text: str) -> str:
    while found := _TRAILING_FILLER.search(text, max(0, len(text) - 20)):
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


def numbers_to_digits(text: str, keep: frozenset[str]) -> str:
    """Writes "a hundred and twenty-five" as 125, but leaves alone the words in `keep`."""

    def digits(found: re.Match[str]) -> str:
        total = 0
        for word in re.split("[ -]", found[0].casefold()):
            total = (total or 1) * 100 if word == "hundred" else total + NUMBERS.get(word, 0)
        return found[0] if found[0].casefold() in keep else str(total)

    return _NUMBER.sub(digits, text)
