"""The features and actions of bang."""

from collections.abc import Iterator
from itertools import combinations_with_replacement

from standoff.engine.encoding import Encoding, FeatureWriter, Offer, pending, question
from standoff.engine.model import Move
from standoff.games.bang.model import data, moves
from standoff.games.bang.model.data import CARDS, CHARACTERS, MISS, SHOOT
from standoff.games.bang.model.house_rules import Rules, pack
from standoff.games.bang.model.moves import Held, in_order
from standoff.games.bang.model.view import BangView, secret_roles

_CARDS = tuple(CARDS)
_ROLES = tuple(data.DATA.roles)
_KEPT = tuple(name for name, card in CARDS.items() if card.kind != "action")
_FLOATED = (SHOOT, MISS)
_LOOT = (
    *[(data.IN_PLAY, card) for card in _KEPT],
    *[(data.FLOATING, card) for card in _FLOATED],
    *[(data.HAND, card) for card in (*CARDS, None)],
)
_HELD = in_order([*map(Held, CARDS), *[Held(card, True) for card in _FLOATED]])

_DECK_SHOWN = 16
"""Of an open deck, this many cards are given in order: a whole round's draws."""
_COUNT_SCALE = 12
"""The scale of counts that are small in any ordinary game."""


class Bang(Encoding[Rules, BangView]):
    version = 1
    questions = (
        "draft",
        "turn",
        "prison_turn",
        "discard",
        "shot",
        "duel",
        "dying",
        "chance_to_heal",
    )

    def actions(self) -> Iterator[Move]:
        yield from (moves.END_TURN, moves.TAKE_HIT, moves.PASS)
        yield from map(moves.Pick, CHARACTERS)
        yield from [moves.Play(c.name) for c in CARDS.values() if not c.aimed and c.name != MISS]
        yield from map(moves.Float, _FLOATED)
        yield from map(moves.TakeBack, _FLOATED)
        yield from map(moves.Discard, _HELD)
        answers = [held for held in _HELD if held.card in _FLOATED]
        for size in (1, 2):
            yield from map(moves.Answer, combinations_with_replacement(answers, size))
        yield from map(moves.Heal, combinations_with_replacement(_HELD, 2))
        for rival in self.rivals:
            yield from [moves.Shoot(rival, card) for card in _FLOATED]
            yield from [moves.PlayOn(card, rival) for card in (data.DUEL, data.PRISON)]
            for card in (data.STEAL, data.DESTROY):
                yield from [moves.Take(card, rival, place, loot) for place, loot in _LOOT]

    def write(self, view: BangView, offer: Offer, out: FeatureWriter) -> None:
        rules, players, asked = self.rules, self.players, question(view)
        cards, deck = pack(rules), view.deck or ()
        copies, life = max(map(cards.count, _CARDS)), rules.life + rules.sheriff_bonus
        out.seat("turn", view.turn)
        out.number("turns", view.turns, 200)
        out.flag("fired", pending(view, "turn").get("fired"))
        out.flag("floated", pending(view, "turn").get("floated"))
        out.flag("after_sundown", view.turns > rules.sundown)
        out.one_of("at_stake", asked.get("loot"), _CARDS)
        out.one_of("at_stake_in", asked.get("place"), (data.HAND, data.FLOATING))
        out.flag("healed_in_prison", asked.get("healed"))
        out.one_of("resolving", pending(view, "resolving").get("card"), _CARDS)
        out.seat("attacker", asked.get("shooter", asked.get("rival", asked.get("killer"))))
        out.number("misses_needed", asked.get("needed"), 2)
        out.counts("secret_roles", secret_roles(view), _ROLES, players - 1)
        out.number("deck_size", view.deck_size, len(cards))
        out.counts("discards", view.discards, _CARDS, copies)
        out.counts("deck", deck, _CARDS, copies)
        for place in range(_DECK_SHOWN):
            out.one_of(f"draw_{place + 1}", deck[place] if place < len(deck) else None, _CARDS)
        for seat in out.each_seat():
            player, row = view.players[seat], slice(seat * players, (seat + 1) * players)
            out.flag("alive", player.alive)
            out.one_of("role", player.role, _ROLES)
            out.one_of("character", player.character, CHARACTERS)
            out.number("pick", player.pick, players)
            out.number("life", player.life, life)
            out.number("max_life", player.max_life, life)
            out.number("range", player.range, max(data.GUN_RANGE.values()) + 2)
            out.number("distance", player.distance, players // 2 + 2)
            out.counts("in_play", player.in_play, _KEPT)
            out.counts("floats", player.floats, _FLOATED, _COUNT_SCALE)
            out.counts("hand", player.hand, _CARDS, _COUNT_SCALE)
            out.number("hand_size", player.hand_size, 2 * _COUNT_SCALE)
            out.by_seat("attacked", view.attacks[row], _COUNT_SCALE)
            out.by_seat("freed", view.favours[row], _COUNT_SCALE)
