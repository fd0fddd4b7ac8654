"""Posts, rosters and corrections at a table with its own pack."""

import pytest

from standoff.engine.seeded import SeededChance
from standoff.forum.dialect import dialect_of
from standoff.forum.log import new_lines, with_current_names
from standoff.forum.orders import ordered_move, parse_orders
from standoff.forum.rosters import read_roster
from standoff.games.bang.game import BANG
from standoff.games.bang.text.forum.cards import lexicon_of
from standoff.games.bang.text.forum.corrections import correct, to_edit, trim_correction
from standoff.games.bang.text.forum.replay import Thread
from tests.forum.threads import entry, moves_of, posted
from tests.games.bang.scene import HIDDEN, packed, scene, seat

PACK = """
extends = "example"
cards.Shoot = { name = "BANG!", also = ["Plug"] }
cards.Miss = { name = "Near Thing", also = ["Duck"] }
cards.Beer = { name = "Пиво" }
cards.Steal = { name = "Cat and Mouse" }
cards.Stagecoach = { name = "Two Tickets" }
cards."Gun 2" = { name = "Colt, Rusty (1851)" }
cards.Scope = { like = "Horse +1" }
cards.Pickpocket = { like = "Cat and Mouse", reach = 2 }
characters."S. Ketchum" = { name = "Doc / Quack" }
"""
COLT = "Colt, Rusty (1851)"
RULES = {"pack": PACK}
OPENING = """
1) Ann/Faro Nell - [3/4]/(Lariat)/(0)/(2 BANG!, Near Thing, Пиво, Cat and Mouse, Two Tickets, \
Snake Oil, Scope, Horse -1, Pickpocket, Hollow Point, Spilled Drink, Colt, Rusty (1851))
2) Bob/Doc / Quack - [3/4]/(Colt, Rusty (1851))/(1)/(Пиво, Duel)
3) Cy/S. Killer - [4/4]/()/(0)/(Duel)
4) Dot/Parson Pike - [4/4]/()/(0)/()
Deck:
Saloon, Prison, Two Tickets, BANG!, Colt, Rusty (1851), Пиво, BANG!, BANG!, BANG!, BANG!, BANG!
"""


def opened(text=OPENING):
    roster = read_roster(BANG, text, None, RULES)
    roles = [("Bob", "Outlaw"), ("Cy", "Outlaw")]
    return roster.replay(BANG.house_rules(4, changes=RULES), SeededChance(0), roles, None)


@pytest.mark.parametrize(
    ("post", "moves"),
    [
        ("BANG! Bob, who loses a floating Near Thing.", ["shoot Bob"]),
        ("I play a plug at Dot", ["shoot Dot"]),
        ("shoot Dot with my Hollow Point", ["shoot Dot with Hollow Point"]),
        ("Play: float a duck, drink a пиво", ["float Near Thing", "play Пиво"]),
        ("float 1", ["float Near Thing"]),
        ("Two Tickets (Two Tickets, BANG!)", ["play Two Tickets"]),
        ("Cat and Mouse on Bob, taking Пиво", ["steal Пиво from Bob (hand)"]),
        ("steal Bob's gun and equip it", [f"steal {COLT} from Bob (in play)", f"play {COLT}"]),
        ("panic Bob's Duel", ["steal Duel from Bob (hand)"]),
        ("play Pickpocket on Cy's Duel", ["steal Duel from Cy (hand) with Pickpocket"]),
        ("equip scope", ["play Scope"]),
        ("equip appaloosa", ["play Horse -1"]),
        ("equip schofield", ["play Colt, Rusty (1851)"]),
        (
            "Play Tonic on me, discarding Scope, then shoot Dot",
            ["play Snake Oil on Ann", "discard Scope", "shoot Dot"],
        ),
        (
            "Use Lariat on Bob, discard Prison, take Duel from Bob",
            ["use Lariat on Bob", "discard Prison", "take Duel from Bob (hand)"],
        ),
        ("I use Nell's ability.", ["use Faro Nell"]),
    ],
)
def test_a_post_names_the_packs_own_cards(post, moves):
    assert moves_of(opened(), post) == moves


def test_a_pack_of_two_hundred_cards_is_read_with_small_patterns():
    names = [f"Relic {'abcdefghijklmn'[at // 14]}{'abcdefghijklmn'[at % 14]}x" for at in range(183)]
    rules = packed("\n".join(f'cards."{name}" = {{ like = "Duel", copies = 1 }}' for name in names))
    game = scene(rules=rules, ann=seat(hand=[names[0], names[-1]]))
    post = f"{names[0]} on Bob, then {names[-1].upper()} Cy"
    moves = moves_of(Thread(game.match, []), post)
    assert moves == [f"play {names[0]} on Bob", f"play {names[-1]} on Cy"]
    assert len(lexicon_of(game.match.rules).card) < 3000


def test_a_post_is_asked_which_of_two_abilities():
    assert "Faro Nell or Lariat" in posted(opened(), "use my ability").remarks[0].text


def test_a_slip_is_told_in_the_packs_words():
    outcome = posted(opened(), "Shoot Dot, who loses a Duck")
    assert "Dot lost 0 Near Things, and was hit" in outcome.remarks[0].text
    assert "Cat and Mouse" in posted(opened(), "play Cat and Mouse").remarks[0].text


def test_a_turn_waits_for_a_demand_and_for_forced_discards():
    thread = opened().after("Spilled Drink, then use Faro Nell, then shoot Dot", "post 1")
    assert "Bob to answer Spilled Drink with a Пиво, or take the hit" in thread.status()
    thread = thread.after("Пиво", "post 2")
    assert "Bob to discard 1 card" in thread.status()
    thread = thread.after("I discard Duel", "post 3").after("Discard: Duel", "post 4")
    assert [(one.life, one.hand) for one in thread.standing().roster[1:]] == [
        (3, ()),
        (4, ()),
        (2, ()),
    ]


def test_the_roster_reads_back_and_can_be_corrected():
    thread = opened()
    assert opened(thread.text()).standing() == thread.standing()
    assert not posted(thread, thread.text().partition("Waiting")[0]).remarks
    edited = to_edit(thread.match, thread.log).replace(
        "Killer - [4/4]/()", "Killer - [4/4]/(Scope)"
    )
    match = correct(thread.match, thread.log, trim_correction(edited, PACK))
    assert match.view(0).players[2].distance == 3


def test_the_sheriff_is_known_though_a_character_has_less_life():
    thread = opened()
    assert entry(thread, "Ann").role == "Sheriff"
    assert "Sheriff" in thread.text()


def test_standing_orders_answer_with_the_packs_cards():
    game = scene(
        rules={"misses": "live"} | RULES, ann=seat(hand=["BANG!"]), bob=seat(hand=["Near Thing"])
    )
    game.ann.says("shoot bob")
    orders = parse_orders(dialect_of(game.match), "always play Duck, and never answer a demand")
    assert [one.wording for one in orders] == ["always dodge", "never answer a demand"]
    assert ordered_move(game.match, {1: orders}).move == "answer with Near Thing"


def test_a_line_keeps_its_wording_when_its_names_change():
    bob = seat("B. Cassidy", hand=["Beer"])
    game = scene(rules=HIDDEN, ann=seat(hand=["Steal", "Shoot"]), bob=bob)
    for move in "steal a card from bob", "shoot bob", "end turn":
        game.ann.says(move)
        for line in new_lines(game.match):
            assert with_current_names(game.match, line).text == line.text
