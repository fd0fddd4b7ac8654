# Hot: mypyc may compile this module, so it must define no Struct.
"""The start of a game, and the deal and knock-outs that begin and end each round."""

from typing import Final

from standoff.engine.chance import Chance
from standoff.engine.model import Result
from standoff.engine.ring import ring_of
from standoff.engine.state import Step
from standoff.games.outlaws.model import events
from standoff.games.outlaws.model.box import box_of
from standoff.games.outlaws.model.data import IN, OUT, PLACES, POKER_DECK
from standoff.games.outlaws.model.hands import rank_of
from standoff.games.outlaws.model.house_rules import Rules, ante_after
from standoff.games.outlaws.model.state import Gang, Outlaw, Outlaws
from standoff.games.outlaws.rules.betting import OpenBetting
from standoff.games.outlaws.rules.duels import Manhunt
from standoff.games.outlaws.rules.holdups import Holdup
from standoff.games.outlaws.rules.money import MoveMoney
from standoff.games.outlaws.rules.showdown import Showdown


def start(rules: Rules, names: tuple[str, ...], chance: Chance) -> Outlaws:
    game = Outlaws(rules, box_of(rules), names, chance, [], ring_of(tuple(range(len(names)))))
    game.push(SetUp())
    return game


class SetUp(Step[Outlaws]):
    """Deals the gangs, and rolls for the first dealer. It is over before anyone is asked."""

    def resolve(self, game: Outlaws) -> None:
        money = game.rules.money
        for seat in game.ring.seats:
            entries = game.deal("gangs", game.box.gang_entries[seat], len(PLACES))
            game.note_draws(seat, entries)
            cards = [game.box.entries[entry] for entry in entries]
            game.gangs.append(Gang([Outlaw(card, money) for card in cards], PLACES[-1]))
            if game.log is not None:
                speeds = tuple([card.speed for card in cards])
                names = tuple([card.name for card in cards])
                game.confide((seat,), events.GangDealt(seat, speeds, names if any(names) else ()))
        seats = game.ring.seats
        while len(seats) > 1:
            dice = game.dice(len(seats))
            game.tell(events.DealerRolled, seats, dice)
            highest = max(dice)
            seats = tuple([seat for at, seat in enumerate(seats) if dice[at] == highest])
        game.dealer = seats[0]
        game.push(Deal())


class Deal(Step[Outlaws]):
    """Takes the antes, deals the cards, and lays out the rest of the round."""

    def resolve(self, game: Outlaws) -> None:
        game.round += 1
        game.tell(events.RoundBegan, game.dealer, game.round, game.ante)
        if game.decisions >= game.rules.overtime * len(game.names):
            game.overtime = True
            game.tell(events.Overtime)
        for gang in game.gangs:
            gang.hand, gang.status, gang.mirror = (), OUT, None
        order = game.betting_order()
        cards = game.deal("poker", POKER_DECK, 2 * len(order) + 1)
        for at, seat in enumerate(order):
            gang = game.gangs[seat]
            gang.outlaws[gang.marker].money -= game.ante
            gang.hand, gang.status = (cards[2 * at], cards[2 * at + 1]), IN
            if game.log is not None:
                game.confide((seat,), events.Dealt(seat, gang.hand))
        game.antes = game.ante * len(order)
        game.flop = flop = cards[-1]
        game.tell(events.Flopped, flop)

        game.steps += _AFTER_THE_SHERIFFS
        # Backwards, since the step pushed last comes first.
        rank = rank_of(flop)
        for seat in reversed(order):
            outlaws = game.gangs[seat].outlaws
            for place in range(2, -1, -1):
                for wanted in outlaws[place].wanted:
                    if wanted == rank:
                        game.push(Manhunt(seat, place, rank))


class EndRound(Step[Outlaws]):
    """Knock-outs, and then the markers, the dealer and the money move."""

    def resolve(self, game: Outlaws) -> None:
        # Moving money cannot change what a gang has in all, so the poor need not be asked first.
        game.knock_out_the_poor()
        if game.result is not None:
            return
        if game.overtime:
            game.end(Result(game.richest()))
            return
        for seat in game.ring.seats:
            gang = game.gangs[seat]
            marker = gang.marker - 1  # below 0, it counts from the right
            while not gang.outlaws[marker].alive:
                marker -= 1
            gang.marker = PLACES[marker]
        game.dealer = game.ring.after(game.dealer)
        if knock_outs := len(game.gangs) - len(game.ring.seats):
            game.ante = ante_after(game.rules, knock_outs)
        game.steps += _NEXT_ROUND


# In stack order: the last runs first.
_AFTER_THE_SHERIFFS: Final = [EndRound(), Holdup(), Showdown(), OpenBetting()]
_NEXT_ROUND: Final = [Deal(), MoveMoney()]
