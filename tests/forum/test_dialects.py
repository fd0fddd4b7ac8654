"""Every game by post: whole games, pauses, secrets and standing orders."""

import dataclasses
from pathlib import Path

import msgspec
import pytest

import standoff
from standoff.forum import writing
from standoff.forum.dialect import Dialect, StandingOrder, dialect_of
from standoff.forum.errors import ForumError
from standoff.forum.formats import Format, Style
from standoff.forum.log import new_lines
from standoff.forum.orders import offered_orders, ordered_move, read_orders
from standoff.forum.playing import play_post, resume
from standoff.forum.records import Paused, Post
from standoff.forum.referee import referee_of
from standoff.registry import GAMES
from tests.forum.round_trip import check_game
from tests.forum.threads import OPENING, at_step, dealt, moves_of, posted, replay, small, under_way


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", [1, *(pytest.param(n, marks=pytest.mark.slow) for n in (0, 2, 3))])
def test_a_bot_game_written_as_posts_reads_back_the_same(game, seed):
    assert check_game(game, seed, [list(Format)[seed]]) > 0


def test_a_code_fence_is_not_taken_for_a_player_with_that_name():
    assert check_game("bang", 2, [Format.discord]) > 0


def test_a_taunt_is_not_taken_for_daring_others_to_move():
    assert check_game("raygun", 10, [Format.plain]) > 0


def test_a_game_with_no_dialect_gets_by_on_its_reader(monkeypatch):
    monkeypatch.setitem(GAMES, "shotgun", dataclasses.replace(GAMES["shotgun"], forum=None))
    assert check_game("shotgun", 0, [Format.plain]) > 0


def test_with_no_dialect_a_move_that_is_not_yet_on_offer_is_played_or_reported(monkeypatch):
    monkeypatch.setitem(GAMES, "shotgun", dataclasses.replace(GAMES["shotgun"], forum=None))
    match = dealt("shotgun", until=at_step("full_hand")).match
    seat = match.waiting[0]
    assert not any(str(move).startswith("fire") for move in match.options(seat))

    def read(text):
        return play_post(
            match, new_lines(match), [], Post(seat, f"skip draw\n{text}", private=True)
        )

    for text in "fire me", "Firing at myself, and good luck to you all":
        assert [str(made.move) for made in read(text).moves] == ["skip draw", f"fire {seat + 1}"]
    for text in "fire Nobody", "Fire me?", "Next turn:\nfire me", "I won't fire at myself":
        assert read(text).question, text
    assert (len(read("What a fine day").moves), read("What a fine day").remarks) == (1, [])


def texts(match):
    return list(map(str, match.options(match.waiting[0])))


def facing_a_bet(match):
    return "call" in texts(match)


@pytest.mark.parametrize(
    ("game", "until", "post", "moves"),
    [
        ("shotgun", None, "Here goes... I point the shotgun at **bob** :)", ["fire Bob"]),
        ("shotgun", None, "Drinking a beer, then I shoot seat three", ["play Beer", "fire Cy"]),
        ("shotgun", None, "> fire Cy\nI might shoot Dot later. /fire me", ["fire Ann"]),
        ("outlaws", None, "Sorry, but I bet twenty dollars.", ["bet 20"]),
        ("outlaws", None, "Hmm. I\u2019ll check, thanks", ["check"]),
        ("outlaws", facing_a_bet, "Nice bet. ~~fold~~ Calling your bluff!", ["call"]),
        ("outlaws", at_step("move_money"), "Topping up, I guess", ["top up"]),
        (
            "lastcard",
            None,
            "I put down my Outlaw and I name Cacti",
            ["play Outlaw of Boots naming Cacti"],
        ),
        ("lastcard", None, "Ugh. Drawing a card", ["draw"]),
        ("raygun", None, "I'll go with the Pocket Comet this round", ["pick Pocket Comet"]),
        ("raygun", None, "I'll take the [i]pocket comet[/i] please", ["pick Pocket Comet"]),
        (
            "raygun",
            at_step("aim"),
            "Pointing my ray gun at Cy, and I'm ready",
            ["aim at Cy", "ready"],
        ),
    ],
)
def test_the_other_games_are_read_as_forgivingly(game, until, post, moves):
    assert moves_of(dealt(game, until=until), post) == moves


def test_a_count_may_follow_a_possessive():
    notes = posted(dealt("shotgun"), "I drink my two Beers").notes
    assert [(note.kind, note.detail) for note in notes] == [("move", "drink Beer, drink Beer")]


def test_the_last_to_aim_may_say_ready_twice():
    def only_ready_is_left(match):
        return at_step("aim")(match) and len(match.waiting) == 1 and "ready" in texts(match)

    thread = dealt("raygun", until=only_ready_is_left)
    assert moves_of(thread, "Locked in. Ready!") == ["ready"]


def test_the_acting_figure_may_be_the_subject():
    thread = dealt("gunfight", 2, until=at_step("act"), rules={"figures": 1, "quick_start": True})
    acting = thread.match.state.question().figure
    other = next(one.name for one in thread.match.state.figures if one.name != acting)
    assert moves_of(thread, f"{acting} moves") == ["move"]
    assert posted(thread, f"{other} moves").question


def test_a_point_keeps_its_comma():
    thread = dealt("gunfight", 2, until=at_step("act"), rules={"figures": 1, "quick_start": True})
    for post in "I move to 31.5,20", "Moving to (31.5, 20).", "go to 31.5, 20, wish me luck":
        notes = posted(thread, post).notes
        texts = [note.detail for note in notes if note.kind == "move"]
        assert [str(thread.match.read(0, text)) for text in texts] == ["move 31.5,20"]


@pytest.mark.parametrize(
    ("game", "post"),
    [("outlaws", "I want to check"), ("outlaws", "chekc"), ("shotgun", "fire Bob and Cy")],
)
def test_what_looks_like_a_move_is_reported_in_any_game(game, post):
    assert posted(dealt(game), post).refused


def test_a_paused_post_is_stored_and_goes_on_after_an_answer_from_elsewhere():
    thread = replay(OPENING, "Duel Finn, who loses a life, float 2 Misses\nDiscard: Steal")
    paused = msgspec.json.decode(msgspec.json.encode(thread.paused), type=list[Paused])
    assert resume(thread.match, thread.log, paused).paused == paused == thread.paused
    match = thread.match.copy()
    match.play(5, "take the hit")
    outcome = resume(match, thread.log + new_lines(match), paused)
    assert [made.move for made in outcome.moves][1:] == ["float Miss", "end turn", "discard Steal"]
    assert (outcome.paused, outcome.remarks, outcome.match.waiting) == ([], [], [1])


def test_only_the_awaited_may_move():
    outcome = posted(replay(OPENING), "shoot Ada", seat=1)
    assert "Waiting for Ada to take their turn." in outcome.remarks[0].public
    assert posted(dealt("shotgun"), "fire Ann", seat=1).refused


def test_a_move_for_a_later_question_waits_without_a_word_to_the_thread():
    thread = dealt("raygun")
    outcome = posted(thread, "pick Pocket Comet, aim at Bob", seat=0, private=True)
    assert [held.items[0]["text"] for held in outcome.paused] == ["aim at Bob"]
    log = thread.log + outcome.lines
    text = writing.reply(
        outcome.match, log, len(thread.log), Style(), None, outcome.remarks, outcome.paused
    )[0]
    assert "Ann has chosen." in text
    assert not any(word in text for word in ("Comet", "aim", "rest of"))


def test_a_secret_move_in_the_open_stands_with_a_warning():
    thread = dealt("raygun")
    assert "send them by private message" in writing.status(thread.match, thread.log)
    outcome = posted(thread, "pick Pocket Comet", seat=0)
    assert (len(outcome.moves), len(outcome.remarks)) == (1, 1)
    assert "posted in the open" in outcome.remarks[0].public


def test_a_refusal_that_rests_on_a_hidden_hand_is_private():
    thread = dealt("lastcard")
    remark = posted(thread, "play 9").remarks[0]
    assert ("You hold no 9" in remark.text, "9" in remark.public) == (True, False)
    assert writing.recipients(thread.match, thread.log, len(thread.log), [remark]) == [0]
    assert writing.refusal(posted(thread, "play 9", private=True).remarks, Style()) == []


def test_a_fault_cannot_be_used_to_peek():
    """Were the post refused, its author would know the shell and could choose again."""
    fates = set()
    for seed in range(8):
        outcome = posted(dealt("shotgun", seed=seed), "fire me, fire Bob, fire Cy, fire Dot")
        assert (outcome.refused, outcome.moves[0].move) == (False, "fire 1")
        fates.add(len(outcome.moves))
    assert len(fates) > 1


def test_a_kill_stands_since_it_shows_a_role():
    thread = replay(small(ann="W. Kid - [5/5]/()/(0)/(Shoot)", bob="V. Sam - [1/4]/()/(0)/()"))
    outcome = posted(thread, "shoot Bob, play Saloon")
    assert ([made.move for made in outcome.moves], outcome.refused) == (["shoot 2"], False)
    assert posted(thread, "float Miss, play Saloon").refused


@pytest.mark.parametrize("game", GAMES)
def test_what_the_thread_is_told_does_not_depend_on_secrets(game):
    thread = under_way(game, 12)
    seat = thread.match.waiting[0]
    worlds = [thread.match, *(thread.match.imagine(None, seed) for seed in range(5))]
    for post in "play Beer, play Beer, play Beer x9", "Draw: Saloon\nplay 7 x9", "frobnicate", "/x":
        refusals = [play_post(world, thread.log, [], Post(seat, post)) for world in worlds]
        told = {tuple(one.public for one in out.remarks) for out in refusals if out.refused}
        assert len(told) <= 1
    assert len({writing.reply(world, thread.log, 0, Style())[0] for world in worlds}) == 1


@pytest.mark.parametrize(
    "game", [game for game in GAMES if offered_orders(dialect_of(standoff.new_match(game)))]
)
def test_every_order_reads_back_and_can_be_cancelled(game):
    for wording in offered_orders(dialect_of(standoff.new_match(game))):
        orders = read_orders(game, f"**{wording.upper()}**, please.")
        assert wording in [order.wording for order in orders]
        assert posted(dealt(game), wording, private=True).orders == wording
        assert read_orders(game, f"cancel {wording}", orders) == []
        assert read_orders(game, "Cancel all my standing orders", orders) == []


def test_orders_add_up_and_replace_one_another():
    orders = read_orders("bang", "From now on, I always shoot back in duels and never dodge.")
    orders = read_orders("bang", "Standing order: always decline Duels", orders)
    assert [order.wording for order in orders] == ["never dodge", "never answer a Duel"]
    assert len(read_orders("bang", "drop my Duel order", orders)) == 1
    assert {order.step for order in read_orders("outlaws", "pass on Rewards")} == {
        "shopping",
        "arming",
    }
    with pytest.raises(ForumError, match=r'"always win" is not an order.*always answer a Duel'):
        read_orders("bang", "always win")


def test_an_order_in_the_thread_is_not_played():
    outcome = posted(replay(OPENING, "Duel Finn"), "Always answer a Duel")
    assert (outcome.moves, "only in a private message" in outcome.remarks[0].public) == ([], True)


def test_an_order_answers_at_once_whatever_its_player_holds():
    thread = dealt("bang", preset="table", until=at_step("duel"))
    orders = {thread.match.waiting[0]: read_orders("bang", "always answer a Duel")}
    moves = {ordered_move(thread.match.imagine(None, seed), orders).move for seed in range(40)}
    assert {"answer with Shoot", "take the hit"} <= moves
    assert ordered_move(thread.match, {}) is None


def test_a_sealed_order_waits_for_everyone_else():
    match = dealt("raygun", until=lambda m: at_step("negation")(m) and len(m.waiting) > 1).match
    first, *others = match.waiting
    orders = {first: read_orders("raygun", "never negate")}
    for seat in others:
        assert ordered_move(match, orders) is None
        match.play(seat, "allow")
    assert ordered_move(match, orders).move == "allow"


def test_every_kind_of_item_in_a_stored_paused_post_decodes_and_is_written_the_same():
    stored = (Path(__file__).parents[1] / "data" / "paused-1.json").read_bytes().strip()
    [paused] = msgspec.json.decode(stored, type=list[Paused])
    items = referee_of(GAMES["bang"]).items_of(paused)
    assert len({type(item) for item in items}) == 7
    assert msgspec.json.encode([msgspec.structs.replace(paused, items=items)]) == stored


ONLY_ORDERS = Dialect(orders=(StandingOrder("full_hand", "always skip", "always skip", ("skip",)),))


def test_a_dialect_may_give_standing_orders_and_leave_the_verbs_to_the_games_parser(monkeypatch):
    game = dataclasses.replace(GAMES["shotgun"], forum=f"{__name__}:ONLY_ORDERS")
    monkeypatch.setitem(GAMES, "shotgun", game)
    thread = dealt("shotgun", until=at_step("full_hand"))
    orders = read_orders("shotgun", posted(thread, "Always skip.", private=True).orders)
    assert ordered_move(thread.match, {thread.match.waiting[0]: orders}).move == "skip draw"
    assert moves_of(thread, "I skip draw") == ["skip draw"]
