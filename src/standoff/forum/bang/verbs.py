"""The words that `bang` moves are made in."""

from standoff.forum.bang import phrases
from standoff.forum.bang.cards import OTHER_WORDS, named
from standoff.forum.bang.lines import LABELLED
from standoff.forum.clauses import inflections, pattern
from standoff.forum.company import words_of
from standoff.forum.signals import Words
from standoff.games.bang import data
from standoff.games.bang.spelling import CARD

DISCARDS, ANSWERS = "discard toss dump ditch", "answer respond reply dodge block counter"
FOREIGN = "dynamite barrel indians kill attack stab punch murder"
VERBS = inflections(
    f"{phrases.PLAYS} {' '.join(phrases.AIMS.values())} {DISCARDS} {ANSWERS} {FOREIGN} "
    "float unfloat heal draw pick choose end pass decline throw send".split()
)
# These start a move only when a card or a player follows: "take care" and "use it" are talk.
EVERYDAY = frozenset(
    f"{phrases.PLAYS} {ANSWERS} {FOREIGN} take grab rob lock fire blast trash challenge swipe "
    "throw send toss dump ditch pick choose end pass decline".split()
) - {"play", "equip"}
BEFORE_A_COLON = f"{' '.join(phrases.AIMS.values())} float equip pick".split()
_CARD_WORDS = frozenset(
    word for card in data.DATA.cards for name in (card.name, *card.also) for word in words_of(name)
) - set("1234")
THINGS = _CARD_WORDS.union(
    OTHER_WORDS, (f"{word}s" for word in _CARD_WORDS), ["misses", "bullet", "bullets", "cell"]
)
HINTS = Words(
    "done, eot, finish, finishes, finished, finishing, turn, that's it, thats it, is it, be it, "
    "that's all, thats all, is all, be all, that's me, thats me, my go, call it, over to, "
    "your go, nothing else, nothing more, is up, s up, re up, are up, life, lives, hp, health, "
    "lp, heart, hearts, dead, die, dies, died, eliminated, damage, dmg, hand, concede, concedes, "
    "yield, yields, forfeit, forfeits, lose, give up, back down, the loss, the wound, down to, "
    f"up to, sheriff, deputy, outlaw, renegade, discard{LABELLED}, hand{LABELLED}"
)
"""Words of claims, and of moves that name no card."""

ENDS = pattern(
    r"end(?:s|ed|ing)?(?: of)?(?: (?:my|the|his|her|their))?(?: turn| go)?(?: there)?|done|eot"
    r"|finish(?:es|ed|ing)?(?: (?:my|the) turn)?"
    r"|all done|(?:my )?turn (?:is )?(?:over|ends?|ended|done|complete)|pass(?:es|ing)? (?:the "
    r"|my )?turn"
    r"(?: to .*)?|(?:that|this)(?:'?s| is|'ll be| will be| ends) (?:it|all|me(?: done)?|my (?:turn"
    r"|go))"
    r"(?: (?:from|for) me| folks)?|call it a (?:turn|day)|done with my turn"
)
HANDS_OVER = pattern(
    r"over to \S+|nothing (?:else|more)|\S+(?:'s| is|'re| are) up|your (?:turn|go)\b.*"
)
"""These may end a turn, or may be talk."""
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
    said = _CARD_FIRST.fullmatch(body) if THINGS.intersection(words_of(body)) else None
    return said is not None and named(said[1]) is not None
