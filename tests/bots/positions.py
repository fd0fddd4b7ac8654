import standoff
from standoff.testing.playing import decisions


def positions(game, every=1, seed=1):
    """Yields a match of four heuristic bots, and its awaited seat, at every so many decisions."""
    match = standoff.new_match(game, 4, seed=seed)
    bot = standoff.new_bot("heuristic", game, seed=seed)
    for number, (seat, _) in enumerate(decisions(match, seed, bot)):
        if number % every == 0:
            yield match, seat
