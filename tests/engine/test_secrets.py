"""The part of the contract that is about hidden facts."""

import dataclasses
import random
from itertools import zip_longest

import pytest
from msgspec.structs import replace

import standoff
from standoff.games.bang.game import BANG
from standoff.games.bang.model import events
from tests.engine.tables import every_table, secrets_of
from tests.support.playing import decisions, viewers


def offered(match, viewer):
    if viewer is None:
        return match.view(None), match.waiting
    return match.view(viewer), match.options(viewer), match.blanks(viewer), match.extras(viewer)


@every_table
def test_an_imagined_match_looks_the_same_to_its_seat(new):
    match, rng = new(1), random.Random(1)
    for number, (seat, _) in enumerate(decisions(match, 1)):
        for viewer in (seat, rng.choice(viewers(match))):
            imagined = match.imagine(viewer, number)
            assert offered(imagined, viewer) == offered(match, viewer)
            imagined.game.saving.check_state(imagined.state)
    assert match.imagine(0, 0).view(0) == match.view(0)


@every_table
def test_imagined_secrets_and_luck_vary_and_owe_nothing_to_the_real_ones(new):
    match = new(2)
    for number, _ in enumerate(decisions(match, 2)):
        if number == min(12, len(match.names) * 2 - 2):
            break
    draws = [match.imagine(0, seed) for seed in range(20)]
    assert len({repr(draw.game.saving.position_of(draw.state)) for draw in draws}) > 1
    assert len({draw.state.roll("luck", 10**9) for draw in [match.copy(), *draws]}) == 21
    twin = disguised(match, 0, random.Random(2))
    assert twin.imagine(0, 5).save() == match.imagine(0, 5).save()


def disguised(match, viewer, rng):
    twin = match.copy()
    secrets_of(match.game).disguise(twin.state, viewer, rng)
    if memory := getattr(twin.state, "memory", None):
        forget(memory, viewer)
    twin.state.settle()
    return twin


def forget(memory, viewer):
    """What other seats have learned is secret too, and is untrue of hands that were dealt again."""
    seats = range(memory.players)
    memory.known = [
        () if seat == holder else memory.recall(seat if seat == viewer else None, holder)
        for seat in [*seats, None]
        for holder in seats
    ]


def answer(match, seat, text):
    try:
        match.copy().play(seat, text)
    except standoff.MoveError as error:
        return str(error)
    return None


def check_no_leak(match, seed, heard=lambda match, viewer: match.events(viewer)):
    """Change only what a viewer has not seen, and all that they receive stays the same."""
    rng, reveals, texts = random.Random(seed), secrets_of(match.game).reveals, []
    for seat, move in decisions(match, seed):
        for viewer in (seat, rng.choice(viewers(match))):
            real, twin = match.copy(), disguised(match, viewer, rng)
            assert offered(twin, viewer) == offered(real, viewer)
            if viewer is not None:
                for text in rng.sample(texts, min(3, len(texts))):
                    assert answer(twin, viewer, text) == answer(real, viewer, text)
            if move not in twin.options(seat):
                continue
            real.play(seat, move)
            twin.play(seat, move)
            pairs = zip_longest(heard(real, viewer), heard(twin, viewer))
            if split := next((pair for pair in pairs if pair[0] != pair[1]), None):
                assert any(event and reveals(event, viewer, match.rules) for event in split), split
            elif real.result is None:  # the end shows everything
                assert offered(twin, viewer) == offered(real, viewer)
        texts += map(str, match.options(seat))


@every_table
def test_nothing_leaks(new):
    for seed in range(3):
        check_no_leak(new(seed), seed)


def test_a_leak_planted_in_a_view_is_caught():
    def view(game, viewer):
        seen = BANG.view(game, viewer)
        return replace(seen, roles=tuple(player.role for player in game.players))

    match = standoff.new_match("bang", seed=1)
    match.game = dataclasses.replace(BANG, view=view)
    with pytest.raises(AssertionError):
        check_no_leak(match, 1)


def test_a_leak_planted_in_the_log_is_caught():
    def heard(match, viewer):
        draws = [told.event for told in match.told() if isinstance(told.event, events.Drew)]
        return draws + match.events(viewer)

    with pytest.raises(AssertionError):
        check_no_leak(standoff.new_match("bang", seed=1, preset="table"), 1, heard)


@every_table
@pytest.mark.parametrize("name", ["random", "heuristic"])
def test_a_bot_plays_legally_and_the_same_whatever_is_hidden_from_it(new, name):
    match, rng = new(3), random.Random(3)
    for seat, _ in decisions(match, 3, standoff.new_bot(name, match.game.id, seed=3)):
        choices = [
            standoff.new_bot(name, one.game.id, seed=9).choose(one.view(seat), one.options(seat))
            for one in (match, disguised(match, seat, rng))
        ]
        assert choices[0] == choices[1]
        assert choices[0] in match.options(seat)
    assert match.result.finished
