import pytest

from tests.forum.corpus import MISREAD, RIGHT, WARNED, load, mark, table
from tests.forum.threads import posted


@pytest.mark.parametrize("case", load()["case"], ids=lambda case: case["post"][:50])
def test_a_post_is_read_right_or_questioned(case):
    verdict, outcome = mark(case)
    assert verdict != MISREAD if case.get("may_ask") else verdict == RIGHT, outcome.notes


@pytest.mark.parametrize(
    ("post", "meant", "verdict"),
    [
        ("Beer", [], MISREAD),
        ("Beer", ["play Beer", "end turn"], MISREAD),
        ("Beer. Out comes the Stagecoach", ["play Beer", "play Stagecoach"], WARNED),
        ("Beer. Out comes the Stagecoach", ["play Stagecoach"], MISREAD),
    ],
)
def test_the_marking_finds_a_misreading(post, meant, verdict):
    assert mark({"at": "rich", "post": post, "moves": meant})[0] == verdict


@pytest.mark.parametrize(
    "talk",
    [
        "Good luck, Rosa.",
        "Rosa, you're next.",
        "I trust Rosa. Will has a Shoot.",
        "No hard feelings. Thanks Rosa!",
        "If you shoot back I'll jail you.",
        "I might play the Stagecoach next turn.",
        "\n-- \nMo, since 2009",
    ],
)
def test_plain_talk_after_a_move_draws_no_warning(talk):
    outcome = posted(table("rich"), f"Shoot Viper. {talk}")
    assert ([made.move for made in outcome.moves], outcome.remarks) == (["shoot 2"], [])
