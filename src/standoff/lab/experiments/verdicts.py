"""Results in plain sentences. Nothing is claimed that a corrected interval does not support."""

from collections.abc import Sequence

from standoff.engine.wording import join_words, pluralize
from standoff.lab.reports.schema import Difference
from standoff.lab.reports.wording import describe_change, is_share, is_win, subject, title
from standoff.lab.stats.intervals import Gaps, Sums, games_needed
from standoff.lab.stats.sheet import METRICS

MOST_NAMED = 3
ONE_POINT = 0.01
_ASSIGNED = ("bot", "role", "seat")
"""Other groupings may be chosen, or earned in play, so their gaps need not be causal."""
_METRIC_SENTENCES = {
    "decisions": "Games get {}: decisions go",
    "time_out": "Time spent eliminated goes",
    "draws": "Draws go",
    "unfinished": "Unfinished games go",
}


def standings(game: str, wins: dict[str, dict[str, Sums]], cards: Sequence[str] = ()) -> list[str]:
    """For each grouping, a best and a worst, if their intervals do not overlap.

    The sentences on `cards` go before the one on what showed no gap.
    """
    groups = {group: rows for group, rows in wins.items() if len(rows) > 1}
    comparisons = sum(map(len, groups.values()))
    sentences, even = [], []
    for group in sorted(groups, key=lambda group: group not in ("bot", "role")):
        rows = groups[group]
        bounds = {name: sums.rate_interval(comparisons) for name, sums in rows.items()}
        best = max(bounds, key=lambda name: bounds[name][0])
        worst = min(bounds, key=lambda name: bounds[name][1])
        if bounds[best][0] > bounds[worst][1]:
            lead = f"Win rates differ by {title(game, group).lower()}:"
            if group in _ASSIGNED:
                lead = f"{title(game, group)} matters: the win rate is"
            sentences.append(
                f"{lead} {rows[best].ratio():.1%} for "
                f"{_row_label(game, group, best)}, and {rows[worst].ratio():.1%} for "
                f"{_row_label(game, group, worst)}."
            )
        else:
            even.append(title(game, group).lower())
    sentences += cards
    if even:
        sentences.append(f"These games show no clear gap by {join_words(even, 'or')}.")
    return sentences


def _row_label(game: str, group: str, name: str) -> str:
    if name.isdigit():
        return subject(game, group, name)
    return f'"{name}"' if name.islower() and group != "bot" else name


def effect_size(row: Difference) -> float:
    """The gap over the width of its interval; rounded, so that mirror images keep their order."""
    return round(abs(row.changed - row.base) / (row.high - row.low), 9)


def claims(rows: list[Difference]) -> list[Difference]:
    """The significant changes in win rate, all from one grouping, the largest effect first."""
    moved = [row for row in rows if row.significant and is_win(row.group)]
    # Sides and seats matter most to players, and a seat often only stands for its role.
    moved.sort(key=lambda row: (row.group != "role", row.group != "seat", -effect_size(row)))
    return [row for row in moved if row.group == moved[0].group][:MOST_NAMED]


def likeliest(rows: list[Difference]) -> Difference:
    """The largest effect among roles, or else seats. Among all rows it would mostly be noise."""
    group = "role" if any(row.group == "role" for row in rows) else "seat"
    return max((row for row in rows if row.group == group), key=effect_size)


def games_for_one_point(row: Difference, gaps: Gaps, games: int, comparisons: int) -> int:
    """The games needed to find a shift of one percentage point in this row."""
    return games_needed(ONE_POINT, gaps[row.group, row.name].error, games, comparisons)


def describe_win_rates(
    game: str,
    rows: list[Difference],
    gaps: Gaps,
    games: int,
    comparisons: int,
    change: str = "The change",
) -> list[str]:
    if not (clear := claims(rows)):
        row = likeliest(rows)
        sentences = [f"Too close to tell: no win rate clearly moved in {counted_games(games)}."]
        if row.games_needed is not None:
            sentences.append(
                f"The likeliest effect is on {subject(game, row.group, row.name)}, "
                f"{describe_change(row, True)}. If it is real, about {row.games_needed:,} games "
                "would show it."
            )
        if row.games_needed is None or abs(row.changed - row.base) > 2 * ONE_POINT:
            needed = counted_games(games_for_one_point(row, gaps, games, comparisons))
            sentences.append(f"To find a shift of only one point would take about {needed}.")
        return sentences
    sentences = [
        f"{'It' if at else change} {'helps' if row.changed > row.base else 'hurts'} "
        f"{subject(game, row.group, row.name)}, whose win rate goes {describe_change(row, True)}."
        for at, row in enumerate(clear)
    ]
    others = {row.group: None for row in rows if row.significant and is_win(row.group)}
    del others[clear[0].group]
    if others:
        sentences.append(
            f"Win rates also move by {join_words(title(game, g).lower() for g in others)}."
        )
    return sentences


def describe_metrics(game: str, rows: list[Difference]) -> list[str]:
    """A sentence each for length and endings, and a list of the game's own metrics that moved."""
    moved = [row for row in rows if row.significant and row.group == METRICS]
    sentences = []
    for row in moved:
        if row.name in _METRIC_SENTENCES:
            way = "longer" if row.changed > row.base else "shorter"
            how = describe_change(row, is_share(game, row.group, row.name))
            sentences.append(f"{_METRIC_SENTENCES[row.name].format(way)} {how}.")
    others = [
        f"{subject(game, row.group, row.name)} ({'up' if row.changed > row.base else 'down'})"
        for row in moved
        if row.name not in _METRIC_SENTENCES
    ]
    return sentences + ([f"Other clear changes: {join_words(others)}."] if others else [])


def counted_games(games: int) -> str:
    return f"{games:,} games" if games > 1 else pluralize(games, "game")


def no_effect(change: str, games: int) -> str:
    return (
        f"{change} never came into play: {counted_games(games)} went just the same with it and "
        "without. It may be rare, or these bots may make no use of it."
    )
