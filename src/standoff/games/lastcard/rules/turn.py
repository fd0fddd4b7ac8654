# Hot: mypyc may compile this module, so it must define no Struct.
"""A round: the deal, the turns, and the end."""

from typing import Final

from standoff.engine.chance import Chance
from standoff.engine.memory import Memory
from standoff.engine.model import Move, Result, Seat
from standoff.engine.state import ONLY, Question, Step
from standoff.games.lastcard.model import events
from standoff.games.lastcard.model.house_rules import Rules
from standoff.games.lastcard.model.moves import DRAW, PASS, TAKE, Card, Catch, Draw, Play, Take
from standoff.games.lastcard.model.pack import MAX_PLAYERS
from standoff.games.lastcard.model.position import Position
from standoff.games.lastcard.model.score import Round, leaders, wins
from standoff.games.lastcard.model.state import LastCard
from standoff.games.lastcard.rules import effects, refusals
from standoff.games.lastcard.rules.options import plays

_EMPTY_TABLE: Final = Position(
    [], [], [], [], named=None, clockwise=True, passes=0, past_rounds=(), known=[]
)


def start(rules: Rules, names: tuple[str, ...], chance: Chance) -> LastCard:
    game = LastCard(rules, names, chance, _EMPTY_TABLE)
    game.push(Deal(0))
    return game


class Deal(Step[LastCard]):
    """A new round, in which `seat` goes first."""

    def __init__(self, seat: Seat) -> None:
        self.seat: Final = seat

    def resolve(self, game: LastCard) -> None:
        _deal_cards(game)
        needs_number = game.rules.first_discard == "number"
        while needs_number and _are_special(game, game.piles[self.seat] + game.stock):
            _deal_cards(game)  # there was no number card to turn up
        game.discards = []
        game.memory = Memory.blank(len(game.names))
        game.named, game.clockwise, game.passes = None, True, 0
        for seat, hand in enumerate(game.hands):
            game.note_cards(seat, hand)
        if game.log is not None:
            game.tell(events.RoundBegan, len(game.past_rounds) + 1, self.seat)
            for seat, hand in enumerate(game.hands):
                game.confide((seat,), events.Drew(seat, len(hand), tuple(hand), "deal"))
        flipped = [game.take_from_pile(self.seat)]
        while needs_number and _are_special(game, flipped[-1:]):
            flipped.append(game.take_from_pile(self.seat))
        game.discards = flipped
        game.tell(events.Flipped, self.seat, tuple(flipped))
        game.push(_NEW_TURN[self.seat])


def _are_special(game: LastCard, cards: list[Card]) -> bool:
    return all(game.deck.types[card].rank.is_special for card in cards)


def _deal_cards(game: LastCard) -> None:
    deck = game.shuffled("deck", list(game.deck.cards))
    hand_size: int = game.rules.hand_size
    share = hand_size + game.deck.pile_size
    dealt = share * len(game.names)
    game.hands = [
        game.deck.order.arrange(deck[at : at + hand_size]) for at in range(0, dealt, share)
    ]
    game.piles = [deck[at + hand_size : at + share] for at in range(0, dealt, share)]
    game.stock = deck[dealt:]


class Turn(Question[LastCard]):
    """The player is asked until they play or pass.

    Even a forced draw is a move of its own. Were it made for them, the game would be telling
    everyone what a hand lacks.

    `opened` is whether they have drawn or taken a card, and `taken` is the discard that they took.
    `forgot` has just missed the call, at a table where only the next to act may catch them.
    A player who goes `again` may not take the card that earned it: with two of those,
    they could keep a lone rival from ever moving.
    """

    def __init__(
        self, seat: Seat, opened: bool, taken: Card | None, forgot: Seat | None, again: bool = False
    ) -> None:
        self.seat: Final = seat
        self.opened: Final = opened
        self.taken: Final = taken
        self.forgot: Final = forgot
        self.again: Final = again

    def awaited(self, game: LastCard) -> tuple[Seat, ...]:
        return ONLY[self.seat]

    def options(self, game: LastCard, seat: Seat) -> list[Move]:
        can_draw = game.can_draw(seat)
        if game.owed:
            moves = plays(game, seat, None)
            moves.append(DRAW)
        elif can_draw and not self.opened:
            moves = [] if game.deck.must_draw else plays(game, seat, None)
            moves.append(DRAW)
            if game.can_take() and not self.again:
                moves.append(TAKE)
        else:
            moves = plays(game, seat, self.taken)
            if not moves:
                moves.append(DRAW if can_draw else PASS)
        if self.forgot is not None:
            moves.insert(0, Catch(self.forgot))
        return moves

    def refusal(self, game: LastCard, seat: Seat, move: Move) -> str | None:
        return refusals.turn_refusal(
            game, seat, move, self.opened, self.taken, self.forgot, self.again
        )

    def answer(self, game: LastCard, seat: Seat, move: Move) -> None:
        if type(move) is Play:
            _play(game, seat, move)
        elif type(move) is Draw:
            if game.owed:
                _pay(game, seat)
            else:
                game.draw(seat, 1, "turn")
                game.push(_OPENED_TURN[seat] if self.taken is None else self)
        elif type(move) is Take:
            card = game.take(seat)
            effects.after_taking(game, seat, game.deck.types[card])
            game.push(Turn(seat, True, card, None))
        elif type(move) is Catch:
            _catch(game, seat, move.target)
            game.push(_NEW_TURN[seat])
        else:
            _pass(game, seat)


class MissedCall(Question[LastCard]):
    """All the others are asked at once, so that a quick next player cannot close the chance."""

    def __init__(self, seat: Seat) -> None:
        self.seat: Final = seat

    def awaited(self, game: LastCard) -> tuple[Seat, ...]:
        return game.catchers

    def options(self, game: LastCard, seat: Seat) -> list[Move]:
        return [Catch(self.seat), PASS]

    def refusal(self, game: LastCard, seat: Seat, move: Move) -> str | None:
        return refusals.missed_call_refusal(game, move, self.seat)

    def answer(self, game: LastCard, seat: Seat, move: Move) -> None:
        if type(move) is Catch:
            game.catchers = ()
            _catch(game, seat, self.seat)
        else:
            game.catchers = tuple([other for other in game.catchers if other != seat])
            game.tell(events.LetGo, seat, self.seat)
            game.push(self)


def _catch(game: LastCard, seat: Seat, target: Seat) -> None:
    game.tell(events.Caught, seat, target)
    game.draw(target, game.rules.catch_penalty, "penalty")


_NEW_TURN: Final = [Turn(seat, False, None, None) for seat in range(MAX_PLAYERS)]
_OPENED_TURN: Final = [Turn(seat, True, None, None) for seat in range(MAX_PLAYERS)]


def _play(game: LastCard, seat: Seat, move: Play) -> None:
    following = effects.lay(game, seat, move)
    game.passes = 0
    game.turns += 1
    left = len(game.hands[seat])
    if left == 0:
        _end_round(game, seat)
        return
    forgot = left == 1 and not move.call
    if left == 1 and not forgot:
        game.tell(events.Called, seat)
    if game.turns >= game.deck.turn_limit:
        _end_on_fewest(game, following)
        return
    if following == seat:
        game.push(Turn(seat, False, None, None, True))
    elif forgot and game.rules.catchers == "next":
        game.push(Turn(following, False, None, seat))
    else:
        game.push(_NEW_TURN[following])
    if forgot and game.rules.catchers == "anyone":
        players = len(game.names)
        around = [(following + step) % players for step in range(players)]
        game.catchers = tuple([other for other in around if other != seat])
        game.push(MissedCall(seat))


def _pay(game: LastCard, seat: Seat) -> None:
    """Draws a stacked penalty, which uses up the turn."""
    game.draw(seat, game.owed, "penalty")
    game.owed = 0
    game.tell(events.Skipped, seat)
    _end_turn(game, seat)


def _pass(game: LastCard, seat: Seat) -> None:
    game.tell(events.Passed, seat)
    game.passes += 1
    _end_turn(game, seat)


def _end_turn(game: LastCard, seat: Seat) -> None:
    game.turns += 1
    if game.passes < len(game.names) and game.turns < game.deck.turn_limit:
        game.push(_NEW_TURN[game.after(seat)])
    else:
        _end_on_fewest(game, game.after(seat))


def _end_on_fewest(game: LastCard, following: Seat) -> None:
    """Of those who tie, the first who was to move counts as the last winner."""
    if game.passes < len(game.names):
        game.tell(events.OutOfTurns, game.turns)
    fewest = min([len(hand) for hand in game.hands])
    winner = following
    while len(game.hands[winner]) > fewest:
        winner = game.after(winner)
    _end_round(game, winner)


def _end_round(game: LastCard, winner: Seat) -> None:
    players = len(game.names)
    ended = Round(tuple([len(hand) for hand in game.hands]), game.discards[-1])
    rounds = game.past_rounds = (*game.past_rounds, ended)
    game.turns = game.owed = 0
    if game.log is not None:
        blocked = game.passes == players
        game.tell(events.RoundWon, len(rounds), ended.winners(), blocked, wins(rounds, players))
    if len(rounds) < game.rules.rounds:
        game.push(Deal((winner + 1) % players))
    else:
        game.end(Result(leaders(rounds, players)))
