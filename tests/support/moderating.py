"""A moderator, through the documented routes."""

from standoff.tables.record.check_moves import first_difference
from standoff.tables.record.document import read_record
from standoff.tables.record.verify import faults
from tests.forum.threads import OPENING
from tests.support.serving import TableClient, ok

ROLES = {
    "Bram": "Outlaw",
    "Cleo": "Deputy",
    "Dot": "Outlaw",
    "EJ": "Renegade",
    "Finn Cole": "Outlaw",
    "Dr. G": "Deputy",
}
"""For the example's roster, on which Ada is the Sheriff."""

DUEL = """Draw: Steal, Steal
Play: Float 2 Misses, Duel Finn Cole, Steal Gun 4 from Bram, put into play Gun 4
(End turn)
Discard: none"""
"""Ada's first post. It pauses at the Duel."""


def players(*by_post, browser=(), bot=()):
    ways = {"post": by_post, "browser": browser, "bot": bot}
    return [{"name": name, "plays": plays} for plays, names in ways.items() for name in names]


def assert_record_verifies(table):
    record = read_record(table.get("record").text)
    assert (faults(record), first_difference(record)) == ([], None)
    return record


class DeskClient(TableClient):
    def __init__(self, server, **desk):
        body = {"game": "bang", "moderator": "Max", **desk}
        made = ok(server.http.post("/api/desks", json=body))
        self.server, self.id, self.host, self.tokens = server, made["id"], made["token"], {}
        self.take(made["links"])

    @classmethod
    def adopted(cls, server, **desk):
        return cls(server, **{"roster": OPENING, "roles": ROLES, **desk})

    def take(self, links):
        self.tokens |= {link["to"]: link["link"].partition("#seat=")[2] for link in links}

    def desk(self, **query):
        return ok(self.get("desk", self.host, **query))

    def ask(self, route, **body):
        return self.post(f"desk/{route}", self.host, **body)

    def read(self, author, text, **more):
        return ok(self.ask("post", author=author, text=text, **more))

    def confirm(self, route, **body):
        preview = ok(self.ask(route, **body))
        assert preview["stamp"], preview["remarks"]
        assert ok(self.ask(route, **body, confirm=preview["stamp"]))["applied"]
        return preview

    def paste(self, author, text, **more):
        return self.confirm("post", author=author, text=text, **more)

    def send(self, message):
        ok(self.ask("sent", to=message["to"], mark=message["mark"]))
        return "\n".join(message["parts"])

    def reply(self):
        return self.send(self.desk()["reply"])

    def messages(self):
        return {one["to"]: self.send(one) for one in self.desk()["messages"] if one["due"]}

    def awaited(self):
        return [player["name"] for player in self.desk()["players"] if player["awaited"]]

    def log(self):
        return [line["text"] for line in self.view(since=0)["log"]]

    def finish(self, _rng=None):
        for player in self.desk()["players"]:
            if player["plays"] != "bot" and not self.view()["result"]:
                ok(self.ask("substitute", player=player["name"], plays="bot"))
        return self.view()["result"]
