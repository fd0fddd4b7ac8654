"""The sentences that cards word themselves."""

import re
from functools import lru_cache

from standoff.engine.packs.library import STANDARD
from standoff.games.shotgun.model.pack import PACKS, ShotgunPack
from standoff.games.shotgun.model.pieces import Item

_GAP = re.compile(r"\{(?:player|target)\}")


def wordings(pack: ShotgunPack, kind: str) -> dict[Item, str]:
    """One key of `says`, by card. A text that came with `like` or a renaming is left out."""
    owners: dict[str, Item] = {}
    for cards in pack.cards, PACKS.load(STANDARD).cards:
        for name, card in cards.items():
            text = getattr(card.says, kind)
            is_named = name.casefold() in _GAP.sub("", text).casefold()
            if is_named and len(name) > len(owners.get(text, "")):
                owners[text] = name
    texts = {name: getattr(card.says, kind) for name, card in pack.cards.items()}
    return {name: text for name, text in texts.items() if owners.get(text) == name}


@lru_cache(maxsize=256)
def _standard(kind: str, item: Item | None) -> str:
    texts = wordings(PACKS.load(STANDARD), kind)
    return next(iter(texts.values())) if item is None else texts.get(item, "")


def as_field(kind: str, wording: str, item: Item | None = None) -> str | None:
    """An event's `says`. The standard pack's wording is left out, as in older stored events."""
    return None if wording == _standard(kind, item) else wording


def filled(
    kind: str, says: str | None, player: str, target: str = "", item: Item | None = None
) -> str:
    """The sentence that an event's `says` gives, if any."""
    names = {"{player}": player, "{target}": target}
    return _GAP.sub(lambda gap: names[gap[0]], _standard(kind, item) if says is None else says)
