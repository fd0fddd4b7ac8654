# Hot: mypyc may compile this module, so it must define no Struct.
"""What items do. No effect asks a question or sets off a card, so each is done in one go."""

from typing import Final

from standoff.engine.model import Seat
from standoff.games.shotgun.model.catalog import Card, Effect
from standoff.games.shotgun.model.events import (
    Added,
    Changed,
    Dropped,
    Ejected,
    Fizzled,
    Looked,
    Peeked,
    Played,
    Recovered,
    Shown,
    Spied,
    Stole,
    Swapped,
)
from standoff.games.shotgun.model.magazine import Magazine
from standoff.games.shotgun.model.pieces import CUFFED, FREE, MOST_BOOST, MOST_PEEKS
from standoff.games.shotgun.model.shells import acts_live, advanced
from standoff.games.shotgun.model.state import Shotgun
from standoff.games.shotgun.rules.legality import affected, is_so, latest_discard


class Use:
    """One playing of a card, and what it has done to the turn."""

    def __init__(self, card: Card, seat: Seat, rival: Seat) -> None:
        self.card: Final = card
        self.seat: Final = seat
        self.rival: Final = rival
        self.is_told = False  # whether the card's own line says all that it does
        self.actions = 0
        self.ends_turn = False
        self.aim = seat  # where a shot at this seat now goes


def play_item(game: Shotgun, card: Card, seat: Seat, rival: Seat, target: Seat | None) -> Use:
    """`target` is the rival, if the move named one."""
    game.discard(seat, card.name)
    use, log = Use(card, seat, rival), game.log
    if log is None:
        _carry_out(game, use, card.effects)
        return use
    is_worded = card.aimed == (target is not None)
    use.is_told = is_worded and card.says_it_all
    game.tell(Played, seat, card.name, target, card.says if is_worded else "")
    before = len(log)
    _carry_out(game, use, card.effects)
    if len(log) == before and not (use.is_told or card.waits):
        game.tell(Fizzled)
    return use


def after_shot(game: Shotgun, card: Card, seat: Seat, rival: Seat, live: bool) -> None:
    _carry_out(game, Use(card, seat, rival), card.after_live if live else card.after_blank)


def _carry_out(game: Shotgun, use: Use, effects: list[Effect]) -> None:
    """A card is finished even if its player dies, so the last two may die together."""
    for effect in effects:
        if effect.is_on_shells:
            if game.keep_loaded():
                _on_shells(game, use, effect)
        elif effect.is_branch:
            _carry_out(game, use, _branch(game, use, effect))
        elif effect.who:
            for player in affected(game, effect.who, use.seat, use.rival):
                _on_player(game, use, effect, player)
        else:
            _on_turn(game, use, effect)


def _announce(game: Shotgun, use: Use, effect: Effect, player: Seat) -> None:
    if game.log is not None and not use.is_told:
        game.tell(Changed, player, effect.do, effect.amount)


def _branch(game: Shotgun, use: Use, effect: Effect) -> list[Effect]:
    if not effect.check:
        # Stored games count their tosses under this purpose.
        holds = game.roll("medicine", effect.one_in) == 0
    elif not effect.checks_shell:
        holds = is_so(game, effect, use.seat, use.rival, 0)
    elif game.keep_loaded():
        # What follows would give the shell away, so everyone is shown it.
        _show(game, 0)
        live = acts_live(game.magazine.next_shell(), game.magazine.inverted)
        holds = live == (effect.check == "live")
    else:
        return []
    return effect.then if holds else effect.otherwise


def _on_turn(game: Shotgun, use: Use, effect: Effect) -> None:
    do = effect.do
    if do == "saw":
        game.sawn = True
    elif do == "shield":
        game.boost = max(game.boost - effect.amount, -MOST_BOOST)
    elif do == "reverse":
        game.direction = -game.direction
    elif do == "boost":
        game.boost = min(game.boost + effect.amount, MOST_BOOST)
    elif do == "actions":
        use.actions += effect.amount
    elif do == "end_turn":
        use.ends_turn = True
    else:
        _recover(game, use)
        return
    _announce(game, use, effect, use.seat)


# Shells


def _on_shells(game: Shotgun, use: Use, effect: Effect) -> None:
    do, magazine = effect.do, game.magazine
    if do == "peek":
        if game.health[use.seat]:
            _peek(game, use, effect)
    elif do == "eject":
        for _ in range(effect.amount):
            game.tell(Ejected, use.seat, game.magazine.next_shell())
            game.magazine = advanced(game.magazine)
            game.keep_loaded()
    elif do == "invert":
        game.magazine = magazine.flipped()
        _announce(game, use, effect, use.seat)
    elif do == "show":
        for place in _places(game, effect):
            _show(game, place)
    elif do == "add":
        for _ in range(min(effect.amount, game.spare_shells())):
            _add(game, use.seat, effect)
    elif do == "bury":
        game.magazine = magazine.buried()
        _announce(game, use, effect, use.seat)
    elif do == "shuffle":
        rest = game.shuffled("shuffle", list(magazine.shells[magazine.spent :]))
        game.magazine = Magazine((*magazine.shells[: magazine.spent], *rest), magazine.spent)
        _announce(game, use, effect, use.seat)
    else:
        game.load()


def _places(game: Shotgun, effect: Effect) -> list[int]:
    """The shells to look at, counting the next as 0."""
    left = game.magazine.left()
    if effect.at == "random":
        # Stored games count these under this purpose.
        return [1 + game.roll("phone", left - 1) for _ in range(min(effect.amount, left - 1))]
    count = min(effect.amount, left)
    first = 0 if effect.at == "next" else left - count
    return [first + number for number in range(count)]


def _peek(game: Shotgun, use: Use, effect: Effect) -> None:
    seat, places = use.seat, _places(game, effect)
    if not places or len(game.magazine.peeks) + len(places) > MOST_PEEKS:
        return
    if game.log is not None and not use.is_told:
        game.tell(Looked, seat, effect.at, len(places))
    for place in places:
        magazine = game.magazine = game.magazine.shown_to(seat, place, effect.at == "random")
        if game.log is not None:
            shell = magazine.shells[magazine.spent + place]
            game.confide((seat,), Peeked(seat, place, shell, magazine.inverted and place == 0))


def _show(game: Shotgun, place: int) -> None:
    magazine = game.magazine = game.magazine.shown_to_all(place)
    shell = magazine.shells[magazine.spent + place]
    game.tell(Shown, place, shell, magazine.inverted and place == 0)


def _add(game: Shotgun, seat: Seat, effect: Effect) -> None:
    left = game.magazine.left()
    if effect.at == "random":
        place = game.roll("spare shell", left + 1)
    else:
        place = 0 if effect.at == "next" else left
    game.magazine = game.magazine.with_spare(effect.shell, place)
    game.tell(Added, seat, place, effect.shell)


# Players and their cards


def _on_player(game: Shotgun, use: Use, effect: Effect, player: Seat) -> None:
    do, amount = effect.do, effect.amount
    if do == "heal":
        game.heal(player, amount)
    elif do == "hurt":
        game.hurt(player, amount)
    elif do == "cuff" or do == "uncuff":
        if game.cuffs[player] == (FREE if do == "cuff" else CUFFED):
            game.cuffs[player] = CUFFED if do == "cuff" else FREE
            _announce(game, use, effect, player)
    elif do == "draw":
        if game.room(player) and (game.deck or game.discards):
            game.draw(player, min(amount, game.room(player)))
    elif do == "discard":
        hand = game.hands[player]
        for _ in range(min(amount, len(hand))):
            item = hand[game.roll("discard", len(hand))]
            game.discard(player, item)
            game.tell(Dropped, player, item)
    elif do == "redirect":
        use.aim = player
        _announce(game, use, effect, player)
    elif game.health[use.seat] == 0:
        return
    elif do == "steal":
        for _ in range(min(min(amount, len(game.hands[player])), game.room(use.seat))):
            _steal(game, use.seat, player)
    elif do == "spy":
        _spy(game, use.seat, player)
    else:
        _swap(game, use.seat, player)


def _steal(game: Shotgun, seat: Seat, target: Seat) -> None:
    hand = game.hands[target]
    # Stored games count their thefts under this purpose.
    item = hand.pop(game.roll("adrenaline", len(hand)))
    game.hands[seat].append(item)
    game.memory.remove_unseen(target, item, seat)
    game.memory.learn(target, seat, [item])
    if game.log is not None:
        game.confide((seat, target), Stole(seat, target, item), Stole(seat, target, None))


def _spy(game: Shotgun, seat: Seat, target: Seat) -> None:
    news = game.hands[target].copy()
    for item in game.memory.recall(seat, target):
        news.remove(item)
    game.memory.learn(seat, target, news)
    if game.log is not None:
        seen = Spied(seat, target, game.recall(seat, target))
        game.confide((seat, target), seen, Spied(seat, target, None))


def _swap(game: Shotgun, seat: Seat, target: Seat) -> None:
    given = game.catalog.in_order(tuple(game.hands[seat]))
    taken = game.catalog.in_order(tuple(game.hands[target]))
    game.hands[seat], game.hands[target] = list(taken), list(given)
    game.memory.trade(seat, target, list(given), list(taken))
    if game.log is not None:
        seen = Swapped(seat, target, given, taken)
        game.confide((seat, target), seen, Swapped(seat, target, None, None))


def _recover(game: Shotgun, use: Use) -> None:
    seat, at = use.seat, latest_discard(game, use.card)
    if at >= 0 and game.health[seat] and game.room(seat):
        item = game.discards.pop(at)
        game.hands[seat].append(item)
        game.memory.all_learn(seat, [item])
        game.tell(Recovered, seat, item)
