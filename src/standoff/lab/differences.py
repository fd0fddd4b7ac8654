"""What moved between two variants that were played on the same seeds."""

from standoff.lab.reports import Difference
from standoff.lab.sheet import CARDS
from standoff.lab.statistics import Crossed, Gap, Gaps, Sums, games_needed
from standoff.lab.summary import ordered
from standoff.lab.tally import Tally
from standoff.lab.wording import is_win

_NEVER_TOGETHER = Crossed(0, 0, 0, 0)


def gaps_between(base: Tally, changed: Tally) -> Gaps:
    """For each row that both have, and that is worth a share of the allowance for error."""
    return {
        (group, name): Gap.between(
            sums, changed.sums[group][name], changed.crossed[group].get(name, _NEVER_TOGETHER)
        )
        for group, rows in ordered(base).items()
        for name, sums in rows.items()
        if name in changed.sums.get(group, ()) and _telling(group, name, rows, changed.sums[group])
    }


def _telling(group: str, name: str, before: dict[str, Sums], after: dict[str, Sums]) -> bool:
    if group == CARDS:
        return bool(before[name].x or after[name].x)
    # A row that holds every seat says only how many players share a win.
    return len(before) > 1 and len(after) > 1


def differences(base: Tally, changed: Tally, gaps: Gaps, comparisons: int) -> list[Difference]:
    rows = []
    for (group, name), gap in gaps.items():
        low, high = gap.interval(comparisons)
        if is_win(group):
            low, high = max(low, -1.0), min(high, 1.0)
        significant = low > 0 or high < 0
        needed = None
        if gap.size and not significant:
            needed = games_needed(gap.size, gap.error, base.games, comparisons)
        before, after = base.sums[group][name].ratio(), changed.sums[group][name].ratio()
        rows.append(Difference(group, name, before, after, low, high, significant, needed))
    return rows
