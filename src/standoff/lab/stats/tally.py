"""Running totals of many games. Their size is bounded, and checkpoints store them."""

from collections import Counter
from operator import add
from typing import TypeVar

from msgspec import Struct

from standoff.lab.stats.card_effects import DrawSums
from standoff.lab.stats.intervals import CrossProducts, Sums
from standoff.lab.stats.sheet import CARDS, METRICS, Sheet

T = TypeVar("T", Sums, CrossProducts)
Sections = dict[str, dict[str, T]]
"""By grouping, or "metrics" or "cards", and then by name."""


class Tally(Struct, frozen=True):
    """The games of one variant."""

    games: int = 0
    sums: dict[str, dict[str, Sums]] = {}
    crossed: dict[str, dict[str, CrossProducts]] = {}
    """Cross products with the first variant."""
    differing: int = 0
    """Games that did not go just as they did in the first variant."""
    lengths: dict[int, int] = {}
    """How many games took each number of decisions, to three figures."""
    examples: dict[str, tuple[int, int]] = {}
    """Games worth watching, each as a rank and its number. The lowest is kept."""
    cards: dict[str, DrawSums] = {}
    """Those that were drawn or played."""
    card_games: int = 0
    """How many games `cards` covers. An older checkpoint's games counted no draws."""

    def plus(self, other: "Tally") -> "Tally":
        examples = self.examples | other.examples
        cards = self.cards | {
            name: self.cards[name].plus(sums) if name in self.cards else sums
            for name, sums in other.cards.items()
        }
        return Tally(
            self.games + other.games,
            _added(self.sums, other.sums),
            _added(self.crossed, other.crossed),
            self.differing + other.differing,
            dict(sorted((Counter(self.lengths) + Counter(other.lengths)).items())),
            {what: min(game, self.examples.get(what, game)) for what, game in examples.items()},
            cards,
            self.card_games + other.card_games,
        )


def _added(ours: Sections[T], theirs: Sections[T]) -> Sections[T]:
    total = {section: dict(rows) for section, rows in ours.items()}
    for section, rows in theirs.items():
        kept = total.setdefault(section, {})
        for name, sums in rows.items():
            kept[name] = type(sums)(*map(add, kept[name], sums)) if name in kept else sums
    return total


def tally_of(sheet: Sheet, first: int, base: Sheet | None = None, differing: int = 0) -> Tally:
    """Sums up a sheet whose top row is game number `first`."""
    sections = sheet.sections()
    sums = {
        section: {name: Sums(*column.sums()) for name, column in columns.items()}
        for section, columns in sections.items()
    }
    crossed = {
        section: {
            name: CrossProducts(*column.cross_products(sections[section][name]))
            for name, column in columns.items()
            if name in sections.get(section, ())
        }
        for section, columns in ({} if base is None else base.sections()).items()
    }
    size, cards = sheet.size, sheet.counts.cards
    sums[CARDS] = {
        name: Sums(size, size, card.plays, size, card.plays_squared, card.plays)
        for name, card in cards.items()
    }
    if base is not None:
        products = base.counts.play_products(sheet.counts)
        crossed[CARDS] = {
            name: CrossProducts(size, cards[name].plays, card.plays, products[name])
            for name, card in base.counts.cards.items()
            if name in cards
        }
    seen = {name: DrawSums.of(card) for name, card in cards.items() if card.games or card.plays}
    lengths: Counter[int] = Counter()
    for length, games in Counter(sections[METRICS]["decisions"].x).items():
        lengths[round(length, 3 - len(str(length)))] += games
    examples = {what: (rank, first + row) for what, (rank, row) in _examples(sheet, base).items()}
    return Tally(size, sums, crossed, differing, dict(lengths), examples, seen, size)


def _examples(sheet: Sheet, base: Sheet | None) -> dict[str, tuple[int, int]]:
    lengths = sheet.metrics["decisions"].x
    least, most = min(lengths), max(lengths)
    found = {"shortest": (least, lengths.index(least)), "longest": (-most, lengths.index(most))}
    for what, metric in ("draw", "draws"), ("unfinished", "unfinished"):
        if 1 in sheet.metrics[metric].x:
            found[what] = 0, sheet.metrics[metric].x.index(1)
    if base is not None:
        wins = [zip(*(c.x for c in s.groups["seat"].values()), strict=True) for s in (base, sheet)]
        for row, (before, after) in enumerate(zip(*wins, strict=True)):
            if before != after:
                found["other_winner"] = 0, row
                break
    return found
