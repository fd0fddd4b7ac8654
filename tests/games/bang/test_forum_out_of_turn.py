"""Ketchum's healing and a missed "Last Card", which bring players in when it is not their turn."""

import pytest

from standoff.forum.errors import ForumError
from standoff.forum.orders import ordered_move, read_orders
from standoff.forum.playing import play_post
from standoff.forum.records import Post
from tests.forum.threads import posted, replay, small
from tests.games.lastcard.scene import scene

TABLE = small(
    ann="S. Killer - [5/5]/()/(0)/(Steal, Shoot)",
    bob="S. Ketchum - [1/4]/()/(1)/(Duel, Gun 3, Saloon)",
    cy="W. Kid - [4/4]/()/(0)/()",
)


@pytest.mark.parametrize(
    ("answer", "life"),
    [
        ("pass", 1),
        ("heal with Gun 3 and Saloon", 2),
        ("Discard Gun 3, Saloon", 2),
        ("heal with Gun 3 and Saloon, pass", 2),
    ],
)
def test_one_post_answers_a_steal_and_the_rest_of_the_thiefs_follows(answer, life):
    thread = replay(TABLE, "Steal Duel from Bob, float Miss")
    assert thread.status() == 'Waiting for Bob to say "heal with" two cards, or "pass".'
    ann, bob, *_ = thread.after(answer, "Bob's post").game.players
    assert (bob.life, "Duel" in ann.hand, ann.floats) == (life, True, ["Miss"])


def test_he_heals_unasked_in_a_post_that_holds_nothing_else():
    thread = replay(TABLE)
    healed, greedy = (
        play_post(thread.match, thread.log, [], Post(1, text))
        for text in ("heal with Duel and Miss", "heal with Duel and Miss, play Saloon")
    )
    assert [made.move for made in healed.moves] == ["heal with Duel and floating Miss"]
    assert (healed.match.waiting, healed.remarks, greedy.refused) == ([0], [], True)


def test_a_replay_knows_an_unasked_heal_for_his():
    thread = replay(TABLE, "Float a Miss", "I heal with Duel and Saloon", "Shoot Dot")
    assert [player.life for player in thread.game.players] == [5, 2, 4, 3]


@pytest.mark.parametrize(
    "turn", ["Draw: Miss, Steal\nDiscard: Gun 3, Saloon, Miss, Steal", "Play Saloon"]
)
def test_a_replay_goes_on_where_nobody_waited_for_him(turn):
    thread = replay(TABLE, "Steal Duel from Bob, end turn", turn)
    assert "Duel" in thread.game.players[0].hand
    assert "Saloon" not in thread.game.players[1].hand
    assert "post 2 goes on with the game, so Bob is taken not to have healed." in thread.warnings


def test_the_discards_of_his_own_turn_are_not_a_heal():
    thread = replay(TABLE, "Steal Duel from Bob, end turn")
    assert posted(thread, "Draw: Miss, Steal\nDiscard: Gun 3, Saloon").refused


def test_a_replay_does_not_pass_over_a_heal_that_is_wrong():
    with pytest.raises(ForumError, match="no Beer"):
        replay(TABLE, "Steal Duel from Bob", "heal with Beer and Duel")


def test_a_post_may_tell_of_the_lone_float_that_the_killer_takes():
    table = TABLE.replace("S. Ketchum - [1/4]", "V. Sam - [2/4]").replace("R. Doolan", "C. Janet")
    before = replay(table).warnings
    assert replay(table, "Shoot Bob, who loses a floating Miss").warnings == before


def test_an_order_spares_the_thread_the_wait():
    match = replay(TABLE, "Steal Duel from Bob").match
    assert ordered_move(match, {1: read_orders("bang", "never stop for me to heal")}).move == "pass"


@pytest.mark.parametrize(("catchers", "seat"), [("anyone", 2), ("next", 1)])
def test_always_catch(catchers, seat):
    game = scene("7s", "2s 1b", 3, 3, catchers=catchers)
    game.ann.says("play 2s")
    made = ordered_move(game.match, {seat: read_orders("lastcard", "always catch")})
    assert (made.seat, made.move) == (seat, "catch 1")
