"""The lobby's rules: creating a table, joining it, and assigning seats at the start."""

from collections.abc import Mapping, Sequence

import msgspec
from msgspec.structs import replace

from standoff.bots.levels import DEFAULT_BOT, resolve_bot
from standoff.engine.chance import Chance, KeyedChance
from standoff.engine.errors import SetupError
from standoff.engine.match import Match
from standoff.engine.names import bot_names, find_confusable, new_name, new_names
from standoff.engine.wording import join_words
from standoff.forum.rosters import Roles, read_roster
from standoff.registry import find_game
from standoff.storage.rows import Person, TableRow
from standoff.tables.clocks import checked_clock
from standoff.tables.errors import ConflictError
from standoff.tables.requests import NewTable
from standoff.tables.tokens import new_table_id, token_hash

SEAT_DRAW = "seats"
MOST_MOVES = 20_000
"""A table's log is kept in memory, and is read whole."""


def new_table(
    request: NewTable, host_hash: str, code: str, shuffle_key: bytes, now: float
) -> tuple[TableRow, list[Person], list[str]]:
    """A table, the people on its roster if one was pasted, and warnings about that roster."""
    game, preset = find_game(request.game), request.preset
    players, opening, turn = request.players, request.opening, request.turn
    people: list[Person] = []
    warnings: list[str] = []
    if opening is not None:
        roster = read_roster(game, opening, preset, request.rules)
        names, warnings = new_names(roster.names), roster.warnings
        if players not in (None, len(names)):
            raise SetupError(f"The roster has {len(names)} players, not {players}.")
        roster.check_can_deal()
        people = [Person(place=at, name=names[s], seat=s) for at, s in enumerate(roster.living)]
        players, opening = len(names), roster.text
    elif turn is not None:
        raise SetupError("A turn can be named only with a pasted roster.")
    players = game.setup.default_players if players is None else players
    row = TableRow(
        id=new_table_id(),
        game=game.id,
        players=players,
        preset=next(iter(game.setup.presets)) if preset is None else preset,
        rules=msgspec.to_builtins(game.house_rules(players, preset, request.rules or {})),
        opening=opening,
        turn=turn,
        shuffle_key=shuffle_key,
        host_hash=host_hash,
        code=code,
        bot=resolve_bot(DEFAULT_BOT if request.bot is None else request.bot),
        clock=checked_clock(request.clock),
        made_at=now,
    )
    if opening is not None:
        # A roster that cannot be played is refused now, not after everyone has joined.
        first_match(game.id, row.rules, people, KeyedChance(row.shuffle_key), opening, turn)
    return row, people, warnings


def check_move_cap(row: TableRow) -> None:
    if (cap := row.rules["cap"]) > MOST_MOVES:
        raise SetupError(
            f"At a table, the house rule cap can be {MOST_MOVES:,} at most, not {cap:,}."
        )


def admit_player(row: TableRow, people: Sequence[Person], name: str, token: str) -> Person:
    name, named = new_name(name), {person.name: person for person in people}
    alike = named.get(find_confusable(name, named) or "")
    free = [person.name for person in people if person.token_hash is None]
    if not free and (row.opening is not None or len(people) == row.players):
        raise ConflictError("The table is full. You can still watch.")
    if alike is not None and alike.token_hash is not None:
        raise ConflictError(f"Someone called {alike.name} is already here. Try another name.")
    if row.opening is None:
        return Person(place=_next_place(people), name=name, token_hash=token_hash(token))
    if alike is None:
        raise SetupError(f"This table goes by a roster. Join as {join_words(free, 'or')}")
    return replace(alike, token_hash=token_hash(token))


def _next_place(people: Sequence[Person]) -> int:
    return max((person.place for person in people), default=-1) + 1


def with_person(people: Sequence[Person], person: Person) -> list[Person]:
    """`person` arrives, or replaces whoever was in that place."""
    return sorted([*(p for p in people if p.place != person.place), person], key=lambda p: p.place)


def assign_seats(row: TableRow, people: Sequence[Person], chance: Chance) -> list[Person]:
    """Everyone with a seat, and bots in those that nobody took."""
    if row.opening is not None:
        return [person if person.token_hash else replace(person, bot=row.bot) for person in people]
    names = bot_names(row.players - len(people), (person.name for person in people))
    first = _next_place(people)
    bots = [Person(place=at, name=name, bot=row.bot) for at, name in enumerate(names, first)]
    # Seats are drawn, or the first to arrive would always be the Sheriff.
    seats = chance.order(SEAT_DRAW, 0, row.players)
    return [replace(p, seat=seat) for p, seat in zip([*people, *bots], seats, strict=True)]


def first_match(
    game_id: str,
    stored: Mapping[str, object],
    people: Sequence[Person],
    chance: Chance,
    opening: str | None,
    turn: str | None,
    roles: Roles | None = None,
) -> Match:
    """With `roles`, a pasted roster's players keep theirs. Otherwise those are dealt."""
    game = find_game(game_id)
    if opening is None:
        names = tuple(person.name for person in sorted(people, key=lambda p: p.seat or 0))
        rules = game.stored_rules(len(names), stored)
        return Match.begin(game, rules, names, chance, events=True)
    roster = read_roster(game, opening, None, stored)
    rules = game.stored_rules(len(roster.names), stored)
    if roles is None:
        return roster.deal(rules, chance, turn)
    return roster.adopt(rules, chance, roles, turn)
