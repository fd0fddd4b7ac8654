"""The features and actions of bang."""

from collections.abc import Iterator
from itertools import combinations_with_replacement
from typing import ClassVar

from standoff.engine.encoding import Encoding, FeatureWriter, Offer, pending, question
from standoff.engine.model import Move
from standoff.games.bang.model import moves, terms
from standoff.games.bang.model.box import PLAY, PLAY_ON, TAKE, Action, Kit
from standoff.games.bang.model.house_rules import Rules
from standoff.games.bang.model.view import BangView, secret_roles
from standoff.games.bang.rules.unpacking import box_of

_ROLES = tuple(terms.GOALS)

_ATTACKS = ("shoot", "duel", "demand")

_DECK_SHOWN = 16
"""Of an open deck, this many cards are given in order: a whole round's draws."""
_COUNT_SCALE = 12
"""The scale of counts that are small in any ordinary game."""


def _added_distance(kit: Kit) -> int:
    return max(0, kit.further) + max(0, -kit.closer)


class Bang(Encoding[Rules, BangView]):
    """A pack gets only the questions, actions and features that its own effects call for."""

    version = 1
    questions: ClassVar[tuple[str, ...]] = (
        "draft",
        "turn",
        "prison_turn",
        "discard",
        "shot",
        "duel",
        "dying",
        "chance_to_heal",
    )

    def __init__(self, rules: Rules, players: int) -> None:
        super().__init__(rules, players)
        self.box = box = box_of(rules)
        cards, deeds = box.cards.values(), box.deeds.values()
        self.cards, self.characters = tuple(box.cards), tuple(box.characters)
        self.kept = tuple(card.name for card in cards if card.stays)
        self.floated = tuple(box.usable_as(terms.MISS))
        demands = [one.key for one in deeds if one.do == "demand"]
        actions = [*box.abilities.values(), *(card.action for card in cards)]
        self.discards = any(one.cost for one in actions) or any(
            one.do == "discard" for one in deeds
        )
        more = {"choosing": box.choices, "demand": demands, "discarding": self.discards}
        self.questions = (*self.questions, *filter(more.get, more))  # type: ignore[misc]
        attacks = [one.key for one in deeds if not one.is_plain_attack() and one.do in _ATTACKS]
        self.effects = (*attacks, *box.choices)

        kits, characters = [card.kit for card in cards], box.characters.values()
        self.copies = max(map(box.deck.count, self.cards))
        self.life = rules.life + rules.sheriff_bonus + max(0, *box.extra_life.values())
        self.range = max(1, *(kit.range for kit in box.kits())) + 2
        added = sum(map(_added_distance, kits)) + 2 * max(map(_added_distance, characters))
        self.distance = players // 2 + max(2, added)
        self.extra_shots = sum(kit.extra_shots for kit in box.kits())

    def actions(self) -> Iterator[Move]:
        box, cards = self.box, self.box.cards.values()
        held = box.in_order(
            [*(card.held for card in cards), *(box.cards[one].floating for one in self.floated)]
        )
        yield from (moves.END_TURN, moves.TAKE_HIT, moves.PASS)
        yield from box.picks.values()
        yield from [card.action.moves[0] for card in cards if card.played_by == PLAY]
        yield from map(moves.Float, self.floated)
        yield from map(moves.TakeBack, self.floated)
        yield from map(moves.Discard, held)
        tags = {one.tag for one in box.deeds.values() if one.do in ("duel", "demand")}
        for size, asked in (1, {terms.MISS, *tags}), (2, {terms.MISS}):
            usable = {card for tag in asked for card in box.usable_as(tag)}
            answers = [one for one in held if one.card in usable]
            yield from map(moves.Answer, combinations_with_replacement(answers, size))
        for size in sorted({kit.heal_cost for kit in box.kits()} - {0}):
            yield from map(moves.Heal, combinations_with_replacement(held, size))
        yield from [one.moves[0] for one in box.abilities.values() if not one.aimed]
        loot = [
            *[(terms.IN_PLAY, card) for card in self.kept],
            *[(terms.FLOATING, card) for card in self.floated],
            *[(terms.HAND, card) for card in (*self.cards, None)],
        ]
        aimed: list[Action] = [card.action for card in cards if card.played_by == PLAY_ON]
        aimed += [one for one in box.abilities.values() if one.aimed]
        if any(card.is_shoot and card.action.or_self for card in cards):
            yield from [card.shots[0] for card in cards if card.shots]
        yield from [one.moves[0] for one in aimed if one.or_self]
        for rival in self.rivals:
            yield from [card.shots[rival] for card in cards if card.shots]
            yield from [one.moves[rival] for one in aimed]
            for card in (card for card in cards if card.played_by == TAKE):
                for place, name in loot:
                    yield moves.Take(card.name, rival, place, name, card.verb, card.is_plain)
            if box.choices:
                yield from [moves.Choose(rival, place, name) for place, name in loot]

    def write(self, view: BangView, offer: Offer, out: FeatureWriter) -> None:
        rules, players, asked = self.rules, self.players, question(view)
        cards, deck = self.cards, view.deck or ()
        out.seat("turn", view.turn)
        out.number("turns", view.turns, 200)
        out.flag("fired", pending(view, "turn").get("fired"))
        out.flag("floated", pending(view, "turn").get("floated"))
        out.flag("after_sundown", view.turns > rules.sundown)
        out.one_of("at_stake", asked.get("loot"), cards)
        out.one_of("at_stake_in", asked.get("place"), (terms.HAND, terms.FLOATING))
        out.flag("healed_in_prison", asked.get("healed"))
        out.one_of("resolving", pending(view, "resolving").get("card"), cards)
        out.seat("attacker", asked.get("shooter", asked.get("rival", asked.get("killer"))))
        out.number("misses_needed", asked.get("needed"), 2)
        if self.effects:
            out.one_of("effect", asked.get("effect") or None, self.effects)
        if self.discards:
            out.number("to_discard", asked.get("count"), 9)
        if self.box.abilities:
            out.counts("used", view.used, tuple(self.box.abilities), 9)
        if self.extra_shots:
            out.number("extra_shots", view.extra_shots, self.extra_shots)
        out.counts("secret_roles", secret_roles(view), _ROLES, players - 1)
        out.number("deck_size", view.deck_size, len(self.box.deck))
        out.counts("discards", view.discards, cards, self.copies)
        out.counts("deck", deck, cards, self.copies)
        for place in range(_DECK_SHOWN):
            out.one_of(f"draw_{place + 1}", deck[place] if place < len(deck) else None, cards)
        for seat in out.each_seat():
            player, row = view.players[seat], slice(seat * players, (seat + 1) * players)
            out.flag("alive", player.alive)
            out.one_of("role", player.role, _ROLES)
            out.one_of("character", player.character, self.characters)
            out.number("pick", player.pick, players)
            out.number("life", player.life, self.life)
            out.number("max_life", player.max_life, self.life)
            out.number("range", player.range, self.range)
            out.number("distance", player.distance, self.distance)
            out.counts("in_play", player.in_play, self.kept)
            out.counts("floats", player.floats, self.floated, _COUNT_SCALE)
            out.counts("hand", player.hand, cards, _COUNT_SCALE)
            out.number("hand_size", player.hand_size, 2 * _COUNT_SCALE)
            out.by_seat("attacked", view.attacks[row], _COUNT_SCALE)
            out.by_seat("freed", view.favours[row], _COUNT_SCALE)
