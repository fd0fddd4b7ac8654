"""Players who work at keeping a game from ending."""

import pytest

from standoff.games.shotgun.model.moves import Discard, Fire, Play
from standoff.games.shotgun.model.pieces import LIVE
from standoff.games.shotgun.model.shells import known_to
from tests.games.shotgun import items
from tests.games.shotgun.scene import scene
from tests.support.scenes import played

NEVER = {"overtime": 1_000_000}


def nurse(match, seat):
    """Heals, dodges live shells, and shoots whoever can best bear it. It knows no secret."""
    state, options = match.state, match.options(seat)
    magazine, wounds = state.magazine, state.rules.health - state.health[seat]
    shell = known_to(magazine, seat)[0]
    live = shell is not None and (shell == LIVE) != magazine.inverted
    uses = {
        items.VEST: True,
        items.CIGARETTES: True,
        items.MEDICINE: 2 <= wounds < state.rules.health - 1,
        items.PHONE: True,
        items.GLASS: shell is None and bool({items.BEER, items.INVERTER} & {*state.hands[seat]}),
        items.INVERTER: live,
        items.BEER: live,
    }
    for item, is_useful in uses.items():
        if is_useful and Play(item) in options:
            return Play(item)
    if shots := [move for move in options if isinstance(move, Fire)]:
        return max(shots, key=lambda shot: (state.health[shot.target], shot.target != seat))
    # Junk stays in hand, where it cannot be drawn again.
    spares = [move for move in options if isinstance(move, Discard) and move.item in uses]
    return (spares or options)[0]


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules", [{}, {"health": 12, "live_per_player": 0, "blanks_per_player": 3, "extra_blanks": 6}]
)
def test_those_who_heal_for_ever_reach_an_end(rules):
    assert not played("shotgun", 6, nurse, rules=rules | NEVER).result.finished
    assert played("shotgun", 6, nurse, rules=rules).result.finished


def test_overtime_puts_the_items_away():
    game = scene("bbbLLL", 2, ann=["Beer"], bob=["Vest"], deck=["Beer"] * 9, rules={"overtime": 1})
    game.ann.says("fire 2")
    assert not game.ann.view.overtime
    game.bob.says("take the shot")
    assert game.bob.news[1:] == [
        "Overtime! Every hand is discarded, and the game goes on without items.",
        "It is Bob's turn.",
    ]
    assert (game.bob.view.hand_sizes, game.bob.view.discards) == ([0, 0], ("Beer", "Vest"))
    game.bob.cannot("play Vest", "in overtime")
    game.bob.says("fire 1")
    assert (game.ann.hand, game.ann.news[-1]) == ([], "It is Ann's turn.")
