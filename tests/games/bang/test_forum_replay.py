"""A replay asks for a role when it first matters, and never shows or acts on one of its own."""

import pytest

from standoff.engine.seeded import SeededChance
from standoff.forum.errors import ForumError
from standoff.games.bang.game import BANG
from standoff.games.bang.text.forum.replay import Thread
from standoff.games.bang.text.forum.roster import read_posted
from tests.forum.threads import EXAMPLE, OPENING, entry, small

ARMED = "W. Kid - [5/5]/()/(0)/(Shoot)"
WEAK_BOB = small(ann=ARMED, bob="R. Doolan - [1/4]/()/(0)/()")
SEEDS = range(8)


def replayed(opening, *posts, seed=0, turn=None, **roles):
    posted = read_posted(opening)
    rules = BANG.house_rules(len(posted.roster))
    thread = Thread.opened(posted, rules, SeededChance(seed), list(roles.items()), turn)
    for number, post in enumerate(posts, 1):
        thread = thread.after(post, f"post {number}")
    return thread


def test_a_thread_with_no_death_needs_no_role():
    texts = [path.read_text() for path in sorted(EXAMPLE.glob("*.txt"))]
    threads = [replayed(*texts, seed=seed) for seed in SEEDS]
    assert len({thread.text() for thread in threads}) == 1
    assert [one.role for one in threads[0].standing().roster] == ["Sheriff"] + [None] * 6
    assert not any("role" in warning for warning in threads[0].warnings)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("post", ["Shoot Bob", "Shoot Bob, float 2 Misses", "Shoot Bob, Saloon"])
def test_a_death_asks_for_the_role_even_if_a_later_move_fails_without_the_reward(post, seed):
    with pytest.raises(ForumError, match=r"^post 1: Bob dies, .* Add to --roles: Bob=ROLE\."):
        replayed(WEAK_BOB, post, seed=seed)


def test_the_reward_goes_by_a_role_that_is_given_or_follows():
    for roles, role, cards in [
        ({"Bob": "Outlaw"}, "Outlaw", 5),
        ({"Dot": "Renegade"}, "Outlaw", 5),
        ({"Cy": "Outlaw", "Dot": "Outlaw"}, "Renegade", 2),
    ]:
        thread = replayed(WEAK_BOB, "Shoot Bob", **roles)
        assert (entry(thread, "Bob").role, len(entry(thread, "Ann").hand)) == (role, cards)


def test_the_dead_on_the_opening_roster_need_their_roles():
    opening = small(cy="S. Killer - [0/4]/()/(0)/()").replace("Cy", "Cy, Jr.")
    with pytest.raises(ForumError, match=r"roles of the dead\. Add to --roles: 3=ROLE\."):
        replayed(opening)
    assert entry(replayed(opening, **{"3": "Outlaw"}), "Cy, Jr.").role == "Outlaw"


@pytest.mark.parametrize("seed", SEEDS)
def test_the_end_asks_who_has_won_and_shows_no_other_role(seed):
    opening = OPENING.replace("[5/5]", "[1/5]")
    with pytest.raises(ForumError, match=r"who has won .* Cleo=ROLE,Dot=ROLE,EJ=ROLE,Finn Cole="):
        replayed(opening, "Shoot Ada", turn="Bram", seed=seed, Bram="Outlaw")
    outlaws = dict.fromkeys(["Bram", "Cleo", "Dot"], "Outlaw")
    shown = replayed(opening, "Shoot Ada", turn="Bram", seed=seed, **outlaws).standing()
    assert shown.winners == list(outlaws)
    assert [one.role for one in shown.roster] == ["Sheriff", *outlaws.values(), None, None, None]
