"""What the Lab screen is told of a plan or a pack. Either may load a pack, so use a thread."""

from msgspec import Struct

from standoff.engine.errors import SetupError
from standoff.engine.house_rules import Setting
from standoff.lab.house_rules import PACK, Rules, pack_in, rules_words, value_words
from standoff.lab.plans import AnyPlan, ComparePlan, SweepPlan
from standoff.registry import find_game

MOST_NUMBERS = 4000


class TitledVariant(Struct):
    label: str
    title: str
    rules: Rules


class Description(Struct):
    changes: list[str]
    """Each rule that the plan sets or varies, in words."""
    variants: list[TitledVariant]


class PackNumbers(Struct):
    name: str
    counts: list[Setting]
    numbers: list[Setting]
    """All that are not counts."""


def describe(plan: AnyPlan) -> Description:
    variants = plan.variants()
    rules, vary = variants[-1].rules, plan.vary if isinstance(plan, SweepPlan) else {}

    def words(key: str) -> str:
        among = vary.get(key, [])
        values = [value_words(plan.game, key, one, among) for one in among or [rules[key]]]
        return f"{plan.setting(rules, key).title}: {', '.join(values)}"

    changes = {key: words(key) for key in rules}
    if isinstance(plan, SweepPlan):
        titles = [plan.title(values) for values in plan.grid()]
    else:
        titles = [rules_words(plan.game, plan.resolved(one.rules)) for one in variants]
    if isinstance(plan, ComparePlan):
        changes |= {key: f"{changes[key]} (both sides)" for key in plan.base.keys() - plan.rules}
    return Description(
        list(changes.values()),
        [
            TitledVariant(one.label, title or "The usual rules", one.rules)
            for one, title in zip(variants, titles, strict=True)
        ],
    )


def numbers(game_id: str, given: str) -> PackNumbers:
    game = find_game(game_id)
    if (packs := game.setup.packs) is None:
        raise SetupError(f"{game.about.title} has no packs.")
    pack = pack_in(game_id, {PACK: given})
    counts = packs.settings(pack)
    counted = {one.key for one in counts}
    others = [one for one in packs.settings(pack, every=True) if one.key not in counted]
    return PackNumbers(packs.load(pack).name, counts, others[:MOST_NUMBERS])
