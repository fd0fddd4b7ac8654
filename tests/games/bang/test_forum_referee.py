import random
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from standoff import StandoffError
from standoff.games.bang.game import BANG
from tests.forum.threads import DECK, OPENING, entry, replay, small

JAILED = small(bob="R. Doolan - [4/4]/(Jail)/(0)/()")


@pytest.mark.parametrize(
    "post",
    [
        "Draw: Steal, Steal\nPlay: Float 2 Misses, Steal Gun 4 from Bram, put into play Gun 4, "
        "Shoot EJ.\n(End turn)\nDiscard: none",
        "float Miss, float Miss, steal Gun 4 from Bram, Gun 4, Shoot EJ, end turn",
        "Float 2\nSteal Bram's Gun 4\nPlay Gun 4 and shoot EJ\nDiscard: none",
    ],
    ids=["labelled", "commas", "lines"],
)
def test_a_whole_turn_rests_before_the_next_draw(post):
    thread = replay(OPENING, post)
    ada, ej = entry(thread, "Ada"), entry(thread, "EJ")
    assert (ada.floating, ada.in_play, ada.hand) == (2, ("Gun 4",), ("Duel", "Steal", "Steal"))
    assert (ej.life, ej.hand[-1]) == (3, "Gatling")
    assert (thread.standing().waiting, thread.standing().deck[:2]) == (["Bram"], ["Shoot"] * 2)
    assert len(entry(thread, "Bram").hand) == 3


def test_a_turn_with_remarks_and_lists():
    opening = small(
        bob="R. Doolan - [4/4]/(Jail, Gun +2)/(1)/(Beer)",
        cy="S. Lafayette - [4/4]/()/(0)/(Horse -1, volcanic, Shoot, Shoot)",
    )
    thread = replay(
        opening,
        "(Begin turn - holding Horse -1, volcanic, Shoot, Shoot)\nDraw: Miss, Steal\n"
        "Play: put into play Horse -1 and volcanic, Float 1 Miss, play 1 Shoot card at Bob, "
        "who loses 1 Floating Miss. (End turn)\nDiscard: none",
        turn="Cy",
    )
    assert "2) Bob/R. Doolan - [4/4]/(Prison, Gun 2)/(0)/(Beer)" in thread.text()
    assert "3) Cy/S. Lafayette - [4/4]/(Horse -1, Volcanic)/(1)/(Shoot, Steal)" in thread.text()


def test_a_turn_stays_open_until_a_post_ends_it_and_no_post_is_a_repeat():
    opening = small(ann="W. Kid - [5/5]/()/(0)/(Shoot, Shoot)")
    thread = replay(opening, "Shoot Bob", "Shoot Bob")
    assert entry(thread, "Bob").life == 2
    assert thread.status() == "Waiting for Ann to finish their turn."
    assert thread.after("end turn", "").standing().waiting == ["Bob"]


def test_a_duel_waits_for_its_answers_and_the_rest_of_the_post_waits_with_it():
    thread = replay(OPENING, "Duel Finn Cole, float 2 Misses, end turn\nDiscard: none")
    assert thread.status() == "Waiting for Finn Cole to answer the Duel."
    assert entry(thread, "Ada").floating == 0
    for post in "Shoot", "Play: Shoot", "I take the hit":
        thread = thread.after(post, "")
    assert (entry(thread, "Ada").floating, entry(thread, "Finn Cole").life) == (2, 3)
    assert thread.standing().waiting == ["Bram"]


def test_the_challengers_answer_may_carry_on_the_turn():
    thread = replay(OPENING, "Duel Bram", "Shoot", "Shoot, float 2 Misses, end turn")
    assert (entry(thread, "Bram").life, thread.standing().waiting) == (3, ["Bram"])


def test_an_answer_stands_even_if_it_spoils_a_move_that_waited():
    waiting = "Duel Finn, float Miss, Shoot Bram, float Miss"
    thread = replay(OPENING, waiting, "Shoot", "Shoot", "take the hit")
    assert (entry(thread, "Finn Cole").life, entry(thread, "Ada").floating) == (3, 1)
    assert thread.standing().waiting == ["Ada"]
    assert thread.warnings[-1].startswith("post 1, line 1: You have no Shoot in your hand.")


@pytest.mark.parametrize(
    ("answers", "held"),
    [
        (["Shoot", "Shoot", "Discard: none"], 3),
        (["Shoot", "take the hit\nDiscard: Steal, Steal"], 2),
    ],
    ids=["afterwards", "with the answer"],
)
def test_a_discard_that_the_duel_has_outdated_can_be_put_right(answers, held):
    thread = replay(OPENING, "Duel EJ, float 2 Misses\nDiscard: Steal", *answers)
    ada = entry(thread, "Ada")
    assert (ada.floating, len(ada.hand), thread.standing().waiting) == (2, held, ["Bram"])


def test_new_moves_go_before_an_end_of_turn_that_waited():
    thread = replay(OPENING, "Duel Finn, end turn", "Shoot", "Shoot, float Miss", "take the hit")
    assert (entry(thread, "Ada").floating, thread.standing().waiting) == (1, ["Bram"])


@pytest.mark.parametrize(
    "answer", ["Shoot Ada", "Discard Shoot", "Draw: none\nPlay: Shoot at Ada\nDiscard: none"]
)
def test_ways_to_answer_a_duel(answer):
    thread = replay(OPENING, "Duel Finn", answer)
    assert entry(thread, "Finn Cole").hand.count("Shoot") == 2
    assert thread.standing().waiting == ["Ada"]


def test_a_dying_ketchum_may_say_discard():
    opening = small(
        ann="W. Kid - [5/5]/()/(0)/(Shoot)", bob="S. Ketchum - [1/4]/()/(0)/(Duel, Gun 3)"
    )
    assert entry(replay(opening, "Shoot Bob", "Discard: Duel, Gun 3"), "Bob").life == 1


@pytest.mark.parametrize(
    "post",
    [
        "Shoot Bram, who loses a life and float 2 Misses",
        "Shoot Bram, who loses a life and draws a card, float Miss, Miss",
    ],
)
def test_a_remark_swallows_no_move(post):
    assert entry(replay(OPENING, post), "Ada").floating == 2


COACH = small(ann="W. Kid - [5/5]/()/(0)/(Stagecoach)").replace(
    "Miss, Steal, Shoot", "Beer, Duel, Shoot", 1
)


@pytest.mark.parametrize(
    "post",
    [
        "Draw: Steal, Miss\nPlay: Stagecoach\nDraw: Beer, Duel",
        "Draw: Steal, Miss, Beer, Duel\nPlay: Stagecoach",
        "Stagecoach, draw Beer, Duel",
    ],
)
def test_later_draws_may_be_listed(post):
    assert entry(replay(COACH, post), "Ann").hand == ("Steal", "Miss", "Beer", "Duel")


def test_a_post_after_a_skipped_prisoner_says_whose_it_is():
    thread = replay(JAILED, "end turn", turn="Bob")
    assert thread.warnings[-1] == "post 1 is read as Cy's, since Prison skipped Bob."


@pytest.mark.parametrize("loot", ["Ann's floating Miss", "Ann's float", "a float from Ann"])
def test_janets_float_can_be_taken_whatever_its_face(loot):
    opening = small(ann="C. Janet - [5/5]/()/(0)/(Shoot)", bob="V. Sam - [4/4]/()/(0)/(Destroy)")
    thread = replay(opening, "float Shoot as Miss, end turn", f"Destroy {loot}")
    assert (entry(thread, "Ann").floating, entry(thread, "Ann").hand) == (0, ("Steal", "Miss"))


def test_death_passes_the_turn_and_says_what_was_not_played():
    opening = small(ann="W. Kid - [5/5]/()/(0)/(Shoot)", bob="R. Doolan - [1/4]/()/(0)/(Duel)")
    thread = replay(opening, "Duel Ann, float Miss", "Shoot", turn="Bob")
    assert (thread.standing().waiting, entry(thread, "Bob").life) == (["Cy"], 0)
    assert "since Bob is dead" in thread.warnings[-1]


def test_a_prisoner_is_skipped_or_posts_a_discard():
    assert replay(JAILED, "end turn").standing().waiting == ["Cy"]
    opening = small(bob="R. Doolan - [1/4]/(Jail)/(0)/(Beer, Duel)")
    thread = replay(opening, "end turn", "Draw: none\nPlay: nothing\n(End turn)\nDiscard: Duel")
    assert (entry(thread, "Bob").hand, thread.standing().waiting) == (("Beer",), ["Cy"])


LOW = small(ann="W. Kid - [2/5]/()/(1)/(Beer)")


@pytest.mark.parametrize(
    "posts",
    [
        ["Discard: Steal, Beer"],
        ["Discard: Steal, Beer, end turn"],
        ["end turn, discard Steal and Beer"],
        ["end turn", "discard Steal", "discard Beer"],
    ],
)
def test_discarding_ends_the_turn(posts):
    thread = replay(LOW, *posts)
    assert (entry(thread, "Ann").hand, thread.standing().waiting) == (("Miss",), ["Bob"])


def test_a_loosely_named_card_is_a_float_or_janets_stand_in():
    assert entry(replay(LOW, "Discard: 2 Misses"), "Ann").floating == 0
    janet = small(ann="C. Janet - [5/5]/()/(0)/()")
    assert entry(replay(janet, "Shoot Bob"), "Bob").life == 3


@pytest.mark.parametrize(
    "heal",
    [
        "heal with Beer and Duel",
        "Heal with Beer, Duel",
        "discard Beer and Duel to regain one life point",
    ],
)
def test_ketchum_heals_in_a_post(heal):
    thread = replay(small(ann="S. Ketchum - [3/5]/()/(0)/(Beer, Duel)"), f"{heal}, float Miss")
    assert (entry(thread, "Ann").life, entry(thread, "Ann").hand) == (4, ("Steal",))


def test_the_end_names_the_winners_and_shows_the_roles():
    opening = small(ann="W. Kid - [1/5]/()/(0)/()", bob="R. Doolan - [4/4]/()/(0)/(Shoot)")
    thread = replay(opening, "Shoot Ann, end turn", turn="Bob", roles=[("Dot", "Renegade")])
    standing = thread.standing()
    assert (standing.winners, standing.waiting, thread.warnings) == (["Bob", "Cy"], [], [])
    assert entry(thread, "Dot").role == "Renegade"
    assert thread.status() == "The Outlaws win: Bob and Cy."
    with pytest.raises(StandoffError, match="already over"):
        thread.after("end turn", "")


@pytest.mark.parametrize("name", ["Salt and Pepper", "Smith, Jr.", "Dr. Who", "a/b (c)", "Beer"])
def test_awkward_names_stay_whole(name):
    opening = small(ann="W. Kid - [5/5]/()/(0)/(Shoot)").replace("Bob", name)
    assert entry(replay(opening, f"Shoot {name}, end turn"), name).life == 3


@pytest.mark.parametrize(
    ("opening", "posts", "message"),
    [
        (OPENING, ["Float Miss\nShoot Dot"], "post 1, line 2: Dot is at distance 3"),
        (OPENING, ["Draw: Steal, Gatling"], "Ada drew Steal and Steal, not Steal and Gatling"),
        (COACH, ["Draw: Steal, Miss\nStagecoach\nDraw: Steal, Miss"], "drew Beer and Duel, not"),
        (
            COACH,
            ["Draw: Steal, Miss, Beer, Beer\nStagecoach"],
            "drew Steal, Miss, Beer and Duel, not",
        ),
        (OPENING, ["Draw: Steal, Steal, Beer\nfloat Miss"], "drew Steal and Steal, not"),
        (OPENING, ["Duel D"], r"Dot or Dr\. G"),
        (OPENING, ["Dynamite Bram"], '"Dynamite Bram": "dynamite" may be part of a move'),
        (OPENING, ["Float 3 Misses"], "no Miss in your hand"),
        (OPENING, [" \n"], "empty"),
        (OPENING, ["Duel Finn", "Saloon"], "post 2, line 1: Answer the Duel"),
        (OPENING, ["Duel Finn", "Discard: none"], "Waiting for Finn Cole to answer the Duel"),
        (OPENING, ["Duel Finn", "take the hit, Saloon"], "not Finn Cole's turn"),
        (small(), ["end turn, float Miss"], "Ann's turn has ended"),
        (small(), ["Discard: Miss"], "only down to the limit, which is 5 cards"),
        (LOW, ["Discard: none"], "too few discards.* must discard 2"),
        (LOW, ["Discard: Beer"], "too few discards.* must discard 1"),
        (LOW, ["Discard: Duel, Beer"], "no Duel in your hand"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_faulty_post_names_its_cause_and_changes_nothing(opening, posts, message):
    thread = replay(opening, *posts[:-1])
    before = thread.text()
    with pytest.raises(StandoffError, match=message):
        thread.after(posts[-1], f"post {len(posts)}")
    assert thread.text() == before


def test_a_reshuffle_keeps_the_posted_order_and_repeats():
    opening = small().replace(DECK, "Deck: Beer, Duel, Saloon")
    deck = replay(opening).standing().deck
    assert (deck[:3], len(deck)) == (["Beer", "Duel", "Saloon"], 90)
    assert replay(opening, "end turn").standing().deck == deck[2:]


def test_whole_games_can_be_posted_a_move_at_a_time():
    for seed in range(8):
        thread, rng = replay(OPENING, seed=seed), random.Random(seed)
        game = thread.game.copy()
        while game.result is None:
            move = rng.choice(game.options(game.waiting[0]))
            game.play(game.waiting[0], move)
            thread = thread.after(move.text(game.names), "")
        assert BANG.position_of(thread.game) == BANG.position_of(game)


LABELS = ["Draw:", "Play:", "Discard:", "(End turn)", "(Begin"]
VERBS = ["Steal", "Shoot", "Duel", "float", "discard", "heal"]
PIECES = [*LABELS, *VERBS, *",.\n2", "Miss", "Bram", "and", "from", "with", "who", "none"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=12).map(" ".join))
def test_any_post_is_played_or_refused(post):
    with suppress(StandoffError):
        BANG.saving.check_state(replay(OPENING, post).game)
