"""What players are told of each item: help made from its effects, its cost and its picture."""

from standoff.engine.packs.model import Face
from standoff.engine.wording import join_words, pluralize
from standoff.games.shotgun.model import pack as p
from standoff.games.shotgun.model.catalog import is_aimed
from standoff.games.shotgun.model.events import shells_at
from standoff.games.shotgun.model.house_rules import Rules

_PLAYERS = {
    "me": "you",
    "next": "the next player",
    "previous": "the previous player",
    "others": "every other player",
    "everyone": "everyone",
}
_OPENINGS = {
    "my_turn": "",
    "aimed_at": "When another player aims at you: ",
    "either": "On your turn, or when aimed at: ",
}
_FIXED = {
    "invert": "the next shell acts as its opposite",
    "bury": "move the next shell to the end, unseen",
    "shuffle": "shuffle the shells that are left",
    "reload": "reload the shotgun",
    "end_turn": "the turn ends with no shot",
    "reverse": "reverse the direction of play",
    "recover": "take the latest other item from the discard pile",
}
_STATES = {
    "wounded": "wounded",
    "last_health": "down to 1 health",
    "weakest": "lowest in health",
    "empty_handed": "out of cards",
    "cuffed": "cuffed",
}
_ICONS = {
    "magnifying-glass": ("peek",),
    "eye": ("show", "spy", "if"),
    "beer": ("eject",),
    "inverter": ("invert",),
    "spare-shell": ("add",),
    "drum": ("bury", "shuffle", "reload"),
    "hand-saw": ("saw",),
    "powder": ("boost",),
    "vest": ("shield",),
    "mirror": ("redirect",),
    "watch": ("actions",),
    "flag": ("end_turn",),
    "remote": ("reverse",),
    "cigarettes": ("heal",),
    "knife": ("hurt",),
    "handcuffs": ("cuff",),
    "key": ("uncuff",),
    "cards": ("draw", "swap", "recover"),
    "match": ("discard",),
    "adrenaline": ("steal",),
    "coin": ("coin",),
}


class _Writer:
    """Puts effects into clauses. `rivals` are its first and later words for the rival."""

    def __init__(self, pack: p.ShotgunPack, card: p.Card, rivals: tuple[str, str]) -> None:
        self.pack, self.rivals = pack, rivals
        self.shot = "this turn's shot" if card.when == "my_turn" else "the shot"

    def player(self, who: str) -> str:
        if who != "rival":
            return _PLAYERS[who]
        first, later = self.rivals
        self.rivals = later, later
        return first

    def does(self, who: str, verb: str, rest: str) -> str:
        if who == "me":
            return f"{verb} {rest}"
        return f"{self.player(who)} {verb}{'es' if verb.endswith('s') else 's'} {rest}"

    def together(self, effects: p.Effects) -> str:
        return join_words(
            f"({self.clause(one)})" if isinstance(one, p.Coin | p.If) else self.clause(one)
            for one in effects
        )

    def clause(self, effect: p.AnyEffect) -> str:
        match effect:
            case p.Peek(at="random", amount=1):
                return "learn one random shell after the next, and its place"
            case p.Peek(at=at, amount=amount):
                return f"look at {shells_at(at, amount)}"
            case p.Show(at=at, amount=amount):
                return f"show everyone {shells_at(at, amount)}"
            case p.Eject(amount=amount):
                return f"eject {shells_at('next', amount)}, for all to see"
            case p.Add(shell=shell, at=at, amount=amount):
                where = {"next": "at the front", "last": "at the end", "random": "at random"}[at]
                return f"add {_some(amount, f'{shell} shell')} {where}"
            case p.Saw():
                return f"{self.shot} does {self.pack.damage + self.pack.saw_bonus} damage"
            case p.Boost(amount=amount):
                return f"{self.shot} does {amount} more"
            case p.Shield(amount=amount):
                return f"{self.shot} does {amount} less"
            case p.Redirect(who=who):
                return f"the shot goes to {self.player(who)}"
            case p.Actions(amount=amount):
                return f"gain {pluralize(amount, 'action')}"
            case p.Heal(who=who, amount=amount):
                return self.does(who, "regain", f"{amount} health")
            case p.Hurt(who=who, amount=amount):
                return self.does(who, "lose", f"{amount} health")
            case p.Cuff(who=who):
                return self.does(who, "miss", "a turn")
            case p.Uncuff(who=who):
                return self.does(who, "slip", "out of any cuffs")
            case p.Draw(who=who, amount=amount):
                return self.does(who, "draw", _some(amount, "card"))
            case p.Discard(who=who, amount=amount):
                return self.does(who, "discard", _some(amount, "random card"))
            case p.Steal(who=who, amount=amount):
                return f"take {_some(amount, 'random card')} from {self.player(who)}"
            case p.Spy(who=who):
                return f"look at {self.player(who)}'s hand"
            case p.Swap(who=who):
                return f"swap hands with {self.player(who)}"
            case p.Coin():
                return self.toss(effect)
            case p.If(then=then, otherwise=otherwise):
                return f"{self.condition(effect)}, {self.either(then, otherwise)}"
        return _FIXED[p.word_for(effect)]

    def toss(self, coin: p.Coin) -> str:
        if coin.one_in == 2 and coin.heads and coin.tails:
            return f"even odds: {self.together(coin.heads)}, or {self.together(coin.tails)}"
        times = pluralize(1 if coin.heads else coin.one_in - 1, "time")
        often = "half the time" if coin.one_in == 2 else f"{times} in {coin.one_in}"
        return f"{often}, {self.either(coin.heads, coin.tails)}"

    def either(self, then: p.Effects, otherwise: p.Effects) -> str:
        return "; otherwise, ".join(self.together(one) for one in (then, otherwise) if one)

    def condition(self, effect: p.If) -> str:
        word = "if" if effect.then else "unless"
        if effect.check in ("live", "blank"):
            return f"show everyone the next shell: {word} it is {effect.check}"
        if effect.check == "sawn":
            return f"{word} the barrel is sawn"
        verb = "are" if effect.who == "me" else "is"
        return f"{word} {self.player(effect.who)} {verb} {_STATES[effect.check]}"


def _some(count: int, noun: str) -> str:
    return f"a {noun}" if count == 1 else f"{count} {noun}s"


def help_of(card: p.Card, pack: p.ShotgunPack) -> str:
    now, later = {
        "my_turn": (("another player", "that player"), "your target"),
        "aimed_at": (("the shooter", "the shooter"), "the shooter"),
        "either": (("a rival (or the shooter)", "that player"), "your target (or the shooter)"),
    }[card.when]
    writer = _Writer(pack, card, now)
    clauses = [writer.clause(effect) for effect in card.effects]
    writer.rivals = later, later
    for shell, effects in ("live", card.after_live), ("blank", card.after_blank):
        if effects:
            clauses.append(f"if {writer.shot} is {shell}, {writer.together(effects)}")
    first, *rest = clauses or ["it does nothing"]
    return " ".join(f"{one[0].upper()}{one[1:]}." for one in (_OPENINGS[card.when] + first, *rest))


def cost_of(card: p.Card) -> str:
    if card.when == "aimed_at":
        return "off-turn"
    return pluralize(card.actions, "action") + (", or off-turn" if card.when == "either" else "")


def icon_of(card: p.Card) -> str:
    if card.icon != "auto":
        return card.icon
    match card.every_effect():
        case []:
            return "crate"
        case [p.Peek(at="random" | "last"), *_]:
            return "burner-phone"
        case [p.Hurt(), *_] if card.when == "aimed_at":
            return "grab-the-barrel"
        case [p.If(), effect, *_] | [effect, *_]:
            word = p.word_for(effect)
    return next(icon for icon, words in _ICONS.items() if word in words)


def faces(rules: Rules) -> list[Face]:
    pack, found = p.PACKS.of(rules), []
    for name, card in pack.cards.items():
        # The rules page has no corner of a card to print these in.
        actions = pluralize(card.actions, "action") if card.actions else "no action"
        cost = f" Takes {actions}{' on your turn' if card.when == 'either' else ''}."
        players = f" For {card.min_players} or more players." if card.min_players > 2 else ""
        help = help_of(card, pack) + ("" if card.when == "aimed_at" else cost) + players
        found.append(Face("cards", name, help, icon_of(card), card.copies, card.note))
    return found


def glossary(rules: Rules) -> dict[str, object]:
    pack = p.PACKS.of(rules)
    items = {
        name: {
            "help": help_of(card, pack),
            "note": card.note,
            "icon": icon_of(card),
            "copies": card.copies,
            "min_players": card.min_players,
            "actions": 0 if card.when == "aimed_at" else card.actions,
            "aimed": is_aimed(card),
            "on_turn": card.when != "aimed_at",
            "off_turn": card.when != "my_turn",
        }
        for name, card in pack.cards.items()
    }
    return {"items": items}
