"""Which rule a move breaks. Every reason rests on what the mover may know."""

from msgspec.structs import replace

from standoff.engine.model import Move, Seat
from standoff.engine.wording import join_words, pluralize
from standoff.games.bang.model import moves, terms
from standoff.games.bang.model.box import ANY_DISTANCE, GUN_RANGE, PLAY, Action, CardType
from standoff.games.bang.model.events import a_card, plural
from standoff.games.bang.model.player import Player
from standoff.games.bang.model.state import Bang
from standoff.games.bang.model.terms import MISS, SHOOT, Tag
from standoff.games.bang.rules.options import fired_as


def in_draft(game: Bang, move: Move) -> str | None:
    if not isinstance(move, moves.Pick):
        return "Pick a character first."
    name = move.character
    owners = [game.names[seat] for seat in game.living if game.players[seat].character == name]
    if len(owners) < game.box.cast.count(name):
        return None
    if not owners:
        return f"{name} is not in this game."
    return f"{join_words(owners)} {'have' if owners[1:] else 'has'} already picked {name}."


def on_turn(game: Bang, seat: Seat, move: Move, fired: bool, floated: bool) -> str | None:
    player, cards = game.players[seat], game.box.cards
    if isinstance(move, moves.Take) and not move.card:
        return f"No card in this pack is played by saying {move.verb}."
    if isinstance(move, moves.Play | moves.PlayOn | moves.Take) and (
        reason := player.lacks(moves.Held(move.card))
    ):
        return reason
    match move:
        case moves.EndTurn():
            return None
        case moves.Play(card):
            return _untargeted(game, cards[card]) or _play(game, seat, cards[card], None)
        case moves.Shoot():
            return _shoot(game, seat, move, fired)
        case moves.PlayOn(card, target):
            return _play(game, seat, cards[card], target)
        case moves.Take(card, target):
            return _play(game, seat, cards[card], target) or of_loot(game, move)
        case moves.Use():
            return _use(game, seat, move)
        case moves.Float(card):
            misses = plural(game.box.called(MISS))
            if not game.box.floating:
                return f"{misses} do not float at this table: you play one when you are shot at."
            if not player.kit.can_use(cards[card], MISS):
                others = [f"{who}'s {plural(what)}" for who, what in _stand_ins(game, MISS)]
                also = f", and {join_words(others)}" if others else ""
                return f"You cannot float {a_card(card)}: only {misses} float{also}."
            return player.lacks(moves.Held(card))
        case moves.TakeBack(card):
            if floated:
                return "You have floated a card in this turn, so your floats stay until your next."
            return player.lacks(moves.Held(card, floating=True))
        case moves.Heal(held):
            return game.heal_refusal(seat, held)
        case moves.Discard():
            return "Cards are discarded only after you end your turn, and only down to your life."
        case moves.Pass():
            return 'To play nothing more, say "end turn".'
        case moves.Pick():
            return "The draft is over."
        case moves.Choose():
            return "First play a card that steals or destroys."
        case _:
            return "Nobody is attacking you: it is your turn."


def unless_healing(game: Bang, seat: Seat, move: Move, other: Move, reason: str) -> str | None:
    """For a question whose only answers are healing with cards and one `other` move."""
    if isinstance(move, moves.Heal):
        return game.heal_refusal(seat, move.cards)
    return None if move == other else reason


def while_discarding(game: Bang, seat: Seat, move: Move) -> str | None:
    if isinstance(move, moves.Heal):
        return game.heal_refusal(seat, move.cards)
    player = game.players[seat]
    return player.lacks(move.held) if isinstance(move, moves.Discard) else over_the_limit(player)


def over_the_limit(player: Player) -> str:
    why = f"You are in {player.kit.prison}. " if player.kit.prison else ""
    limit = player.hand_limit()
    room = pluralize(limit, "life", "lives") if limit == player.life else f"a limit of {limit}"
    return (
        f"{why}You hold {pluralize(player.held(), 'card')} with {room}, "
        f"so you must discard {player.held() - limit}."
    )


def price(game: Bang, tag: Tag, needed: int) -> str:
    name = game.box.called(tag)
    return a_card(name) if needed == 1 else f"two {plural(name)}"


def under_attack(
    game: Bang, seat: Seat, move: Move, attack: str, tag: Tag, needed: int
) -> str | None:
    player = game.players[seat]
    if isinstance(move, moves.TakeHit):
        return None
    if isinstance(move, moves.Heal) and player.kit.heal_cost:
        return game.heal_refusal(seat, move.cards, is_interrupting=True)
    if (
        not isinstance(move, moves.Answer)
        or game.count_usable(seat, [held.card for held in move.cards], tag) != needed
        or len(move.cards) != needed
    ):
        return f"Answer {attack} with {price(game, tag, needed)}, or take the hit."
    return player.lacks(*move.cards)


def _stand_ins(game: Bang, tag: Tag) -> list[tuple[str, str]]:
    """Each character who may use other cards as ones with this tag, and which."""
    return [
        (name, game.box.called(has))
        for name in dict.fromkeys(game.box.cast)
        for has, stands_for in game.box.characters[name].counts_as
        if stands_for == tag
    ]


def _untargeted(game: Bang, card: CardType) -> str | None:
    if card.played_by == PLAY:
        return None
    if card.action.aimed:
        return f"{card.name} needs a target."
    if not card.is_miss:
        return f"{card.name} does nothing when played."
    name = a_card(card.name)
    if not game.box.floating:
        return f"A{name[1:]} is played when you are shot at."
    return f"A{name[1:]} is not played: float it, and it stops the next shot at you."


def _play(game: Bang, seat: Seat, card: CardType, target: Seat | None) -> str | None:
    name = card.name
    if card.is_beer and not game.beer_works():
        when = "after sundown" if game.after_sundown() else "with only two players left"
        return f"{name} cannot be played {when}."
    if card.action.cost >= game.players[seat].held():
        return f"{name} costs {pluralize(card.action.cost, 'other card')}, which you do not hold."
    if target is not None and (reason := _target(game, seat, card.action, target)):
        return reason
    if card.on_target and target is not None:
        if old := game.card_in_slot(target, card):
            has = "is already in" if old.kit.prison else "already has"
            return f"{game.names[target]} {has} {old.name}."
    elif card.stays and not game.rules.replacing and (old := game.card_in_slot(seat, card)):
        return (
            f"Your {old.name} stays in play until it is stolen or destroyed, "
            f"so {name} has no place."
        )
    return None


def _target(game: Bang, seat: Seat, action: Action, target: Seat) -> str | None:
    name, source = game.names[target], action.source
    if target == seat and not action.or_self:
        return f"You cannot play {source} on yourself."
    if target not in game.living:
        return f"{name} is dead."
    if action.spares_sheriff and game.players[target].role == terms.SHERIFF:
        is_prison = source in game.box.cards and game.box.cards[source].kit.prison
        spared = "put in" if is_prison else "the target of"
        return f"{name} is the Sheriff, who cannot be {spared} {source}."
    if target == seat or action.reach == ANY_DISTANCE:
        return None
    distance, reach = game.distance(seat, target), action.reach
    if reach == GUN_RANGE:
        reach = game.players[seat].range()
        why = f"your range is {reach}"
    else:
        why = f"{source} reaches distance {reach}, whatever your gun"
    return f"{name} is at distance {distance} and {why}." if distance > reach else None


def _shoot(game: Bang, seat: Seat, move: moves.Shoot, fired: bool) -> str | None:
    player, box = game.players[seat], game.box
    card, shoot = box.cards[move.card], box.called(SHOOT)
    model = fired_as(game, card)
    if model is None or not player.kit.can_use(card, SHOOT):
        others = "".join(f", or {who}'s {what}" for who, what in _stand_ins(game, SHOOT))
        return f"You cannot shoot with {a_card(card.name)}: it takes {a_card(shoot)}{others}."
    if not game.may_fire(seat, fired):
        had = f"{game.extra_shots + 1} {plural(shoot)}" if game.extra_shots else f"one {shoot}"
        free = [name for name in dict.fromkeys(box.cast) if box.characters[name].unlimited_shots]
        free += [
            a_card(one) for one in dict.fromkeys(box.deck) if box.cards[one].kit.unlimited_shots
        ]
        more = f" Only {join_words(free, 'or')} allows more." if free else ""
        return f"You have had your {had} this turn.{more}"
    return player.lacks(card.held) or _play(game, seat, model, move.target)


def _use(game: Bang, seat: Seat, move: moves.Use) -> str | None:
    player, name = game.players[seat], move.source
    ability = game.box.abilities.get(name)
    if ability is None:
        return f"{name} has no ability to use."
    if ability not in player.kit.abilities:
        return f"You have no {name} in play." if name in game.box.cards else f"You are not {name}."
    if game.used.count(name) >= ability.per_turn:
        often = "once" if ability.per_turn == 1 else f"{ability.per_turn} times"
        return f"{name} can be used {often} in a turn."
    if ability.cost > player.held():
        return f"{name} costs {pluralize(ability.cost, 'card')}, which you do not hold."
    if ability.life_cost >= player.life:
        return f"{name} would cost your last life."
    if ability.aimed == (move.target is None):
        return f"{name} {'needs a' if ability.aimed else 'takes no'} target."
    return None if move.target is None else _target(game, seat, ability, move.target)


def of_loot(game: Bang, move: moves.Take | moves.Choose) -> str | None:
    name, victim = game.names[move.target], game.players[move.target]
    if move.place == terms.HAND and game.rules.hands == "hidden":
        if move.loot is not None:
            blind = replace(move, loot=None).text(game.names)
            return f'{name}\'s hand is hidden, so you cannot name a card in it. Say "{blind}".'
        return None if victim.hand else f"{name} has no cards in hand."
    if move.loot is None:
        return f"Name the card that you want from {name}"
    cards, where = {
        terms.IN_PLAY: (victim.in_play, "in play"),
        terms.FLOATING: (victim.floats, "floating"),
        terms.HAND: (victim.hand, "in hand"),
    }[move.place]
    return None if move.loot in cards else f"{name} has no {move.loot} {where}."
