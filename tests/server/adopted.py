"""Twin tables that start from two pasted rosters, through the routes that people use.

The rosters differ in the hands that the reader cannot see, and in the order of the deck. The usual
twins go by what a game says that its reader knows, and so cannot find a game that says too much.
"""

import random
from collections import Counter
from unittest.mock import patch

import msgspec
from msgspec.structs import replace

from standoff.engine.chance import KeyedChance
from standoff.games.bang.game import BANG
from standoff.games.bang.text.forum.roster import read_posted, write_posted
from standoff.tables import seating
from tests.forum.threads import OPENING
from tests.server.twins import HOST, World, numbers, quiet_run
from tests.support.moderating import ROLES
from tests.support.serving import TableClient, ok

POSTED = read_posted(OPENING)
NAMES = [entry.name for entry in POSTED.roster]
RULES = msgspec.to_builtins(BANG.house_rules(len(NAMES), "table"))
KEY = bytes(range(32))
SETTINGS = {"game": "bang", "preset": "table", "clock": 86_400}


def other_roster(viewer, rng):
    """Ada's first two draws stay on top, since she may be the reader."""
    others = [entry for seat, entry in enumerate(POSTED.roster) if seat != viewer]
    cards = POSTED.deck[2:] + [card for entry in others for card in entry.hand]
    rng.shuffle(cards)
    roster = [
        replace(entry, hand=tuple(cards.pop() for _ in entry.hand)) if entry in others else entry
        for entry in POSTED.roster
    ]
    return write_posted(roster, POSTED.deck[:2] + cards)


class Adopted(World):
    def store(self, match, text, now, desk=None, by_post=()):
        """Both servers give the table the same id, join code and shuffle key."""
        with (
            patch("standoff.tables.registry.new_code", self.id.upper),
            patch.object(seating, "new_table_id", lambda: self.id),
            patch.object(self.server.http.app.state.registry, "new_key", lambda: KEY),
        ):
            host, tokens = (
                self._open_table(text) if desk is None else self._open_desk(text, by_post)
            )
        self.tokens = {HOST: host} | {NAMES.index(name): token for name, token in tokens.items()}

    def _open_table(self, roster):
        table = TableClient(self.server, NAMES, **SETTINGS, opening=roster).start()
        return table.host, table.tokens

    def _open_desk(self, roster, by_post):
        online = [name for seat, name in enumerate(NAMES) if seat not in by_post]
        players = [{"name": name, "plays": "browser"} for name in online]
        body = {"moderator": "Max", "roster": roster, "roles": ROLES, "players": players}
        made = ok(self.server.http.post("/api/desks", json=SETTINGS | body))
        return made["token"], {one["to"]: one["link"].split("#seat=")[1] for one in made["links"]}

    def token_of(self, who):
        return self.tokens.get(who)


def play_adopted(kind, servers, clock, roles=None):
    """`kind` is a `Twins`. The reader is the first to move, another player, or a spectator."""
    tally, rng = Counter(), random.Random(0)
    for viewer in 0, 1, 1, None:
        steps = []
        while len(steps) < 3:
            texts = [OPENING, other_roster(viewer, rng)]
            matches = [
                seating.first_match("bang", RULES, [], KeyedChance(KEY), text, None, roles)
                for text in texts
            ]
            steps = quiet_run(matches, viewer, rng)
        number = next(numbers)
        worlds = [Adopted(server, KEY, number) for server in servers]
        kind(worlds, viewer, clock, rng, tally).play(list(zip(matches, texts, strict=True)), steps)
        tally["runs"] += 1
    return tally
