# Hot: mypyc may compile this module, so it must define no Struct.
"""The legal moves of bang. `refusals` says why any other move is not among them."""

from standoff.engine.model import Move, Seat
from standoff.engine.piles import distinct
from standoff.games.bang.model.box import ANY_DISTANCE, GUN_RANGE, PLAY, PLAY_ON, Action, CardType
from standoff.games.bang.model.moves import END_TURN, Answer, Choose
from standoff.games.bang.model.player import choices_of
from standoff.games.bang.model.state import Bang
from standoff.games.bang.model.terms import FLOATING, HAND, IN_PLAY, MISS, SHERIFF, SHOOT, Card, Tag


def turn_options(game: Bang, seat: Seat, fired: bool, floated: bool) -> list[Move]:
    player, cards = game.players[seat], game.box.cards
    kit, spare = player.kit, player.held() - 1
    converts, may_fire = len(kit.counts_as) > 0, game.may_fire(seat, fired)
    moves: list[Move] = []
    for name in distinct(player.hand):
        card = cards[name]
        if may_fire and (card.is_shoot or (converts and kit.can_use(card, SHOOT))):
            model = fired_as(game, card)
            if model is not None and _is_playable(game, model, spare):
                for target in targets(game, seat, model.action):
                    moves.append(card.shots[target])
        if game.box.floating and (card.is_miss or (converts and kit.can_use(card, MISS))):
            moves.append(card.float_move)
        if card.played_by and _is_playable(game, card, spare):
            _add_plays(moves, game, seat, card)
    for ability in kit.abilities:
        is_affordable = ability.cost <= player.held() and ability.life_cost < player.life
        if is_affordable and game.used.count(ability.source) < ability.per_turn:
            if ability.aimed:
                moves += [ability.moves[target] for target in targets(game, seat, ability)]
            else:
                moves += ability.moves
    if game.can_heal(seat):
        moves += game.heal_options(seat)
    moves.append(END_TURN)
    # Last, so that a program that always takes the first option leaves its floats out.
    if player.floats and not floated:
        for name in game.box.in_rank(distinct(player.floats)):
            moves.append(cards[name].take_back_move)
    return moves


def fired_as(game: Bang, card: CardType) -> CardType | None:
    """The card whose effects this one has as the turn's Shoot."""
    return card if card.is_shoot else game.box.by_tag.get(SHOOT)


def _is_playable(game: Bang, card: CardType, spare: int) -> bool:
    return card.action.cost <= spare and (not card.is_beer or game.beer_works())


def _add_plays(moves: list[Move], game: Bang, seat: Seat, card: CardType) -> None:
    action = card.action
    is_own = card.stays and not card.on_target
    if is_own and game.card_in_slot(seat, card) is not None and not game.rules.replacing:
        return
    if card.played_by == PLAY:
        moves.append(action.moves[0])
    elif card.played_by == PLAY_ON:
        for target in targets(game, seat, action):
            if not card.on_target or has_room(game, target, card):
                moves.append(action.moves[target])
    else:
        for target in targets(game, seat, action):
            add_takes(moves, game, card, target)


def targets(game: Bang, seat: Seat, action: Action) -> list[Seat]:
    if action.reach == ANY_DISTANCE:
        found = list(game.others(seat))
    else:
        reach = game.players[seat].range() if action.reach == GUN_RANGE else action.reach
        found = game.within(seat, reach)
    if action.or_self:
        found.append(seat)
    if action.spares_sheriff:
        return [target for target in found if game.players[target].role != SHERIFF]
    return found


def has_room(game: Bang, seat: Seat, card: CardType) -> bool:
    """Whether this card may be put in front of a player who did not choose it."""
    is_spared = card.action.spares_sheriff and game.players[seat].role == SHERIFF
    return not is_spared and game.card_in_slot(seat, card) is None


def add_takes(moves: list[Move], game: Bang, card: CardType | None, target: Seat) -> None:
    """One for each card that can be taken: by playing `card`, or with none, as a choice."""
    victim = game.players[target]
    for loot in victim.in_play:
        moves.append(_take(game, card, target, IN_PLAY, loot))
    if victim.floats:
        for loot in distinct(victim.floats):
            moves.append(_take(game, card, target, FLOATING, loot))
    if game.memory is None:
        for loot in distinct(victim.hand):
            moves.append(_take(game, card, target, HAND, loot))
    elif victim.hand:
        moves.append(_take(game, card, target, HAND, None))


def _take(game: Bang, card: CardType | None, target: Seat, place: str, loot: Card | None) -> Move:
    if card is None:
        return Choose(target, place, loot)
    return game.box.take_move(card, target, place, loot)


def discard_options(game: Bang, seat: Seat) -> list[Move]:
    player, cards = game.players[seat], game.box.cards
    moves: list[Move] = []
    for card in distinct(player.hand):
        moves.append(cards[card].discard_move)
    for card in distinct(player.floats):
        moves.append(cards[card].discard_float_move)
    return moves


def answer_options(game: Bang, seat: Seat, tag: Tag, needed: int) -> list[Move]:
    """The ways to put up one or two cards with a tag."""
    player, box = game.players[seat], game.box
    hand = box.in_rank([card for card in player.hand if player.kit.can_use(box.cards[card], tag)])
    if needed == 1 and not player.floats:
        return [box.cards[card].answer_move for card in distinct(hand)]
    usable = [box.cards[card].held for card in hand]
    for card in box.in_rank(player.floats):
        if player.kit.can_use(box.cards[card], tag):
            usable.append(box.cards[card].floating)
    return [Answer(cards) for cards in choices_of(usable, needed)]
