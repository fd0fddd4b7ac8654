"""Reads what a post says that a move did: "who loses a life", "he's down to 2"."""

from standoff.engine.records import Seat
from standoff.forum.bang.cards import named
from standoff.forum.clauses import NUMBERS, pattern
from standoff.forum.records import Befell, Fate

_N = r"([0-9]|zero|one|two|three|four|five)"
_SOME = r"(?:(?:an?|the|another|his|her|their|my|your) )?(?:last |only )?(?:([0-9]|one|two|both) )?"
_LIFE = r"(?:life|lives|hp|health|lp|hearts?)(?: points?)?"
_FLOAT = r"(?:of \w+ )?(?:(?:floating|floated) )?(?:miss(?:es|ed)?|floats?)(?: cards?)?"
_LOSES = r"(?:los(?:es?|t|ing)|drops?)"
_IS = r"(?:(?:is|am|are|was|gets?|got|goes|go|went|drops?|falls?|should be|has|have|now) )*+"
_FATES: list[tuple[Fate, str]] = [
    ("hit", rf"{_LOSES} {_SOME}{_LIFE}|-([0-9]) ?{_LIFE}"),
    ("hit", rf"(?:takes?|took|taking) {_SOME}(?:hit|damage|dmg|wound)|(?:is|gets) hit"),
    ("dodged", rf"(?:{_LOSES}|use[sd]?|spends?|burns?) {_SOME}{_FLOAT}"),
    ("dodged", rf"(?:dodges|blocks)(?: it)?(?: with {_SOME}{_FLOAT})?"),
    (
        "life",
        rf"{_IS}(?:down |back |up ){{0,2}}+(?:to|at|on) {_N}(?: ?/ ?[0-9])?(?: {_LIFE})?(?: left)?",
    ),
    ("life", rf"{_IS}{_N} {_LIFE}(?: left)?|\[?([0-9])/[0-9]\]?"),
    ("dead", r"dies|die|died|(?:is|am|are) (?:now )?(?:dead|killed|eliminated)"),
    ("healed", rf"(?:(?:re)?gain(?:s|ed|ing)?|heal(?:s|ed|ing)?|gets?) {_SOME}{_LIFE}(?: back)?"),
    ("saved", rf"(?:drinks|uses|is saved by) {_SOME}(?:emergency )?beer"),
    ("drew", rf"(?:draws|gets) {_SOME}cards?(?: (?:for|from) .*)?"),
]
_PATTERNS = [(fate, pattern(text)) for fate, text in _FATES]
_DRAWS = pattern(r"(?:draws|drew) (.+)")
_ROLE = pattern(r"was (?:an?|the) (sheriff|deputy|outlaw|renegade)")


def result(text: str, seat: Seat) -> Befell | None:
    for fate, wording in _PATTERNS:
        if said := wording.fullmatch(text):
            number = (said[said.lastindex] if said.lastindex else "1").lower().replace("both", "2")
            return Befell(seat, fate, NUMBERS[number] if number in NUMBERS else int(number))
    if (said := _DRAWS.fullmatch(text)) and (card := named(said[1])) and card.count:
        return Befell(seat, "drew", card.count, (card.card,) * card.count)
    if said := _ROLE.fullmatch(text):
        return Befell(seat, "role", names=(said[1].title(),))
    return None
