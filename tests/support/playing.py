import random


def decisions(match, seed=0, bot=None):
    """Plays a match out. Yields (seat, move) before each move is made."""
    rng = random.Random(seed)
    while match.result is None:
        seat = rng.choice(match.waiting)
        options = match.options(seat)
        move = bot.choose(match.view(seat), options) if bot else rng.choice(options)
        yield seat, move
        match.play(seat, move)


def play_out(match, seed=0, bot=None):
    for _ in decisions(match, seed, bot):
        pass
    return match


def viewers(match):
    return [None, *range(len(match.names))]
