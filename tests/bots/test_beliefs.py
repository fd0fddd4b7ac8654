"""What search makes of the others' play."""

from random import Random

from standoff.games.outlaws.bot.heuristic import BET, hand_equity
from tests.games.bang import scene as bang
from tests.games.outlaws import scene as outlaws
from tests.games.raygun import scene as raygun
from tests.games.shotgun import scene as shotgun
from tests.games.shotgun.items import GLASS, VEST


def share(match, seat, fact):
    """Of imagined games, how many have the fact: without beliefs, and with them."""
    rng, plain, believed = Random(1).random, 0, 0
    for seed in range(200):
        state = match.imagine(seat, seed).state
        plain += fact(state)
        match.game.playbook.believe(state, seat, rng)
        believed += fact(state)
    return plain / 200, believed / 200


def test_whoever_shoots_the_sheriff_is_an_outlaw():
    game = bang.scene(7, turn="gus", gus=bang.seat(role="Outlaw", hand=["Shoot"]))
    game.gus.says("shoot ann", "end turn")
    plain, believed = share(game.match, 0, lambda state: state.players[6].role == "Outlaw")
    assert plain < 0.6 < 0.9 < believed


def test_a_big_bet_is_a_strong_hand_and_a_check_a_weak_one():
    def strong(state):
        return hand_equity(state.gangs[0].hand, (), state.flop, 1, 0, False) > BET

    plain, after_a_bet = share(outlaws.scene().plays("bet 60").match, 1, strong)
    _, after_a_check = share(outlaws.scene().plays("check").match, 1, strong)
    assert after_a_check + 0.2 < plain < after_a_bet - 0.3


def test_a_robber_is_fast():
    game = outlaws.scene(at="holdup").plays("hold up Bob's A with B")
    plain, believed = share(game.match, 1, lambda state: state.outlaw(0, 1).speed >= 4)
    assert believed > plain + 0.2


def test_a_shooter_who_looked_has_seen_a_live_shell():
    game = shotgun.scene("Lbbb", 2, ann=[GLASS], bob=[VEST])
    game.ann.says("play magnifying glass", "fire bob")
    plain, believed = share(game.match, 1, lambda state: state.magazine.next_shell() == "live")
    assert plain < 0.4 < 0.9 < believed


def test_nobody_keeps_a_parasol_for_a_duel():
    game = raygun.Scene(raygun.LAMP, raygun.LAMP)
    weak = ("Crumb Catcher", "Soldering Iron", "Mirror Ball", "Parasol")
    plain, believed = share(game.match, 0, lambda state: state.weapons[1] in weak)
    assert believed < plain / 2
