"""Two games by post that differ only in secrets give the thread and a player the same messages.

The moderator pastes every post, and sends whatever is due. In the second game the other players
also give standing orders in private. The reader plays by post and in a browser, in turn.
"""

import json
from contextlib import ExitStack
from functools import partial

import pytest
from msgspec.structs import replace

import standoff
from standoff.forum import orders, writing
from standoff.forum.dialect import current_step, dialect_of, is_sealed
from standoff.forum.formats import Format, Style
from standoff.forum.referee import Referee
from standoff.games.bang.text.forum.roster import read_posted
from standoff.storage.desk_state import Desk
from standoff.tables.desk.outbox import MessageWriter
from tests.server.adopted import play_adopted
from tests.server.twins import GAMES_OF_A_KIND, HOST, KINDS, LeakError, Twins
from tests.support.moderating import ROLES
from tests.support.serving import ok
from tests.support.tiers import slow_except


class Thread(Twins):
    def play(self, games, steps):
        self.names, reads_by_post = steps[0].before.names, self.tally["runs"] % 2 == 0
        self.by_post = [s for s in range(len(self.names)) if s != self.viewer or reads_by_post]
        desk = Desk(moderator="Max", style=Style(self.rng.choice(list(Format))))
        self.store(games, desk, self.by_post)
        with ExitStack() as stack:
            for world in self.worlds:
                for who in dict.fromkeys([None, self.viewer]):
                    if who not in self.by_post:
                        world.listen(who, stack)
            self.compare()
            self.give_orders(steps)
            for step in steps:
                if step.setting:
                    seat, extra = step.setting
                    self.paste(self.worlds[1], seat, extra.text(self.names), private=True)
                    self.tally["settings"] += 1
                    self.compare()
                self.slip(step)
                self.move(step)
            self.rule()

    def rule(self):
        """What the moderator then does, if anything."""

    def compare(self):
        for world in self.worlds:
            self.send_messages(world)
        super().compare()

    def send_messages(self, world):
        reader = None if self.viewer is None else self.names[self.viewer]
        desk, again = (ok(world.ask(HOST, route)) for route in ("desk", "desk?again=true"))
        world.note(None, "reminder", json.dumps([desk["status"], desk["reminder"]]))
        for message in [again["reply"], *again["messages"]]:
            if message["to"] in (None, reader):
                world.note(message["to"], "message again", json.dumps(message["parts"]))
        for message in [desk["reply"], *desk["messages"]]:
            if message["due"]:
                ok(world.ask(HOST, "desk/sent", {"to": message["to"], "mark": message["mark"]}))
                if message["to"] in (None, reader):
                    kind = "reply" if message["to"] is None else "message"
                    world.note(message["to"], kind, json.dumps(message["parts"]))

    def read(self, world, seat, text, private):
        body = {"author": self.names[seat], "text": text, "private": private, "again": True}
        return body, ok(world.ask(HOST, "desk/post", body))

    def paste(self, world, seat, text, private):
        body, preview = self.read(world, seat, text, private)
        assert preview["stamp"], (text, preview["remarks"])
        ok(world.ask(HOST, "desk/post", body | {"confirm": preview["stamp"]}))

    def give_orders(self, steps):
        """Only for questions that this run does not reach, since an instant answer is public."""
        last = steps[-1].before.copy()
        last.play(steps[-1].seat, steps[-1].moves[0])
        game, reached = (
            last.game.id,
            {*(current_step(one.before) for one in steps), current_step(last)},
        )
        idle = [
            wording
            for wording in orders.offered_orders(dialect_of(standoff.new_match(game)))
            if reached.isdisjoint(order.step for order in orders.read_orders(game, wording))
        ]
        for seat in self.by_post:
            if idle and seat != self.viewer:
                self.paste(self.worlds[1], seat, self.rng.choice(idle), private=True)
                self.tally["orders"] += 1
        self.compare()

    def slip(self, step):
        """Posts in the open that both games refuse, though perhaps for different reasons."""
        self.note_options(step.before)
        if step.seat not in self.by_post:
            return
        for text in self.illegal_moves(step.before, step.seat)[:3]:
            previews = [self.read(world, step.seat, text, False)[1] for world in self.worlds]
            if all(preview["refused"] for preview in previews):
                for world, preview in zip(self.worlds, previews, strict=True):
                    is_seen = step.seat == self.viewer or not preview["answer_is_private"]
                    world.note(None, "refusal", json.dumps(is_seen and preview["answer"]))
        self.compare()

    def move(self, step):
        for world, move in zip(self.worlds, step.moves, strict=True):
            if step.seat in self.by_post:
                self.paste(world, step.seat, move.text(self.names), is_sealed(step.before))
            else:
                prompt = ok(world.ask(step.seat, "view"))["prompt"]
                ok(world.ask(step.seat, "moves", {"prompt": prompt, "move": str(move)}))
        self.tally["sealed moves"] += step.moves[0] != step.moves[1]
        self.compare()


@pytest.fixture
def compare(two_servers, clock):
    return partial(Thread.play_all, two_servers, clock)


@pytest.mark.parametrize("kind", slow_except(KINDS, "raygun"))
def test_games_by_post_that_differ_only_in_secrets_give_the_same_messages(compare, kind):
    tally = compare(kind, GAMES_OF_A_KIND)
    assert tally["runs"] >= 2 + GAMES_OF_A_KIND
    wanted = ["reply", "message", "message again", "refusal", "frame view"]
    wanted += {
        "gunfight": ["orders", "settings", "sealed moves"],
        "gunfight-fate": ["settings"],
        "lastcard": [],
        "outlaws": ["orders", "sealed moves"],
        "raygun": ["orders", "sealed moves"],
    }.get(kind, ["orders"])
    assert [what for what in wanted if not tally[what]] == []


class Corrected(Thread):
    def rule(self):
        """The moderator's entries differ too, in whose role and which cards they change."""
        for world in self.worlds:
            ok(
                world.ask(
                    HOST, "desk/rewind", {"step": ok(world.ask(HOST, "desk"))["deeds"][0]["step"]}
                )
            )
        self.compare()
        for world, other in zip(self.worlds, ["Cleo", "EJ"], strict=True):
            posted = read_posted(ok(world.ask(HOST, "desk"))["roster"])
            deck, hand = posted.deck, posted.roster[3].hand
            self.rng.shuffle(deck)
            self.enter(world, "reshuffle", text=", ".join(deck))
            cards = ", ".join([*hand[1:], next(card for card in deck if card != hand[0])])
            self.enter(world, "correction", text=f"4) Dot/V. Sam - [4/4]/()/(0)/({cards})")
            self.enter(world, "correction", roles={"Dot": ROLES[other], other: ROLES["Dot"]})
            ok(world.ask(HOST, "desk/substitute", {"player": "Dot", "name": "Zoe"}))
        self.compare()

    def enter(self, world, route, **body):
        stamp = ok(world.ask(HOST, f"desk/{route}", body))["stamp"]
        ok(world.ask(HOST, f"desk/{route}", body | {"confirm": stamp}))
        world.drain()
        self.tally["entries"] += 1


@pytest.mark.slow
def test_adopted_games_that_differ_in_hidden_cards_give_the_same_messages(two_servers, clock):
    tally = play_adopted(Corrected, two_servers, clock, list(ROLES.items()))
    wanted = ["reply", "message", "message again", "frame view", "entries"]
    assert [what for what in wanted if not tally[what]] == []


def in_the_table(patch):
    """The thread is shown what the first awaited seat sees."""
    honest = writing._described
    patch.setattr(writing, "_described", lambda match, _: honest(match, match.waiting[0]))


def in_a_message(patch):
    def secrets(log, since, seat):
        return [line.text for line in log[since:] if None not in line.audience]

    patch.setattr(writing, "_secrets", secrets)


def in_a_refusal(patch):
    def worded(referee, seat, *why, honest=Referee.refusal_remark):
        said = f"Not with {referee.match.view(seat)}."
        return replace(honest(referee, seat, *why), text=said, public=said)

    patch.setattr(Referee, "refusal_remark", worded)


def in_a_reply_that_falls_due(patch):
    """A private setting is taken for news."""
    patch.setattr(
        MessageWriter, "has_update", lambda writer, cursor: writer.now().step > cursor.step
    )


def in_the_orders(patch):
    patch.setattr(writing, "_public", lambda remarks: [remark.text for remark in remarks])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("plant", "kind", "where"),
    [
        (in_the_table, "lastcard", "message again"),
        (in_a_message, "bang-hidden", "message again"),
        (in_a_refusal, "lastcard", "refusal"),
        (in_a_reply_that_falls_due, "gunfight", "frame pong|reply"),
        (in_the_orders, "bang", "message again"),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_a_planted_leak_is_caught(compare, monkeypatch, plant, kind, where):
    plant(monkeypatch)
    with pytest.raises(LeakError, match=f"^({where})"):
        compare(kind, 3)
