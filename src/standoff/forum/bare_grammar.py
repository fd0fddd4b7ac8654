"""The grammar of a game that has no dialect. It asks the game's reader which words are verbs."""

from standoff.engine.match import Match
from standoff.forum.clauses import inflections
from standoff.forum.company import Company, words_of
from standoff.forum.grammar import Grammar

_ENDINGS = ("", "s", "es", "ed", "ing")


class BareGrammar(Grammar):
    def __init__(self, match: Match, company: Company, post: str) -> None:
        """The verbs on offer are not enough: a post's first move may bring others."""
        super().__init__(match, company)
        seat = company.author
        moves = [*match.options(seat), *match.extras(seat)]
        texts = [*map(str, moves), *(blank.template for blank in match.blanks(seat))]
        verbs = {text.split()[0].lower() for text in texts}
        stems = {stem for word in set(words_of(post)) - company.words for stem in _stems(word)}
        verbs |= {stem for stem in stems if self._is_known(stem) or self._is_known(f"{stem} 1")}
        self._know(inflections(sorted(verbs)), self._things)


def _stems(word: str) -> set[str]:
    """Whatever the word could be a form of."""
    cut = {word.removesuffix(ending) for ending in _ENDINGS}
    guesses = {guess for stem in cut for guess in (stem, stem + "e", stem[:-1]) if guess.isalpha()}
    return {guess for guess in guesses if word in inflections([guess])}
