"""The contract's tests of the rules: legality, copies, saves, house rules and termination."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice, tee
from operator import ne
from random import Random
from typing import Any, ClassVar

import msgspec
import pytest

from standoff.bots import find_bot
from standoff.engine import saving
from standoff.engine.errors import IllegalMoveError, SetupError
from standoff.engine.house_rules import Numbers, Setting, Value, settings_of
from standoff.engine.match import Match
from standoff.engine.model import Move, Result, Seat
from standoff.engine.names import bot_names
from standoff.engine.packs.model import Part
from standoff.engine.ring import Ring
from standoff.engine.seeded import SeededChance
from standoff.engine.state import Step
from standoff.testing.playing import decisions, play_out, viewers
from standoff.testing.secrecy import SecrecyTests
from standoff.testing.stalling import Idler, Looper, stalled
from standoff.testing.suite import Table

COPY_EVERY = 15
COPY_PLAYS = 20
"""Moves that a copy plays on. It is more than COPY_EVERY, so the copies cover the whole game."""
LONGEST_RUN = 150
"""Moves by one staller while no bot is asked. A loop would run to the cap."""


class GameContract(SecrecyTests):
    """Subclass it as `Test...`, with `game` and `secrets`. Set a test to None to leave it out."""

    shared_attributes: ClassVar[tuple[str, ...]] = ()
    """The names of read-only lookup tables that copies of a state may share."""
    rule_contexts: ClassVar[Mapping[str, Mapping[str, object]]] = {}
    """For a house rule that seldom matters in random play, other rules that make it matter."""

    def test_a_game_awaits_a_seat_that_can_move_until_it_ends(
        self, table: Table, seed: int
    ) -> None:
        for game_seed in (2 * seed, 2 * seed + 1):
            match = table.new_match(game_seed)
            for _ in decisions(match, game_seed):
                # The compiled engine insists on these two types.
                assert type(match.state.waiting) is tuple
                for seat in range(table.players):
                    assert type(match.state.options(seat)) is list
                    assert bool(match.options(seat)) == (seat in match.waiting)
                table.game.saving.check_state(match.state)
            table.game.saving.check_state(match.state)
            assert match.waiting == []
            assert match.result and match.result.finished

    def test_the_rules_hold_at_every_decision(self, table: Table) -> None:
        """One game serves several checks, since its options are slow to work out."""
        match, same_seed, rng = table.new_match(4), table.new_match(4), Random(4)
        foreign_moves, saved = moves_of_other_games(table), match.save()
        for number, (seat, move) in enumerate(decisions(match, 4)):
            loaded = load(table, saved)
            assert loaded.save() == match.save() == same_seed.save()
            assert loaded.view(seat) == match.view(seat)
            assert loaded.options(seat) == match.options(seat)
            assert same_seed.told() == match.told()

            check_options(match, seat)
            check_refusals(match, seat, foreign_moves, rng)
            check_views_and_events(match)
            all_can_answer = match.state.decisions + len(match.waiting) <= match.state.cap
            if table.secrets.is_sealed(match) and all_can_answer:
                check_order_is_irrelevant(match, rng)
            if number % COPY_EVERY == 0:
                check_copy(match, seat, move, self.shared_attributes)

            same_seed.play(seat, move)
            loaded.play(seat, move)
            saved = loaded.save()
        check_views_and_events(match)
        assert load(table, saved).result == match.result == same_seed.result

    def test_the_cap_stops_a_game_as_unfinished(self, table: Table) -> None:
        match = play_out(table.new_match(8, {"cap": 2}))
        assert match.result == Result(winners=(), finished=False)
        assert match.view(None).decisions == 2

    @pytest.mark.parametrize("staller", [Looper, Idler])
    def test_stalling_cannot_void_a_game(self, table: Table, staller: type[Looper | Idler]) -> None:
        """First one player stalls, and then all but one."""
        for seed, seats in enumerate([range(1), range(1, table.players)]):
            match, bot = table.new_match(seed), find_bot("heuristic")(table.game, seed)
            run = stalled(match, {seat: staller(seed + seat) for seat in seats}, bot)
            assert match.result and match.result.finished
            assert match.state.decisions < match.state.cap / 2
            assert run < LONGEST_RUN

    def test_every_house_rule_changes_some_game(self) -> None:
        table = self.default_table()

        baselines: dict[tuple[str, int], Iterator[int]] = {}

        def differ(context: Mapping[str, object], rules: Mapping[str, object], seed: int) -> bool:
            # Every rule is compared with the same games, so `tee` keeps what has been played.
            key = repr(context), seed
            if key not in baselines:
                baselines[key] = transcript(table.new_match(seed, context), seed)
            baselines[key], baseline = tee(baselines[key])
            return any(map(ne, baseline, transcript(table.new_match(seed, rules), seed)))

        for setting in table.game.settings():
            context = self.rule_contexts.get(setting.key, {})
            for value in other_values(table, setting):
                rules = {**context, setting.key: value}
                assert any(differ(context, rules, seed) for seed in range(500)), rules

    def test_house_rules_keep_their_bounds(self) -> None:
        """Compiling a module that holds a Struct would silently erase them."""
        table = self.default_table()
        record: Any = table.game.setup.rules
        declared = settings_of(record)
        for setting in table.game.settings():
            outside = [] if setting.choices else [setting.low - 1, setting.high + 1]
            group, _, name = setting.key.rpartition(".")
            for value in ["nonsense", 1.5, *outside]:
                with pytest.raises(SetupError, match=setting.key):
                    table.new_match(0, {setting.key: value})
                if setting.key in declared:
                    nested = {group: {name: value}} if group else {name: value}
                    with pytest.raises(msgspec.ValidationError):
                        msgspec.convert(nested, record)

    def test_every_seat_can_have_a_bot_with_a_name(self) -> None:
        seats = self.default_table().game.setup.max_players
        assert len(bot_names(seats, [])) == seats

    def test_the_page_has_its_files(self) -> None:
        folder = self.default_table().game.folder
        for name in "rules.md", "board/board.js", "board/board.css", "board/cover.svg":
            assert folder.joinpath(name).is_file()


def load(table: Table, saved: str) -> Match:
    return Match(*saving.load(saved, lambda _: table.game, SeededChance(0)))


def moves_of_other_games(table: Table) -> list[Move]:
    moves: dict[Move, None] = {}
    for seed in range(3):
        match = table.new_match(seed + 100)
        for seat, _ in decisions(match, seed):
            moves |= dict.fromkeys(match.options(seat))
    return list(moves)


def check_options(match: Match, seat: Seat) -> None:
    """Each is accepted, and its text reads back."""
    options = match.options(seat) + match.extras(seat)
    assert len(set(map(str, options))) == len(options)
    for move in options:
        for text in {str(move), move.text(match.names)}:
            assert match.read(seat, text) == move
        twin = match.copy()
        if move in match.state.options(seat):
            twin.state.play_offered(seat, move)  # `play` would work out the options again
        else:
            twin.play(seat, move)


def fills_a_blank(match: Match, seat: Seat, move: Move) -> bool:
    templates = [re.escape(blank.template) for blank in match.blanks(seat)]
    return any(re.fullmatch(text.replace(r"\{\}", r"[\d.]+"), str(move)) for text in templates)


def check_refusals(match: Match, seat: Seat, foreign_moves: list[Move], rng: Random) -> None:
    """`options` and `refusal` agree, and a refused move changes nothing."""
    before = match.save(), match.news(seat)
    question, options = match.state.question(), match.options(seat)
    for move in [*rng.sample(foreign_moves, min(200, len(foreign_moves))), *options]:
        is_legal = question.refusal(match.state, seat, move) is None
        if not (is_legal and fills_a_blank(match, seat, move)):
            assert is_legal == (move in options), f'`options` and `refusal` disagree on "{move}"'
    for move in rng.sample(foreign_moves, min(8, len(foreign_moves))):
        mover = rng.choice([seat, rng.randrange(len(match.names))])
        offered = [*match.options(mover), *match.extras(mover)]
        if move not in offered and not fills_a_blank(match, mover, move):
            with pytest.raises(IllegalMoveError):
                match.play(mover, str(move))
    assert (match.save(), match.news(seat)) == before


def check_views_and_events(match: Match) -> None:
    """Each is plain data, and has words."""
    for viewer in viewers(match):
        view = match.view(viewer)
        assert msgspec.json.encode([view, match.events(viewer)])
        assert all(match.news(viewer))
        assert match.game.describe(view)


def check_order_is_irrelevant(match: Match, rng: Random) -> None:
    moves = [(seat, rng.choice(match.options(seat))) for seat in match.waiting]
    forward, backward = match.copy(), match.copy()
    for one, other in zip(moves, reversed(moves), strict=True):
        forward.play(*one)
        backward.play(*other)
    assert forward.save() == backward.save()


def check_copy(match: Match, seat: Seat, move: Move, shared: tuple[str, ...]) -> None:
    """A copy is the same game, and playing on it leaves the original alone."""
    before, twin = match.save(), match.copy()
    assert twin.save() == before
    packages = {"standoff", type(match.state).__module__.partition(".")[0]}

    def mutable_parts(thing: Any) -> Iterator[Any]:
        if isinstance(thing, list | dict | set):
            yield thing
        parts: Any = ()
        if isinstance(thing, list | tuple | set | dict):
            parts = thing.values() if isinstance(thing, dict) else thing
        elif type(thing).__module__.partition(".")[0] in packages:
            names = [name for name in dir(thing) if name[:2] != "__" and name not in shared]
            parts = [getattr(thing, name) for name in names]
        for part in parts:
            if not callable(part) and not isinstance(part, Step | Ring | Numbers | Part):
                yield from mutable_parts(part)

    originals = {id(part): part for part in mutable_parts(match.state)}
    in_both = [part for part in mutable_parts(twin.state) if id(part) in originals]
    assert not in_both, "a copy shares these with its original"
    twin.play(seat, move)
    list(islice(decisions(twin, match.state.decisions), COPY_PLAYS))
    assert match.save() == before


def transcript(match: Match, seed: int) -> Iterator[int]:
    """Hashes of all that the movers are shown in a random game, but for the house rules."""
    for seat, move in decisions(match, seed):
        view = {**msgspec.structs.asdict(match.view(seat)), "rules": None}
        yield hash(msgspec.json.encode([str(move), match.news(seat), view]))
    yield hash(match.result)


def other_values(table: Table, setting: Setting) -> list[Value]:
    """Every other choice, or the lowest other number that can be played."""
    if setting.choices:
        return [choice for choice in setting.choices if choice != setting.default]
    for value in range(setting.low, setting.high + 1):
        with suppress(SetupError):
            table.game.house_rules(table.players, changes={setting.key: value})
            if value != setting.default:
                return [value]
    raise AssertionError(f"{setting.key} cannot be changed")
