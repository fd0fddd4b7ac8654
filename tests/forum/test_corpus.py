import pytest

from tests.forum.corpus import ASKED, MISREAD, RIGHT, WARNED, load, mark, table
from tests.forum.threads import posted


@pytest.mark.parametrize("case", load()["case"], ids=lambda case: case["post"][:50])
def test_a_post_is_read_right_or_questioned(case):
    verdict, outcome = mark(case)
    assert verdict == RIGHT or (verdict == ASKED and case.get("may_ask")), outcome.notes


@pytest.mark.parametrize(
    ("post", "meant", "verdict"),
    [
        ("Beer", [], MISREAD),
        ("Beer", ["play Beer", "end turn"], MISREAD),
        ("Good luck, all", ["play Beer"], WARNED),
        ("Beer. Out comes the Stagecoach", ["play Beer", "play Stagecoach"], ASKED),
    ],
)
def test_the_marking_finds_a_misreading(post, meant, verdict):
    assert mark({"at": "rich", "post": post, "moves": meant})[0] == verdict


@pytest.mark.parametrize(
    "talk",
    [
        "Good luck, everyone.",
        "Nothing personal, Viper!",
        "No hard feelings. Thanks for modding :)",
        "He's obviously an outlaw.",
        "Sorry for the delay, work has been busy this week.",
        "I might play the Stagecoach next turn.",
        "\n-- \nMo, since 2009",
    ],
)
def test_small_talk_after_a_move_draws_no_question(talk):
    outcome = posted(table("rich"), f"Shoot Viper. {talk}")
    assert ([made.move for made in outcome.moves], outcome.remarks) == (["shoot 2"], [])
