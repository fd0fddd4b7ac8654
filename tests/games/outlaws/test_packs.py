"""The example pack, named Outlaws and Sheriffs, and whole packs of one's own."""

import json

import pytest
import tomli_w

import standoff
from standoff.games.outlaws.game import OUTLAWS
from standoff.games.outlaws.model.pack import PACKS
from standoff.testing.playing import play_out
from tests.forum.threads import moves_of
from tests.games.outlaws.scene import gang, outlaw, scene
from tests.games.outlaws.test_effects import betting, duel, held_up, speeds
from tests.games.outlaws.test_forum import thread_of
from tests.games.outlaws.test_rewards import ROB, received
from tests.packs.test_every_game import transcript

EXAMPLE = {"pack": "example"}


def box(gangs=5):
    """As an owner would enter it: five named Outlaws in each gang."""
    outlaws = {
        f"{'ABCDE'[number]}x{speed}": {"gang": number + 1, "speed": speed}
        for number in range(gangs)
        for speed in range(1, 6)
    }
    pack = {"game": "outlaws", "outlaws": outlaws, "sheriffs": {"Wyatt": {"speed": 4}}}
    return {"pack": tomli_w.dumps(pack)}


def only_sheriff(name, more=""):
    return {"pack": f'extends = "example"\nreplace = "sheriffs"\nsheriffs."{name}" = {{{more}}}'}


# The example's Rewards, and how the bot plays them


def test_hired_gun_is_paid_for_once_it_is_needed():
    game = duel(EXAMPLE, [4, 3], victim=outlaw(reward="Hired Gun"))
    assert game.bob.would() == "pass"
    assert game.plays("pass").bob.would() == "play Hired Gun"
    assert (game.plays("play Hired Gun").bob.a.money, game.state.bank) == (180, 20)


def test_ambush_corners_a_victim_and_its_reward():
    bob = gang(outlaw(200, speed=1, revealed=True, reward="Fast Horse"))
    ann = gang(c=outlaw(speed=5, reward="Ambush"))
    game = scene(at="holdup", ann=ann, bob=bob, dice=[1, 5], rules=EXAMPLE)
    assert game.ann.would() == "hold up 2's A with C and Ambush"
    assert game.plays(game.ann.would()).ann.c.money == 300


def test_lucky_coin_is_kept_for_a_roll_that_it_could_win():
    def lost(dice):
        return duel(EXAMPLE, dice, victim=outlaw(reward="Lucky Coin")).plays("pass")

    assert (lost([5, 1]).bob.would(), lost([4, 1]).bob.would()) == ("pass", "play Lucky Coin")
    assert not lost([4, 1, 6]).plays("play Lucky Coin").ann.c.alive


def test_bounty_hunter_is_played_before_the_dice_and_paid_after_them():
    game = duel(EXAMPLE, [1, 2], victim=outlaw(reward="Bounty Hunter"), robber=outlaw(wanted="A K"))
    game.state.bank = 100
    assert game.bob.would() == "play Bounty Hunter"
    assert game.plays("play Bounty Hunter").bob.a.money == 240


def test_frame_up_passes_the_blame_to_a_richer_rival():
    framer = outlaw(reward="Frame-Up", wanted="A")
    game = betting(EXAMPLE, 3, framer, cy=gang(c=outlaw(200)))
    assert game.ann.would() == "play Frame-Up on 3"
    game.plays("play Frame-Up on Cy")
    assert (game.ann.c.wanted, game.cy.c.wanted, game.ann.c.money) == ((), ("10",), 100)


def test_smoke_and_mirrors_has_two_uses():
    def would(hand):
        ann = gang(c=outlaw(reward="Smoke and Mirrors"), hand=hand)
        return scene(ann=ann, bob=gang(hand="AS AH"), rules=EXAMPLE).ann.would()

    assert (would("KS JH"), would("QC JC")[:3]) == ("play Smoke and Mirrors", "bet")
    game = duel(EXAMPLE, [1, 1], victim=outlaw(reward="Smoke and Mirrors"))
    assert speeds(game.plays("play Smoke and Mirrors")) == [1, 3]


def test_gold_nugget_pays_at_once():
    others = {name: 0 for name in PACKS.load("example").cards if name != "Gold Nugget"}
    game = scene(at="rewards", rules=EXAMPLE | {"rewards": others})
    game.state.bank = 100
    assert game.plays("buy for A").bob.a.money == 120


# Outlaws and Sheriffs


def test_an_outlaws_own_effects_count_in_every_duel():
    game = duel(EXAMPLE, [2, 1], victim=outlaw(name="Cactus Kate", wanted="A K"))
    assert "Bob's A turns out to be Cactus Kate, with speed 2." in game.news
    assert (speeds(game), game.ann.c.alive) == ([3, 4], False)


def test_they_may_act_as_the_duel_begins_or_save_a_life():
    robber, victim = outlaw(reward="Hair Trigger"), outlaw(name="Two-Bit Tom")
    assert "Ann's C loses its Reward." in duel(EXAMPLE, [6, 1], robber=robber, victim=victim).news
    game = duel(EXAMPLE, [6, 1], victim=outlaw(name="Slippery Sal"))
    assert "Bob's A survives, and Ann takes $100." in game.news


def test_a_face_down_outlaw_does_nothing_and_tells_nothing():
    rules = {"pack": 'extends = "standard"\noutlaws.Mute = {speed = 3, effects = {do = "forbid"}}'}
    games = [
        held_up(rules, outlaw(0, reward="Fast Horse"), robber)
        for robber in (outlaw(name="Mute"), outlaw())
    ]
    assert "play Fast Horse" in games[0].bob.options
    assert received(games[0], 1) == received(games[1], 1)


def test_the_bot_robs_with_the_outlaw_whose_effects_make_it_the_best():
    ann = gang(outlaw(name="Cactus Kate", wanted="A A K K"), outlaw(speed=4), outlaw(speed=1))
    bob = gang(outlaw(30, speed=3, revealed=True), outlaw(0), outlaw(0))
    game = scene(at="holdup", ann=ann, bob=bob, rules=EXAMPLE)
    assert game.ann.would().endswith("with A")


def test_a_sheriff_rolls_two_dice():
    game = scene(
        ann=gang(outlaw(wanted="10")), dice=[6, 1, 6], rules=only_sheriff("Marshal Two-Guns")
    )
    assert "Marshal Two-Guns, a Sheriff of speed 3, comes for Ann's A" in " ".join(game.news)
    assert "against Marshal Two-Guns 9 (speed 3 + die 6)." in " ".join(game.news)


def test_an_honest_sheriff_takes_a_fine_and_no_bribe():
    ann = gang(outlaw(wanted="10 A", reward="Bribe"))
    game = scene(ann=ann, dice=[6, 1], rules=only_sheriff("Honest Hattie"))
    assert (game.ann.a.money, game.state.bank, game.ann.a.reward) == (80, 20, "Bribe")
    assert (game.ann.view.boxed, game.ann.view.boxed_names) == ((2,), ("Honest Hattie",))
    assert standoff.load_match(game.match.save()).state.sheriff_deck() == []


def test_a_sheriff_who_survives_goes_back_to_the_deck():
    rules = only_sheriff("Old Iron", 'speed = 1, effects = {do = "survive"}')
    game = scene(ann=gang(outlaw(wanted="10")), dice=[6, 1], rules=rules)
    assert (game.ann.a.wanted, game.state.boxed) == ((), ())


@pytest.mark.parametrize(
    ("effect", "message"),
    [
        ('do = "pardon"', "never Wanted"),
        ('do = "speed", only_if = "richer"', "only conditions are faster and slower"),
        ('do = "take", amount = 5', "money is the Bank's"),
        ('do = "escape"', "no effect called"),
    ],
)
def test_what_a_sheriff_cannot_do_is_refused(effect, message):
    with pytest.raises(standoff.SetupError, match=f"sheriffs.Odd.*{message}"):
        PACKS.load(only_sheriff("Odd", f"speed = 1, effects = {{{effect}}}")["pack"])


# A box of one's own


def test_each_gang_is_dealt_from_its_own_named_outlaws():
    match = standoff.new_match("outlaws", 5, seed=1, rules=box())
    for seat, letter in enumerate("ABCDE"):
        view = match.view(seat)
        mine, theirs = view.gangs[seat], view.gangs[seat - 1]
        names = [one.name for one in mine.outlaws]
        assert sorted([*names, *mine.unseen_names]) == [f"{letter}x{n}" for n in range(1, 6)]
        assert ([one.name for one in theirs.outlaws], len(theirs.unseen_names)) == ([None] * 3, 5)
        assert f"are {names[0]} (speed {names[0][-1]}), " in match.news(seat)[0]
        assert f"{names[0]}, speed {names[0][-1]} (face down)" in "".join(OUTLAWS.describe(view))
    assert play_out(match).result.finished


def test_a_renamed_outlaw_shows_its_name_and_the_standard_ones_do_not():
    def unseen(pack):
        return standoff.new_match("outlaws", rules={"pack": pack}).view(None).gangs[0].unseen_names

    assert unseen("standard") == ()
    assert unseen('extends = "standard"\noutlaws."Fifth Outlaw".name = "Jesse"') == ("Jesse",)


def test_too_few_outlaws_to_deal_are_refused():
    assert standoff.new_match("outlaws", 3, rules=box(3))
    for players, gangs in (4, 3), (2, 1):
        with pytest.raises(standoff.SetupError, match=f"3 to 50 Outlaws, and gang {players} has 0"):
            standoff.new_match("outlaws", players, rules=box(gangs))


def test_with_no_mask_in_the_pack_no_holdup_is_masked():
    with pytest.raises(standoff.MoveError, match="No Reward in this pack masks"):
        standoff.new_match("outlaws", rules=box()).read(0, "hold up 2's A with A masked")


@pytest.mark.parametrize("name", ["Bx1", "Wyatt", "Nobody", None])
def test_a_save_with_a_card_that_is_not_the_gangs_is_refused(name):
    saved = json.loads(standoff.new_match("outlaws", seed=1, rules=box()).save())
    speed = 4 if name == "Wyatt" else 1
    saved["position"]["gangs"][0]["outlaws"][0] |= {"name": name, "speed": speed}
    with pytest.raises(standoff.SaveError):
        standoff.load_match(json.dumps(saved))


@pytest.mark.parametrize("bot", ["random", "heuristic"])
def test_copies_of_the_cards_play_the_same_game(bot):
    pack = {"extends": "example"}
    for section in PACKS.sections:
        names = getattr(PACKS.load("example"), section)
        pack[section] = {name: {"copies": 0} for name in names}
        pack[section] |= {f"{name} II": {"like": name} for name in names}
    for seed in range(3):
        played = transcript(OUTLAWS, None, tomli_w.dumps(pack), bot, seed)
        assert played.replace(" II", "") == transcript(OUTLAWS, None, "example", bot, seed)


# Names in moves and posts


@pytest.mark.parametrize("name", ["The Drop", "Cards on the Table", "My Aces", "Tom on Top"])
def test_a_name_may_hold_the_words_of_a_move(name):
    rules = {"pack": f'extends = "standard"\ncards.Mirror.name = "{name}"'}
    ann = gang(c=outlaw(reward=name))
    match = scene(ann=ann, names=("Ann", "Tom on Top"), rules=rules).match
    play = match.options(0)[-1]
    assert (play.reward, match.read(0, play.text(match.names))) == (name, play)


def test_a_post_plays_a_new_or_renamed_reward_by_any_spelling():
    # A post is tried before it is played, and each time takes its own dice.
    lost = duel(EXAMPLE, [4, 1, 6, 6, 6], victim=outlaw(reward="Lucky Coin")).plays("pass")
    assert moves_of(thread_of(lost), "I use my lucky dollar!") == ["play Lucky Coin"]
    rules = {"pack": 'extends = "standard"\ncards.Mirror = {name = "Глаз", also = "Eye"}'}
    game = betting(rules, marked=outlaw(reward="Глаз"))
    assert moves_of(thread_of(game), "I play the eye on Bob") == ["play Глаз on Bob"]
    game = scene(at="holdup", ann=gang(c=outlaw(reward="Ambush")), dice=[6, 1] * 3, rules=EXAMPLE)
    assert moves_of(thread_of(game), f"I {ROB} and Ambush.") == [f"{ROB} and Ambush"]
