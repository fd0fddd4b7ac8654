"""Two games that differ only in secrets send a reader the same bytes.

Two servers hold a table with the same id, people and tokens, and share a clock that the test moves.
The second table differs in all that the readers (a seat, a spectator and the host) have not seen:
the pieces that `tests/GAME/secrets.py` disguises, the log lines told to others, and in two runs of
three the shuffle key. The two are then played side by side. In the second, the other seats seal
other moves, and change private settings that the first leaves alone. A run ends before a move that
rightly shows the readers a difference.

Every socket frame is compared, and the status, headers and body of every answer. One thing is
masked: the key's fingerprint. Answers are asked for uncompressed, since gzip would hide that, and
advice is cut off by a count rather than by the time.

`SAME_BYTES_GAMES=20 pytest tests/server/test_same_bytes.py` takes its runs from 20 games of each
kind, rather than one.
"""

import dataclasses
import json
import os
import random
import shutil
import zlib
from collections import Counter
from contextlib import ExitStack
from itertools import count, islice, zip_longest
from typing import NamedTuple

import msgspec
import pytest
from msgspec.structs import replace

import standoff
from standoff.engine.chance import KeyedChance
from standoff.engine.match import Match
from standoff.engine.records import Move
from standoff.engine.state import State
from standoff.games import GAMES
from standoff.server import choosing, draft, hints, undo
from standoff.server.database import open_database
from standoff.server.limits import read_limits
from standoff.server.record import fingerprint
from standoff.server.schema import MOVES, PEOPLE, TABLES, MoveRow, Person, TableRow
from standoff.server.tokens import token_hash
from tests.engine.tables import secrets_of
from tests.engine.test_secrets import answer, disguised
from tests.server.conftest import Hosted
from tests.support.playing import decisions
from tests.support.serving import bearer, ok

GAMES_OF_A_KIND = int(os.environ.get("SAME_BYTES_GAMES", "1"))
SHORTEST_RUN, LONGEST_RUN = 4, 6
HOST = "host"
# Each game with its usual rules, and then the rules under which other things are secret.
KINDS = {game: (game, {}) for game in GAMES} | {
    "bang": ("bang", {"hands": "open", "deck": "open"}),
    "bang-hidden": ("bang", {"hands": "hidden", "deck": "hidden"}),
    "gunfight": ("gunfight", secrets_of(GAMES["gunfight"]).MIXES[1]),
    "gunfight-fate": ("gunfight", secrets_of(GAMES["gunfight"]).MIXES[2]),
}

_numbers = count()


class LeakError(AssertionError):
    pass


class Step(NamedTuple):
    before: Match
    """The first game."""
    setting: tuple[int, Move] | None
    """A seat's extra, for the second game alone, which so has more rows and was changed later."""
    seat: int
    moves: tuple[Move, Move]


def token_of(who):
    return None if who is None else f"the-token-of-{who}"


class World:
    """One of the two tables, and all that its readers have been sent."""

    def __init__(self, server, key, number):
        self.server, self.id, self.key = server, f"table{number}", key
        self.path = f"/api/tables/{self.id}"
        self.sockets, self.received = {}, []

    def store(self, match, log, now):
        seats = range(len(match.names))
        row = TableRow(
            id=self.id,
            game=match.game.id,
            players=len(seats),
            preset=next(iter(match.game.presets)),
            rules=msgspec.to_builtins(match.rules),
            shuffle_key=self.key,
            host_hash=token_hash(token_of(HOST)),
            made_at=now,
            changed_at=now,
            code=self.id.upper(),
            clock=86_400,
            deadlines=dict.fromkeys(match.waiting, now + 86_400),
            waiting=match.waiting,
        )
        people = [
            Person(place=seat, seat=seat, name=name, token_hash=token_hash(token_of(seat)))
            for seat, name in enumerate(match.names)
        ]
        first = MoveRow(
            number=0,
            outcomes=[],
            log=log,
            made_at=now,
            prompts=[int(seat in match.waiting) for seat in seats],
            state=zlib.compress(match.save().encode()),
        )
        with self.server.engine.begin() as db:
            for table, item in [(TABLES, row), *((PEOPLE, one) for one in people), (MOVES, first)]:
                columns = msgspec.to_builtins(item, builtin_types=(bytes,))
                db.execute(table.insert(), columns | ({} if item is row else {"table_id": self.id}))

    def ask(self, who, route, body=None):
        """Posts if there is a body. What a reader is answered is noted."""
        got = self.server.http.request(
            "GET" if body is None else "POST",
            f"{self.path}/{route}",
            json=body,
            headers=bearer(token_of(who)) | {"Accept-Encoding": "identity"},
        )
        assert got.status_code < 429, got.text
        if who in self.sockets:
            self._note(who, f"{route} {got.status_code}", f"{got.headers.raw}\n{got.text}")
        return got

    def listen(self, who, stack):
        connecting = self.server.http.websocket_connect(
            f"{self.path}/live", headers=bearer(token_of(who))
        )
        self.sockets[who] = stack.enter_context(connecting)
        self._frame(who)
        self.drain()

    def send(self, who, message):
        self.sockets[who].send_json(message)
        while (reply := self._frame(who))["type"] == "view":
            pass
        return reply

    def drain(self):
        """A pong follows every push that was due, so no two changes can share a frame."""
        for who in self.sockets:
            assert self.send(who, {"type": "ping"})["type"] == "pong"

    def _frame(self, who):
        text = self.sockets[who].receive_text()
        frame = json.loads(text)
        self._note(who, f"frame {frame['type']}", text)
        return frame

    def _note(self, who, what, text):
        self.received.append((who, what, text.replace(fingerprint(self.key), "FINGERPRINT")))


class Run:
    """The two tables, a step at a time. `tally` counts what was compared."""

    def __init__(self, worlds, viewer, clock, rng, tally):
        self.worlds, self.viewer, self.clock = worlds, viewer, clock
        self.rng, self.tally = rng, tally
        self.readers = list(dict.fromkeys([viewer, None, HOST]))
        self.texts = {"shoot nobody"}

    def play(self, steps, every_route):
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
                    break
            if every_route:
                self.try_every_route()

    def ask(self, who, route, body=None):
        return [world.ask(who, route, body) for world in self.worlds]

    def compare(self):
        for world in self.worlds:
            world.drain()
        for one, other in zip_longest(*(world.received for world in self.worlds)):
            if one != other:
                raise LeakError(f"{(one or other)[1]} differs:\n{one}\n{other}")
            self.tally[one[1]] += 1
        for world in self.worlds:
            world.received.clear()
        self.clock.now += 1

    def look(self, match):
        """All that the seat can find out without changing anything."""
        viewer = self.viewer
        prompt = self.ask(viewer, "view")[0].json()["prompt"]
        self.ask(viewer, "summary")
        if viewer is not None:
            self.ask(viewer, "hint")
            if (advice := self.ask(viewer, "advice")[0]).is_success:
                self.tally["searches"] += advice.json()["moves"][0]["chance"] is not None
            self.texts |= {str(move) for seat in match.waiting for move in match.options(seat)}
            tried = self.rng.sample(sorted(self.texts), min(8, len(self.texts)))
            for text in [text for text in tried if answer(match, viewer, text)][:2]:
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


def quiet_run(matches, viewer, rng):
    real, twin = matches = [match.copy() for match in matches]
    others, steps = [seat for seat in range(len(real.names)) if seat != viewer], []
    while len(steps) < LONGEST_RUN:
        extras = [(seat, extra) for seat in others for extra in twin.extras(seat)]
        if setting := rng.choice(extras or [None]):
            twin.play(*setting)
        if not (found := quiet_step(matches, viewer, rng)):
            break
        seat, moves = found
        steps.append(Step(real.copy(), setting, seat, moves))
        for match, move in zip(matches, moves, strict=True):
            match.play(seat, move)
    return steps


def quiet_step(matches, viewer, rng):
    """A seat, and a move for it in each game, after which the viewer should be none the wiser."""
    real, twin = matches
    seat = rng.choice(real.waiting)
    options, others = real.options(seat), twin.options(seat)
    shared = [(move, move) for move in options if move in others]
    pairs = rng.sample(shared, min(8, len(shared)))
    if seat != viewer and secrets_of(real.game).is_sealed(real):
        sealed = [(rng.choice(options), rng.choice(others)) for _ in range(6)]
        pairs = [(one, other) for one, other in sealed if one != other] + pairs
    return next(((seat, pair) for pair in pairs if is_quiet(matches, viewer, seat, pair)), None)


def is_quiet(matches, viewer, seat, moves):
    """A difference that the game's secrets do not excuse is left for the servers to show."""
    real, twin = played = [match.copy() for match in matches]
    for match, move in zip(played, moves, strict=True):
        match.state.log = []
        match.play(seat, move)
    if real.result or twin.result:
        return False
    if any(one.state.rolls != was.state.rolls for one, was in zip(played, matches, strict=True)):
        # The luck may differ.
        return (real.view(viewer), real.events(viewer)) == (twin.view(viewer), twin.events(viewer))
    if real.events(viewer) == twin.events(viewer):
        return True
    # The last of some sealed moves shows them all.
    if moves[0] != moves[1] and seat not in real.waiting and len(matches[0].waiting) == 1:
        return False
    reveals, heard = secrets_of(real.game).reveals, real.events(viewer) + twin.events(viewer)
    return not any(reveals(event, viewer, real.rules) for event in heard)


def moments(kind, seed):
    """Each decision of one game, with the log so far."""
    game, rules = KINDS[kind]
    match = standoff.new_match(game, max(3, GAMES[game].default_players), seed=seed, rules=rules)
    log, found = [], []
    for _ in islice(decisions(match, seed), 150):
        log = log + draft.told(match)
        found.append((match.copy(), log))
    return found


def runs(kind, seed, rng):
    """Two runs for a seat, and one for those who watch. The first has sealed moves, if any do."""
    found = moments(kind, seed)
    is_sealed = secrets_of(found[0][0].game).is_sealed
    sealed = [one for one in found if len(one[0].waiting) > 1 and is_sealed(one[0])]
    for number, starts in enumerate([sealed or found, found, found]):
        for match, log in rng.choices(starts, k=500):
            viewer = None if number == 2 else rng.randrange(len(match.names))
            real, twin = both = [match.copy(), disguised(match, viewer, rng)]
            # One run has one key, so that it can go on through dice that everyone sees.
            keys = [rng.randbytes(32)] * 2 if number == 1 else [rng.randbytes(32) for _ in both]
            real.state.chance, twin.state.chance = map(KeyedChance, keys)
            steps = quiet_run(both, viewer, rng) if real.save() != twin.save() else []
            movers = {step.seat for step in steps}
            if starts is sealed:
                is_enough = any(step.moves[0] != step.moves[1] for step in steps)
            else:
                is_enough = len(steps) >= SHORTEST_RUN and len(movers) > 1
            if is_enough and viewer in {None, *movers}:
                heard = [line for line in log if {viewer, None} & set(line.audience)]
                yield viewer, steps, keys, [(real, log), (twin, heard)]
                break


@pytest.fixture(scope="module")
def servers(tmp_path_factory, empty_database):
    with ExitStack() as stack:
        both = []
        for name in "real", "twin":
            server = Hosted(shutil.copy(empty_database, tmp_path_factory.mktemp(name) / "a.db"))
            server.engine = open_database(server.database)
            stack.callback(server.engine.dispose)
            server.restart(limits=read_limits(["off"]))
            stack.enter_context(server.running)
            both.append(server)
        yield both


@pytest.fixture
def compare(servers, clock, monkeypatch):
    monkeypatch.setattr(choosing, "SEARCH", "search:12")
    monkeypatch.setattr(hints, "SECONDS", 300)
    monkeypatch.setattr(hints, "LIMIT", 300)
    monkeypatch.setattr(undo, "SCRUTINY", 20)

    def compare(kind, seeds=1):
        tally = Counter()
        for seed in range(seeds):
            rng = random.Random(seed)
            for viewer, steps, keys, games in runs(kind, seed, rng):
                number = next(_numbers)
                worlds = [World(*one, number) for one in zip(servers, keys, strict=True)]
                for world, (match, log) in zip(worlds, games, strict=True):
                    world.store(match, log, clock.now)
                Run(worlds, viewer, clock, rng, tally).play(steps, tally["runs"] % 3 == 0)
                tally["runs"] += 1
        return tally

    return compare


@pytest.mark.parametrize("kind", KINDS)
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


def secret_of(match):
    return zlib.crc32(match.save().encode())


def in_the_view(patch):
    bang = GAMES["bang"]

    def view(game, viewer):
        return replace(bang.view(game, viewer), roles=tuple(one.role for one in game.players))

    patch.setitem(GAMES, "bang", dataclasses.replace(bang, view=view))


def in_the_log(patch):
    def told(match, honest=draft.told):
        return [replace(line, audience=match.state.everyone()) for line in honest(match)]

    patch.setattr(draft, "told", told)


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
        return choosing.question_for(match, seat, choosing.SEARCH, secret_of(match))

    patch.setattr(choosing, "hint_question", question)


def in_the_offer_of_an_undo(patch):
    def why_it_stands(before, *_):
        return None if before.state.chance.below("a look ahead", 0, 2) else "It stands."

    patch.setattr(undo, "why_it_stands", why_it_stands)


def in_the_clocks(patch):
    """Every change winds every clock, even a private setting."""
    patch.setattr(draft, "still_asked", lambda before, after: set())


@pytest.mark.parametrize(
    ("plant", "kind", "where"),
    [
        (in_the_view, "bang", "frame view"),
        (in_the_log, "bang-hidden", "frame view"),
        (in_a_refusal, "bang-hidden", "hint 409"),
        (in_a_hint, "bang", "hint 200"),
        (in_advice, "bang", "advice 200"),
        (in_the_offer_of_an_undo, "bang", "frame view|undo"),
        (in_the_clocks, "gunfight", "frame pong"),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_a_planted_leak_is_caught(compare, monkeypatch, plant, kind, where):
    plant(monkeypatch)
    with pytest.raises(LeakError, match=f"^({where})"):
        compare(kind, 3)
