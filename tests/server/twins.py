"""Two tables that differ only in secrets, and moves that should tell a reader nothing of them.

Two servers hold a table with the same id, people and tokens, and share a clock that the test moves.
The second table differs in all that the readers have not seen: the pieces that
`tests/GAME/secrets.py` disguises, the log lines told to others, and in two runs of three the
shuffle key. The two are then played side by side. In the second, the other seats seal other moves,
and change private settings that the first leaves alone. A run ends before a move that rightly shows
the readers a difference. One thing is masked: the key's fingerprint.

`SAME_BYTES_GAMES=20` takes the runs from 20 games of each kind, rather than one.
"""

import json
import os
import random
import zlib
from collections import Counter
from itertools import count, islice, zip_longest
from typing import NamedTuple

import msgspec

import standoff
from standoff.engine.chance import KeyedChance
from standoff.engine.match import Match
from standoff.engine.model import Extra, Move
from standoff.registry import GAMES
from standoff.storage.rows import MoveRow, Person, TableRow
from standoff.storage.schema import MOVES, PEOPLE, TABLES
from standoff.tables import pending_change
from standoff.tables.tokens import fingerprint, token_hash
from standoff.testing.playing import decisions
from standoff.testing.secrecy import refusal
from tests.engine.tables import disguised, secrets_of
from tests.support.serving import bearer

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

numbers = count()


class LeakError(AssertionError):
    pass


class Step(NamedTuple):
    before: Match
    """The first game."""
    setting: tuple[int, Move] | None
    """A seat's extra, for the second game alone, which so has more rows and was changed later."""
    seat: int
    moves: tuple[Move, Move]


class World:
    """One of the two tables, and all that its readers have been sent."""

    def __init__(self, server, key, number):
        self.server, self.id, self.key = server, f"table{number}", key
        self.path = f"/api/tables/{self.id}"
        self.sockets, self.received = {}, []

    def token_of(self, who):
        return None if who is None else f"the-token-of-{who}"

    def store(self, match, log, now, desk=None, by_post=()):
        seats = range(len(match.names))
        row = TableRow(
            id=self.id,
            game=match.game.id,
            players=len(seats),
            preset=next(iter(match.game.setup.presets)),
            rules=msgspec.to_builtins(match.rules),
            shuffle_key=self.key,
            host_hash=token_hash(self.token_of(HOST)),
            made_at=now,
            changed_at=now,
            code=self.id.upper(),
            clock=86_400,
            deadlines=dict.fromkeys(match.waiting, now + 86_400),
            waiting=match.waiting,
            desk=desk,
        )
        people = [
            Person(place=seat, seat=seat, name=name, by_post=True)
            if seat in by_post
            else Person(
                place=seat, seat=seat, name=name, token_hash=token_hash(self.token_of(seat))
            )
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
            headers=bearer(self.token_of(who)) | {"Accept-Encoding": "identity"},
        )
        assert got.status_code < 429, got.text
        if who in self.sockets:
            self.note(who, f"{route} {got.status_code}", f"{got.headers.raw}\n{got.text}")
        return got

    def listen(self, who, stack):
        connecting = self.server.http.websocket_connect(
            f"{self.path}/live", headers=bearer(self.token_of(who))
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
        self.note(who, f"frame {frame['type']}", text)
        return frame

    def note(self, who, what, text):
        self.received.append((who, what, text.replace(fingerprint(self.key), "FINGERPRINT")))


class Twins:
    """One run on the two tables. `tally` counts what was compared."""

    def __init__(self, worlds, viewer, clock, rng, tally):
        self.worlds, self.viewer, self.clock = worlds, viewer, clock
        self.rng, self.tally = rng, tally
        self.texts = set()

    @classmethod
    def play_all(cls, servers, clock, kind, seeds):
        tally = Counter()
        for seed in range(seeds):
            rng = random.Random(seed)
            for viewer, steps, keys, games in runs(kind, seed, rng):
                number = next(numbers)
                worlds = [World(*one, number) for one in zip(servers, keys, strict=True)]
                cls(worlds, viewer, clock, rng, tally).play(games, steps)
                tally["runs"] += 1
        return tally

    def play(self, games, steps):
        raise NotImplementedError

    def store(self, games, desk=None, by_post=()):
        for world, (match, log) in zip(self.worlds, games, strict=True):
            world.store(match, log, self.clock.now, desk, by_post)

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

    def note_options(self, match):
        self.texts |= {str(move) for seat in match.waiting for move in match.options(seat)}

    def illegal_moves(self, match, seat):
        """Some of the options noted so far, which this seat cannot play now."""
        tried = self.rng.sample(sorted(self.texts), min(8, len(self.texts)))
        return [text for text in tried if refusal(match, seat, text)]


def quiet_run(matches, viewer, rng):
    real, twin = matches = [match.copy() for match in matches]
    others, steps = [seat for seat in range(len(real.names)) if seat != viewer], []
    while len(steps) < LONGEST_RUN:
        extras = [(seat, extra) for seat in others for extra in twin.extras(seat)]
        extras = [(seat, extra) for seat, extra in extras if isinstance(extra, Extra)]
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
    match = standoff.new_match(
        game, max(3, GAMES[game].setup.default_players), seed=seed, rules=rules
    )
    log, found = [], []
    for _ in islice(decisions(match, seed), 150):
        log = log + pending_change.event_rows(match)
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
