"""The contract's tests of hidden information.

Each changes only what a seat has not seen, and requires all that it is given to stay the same.
"""

from itertools import islice, zip_longest
from random import Random

from standoff.bots import find_bot
from standoff.bots.search import SearchBot
from standoff.engine.chance import Outcome, RecordedChance
from standoff.engine.errors import MoveError
from standoff.engine.match import Match
from standoff.engine.model import Move, Seat, Viewer
from standoff.engine.seeded import SeededChance
from standoff.testing.playing import decisions, viewers
from standoff.testing.suite import Suite, Table, disguised


class OneChanged:
    """Seed 1's chance, but for one outcome."""

    def __init__(self, changed: Outcome) -> None:
        self._changed = changed.purpose, changed.count

    def below(self, purpose: str, count: int, bound: int) -> int:
        value = SeededChance(1).below(purpose, count, bound)
        return (value + ((purpose, count) == self._changed)) % bound

    def order(self, purpose: str, count: int, size: int) -> list[int]:
        return SeededChance(1 + ((purpose, count) == self._changed)).order(purpose, count, size)


class SecrecyTests(Suite):
    def test_the_deal_leaks_nothing(self, table: Table) -> None:
        """No state comes before it to disguise, so it is made again with other luck."""
        match = table.new_match(1, chance=(chance := RecordedChance(SeededChance(1))))
        for outcome in chance.outcomes[:20]:
            twin = table.new_match(1, chance=OneChanged(outcome))
            for viewer in viewers(match):
                if shown(twin, viewer) == shown(match, viewer):
                    check_events(table, match, twin, viewer)

    def test_nothing_leaks_to_a_viewer(self, table: Table, seed: int) -> None:
        match, rng = table.new_match(seed), Random(seed)
        texts: list[str] = []
        for seat, move in decisions(match, seed):
            for viewer in dict.fromkeys([seat, rng.choice(viewers(match))]):
                twin = disguised(table.secrets, match, viewer, rng)
                assert shown(twin, viewer) == shown(match, viewer)
                if viewer is not None:
                    for text in rng.sample(texts, min(3, len(texts))):
                        assert refusal(twin, viewer, text) == refusal(match, viewer, text)
                if move in twin.options(seat):
                    check_move_leaks_nothing(table, match.copy(), twin, viewer, seat, move)
            texts += map(str, match.options(seat))

    def test_an_imagined_match_looks_the_same_to_its_viewer(self, table: Table) -> None:
        match, rng = table.new_match(1), Random(1)
        for number, (seat, _) in enumerate(decisions(match, 1)):
            for viewer in dict.fromkeys([seat, rng.choice(viewers(match))]):
                imagined = match.imagine(viewer, number)
                assert shown(imagined, viewer) == shown(match, viewer)
                table.game.saving.check_state(imagined.state)
        assert match.imagine(0, 0).view(0) == match.view(0)

    def test_imagined_secrets_and_luck_vary_apart_from_the_real_ones(self, table: Table) -> None:
        match = table.new_match(2)
        list(islice(decisions(match, 2), min(13, 2 * table.players - 1)))
        draws = [match.imagine(0, seed) for seed in range(20)]
        positions = {repr(table.game.position_of(draw.state)) for draw in draws}
        assert (len(positions) > 1) == self.has_secrets
        assert len({draw.state.roll("luck", 10**9) for draw in [match.copy(), *draws]}) == 21
        twin = disguised(table.secrets, match, 0, Random(2))
        assert twin.imagine(0, 5).save() == match.imagine(0, 5).save()

    def test_bots_play_legally_and_read_no_secret(self, table: Table) -> None:
        match, rng, has_changed = table.new_match(3), Random(3), False
        position = table.game.position_of
        bot = find_bot("heuristic")(table.game, 3)
        for number, (seat, _) in enumerate(decisions(match, 3, bot)):
            twin = disguised(table.secrets, match, seat, rng)
            has_changed = has_changed or position(twin.state) != position(match.state)
            moves = bots_moves(match, seat)
            assert moves == bots_moves(twin, seat)
            assert set(moves) <= set(match.options(seat))
            if number % 2 == 0:
                check_beliefs(match, seat, rng)
            if number % 5 == 0:
                check_evaluation(match)
            if number % 19 == 0:
                check_search(match, twin, seat)
        assert match.result and match.result.finished
        assert has_changed == self.has_secrets, "`disguise` must change something"


def shown(match: Match, viewer: Viewer) -> tuple[object, ...]:
    if viewer is None:
        return match.view(None), match.waiting
    return match.view(viewer), match.options(viewer), match.blanks(viewer), match.extras(viewer)


def refusal(match: Match, seat: Seat, text: str) -> str | None:
    """Why the move would be refused, if it would."""
    try:
        match.copy().play(seat, text)
    except MoveError as error:
        return str(error)
    return None


def check_move_leaks_nothing(
    table: Table, real: Match, twin: Match, viewer: Viewer, seat: Seat, move: Move
) -> None:
    real.play(seat, move)
    twin.play(seat, move)
    if check_events(table, real, twin, viewer) and real.result is None:  # the end shows everything
        assert shown(twin, viewer) == shown(real, viewer)


def check_events(table: Table, real: Match, twin: Match, viewer: Viewer) -> bool:
    """Whether their last events are the same. The first to differ must be one that may."""
    pairs = zip_longest(real.events(viewer), twin.events(viewer))
    if differing := next((pair for pair in pairs if pair[0] != pair[1]), None):
        reveals = [table.secrets.reveals(event, viewer, real.rules) for event in differing if event]
        assert any(reveals), f"{differing} shows viewer {viewer} a secret"
    return differing is None


def bots_moves(match: Match, seat: Seat) -> list[Move]:
    """The playbook is also given the real state, as it is given one with secrets in a rollout."""
    view, options = match.view(seat), match.options(seat)
    playbook, state = match.game.playbook, match.state
    bots = [find_bot(name)(match.game, state.decisions) for name in ("random", "careless")]
    return [
        *(bot.choose(view, options) for bot in bots),
        playbook.choose(state, seat, options, Random(1).random),
        playbook.rollout_move(state, seat, options, Random(1).random),
        *playbook.shortlist(state, seat, options),
    ]


def check_beliefs(match: Match, seat: Seat, rng: Random) -> None:
    """`believe` may change only secrets."""
    believed = match.imagine(seat, match.state.decisions)
    match.game.playbook.believe(believed.state, seat, rng.random)
    assert believed.view(seat) == match.view(seat)
    match.game.saving.check_state(believed.state)


def check_evaluation(match: Match) -> None:
    playbook, state = match.game.playbook, match.state
    for side in playbook.sides(state):
        # A feature with no name stands for something that is not yet chosen.
        assert playbook.features(state, side).keys() <= {*playbook.weights, ""}
    for seat in range(len(match.names)):
        assert 0 <= round(playbook.chance(state, state, seat), 9) <= 1


def check_search(match: Match, twin: Match, seat: Seat) -> None:
    real, other = (
        SearchBot(match.game, 1, iterations=8).choose(one.view(seat), one.options(seat))
        for one in (match, twin)
    )
    assert real == other
    assert real in match.options(seat)
    if match.state.decisions % 3 == 0:
        advice = [
            SearchBot(match.game, 1, iterations=8).advise(one.view(seat), one.options(seat))
            for one in (match, twin)
        ]
        assert advice[0] == advice[1]
