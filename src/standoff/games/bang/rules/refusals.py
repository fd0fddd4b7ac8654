"""Which rule a move breaks. Every reason rests on what the mover may know."""

from standoff.engine.model import Move, Seat
from standoff.engine.wording import pluralize
from standoff.games.bang.model import data, moves
from standoff.games.bang.model.data import MISS, SHOOT, Card
from standoff.games.bang.model.player import Player
from standoff.games.bang.model.state import Bang


def in_draft(game: Bang, move: Move) -> str | None:
    if not isinstance(move, moves.Pick):
        return "Pick a character first."
    owner = game.playing_as(move.character)
    return None if owner is None else f"{game.names[owner]} has already picked {move.character}."


def on_turn(game: Bang, seat: Seat, move: Move, fired: bool, floated: bool) -> str | None:
    player = game.players[seat]
    if isinstance(move, moves.Play | moves.PlayOn | moves.Take) and (
        reason := player.lacks(moves.Held(move.card))
    ):
        return reason
    match move:
        case moves.EndTurn():
            return None
        case moves.Play(card):
            return _play(game, player, card)
        case moves.Shoot():
            return _shoot(game, seat, move, fired)
        case moves.PlayOn(card, target):
            return _target(game, seat, target, card) or _prison(game, card, target)
        case moves.Take(card, target):
            return _target(game, seat, target, card) or _take(game, seat, move)
        case moves.Float(card):
            if game.rules.misses == "live":
                return "Misses do not float at this table: you play one when you are shot at."
            if not player.can_use(card, MISS, SHOOT):
                return f"You cannot float a {card}: only Misses float, and C. Janet's Shoots."
            return player.lacks(moves.Held(card))
        case moves.TakeBack(card):
            if floated:
                return "You have floated a card in this turn, so your floats stay until your next."
            return player.lacks(moves.Held(card, floating=True))
        case moves.Heal(cards):
            return game.heal_refusal(seat, cards)
        case moves.Discard():
            return "Cards are discarded only after you end your turn, and only down to your life."
        case moves.Pass():
            return 'To play nothing more, say "end turn".'
        case moves.Pick():
            return "The draft is over."
        case _:
            return "Nobody is attacking you: it is your turn."


def unless_healing(game: Bang, seat: Seat, move: Move, other: Move, reason: str) -> str | None:
    """For a question whose only answers are Ketchum's healing and one `other` move."""
    if isinstance(move, moves.Heal):
        return game.heal_refusal(seat, move.cards)
    return None if move == other else reason


def while_discarding(game: Bang, seat: Seat, move: Move) -> str | None:
    if isinstance(move, moves.Heal):
        return game.heal_refusal(seat, move.cards)
    player = game.players[seat]
    return player.lacks(move.held) if isinstance(move, moves.Discard) else over_the_limit(player)


def over_the_limit(player: Player) -> str:
    why = "You are in Prison. " if data.PRISON in player.in_play else ""
    return (
        f"{why}You hold {pluralize(player.held(), 'card')} with "
        f"{pluralize(player.life, 'life', 'lives')}, so you must discard "
        f"{player.held() - player.life}."
    )


def under_attack(game: Bang, seat: Seat, move: Move, wanted: Card, needed: int) -> str | None:
    player = game.players[seat]
    if isinstance(move, moves.TakeHit):
        return None
    if isinstance(move, moves.Heal) and player.character == data.KETCHUM:
        return game.heal_refusal(seat, move.cards, is_interrupting=True)
    attack, twin = ("the Duel", MISS) if wanted == SHOOT else ("this shot", SHOOT)
    price = f"a {wanted}" if needed == 1 else "two Misses"
    if (
        not isinstance(move, moves.Answer)
        or len(move.cards) != needed
        or not all(player.can_use(held.card, wanted, twin) for held in move.cards)
    ):
        return f"Answer {attack} with {price}, or take the hit."
    return player.lacks(*move.cards)


def _play(game: Bang, player: Player, card: Card) -> str | None:
    if card == MISS:
        if game.rules.misses == "live":
            return "A Miss is played when you are shot at."
        return "A Miss is not played: float it, and it stops the next shot at you."
    if data.CARDS[card].aimed:
        return f"{card} needs a target."
    if card == data.BEER and not game.beer_works():
        when = "after sundown" if game.after_sundown() else "with only two players left"
        return f"Beer cannot be played {when}."
    if not game.rules.replacing and (old := player.card_in_slot(card, game.rules.two_horses)):
        return f"Your {old} stays in play until it is stolen or destroyed, so {card} has no place."
    return None


def _target(game: Bang, seat: Seat, target: Seat, card: Card) -> str | None:
    if target == seat:
        return f"You cannot play {card} on yourself."
    return None if target in game.living else f"{game.names[target]} is dead."


def _shoot(game: Bang, seat: Seat, move: moves.Shoot, fired: bool) -> str | None:
    player = game.players[seat]
    if not player.can_use(move.card, SHOOT, MISS):
        return f"You cannot shoot with a {move.card}: it takes a Shoot, or C. Janet's Miss."
    if fired and not player.shoots_freely():
        return "You have had your one Shoot this turn. Only W. Kid or a Volcanic allows more."
    if reason := player.lacks(moves.Held(move.card)) or _target(game, seat, move.target, SHOOT):
        return reason
    if (distance := game.distance(seat, move.target)) > player.range():
        name = game.names[move.target]
        return f"{name} is at distance {distance} and your range is {player.range()}."
    return None


def _prison(game: Bang, card: Card, target: Seat) -> str | None:
    if card != data.PRISON:
        return None
    if game.players[target].role == data.SHERIFF:
        return f"{game.names[target]} is the Sheriff, who cannot be put in Prison."
    if data.PRISON in game.players[target].in_play:
        return f"{game.names[target]} is already in Prison."
    return None


def _take(game: Bang, seat: Seat, move: moves.Take) -> str | None:
    name, victim = game.names[move.target], game.players[move.target]
    if move.card == data.STEAL and (distance := game.distance(seat, move.target)) > 1:
        return f"{name} is at distance {distance} and Steal reaches distance 1, whatever your gun."
    if move.place == data.HAND and game.rules.hands == "hidden":
        if move.loot is not None:
            blind = moves.Take(move.card, move.target, data.HAND, None).text(game.names)
            return f'{name}\'s hand is hidden, so you cannot name a card in it. Say "{blind}".'
        return None if victim.hand else f"{name} has no cards in hand."
    if move.loot is None:
        return f"Name the card that you want from {name}"
    cards, where = {
        data.IN_PLAY: (victim.in_play, "in play"),
        data.FLOATING: (victim.floats, "floating"),
        data.HAND: (victim.hand, "in hand"),
    }[move.place]
    return None if move.loot in cards else f"{name} has no {move.loot} {where}."
