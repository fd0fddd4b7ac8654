"""Rewrites a line of a post so that each move lies within one clause."""

import re

from standoff.forum.clauses import ARROW, LABEL_SEPARATOR, pattern
from standoff.games.bang.text.forum.cards import SURNAMES, replace_aliases
from standoff.games.bang.text.spelling import CARD

_LABEL = pattern(
    r"(?<![\w'])(?:my )?(?:(draws?|drew|drawn)|(plays?|played|actions?|moves?)"
    r"|(discards?|discarded)|((?:cards in |in my |my )?hand(?: now)?|^cards))"
    r"(?: phase)?(?: ?\([0-9]\))? ?(?::"
    r"|(?<=^....) -"
    r"|(?<=^.{7}) -)"
)
_IN_PLAY = pattern(r"\b(in play) ?:")
_BEGIN = pattern(r"^\(?(?:begin|start)(?: of)?(?: my)? turn(?:\)|[:,] | - |$)(?:holding (?=\w))?")
_LIST = rf"(?:(?:an? |[0-9] )?{CARD}(?:,? and |, ?| ?[&+/] ?)?){{1,6}}"
_GUN = r"(?:it|(?:my |the )?(?:new )?(?:gun(?: [234])?|volcanic))"
_REWRITES = [
    (pattern(old), new)
    for old, new in (
        (r"\((hand|floating|in play|(?:from|in) (?:\w+ )?(?:hand|play))\)", r"[\1]"),
        (r"\((x ?[0-9])\)", r"\1"),
        (rf"\([0-9] {ARROW} ([0-9])\)", r"(to \1)"),
        (
            r"\bdiscard(?:s|ing)? ([^;.]{1,80}?) to "
            r"(?:heal|(?:re)?gain (?:a|1|one) life(?: point)?)",
            r"heal with \1",
        ),
        (r"\bheal(?: 1| one| a life)?(?::|,? (?:by )?discarding)", "heal with"),
        (
            r"\b(stagecoach|wells ?fargo|draw(?: \w+)?(?: cards)?)(?: \(| for |: | +- +)"
            rf"(?={_LIST}(?:\)|[.;!]|$))",
            r"\1, draw ",
        ),
        (
            r"\b(steal|destroy)(?: card)? (?:on|at|against) ([^,;.]{1,34}?)(?:,? and|,| to|:)? "
            r"(?:i )?(?:tak|steal|destroy|discard|remov|grabb?|gett?)(?:e|ing)? (?!from)",
            r"\1 on \2 taking ",
        ),
        (
            r"\b(?:play|use)s? (?:an? |my )?(steal|destroy)(?: card)?(?:,| and|:) "
            r"(?:i )?(?:take|taking|\1(?:ing)?) ",
            r"\1 ",
        ),
        (rf"\b(?:tak(?:es?|ing) a shot at|us(?:es?|ing) {_GUN} to shoot)\b", "shoot"),
        (rf"\b({CARD})(?:, targeting|\. target:)", r"\1 on"),
        (r"\b(steal|destroy) from ([^,;:]{1,34}): ", r"\1 on \2 taking "),
        (
            r"\bputs? (an?|one|two|three|[0-9]) (?:bullet|slug|round)s? in(?:to)?\b",
            r"play \1 Shoot at",
        ),
        (
            r"\b(?:reliev|robb?)(?:es?|s|ing)? (\S+) of (?:his|her|their|an?) ",
            r"steal on \1 taking ",
        ),
        (rf"\bfir(?:es?|ing) {_GUN} at\b", "shoot"),
        (
            rf"\b(?:(?:swap|replac|trad)\w* (?:out )?(?:my |the )?(?:{CARD}|gun|horse) (?:for|with)"
            rf"|upgrad\w+ to)(?= (?:an? |my |the )?{CARD})",
            "equip",
        ),
        (rf",? \(?replac(?:es|ing) (?:my |the )?(?:old )?(?:{CARD}|gun|horse)\)?", ""),
    )
]
_CHARACTER = re.compile("|".join(SURNAMES))
_INITIAL = pattern(rf"\b([bcrsvw])\. ?(?={_CHARACTER.pattern})")
_REWRITE_PREFILTER = re.compile(
    r"\(|heal|gain |stage|wells|draw|steal|destroy|shot at|to shoot|fir[ei]|target|swap|repl|trad"
    r"|upgr|reliev|rob|bullet|slug|rounds? in"
)
# Replaces a label's colon, at which a sentence would split.
LABEL_COLON = "\u02d0"


def _as_a_verb(label: re.Match[str]) -> str:
    """A label is the verb of the list after it, and ends any list before it."""
    verbs = ("draw", "", f"discard{LABEL_COLON}", f"hand{LABEL_COLON}")
    return f" {LABEL_SEPARATOR} {verbs[(label.lastindex or 1) - 1]} "


def heading(line: str) -> str | None:
    """If the line is a label and no more, the verb of the cards under it."""
    label = _LABEL.fullmatch(line)
    return None if label is None else ("draw", "", "discard:", "hand:")[(label.lastindex or 1) - 1]


def rewritten(line: str, names: frozenset[str]) -> str:
    lower = line.lower()
    line = _BEGIN.sub(lambda said: "hand: " if said[0].endswith("holding ") else "", line)
    line = replace_aliases(line, names)
    if "." in line[:-1] and _CHARACTER.search(lower):
        line = _INITIAL.sub(r"\1 ", line)
    if ":" in line or "-" in line:
        line = _LABEL.sub(_as_a_verb, _IN_PLAY.sub(rf"\1{LABEL_COLON}", line))
    if _REWRITE_PREFILTER.search(line.lower()):
        for old, new in _REWRITES:
            line = old.sub(new, line)
    return line
