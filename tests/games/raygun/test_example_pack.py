"""The example pack's weapons, and what the heuristic bot makes of them."""

from tests.games.raygun.scene import HORNET, IRON, LAMP, Scene

PLAIN = "Service Blaster"  # 6,000 / 6


def example(*weapons, **changes):
    return Scene(*weapons, rules={"pack": "example"}, **changes)


def test_service_blaster_only_shoots():
    game = example(PLAIN, IRON).play("bob ann")
    assert (game.shields, game.announced) == ([2, 1], [])


def test_pocket_nova_bursts_as_a_supernova_does():
    assert example("Pocket Nova", HORNET).play("bob ann").shields == [1, 1]


def test_overclocker_pays_to_turn_a_loss_into_two_hits():
    game = example("Overclocker", PLAIN).play("bob ann")
    assert (game.shields, game.report.share) == ([2, 0], 3)
    assert example("Overclocker", PLAIN, crystals={"ann": 1}).play("bob ann").shields == [1, 2]


def test_porcupine_fires_back_at_those_who_aimed_at_it():
    game = example("Porcupine", LAMP, PLAIN, LAMP).play("cy ann ann cy")
    assert game.shields == [0, 2, 2, 2]  # the Lamp that it hit then regains its shield
    assert game.announced == ["Porcupine", LAMP]


def test_robin_hood_has_two_abilities():
    game = example("Robin Hood", IRON, HORNET, shields={"ann": 0}, crystals={"ann": 1, "bob": 2})
    game.play("bob cy ann")
    assert [use.number for use in game.report.uses] == [1, 0]
    assert (game.shields, game.crystals) == ([0, 2, 1], [5, 4, 0])


def test_can_opener_takes_the_shield_before_its_hit_lands():
    assert example("Can Opener", IRON, shields={"bob": 1}).play("bob ann").winners == ["ann"]


def test_ejector_seat_folds_whoever_outguns_it():
    game = example("Ejector Seat", HORNET).play("bob ann")
    assert (game.shields, game.crystals) == ([2, 2], [4, 2])


def test_bounty_hunter_is_paid_for_a_kill():
    game = example("Bounty Hunter", IRON, PLAIN, shields={"ann": 1, "bob": 0}).play("bob cy bob")
    assert (game.ann.shields, game.crystals) == (2, [6, 0, 3])


def test_a_bot_negates_a_new_ability_that_would_kill_it_and_its_owner_does_not():
    for weapon in "Can Opener", "Overclocker":
        game = example(weapon, "Sore Loser", shields={"bob": 1}).fire("bob ann")
        assert (game.ann.might(), game.bob.might()) == ({"allow"}, {"negate"})
