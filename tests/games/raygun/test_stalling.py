"""Players who work at keeping a game from ending."""

import pytest

import standoff
from standoff.games.raygun.model.moves import FOLD, Aim, Taunt
from tests.games.raygun.scene import IRON, LAMP, WEAPONS, Scene
from tests.support.scenes import played

NEVER = {"overtime": 1_000_000}
# No shot of these gets past a deflector, so only mutual fire can hurt.
HARMLESS = {"abilities": False} | {
    f"weapons.{name}": 20 * (name in ("Parasol", "Mirror Ball")) for name in WEAPONS
}


def dither(match, seat):
    """Uses every taunt and all but one switch, and ends up aiming to the left."""
    state, options = match.state, match.options(seat)
    left = Aim(state.ring.after(seat))
    for move in options:
        spare = isinstance(move, Aim) and state.re_aims[seat] < state.rules.re_aims - 1
        if isinstance(move, Taunt) or (spare and move != left):
            return move
    return left if left in options else options[0]


@pytest.mark.slow
@pytest.mark.parametrize("players", [3, 10])
def test_the_slowest_table_in_bounds_ends_before_the_cap(players):
    rules = HARMLESS | {"re_aims": 30}
    endless, bounded = (
        played("raygun", players, dither, rules=rules | more) for more in (NEVER, {})
    )
    assert (endless.result.finished, bounded.result.finished) == (False, True)


def test_free_folding_lapses_when_nothing_changes():
    def fold_or_stay(match, seat):
        options = match.options(seat)
        return FOLD if seat == 0 and FOLD in options else options[0]

    rules = {"folders_share": True} | NEVER
    match = played("raygun", 2, fold_or_stay, rules=rules)
    assert (match.result, match.view(None).round) == (standoff.Result((1,)), 12)


def test_the_table_is_told_when_folders_lose_their_share():
    game = Scene(LAMP, LAMP, rules={"folders_share": True})
    game.match.state.standstills = 2
    game.ann.says("fold")
    assert "Nothing has changed for 3 rounds, so folders take no share of this one." in (
        game.match.news(None)
    )


def test_overtime_is_announced_a_round_ahead():
    game = Scene(IRON, IRON, IRON, rules={"overtime": 1}).play("bob cy ann")
    assert (game.match.result, game.view.overtime) == (None, True)
    assert any(line.startswith("Overtime!") for line in game.match.news(None))


@pytest.mark.parametrize(
    ("changes", "winners"),
    [
        ({"crystals": {"ann": 2, "bob": 2}, "shields": {"cy": 0}}, (2,)),
        ({"shields": {"ann": 1, "cy": 1}}, (1,)),
        ({"shields": {"ann": 1}}, (1, 2)),
    ],
)
def test_overtime_goes_by_crystals_and_then_by_shields(changes, winners):
    game = Scene(IRON, IRON, IRON, rules={"abilities": False}, **changes)
    game.match.state.overtime = True
    assert game.play("bob cy ann").match.result == standoff.Result(winners)
    assert game.match.news(None)[-1].endswith("the game, with the most crystals.")
    assert standoff.load_match(game.match.save()).result == game.match.result
