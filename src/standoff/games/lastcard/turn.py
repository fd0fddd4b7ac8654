# Hot: mypyc may compile this module, so it must define no Struct.
"""A round: the deal, the turns, what the special cards do, and the end."""

from typing import Final

from standoff.engine.chance import Chance
from standoff.engine.memory import Memory
from standoff.engine.records import Move, Result, Seat
from standoff.engine.state import ONLY, Question, Step
from standoff.games.lastcard import refusals
from standoff.games.lastcard.data import (
    BANDIT,
    MAX_PLAYERS,
    NUMBER,
    OUTLAW,
    RANK,
    REVERSE,
    SWAP,
    Card,
)
from standoff.games.lastcard.events import (
    Called,
    Caught,
    Drew,
    Flipped,
    Passed,
    Played,
    Reversed,
    RoundBegan,
    RoundWon,
    Skipped,
)
from standoff.games.lastcard.house_rules import Rules, pack
from standoff.games.lastcard.moves import DRAW, PASS, TAKE, Catch, Draw, Play, Take
from standoff.games.lastcard.options import plays
from standoff.games.lastcard.score import Round, leaders, wins
from standoff.games.lastcard.state import PILE_SIZE, LastCard


def start(rules: Rules, names: tuple[str, ...], chance: Chance) -> LastCard:
    game = LastCard(rules, names, chance, [], [], [], [], Memory.blank(len(names)))
    game.push(Deal(0))
    return game


class Deal(Step[LastCard]):
    """A new round, in which `seat` goes first."""

    def __init__(self, seat: Seat) -> None:
        self.seat: Final = seat

    def resolve(self, game: LastCard) -> None:
        _share_out(game)
        while NUMBER.keys().isdisjoint(game.piles[self.seat] + game.stock):
            _share_out(game)  # there was no number card to turn up
        game.discards = []
        game.memory = Memory.blank(len(game.names))
        game.named, game.clockwise, game.passes = None, True, 0
        if game.log is not None:
            game.tell(RoundBegan, len(game.past_rounds) + 1, self.seat)
            for seat, hand in enumerate(game.hands):
                game.confide((seat,), Drew(seat, len(hand), tuple(hand), "deal"))
        flipped: list[Card] = []
        while not flipped or flipped[-1] not in NUMBER:
            flipped.append(game.lift(self.seat))
        game.discards = flipped
        game.tell(Flipped, self.seat, tuple(flipped))
        game.push(_FRESH[self.seat])


def _share_out(game: LastCard) -> None:
    deck = game.shuffled("deck", list(pack(game.rules)))
    hand_size: int = game.rules.hand_size
    share = hand_size + PILE_SIZE
    dealt = share * len(game.names)
    game.hands = [sorted(deck[at : at + hand_size]) for at in range(0, dealt, share)]
    game.piles = [deck[at + hand_size : at + share] for at in range(0, dealt, share)]
    game.stock = deck[dealt:]


class Turn(Question[LastCard]):
    """The player is asked until they play or pass.

    Even a forced draw is a move of its own. Were it made for them, the game would be telling
    everyone what a hand lacks.

    `opened` is whether they have drawn or taken a card, and `taken` is the discard that they took.
    `forgot` is the player who has just missed the call, and can still be caught.
    """

    def __init__(self, seat: Seat, opened: bool, taken: Card | None, forgot: Seat | None) -> None:
        self.seat: Final = seat
        self.opened: Final = opened
        self.taken: Final = taken
        self.forgot: Final = forgot

    def awaited(self, game: LastCard) -> tuple[Seat, ...]:
        return ONLY[self.seat]

    def options(self, game: LastCard, seat: Seat) -> list[Move]:
        can_draw = game.can_draw(seat)
        if can_draw and not self.opened:
            moves = [] if game.rules.must_draw else plays(game, seat, None)
            moves.append(DRAW)
            if game.can_take():
                moves.append(TAKE)
        else:
            moves = plays(game, seat, self.taken)
            if not moves:
                moves.append(DRAW if can_draw else PASS)
        if self.forgot is not None:
            moves.insert(0, Catch(self.forgot))
        return moves

    def refusal(self, game: LastCard, seat: Seat, move: Move) -> str | None:
        return refusals.on_turn(game, seat, move, self.opened, self.taken, self.forgot)

    def answer(self, game: LastCard, seat: Seat, move: Move) -> None:
        if type(move) is Play:
            _play(game, seat, move)
        elif type(move) is Draw:
            game.draw(seat, 1, "turn")
            game.push(_OPENED[seat] if self.taken is None else self)
        elif type(move) is Take:
            game.push(Turn(seat, True, game.take(seat), None))
        elif type(move) is Catch:
            game.tell(Caught, seat, move.target)
            game.draw(move.target, game.rules.catch_penalty, "penalty")
            game.push(_FRESH[seat])
        else:
            _pass(game, seat)


_FRESH: Final = [Turn(seat, False, None, None) for seat in range(MAX_PLAYERS)]
_OPENED: Final = [Turn(seat, True, None, None) for seat in range(MAX_PLAYERS)]


def _play(game: LastCard, seat: Seat, move: Play) -> None:
    cards = move.cards
    for card in cards:
        game.discard(seat, card)
    game.named = move.suit
    game.passes = 0
    if game.log is not None:
        game.tell(Played, seat, cards, move.suit, move.target)
    if not game.hands[seat]:
        _end_round(game, seat)
        return
    following = game.after(seat) if cards[0] in NUMBER else _take_effect(game, seat, move)
    if move.call:
        game.tell(Called, seat)
    elif len(game.hands[seat]) == 1 and following != seat:
        game.push(Turn(following, False, None, seat))
        return
    game.push(_FRESH[following])


def _take_effect(game: LastCard, seat: Seat, move: Play) -> Seat:
    """Does what a special card does, and says who acts next."""
    rank = RANK[move.cards[0]]
    if rank == REVERSE:
        game.clockwise = not game.clockwise
        game.tell(Reversed, game.clockwise)
    elif rank == SWAP:
        assert move.target is not None
        game.swap(seat, move.target)
    elif rank == BANDIT:
        assert move.target is not None
        game.draw(move.target, game.rules.bandit_penalty, "penalty")
        return _skip(game, game.after(seat))
    elif rank == OUTLAW:
        game.draw(game.after(seat), game.rules.outlaw_penalty, "penalty")
        return _skip(game, game.after(seat))
    return game.after(seat)


def _skip(game: LastCard, seat: Seat) -> Seat:
    game.tell(Skipped, seat)
    return game.after(seat)


def _pass(game: LastCard, seat: Seat) -> None:
    game.tell(Passed, seat)
    game.passes += 1
    if game.passes < len(game.names):
        game.push(_FRESH[game.after(seat)])
        return
    # Of those who tie for the fewest cards, the first to have passed counts as the last winner.
    fewest = min([len(hand) for hand in game.hands])
    winner = game.after(seat)
    while len(game.hands[winner]) > fewest:
        winner = game.after(winner)
    _end_round(game, winner)


def _end_round(game: LastCard, winner: Seat) -> None:
    players = len(game.names)
    ended = Round(tuple([len(hand) for hand in game.hands]), game.discards[-1])
    rounds = game.past_rounds = (*game.past_rounds, ended)
    if game.log is not None:
        blocked = game.passes == players
        game.tell(RoundWon, len(rounds), ended.winners(), blocked, wins(rounds, players))
    if len(rounds) < game.rules.rounds:
        game.push(Deal((winner + 1) % players))
    else:
        game.end(Result(leaders(rounds, players)))
