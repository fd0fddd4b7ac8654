"""Each card's help and picture, made from its effects."""

from collections.abc import Sequence
from itertools import groupby

from standoff.engine.house_rules import cached_on_rules
from standoff.engine.packs.model import Face
from standoff.engine.wording import join_words, pluralize
from standoff.games.outlaws.model import data
from standoff.games.outlaws.model.box import Action, box_of
from standoff.games.outlaws.model.house_rules import Rules
from standoff.games.outlaws.model.pack import PACKS

# A Reward speaks to its holder, and an Outlaw or a Sheriff is spoken of.
_HOLDER = {"it": "", "s": "", "you": "you", "your": "your", "are": "are", "duel": "this duel"}
_GUNMAN = {"it": "it ", "s": "s", "you": "it", "your": "its", "are": "is", "duel": "a duel"}

_CONDITIONS = {
    "robbing": "{you} {are} the robber",
    "held_up": "{you} {are} held up",
    "against_sheriff": "{you} face{s} a Sheriff",
    "wanted": "{you} {are} Wanted",
    "not_wanted": "{you} {are} not Wanted",
    "marked": "{you} {are} the marked Outlaw",
    "last_outlaw": "{you} {are} the gang's last Outlaw",
    "faster": "{you} {are} the faster",
    "slower": "{you} {are} the slower",
    "richer": "{you} {are} the richer",
    "poorer": "{you} {are} the poorer",
    "rival_wanted": "{your} rival is Wanted",
    "winning": "{you} win{s} {duel}",
    "losing": "{you} lose{s} {duel}",
}
_PER = {
    "once": "",
    "wanted": " for each of {your} Wanted cards",
    "rival_wanted": " for each of {your} rival's Wanted cards",
    "dead": " for each of the gang's dead",
}
_MOMENTS = {
    data.DUEL: "In a duel",
    data.ROLL: "After a roll",
    data.HELD_UP: "When held up",
    data.SHERIFF: "Against a Sheriff",
    data.HOLDUP: "As a robber",
    data.BETTING: "At poker",
}
_PLAIN = {
    "swap_speeds": "{it}swap{s} speeds with {your} rival in {duel}",
    "win_ties": "{it}win{s} a tie in {duel}",
    "forbid": "{your} rival cannot play a Reward in {duel}",
    "bribe": "the Sheriff leaves without a shot, and takes the Wanted card away",
    "mask": "make this holdup masked, and draw no Wanted card for it",
    "new_flop": "turn up a new flop, which brings no Sheriff",
    "see_hand": "see one rival's cards for the rest of the hand",
    "disarm": "{your} rival loses a Reward that it has not played",
    "expose": "{your} rival and its Reward turn face up",
}
_ICONS = {
    "speed": "lightning",
    "slow": "sun",
    "swap_speeds": "arrows",
    "dice": "two-guns",
    "win_ties": "scales",
    "survive": "vest",
    "forbid": "lasso",
    "force": "lasso",
    "reroll": "die",
    "escape": "horse",
    "bribe": "money-bag",
    "mask": "bandana",
    "draw": "sleeve",
    "redraw": "arrows",
    "new_flop": "arrows",
    "see_hand": "mirror",
    "take": "chip",
    "pay": "chip",
    "pardon": "scroll",
    "draw_wanted": "poster",
    "disarm": "lasso",
    "expose": "spyglass",
}
_NUMBERS = ("no", "one", "two", "three", "four")


@cached_on_rules
def faces_by_name(rules: Rules) -> dict[str, Face]:
    pack, box, faces = PACKS.of(rules), box_of(rules), []
    for name, entry in pack.cards.items():
        card = box.rewards[name]
        when = f" Played {card.when(rules.early_rewards)}." if card.actions else ""
        icon = _icon(card.actions) if entry.icon == "auto" else entry.icon
        help = effects_help(card.actions) + when
        faces.append(Face("cards", name, help, icon, entry.copies, entry.note))
    for section, entries in ("outlaws", pack.outlaws), ("sheriffs", pack.sheriffs):
        for name, one in entries.items():
            gang = f", in gang {number}" if (number := getattr(one, "gang", 0)) else ""
            actions = box.named[name].actions if one.effects else ()
            help = f"Speed {one.speed}{gang}. {effects_help(actions, built_in=True)}".strip()
            faces.append(Face(section, name, help, section.removesuffix("s"), one.copies, one.note))
    return {face.name: face for face in faces}


def _icon(actions: Sequence[Action]) -> str:
    """By the first effect that is not a price."""
    first = min(actions, key=lambda action: action.do == "pay", default=None)
    return "tumbleweed" if first is None else _ICONS[first.do]


def effects_help(actions: Sequence[Action], *, built_in: bool = False) -> str:
    """Where the effects differ by the moment, it names each."""
    if not actions and not built_in:
        return "It does nothing."
    if len({action.moments for action in actions}) < 2:
        return _sentences(actions, built_in)
    return " ".join(
        f"{words}: {_sentences(found, built_in)}"
        for moment, words in _MOMENTS.items()
        if (found := [action for action in actions if action.moments & moment])
    )


def _sentences(actions: Sequence[Action], built_in: bool) -> str:
    def opening(action: Action) -> str:
        after = "losing" if action.do == "survive" else action.after
        needs = [
            _CONDITIONS[one] for one in dict.fromkeys([*action.only_if, after]) if one != "now"
        ]
        start = "as a duel begins, " if built_in and not action.lasts else ""
        return f"{start}if {join_words(needs)}, " if needs else start

    texts = []
    for start, group in groupby(actions, opening):
        phrases = [_phrase(action) for action in group]
        texts += [start + "; ".join(phrases)] if start else phrases
    texts = [text.format_map(_GUNMAN if built_in else _HOLDER) for text in texts]
    return " ".join(f"{text[0].upper()}{text[1:]}." for text in texts)


def _phrase(action: Action) -> str:
    amount, per, on_rival = action.amount, _PER[action.per], action.on_rival
    purse = "{your} rival" if on_rival else "the Bank"
    match action.do:
        case "speed":
            change = f"add{{s}} {amount} to" if amount >= 0 else f"take{{s}} {-amount} from"
            whose = "{your} rival's" if on_rival else "{your}"
            return f"{{it}}{change} {whose} total in {{duel}}{per and ','}{per}"
        case "slow":
            return f"{{your}} rival's speed drops to {amount} for {{duel}}"
        case "dice":
            dice, best = _NUMBERS[amount + 1], "higher" if amount == 1 else "highest"
            return f"{{it}}roll{{s}} {dice} dice in {{duel}}, and count{{s}} the {best}"
        case "survive":
            shares = {0: "none of", 50: "only half", 100: "all"}
            share = shares.get(amount, f"only {amount}% of")
            return f"{{you}} live{{s}}, and lose{{s}} {share} {{your}} money"
        case "force":
            unless = ", unless it is too poor" if action.choice == "cower" else ""
            return f"your victim must {action.choice}{unless}"
        case "reroll":
            return "your rival rolls again" if on_rival else "roll again"
        case "escape":
            if action.moments == data.HELD_UP:
                return "ride away from a holdup before any shot, and pay nothing"
            return "ride away before any shot, with your money and your Wanted cards"
        case "draw":
            cards = "a third card" if amount == 1 else f"{_NUMBERS[amount]} more cards"
            return f"draw {cards}, and count your best two with the flop"
        case "redraw":
            return (
                "one rival trades in its hand" if on_rival else "trade in your hand for a new one"
            )
        case "take":
            return f"{{it}}take{{s}} ${amount} from {purse}{per}, or all it has"
        case "pay":
            return f"{{it}}pay{{s}} ${amount} to {purse}{per}"
        case "pardon":
            cards = "{your} oldest Wanted card" if amount == 1 else f"up to {amount} Wanted cards"
            return f"{{it}}put{{s}} back {cards}"
        case "draw_wanted":
            who = "{your} rival draws" if on_rival else "{it}draw{s}"
            return f"{who} {pluralize(amount, 'Wanted card')}"
    return _PLAIN[action.do]
