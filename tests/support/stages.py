"""A table, desk or lab job at which a route can succeed, with every kind of token for it."""

import asyncio
import random
from dataclasses import dataclass, field

from standoff.server.lab import work
from standoff.workers import Worker
from tests.forum.threads import small
from tests.support.moderating import DeskClient, players
from tests.support.serving import TableClient, ok

FOUR = ["Ann", "Bob", "Cy", "Dot"]
ARMED = small(ann="W. Kid - [5/5]/()/(0)/(Gun 2, Shoot, Stagecoach)")
# Janet could shoot with a Miss.
NO_ATTACKS = {"shoot": 0, "duel": 0, "gatling": 0, "miss": 0}
HARMLESS = {"cap": 1_000_000, "sundown": 1_000_000, "draft": "random", "cards": NO_ATTACKS}


@dataclass
class Stage:
    """`own` is the player whom the routes are about, and who is awaited."""

    table: TableClient
    own: str
    other: str
    removed: str
    names: dict[str, object] = field(default_factory=dict)
    """What to put in a route's path."""

    def __post_init__(self):
        self.host, about = self.table.host, self.table.view()["table"]
        self.names = {"table_id": self.table.id, "code": about["code"], "game_id": "raygun"}
        self.names["place"], self.fingerprint = 0, about["fingerprint"]


def _without_dot(table):
    ok(table.about("Dot", "remove", table.host))
    return Stage(table, *(table.tokens[name] for name in ("Ann", "Bob", "Dot")))


def lobby(server):
    return _without_dot(TableClient(server, FOUR, players=6))


def playing(server):
    """Ann has made a move that she can take back."""
    stage = _without_dot(TableClient(server, FOUR, opening=ARMED).start())
    ok(stage.table.move("Ann", "play Gun 2"))
    return stage


def standing_in(server):
    """A bot stands in for Bob, who is not awaited, so here the routes are about him."""
    stage = playing(server)
    ok(stage.table.about("Bob", "stand-in", stage.other, on=True))
    stage.own, stage.other, stage.names["place"] = stage.other, stage.own, 1
    return stage


def over(server):
    table = TableClient(server, ["Ann", "Bob", "Dot"], game="toy", players=3).start()
    table.finish(random.Random(1))
    return _without_dot(table)


def desk(server):
    """Its first deed, at step 1, can be rewound."""
    table = DeskClient.adopted(server, players=players(browser=["Ada", "Bram", "Cleo"]))
    table.confirm("correction", turn="Ada")
    ok(table.ask("substitute", player="Cleo", plays="post"))
    return Stage(table, *(table.tokens[name] for name in ("Ada", "Bram", "Cleo")))


def lab(server):
    """The job's token is `own`."""
    stage = lobby(server)
    job = ok(server.http.post("/api/lab/jobs", json={"game": "shotgun", "games": 1}))
    recording = ok(server.http.post("/api/lab/games", json={"game": "shotgun", "seed": 1}))
    stage.own = job["token"]
    stage.names |= {"job_id": job["id"], "recording_id": recording["id"], "ending": "csv"}
    return stage


def without_workers(monkeypatch):
    """No process starts. A game is played again in this one, and other work finds nothing."""

    async def call(_, function, *args, **__):
        if function is work.record_game:
            return await asyncio.to_thread(function, *args)
        if function is work.run_job:
            return work.Finished([], [], True, dict.fromkeys(("json", "csv", "html"), b""))
        return None

    monkeypatch.setattr(Worker, "call", call)
