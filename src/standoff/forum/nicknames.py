"""Which nicknames a player may be given."""

from collections.abc import Mapping

from standoff.engine.look_alikes import look_alike
from standoff.engine.match import Match
from standoff.engine.names import new_name
from standoff.engine.records import Seat
from standoff.engine.words import folded
from standoff.forum.clauses import lead_in
from standoff.forum.company import Company, words_of
from standoff.forum.errors import ForumError
from standoff.forum.grammar import grammar_for


def with_nickname(
    match: Match, nicknames: Mapping[str, Seat], seat: Seat, text: str
) -> dict[str, Seat]:
    """The nicknames and one more. It must not be mistakable for another player or for a move."""
    nickname = new_name(text)
    company = Company(match.names, seat, {})
    owners = {other for name, other in nicknames.items() if folded(name) == folded(nickname)}
    known = [*nicknames.items(), *((name, other) for other, name in enumerate(match.names))]
    owners |= {other for name, other in known if look_alike(name, nickname)}
    if len(words_of(nickname)) == 1:
        owners |= company.named_in(nickname)
    if others := owners - {seat}:
        raise ForumError(f"{nickname} already means {match.names[min(others)]}.")
    is_a_move = grammar_for(match, company, nickname).cues.issuperset(
        word for word in words_of(nickname) if not word.isdigit()
    )
    if is_a_move or len(nickname) < 2 or not lead_in(nickname)[0]:
        raise ForumError(f"{nickname} would be taken for part of a move. Choose another nickname.")
    return {**nicknames, nickname: seat}
