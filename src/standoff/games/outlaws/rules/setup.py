# Hot: mypyc may compile this module, so it must define no Struct.
"""Starts a game: deals the gangs and picks the first dealer."""

from standoff.engine.chance import Chance
from standoff.engine.ring import ring_of
from standoff.engine.state import Step
from standoff.games.outlaws.model.data import PLACES
from standoff.games.outlaws.model.events import DealerRolled, GangDealt
from standoff.games.outlaws.model.house_rules import Rules, gang_speeds
from standoff.games.outlaws.model.state import Gang, Outlaw, Outlaws
from standoff.games.outlaws.rules.turn import Deal


def start(rules: Rules, names: tuple[str, ...], chance: Chance) -> Outlaws:
    game = Outlaws(rules, names, chance, [], ring_of(tuple(range(len(names)))))
    game.push(SetUp())
    return game


class SetUp(Step[Outlaws]):
    """Deals the gangs, and rolls for the first dealer. It is over before anyone is asked."""

    def resolve(self, game: Outlaws) -> None:
        all_speeds, money = gang_speeds(game.rules), game.rules.money
        for seat in game.ring.seats:
            speeds = game.deal("gangs", all_speeds, len(PLACES))
            game.gangs.append(Gang([Outlaw(speed, money) for speed in speeds], PLACES[-1]))
            if game.log is not None:
                game.confide((seat,), GangDealt(seat, tuple(speeds)))
        seats = game.ring.seats
        while len(seats) > 1:
            dice = game.dice(len(seats))
            game.tell(DealerRolled, seats, dice)
            highest = max(dice)
            seats = tuple([seat for at, seat in enumerate(seats) if dice[at] == highest])
        game.dealer = seats[0]
        game.push(Deal())
