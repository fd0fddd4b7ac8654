"""English words that change what a move beside them means."""

from collections.abc import Sequence

from standoff.forum.company import words_of

_COMMON = frozenset(["i", "you", "the", "that", "this", "what", "should", "would", "not", "really"])
"""A phrase is filed under a rarer word, if it has one."""


class Words:
    """Words and phrases, split by commas. Far quicker to miss than a pattern."""

    def __init__(self, text: str) -> None:
        self._by_key: dict[str, list[tuple[list[str], int, str]]] = {}
        for phrase in map(str.strip, text.split(",")):
            words = list(words_of(phrase))
            key = max(words, key=lambda word: (word not in _COMMON, len(word)))
            self._by_key.setdefault(key, []).append((words, words.index(key), phrase))
        self._keys = frozenset(self._by_key)

    def find(self, words: Sequence[str]) -> str:
        """The first that is among the words, if any is."""
        if self._keys.isdisjoint(words):
            return ""
        for at, word in enumerate(words):
            if word in self._keys:
                for wanted, before, phrase in self._by_key[word]:
                    if words[at - before : at - before + len(wanted)] == wanted:
                        return phrase
        return ""


def _times(which: str) -> str:
    spans = ["turn", "round", "time", "game", "day", "night", "week", "hand", "thread", "chance"]
    return ", ".join(f"{one} {span}" for one in which.split() for span in spans)


_AUXILIARIES = "do wo ca did does ai is was would could should have has"
_PAST = f"{_times('last previous other')}, yesterday, earlier, ago, already"

NEGATION = Words(
    "not, no, never, nobody, neither, nor, without, cannot, instead of, rather than, refuse to, "
    "skip, hold off, against, " + ", ".join(f"{verb}n't, {verb}nt" for verb in _AUXILIARIES.split())
)
DOUBLE_NEGATION = Words("resist, help, wait, choice, why, hesitate, hesitation, i")
"""After a negation, these may undo it: "I can't resist", "without a word I shoot"."""
HEDGE = Words(
    "might, may, maybe, perhaps, possibly, probably, could, would, should, can, tempted, tempting, "
    "wish, hope, hoping, thinking, thought, consider, considered, considering, wonder, wondering, "
    "almost, nearly, was going to, was gonna, wanted, I'd, you'd, he'd, she'd, we'd, they'd, plan, "
    "planned, planning, debating, imagine, suppose, either, whether, usually, always, often, "
    "remind, dare, told, tell, ask, asked, asking, make, vote, suggest, propose, recommend"
)
WEAK_HEDGE = Words("I can, I should, I can't, I'd better, I'd rather, I plan, always wanted")
"""People make moves in these words too."""
CONDITION = Words(
    "if, unless, otherwise, in case, as long as, provided, assuming, whenever, when, until, "
    "depending"
)
PAST = Words(_PAST)
ANOTHER_TIME = Words(
    f"{_PAST}, {_times('next another some one every each')}, later, soon, tomorrow, tonight, "
    "eventually, someday"
)
THREAT = Words("ll, will, ill, gonna, going to, would, I'd")
SOMEONE_ELSE = Words(
    "you, u, ya, y'all, he, she, they, who, whoever, someone, somebody, anyone, anybody, everyone, "
    "everybody, people, guys"
)
SPEECH = Words("said, says, say, told, tells, wrote, suggests, suggested, advice, wants, asked")
STATEMENT = Words(
    "is, isn't, was, wasn't, are, were, would, wouldn't, will, won't, could, might, has, does, "
    "doesn't, seems, sounds, feels, looks, makes, gets, means, helps"
)
"""A verb that makes "shooting Ann" the subject of a remark."""
CROWD = Words("guys, folks, people, everyone, everybody, someone, deputies, outlaws, team, dare")
"""Beside a bare move, these make it a call on others."""
BELIEF = Words(
    "think, thought, know, knew, believe, bet, suspect, trust, agree, like, love, hate, hope, "
    "feel, guess, see, saw, hear, heard, said, told, want, need, have, had, owe, thank, sure, "
    "with, not, don't, can't, won't, didn't"
)
"""With these, the author speaks of a player and does nothing to them."""
GREETING = Words(
    "hi, hey, hello, howdy, thanks, thx, ty, cheers, bye, goodbye, adios, rip, gl, gg, poor, dear, "
    "sry, good, nice"
)
APOLOGY = Words("sorry, apologies, ok, okay, alright, fine, anyway, right, well, here goes, duck")

FRAME = Words(
    "plan, plans, option, options, idea, ideas, if, could, might, maybe, example, recap, summary, "
    "history, so far, advice, suggestion, keeping, kept, holding, left, prediction"
)
"""In a heading, these say that what follows is not this turn's moves."""
OWN_HEADING = Words(
    "turn, move, moves, action, actions, play, order, orders, go, goes, here, step, phase, mod, "
    "gm, ooc, edit, answer, response, decision, choice, pick, ability, power, do, doing, this"
)
DISCLAIMER = Words(
    "not final, draft only, a draft, out loud, hypothetical, hypothetically, for example, "
    "for instance, what I'd do, what I would do, what you do, what you should do"
)
"""Anywhere in a post, these put all of its moves in doubt."""
RETRACTION = Words(
    "scratch that, no wait, oh wait, wait no, actually no, never mind, nevermind, nvm, kidding, "
    "jk, j/k, joking, a joke, psych, sike, not really, second thought, second thoughts, "
    "change my mind, changed my mind, change that, take that back, make that, correction, "
    "disregard, I meant, or not, let me think, haven't decided, "
    + ", ".join(
        f"{verb} that, {verb} this, {verb} the above"
        for verb in ("cancel", "ignore", "undo", "forget", "strike")
    )
)
