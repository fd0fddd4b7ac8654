# Hot: mypyc may compile this module, so it must define no Struct.
"""A table's pack and house rules as plain objects, which compiled play reads quickly."""

from __future__ import annotations

from typing import Final

from standoff.engine.house_rules import cached_on_rules
from standoff.engine.model import Move
from standoff.games.shotgun.model import pack
from standoff.games.shotgun.model.house_rules import Rules, full_load
from standoff.games.shotgun.model.moves import Discard, Play
from standoff.games.shotgun.model.pieces import Item, Shell
from standoff.games.shotgun.model.wording import as_field, wordings

_ON_SHELLS: Final = ("peek", "show", "eject", "invert", "add", "bury", "shuffle", "reload")
_ALWAYS_ACT: Final = (
    "eject", "invert", "shuffle", "reload", "boost", "shield", "redirect", "actions", "end_turn",
    "hurt",
)  # fmt: skip


class Effect:
    """Any of the pack's effects. A key that it lacks is empty, or 1."""

    def __init__(self, source: pack.AnyEffect) -> None:
        then, otherwise = pack.branches(source)
        self.do: Final = pack.word_for(source)
        self.who: Final[str] = getattr(source, "who", "")
        self.amount: Final[int] = getattr(source, "amount", 1)
        self.at: Final[str] = getattr(source, "at", "")
        self.shell: Final[Shell] = getattr(source, "shell", "live")
        self.check: Final[str] = getattr(source, "check", "")
        self.one_in: Final[int] = getattr(source, "one_in", 1)
        self.then: Final[list[Effect]] = _effects(then)  # or heads
        self.otherwise: Final[list[Effect]] = _effects(otherwise)  # or tails
        self.is_branch: Final = bool(then or otherwise)
        self.checks_shell: Final = self.check in ("live", "blank")
        self.is_on_shells: Final = self.do in _ON_SHELLS
        self.always_acts: Final[bool] = (
            self.do in _ALWAYS_ACT
            or self.checks_shell
            or (self.do in ("peek", "show") and self.at != "random")
            or (self.do == "coin" and any(one.always_acts for one in self.then + self.otherwise))
        )


def _effects(sources: tuple[pack.AnyEffect, ...]) -> list[Effect]:
    return [Effect(source) for source in sources]


class Card:
    def __init__(self, name: Item, entry: pack.Card, says: str, players: int) -> None:
        self.name: Final = name
        self.copies: Final[int] = entry.copies if players >= entry.min_players else 0
        self.on_turn: Final[bool] = entry.when != "aimed_at"
        self.off_turn: Final[bool] = entry.when != "my_turn"
        self.actions: Final[int] = entry.actions if self.on_turn else 0
        self.aimed: Final = is_aimed(entry)
        self.effects: Final = _effects(entry.effects)
        self.after_live: Final = _effects(entry.after_live)
        self.after_blank: Final = _effects(entry.after_blank)
        self.waits: Final = bool(self.after_live or self.after_blank)
        self.does: Final = frozenset([pack.word_for(one) for one in entry.every_effect()])
        # One with no effects may be played, to be rid of it.
        self.is_always_useful: Final = (
            self.waits or not self.effects or any(one.always_acts for one in self.effects)
        )
        if "{player}" not in says or ("{target}" in says) != self.aimed:
            says = ""
        self.says: Final = as_field("played", says, name)
        is_simple = len(self.effects) == 1 and not self.effects[0].is_branch
        self.says_it_all: Final = bool(says) and is_simple
        self.play: Final[Move] = Play(name)
        self.play_on: Final[list[Move]] = [Play(name, seat) for seat in range(players)]
        self.discard: Final[Move] = Discard(name)


def is_aimed(entry: pack.Card) -> bool:
    """Whether it is played on another player, on its holder's turn."""
    whom = [getattr(one, "who", "") for one in pack.at_any_depth(entry.effects)]
    return entry.when != "aimed_at" and "rival" in whom


class Catalog:
    """It never changes, so every state of one table shares it."""

    def __init__(self, rules: Rules, players: int) -> None:
        box = pack.PACKS.of(rules)
        says = wordings(box, "played")
        self.cards: Final = {
            name: Card(name, one, says.get(name, ""), players) for name, one in box.cards.items()
        }
        self.in_play: Final = [card for card in self.cards.values() if card.copies]
        self.deck: Final = tuple(
            [card.name for card in self.in_play if rules.items for _ in range(card.copies)]
        )
        self.answers: Final = {card.name: card for card in self.cards.values() if card.off_turn}
        self._places: Final = {name: place for place, name in enumerate(box.cards)}
        by_order = sorted(box.cards, key=lambda name: box.cards[name].order)
        self._ranks: Final = {name: rank for rank, name in enumerate(by_order)}
        self.says_blocked: Final = wordings(box, "blocked")
        # Nobody keeps track of which card cuffed a player.
        cuffs = [card.name for card in self.in_play if "cuff" in card.does]
        missed_turn = wordings(box, "missed_turn")
        self.says_missed_turn: Final = missed_turn.get(cuffs[0], "") if len(cuffs) == 1 else ""

        self.load: Final[tuple[Shell, ...]] = full_load(rules, players)
        adds = any("add" in card.does for card in self.cards.values())
        self.most_shells: Final[int] = len(self.load) + (box.spare_shells if adds else 0)
        self.damage: Final[int] = box.damage
        self.saw_bonus: Final[int] = box.saw_bonus
        self.items: Final[bool] = rules.items
        self.health: Final[int] = rules.health
        self.hand_limit: Final[int] = rules.hand_limit
        self.actions: Final[int] = rules.actions
        self.draws: Final[int] = rules.draws
        self.extra_draws: Final[int] = rules.extra_draws
        self.overtime: Final[int] = rules.overtime * players

    def shot_damage(self, sawn: bool, boost: int) -> int:
        return max(0, self.damage + boost + (self.saw_bonus if sawn else 0))

    def in_order(self, items: tuple[Item, ...]) -> tuple[Item, ...]:
        """A hand as it is shown, since its own order would tell which card was drawn when."""
        return tuple(sorted(items, key=self._ranks.__getitem__)) if len(items) > 1 else items

    def as_listed(self, items: list[Item]) -> list[Item]:
        return sorted(items, key=self._places.__getitem__)


@cached_on_rules
def catalog_of(rules: Rules, players: int) -> Catalog:
    return Catalog(rules, players)
