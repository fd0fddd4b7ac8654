"""An allowlist of phrases that cannot change a move. A missing phrase only costs a question.

No phrase can deny, delay, repeat or refer to a move, or give it to someone else. So the list has no
bare "not", "later", "too", "that" or "you", and no word for a person or a mistake.
"""

import re
from collections.abc import Collection, Sequence

PLAYER, AUTHOR = "@", "@me"
"""Tokens for names. Other words come in lower case, and without apostrophes."""

_CROWD = (
    "(?:you )?all|everyone|everybody|folks|guys|people|gang|friends?|yall|mate|buddy|pal|partners?"
    "|pardners?|amigos?|gents|gentlemen|ladies|neighbou?rs?|man|dude|sir|maam|mister|mod|gm|you"
)
_VERY = "(?:(?:an?|so|very|really|such|quite|pretty|a bit|super|totally|absolutely) )*"
_FINE = "good|nice|great|lovely|fine|fun|happy|beautiful|excellent|awesome|wonderful|cool|exciting"
_HARD = (
    "busy|mad|hectic|long|slow|rough|tough|tense|brutal|quiet|hot|cold|wet|tired|sick|ill|away"
    "|asleep|late|offline|swamped|travell?ing|terrible|awful|ugly|rubbish|close"
)
_LIFE = (
    "work|life|school|weather|coffee|traffic|internet|wifi|holidays?|vacation|day|morning|evening"
    "|week|weekend|game|table|town|thread|start|luck|mess|hand|cards"
)
_WHEN = "(?: (?:here|today|lately|so far|at work|(?:this|all) (?:day|week|weekend|morning)))*"
_ROLE = "(?:an?|the|my|our) (?:outlaw|renegade|deputy|liar|traitor|threat|leader)"
_THEY_ARE = "(?:(?:he|she|@) is|hes|shes|youre|theyre|(?:you|they) are)"

_ADDRESSEE = re.compile(rf"(?:(?:{_CROWD}|@) )+")
_HEADING = re.compile(
    r"(?:(?:ok|okay|so|now|heres|here is|here are|this is|for|on) )*"
    r"(?:(?:my |this |@me )?(?:turn|round|go|moves?|actions?|plays?|answer|response|decision|pick"
    r"|choice|bet)(?: is| this turn)?|(?:my |@me )?(?:turn|round) [0-9]{1,3}"
    r"|here goes|here we go|i will|ill|@me(?: @me)?) "
    r"|@me (?:today |yesterday )?(?:at )?(?:[0-9]+ ){2,5}(?:[ap]m )?|(?:begin|start)(?: my)? turn "
)
_HANDOVER = re.compile(
    r"(?:@ )?(?:(?:its )?(?:your|@) (?:turn|move|go)|(?:over|back) to (?:you|@)"
    r"|(?:youre|you are|@|@ is) up(?: next)?)(?: now)? (?:@ )?"
)
_SMALL_TALK = (
    rf"{_CROWD}|@|@me",
    "(?:hi|hello|hey)(?: there)?|howdy|hiya|yo|greetings|(?:good )?(?:morning|afternoon|evening)",
    "bye|goodbye|goodnight|adios|so long|farewell|rip|rest in peace|regards|take care|see ya",
    "gl|hf|glhf|gg|(?:good|best of) luck(?: to)?|have fun|enjoy|welcome|congrats|sleep tight",
    "(?:many )?(?:thanks|thank you|thx|ty|cheers)"
    "(?: for (?:(?:modding|hosting|running)(?: (?:this|the)(?: game)?)?|waiting|your patience"
    "|the (?:game|reminder|nudge|ping)))?",
    "(?:im )?(?:so )?(?:sorry|sry|apologies)(?: in advance| not sorry| (?:for|about) (?:the|my)"
    "(?: late| slow| long)? (?:delay|wait|silence|absence|reply|post|english)| (?:for|about) that"
    "| (?:it|this) took so long| (?:to keep|for keeping) (?:you|you all|everyone) waiting)?",
    "nothing personal|no hard feelings|no offen[cs]e|(?:its )?just business",
    "nothing (?:else|more) to (?:play|do)",
    "(?:ok|okay|well|oh|ah+|anyway)(?= [a-z@])|alright|all right|please|pls|plz|ugh|sigh|phew|wow"
    "|ouch|oof|ooh|yikes|damn|dang|argh|whew|yay|woo+|yee ?haw|boom|lol|lmao|(?:ha)+|heh",
    "lucky me|at last|as promised|i guess|i suppose|of course|oh well|why not",
    "here goes(?: nothing)?|here we go|lets (?:go|do this|dance|roll)|wish me luck"
    "|fingers crossed|feeling lucky|bring it on|eat lead|take that|pistols at dawn"
    "|tips (?:his |her |my )?hat|too rich for (?:me|my blood)|(?:youre|you are) bluffing",
    "well (?:done|played)",
    rf"(?:what )?{_VERY}(?:{_FINE})",
    rf"(?:what )?{_VERY}(?:good|nice|great) (?:try|shot|move|play|one|hat|bet|call|duel|round)",
    rf"(?:what )?{_VERY}(?:{_FINE}|{_HARD}) (?:{_LIFE}){_WHEN}|what an? (?:{_LIFE})",
    rf"(?:hope (?:you|you all|everyone) (?:had|has|have)|have) an? (?:{_FINE}) (?:{_LIFE})",
    "happy (?:new year|holidays|birthday|[a-z]{3,6}day)",
    rf"(?:(?:the |my |this )?(?:{_LIFE}) (?:is|was|are|were|has been|got)|its been|im|i am|i was"
    rf"|ive been|been) {_VERY}(?:{_FINE}|{_HARD})(?: (?:{_LIFE}))?{_WHEN}",
    rf"{_THEY_ARE} (?:obviously |clearly |definitely )?{_ROLE}(?: for sure)?",
    "(?:you|he|she|they) (?:asked for it|had it coming|deserves? it|started it)",
    "(?:sent|posting) from my (?:iphone|ipad|phone|android)(?: using tapatalk)?",
    rf"(?:(?:im|just|just got|finally) )?back from (?:my |the |a )?(?:{_LIFE}|trip|lunch)"
    "|(?:nice|good|glad|great) to be (?:back|here)",
)
_PHRASES = [re.compile(f"(?:{phrase}) ") for phrase in _SMALL_TALK]
_LONGEST = 30

_ASIDE = re.compile(
    r"i (?:might|may) (?P<deed>.+) (?:later|next (?:turn|round|time))(?: though| tho)? "
    r"|you (?:should|shouldnt) have (?P<past>.+?)(?: back)? (?:@ )?"
)
_ACTION_FILLER = re.compile("@|you|him|her|your|an?|the|my|at|on|for|come|get|go|after|just")

_HEDGES = {
    "denial": "no not never nothing none nobody neither nor without cannot cant dont doesnt didnt "
    "wont isnt wasnt arent wouldnt couldnt shouldnt havent hasnt nope nah instead rather except "
    "refuse refusing skip skipping avoid against",
    "possibility": "might may maybe perhaps possibly probably could would should id unsure either "
    "or undecided think thinking thought consider considering imagine pretend wish tempted "
    "suppose hypothetical hypothetically",
    "condition": "if unless until when whenever once otherwise provided assuming depending pending",
    "time": "later soon tomorrow tonight yesterday earlier previous previously last next ago wait",
    "the post itself": "here this these following follows below above example draft plan plans "
    "idea ideas option options turn turns move moves post list line lines vote poll final "
    "underneath beneath test testing practice sample template",
    "second thoughts": "edit update correction actually oops typo mistake wrong mean meant mind "
    "change changed cancel ignore disregard undo scratch forget rejected joke joking kidding "
    "teasing retract void",
    "another's words": "say says said told tells wrote typed sent asked asks wants suggests "
    "suggested suggestion advice advises recommends quote saying telling orders copied pasted",
}
HEDGES = frozenset(" ".join(_HEDGES.values()).split())
"""These make a move doubtful even from a distance, where any other talk is ignored."""

_SHORT_WORDS = (
    "a an the i it me my we us he she his in on at to of by for and as so is be do up out off all "
    "any one two some that there now then back away again along care well high low"
)
COMMON = HEDGES.union(_SHORT_WORDS.split())
"""Never taken for the start of a name."""


def is_small_talk(words: Sequence[str]) -> bool:
    """Whether the words are known phrases from end to end."""
    if len(words) > _LONGEST:
        return False
    text, at = _spaced(words), 0
    while at < len(text):
        ends = [found.end() for phrase in _PHRASES if (found := phrase.match(text, at))]
        if not ends:
            return False
        at = max(ends)
    return True


def is_a_pleasantry(words: Sequence[str]) -> bool:
    """Small talk that is no name, since a name may carry on a move: "shoot Ann and Bob"."""
    return PLAYER not in words and AUTHOR not in words and is_small_talk(words)


def only_addresses(words: Sequence[str]) -> bool:
    """Whether the words only address someone, as "Bob" and "you all" do."""
    return _ADDRESSEE.fullmatch(_spaced(words)) is not None


def addresses(words: Sequence[str]) -> bool:
    return any(only_addresses([word]) for word in words)


def hands_over(words: Sequence[str]) -> bool:
    """Whether the words pass the turn, as "Your turn, Bob" does."""
    return _HANDOVER.fullmatch(_spaced(words)) is not None


def is_own_heading(words: Sequence[str]) -> bool:
    """Whether the words head the author's own moves: "My turn", or a chat's name and time."""
    return _HEADING.fullmatch(_spaced(words)) is not None


def is_an_aside(words: Sequence[str], keywords: Collection[str]) -> bool:
    """Whether a whole sentence names a move, yet plainly not one that its author is making."""
    said = _ASIDE.fullmatch(_spaced(words[:_LONGEST]))
    if said is None or len(words) > _LONGEST:
        return False
    deed = (said["deed"] or said["past"]).split()
    return all(word in keywords or _ACTION_FILLER.fullmatch(word) for word in deed)


def _spaced(words: Sequence[str]) -> str:
    return "".join(f"{word} " for word in words)
