"""Rewrites a line of a post so that each move lies within one clause."""

import re

from standoff.engine.house_rules import cached_on_rules
from standoff.forum.clauses import ARROW, LABEL_SEPARATOR, pattern
from standoff.games.bang.model.box import TAKE
from standoff.games.bang.model.house_rules import Rules
from standoff.games.bang.model.terms import SHOOT
from standoff.games.bang.text.forum.aliases import INITIALLED
from standoff.games.bang.text.forum.cards import Lexicon, lexicon_of
from standoff.games.bang.text.forum.verbs import VERBS

_LABEL = pattern(
    r"(?<![\w'])(?:my )?(?:(draws?|drew|drawn)|(plays?|played|actions?|moves?)"
    r"|(discards?|discarded)|((?:cards in |in my |my )?hand(?: now)?|^cards))"
    r"(?: phase)?(?: ?\([0-9]\))? ?(?::"
    r"|(?<=^....) -"
    r"|(?<=^.{7}) -)"
)
_IN_PLAY = pattern(r"\b(in play) ?:")
_BEGIN = pattern(r"^\(?(?:begin|start)(?: of)?(?: my)? turn(?:\)|[:,] | - |$)(?:holding (?=\w))?")
_REWRITE_PREFILTER = (
    r"\(|heal|gain |draw|shot at|to shoot|fir[ei]|target|swap|repl|trad"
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


def _rewrites(words: Lexicon, draws: str, takes: str) -> list[tuple[str, str]]:
    card, cards = words.card, words.box.cards.values()
    listed = rf"(?:(?:an? |[0-9] )?{card}(?:,? and |, ?| ?[&+/] ?)?){{1,6}}"
    guns = words.any_of(one.name for one in cards if one.kit.range)
    gun = rf"(?:it|(?:my |the )?(?:new )?(?:{guns}|gun))"
    old = words.card_or_slot
    shoot = words.said(words.box.called(SHOOT)).replace("\\", r"\\")
    return [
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
            rf"\b({draws}|draw(?: \w+)?(?: cards)?)(?: \(| for |: | +- +)"
            rf"(?={listed}(?:\)|[.;!]|$))",
            r"\1, draw ",
        ),
        (
            rf"\b({takes})(?: card)? (?:on|at|against) ([^,;.]{{1,34}}?)(?:,? and|,| to|:)? "
            r"(?:i )?(?:tak|steal|destroy|discard|remov|grabb?|gett?)(?:e|ing)? (?!from)",
            r"\1 on \2 taking ",
        ),
        (
            rf"\b(?:play|use)s? (?:an? |my )?({takes})(?: card)?(?:,| and|:) "
            r"(?:i )?(?:take|taking|\1(?:ing)?) ",
            r"\1 ",
        ),
        (rf"\b(?:tak(?:es?|ing) a shot at|us(?:es?|ing) {gun} to shoot)\b", "shoot"),
        (rf"\b({card})(?:, targeting|\. target:)", r"\1 on"),
        (rf"\b({takes}) from ([^,;:]{{1,34}}): ", r"\1 on \2 taking "),
        (
            r"\bputs? (an?|one|two|three|[0-9]) (?:bullet|slug|round)s? in(?:to)?\b",
            rf"play \1 {shoot} at",
        ),
        (
            r"\b(?:reliev|robb?)(?:es?|s|ing)? (\S+) of (?:his|her|their|an?) ",
            r"steal on \1 taking ",
        ),
        (rf"\bfir(?:es?|ing) {gun} at\b", "shoot"),
        (
            rf"\b(?:(?:swap|replac|trad)\w* (?:out )?(?:my |the )?{old} (?:for|with)"
            rf"|upgrad\w+ to)(?= (?:an? |my |the )?{card})",
            "equip",
        ),
        (rf",? \(?replac(?:es|ing) (?:my |the )?(?:old )?{old}\)?", ""),
    ]


class Rewriter:
    def __init__(self, words: Lexicon) -> None:
        self._words = words
        firsts = {name: card.action.first for name, card in words.box.cards.items()}
        draws = words.any_of(name for name, one in firsts.items() if one and one.do == "draw")
        takers = (name for name, card in words.box.cards.items() if card.played_by == TAKE)
        takes = f"steal|destroy|{words.any_of(one for one in takers if one.lower() not in VERBS)}"
        self._rewrites = [(pattern(old), new) for old, new in _rewrites(words, draws, takes)]
        self._prefilter = re.compile(f"{_REWRITE_PREFILTER}|(?i:{draws}|{takes})")
        names = list(filter(INITIALLED.fullmatch, words.aliases.plain))
        surnames = "|".join(name[3:].lower() for name in names) or "(?!)"
        self._surname = re.compile(surnames)
        initials = "|".join(sorted({name[0] for name in names}))
        self._initial = pattern(rf"\b({initials})\. ?(?={surnames})")

    def rewritten(self, line: str, names: frozenset[str]) -> str:
        lower = line.lower()
        line = _BEGIN.sub(lambda said: "hand: " if said[0].endswith("holding ") else "", line)
        line = self._words.replace_aliases(line, names)
        if "." in line[:-1] and self._surname.search(lower):
            line = self._initial.sub(r"\1 ", line)
        if ":" in line or "-" in line:
            line = _LABEL.sub(_as_a_verb, _IN_PLAY.sub(rf"\1{LABEL_COLON}", line))
        if self._prefilter.search(line.lower()):
            for old, new in self._rewrites:
                line = old.sub(new, line)
        return line


@cached_on_rules
def rewriter_of(rules: Rules) -> Rewriter:
    return Rewriter(lexicon_of(rules))
