"""Plays two sets of rules on the same seeds, and says what the change did."""

from collections.abc import Collection

from msgspec.structs import replace

from standoff.engine.errors import SetupError
from standoff.engine.wording import join_words
from standoff.lab.execution.checkpoint import Stage
from standoff.lab.execution.chunks import Batch, batch_of
from standoff.lab.execution.runner import Runner
from standoff.lab.experiments import verdicts
from standoff.lab.experiments.cards import describe_cards
from standoff.lab.experiments.summary import (
    cap_warnings,
    differences,
    draw_warnings,
    heading,
    paired_differences,
    report_of,
)
from standoff.lab.house_rules import PACK, Rules, entry_of, rule_words, setting_in
from standoff.lab.plans import ComparePlan, Plan, overlaid
from standoff.lab.reports.schema import Check, Comparison, Difference, Report
from standoff.lab.reports.wording import describe_change, is_win, subject, title
from standoff.lab.stats.intervals import games_needed
from standoff.lab.stats.tally import Tally

PROBES = (4, 32, 256)
"""How many games to try a single rule on, stopping once it has changed one."""


def run_comparison(plan: ComparePlan, runner: Runner) -> Comparison:
    runner.add_to_total(2 * plan.games + (2 * plan.check_games if plan.check else 0))
    stage = runner.play_main()
    warnings = _no_effect_warnings(plan, runner, stage)
    checked = None
    if plan.check is not None:
        # On fresh games, to avoid selection bias: the claims were picked from these ones.
        stronger = replace(stage.batch, bots=(plan.check,), first=plan.games + 1)
        checked = runner.play(stronger, plan.check_games, f"Checking with {plan.check}")
    report = comparison_of(plan, runner, stage, warnings)
    if checked is None or not checked.games:
        return report
    check, sentence = _check(report.differences, checked)
    return replace(report, check=check, verdict=[*report.verdict, sentence])


def comparison_of(plan: Plan, runner: Runner, stage: Stage, warnings: list[str]) -> Comparison:
    base, changed = stage.tallies
    gaps, changes = paired_differences(base, changed), _changes(stage.batch)
    rows = differences(base, changed, gaps, len(gaps))
    before, after = (report_of(plan, runner, stage, side) for side in (0, 1))
    needed = None
    if changed.differing:
        verdict = verdicts.describe_win_rates(plan.game, rows, gaps, stage.games, len(gaps))
        verdict += verdicts.describe_metrics(plan.game, rows)
        verdict += _describe_changed_cards(after, changes)
        if not verdicts.claims(rows):
            row = verdicts.likeliest(rows)
            needed = row.games_needed or verdicts.games_for_one_point(
                row, gaps, stage.games, len(gaps)
            )
    else:
        verdict = ["No difference: every game went just the same under both sets of rules."]
        warnings = [
            verdicts.no_effect("The change", stage.games)
            if changes
            else "Both sides have the same rules. Change one, to have something to compare."
        ]
    warnings += cap_warnings({" under the base rules": base, " under the changed rules": changed})
    warnings += _unmatched_warnings(plan.game, base, changed) + draw_warnings(changed)
    return Comparison(
        **heading(plan, runner, stage.batch.variants, stage.games, warnings),
        verdict=verdict,
        changes=changes,
        differences=rows,
        comparisons=len(gaps),
        games_differing=changed.differing,
        games_needed=needed,
        base=before,
        changed=after,
    )


def _changes(batch: Batch) -> dict[str, tuple[object, object]]:
    """A number that only the changed side's pack has is None before."""

    def value(rules: Rules, key: str) -> object:
        try:
            return rules.get(key, setting_in(batch.game, rules, key).default)
        except SetupError:
            return None

    before, after = batch.variants
    pairs = {key: (value(before, key), value(after, key)) for key in before | after}
    return {key: (old, new) for key, (old, new) in pairs.items() if old != new}


def _describe_changed_cards(after: Report, changes: Collection[str]) -> list[str]:
    """Any card of another pack, or else those whose numbers changed."""
    rows = after.card_report
    if PACK not in changes:
        names = {entry_of(after.game, after.rules, key) for key in changes}
        rows = [row for row in rows if row.name in names]
    sentences = describe_cards(rows)
    return [f"With the change, {sentences[0]}", *sentences[1:]] if sentences else []


def _unmatched_warnings(game: str, base: Tally, changed: Tally) -> list[str]:
    """A grouping or a role that the change adds or takes away cannot be compared."""
    missing = [
        f"wins by {title(game, group).lower()}" for group in base.sums.keys() ^ changed.sums.keys()
    ]
    missing += base.sums.get("role", {}).keys() ^ changed.sums.get("role", {}).keys()
    warning = f"Only one side has {join_words(sorted(missing))}, so that is not compared."
    return [warning] if missing else []


def _no_effect_warnings(plan: ComparePlan, runner: Runner, stage: Stage) -> list[str]:
    """Reverts each changed rule in turn, to find one that has no effect beside the others."""
    changes = _changes(stage.batch)
    if len(changes) < 2 or not stage.tallies[1].differing:
        return []
    warnings, rules = [], plan.variants()[1].rules
    for key, (before, after) in changes.items():
        try:
            probe = batch_of(plan, [overlaid(rules, {key: before}), rules])
        except SetupError:
            continue  # the other changes cannot do without it
        for games in sorted({min(games, plan.games) for games in PROBES}):
            runner.add_to_total(2 * games)
            if runner.play(probe, games, f"Trying {key} alone").tallies[1].differing:
                break
        else:
            if not runner.stopped:
                rule = rule_words(plan.game, stage.batch.variants[1], key, after)
                warnings.append(verdicts.no_effect(f'"{rule}"', games))
    return warnings


def _check(found: list[Difference], stage: Stage) -> tuple[Check, str]:
    """Only what the verdict claimed is tested again, so fewer games can settle it."""
    bot, games, claims = stage.batch.bots[0], stage.games, verdicts.claims(found)
    game, (base, changed) = stage.batch.game, stage.tallies
    gaps = {key: gap for key, gap in paired_differences(base, changed).items() if is_win(key[0])}
    claims = [claim for claim in claims if (claim.group, claim.name) in gaps]
    if claims:
        gaps = {(claim.group, claim.name): gaps[claim.group, claim.name] for claim in claims}
    rows = differences(base, changed, gaps, len(gaps))

    def describe(row: Difference) -> str:
        return f"{subject(game, row.group, row.name)} goes {describe_change(row, True)}."

    if not claims:
        if new := verdicts.claims(rows):
            sentence = f"With {bot} it is another story: {describe(new[0])}"
            return Check(bot, games, "differs", rows), sentence
        sentence = f"With {bot}, no win rate clearly moved in {verdicts.counted_games(games)}."
        return Check(bot, games, "unsettled", rows), sentence

    for claim, row in zip(claims, rows, strict=True):
        if row.significant and (row.changed > row.base) != (claim.changed > claim.base):
            sentence = f"With {bot} it is reversed: {describe(row)}"
            return Check(bot, games, "reversed", rows), sentence
    row, size = rows[0], claims[0].changed - claims[0].base
    if row.significant:
        sentence = f"The verdict holds with {bot}: {describe(row)}"
        unconfirmed = [subject(game, one.group, one.name) for one in rows if not one.significant]
        if unconfirmed:
            sentence = (
                f"The verdict's first claim holds with {bot}: {describe(row)} "
                f"These games do not confirm it for {join_words(unconfirmed, 'or')}."
            )
        return Check(bot, games, "holds", rows), sentence
    if not row.low <= size <= row.high:
        sentence = f"With {bot} the effect is smaller, or gone: {describe(row)}"
        return Check(bot, games, "weaker", rows), sentence
    needed = games_needed(size, gaps[row.group, row.name].error, games, len(gaps))
    sentence = (
        f"With {bot} it is too close to tell: {describe(row)} That needs about {needed:,} games."
    )
    return Check(bot, games, "unsettled", rows), sentence
