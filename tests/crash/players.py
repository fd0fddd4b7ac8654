"""People who move as fast as they can, and send again whatever got no answer."""

import asyncio
import json
import random

from websockets.asyncio.client import connect

from tests.crash.ledger import need
from tests.support.serving import bearer


class Player:
    def __init__(self, ledger, table, name, game):
        self.ledger, self.game, self.token = ledger, game, table.tokens[name]
        self.table_id, self.path = table.id, table.path
        self.told = ledger.tables[table.id]
        self.seat = table.view(name)["seat"]
        self.rng = random.Random()
        self.since = 0
        self.last = None
        """The last move sent, as its seat and prompt, unless it was refused."""

    def see(self, document):
        self.ledger.saw(self.table_id, document)
        self.since = document["log_from"] + len(document["log"])

    def choose(self, document):
        key = self.seat, document["prompt"]
        if not document["options"] or key in self.told.acknowledged:
            return None
        self.last = key
        self.told.unanswered[key] = self.rng.choice(document["options"])["text"]
        return self.again()

    def again(self):
        """After a restart even an acknowledged move is sent again, as a second tap would."""
        if self.last is None:
            return None
        text = self.told.unanswered.get(self.last) or self.told.acknowledged[self.last]
        return {"prompt": self.last[1], "move": text}

    def hear(self, repeat, refusal):
        told, key, counts = self.told, self.last, self.ledger.counts
        if key in told.acknowledged or key in told.stored_unanswered:
            need(repeat, f"{self.table_id}: {key} is stored, and sent again got {refusal or 'in'}")
        if refusal is not None:
            # A clock or another seat came first. The audit sees that it was not stored.
            self.last = None
            counts["moves refused"] += 1
        elif key in told.acknowledged:
            counts["acknowledged moves sent again"] += 1
        else:
            told.acknowledged[key] = told.unanswered[key]
            counts[f"acknowledged over {self.way}"] += 1
            counts[f"acknowledged in {self.game}"] += 1
            counts["in flight, stored, and known when sent again"] += key in told.stored_unanswered
            if repeat:
                told.repeats.add(key)
        told.unanswered.pop(key, None)


class OverHttp(Player):
    way = "HTTP"

    async def play(self, http):
        move, headers = self.again(), bearer(self.token)
        while True:
            if move is None:
                await asyncio.sleep(0.05)
            else:
                answer = await http.post(f"{self.path}/moves", json=move, headers=headers)
                need(answer.status_code in (200, 409, 422), answer.text)
                self.hear(answer.json().get("repeat"), answer.json().get("detail"))
            answer = await http.get(f"{self.path}/view?since={self.since}", headers=headers)
            need(answer.status_code == 200, answer.text)
            self.see(document := answer.json())
            if document["result"]:
                return
            move = self.choose(document)


class OverSocket(Player):
    way = "sockets"

    async def play(self, http):
        url = http.base_url.copy_with(scheme="ws").join(f"{self.path}/live?since={self.since}")
        async with connect(str(url), additional_headers=bearer(self.token), proxy=None) as socket:
            move, is_waiting, latest = self.again(), False, None
            while True:
                if move is not None:
                    await socket.send(json.dumps(move))
                    is_waiting = True
                message = json.loads(await socket.recv())
                if message["type"] == "view":
                    self.see(latest := message)
                else:
                    self.hear(message.get("repeat"), message.get("detail"))
                    is_waiting = False
                move = None if is_waiting or latest is None else self.choose(latest)
