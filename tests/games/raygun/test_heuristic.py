import standoff
from tests.games.raygun.scene import HORNET, IRON, LAMP, Scene


def choices(game, seat):
    """All that the bot might say, whatever its seed."""
    view, options = game.match.view(seat.seat), game.match.options(seat.seat)
    bots = (standoff.new_bot("heuristic", "raygun", seed=seed) for seed in range(40))
    return {bot.choose(view, options).text(game.match.names) for bot in bots}


def test_a_strong_gun_turns_on_its_attacker_and_a_strong_deflector_turns_away():
    for weapon, first, expected in (("Supernova", "cy", "bob"), ("Mirror Ball", "bob", "cy")):
        game = Scene(weapon, LAMP, LAMP)
        game.bob.says("aim at ann")
        game.ann.says(f"aim at {first}")
        assert choices(game, game.ann) == {f"aim at {expected}"}


def test_it_feints_and_taunts():
    game = Scene("Supernova", LAMP, LAMP)
    game.bob.says("aim at ann")
    assert choices(game, game.ann) == {"aim at bob", "aim at cy"}
    game.ann.says("aim at bob")
    assert {choice.split()[0] for choice in choices(game, game.ann)} == {"ready", "taunt"}


def test_it_folds_under_fire_but_never_its_last_crystal_or_a_free_pot():
    def facing(aims, **changes):
        game = Scene(HORNET, LAMP, LAMP, LAMP, shields={"ann": 0}, **changes).lock(aims)
        return choices(game, game.ann)

    assert facing("bob ann ann ann") == {"fold"}
    assert facing("bob ann ann ann", crystals={"ann": 1}) == {"stay"}
    assert facing("bob cy dot bob") == {"stay"}


def test_it_pays_to_live_and_not_to_save_a_rival():
    game = Scene("Doomsday Kazoo", IRON, IRON, shields={"bob": 1}).fire("bob ann bob")
    assert choices(game, game.bob) == {"negate"}
    assert choices(game, game.ann) == choices(game, game.cy) == {"allow"}
