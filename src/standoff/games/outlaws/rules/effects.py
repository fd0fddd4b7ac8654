# Hot: mypyc may compile this module, so it must define no Struct.
"""Plays a Reward, and carries out the effects that happen once. None of them sets off another."""

from typing import Final

from standoff.engine.model import Seat
from standoff.games.outlaws.model import data, events
from standoff.games.outlaws.model.box import Action, RewardCard
from standoff.games.outlaws.model.data import Place, Rank
from standoff.games.outlaws.model.state import Outlaws
from standoff.games.outlaws.rules.sides import Side, amount_of, holds

# What only the step that the Reward was played at can do. They are bits, as the moments are.
ESCAPES: Final = 1
BRIBES: Final = 2
MASKS: Final = 4
REROLLS: Final = 8
RIVAL_REROLLS: Final = 16

_BEFORE_A_DUEL: Final = data.HOLDUP | data.HELD_UP


def is_of_use(card: RewardCard, moments: int, me: Side, rival: Side) -> bool:
    """Whether some effect's conditions hold, and the Outlaw can pay what is due."""
    acts, due = False, 0
    for action in card.actions:
        if not action.moments & moments:
            continue
        if holds(action, me, rival):
            acts = True
            if action.do == "pay" and not action.lasts:
                due += amount_of(action, me, rival)
        elif action.lasts and not moments & ~_BEFORE_A_DUEL:
            acts = True  # they may hold once both cards are face up
    return acts and due <= me.money


def lay_down(game: Outlaws, me: Side, moments: int, target: Seat | None = None) -> RewardCard:
    """Shows the side's Reward as played. It goes back to the deck, unless it lasts."""
    assert me.seat is not None
    outlaw = game.outlaw(me.seat, me.outlaw)
    assert outlaw.reward is not None
    card = game.box.rewards[outlaw.reward]
    game.tell(events.RewardPlayed, me.seat, me.outlaw, card.name, target)
    # One that acts when it is bought stays a while too, or buying could go on for ever.
    if (card.lasts_at | data.BOUGHT) & moments:
        outlaw.face = data.PLAYED
    else:
        outlaw.lose_reward()
    return card


def act(
    game: Outlaws,
    actions: tuple[Action, ...],
    moments: int,
    me: Side,
    rival: Side,
    hunted: Rank | None = None,
) -> int:
    """Returns what is left for the step to do. `hunted` is the card that a Sheriff has come for."""
    left = 0
    for action in actions:
        if action.lasts or not action.moments & moments or not holds(action, me, rival):
            continue
        match action.do:
            case "escape":
                left |= ESCAPES
            case "bribe":
                left |= BRIBES
            case "mask":
                left |= MASKS
            case "reroll":
                left |= RIVAL_REROLLS if action.on_rival else REROLLS
            case "draw" | "redraw" | "new_flop" | "see_hand":
                _cheat(game, action, me, rival)
            case _:
                _do(game, action, me, rival, hunted)
    return left


def act_after_duel(game: Outlaws, outcome: str, me: Side, rival: Side) -> None:
    for action in me.card.actions if me.reward is None else me.card.actions + me.reward.actions:
        if action.after == outcome and holds(action, me, rival):
            _do(game, action, me, rival, None)


def _cheat(game: Outlaws, action: Action, me: Side, rival: Side) -> None:
    seat = rival.seat if action.on_rival or action.do == "see_hand" else me.seat
    assert seat is not None and me.seat is not None
    gang = game.gangs[seat]
    if action.do == "see_hand":
        game.gangs[me.seat].mirror = seat
        game.confide((me.seat,), events.Seen(seat, gang.hand))
        return
    deck = game.poker_deck()
    if action.do == "new_flop":
        if deck:
            game.flop = flop = game.draw("flop", deck)
            game.tell(events.FlopChanged, flop)
        return
    size = len(gang.hand)
    wanted = min(action.amount, data.MAX_HAND - size) if action.do == "draw" else size
    drawn = [deck.pop(game.roll("sleeve", len(deck))) for _ in range(min(wanted, len(deck)))]
    gang.hand = gang.hand[0 if action.do == "draw" else len(drawn) :] + tuple(drawn)
    if game.log is not None and gang.status != data.SHOWN:
        if action.do == "redraw":
            game.tell(events.Redrew, seat, len(drawn))
        watchers = [other for other in game.ring.seats if game.gangs[other].mirror == seat]
        game.confide((seat, *watchers), events.Seen(seat, gang.hand))


def _do(game: Outlaws, action: Action, me: Side, rival: Side, hunted: Rank | None) -> None:
    if action.do in ("take", "pay"):
        other, amount = rival if action.on_rival else None, amount_of(action, me, rival)
        if action.do == "take":
            _move_money(game, other, me, amount)
        else:
            _move_money(game, me, other, amount)
        return
    target = rival if action.on_rival or action.do in ("disarm", "expose") else me
    seat, place = target.seat, target.outlaw
    if seat is None or _is_dead(game, target):
        return
    outlaw = game.outlaw(seat, place)
    match action.do:
        case "draw_wanted":
            for _ in range(action.amount):
                draw_wanted(game, seat, place)
        case "pardon":
            _pardon(game, seat, place, action.amount, hunted)
        case "disarm":
            if outlaw.is_armed():
                outlaw.lose_reward()
                game.tell(events.Disarmed, seat, place)
        case "expose":
            reveal(game, seat, place)
            if outlaw.reward is not None and outlaw.face == data.DOWN:
                outlaw.face = data.UP
                game.tell(events.RewardShown, seat, place, outlaw.reward)


def _is_dead(game: Outlaws, side: Side | None) -> bool:
    if side is None or side.seat is None:
        return False
    return not game.outlaw(side.seat, side.outlaw).alive


def _move_money(game: Outlaws, payer: Side | None, payee: Side | None, due: int) -> None:
    """None is the Bank, and so is a Sheriff's purse."""
    seat, place = (None, 0) if payer is None else (payer.seat, payer.outlaw)
    rival, rival_place = (None, 0) if payee is None else (payee.seat, payee.outlaw)
    amount = min(due, game.bank if seat is None else game.outlaw(seat, place).money)
    if not amount or _is_dead(game, payee):
        return
    game.credit(seat, place, -amount)
    game.credit(rival, rival_place, amount)
    game.tell(events.Paid, seat, place, rival, rival_place, amount, amount < due)


def _pardon(game: Outlaws, seat: Seat, place: Place, count: int, hunted: Rank | None) -> None:
    outlaw = game.outlaw(seat, place)
    kept: list[Rank] = []
    gone: list[Rank] = []
    for rank in outlaw.wanted:
        is_needed = rank == hunted and rank not in kept
        (kept if is_needed or len(gone) == count else gone).append(rank)
    if gone:
        outlaw.wanted = tuple(kept)
        game.tell(events.Pardoned, seat, place, tuple(gone))


def draw_wanted(game: Outlaws, seat: Seat, place: Place) -> None:
    outlaw, deck = game.outlaw(seat, place), game.wanted_deck()
    rank = game.draw("wanted", deck) if deck else None
    if rank is not None:
        outlaw.wanted = (*outlaw.wanted, rank)
    game.tell(events.WantedDrawn, seat, place, rank)


def reveal(game: Outlaws, seat: Seat, place: Place) -> None:
    outlaw = game.outlaw(seat, place)
    if not outlaw.revealed:
        outlaw.revealed = True
        game.tell(events.Revealed, seat, place, outlaw.card.speed, outlaw.card.name)


def take_back_reward(game: Outlaws, seat: Seat, place: Place) -> None:
    outlaw = game.outlaw(seat, place)
    if outlaw.face == data.PLAYED:
        outlaw.lose_reward()
