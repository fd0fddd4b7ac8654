from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from standoff import StandoffError
from standoff.games.bang.text.forum.roster import read_posted, write_posted
from tests.forum.threads import DECK, OPENING, entry, replay, small

ROSTER, _, CARDS = OPENING.partition("Deck:\n")
DECK_LINES = CARDS.splitlines()


def test_the_rulebooks_deal_reads_back_unchanged():
    thread = replay(OPENING)
    standing = thread.standing()
    assert (standing.waiting, standing.deck) == (["Ada"], DECK_LINES)
    assert [one.role for one in standing.roster] == ["Sheriff"] + [None] * 6
    assert "4) Dot/V. Sam - [4/4]/()/(0)/(Miss, Miss, Prison, Shoot)\n" in thread.text()
    assert replay(thread.text()).standing() == standing
    assert thread.game.discards == []


WRITINGS = {
    "windows": "\ufeff" + OPENING.replace("\n", "\r\n"),
    "spaced": OPENING.replace("\n", "  \n\n"),
    "typeset": OPENING.replace(" ", "\u00a0").replace("-", "\u2013"),
    "semicolons": OPENING.replace(",", ";").replace("/(", " / ("),
    "aliases": OPENING.replace("Miss", "missed").replace("Prison", "JAIL").replace("Gun ", "Gun +"),
    "one line": f"{ROSTER}Deck (61 cards): {', '.join(DECK_LINES)}.",
    "numbered": ROSTER + "Deck\n" + "".join(f"{n}. {c}\n" for n, c in enumerate(DECK_LINES, 1)),
    "chat": f"Howdy, all (and/or y'all).\n1) Be nice.\n{OPENING}\n\nAda, you're up. Good luck!",
    "older": f"{small()}\nThat was last week. Now:\n{OPENING}",
    "bbcode": f"[b]Roster[/b]\n[code]{OPENING}[/code]\n[quote]{small()}[/quote]",
    "markdown": f"```\n{OPENING}```\n" + "".join(f"> {line}\n" for line in small().splitlines()),
    "only quoted": "".join(f"> {line}\n" for line in OPENING.splitlines()),
    "struck": OPENING.replace("Ada", "**Ada**").replace("Deck:", "## Deck:\n~~Beer~~\n[s]Duel[/s]"),
}


@pytest.mark.parametrize("way", WRITINGS)
def test_other_ways_of_writing_it_read_the_same(way):
    assert read_posted(WRITINGS[way]) == read_posted(OPENING)


@pytest.mark.parametrize("lines", [slice(5, 7), slice(1, 5)], ids=["middle", "first four"])
def test_a_later_excerpt_does_not_count_and_is_mentioned(lines):
    posted = read_posted(OPENING + "\nAs I said:\n" + "\n".join(ROSTER.splitlines()[lines]))
    assert posted.roster == read_posted(OPENING).roster
    assert "is not complete" in posted.warnings[0]


def test_text_right_under_the_deck_ends_it_with_a_warning():
    posted = read_posted(OPENING + "Discard pile: Shoot, Beer")
    assert len(posted.deck) == 61
    assert posted.warnings == ["The deck ends before line 71, with 61 cards."]


def test_cards_not_listed_are_in_the_discard_pile():
    assert len(replay(small()).game.discards) == 90 - 12


def test_the_sheriff_has_the_most_starting_life_wherever_he_sits():
    thread = replay(small(ann="W. Kid - [4/4]/()/(0)/()", cy="S. Killer - [2/5]/()/(0)/()"))
    assert (entry(thread, "Cy").role, thread.standing().waiting) == ("Sheriff", ["Cy"])


def test_a_role_that_is_given_stays_secret():
    thread = replay(small(), roles=[("bob", "outlaw")])
    assert (thread.game.players[1].role, entry(thread, "Bob").role) == ("Outlaw", None)


def test_the_largest_deck_reads_back():
    posted = read_posted(OPENING)
    deck = ["Wells Fargo"] * 1000
    assert read_posted(write_posted(posted.roster, deck)).deck == deck


def test_the_dead_stay_in_the_roster_with_their_role():
    dead = "S. Killer - [0/4]/()/(0)/()"
    for thread in (
        replay(small(cy=f"{dead} Outlaw")),
        replay(small(cy=dead), roles=[("Cy", "Outlaw")]),
    ):
        assert f"3) Cy/{dead} Outlaw\n" in thread.text()


def test_dealt_roles_never_end_the_game():
    lines = ROSTER.splitlines()
    lines[3:7] = [line.partition("[")[0] + "[0/4]/()/(0)/()" for line in lines[3:7]]
    for seed in range(60):
        assert replay("\n".join([*lines, DECK]), seed=seed).standing().winners is None


def test_janets_floats_are_shoots_once_the_misses_run_out():
    text = small(bob="C. Janet - [4/4]/()/(3)/()", cy="S. Killer - [4/4]/()/(0)/(12 Misses)")
    assert sorted(replay(text).game.players[1].floats) == ["Miss", "Shoot", "Shoot"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("hello", "no roster"),
        (ROSTER, "no deck after the roster"),
        (OPENING.replace("Duel, Miss", "Dual, Miss"), 'line 2: .* "Dual". Did you mean Duel'),
        (OPENING.replace("\nGatling\n", "\nDynamite\n", 1), 'line 12: .* "Dynamite"'),
        (OPENING + "\nShot", 'line 72: .* "Shot"'),
        (OPENING.replace("V.Sam", "V. Slam"), "line 5: .*Did you mean V. Sam"),
        (
            OPENING.replace("Doolan - [4/4]/()/(0)/", "Doolan 4 lives "),
            "line 8: .* not a roster line",
        ),
        (OPENING.replace("5)EJ", "EJ"), "line 6"),
        (OPENING.replace("5)EJ", "6)EJ"), "line 6 is numbered 6, where 5 should come"),
        (
            OPENING.replace("Deck:", "8)Hal/W. Kid - [4/4]/()/(0)/()\nDeck:"),
            "4 to 7 players, not 8",
        ),
        (OPENING + "Dynamite", 'line 71: .* "Dynamite"'),
        (ROSTER + "Deck:\nSteal\n\nBarrel\n\nDynamite\n\nMiss", 'line 12: .* "Barrel"'),
        (ROSTER + "Deck:\nSteal Miss Shoot Beer", "line 10"),
        (ROSTER + "Deck:\nSteal / Miss / Shoot", "line 10"),
        (OPENING + "\nSaloon", "There are 2 of Saloon, and the deck has 1"),
        (OPENING.replace("Bram", "ada"), "cannot both be called"),
        (small(bob="W. Kid - [4/4]/()/(0)/()"), "Bob is a second W. Kid"),
        (small(bob="R. Doolan - [5/4]/()/(0)/()"), "Bob cannot have 5 of 4 lives"),
        (small(bob="R. Doolan - [4/5]/()/(0)/()"), "could be Ann or Bob"),
        (small(bob="R. Doolan - [4/4]/()/(0)/() Sheriff"), "Ann has the most starting life"),
        (small(bob="R. Doolan - [4/4]/()/(0)/() Deputy"), "table of 4 has 0 Deputy roles"),
        (small(bob="R. Doolan - [4/4]/(Beer)/(0)/()"), "cannot have Beer in play"),
        (small(bob="R. Doolan - [4/4]/(Gun 2, Volcanic)/(0)/()"), "both Gun 2 and Volcanic"),
        (small(bob="R. Doolan - [0/4]/()/(0)/(Beer)"), "Bob is dead"),
        (small(ann="W. Kid - [5/5]/(Jail)/(0)/()"), "cannot be in Prison"),
        (small(ann="W. Kid - [0/5]/()/(0)/()"), "already over"),
        (ROSTER + "Deck:\n" + "99 Shoots\n" * 21, "line 30: That is too many cards"),
        ("x" * 1_000_001, "too long"),
    ],
    ids=lambda value: value[:30],
)
def test_a_faulty_opening_names_its_cause(text, message):
    with pytest.raises(StandoffError, match=message):
        replay(text)


def test_the_turn_cannot_be_a_dead_players():
    with pytest.raises(StandoffError, match="Bob is dead"):
        replay(small(bob="R. Doolan - [0/4]/()/(0)/() Outlaw"), turn="Bob")


@given(st.integers(0, 600), st.integers(0, 9), st.text("0159()[]/,. \n-xAé", max_size=4))
def test_any_slip_is_read_or_refused(start, length, typed):
    with suppress(StandoffError):
        thread = replay(OPENING[:start] + typed + OPENING[start + length :])
        assert replay(thread.text()).standing().roster == thread.standing().roster
