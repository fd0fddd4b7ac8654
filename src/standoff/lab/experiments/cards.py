"""The report on each card: its figures, and which cards stand out."""

from collections.abc import Mapping
from itertools import accumulate
from math import sqrt

from standoff.lab.house_rules import Rules, card_sections, left_out
from standoff.lab.reports.schema import CardRow, Finding, Metric
from standoff.lab.reports.wording import format_change, some_names
from standoff.lab.stats.card_effects import UNSEEN, CardEffect, DrawSums, card_effects
from standoff.lab.stats.intervals import FEW_GAMES, Sums
from standoff.lab.stats.tally import Tally
from standoff.registry import find_game

LARGE = 0.1
"""How far a bomb or a dud is from the other cards in win rate, if each seat draws one card.

Among more draws each counts for less, by the square root of their number.
"""

_PHRASES = {
    "bomb": ("is a bomb", "are bombs"),
    "dud": ("is a dud", "are duds"),
    "strong": ("is a little strong", "are a little strong"),
    "weak": ("is a little weak", "are a little weak"),
}


def card_rows(game_id: str, players: int, rules: Rules, tally: Tally) -> list[CardRow]:
    """By section, and then the best first. A section of which nothing was drawn is left out."""
    game = find_game(game_id)
    house_rules = game.house_rules(players, None, rules)
    absent = left_out(game, house_rules)
    sections: dict[str, dict[str, DrawSums]] = {}
    for name, section in card_sections(game, house_rules).items():
        sums = tally.cards.get(name, UNSEEN)
        if sums.draws or name not in absent:
            sections.setdefault(section, {})[name] = sums
    effects = {section: card_effects(cards) for section, cards in sections.items()}
    comparisons = sum(one.is_testable() for found in effects.values() for one in found.values())

    rows: list[CardRow] = []
    for section, cards in sections.items():
        if not (draws := sum(sums.draws for sums in cards.values())):
            continue
        large = LARGE / sqrt(max(1, draws / (tally.card_games * players)))
        findings = _findings(effects[section], cards, comparisons, large)
        is_playable = any(sums.plays for sums in cards.values())
        found = [
            CardRow(
                section=section,
                name=name,
                draws=sums.draws,
                drawn=_mean(sums.drawn(tally.card_games)),
                played=_mean(sums.played(tally.card_games)) if is_playable else None,
                per_draw=_mean(sums.played_per_draw()) if is_playable and sums.draws else None,
                effect=_effect(effects[section].get(name)),
                finding=findings.get(name),
                never_played=is_playable and not sums.plays and sums.games >= FEW_GAMES,
            )
            for name, sums in cards.items()
        ]
        rows += sorted(found, key=lambda row: -row.effect.mean if row.effect else 2)
    return rows


def _mean(sums: Sums) -> Metric:
    return Metric(sums.ratio(), *sums.mean_interval())


def _effect(effect: CardEffect | None) -> Metric | None:
    return None if effect is None else Metric(effect.size(), *effect.interval())


def _findings(
    effects: Mapping[str, CardEffect], cards: Mapping[str, DrawSums], comparisons: int, large: float
) -> dict[str, Finding]:
    """A bomb puts every other card below the mean, so a card must differ from the median too."""
    ranked = sorted(effects, key=lambda name: effects[name].size())
    so_far = list(accumulate(cards[name].draws for name in ranked))
    past_half = (name for name, n in zip(ranked, so_far, strict=True) if 2 * n >= so_far[-1])
    usual = [0.0, effects[next(past_half)].size()] if ranked else []
    findings: dict[str, Finding] = {}
    for name, effect in effects.items():
        if effect.is_testable():
            low, high = effect.interval(comparisons)
            if low > max(usual):
                findings[name] = "bomb" if effect.size() >= max(usual) + large else "strong"
            elif high < min(usual):
                findings[name] = "dud" if effect.size() <= min(usual) - large else "weak"
    return findings


def describe_cards(rows: list[CardRow]) -> list[str]:
    """Sentences on those that stand out."""
    sentences = []
    for finding, (one, many) in _PHRASES.items():
        found = [(row.name, row.effect) for row in rows if row.effect and row.finding == finding]
        found.sort(key=lambda card: -abs(card[1].mean))
        if len(found) == 1:
            [(name, effect)] = found
            low, high = (format_change(end, True) for end in (effect.low, effect.high))
            sentences.append(
                f"{name} {one}: against an average draw, it moves the drawer's chance of winning "
                f"by {format_change(effect.mean, True)} points ({low} to {high})."
            )
        elif found:
            names = some_names([f"{name} ({format_change(e.mean, True)})" for name, e in found])
            sentences.append(f"{names} {many}, in points of the drawer's chance of winning.")
    if idle := [row.name for row in rows if row.never_played]:
        sentences.append(
            f"{some_names(idle)} {'were' if len(idle) > 1 else 'was'} drawn but never played. "
            "A card may work by itself, or these bots may find no use for it."
        )
    return sentences
