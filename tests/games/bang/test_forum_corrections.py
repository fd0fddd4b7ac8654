"""Claims, reshuffles, corrections, and adopting a game."""

import pytest

import standoff
from standoff.engine.seeded import SeededChance
from standoff.forum.errors import ForumError
from standoff.forum.log import new_lines
from standoff.games.bang.game import BANG
from standoff.games.bang.text.forum.corrections import correct, reshuffle
from standoff.games.bang.text.forum.opening import adopt, roles_needed
from standoff.games.bang.text.forum.replay import Thread
from standoff.games.bang.text.forum.roster import read_posted
from tests.forum.threads import ARMED, OPENING, dealt, entry, posted, replay, small


def slips(thread, post):
    outcome = posted(thread, post)
    assert not outcome.refused, outcome.remarks
    return [remark.public.partition(": ")[2] for remark in outcome.remarks]


@pytest.mark.parametrize(
    ("post", "found"),
    [
        ("Shoot Cleo, who loses a life and is down to two", []),
        ("Shoot Finn (now 2/4), then Beer, putting me at 5", []),
        ("Shoot Bram, who loses his floating Miss", []),
        ("Gun 3, shoot EJ. He takes a hit and draws a Beer.", []),
        ("Shoot Bram, who loses a life", ["Bram dodged, and lost no life."]),
        ("Shoot Cleo, who loses 1 Floating Miss", ["Cleo lost 0 Misses, and was hit."]),
        ("Shoot Cleo. She's down to 1", ["Cleo has 2 lives, not 1."]),
        ("Shoot Cleo, killing her", ["Cleo is alive, with 2 lives."]),
        ("Gun 3, shoot EJ, who draws a Miss", ["EJ drew Beer, not Miss."]),
        ("Gatling. Cleo loses a life. Bram loses a life.", ["Bram dodged, and lost no life."]),
        ("Bram was the Renegade. Bram was an Outlaw. Bram was a Deputy.", []),
        ("Shoot Cleo\n3) Cleo/C. Janet - [2/4]/()/(0)/(Beer)", []),
        (
            "Shoot Cleo\n3) Cleo/C. Janet - [3/4]/(Jail)/(1)/()",
            [
                "Cleo has 2/4 lives, not 3/4.",
                "Cleo has nothing in play, not Prison.",
                "Cleo has 0 floats, not 1.",
                "Cleo holds Beer, not nothing.",
            ],
        ),
        ("Beer\nDeck: Beer, Miss, Shoot...", []),
        ("Beer\nDeck:\nBeer\nShoot\n...", ["Card 2 of the deck is Miss, not Shoot."]),
        ("Beer\nDeck: Beer, Miss", ["The deck has 11 cards, not 2."]),
    ],
)
def test_each_slip_is_pointed_out(post, found):
    assert slips(replay(ARMED), post) == found


def test_a_wrong_hand_and_a_mistyped_roster_line_are_pointed_out():
    thread = replay(small())
    assert slips(thread, "Hand: Steal, Beer") == ["Ann holds Steal and Miss, not Steal and Beer."]
    asked = posted(thread, "done\n2) Bob/R. Doolan - [4/4]/()/(0)/(Dual)").question
    assert "Did you mean Duel" in asked[0].public


def test_a_draw_alone_opens_the_turn():
    thread = replay(small(), "Draw: Steal, Miss")
    assert entry(thread, "Ann").hand == ("Steal", "Miss")
    assert thread.status() == "Waiting for Ann to finish their turn."


def after(thread, correction):
    standoff.load_match(correction.save())
    return Thread(correction, thread.log + new_lines(correction))


def test_a_list_of_the_right_cards_is_the_reshuffle():
    thread = replay(small())
    deck, pile = thread.standing().deck, sorted(thread.game.discards)
    for listed, wanted in (deck[::-1], deck[::-1]), (pile, deck + pile), (pile + deck, pile + deck):
        new = after(thread, reshuffle(thread.match, thread.log, "\n".join(listed)))
        assert (new.standing().deck, new.game.players[0].hand) == (wanted, wanted[:2])
    with pytest.raises(ForumError, match="lacks Duel x1 and it has too many by Beer x1"):
        reshuffle(thread.match, thread.log, ", ".join([*deck[:-1], "Beer"]))


def test_a_replay_takes_a_post_that_is_only_a_new_deck():
    deck = sorted(replay(OPENING).standing().deck)
    thread = replay(OPENING, "New deck:\n" + "\n".join(deck), "Draw: Beer, Beer")
    assert thread.standing().deck == deck[2:]
    assert thread.warnings[-1] == "post 1 is taken as the moderator's reshuffle."


def test_an_edited_roster_corrects_the_game():
    thread = replay(small())
    edited = thread.text().replace("[4/4]/()/(0)/()", "[2/4]/(Gun 2)/(0)/(Beer)", 1)
    correction = correct(thread.match, thread.log, edited)
    assert correction.news(None)[0] == (
        "The moderator corrects the game. Bob has 2/4 lives, not 4/4. "
        "Bob has Gun 2 in play, not nothing. Bob holds Beer, not nothing."
    )
    assert after(thread, correction).text() == edited
    assert entry(thread, "Bob").life == 4


def test_a_correction_can_move_the_turn_jail_kill_and_end_the_game():
    thread = replay(small(), turn="Bob", roles=[("Dot", "Renegade")])

    def corrected(text="", turn=None):
        return after(thread, correct(thread.match, thread.log, text, turn)).standing()

    assert corrected(turn="dot").waiting == ["Dot"]
    for bob in "[4/4]/(Prison)/(0)/()", "[0/4]/()/(0)/()":
        standing = corrected(f"2) Bob/R. Doolan - {bob}")
        assert (standing.waiting, standing.deck[:2]) == (["Cy"], ["Steal", "Miss"])
    assert corrected("1) Ann/W. Kid - [0/5]/()/(0)/()").winners == ["Bob", "Cy"]


def test_a_hidden_hand_is_corrected_without_naming_its_cards():
    thread = dealt("bang", preset="table", until=lambda match: match.state.turn is not None)
    player = thread.game.players[1]
    line = f"2) Bob/{player.character} - [4/4]/()/(0)/({player.hand[0]})"
    sentence = correct(thread.match, thread.log, line).news(None)[0]
    assert sentence == "The moderator corrects the game. Bob's hand is put right."


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("hello", "changes nothing"),
        ("2) Bob/R. Doolan - [4/4]/()/(0)/(2 Saloons)", "short of Saloon x1"),
        ("2) Bob/R. Doolan - [5/4]/()/(0)/()", "cannot have 5 of 4"),
        ("2) Bob/R. Doolan - [4/4]/()/(0)/() Deputy", "Deputy x1 too many, and lack"),
        ("2) Bob/R. Doolan - [4/4]/()/(0)/(Beer, 2 cards)", "list all its cards"),
        ("2) Zed/R. Doolan - [4/4]/()/(0)/()", 'no player called "Zed"'),
        ("Deck: Beer, Duel...", "listed whole"),
    ],
)
def test_a_faulty_correction_names_its_cause(text, message):
    thread = replay(small())
    with pytest.raises(standoff.StandoffError, match=message):
        correct(thread.match, thread.log, text)


def test_adopting_asks_for_every_role_and_deals_none():
    roster, rules, roles = read_posted(small()), BANG.house_rules(4), [("Bob", "Renegade")]
    assert roles_needed(roster, roles) == ["Cy", "Dot"]
    with pytest.raises(ForumError, match="still needed for Cy and Dot"):
        adopt(roster, rules, SeededChance(0), roles)
    match = adopt(roster, rules, SeededChance(0), [*roles, ("Cy", "Outlaw"), ("4", "outlaw")])
    assert (match.view(1).players[1].role, match.waiting) == ("Renegade", [0])
