# Hot: mypyc may compile this module, so it must define no Struct.
"""Carries out the triggers that follow an attack."""

from standoff.games.gunfight.model.events import Did, Healed, PickedUp, TriggerTried
from standoff.games.gunfight.model.pieces import CONSCIOUS, IN_FIGHT, ZOMBIES, Figure
from standoff.games.gunfight.model.state import Gunfight
from standoff.games.gunfight.model.tables import TRIGGERS, Gift
from standoff.games.gunfight.model.turn_events import BonusMoved
from standoff.games.gunfight.rules.gifts import Attack, applies, gifts_of, never
from standoff.games.gunfight.rules.wounds import knock_down, take_hits


def armed(game: Gunfight, figure: Figure, attack: Attack) -> list[tuple[int, Gift]]:
    """Its triggers that fit the attack and are not used up, each with its place among them all."""
    return [
        (place, gift)
        for place, gift in enumerate(gifts_of(game, figure, TRIGGERS))
        if not 0 < gift.times <= figure.triggered.count(place)
        and applies(game, gift, figure, attack)
    ]


def set_off(game: Gunfight, attack: Attack, victim: Figure, is_hit: bool) -> list[str]:
    """Its enemy's triggers, and then the victim's. Returns the names that must test nerve."""
    if TRIGGERS not in game.tables.gifts:
        return []
    striker, is_killed = attack.enemy_of(victim), game.figure(victim.name).status == "dead"
    dealt = ["hit", "kill"] if is_killed else ["hit"] if is_hit else ["miss"]
    nerve_tests: list[str] = []
    for figure, causes in (striker, dealt), (victim, ["is_hit" if is_hit else "is_missed"]):
        for place, gift in armed(game, figure, attack):
            if gift.on in causes:
                subject = attack.enemy_of(figure) if gift.is_on_enemy else figure
                nerve_tests += _try(game, gift, place, figure.name, subject.name)
    return nerve_tests


def _try(game: Gunfight, gift: Gift, place: int, owner: str, subject: str) -> list[str]:
    if not would_change(game, gift, game.figure(subject)):
        return []
    dice = game.dice(1 if gift.needs > 1 else 0)
    works = not dice or dice[0] >= gift.needs
    game.tell(TriggerTried, owner, gift.source, dice, works)
    if works and gift.times:
        game.change(owner, triggered=(*game.figure(owner).triggered, place))
    return _carry_out(game, gift, game.figure(subject)) if works else []


def would_change(game: Gunfight, gift: Gift, figure: Figure) -> bool:
    """A trigger that would do nothing is not rolled for, and not used up."""
    kind = gift.kind
    if kind == "take_hit":
        return figure.status in IN_FIGHT
    if figure.status not in CONSCIOUS:
        return False
    if kind == "knock_down":
        return figure.status == "standing"
    if kind == "test_nerve":
        return game.rules.nerve and figure.side != ZOMBIES and not never(game, figure, "give_up")
    if kind == "empty_gun":
        return figure.weapon is not None and figure.gun == "ready"
    if kind == "recover":
        return figure.shaken
    if kind == "reload":
        return figure.gun == "empty" or (figure.gun == "ready" and figure.shots_fired > 0)
    if kind == "heal":
        return len(figure.wounds) > 0
    is_held = dict(game.bonus).get(_bonus_card(game, figure)) is not None
    return figure.side >= 0 and (kind == "gain" or not is_held)


def _bonus_card(game: Gunfight, figure: Figure) -> str:
    return game.tables.bonus_cards[game.rank(figure.class_)]


def _carry_out(game: Gunfight, gift: Gift, figure: Figure) -> list[str]:
    kind, name = gift.kind, figure.name
    if kind == "take_hit":
        return take_hits(game, name, 1, False)
    if kind == "test_nerve":
        return [name]
    if kind == "knock_down":
        knock_down(game, name)
    elif kind == "empty_gun":
        game.change(name, gun="empty")
        game.tell(Did, name, "run empty")
    elif kind == "recover":
        game.change(name, shaken=False)
        game.tell(Did, name, "recover")
    elif kind == "reload":
        game.change(name, gun="ready", shots_fired=0, loading=0)
        game.tell(Did, name, "reload")
    elif kind == "heal":
        _heal(game, figure, gift.amount)
    elif kind == "gain":
        game.change(name, items=(*figure.items, gift.item))
        game.tell(PickedUp, name, (gift.item,))
    else:
        card = _bonus_card(game, figure)
        game.bonus = (*[held for held in game.bonus if held[0] != card], (card, figure.side))
        game.passing = tuple([seat for seat in game.passing if seat != figure.side])
        game.tell(BonusMoved, "claimed", card, name)
    return []


def _heal(game: Gunfight, figure: Figure, count: int) -> None:
    wounds = list(figure.wounds)
    for wound in sorted(wounds, key=lambda one: (not one.serious, one.effect is None))[:count]:
        wounds.remove(wound)
        game.tell(Healed, figure.name, wound)
    game.change(figure.name, wounds=tuple(wounds))
