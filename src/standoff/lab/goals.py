"""What `tune` aims for, and how far a set of rules misses it."""

import re
from math import hypot, sqrt
from statistics import fmean
from typing import NamedTuple

from standoff.engine.errors import SetupError
from standoff.engine.words import quoted, unknown
from standoff.lab.sheet import METRICS
from standoff.lab.tally import Tally
from standoff.lab.wording import is_share, is_win, row_name

_FORM = re.compile(r"(?P<what>[^=]+?)(\s*=\s*(?P<target>[0-9]{1,9}(\.[0-9]{1,9})?)\s*(?P<pc>%)?)?")


class Goal(NamedTuple):
    group: str
    name: str | None = None
    """With None, every row of the group should win equally often."""
    target: float = 0
    scale: float = 1

    def miss(self, tally: Tally) -> float:
        """As a share: of games for a rate, and of the target for a count."""
        rows = tally.sums.get(self.group, {})
        if self.name is not None:
            found = rows.get(self.name)
            return 1.0 if found is None else abs(found.ratio() - self.target) / self.scale
        if not rows:
            return 1.0
        # Weighted, or the noise in a row that is hardly ever seen would drown the rest.
        rates, weights = [s.ratio() for s in rows.values()], [s.n for s in rows.values()]
        mean = fmean(rates, weights)
        return sqrt(fmean([(rate - mean) ** 2 for rate in rates], weights))


def total_miss(goals: list[Goal], tally: Tally) -> float:
    """Games that hit the cap count against any goal: a game that nobody wins is perfectly even."""
    return hypot(*(goal.miss(tally) for goal in goals), tally.sums[METRICS]["unfinished"].ratio())


def read_goal(text: str, game: str, seen: Tally) -> Goal:
    """`seat`, `role:Outlaw=40%` or `turns=20`. `seen` has the names that there are."""
    form = _FORM.fullmatch(text.strip())
    if form is None:
        raise SetupError(f"A goal is like seat, seat:1=25% or decisions=90, not {quoted(text)}.")
    groups = [group for group in seen.sums if is_win(group)]
    what, _, name = (part.strip() for part in form["what"].partition(":"))
    known = groups if name else [*groups, *seen.sums[METRICS]]
    if what not in known:
        raise SetupError(unknown("goal", what, known))
    if form["target"] is None:
        if name or what not in groups:
            raise SetupError(f"The goal {quoted(text)} needs a target, as in {form['what']}=40.")
        if len(seen.sums[what]) < 2:
            raise SetupError(f"There is only one {what} here, so there is nothing to even out.")
        return Goal(what)
    if name:
        rows = {row_name(what, row).casefold(): row for row in seen.sums[what]}
        if name.casefold() not in rows:
            raise SetupError(unknown(what, name, sorted(row_name(what, r) for r in rows.values())))
        group, name = what, rows[name.casefold()]
    elif what in groups:
        raise SetupError(f"Say which {what}, as in {what}:NAME=40%.")
    else:
        group, name = METRICS, what
    target = float(form["target"])
    if not is_share(game, group, name):
        if form["pc"]:
            raise SetupError(f"The goal {name} is a count, so it takes no percentage.")
        return Goal(group, name, target, max(1.0, target))
    if not form["pc"] or target > 100:
        raise SetupError(f"The target in {quoted(text)} must be from 0% to 100%, with the sign.")
    return Goal(group, name, target / 100)
