"""What every game must keep. `test_secrets.py` has the part about hidden facts."""

import random
import re
from contextlib import suppress

import msgspec
import pytest

import standoff
from standoff.engine.names import bot_names
from standoff.engine.state import Step
from tests.engine.tables import every_game, every_table, secrets_of
from tests.support.playing import decisions, play_out, viewers


@every_table
def test_a_game_always_awaits_someone_who_can_move_and_loses_no_piece(new):
    for seed in range(6):
        match = new(seed)
        for _ in decisions(match, seed):
            assert match.waiting
            for seat in range(len(match.names)):
                assert bool(match.options(seat)) == (seat in match.waiting)
            match.game.saving.check_state(match.state)
        match.game.saving.check_state(match.state)
        assert match.waiting == []
        assert match.result.finished


@every_table
def test_every_option_is_accepted_and_its_text_reads_back(new):
    match = new(1)
    for seat, _ in decisions(match, 1):
        options = match.options(seat) + match.extras(seat)
        assert len(set(map(str, options))) == len(options)
        for move in options:
            assert match.read(seat, str(move)) == move
            assert match.read(seat, move.text(match.names)) == move
            match.copy().play(seat, str(move))


def fills_a_blank(match, seat, move):
    templates = [re.escape(blank.template) for blank in match.blanks(seat)]
    return any(re.fullmatch(text.replace(r"\{\}", r"[\d.]+"), str(move)) for text in templates)


@every_table
def test_any_other_move_is_refused_by_a_named_rule_and_changes_nothing(new):
    elsewhere = {}
    for seed in range(3):
        other = new(seed + 100)
        for seat, _ in decisions(other, seed):
            elsewhere |= dict.fromkeys(other.options(seat))
    match, rng = new(2), random.Random(2)
    for seat, _ in decisions(match, 2):
        before = match.save(), match.news(seat)
        question, options = match.state.question(), match.options(seat)
        # The rules are stated twice, as options and as refusals, and the two must agree.
        for move in [*rng.sample(list(elsewhere), min(200, len(elsewhere))), *options]:
            legal = question.refusal(match.state, seat, move) is None
            assert legal == (move in options) or (legal and fills_a_blank(match, seat, move)), move
        for move in rng.sample(list(elsewhere), min(8, len(elsewhere))):
            mover = rng.choice([seat, rng.randrange(len(match.names))])
            offered = [*match.options(mover), *match.extras(mover)]
            if move not in offered and not fills_a_blank(match, mover, move):
                with pytest.raises(standoff.IllegalMoveError):
                    match.play(mover, str(move))
        assert (match.save(), match.news(seat)) == before


def mutable_parts(thing, found):
    if isinstance(thing, list | dict | set):
        found[id(thing)] = thing
    if isinstance(thing, list | tuple | set):
        parts = thing
    elif isinstance(thing, dict):
        parts = thing.values()
    elif isinstance(thing, Step) or not type(thing).__module__.startswith(("standoff", "tests")):
        parts = []
    else:
        names = [name for name in dir(thing) if not name.startswith("__")]
        # These are lookup tables that nothing writes to.
        parts = [getattr(thing, name) for name in names if name not in ("ring", "ground", "tables")]
    for part in parts:
        if not callable(part):
            mutable_parts(part, found)
    return found


@every_table
def test_a_copy_shares_nothing_and_plays_the_same(new):
    match = new(3)
    for number, (seat, move) in enumerate(decisions(match, 3)):
        if number % 15 == 0:
            before, twin = match.save(), match.copy()
            assert twin.save() == before
            assert not mutable_parts(match.state, {}).keys() & mutable_parts(twin.state, {}).keys()
            twin.play(seat, move)
            play_out(twin, number)
            assert match.save() == before


@every_table
def test_saving_and_loading_at_every_decision_changes_nothing(new):
    match, saved = new(4), new(4).save()
    for seat, move in decisions(match, 4):
        loaded = standoff.load_match(saved)
        assert loaded.save() == match.save()
        assert loaded.view(seat) == match.view(seat)
        assert loaded.options(seat) == match.options(seat)
        loaded.play(seat, move)
        saved = loaded.save()
    assert standoff.load_match(saved).result == match.result


def transcript(match, seed):
    """All that anyone is shown in a random game, apart from the house rules themselves."""
    for seat, move in decisions(match, seed):
        yield str(move), match.news(seat), {**msgspec.to_builtins(match.view(seat)), "rules": None}
    yield match.result


@every_table
def test_a_seed_repeats_its_game(new):
    assert list(transcript(new(5), 5)) == list(transcript(new(5), 5))


@every_table
def test_every_view_and_event_is_plain_data_and_has_words(new):
    match = new(6)
    for _ in decisions(match, 6):
        for viewer in viewers(match):
            assert msgspec.json.encode([match.view(viewer), match.events(viewer)])
            assert all(match.news(viewer))
            assert match.game.describe(match.view(viewer))


@every_table
def test_the_order_of_simultaneous_moves_does_not_matter(new):
    match, rng = new(7), random.Random(7)
    for _ in decisions(match, 7):
        if not secrets_of(match.game).is_sealed(match):
            continue
        moves = [(seat, rng.choice(match.options(seat))) for seat in match.waiting]
        ends = []
        for order in (moves, moves[::-1]):
            twin = match.copy()
            for seat, move in order:
                twin.play(seat, move)
            ends.append(twin.save())
        assert ends[0] == ends[1]


@every_table
def test_the_cap_stops_a_game_as_unfinished(new):
    first = new(8)
    rules = {**msgspec.to_builtins(first.rules), "cap": 2}
    match = play_out(standoff.new_match(first.game.id, len(first.names), seed=8, rules=rules))
    assert match.result == standoff.Result(winners=(), finished=False)
    assert match.view(None).decisions == 2


def other_values(game, setting):
    """Every other choice, or the lowest other number that can be played."""
    if setting.choices:
        return [choice for choice in setting.choices if choice != setting.default]
    for value in range(setting.low, setting.high + 1):
        with suppress(standoff.SetupError):
            game.house_rules(game.setup.default_players, changes={setting.key: value})
            if value != setting.default:
                return [value]
    raise AssertionError(f"{setting.key} cannot be changed")


# What else a table needs for a rule to come up among random players.
BESIDE = {
    ("raygun", "standstill"): {"folders_share": True},
    ("raygun", "broke_can_win"): {"crystals": 1},
}


@every_game
def test_every_house_rule_changes_some_game(game):
    def changes_a_game(base, rules, seed):
        plain = transcript(standoff.new_match(game.id, seed=seed, rules=base), seed)
        changed = transcript(standoff.new_match(game.id, seed=seed, rules=rules), seed)
        return any(one != other for one, other in zip(plain, changed, strict=False))

    for setting in game.settings():
        for value in other_values(game, setting):
            base = BESIDE.get((game.id, setting.key), {})
            rules = base | {setting.key: value}
            assert any(changes_a_game(base, rules, seed) for seed in range(500)), rules


@every_game
def test_every_seat_can_have_a_bot_with_a_name(game):
    assert len(bot_names(game.setup.max_players, [])) == game.setup.max_players


@every_game
def test_house_rules_keep_their_bounds(game):
    """Compiling a module that holds a Struct would erase these without a word."""
    for setting in game.settings():
        for value in ["nonsense", 1.5] + (
            [] if setting.choices else [setting.low - 1, setting.high + 1]
        ):
            with pytest.raises(standoff.SetupError, match=setting.key):
                standoff.new_match(game.id, rules={setting.key: value})
            group, _, name = setting.key.rpartition(".")
            with pytest.raises(msgspec.ValidationError):
                msgspec.convert({group: {name: value}} if group else {name: value}, game.rules)
