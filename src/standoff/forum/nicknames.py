"""Validates a new nickname."""

from collections.abc import Mapping

from standoff.engine.confusables import look_alike
from standoff.engine.match import Match
from standoff.engine.model import Seat
from standoff.engine.names import new_name
from standoff.engine.wording import comparison_key
from standoff.forum.clauses import strip_lead_in
from standoff.forum.errors import ForumError
from standoff.forum.grammar import grammar_for
from standoff.forum.names import NameIndex, split_words


def with_nickname(
    match: Match, nicknames: Mapping[str, Seat], seat: Seat, text: str
) -> dict[str, Seat]:
    """The nicknames and one more. It must not be mistakable for another player or for a move."""
    nickname = new_name(text)
    players = NameIndex(match.names, seat, {})
    key = comparison_key(nickname)
    owners = {other for name, other in nicknames.items() if comparison_key(name) == key}
    known = [*nicknames.items(), *((name, other) for other, name in enumerate(match.names))]
    owners |= {other for name, other in known if look_alike(name, nickname)}
    if len(split_words(nickname)) == 1:
        owners |= players.named_in(nickname)
    if others := owners - {seat}:
        raise ForumError(f"{nickname} already means {match.names[min(others)]}.")
    words = {word for word in split_words(nickname) if not word.isdigit()}
    is_a_move = words <= grammar_for(match, players, nickname).keywords
    if is_a_move or len(nickname) < 2 or not strip_lead_in(nickname)[0]:
        raise ForumError(f"{nickname} would be taken for part of a move. Choose another nickname.")
    return {**nicknames, nickname: seat}
