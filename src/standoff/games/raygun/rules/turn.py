# Hot: mypyc may compile this module, so it must define no Struct.
"""A round, up to the moment of firing: deal, pick, ante, aim, last chance."""

from typing import Final

from standoff.engine.chance import Chance
from standoff.engine.model import Move, Seat
from standoff.engine.piles import distinct
from standoff.engine.state import NOBODY, Step
from standoff.engine.wording import join_words, pluralize
from standoff.games.raygun.model import events
from standoff.games.raygun.model.armoury import armoury_of
from standoff.games.raygun.model.constants import TAUNTS_A_ROUND
from standoff.games.raygun.model.house_rules import Rules
from standoff.games.raygun.model.moves import (
    AIMS,
    FOLD,
    READY,
    STAY,
    TAUNTS,
    Aim,
    Pick,
    Taunt,
)
from standoff.games.raygun.model.state import Raygun
from standoff.games.raygun.rules.showdown import fire, pay_out
from standoff.games.raygun.rules.simultaneous import Sealed, Simultaneous

_ALREADY_PICKED: Final = "You have picked your weapon for this round."
_NO_ABILITY: Final = "No ability has been announced."


def start(rules: Rules, names: tuple[str, ...], chance: Chance) -> Raygun:
    game = Raygun(rules, armoury_of(rules), names, chance)
    game.push(_DEAL)
    return game


class Deal(Step[Raygun]):
    def resolve(self, game: Raygun) -> None:
        game.round += 1
        game.tell(events.RoundBegan, game.round, game.dealer)
        if game.decisions >= game.rules.overtime * len(game.names):
            game.overtime = True
            game.tell(events.Overtime)
        if game.rules.folders_share and not game.folders_share():
            game.tell(events.Standstill, game.standstills)
        cards, each = game.armoury.deck, game.rules.cards_dealt
        deck = game.shuffled("deck", list(cards))
        for at, seat in enumerate(game.order):
            game.offers[seat] = tuple(deck[at * each : (at + 1) * each])
            if game.draws is not None:
                game.note_draws(seat, list(game.offers[seat]))
            if game.log is not None:
                game.confide((seat,), events.Dealt(seat, game.offers[seat]))
        game.asked = game.order
        game.push(_PICKING)


class Picking(Simultaneous):
    """Everyone keeps one weapon, in secret. Then they ante."""

    def options(self, game: Raygun, seat: Seat) -> list[Move]:
        guns = game.armoury.guns
        return [guns[weapon].pick for weapon in distinct(list(game.offers[seat]))]

    def refusal(self, game: Raygun, seat: Seat, move: Move) -> str | None:
        offer = join_words(dict.fromkeys(game.offers[seat]), "or")
        if not isinstance(move, Pick):
            return f"A new round has begun. First pick a weapon: {offer}."
        if move.weapon not in game.offers[seat]:
            return f"You were not dealt {move.weapon}. Pick {offer}."
        return None

    def why_not_awaited(self, game: Raygun, seat: Seat) -> str:
        return "You have already picked"

    def answer(self, game: Raygun, seat: Seat, move: Move) -> None:
        assert isinstance(move, Pick)
        game.weapons[seat] = move.weapon
        game.seal(seat, move)
        game.steps.append(self)

    def resolve(self, game: Raygun) -> None:
        if game.round == 1:
            game.first_weapons = tuple(game.weapons)
        for seat in game.order:
            game.crystals[seat] -= 1
        game.pot += len(game.order)
        game.tell(events.Anted, game.order, game.pot)
        game.asked = game.order
        _face_off(game, game.order)
        game.push(_AIMING)


class Aiming(Simultaneous):
    """Open and simultaneous. A seat stays awaited until it is ready or folds."""

    def options(self, game: Raygun, seat: Seat) -> list[Move]:
        target, folded = game.targets[seat], game.folded
        moves: list[Move] = [] if target is None else [READY]
        if target is None or game.re_aims[seat] < game.rules.re_aims:
            for other in game.ring.others[seat]:
                if other != target and not folded[other]:
                    moves.append(AIMS[other])
        if len(game.taunts[seat]) < TAUNTS_A_ROUND:
            moves += TAUNTS
        moves.append(FOLD)
        return moves

    def refusal(self, game: Raygun, seat: Seat, move: Move) -> str | None:
        if isinstance(move, Aim):
            return _target_refusal(game, seat, move.target)
        if isinstance(move, Taunt):
            if len(game.taunts[seat]) < TAUNTS_A_ROUND:
                return None
            return f"You have used your {pluralize(TAUNTS_A_ROUND, 'taunt')} for this round."
        if move == READY:
            return "Aim at someone before you say ready." if game.targets[seat] is None else None
        if move == FOLD:
            return None
        if move == STAY:
            return 'Targets are not locked yet. Say "ready" when your aim is final.'
        return _ALREADY_PICKED if isinstance(move, Pick) else _NO_ABILITY

    def why_not_awaited(self, game: Raygun, seat: Seat) -> str:
        return "You have folded" if game.folded[seat] else "You are ready, so your aim is final"

    def answer(self, game: Raygun, seat: Seat, move: Move) -> None:
        game.steps.append(self)
        game.moves[seat] += 1
        if type(move) is Aim:
            switched = game.targets[seat] is not None
            if switched:
                game.re_aims[seat] += 1
            game.targets[seat] = move.target
            if game.log is not None:
                game.tell(events.Aimed, seat, move.target, switched)
            _queue(game, game.asked)
        elif type(move) is Taunt:
            game.taunts[seat] += (move.line,)
            if game.log is not None:
                game.tell(events.Taunted, seat, move.line)
            _queue(game, game.asked)
        elif move == READY:
            game.stop_awaiting(seat)
            game.tell(events.Readied, seat)
        else:
            _fold_openly(game, seat)

    def resolve(self, game: Raygun) -> None:
        stayers = game.stayers()
        game.push(_PAYOUT)
        if len(stayers) < 2:
            fire(game, stayers)
        else:
            game.tell(events.Locked)
            game.asked = stayers
            game.push(_LAST_CHANCE)


def _target_refusal(game: Raygun, seat: Seat, target: Seat) -> str | None:
    name = game.names[target]
    if target == seat:
        return "You cannot aim at yourself."
    if target not in game.order:
        return f"{name} is out of the game."
    if game.folded[target]:
        return f"{name} has folded, and cannot be aimed at."
    if target == game.targets[seat]:
        return f"You are already aiming at {name}."
    if game.targets[seat] is not None and game.re_aims[seat] >= game.rules.re_aims:
        return f"You have no re-aims left: this table allows {game.rules.re_aims} a round."
    return None


def _queue(game: Raygun, seats: tuple[Seat, ...]) -> None:
    """Awaits these seats: those with the fewest moves first, and then from the dealer's left.

    Programs always move the first seat awaited, so any other order would make it commit first.
    """
    queue = [seat for seat in game.order if seat in seats]
    queue.sort(key=game.moves.__getitem__)
    game.asked = tuple(queue)


def _fold_openly(game: Raygun, seat: Seat) -> None:
    game.folded[seat] = True
    game.targets[seat] = None
    game.tell(events.Folded, seat)
    stayers = game.stayers()
    asked: list[Seat] = []
    for other in stayers:
        if game.targets[other] == seat:
            game.targets[other] = None
            asked.append(other)
        elif other in game.asked:
            asked.append(other)
    if len(stayers) < 2:
        game.asked = NOBODY
    else:
        _queue(game, tuple(asked))
        _face_off(game, stayers)


def _face_off(game: Raygun, stayers: tuple[Seat, ...]) -> None:
    """The last two can only aim at each other, so they are not asked to."""
    if len(stayers) == 2:
        for seat, target in (stayers, stayers[::-1]):
            if game.targets[seat] is None:
                game.targets[seat] = target
                game.tell(events.Aimed, seat, target, False)


class LastChance(Sealed):
    """Targets are locked. Each stays or folds in secret, and the answers are shown together."""

    def options(self, game: Raygun, seat: Seat) -> list[Move]:
        return [STAY, FOLD]

    def refusal(self, game: Raygun, seat: Seat, move: Move) -> str | None:
        if move in (STAY, FOLD):
            return None
        if isinstance(move, Aim | Taunt) or move == READY:
            return "Targets are locked. You can only stay or fold."
        return f"{_ALREADY_PICKED if isinstance(move, Pick) else _NO_ABILITY} Stay or fold."

    def resolve(self, game: Raygun) -> None:
        answers = game.reveal_answers()
        folders = tuple([seat for seat in game.order if answers[seat] == FOLD.word])
        for seat in folders:
            game.folded[seat] = True
            game.targets[seat] = None
        stayers = game.stayers()
        game.tell(events.LastChanceAnswered, stayers, folders)
        fire(game, stayers)


class Payout(Step[Raygun]):
    def resolve(self, game: Raygun) -> None:
        pay_out(game)
        if game.result is None:
            game.push(_DEAL)


_DEAL: Final = Deal()
_PICKING: Final = Picking()
_AIMING: Final = Aiming()
_LAST_CHANCE: Final = LastChance()
_PAYOUT: Final = Payout()
