"""What a seat has learned about the shells."""

from collections import Counter

from standoff.games.shotgun.model.magazine import Peek
from tests.games.shotgun.items import BEER, GLASS, INVERTER, PHONE
from tests.games.shotgun.scene import quiet_scene, shells_of


def test_a_glass_shows_the_next_shell_to_its_player_alone():
    game = quiet_scene("LbLbb", ann=[GLASS])
    game.ann.says("glass")
    assert (game.ann.view.shells, game.ann.view.live_odds) == (shells_of("L????"), (1, 1))
    assert (game.bob.view.shells, game.bob.view.live_odds) == (shells_of("?????"), (2, 5))
    assert game.ann.news[-1] == "Only you know: it is live."
    assert game.bob.news == ["Ann looks at the next shell with a Magnifying Glass."]
    assert game.bob.view.peeks == (Peek(0, 0, 0),)


def test_a_phone_keeps_both_the_shell_and_its_place_secret():
    game = quiet_scene("LbLbb", ann=[PHONE], rolls=[1])
    game.ann.says("phone")
    assert (game.ann.view.shells, game.ann.view.live_odds) == (shells_of("??L??"), (1, 4))
    assert game.ann.news[-1] == "Only you know: shell 3, counting the next as 1, is live."
    assert (game.bob.view.peeks, game.bob.view.live_odds) == ((Peek(0, 0, None),), (2, 5))


def test_a_known_shell_moves_up_through_beers_inverters_and_shots():
    game = quiet_scene("bbbLLb", ann=[PHONE, BEER, INVERTER], rolls=[2])
    game.ann.says("phone", "beer", "inverter")
    assert game.ann.view.shells == shells_of("??L??")
    game.ann.says("fire cy")
    game.bob.says("fire cy")
    assert (game.ann.view.shells, game.ann.view.live_odds) == (shells_of("L??"), (1, 1))


def test_the_counts_give_away_the_rest():
    game = quiet_scene("bbLb", ann=[PHONE], rolls=[1])
    game.ann.says("phone")
    assert (game.ann.view.shells, game.ann.view.live_odds) == (shells_of("bbLb"), (0, 1))


def test_an_inverter_turns_the_odds_round_and_tells_nobody_the_shell():
    views = []
    for shells in "Lbbb", "bbLb":
        game = quiet_scene(shells, ann=[INVERTER])
        game.ann.says("inverter")
        views.append((game.ann.view, game.bob.view))
    assert views[0] == views[1]
    view = game.bob.view
    assert (view.live_left, view.blanks_left, view.inverted, view.live_odds) == (1, 3, True, (3, 4))


def test_an_inverted_shell_is_seen_and_spent_as_printed():
    game = quiet_scene("LbLb", ann=[INVERTER, GLASS])
    game.ann.says("inverter", "glass")
    assert game.ann.news[-1] == "Only you know: it is live, but inverted."
    assert (game.ann.view.shells[0], game.ann.view.live_odds) == ("live", (0, 1))
    game.ann.says("fire bob")
    assert (game.cy.view.spent, game.cy.view.live_left) == (("live",), 1)


def test_a_reload_voids_everything():
    game = quiet_scene("b", ann=[GLASS, INVERTER, BEER], rules={"actions": 3})
    game.ann.says("glass", "inverter", "beer")
    view = game.ann.view
    assert (view.shells, view.peeks, view.live_odds) == ((None,) * 10, (), (4, 10))


def test_imagined_games_keep_what_is_known_and_vary_the_rest():
    game = quiet_scene("LbbbLLb", 2, ann=[PHONE, BEER, INVERTER], rolls=[3])
    game.ann.says("phone", "beer", "inverter")

    def imagined(seat):
        return [game.match.imagine(seat, seed).state.magazine for seed in range(120)]

    anns, bobs = imagined(0), imagined(1)
    assert {(m.shells[0], m.shells[4], m.spent, m.inverted) for m in anns} == {
        ("live", "live", 1, True)
    }
    assert all(Counter(m.shells) == {"live": 3, "blank": 4} for m in anns + bobs)
    assert len({m.shells for m in anns}) == 5
    assert {m.shells[4] for m in bobs} == {"live", "blank"}
    # Bob knows that Ann was told of a shell, and not which.
    assert {m.peeks for m in bobs} == {(Peek(0, 0, index),) for index in range(1, 7)}


def test_the_terminal_shows_what_is_known():
    game = quiet_scene("LbLbb", 2, ann=[PHONE, INVERTER, BEER], rolls=[1])
    game.ann.says("phone", "inverter")
    assert game.match.game.describe(game.ann.view) == [
        "> 1) Ann (you): health 6/6, 1 card",
        "  2) Bob: health 6/6",
        "Shells left: 2 live, 3 blank.",
        "In order: ? ? live ? ?",
        "The next shot is live 3 times in 4, counting the inversion.",
        "  Beer (1 action): Eject the next shell, for all to see.",
        "1 action left.",
    ]
