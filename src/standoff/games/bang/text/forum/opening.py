"""Builds a playable game from a parsed roster and deck."""

from collections import Counter
from collections.abc import Sequence

from standoff.engine.chance import Chance, in_any_order
from standoff.engine.match import Match
from standoff.engine.model import Seat
from standoff.engine.names import clean_names, find_seat
from standoff.engine.wording import join_words, pluralize
from standoff.forum.errors import ForumError, at
from standoff.forum.rosters import Roles
from standoff.games.bang.model import terms
from standoff.games.bang.model.house_rules import Rules, roles_for
from standoff.games.bang.model.position import PlayerPosition, Position
from standoff.games.bang.model.terms import MISS, SHERIFF, Card, Role
from standoff.games.bang.rules.layout import restore
from standoff.games.bang.rules.saving import check_state
from standoff.games.bang.rules.setup import ShowRoles
from standoff.games.bang.rules.turn import StartTurn
from standoff.games.bang.rules.unpacking import box_of
from standoff.games.bang.text.forum.roster import Entry, ParsedRoster
from standoff.games.bang.text.spelling import find_role
from standoff.registry import find_game


def open_game(
    posted: ParsedRoster, rules: Rules, chance: Chance, roles: Roles = (), turn: str | None = None
) -> Match:
    """Roles that are not given are dealt. Where the rules hide hands, nobody knows another's."""
    roster = posted.roster
    names = clean_names(entry.name for entry in roster)
    cast = _deal_roles(roster, _given_roles(posted, roles), roles_for(rules, len(names)), chance)
    with at("the turn"):
        first = cast.index(SHERIFF) if turn is None else find_seat(turn, names)
    game = restore(rules, names, chance, _position(posted, cast, rules))
    game.push(StartTurn(first))
    check_state(game)
    if first not in game.living:
        raise ForumError(f"It cannot be {names[first]}'s turn: {names[first]} is dead.")
    game.push(ShowRoles())
    game.log = []
    game.settle()
    return Match(find_game("bang"), rules, game)


def unknown_roles(posted: ParsedRoster, rules: Rules, roles: Roles) -> list[Seat]:
    """The players whose role is not given, and does not follow from those that are."""
    given = _given_roles(posted, roles)
    if len(set(_roles_left(given, roles_for(rules, len(given))))) < 2:
        return []
    return [seat for seat, role in enumerate(given) if role is None]


def roles_needed(posted: ParsedRoster, roles: Roles = ()) -> list[str]:
    """The players whose role neither the roster nor `roles` gives."""
    given = _given_roles(posted, roles)
    return [entry.name for entry, role in zip(posted.roster, given, strict=True) if role is None]


def adopt(
    posted: ParsedRoster, rules: Rules, chance: Chance, roles: Roles, turn: str | None = None
) -> Match:
    """A game under way. Its players already have their roles, so none is ever dealt."""
    if missing := roles_needed(posted, roles):
        raise ForumError(f"A role is still needed for {join_words(missing)}.")
    return open_game(posted, rules, chance, roles, turn)


def _given_roles(posted: ParsedRoster, roles: Roles) -> list[Role | None]:
    roster = posted.roster
    names = clean_names(entry.name for entry in roster)
    given = [entry.role for entry in roster]
    for name, text in roles:
        with at("the roles"):
            seat, role = find_seat(name, names), find_role(text)
        if given[seat] not in (None, role):
            raise ForumError(f"{names[seat]} is given two roles: {given[seat]} and {role}.")
        given[seat] = role
    given[_sheriff(posted, given)] = SHERIFF
    return given


def _sheriff(posted: ParsedRoster, given: Sequence[Role | None]) -> Seat:
    roster = posted.roster
    lives = [one.max_life - extra for one, extra in zip(roster, posted.extra_life, strict=True)]
    tallest = [seat for seat, life in enumerate(lives) if life == max(lives)]
    named = [seat for seat, role in enumerate(given) if role == SHERIFF]
    fits = named or [seat for seat in tallest if given[seat] is None]
    if not named:
        # A roster that we wrote leaves out the role of a Sheriff who has more life than anyone.
        most = max(entry.max_life for entry in roster)
        fits = [seat for seat in fits if roster[seat].max_life == most] or fits
    if len(fits) == 1 and fits[0] in tallest:
        return fits[0]
    who = join_words((roster[seat].name for seat in tallest), "or")
    if len(tallest) == 1:
        raise ForumError(f"{who} has the most starting life, and so is the one Sheriff.")
    raise ForumError(
        f"The Sheriff has the most starting life, which could be {who}. "
        'Put "Sheriff" at the end of the right line.'
    )


def _roles_left(given: Sequence[Role | None], table: Sequence[Role]) -> list[Role]:
    left = list(table)
    for role in filter(None, given):
        if role not in left:
            raise ForumError(
                f"A table of {len(table)} has {pluralize(table.count(role), f'{role} role')}, "
                f"and the roster has {given.count(role)}."
            )
        left.remove(role)
    return left


def _deal_roles(
    roster: Sequence[Entry], given: Sequence[Role | None], table: Sequence[Role], chance: Chance
) -> list[Role]:
    open_seats = [seat for seat, role in enumerate(given) if role is None]
    shuffled = in_any_order(_roles_left(given, table), "posted roles", chance)
    dealt = dict(zip(open_seats, shuffled, strict=True))
    # The game is still going, so the law must have an enemy among the living.
    enemies = (terms.OUTLAW, terms.RENEGADE)
    living = [seat for seat, entry in enumerate(roster) if entry.life]
    if not any((given[seat] or dealt[seat]) in enemies for seat in living):
        alive = [seat for seat in open_seats if seat in living]
        dead = [seat for seat in open_seats if dealt[seat] in enemies]
        if alive and dead:
            one = alive[chance.below("posted roles", 1, len(alive))]
            dealt[one], dealt[dead[0]] = dealt[dead[0]], dealt[one]
    return [role or dealt[seat] for seat, role in enumerate(given)]


def _position(posted: ParsedRoster, cast: Sequence[Role], rules: Rules) -> Position:
    box = box_of(rules)
    unlisted, miss = Counter(box.deck), box.called(MISS)
    unlisted.subtract(posted.deck)
    for entry in posted.roster:
        unlisted.subtract(entry.hand + entry.in_play + (miss,) * entry.floating)
    players = []
    for entry, role in zip(posted.roster, cast, strict=True):
        floats: list[Card] = [miss] * entry.floating
        # A roster only counts floats. They are other cards as far as the Misses run out, and first
        # those that only this player can float.
        kit = box.kit_of(entry.character, list(entry.in_play))
        usable = [card for card in box.cards.values() if kit.can_use(card, MISS)]
        usable.sort(key=lambda card: card.is_miss)
        for index in range(min(entry.floating, -unlisted[miss])):
            if other := next((card.name for card in usable if unlisted[card.name] > 0), None):
                floats[index] = other
                unlisted[miss] += 1
                unlisted[other] -= 1
        players.append(
            PlayerPosition(
                role=role,
                character=entry.character,
                alive=entry.life > 0,
                life=entry.life,
                max_life=entry.max_life,
                hand=entry.hand,
                floats=tuple(floats),
                in_play=entry.in_play,
            )
        )
    return Position(players=players, deck=tuple(posted.deck), discards=tuple(unlisted.elements()))
