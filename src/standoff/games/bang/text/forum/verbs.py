"""The vocabulary of bang's moves."""

from standoff.forum.clauses import inflections, pattern
from standoff.forum.names import split_words
from standoff.games.bang.text.forum import phrases
from standoff.games.bang.text.forum.cards import ALIAS_WORDS, SPELLINGS, parse_card
from standoff.games.bang.text.spelling import CARD

DISCARDS, ANSWERS = "discard toss dump ditch", "answer respond reply dodge block counter"
VERBS = inflections(
    f"{phrases.PLAYS} {' '.join(phrases.AIMS.values())} {DISCARDS} {ANSWERS} "
    "float unfloat heal draw pick choose end pass decline throw send".split()
)
# These start a move only when a card or a player follows: "take care" and "use it" are talk.
EVERYDAY = frozenset(
    f"{phrases.PLAYS} {ANSWERS} take grab rob lock fire blast trash challenge swipe "
    "throw send toss dump ditch pick choose end pass decline".split()
) - {"play", "equip"}
BEFORE_A_COLON = f"{' '.join(phrases.AIMS.values())} float equip pick".split()
_CARD_WORDS = frozenset(split_words(" ".join(SPELLINGS))) - set("1234")
_HINT_WORDS = "misses bullet bullets dynamite damage life lives hp done eot concede yield forfeit"
NOUN_WORDS = _CARD_WORDS.union(
    ALIAS_WORDS, (f"{word}s" for word in _CARD_WORDS), _HINT_WORDS.split()
)

ENDS = pattern(
    r"end(?:s|ed|ing)?(?: of)?(?: (?:my|the|his|her|their))?(?: turn| go)?(?: there)?"
    r"|done(?: for today)?|eot"
    r"|finish(?:es|ed|ing)?(?: (?:my|the) turn)?"
    r"|all done|(?:my )?turn (?:is )?(?:over|ends?|ended|done|complete)|pass(?:es|ing)? (?:the "
    r"|my )?turn"
    r"|(?:that|this)(?:'?s| is|'ll be| will be| ends) (?:it|all|me(?: done)?|my (?:turn"
    r"|go))"
    r"(?: (?:from|for) me| for today| folks)?|call it a (?:turn|day)|done with my turn"
)
TAKES_THE_HIT = pattern(
    r"(?:tak(?:es?|ing)|took|eats?|accepts?) (?:the|a|1|one) (?:hit|damage|dmg|loss|bullet|shot"
    r"|wound)"
    r"|take it|(?:declines?|concedes?|yields?|forfeits?|give up|lose)(?: the duel)?|back down"
)
NO_DISCARD = pattern(r"no (?:discards?|cards to discard)(?: needed)?|nothing to discard")
_CARD_FIRST = pattern(
    rf"(.{{0,20}}?(?:{CARD}|gun|horse)(?: cards?)?) "
    r"(?:\[floating|(?:on|at|against|as|for|to|first|down|out|goes|in(?:to)? play)\b).*"
)


def starts_with_a_card(body: str) -> bool:
    """As in "2 Shoots at Ann" or "Stagecoach for me", but not "Beer is good"."""
    said = _CARD_FIRST.fullmatch(body) if NOUN_WORDS.intersection(split_words(body)) else None
    return said is not None and parse_card(said[1]) is not None
