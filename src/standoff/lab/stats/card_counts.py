# Hot: mypyc may compile this module, so it must define no Struct.
"""Counts the cards of a few games. A game costs only as much as the cards that it saw."""

from collections.abc import Mapping
from typing import Final

EVEN_ODDS: Final = 120
"""A draw's odds are this over the seats still in, which makes them a whole number."""


class Draws:
    """How many there were, how many the winners made, and the sum of their odds."""

    __slots__ = ("n", "odds", "wins")

    def __init__(self) -> None:
        self.n = self.wins = self.odds = 0

    def add(self, other: "Draws") -> None:
        self.n += other.n
        self.wins += other.wins
        self.odds += other.odds

    def clear(self) -> None:
        self.n = self.wins = self.odds = 0

    def sums(self) -> tuple[int, int, int]:
        return self.n, self.wins, self.odds


class Products:
    """A 3 by 3 matrix: each number of one `Draws` times each of another's, summed over games."""

    __slots__ = ("by_n", "by_odds", "by_wins")

    def __init__(self) -> None:
        self.by_n, self.by_wins, self.by_odds = Draws(), Draws(), Draws()

    def add(self, left: Draws, right: Draws) -> None:
        _add_times(self.by_n, left.n, right)
        _add_times(self.by_wins, left.wins, right)
        _add_times(self.by_odds, left.odds, right)

    def sums(self) -> tuple[int, ...]:
        return (*self.by_n.sums(), *self.by_wins.sums(), *self.by_odds.sums())


def _add_times(total: Draws, factor: int, draws: Draws) -> None:
    total.n += factor * draws.n
    total.wins += factor * draws.wins
    total.odds += factor * draws.odds


class Card:
    """`DrawSums` says what its totals are."""

    def __init__(self, section: Draws) -> None:
        # In the game that is being counted:
        self.drawn = Draws()
        self.section_drawn = section
        self.played = 0

        self.games = 0
        self.draws = Draws()
        self.squares = Products()
        self.by_section = Products()
        self.odds_squared = self.odds_won = 0
        self.plays = self.plays_squared = self.plays_by_draws = 0
        self.plays_by_row: dict[int, int] = {}

    def end_game(self, row: int) -> None:
        drawn, played = self.drawn, self.played
        if played:
            self.plays += played
            self.plays_squared += played * played
            self.plays_by_draws += played * drawn.n
            self.plays_by_row[row] = played
            self.played = 0
        if drawn.n:
            self.games += 1
            self.draws.add(drawn)
            self.squares.add(drawn, drawn)
            self.by_section.add(drawn, self.section_drawn)
            drawn.clear()

    def plays_times(self, other: "Card") -> int:
        """Its plays times those of the same card under other rules, game by game."""
        total, theirs = 0, other.plays_by_row
        for row, played in self.plays_by_row.items():
            total += played * theirs.get(row, 0)
        return total


class CardCounts:
    __slots__ = ("_sections", "cards")

    def __init__(self, section_of: Mapping[str, str]) -> None:
        sections = {section: Draws() for section in section_of.values()}
        self.cards = {name: Card(sections[section]) for name, section in section_of.items()}
        self._sections = list(sections.values())

    def add_game(
        self,
        row: int,
        used: list[str],
        draws: list[tuple[int, str]],
        draws_at_exits: tuple[int, ...],
        players: int,
        winners: tuple[int, ...],
    ) -> None:
        cards, out, won = self.cards, 0, 0
        seen: list[Card] = []
        for seat in winners:
            won |= 1 << seat
        odds = EVEN_ODDS // players
        for at, (seat, name) in enumerate(draws):
            while out < len(draws_at_exits) and draws_at_exits[out] <= at:
                out += 1
                odds = EVEN_ODDS // max(1, players - out)
            card = cards[name]
            drawn = card.drawn
            if not drawn.n:
                seen.append(card)
            drawn.n += 1
            drawn.odds += odds
            card.odds_squared += odds * odds
            if won >> seat & 1:
                drawn.wins += 1
                card.odds_won += odds
        for card in seen:
            card.section_drawn.add(card.drawn)
        for name in used:
            card = cards[name]
            if not (card.played or card.drawn.n):
                seen.append(card)
            card.played += 1
        for card in seen:
            card.end_game(row)
        for section in self._sections:
            section.clear()
