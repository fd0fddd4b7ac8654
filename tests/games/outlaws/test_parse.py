import pytest

import standoff
from standoff.games.outlaws.bot.odds import duel_odds
from standoff.games.outlaws.game import OUTLAWS
from standoff.games.outlaws.model import data
from tests.games.outlaws.scene import dead, gang, scene


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("  CHECK ", "check"),
        ("done", "pass"),
        ("bet $20", "bet 20"),
        ("raise 40", "raise to 40"),
        ("All-in", "bet 90"),
        ("buy a", "buy for A"),
        ("buy a reward for my b", "buy for B"),
        ("reveal c", "show C"),
        ("use hair", "play Hair Trigger"),
        ("play the mirror on bo", "play Mirror on 2"),
        ("rob 2b with c", "hold up 2's B with C"),
        ("holdup Bob\u2019s Outlaw A with my B and Bandana", "hold up 2's A with B masked"),
        ("split $0, $150, $40", "split 0 150 40"),
        ("split 150/40", "split 0 150 40"),
    ],
)
def test_the_reader_is_forgiving(text, move):
    assert str(scene(ann=gang(dead())).match.read(0, text)) == move


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("chekc", "Did you mean check?"),
        ("bet", "whole number of dollars"),
        ("bet 12.50", "whole number of dollars"),
        ("bet " + "9" * 200, "whole number of dollars"),
        ("buy for D", "Choose A, B or C"),
        ("hold up Bob with A", "Name both Outlaws"),
        ("hold up 9's A with A", "no seat 9"),
        ("split 100 200", "A, B and C"),
        ("split a b c", "A, B and C"),
        ("play Dynamite", "no Reward called"),
        ("play b", "Blinding Sun, Bribe or Bandana"),
        ("", "not a move"),
    ],
)
def test_what_cannot_be_read_says_why(text, message):
    scene().ann.cannot(text, message)


@pytest.mark.parametrize("name", ["Al's A with B", "A", "Tom on Top", "O\u2019Hara"])
def test_moves_read_back_whatever_the_names(name):
    match = scene(at="holdup", names=("Ann", name)).match
    assert all(match.read(0, move.text(match.names)) == move for move in match.options(0))


def test_the_rules_page_agrees_with_the_data():
    rules = OUTLAWS.usual_rules()
    page = " ".join(OUTLAWS.rules_page(rules).split())
    facts = [
        f"{rules.wanted.ace} cards of each rank",
        f"starts with ${rules.money}",
        f"at least ${data.STAKE} on the marked",
        f"puts ${rules.ante} in the pot",
        f"adds ${data.ANTE_RISE} to the ante",
        f"steps of ${data.CHIP}",
        f"costs ${rules.reward_price}",
        f"After {rules.overtime} moves a player",
        f"${data.MUST_FIGHT} or less must fight",
        " | ".join(str(duel_odds(lead)) for lead in range(5)),
    ]
    assert [fact for fact in facts if fact not in page] == []


def test_the_terminal_shows_my_secrets_and_nobody_elses():
    match = standoff.new_match("outlaws", 2, seed=1)
    text = "\n".join(OUTLAWS.describe(match.view(0)))
    assert (text.count("(face down)"), text.count("speed ?")) == (3, 3)
    assert match.view(0).gangs[0].hand_name in text
