# Hot: mypyc may compile this module, so it must define no Struct.
"""Moving money inside a gang, between rounds."""

from standoff.engine.model import Amount, Blank, Move, Seat
from standoff.engine.state import NOBODY, ONLY, Question
from standoff.games.outlaws.model.data import LETTERS, PLACES, STAKE, Place
from standoff.games.outlaws.model.events import MoneyMoved, Ready
from standoff.games.outlaws.model.moves import KEEP, TOP_UP, Keep, Split, TopUp
from standoff.games.outlaws.model.state import Gang, Outlaws


def topped_up(amounts: tuple[int, ...], marker: Place) -> tuple[int, ...]:
    """Brings the marked Outlaw up to the stake, taking from the richest first."""
    if amounts[marker] >= STAKE:
        return amounts
    after = list(amounts)
    first, second = [place for place in PLACES if place != marker]
    for place in (first, second) if amounts[first] >= amounts[second] else (second, first):
        taken = min(after[place], STAKE - after[marker])
        after[place] -= taken
        after[marker] += taken
    return tuple(after)


def has_a_choice(gang: Gang) -> bool:
    a, b, c = gang.outlaws
    return a.alive + b.alive + c.alive > 1 and a.money + b.money + c.money > STAKE


def _add_sample_splits(moves: list[Move], gang: Gang) -> None:
    """Sample splits, each with all that is spare on one Outlaw."""
    spare, marker = gang.money() - STAKE, gang.marker
    a, b, c = STAKE * (marker == 0), STAKE * (marker == 1), STAKE * (marker == 2)
    first, second, third = gang.outlaws
    if first.alive:
        moves.append(Split((a + spare, b, c)))
    if second.alive:
        moves.append(Split((a, b + spare, c)))
    if third.alive:
        moves.append(Split((a, b, c + spare)))


def split_refusal(gang: Gang, amounts: tuple[int, ...]) -> str | None:
    total, marked = gang.money(), LETTERS[gang.marker]
    span = f"Split ${total}, with ${STAKE} up to ${total} on {marked}."
    for place, outlaw in enumerate(gang.outlaws):
        if amounts[place] < 0:
            return f"No Outlaw can hold less than $0. {span}"
        if amounts[place] and not outlaw.alive:
            return f"Your {LETTERS[place]} is dead, and holds no money. {span}"
    if sum(amounts) != total:
        return f"That adds up to ${sum(amounts)}, and money only moves inside a gang. {span}"
    if amounts[gang.marker] < STAKE:
        return f"The marked Outlaw needs ${STAKE} to be dealt in. {span}"
    return None


class MoveMoney(Question[Outlaws]):
    """Every gang with a choice confirms a split at once. None takes effect until all have."""

    def awaited(self, game: Outlaws) -> tuple[Seat, ...]:
        seats: tuple[Seat, ...] = NOBODY
        for seat in game.ring.seats:
            gang = game.gangs[seat]
            if gang.plan is None and has_a_choice(gang):
                seats += ONLY[seat]
        return seats

    def options(self, game: Outlaws, seat: Seat) -> list[Move]:
        gang = game.gangs[seat]
        moves: list[Move] = [KEEP if gang.marked().money >= STAKE else TOP_UP]
        _add_sample_splits(moves, gang)
        return moves

    def blanks(self, game: Outlaws, seat: Seat) -> list[Blank]:
        gang = game.gangs[seat]
        places = " ".join(["{}" if outlaw.alive else "0" for outlaw in gang.outlaws])
        return [Amount(f"split {places}", 0, gang.money())]

    def refusal(self, game: Outlaws, seat: Seat, move: Move) -> str | None:
        gang = game.gangs[seat]
        if isinstance(move, Split):
            return split_refusal(gang, move.amounts)
        if isinstance(move, Keep):
            return split_refusal(gang, gang.amounts())
        if isinstance(move, TopUp):
            short = gang.marked().money < STAKE
            return None if short else f"Your marked Outlaw already has ${STAKE}: keep, or split."
        easiest = "top up the marked Outlaw" if gang.marked().money < STAKE else "keep it as it is"
        return f"It is time to move money: {easiest}, or split it."

    def why_not_asked(self, game: Outlaws, seat: Seat) -> str:
        if game.gangs[seat].plan is None:
            return "You have no money to move"
        return "You have already confirmed"

    def answer(self, game: Outlaws, seat: Seat, move: Move) -> None:
        gang = game.gangs[seat]
        gang.plan = move.amounts if type(move) is Split else topped_up(gang.amounts(), gang.marker)
        if game.log is not None:
            game.tell(Ready, seat)
        game.push(self)

    def resolve(self, game: Outlaws) -> None:
        for seat in game.ring.seats:
            gang = game.gangs[seat]
            before = gang.amounts()
            plan, gang.plan = gang.plan or topped_up(before, gang.marker), None
            if plan != before:
                for place, outlaw in enumerate(gang.outlaws):
                    outlaw.money = plan[place]
                if game.log is not None:
                    held = [outlaw.money if outlaw.alive else None for outlaw in gang.outlaws]
                    game.tell(MoneyMoved, seat, tuple(held))
