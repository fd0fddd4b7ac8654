# Hot: mypyc may compile this module, so it must define no Struct.
"""A turn under poker activation: deal, nominate, and count down from the ace."""

from msgspec.structs import replace

from standoff.engine.model import Move, Seat
from standoff.engine.state import NOBODY, Question, Step
from standoff.games.gunfight.model.cards import ACE, JOKER, VALUE, rank_of, sorted_cards
from standoff.games.gunfight.model.events import FuseShown
from standoff.games.gunfight.model.moves import JOKER_NEXT, Name
from standoff.games.gunfight.model.pieces import IN_FIGHT, LAWMEN, ZOMBIES, Figure
from standoff.games.gunfight.model.state import Gunfight
from standoff.games.gunfight.model.turn_events import (
    Called,
    Dealt,
    JokerRolled,
    Nominated,
    Reshuffled,
)
from standoff.games.gunfight.rules.activation import Activate, activate, bonus_window, place_bonus
from standoff.games.gunfight.rules.dynamite import explode
from standoff.games.gunfight.rules.lull import begin_turn
from standoff.games.gunfight.rules.scenario_events import scenario_event


def new_turn(game: Gunfight) -> None:
    if not begin_turn(game):
        return
    deal(game)
    game.push(Countdown())
    game.push(ShowFuses())
    game.push(FirstNominations())


def due_figures(game: Gunfight, seat: Seat) -> list[Figure]:
    """The seat's figures that have yet to act this turn."""
    return [figure for figure in game.figures if figure.due and figure.side == seat]


def _undecided(game: Gunfight, named: tuple[str, ...]) -> list[tuple[Seat, int]]:
    """The seats that have yet to nominate, and how many figures each can choose from."""
    choices = [0] * len(game.names)
    for figure in game.figures:
        if figure.due:
            choices[figure.side] += -len(game.figures) if figure.name in named else 1
    return [(seat, count) for seat, count in enumerate(choices) if count > 0]


def _nominate(game: Gunfight, figure: Figure) -> None:
    game.nominees += (figure.name,)
    game.tell(Nominated, figure.side, figure.name)


class Nomination(Question[Gunfight]):
    """In the open, one seat at a time. A seat with one figure left is not asked."""

    def awaited(self, game: Gunfight) -> tuple[Seat, ...]:
        for seat, choices in _undecided(game, game.nominees):
            if choices > 1:
                return (seat,)
        return NOBODY

    def resolve(self, game: Gunfight) -> None:
        for seat, _ in _undecided(game, game.nominees):
            _nominate(game, due_figures(game, seat)[0])

    def options(self, game: Gunfight, seat: Seat) -> list[Move]:
        return [Name("nominate", figure.name) for figure in due_figures(game, seat)]

    def refusal(self, game: Gunfight, seat: Seat, move: Move) -> str | None:
        if move in self.options(game, seat):
            return None
        return "Nominate one of your own figures that has yet to act this turn."

    def answer(self, game: Gunfight, seat: Seat, move: Move) -> None:
        assert isinstance(move, Name)
        _nominate(game, game.figure(move.figure))
        game.push(self)


def is_asked_first(game: Gunfight, choices: int) -> bool:
    """Asking all gives the Joker its chance before any card is called, and hides its holder."""
    return choices > (0 if game.rules.joker_pause else 1)


class FirstNominations(Nomination):
    """All at once, and in secret until the last is in."""

    def awaited(self, game: Gunfight) -> tuple[Seat, ...]:
        undecided = _undecided(game, game.sealed)
        return tuple([seat for seat, choices in undecided if is_asked_first(game, choices)])

    def resolve(self, game: Gunfight) -> None:
        for seat in range(len(game.names)):
            due = due_figures(game, seat)
            for figure in due:
                if len(due) == 1 or figure.name in game.sealed:
                    _nominate(game, figure)
        game.sealed = ()

    def answer(self, game: Gunfight, seat: Seat, move: Move) -> None:
        assert isinstance(move, Name)
        game.sealed = tuple(sorted([*game.sealed, move.figure]))
        game.push(self)


class ShowFuses(Step[Gunfight]):
    def resolve(self, game: Gunfight) -> None:
        fuses = game.cards.fuses
        game.charges = tuple([replace(one, fuse=fuses.pop(one.number)) for one in game.charges])
        for charge in game.charges:
            assert charge.fuse is not None
            game.tell(FuseShown, charge.number, charge.fuse)
        _between_activations(game)
        for charge in game.charges:
            if charge.fuse == JOKER:
                explode(game, charge)


def _between_activations(game: Gunfight) -> None:
    game.push(bonus_window(game, None))
    game.push(Nomination())


class Countdown(Step[Gunfight]):
    """Calls the next card. Nobody is asked about the Joker, since waiting would betray it."""

    def resolve(self, game: Gunfight) -> None:
        if _undecided(game, game.nominees):  # a bonus action has taken a nominee out of the fight
            game.push(self)
            game.push(Nomination())
            return
        card, figure = _next_card(game)
        holder = game.cards.joker_holder()
        if holder is not None:
            plan = game.joker_plans[holder]
            if card is None or plan == JOKER_NEXT or (figure is not None and plan == figure.name):
                _play_joker(game, holder)
                return
        if card is None:
            game.push(EndTurn())
            return
        game.push(self)
        _between_activations(game)
        if figure is None:
            game.cards.countdown = rank_of(card)
            explode(game, next(charge for charge in game.charges if charge.fuse == card))
        elif figure.side < 0:
            game.cards.call(game.cards.groups.pop(figure.side))
            game.tell(Called, figure.side, card, None)
            activate_group(game, figure.side)
        else:
            game.cards.play(figure.side, card)
            game.tell(Called, figure.side, card, figure.name)
            game.nominees = tuple([name for name in game.nominees if name != figure.name])
            game.change(figure.name, due=False)
            game.push(Activate(figure.name, True))


def activate_group(game: Gunfight, side: int) -> None:
    """Each acts in turn. The caller offers bonus cards their chance after the last."""
    for place, member in enumerate(reversed(game.gang(side))):
        if place == 0:
            game.push(Activate(member.name, False))
        else:
            activate(game, member.name, False)


def _next_card(game: Gunfight) -> tuple[str | None, Figure | None]:
    """By rank, then class, then suit. A charge has no figure, and comes before any of its rank."""
    cards = game.cards
    entries: list[tuple[str | None, Figure | None]] = [(one.fuse, None) for one in game.charges]
    for name in game.nominees:
        nominee = game.figure(name)
        entries.append((cards.best(nominee.side), nominee))
    for side, group_card in cards.groups.items():
        entries += [(group_card, member) for member in game.gang(side)]
    best: tuple[str | None, Figure | None] = (None, None)
    highest = (0, 0, 0)
    for card, figure in entries:
        if card is not None:
            class_rank = len(game.tables.classes) if figure is None else game.rank(figure.class_)
            if (order := (rank_of(card), class_rank, VALUE[card])) > highest:
                best, highest = (card, figure), order
    return best


def _play_joker(game: Gunfight, seat: Seat) -> None:
    nominee = next((name for name in game.nominees if game.figure(name).side == seat), None)
    game.cards.play(seat, JOKER)
    discard_hands(game)
    game.tell(Called, seat, JOKER, nominee)
    dice = game.dice(2)
    outcome = game.tables.joker[sum(dice) - 2]
    game.tell(JokerRolled, dice, outcome)
    game.push(EndTurn())
    if nominee is not None:
        if outcome == "double":
            activate(game, nominee, False)
        activate(game, nominee, True)
    if outcome == "scenario":
        scenario_event(game)
    elif outcome != "double":
        place_bonus(game, outcome)


class EndTurn(Step[Gunfight]):
    def resolve(self, game: Gunfight) -> None:
        discard_hands(game)  # the card of a group that was wiped out before it came up
        for charge in game.charges:
            if charge.fuse is not None and game.result is None:
                explode(game, charge)
        if game.result is None:
            new_turn(game)


def deal(game: Gunfight) -> None:
    """A card for each figure, and one for each group of newcomers."""
    cards = game.cards
    groups = [side for side in (LAWMEN, ZOMBIES) if game.gang(side)]
    due = [
        figure
        for figure in game.figures
        if figure.side >= 0 and (figure.status in IN_FIGHT or figure.status == "undeployed")
    ]
    if JOKER in cards.played or len(cards.deck) < len(due) + len(groups):
        cards.deck = sorted_cards(cards.deck + cards.played + cards.unplayed)
        cards.played, cards.unplayed = [], []
        game.tell(Reshuffled)
    cards.countdown = ACE
    for side in groups:
        # The same as drawing again after a Joker, and putting it back unseen.
        others = [card for card in cards.deck if card != JOKER]
        card = cards.groups[side] = others[game.roll("deck", len(others))]
        cards.deck.remove(card)
        game.tell(Dealt, side, (card,))
    for figure in due:
        game.change(figure.name, due=True)
        cards.hands[figure.side].append(game.draw())
    for seat, hand in enumerate(cards.hands):
        cards.hands[seat] = sorted_cards(hand)
        if hand and game.log is not None:
            game.confide((seat,), Dealt(seat, tuple(reversed(cards.hands[seat]))))


def discard_hands(game: Gunfight) -> None:
    """Discards every hand, since no card is played after the Joker."""
    cards = game.cards
    for hand in cards.hands:
        cards.unplayed += hand
        hand.clear()
    cards.played += cards.groups.values()
    cards.groups.clear()
    game.nominees = ()
    for figure in game.figures:
        if figure.due:
            game.change(figure.name, due=False)
