"""An ability in words, made from its conditions and effects.

The log quotes these, and records are verified against the log. So the wording of the standard
pack's abilities cannot change without a new revision.
"""

from typing import assert_never

from standoff.engine.wording import join_words
from standoff.games.raygun.model import pack
from standoff.games.raygun.model.pack import LATE, Ability, AnyEffect, Condition, Who

_KINDS_OF_FIRE = {"mutual_fire": "in mutual fire", "one_way_fire": "in one-way fire"}
_CONDITIONS: dict[Condition, str] = {
    "shot_hits": "your shot hits",
    "shot_misses": "your shot does not hit",
    "shot_deflected": "your shot is deflected",
    "you_are_hit": "you are hit",
    "you_are_not_hit": "you are not hit",
    "aimed_at": "anyone aimed at you",
    "not_aimed_at": "nobody aimed at you",
    "target_stayed": "your target stayed",
    "target_folded": "your target folded",
    "someone_folded": "anyone folded",
    "nobody_folded": "nobody folded",
    "you_have_no_shield": "you have no shield",
    "target_has_no_shield": "your target has no shield",
    "you_have_a_crystal": "you have a crystal",
    "you_are_poorest": "nobody has fewer crystals than you",
    "you_are_richest": "nobody has more crystals than you",
    "you_deal": "you are the dealer",
    "you_win": "you are a winner",
    "target_disintegrated": "your target was disintegrated",
}
_AFTER_THE_HITS: dict[Condition, str] = _CONDITIONS | {
    "shot_hits": "your shot hit",
    "shot_misses": "your shot did not hit",
    "shot_deflected": "your shot was deflected",
    "you_are_hit": "you were hit",
    "you_are_not_hit": "you were not hit",
}
_WHO: dict[Who, str] = {
    "you": "you",
    "target": "your target",
    "next": "the next player after your target who stayed",
    "left": "the first player on your left who stayed",
    "right": "the first player on your right who stayed",
    "richest": "the richest rival who stayed",
    "attackers": "everyone who aimed at you",
    "unhit": "every unhit rival who stayed",
    "others": "everyone else who stayed",
    "folders": "everyone who folded",
    "everyone_else": "everyone else",
}


def ability_text(ability: Ability) -> str:
    leads = [words for kind, words in _KINDS_OF_FIRE.items() if kind in ability.when]
    if conditions := _conditions(ability):
        leads.append(f"if {conditions}")
    effects = ", then ".join(_phrase(effect, ability) for effect in ability.effects)
    if conditions.startswith("your shot") and effects.startswith("your shot"):
        effects = "it" + effects.removeprefix("your shot")
    text = ", ".join([*leads, effects]).removeprefix("it ")
    if text.startswith("fires"):
        text = f"also {text}"
    last = ability.effects[-1]
    if isinstance(last, pack.Fold):
        whom = "you" if last.who == "you" else "them"
        text += f". No shot from {whom} or at {whom} lands"
    elif any(isinstance(effect, pack.Fold) for effect in ability.effects):
        text += ". No shot from or at a folder lands"
    return f"{text[0].upper()}{text[1:]}."


def _conditions(ability: Ability) -> str:
    is_late = ability.resolves in LATE
    if is_late and ability.when == ("you_are_hit",):
        return "you were hit and live"
    words = _AFTER_THE_HITS if is_late else _CONDITIONS
    found = [words[one] for one in dict.fromkeys(ability.when) if one in words]
    return join_words(found) if found else ""


def _some(amount: int, noun: str) -> str:
    return f"a {noun}" if amount == 1 else f"{amount} {noun}s"


def _times(amount: int) -> str:
    return {1: "", 2: " twice"}.get(amount, f" {amount} times")


def _phrase(effect: AnyEffect, ability: Ability) -> str:
    """The weapon is "it"."""
    who, size = _WHO[effect.whom], effect.size
    if effect.whom == "next" and "target_folded" in ability.when:
        who = "the next player who stayed"
    is_you, is_several = effect.whom == "you", who.startswith("every")
    s = "" if is_you else "s"
    deflector = {"you": "your deflector", "others": "every deflector but yours"}.get(
        effect.whom, f"the deflector of {who}"
    )
    match effect:
        case pack.Fire(power=0):
            return f"it fires at {who}"
        case pack.Fire():
            verb = "bursts:" if is_several and "you_are_hit" in ability.when else "fires"
            return f"it {verb} a shot of {size:,} at {who}"
        case pack.Hit():
            return f"it {'backfires and ' if is_you else ''}hits {who}{_times(size)}"
        case pack.Repeat() if "shot_hits" in ability.when:
            return f"your shot hits{_times(size + 1)}"
        case pack.Repeat():
            return f"a hit by your shot counts{_times(size + 1)}"
        case pack.Boost():
            return f"your shot gains {size:,} kW"
        case pack.Pierce():
            return "your shot passes through any deflector"
        case pack.Overpower():
            kind = "" if "mutual_fire" in ability.when else " in mutual fire"
            return f"your shot hits{kind} even if it is not the stronger"
        case pack.Weaken():
            return f"deflected shots try again, with {deflector} {size} lower"
        case pack.Reinforce():
            return f"{deflector} is {size} higher"
        case pack.Deflect():
            return "your deflector works in mutual fire too"
        case pack.Stop():
            return f"it stops the first {'hit' if size == 1 else f'{size} hits'} on {who}"
        case pack.Redirect(who="target"):
            return f"the first hit on you from anyone but {who} strikes {who} instead"
        case pack.Redirect():
            return f"{who} takes the first hit on you from anyone else"
        case pack.Bounce():
            return "every shot that your deflector stops bounces back and hits its shooter"
        case pack.Fold():
            return f"{who} fold{s} after all"
        case pack.Regain():
            return f"{who} regain{s} {_some(size, 'shield')}"
        case pack.Drain():
            return f"{who} lose{s} {_some(size, 'shield')}"
        case pack.Take():
            crystals = _some(size, "crystal")
            return f"{who} pays you {crystals}" if is_several else f"it takes {crystals} from {who}"
        case pack.Pay():
            return f"{who} pay{s} {_some(size, 'crystal')} into the pot"
        case pack.Raid():
            return f"it takes {_some(size, 'crystal')} from the pot"
        case pack.Share():
            return f"{who} still share{s} the pot"
        case pack.ShutOut(who="everyone_else") if "you_win" in ability.when:
            return "you are the only winner"
        case pack.ShutOut():
            return f"{who} get{s} no share of the pot"
        case pack.Sweep():
            return "it takes the crystals that the winners could not split evenly"
    assert_never(effect)
