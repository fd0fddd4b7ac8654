"""Plays items in every possible world, and holds each view against what its events imply."""

from collections import defaultdict
from fractions import Fraction
from itertools import permutations, product

import pytest

from standoff.engine.seeded import SeededChance
from standoff.games.shotgun.game import SHOTGUN
from standoff.games.shotgun.model.shells import acts_live
from tests.games.shotgun.scene import trial

EFFECTS = {
    "look": "{ do = 'peek' }",
    "tip": "{ do = 'peek', at = 'random' }",
    "last": "{ do = 'peek', at = 'last' }",
    "show": "{ do = 'show', at = 'random' }",
    "eject": "{ do = 'eject' }",
    "invert": "{ do = 'invert' }",
    "add": "{ do = 'add' }",
    "bury": "{ do = 'bury' }",
    "shuffle": "{ do = 'shuffle' }",
    "check": "{ do = 'if', check = 'live', then = [{ do = 'bury' }] }",
}


class Branching:
    """Follows a list of choices, and notes how many each had. Past its end, it takes the first."""

    def __init__(self, choices):
        self.choices, self.bounds = iter(choices), []

    def below(self, purpose, count, bound):
        self.bounds.append(bound)
        return next(self.choices, 0)

    def order(self, purpose, count, size):
        orders = list(permutations(range(size)))
        return list(orders[self.below(purpose, count, len(orders))])


def worlds(effects):
    """They are equally likely, since how many choices there are depends on no secret."""
    keys = f"effects = [{', '.join(EFFECTS[word] for word in effects.split())}]"

    def played(start, choices):
        match = start.copy()
        match.state.chance = Branching(choices)
        match.play(0, "play Trick")
        return match

    for shells in sorted(set(permutations("LLbb"))):
        start = trial(keys, "".join(shells), 2).match
        for choices in product(*map(range, played(start, ()).state.chance.bounds)):
            yield played(start, choices)


@pytest.mark.parametrize(
    "effects",
    [
        "tip add bury invert",
        "look bury add tip eject",
        "last tip check add",
        "look eject shuffle tip bury",
        "tip show bury bury eject",
    ],
)
def test_a_seat_knows_all_that_follows_from_what_it_saw_and_no_more(effects):
    alike = defaultdict(list)
    for match in worlds(effects):
        for viewer in 0, 1:
            alike[viewer, tuple(match.events(viewer))].append(match)
    for (viewer, _), matches in alike.items():
        view, magazines = matches[0].view(viewer), [one.state.magazine for one in matches]
        assert all(one.view(viewer) == view for one in matches)

        rests = {one.shells[one.spent :] for one in magazines}
        faces = [set(place) for place in zip(*rests, strict=True)]
        assert view.shells == tuple(min(one) if len(one) == 1 else None for one in faces)
        live = sum(acts_live(one.next_shell(), one.inverted) for one in magazines)
        assert Fraction(*view.live_odds) == Fraction(live, len(magazines))

        imagined = [SHOTGUN.imagine(view, SeededChance(seed)).magazine for seed in range(60)]
        assert {one.shells for one in imagined} == {one.shells for one in magazines}
        assert {one.peeks for one in imagined} == {one.peeks for one in magazines}
