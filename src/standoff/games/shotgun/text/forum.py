"""How shotgun is played in a forum thread: its wording and its standing orders."""

import re
from dataclasses import replace

from standoff.forum.dialect import Dialect, StandingOrder
from standoff.forum.orders import plain_order
from standoff.games.shotgun.model.house_rules import Rules
from standoff.games.shotgun.model.pack import PACKS
from standoff.games.shotgun.model.pieces import Item
from standoff.games.shotgun.model.wording import wordings
from standoff.games.shotgun.text.spelling import ItemNames, item_names

_TAKE = StandingOrder(
    "shot", "always take the shot", r"always take (?:shots?|hits?)", ("take the shot",)
)
_KEEP = StandingOrder(
    "full_hand",
    "always keep a full hand",
    r"always (?:keep (?:full )?hand|skip(?: draws?)?)|never discard",
    ("skip draw",),
)


def _order_to_play(name: Item, wording: str, items: ItemNames) -> StandingOrder:
    words = [word for word in name.split() if items.named(word) == name]
    spellings = filter(None, map(plain_order, (name, *items.cards[name].also, *words)))
    verb = "(?:(?:play|use|wear) )"
    if plain_order(wording) == plain_order(f"always {name}"):
        verb += "?"  # the name is a verb itself
    said = f"always {verb}(?:{'|'.join(map(re.escape, spellings)) or '(?!)'})s?"
    pattern = f"{re.escape(plain_order(wording))}|{said}"
    return StandingOrder("shot", wording, pattern, (f"play {name}\n", "take the shot"))


def _with_pack(rules: Rules) -> Dialect:
    items = item_names(rules)
    whole = items.spellings.pattern()
    # A name of two words is known by its second.
    pairs = [(name, name.split()[1]) for name in items.in_play if name.count(" ") == 1]
    short = [re.escape(word) for name, word in pairs if items.named(word) == name]
    own = wordings(PACKS.of(rules), "standing_order")
    orders = [
        _order_to_play(name, own.get(name, f"always play {name}"), items)
        for name, card in items.cards.items()
        if card.when != "my_turn"
    ]
    return replace(
        DIALECT,
        cards=tuple(items.spellings.names),
        nouns=rf"(?:{'|'.join([whole, *short])})(?: (?:on|at) .+)?",
        rewrites=(*DIALECT.rewrites, (rf"^(\w+) (?:my |the )?([2-9]) ({whole})s?$", r"\1 \3 x\2")),
        orders=(_TAKE, *orders, _KEEP),
    )


DIALECT = Dialect(
    with_pack=_with_pack,
    verbs="fire shoot aim point play use drink smoke take wear discard drop skip keep pass "
    "decline cuff handcuff steal rob grab saw put turn",
    rewrites=(
        (r"^(?:fire|shoot|aim|point|turn) (?:the (?:shot)?gun|it) (?:at|on) ", "fire at "),
        (r"^put (?:on )?(.+?)(?: on)?$", r"play \1"),
        (r"^drop ", "discard "),
    ),
    joins=(
        (
            r"(\b(?:aim|point)\w* [^,.;]{1,60}?)"
            r",? and (?:fire|shoot|pull the trigger)(?=[.!]|$)",
            r"\1",
        ),
    ),
    exclamations=("shoot me", "saw it"),
    sealed=frozenset(),
    orders=(_TAKE, _KEEP),
)
