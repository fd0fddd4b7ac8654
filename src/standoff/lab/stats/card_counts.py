# Hot: mypyc may compile this module, so it must define no Struct.
"""Counts the cards of a few games. A game costs only as much as the cards that it saw.

Sums are plain attributes of one object for each card, since compiled code must box a list's items.
"""

from collections.abc import Mapping
from typing import Final

EVEN_ODDS: Final = 120
"""A draw's odds are this over the seats still in, which makes them a whole number."""


class Section:
    """In one game: its cards' draws `n`, those by winners `w`, and the sum of their odds `o`."""

    def __init__(self) -> None:
        self.n = self.w = self.o = 0


class Card:
    """`DrawSums` says what its totals are."""

    def __init__(self, section: Section) -> None:
        self.section = section
        self.n = self.w = self.o = self.played = 0  # in the game that is being counted

        self.games = self.draws = self.wins = self.odds = self.odds_squared = self.odds_won = 0
        self.plays = self.plays_squared = self.plays_by_draws = 0
        self.nn = self.nw = self.no = self.ww = self.wo = self.oo = 0
        # The same products, with the section's number second.
        self.n_n = self.n_w = self.n_o = 0
        self.w_n = self.w_w = self.w_o = 0
        self.o_n = self.o_w = self.o_o = 0

    def end_game(self) -> None:
        n, w, o, played, section = self.n, self.w, self.o, self.played, self.section
        self.n = self.w = self.o = self.played = 0
        if played:
            self.plays += played
            self.plays_squared += played * played
            self.plays_by_draws += played * n
        if n:
            self.games += 1
            self.draws += n
            self.odds += o
            self.nn += n * n
            self.no += n * o
            self.oo += o * o
            self.n_n += n * section.n
            self.n_w += n * section.w
            self.n_o += n * section.o
            self.o_n += o * section.n
            self.o_w += o * section.w
            self.o_o += o * section.o
        if w:
            self.wins += w
            self.nw += n * w
            self.ww += w * w
            self.wo += w * o
            self.w_n += w * section.n
            self.w_w += w * section.w
            self.w_o += w * section.o

    def sums(self) -> tuple[int, int, int, int, int, int, int, int, int]:
        draws = self.games, self.draws, self.wins, self.odds, self.odds_squared, self.odds_won
        return *draws, self.plays, self.plays_squared, self.plays_by_draws

    def squares(self) -> tuple[int, ...]:
        return self.nn, self.nw, self.no, self.nw, self.ww, self.wo, self.no, self.wo, self.oo

    def by_section(self) -> tuple[int, ...]:
        by_n, by_w = (self.n_n, self.n_w, self.n_o), (self.w_n, self.w_w, self.w_o)
        return *by_n, *by_w, self.o_n, self.o_w, self.o_o


class CardCounts:
    def __init__(self, section_of: Mapping[str, str]) -> None:
        sections = {section: Section() for section in section_of.values()}
        self.cards = {name: Card(sections[section]) for name, section in section_of.items()}
        self.used: list[list[str]] = []
        self._sections = list(sections.values())

    def add_game(
        self,
        used: list[str],
        draws: list[tuple[int, str]],
        draws_at_exits: tuple[int, ...],
        players: int,
        winners: tuple[int, ...],
    ) -> None:
        cards, won = self.cards, [seat in winners for seat in range(players)]
        seen: list[Card] = []
        start = 0
        for out, end in enumerate([*draws_at_exits, len(draws)]):
            odds = EVEN_ODDS // max(1, players - out)
            for at in range(start, end):
                seat, name = draws[at]
                card = cards[name]
                if not card.n:
                    seen.append(card)
                card.n += 1
                card.o += odds
                card.odds_squared += odds * odds
                card.section.n += 1
                card.section.o += odds
                if won[seat]:
                    card.w += 1
                    card.odds_won += odds
                    card.section.w += 1
            start = end
        for name in used:
            card = cards[name]
            if not (card.played or card.n):
                seen.append(card)
            card.played += 1
        for card in seen:
            card.end_game()
        for section in self._sections:
            section.n = section.w = section.o = 0
        self.used.append(used)

    def play_products(self, other: "CardCounts") -> dict[str, int]:
        """Each card's plays times its plays under other rules, summed over games."""
        cards, products = self.cards, dict.fromkeys(self.cards, 0)
        for ours, theirs in zip(self.used, other.used):  # noqa: B905
            for name in ours:
                cards[name].played += 1
            for name in theirs:
                if (card := cards.get(name)) is not None and card.played:
                    products[name] += card.played
            for name in ours:
                cards[name].played = 0
        return products
