"""People who move as fast as they can, and send again whatever got no answer."""

import asyncio
import json
import random

from websockets.asyncio.client import connect

from tests.support.serving import bearer


class Player:
    def __init__(self, ledger, table, name, game):
        self.ledger, self.game, self.token = ledger, game, table.tokens[name]
        self.table_id, self.path = table.id, table.path
        self.known = ledger.tables[table.id]
        self.seat = table.view(name)["seat"]
        self.rng = random.Random()
        self.since = 0
        self.last = None
        """The last move sent, as its seat and prompt, unless it was refused."""

    def on_view(self, document):
        self.ledger.record_view(self.table_id, document)
        self.since = document["log_from"] + len(document["log"])

    def choose(self, document):
        key = self.seat, document["prompt"]
        if not document["options"] or key in self.known.acknowledged:
            return None
        self.last = key
        self.known.unanswered[key] = self.rng.choice(document["options"])["text"]
        return self.resend()

    def resend(self):
        """After a restart even an acknowledged move is sent again, as a second tap would."""
        if self.last is None:
            return None
        text = self.known.unanswered.get(self.last) or self.known.acknowledged[self.last]
        return {"prompt": self.last[1], "move": text}

    def on_reply(self, repeat, refusal):
        known, key, counts = self.known, self.last, self.ledger.counts
        if key in known.acknowledged or key in known.stored_unanswered:
            assert repeat, f"{self.table_id}: {key} is stored, and sent again got {refusal or 'in'}"
        if refusal is not None:
            # A clock or another seat came first. The audit sees that it was not stored.
            self.last = None
            counts["moves refused"] += 1
        elif key in known.acknowledged:
            counts["acknowledged moves sent again"] += 1
        else:
            known.acknowledged[key] = known.unanswered[key]
            counts[f"acknowledged over {self.transport}"] += 1
            counts[f"acknowledged in {self.game}"] += 1
            counts["in flight, stored, and known when sent again"] += key in known.stored_unanswered
            if repeat:
                known.repeats.add(key)
        known.unanswered.pop(key, None)


class HttpPlayer(Player):
    transport = "HTTP"

    async def play(self, http):
        move, headers = self.resend(), bearer(self.token)
        while True:
            if move is None:
                await asyncio.sleep(0.05)
            else:
                answer = await http.post(f"{self.path}/moves", json=move, headers=headers)
                assert answer.status_code in (200, 409, 422), answer.text
                self.on_reply(answer.json().get("repeat"), answer.json().get("detail"))
            answer = await http.get(f"{self.path}/view?since={self.since}", headers=headers)
            assert answer.status_code == 200, answer.text
            self.on_view(document := answer.json())
            if document["result"]:
                return
            move = self.choose(document)


class SocketPlayer(Player):
    transport = "sockets"

    async def play(self, http):
        url = http.base_url.copy_with(scheme="ws").join(f"{self.path}/live?since={self.since}")
        async with connect(str(url), additional_headers=bearer(self.token), proxy=None) as socket:
            move, is_waiting, latest = self.resend(), False, None
            while True:
                if move is not None:
                    await socket.send(json.dumps(move))
                    is_waiting = True
                message = json.loads(await socket.recv())
                if message["type"] == "view":
                    self.on_view(latest := message)
                else:
                    self.on_reply(message.get("repeat"), message.get("detail"))
                    is_waiting = False
                move = None if is_waiting or latest is None else self.choose(latest)
