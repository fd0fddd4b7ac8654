"""The vocabulary of bang's moves."""

from standoff.forum.clauses import inflections, pattern
from standoff.forum.names import split_words

PLAYS = "play use equip put drink chug mount ride lay open cast wield hit crack saddle strap"
AIMS = {
    "shoot": "shoot bang fire blast",
    "duel": "duel challenge",
    "prison": "prison jail imprison arrest lock",
    "steal": "steal take swipe nab grab rob",
    "destroy": "destroy trash",
}
"""The ways to say each verb that stands for a card."""
DISCARDS, ANSWERS = "discard toss dump ditch", "answer respond reply dodge block counter"
VERBS = inflections(
    f"{PLAYS} {' '.join(AIMS.values())} {DISCARDS} {ANSWERS} "
    "float unfloat heal draw pick choose end pass decline throw send".split()
)
# These start a move only when a card or a player follows: "take care" and "use it" are talk.
EVERYDAY = frozenset(
    f"{PLAYS} {ANSWERS} take grab rob lock fire blast trash challenge swipe "
    "throw send toss dump ditch pick choose end pass decline".split()
) - {"play", "equip"}
BEFORE_A_COLON = f"{' '.join(AIMS.values())} float equip pick".split()
HINT_WORDS = split_words(
    "misses bullet bullets dynamite damage life lives hp done eot concede yield forfeit"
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
