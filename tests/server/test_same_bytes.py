"""Two games that differ only in secrets send a seat, a spectator and the host the same bytes.

Every socket frame is compared, and the status, headers and body of every answer. Answers are asked
for uncompressed, since gzip would hide the masked fingerprint, and advice is cut off by a count
rather than by the time.
"""

import dataclasses
import random
import zlib
from contextlib import ExitStack
from functools import partial

import pytest
from msgspec.structs import replace

from standoff.engine.state import State
from standoff.registry import GAMES
from standoff.tables import hints, pending_change, undo
from standoff.tables.bots import fallback
from tests.server.adopted import play_adopted
from tests.server.twins import GAMES_OF_A_KIND, HOST, KINDS, LeakError, Twins
from tests.support.serving import ok
from tests.support.tiers import slow_except


class Run(Twins):
    def play(self, games, steps):
        self.store(games)
        self.readers = list(dict.fromkeys([self.viewer, None, HOST]))
        self.texts.add("shoot nobody")
        with ExitStack() as stack:
            for world in self.worlds:
                for who in self.readers:
                    world.listen(who, stack)
            for number, step in enumerate(steps):
                if step.setting:
                    self.change_a_setting(*step.setting)
                self.look(step.before)
                self.move(step.seat, step.moves)
                if number % 2 == 0 and not self.take_back(step):
                    return
            if self.tally["runs"] % 3 == 0:
                self.try_every_route()

    def ask(self, who, route, body=None):
        return [world.ask(who, route, body) for world in self.worlds]

    def look(self, match):
        """All that the seat can find out without changing anything."""
        viewer = self.viewer
        prompt = self.ask(viewer, "view")[0].json()["prompt"]
        self.ask(viewer, "summary")
        if viewer is not None:
            self.ask(viewer, "hint")
            if (advice := self.ask(viewer, "advice")[0]).is_success:
                self.tally["searches"] += advice.json()["moves"][0]["chance"] is not None
            self.note_options(match)
            for blank in match.blanks(viewer) if match.game.board.preview else []:
                self.ask(viewer, f"preview?move={blank.template.format(20, 20, 0)}")
            for text in self.illegal_moves(match, viewer)[:2]:
                self.ask(viewer, "moves", {"prompt": prompt, "move": text})
                for world in self.worlds:
                    world.send(viewer, {"prompt": prompt, "move": text})
        self.compare()

    def change_a_setting(self, seat, extra):
        ok(self.worlds[1].ask(seat, "moves", {"prompt": None, "move": str(extra)}))
        self.tally["settings"] += 1
        self.compare()

    def move(self, seat, moves):
        over_the_socket = seat == self.viewer and self.rng.random() < 0.5
        for world, move in zip(self.worlds, moves, strict=True):
            body = {"prompt": ok(world.ask(seat, "view"))["prompt"], "move": str(move)}
            if over_the_socket:
                assert world.send(seat, body)["type"] == "stored"
            else:
                ok(world.ask(seat, "moves", body))
            if seat == self.viewer:
                assert ok(world.ask(seat, "moves", body))["repeat"]
        self.tally["own moves" if seat == self.viewer else "others' moves"] += 1
        self.tally["sealed moves"] += moves[0] != moves[1]
        self.compare()

    def take_back(self, step):
        """Whether the run can go on. Another seat's undo rightly depends on what it has seen."""
        one, other = (got.is_success for got in self.ask(step.seat, "undo", {}))
        if one != other and step.seat != self.viewer:
            return False
        self.compare()
        if one:
            self.tally["undone"] += 1
            self.move(step.seat, step.moves)
        if step.seat != self.viewer:
            self.ask(self.viewer, "undo", {})
            self.compare()
        return True

    def try_every_route(self):
        """What can be read is taken from the server's own list, so a new route is tried too."""
        start = "/api/tables/{table_id}/"
        listed = self.worlds[0].server.http.app.openapi()["paths"]
        gets = [p.removeprefix(start) for p in listed if p.startswith(start) and "get" in listed[p]]
        other = int(self.viewer == 0)
        posts = [
            ("chat", {"text": "Howdy"}),
            ("seats", {"name": "Late"}),
            ("start", {}),
            ("next", {}),
            ("orders", {"text": "always"}),
            ("moves", {"prompt": 99, "move": "pass"}),
            (f"people/{other}/stand-in", {"on": False}),
            ("pause", {"on": True}),
            ("pause", {"on": False}),
        ]
        for who in self.readers:
            for route in [*gets, "view?since=0", f"replay?step=0&seat={other}"]:
                self.ask(who, route)
            for route, body in posts:
                self.ask(who, route, body)
                for world in self.worlds:
                    world.drain()
            self.compare()


@pytest.fixture
def compare(two_servers, clock, monkeypatch):
    monkeypatch.setattr(fallback, "SEARCH", "search:12")
    monkeypatch.setattr(hints, "SECONDS", 300)
    monkeypatch.setattr(hints, "LIMIT", 300)
    monkeypatch.setattr(undo, "GRANT_SAMPLES", 20)
    return partial(Run.play_all, two_servers, clock)


@pytest.mark.parametrize("kind", slow_except(KINDS, "bang-hidden"))
def test_games_that_differ_only_in_secrets_send_the_same_bytes(compare, kind):
    tally = compare(kind, GAMES_OF_A_KIND)
    # The first game gives all three runs. A later one may have too few quiet stretches.
    assert tally["runs"] >= 2 + GAMES_OF_A_KIND
    assert tally["frame view"] >= 50
    wanted = ["own moves", "others' moves", "searches", "frame refused", "moves 409", "moves 422"]
    wanted += ["hint 200", "summary 200", "replay 409", "record 409", "story 409", "undo 409"]
    wanted += {
        "gunfight": ["settings", "sealed moves"],
        "gunfight-fate": ["settings"],
        "outlaws": ["sealed moves"],
        "raygun": ["sealed moves", "undone"],
    }.get(kind, [])
    assert [what for what in wanted if not tally[what]] == []


@pytest.mark.slow
def test_tables_from_rosters_that_differ_in_hidden_cards_send_the_same_bytes(
    compare, two_servers, clock
):
    tally = play_adopted(Run, two_servers, clock)
    wanted = ["own moves", "others' moves", "frame view", "hint 200", "record 409", "story 409"]
    assert [what for what in wanted if not tally[what]] == []


def secret_of(match):
    return zlib.crc32(match.save().encode())


def in_the_view(patch):
    bang = GAMES["bang"]

    def view(game, viewer):
        return replace(bang.view(game, viewer), roles=tuple(one.role for one in game.players))

    patch.setitem(GAMES, "bang", dataclasses.replace(bang, view=view))


def in_the_log(patch):
    def told(match, honest=pending_change.event_rows):
        return [replace(line, audience=match.state.everyone()) for line in honest(match)]

    patch.setattr(pending_change, "event_rows", told)


def in_a_refusal(patch):
    def out_of_turn(state, seat):
        return f"Not now, and the next card is {state.deck}."

    patch.setattr(State, "out_of_turn", out_of_turn)


def in_a_hint(patch):
    def hint(match, seat):
        return random.Random(secret_of(match)).choice(match.options(seat) or [honest(match, seat)])

    honest = hints.quick_hint
    patch.setattr(hints, "quick_hint", hint)


def in_advice(patch):
    def question(match, seat):
        return fallback.question_for(match, seat, fallback.SEARCH, secret_of(match))

    patch.setattr(fallback, "hint_question", question)


def in_the_offer_of_an_undo(patch):
    patch.setattr(undo, "should_offer", lambda before, *_: secret_of(before) % 2 == 0)


def in_the_granting_of_an_undo(patch):
    def move_refusal(before, *_):
        return None if before.state.chance.below("a look ahead", 0, 2) else "It stands."

    patch.setattr(undo, "move_refusal", move_refusal)


def in_the_clocks(patch):
    """Every change restarts every clock, even a private setting."""
    patch.setattr(pending_change, "still_asked", lambda before, after: set())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("plant", "kind", "where"),
    [
        (in_the_view, "bang", "frame view"),
        (in_the_log, "bang-hidden", "frame view"),
        (in_a_refusal, "bang-hidden", "hint 409"),
        (in_a_hint, "bang", "hint 200"),
        (in_advice, "bang", "advice 200"),
        (in_the_offer_of_an_undo, "bang", "frame view"),
        (in_the_granting_of_an_undo, "bang", "frame view|undo"),
        (in_the_clocks, "gunfight", "frame pong"),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_a_planted_leak_is_caught(compare, monkeypatch, plant, kind, where):
    plant(monkeypatch)
    with pytest.raises(LeakError, match=f"^({where})"):
        compare(kind, 3)
