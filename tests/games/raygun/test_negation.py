from tests.games.raygun.scene import HORNET, IRON, Scene

KAZOO, NEEDLE = "Doomsday Kazoo", "Knitting Needle"


def test_a_crystal_into_the_pot_negates_an_ability():
    game = Scene(KAZOO, IRON).fire("bob ann")
    game.bob.cannot("fold", "last chance to fold has passed")
    game.answer(bob="negate")
    assert (game.shields, game.crystals) == ([2, 1], [5, 1])
    assert game.report.uses[0].negated_by == 1


def test_all_who_can_pay_are_asked_at_once_folders_and_the_owner_too():
    game = Scene(KAZOO, IRON, IRON, IRON, crystals={"dot": 1}).fire("bob ann ann bob", folds="cy")
    assert game.waiting == ["ann", "bob", "cy"]
    game.cy.says("negate")
    assert (game.match.news(1), game.view.players[2].crystals) == (["cy has chosen."], 2)


def test_of_several_the_first_from_the_dealers_left_pays_and_the_rest_may_try_again():
    game = Scene(KAZOO, IRON, NEEDLE, IRON).fire("bob ann dot bob")
    game.dot.says("negate")
    game.answer(bob="negate")
    assert game.crystals == [2, 1, 2, 2]
    assert game.waiting == ["ann", "cy", "dot"]  # once a round
    game.answer(dot="negate")
    assert game.shields == [2, 1, 2, 2]


def test_a_last_crystal_may_be_spent_and_won_back():
    game = Scene(NEEDLE, IRON, IRON, crystals={"bob": 2}).fire("bob cy ann").answer(bob="negate")
    assert (game.bob.status, game.bob.crystals) == ("playing", 1)


def test_an_ability_that_nobody_can_pay_for_just_works():
    game = Scene(KAZOO, IRON, crystals={"ann": 1, "bob": 1}).fire("bob ann")
    assert game.shields == [2, 0]


def test_the_disintegrated_are_not_asked():
    game = Scene("Sore Loser", HORNET, IRON, HORNET, shields={"cy": 0}).fire("bob ann ann cy")
    assert game.waiting == ["ann", "bob", "dot"]


def test_after_allow_all_one_is_asked_only_about_harm():
    game = Scene(KAZOO, IRON, NEEDLE, IRON).fire("bob ann dot bob")
    game.answer(ann="allow all", bob="allow all", cy="allow", dot="allow all")
    assert game.waiting == ["cy", "dot"]


def test_being_robbed_or_losing_a_share_is_harm():
    game = Scene("Black Hole", IRON, "Tax Collector", IRON, NEEDLE)
    game.fire("bob ann bob bob bob", folds="dot").answer(**dict.fromkeys(game.waiting, "allow all"))
    assert game.waiting == ["dot"]
    assert game.answer().waiting == ["cy", "eve"]
