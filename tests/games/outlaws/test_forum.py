"""Posts that meet the late moments for a Reward."""

from standoff.forum.log import new_lines
from standoff.forum.playing import resume
from standoff.games.bang.text.forum.replay import Thread
from tests.forum.threads import moves_of, posted
from tests.games.outlaws.scene import gang, outlaw, scene
from tests.games.outlaws.test_late_rewards import rolled, shown
from tests.games.outlaws.test_rewards import ROB


def thread_of(game):
    return Thread(game.match, new_lines(game.match))


def test_a_post_answers_a_roll_or_a_showdown_that_its_author_has_seen():
    lost = thread_of(rolled("Hair Trigger", [3, 4]))
    assert moves_of(lost, "I play my Hair Trigger") == ["play Hair Trigger"]
    assert moves_of(thread_of(shown()), "pass") == ["pass"]


def test_a_pass_that_was_written_before_the_showdown_gives_up_no_reward():
    game = scene(bob=gang(c=outlaw(reward="Sleeve Card"), hand="10H KS")).plays("bet 10")
    outcome = posted(thread_of(game), "call\npass")
    assert [made.move for made in outcome.moves] == ["call"]
    assert "Post again" in outcome.remarks[0].text
    assert "play Sleeve Card" in map(str, outcome.match.options(1))


def test_nor_does_one_that_was_waiting_for_a_rival():
    thread = thread_of(scene(at="holdup", ann=gang(c=outlaw(reward="Bandana"))))
    held = posted(thread, f"{ROB}\npass")
    held.match.play(1, "cower")
    outcome = resume(held.match, thread.log, held.paused)
    assert (outcome.moves, outcome.paused) == ([], [])
    assert "play Bandana" in map(str, outcome.match.options(0))


def test_a_pass_before_the_dice_may_come_with_the_fight():
    game = scene(at="holdup", bob=gang(outlaw(reward="Hair Trigger")), dice=[3, 4]).plays(ROB)
    outcome = posted(thread_of(game), "fight\npass\npass")
    assert [made.move for made in outcome.moves] == ["fight", "pass"]
