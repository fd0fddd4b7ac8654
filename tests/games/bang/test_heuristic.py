import pytest

import standoff
from standoff.games.bang.bot.beliefs import ROLES, role_odds
from tests.games.bang import names
from tests.games.bang.names import BEER, DUEL, GATLING, MISS, SHOOT
from tests.games.bang.scene import scene, seat

# Search starts from the heuristic's move, and must not talk itself out of these.
both_bots = pytest.mark.parametrize("bot", ["heuristic", "search:60"])


@both_bots
def test_a_deputy_takes_the_hit_for_a_sheriff_on_one_life(bot):
    game = scene(5, ann=seat(life=1, hand=[DUEL]), bob=seat(life=1, hand=[SHOOT, SHOOT]))
    game.ann.says("duel bob")
    assert game.bob.might(3, bot) == {"take the hit"}


@both_bots
def test_an_outlaw_fires_a_lethal_shot_at_the_sheriff_before_anything_else(bot):
    bob = seat(life=1, hand=[BEER, "Wells Fargo", MISS, SHOOT])
    game = scene(turn="bob", ann=seat(life=1), bob=bob, cy=seat(life=1))
    assert game.bob.might(3, bot) == {"shoot 1"}


def test_janet_takes_back_a_float_to_fire_the_winning_shot():
    game = scene(turn="bob", ann=seat(life=1), bob=seat(names.JANET, floating=1))
    for _ in range(2):
        game.bob.says(game.bob.would())
    assert game.winners == ["bob", "cy"]


@both_bots
@pytest.mark.parametrize("gun", ["Gun 2", "Gun 4", "Volcanic"])
def test_no_gun_is_traded_for_a_worse_one(gun, bot):
    assert scene(7, ann=seat(hand=[gun], in_play=["Gun 4"])).ann.would(bot=bot) == "end turn"


@both_bots
def test_no_miss_is_left_unfloated_and_no_beer_is_spilt(bot):
    game = scene(7, ann=seat(hand=[BEER, MISS]))
    assert game.ann.might(3, bot) == {"float Miss"}


def test_a_volcanic_is_worth_the_trade_with_shoots_to_spend():
    game = scene(turn="bob", bob=seat(hand=["Volcanic"] + [SHOOT] * 3, in_play=["Gun 4"]))
    assert game.bob.would() == "play Volcanic"


@pytest.mark.parametrize("name", ["bob", "eve"], ids=["deputy", "renegade"])
def test_those_who_need_the_sheriff_alive_do_not_kill_him(name):
    game = scene(5, turn=name, ann=seat(life=1), **{name: seat(hand=[GATLING, SHOOT, DUEL])})
    actor = getattr(game, name)
    while game.waiting == [name]:
        actor.says(actor.would())
    assert game.ann.life == 1


def test_sides_are_inferred_from_who_attacked_whom():
    game = scene(7, turn="gus", gus=seat(role="Outlaw", hand=[SHOOT]), ann=seat(hand=[SHOOT, DUEL]))
    before = [dict(zip(ROLES, odds, strict=True)) for odds in role_odds(game.state, 0)]
    assert before[6] == pytest.approx(
        {"Sheriff": 0, "Deputy": 2 / 6, "Outlaw": 3 / 6, "Renegade": 1 / 6}
    )
    game.gus.says("shoot ann", "end turn")
    after = [dict(zip(ROLES, odds, strict=True)) for odds in role_odds(game.state, 0)]
    assert after[6]["Outlaw"] > 0.95
    assert after[1]["Deputy"] > before[1]["Deputy"]
    game.ann.hand[:] = [SHOOT]
    game.state.settle()
    assert game.ann.might(10) == {"shoot 7"}


@pytest.mark.parametrize("preset", ["forum", pytest.param("table", marks=pytest.mark.slow)])
def test_the_heuristic_beats_random_players(preset):
    bots = "heuristic", "random"
    report = standoff.simulate("bang", players=4, games=200, bots=bots, seed=1, preset=preset)
    heuristic, random = report.wins["bot"]
    assert heuristic.low > 1.5 * random.high


@pytest.mark.slow
def test_ten_thousand_random_games_of_seven_all_end():
    report = standoff.simulate("bang", players=7, games=10_000, bots="random", seed=1)
    assert (report.games, report.unfinished, report.draws) == (10_000, 0, 0)
