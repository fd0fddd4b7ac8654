from tests.games.raygun.scene import HORNET, IRON, LAMP, Scene


def test_a_strong_gun_turns_on_its_attacker_and_a_strong_deflector_turns_away():
    for weapon, first, expected in (("Supernova", "cy", 2), ("Mirror Ball", "bob", 3)):
        game = Scene(weapon, LAMP, LAMP)
        game.bob.says("aim at ann")
        game.ann.says(f"aim at {first}")
        assert game.ann.might(40) == {f"aim at {expected}"}


def test_it_feints_and_taunts():
    game = Scene("Supernova", LAMP, LAMP)
    game.bob.says("aim at ann")
    assert game.ann.might(40) == {"aim at 2", "aim at 3"}
    game.ann.says("aim at bob")
    assert {choice.split()[0] for choice in game.ann.might(40)} == {"ready", "taunt"}


def test_it_folds_under_fire_but_never_its_last_crystal_or_a_free_pot():
    def facing(aims, **changes):
        game = Scene(HORNET, LAMP, LAMP, LAMP, shields={"ann": 0}, **changes).lock(aims)
        return game.ann.might(40)

    assert facing("bob ann ann ann") == {"fold"}
    assert facing("bob ann ann ann", crystals={"ann": 1}) == {"stay"}
    assert facing("bob cy dot bob") == {"stay"}


def test_it_pays_to_live_and_not_to_save_a_rival():
    game = Scene("Doomsday Kazoo", IRON, IRON, shields={"bob": 1}).fire("bob ann bob")
    assert game.bob.might(40) == {"negate"}
    assert game.ann.might(40) == game.cy.might(40) == {"allow"}
