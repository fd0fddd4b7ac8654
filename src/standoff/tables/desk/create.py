"""Creates a desk, for a new game or for one adopted from its roster."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from standoff.engine.chance import RecordedChance
from standoff.engine.errors import SetupError
from standoff.engine.names import find_seat, new_name, new_names
from standoff.forum.dialect import is_fully_open
from standoff.forum.formats import Style
from standoff.forum.rosters import Roster, detect_roster, read_roster, rosters_of
from standoff.registry import find_game
from standoff.storage.desk_state import Cursor, Desk, ManualEntry, SentRange
from standoff.storage.reads import StoredTable
from standoff.storage.rows import Person
from standoff.tables import cpu_quota, log_lines, seating
from standoff.tables.desk.autoplay import IsDisconnected, finish, play_all_batches
from standoff.tables.desk.manual_entries import ROLES, roles_text
from standoff.tables.desk.players import Link, checked_new_name, with_play_mode
from standoff.tables.pending_change import PendingChange, event_rows
from standoff.tables.registry import TableRegistry
from standoff.tables.requests import NewDesk, NewPlayer, NewTable, PastedRoster
from standoff.tables.tokens import fingerprint, new_token, token_hash


class RosterSummary(Struct):
    names: list[str]
    roles_needed: list[str]
    roles: list[str]
    warnings: list[str]


class Opened(Struct):
    id: str
    token: str
    links: list[Link]
    warnings: list[str]


def summarize_roster(body: PastedRoster) -> RosterSummary:
    game, roster = detect_roster(body.text, body.preset, body.rules)
    names, roles = list(new_names(roster.names)), rosters_of(game).secret_roles
    return RosterSummary(names, roster.roles_needed(()), roles, roster.warnings)


async def open_desk(
    registry: TableRegistry,
    body: NewDesk,
    address: str,
    is_disconnected: IsDisconnected | None = None,
) -> Opened:
    """The table and its first step are stored together, so a desk never has a lobby."""
    moderator, token = new_name(body.moderator), new_token()
    roster = None
    if body.roster is not None:
        queue = registry.search_pools.desks
        roster = await queue.read(body.roster, _roster_for, body)
    if roster is None and (body.roles or body.turn is not None):
        raise SetupError("Roles and a turn can be given only with a pasted roster.")
    if roster is not None and body.bots:
        raise SetupError("A roster has no empty seats. Name the players whom a bot replaces.")
    players = body.players if roster is None else _on_the_roster(roster, body.players)
    if not players:
        raise SetupError("Name the players, or at least one. Any of them can be a bot.")
    common = body.model_dump(include={"game", "preset", "rules", "clock", "bot"})
    settings = NewTable(players=len(players) + body.bots, **common)
    code, now = await registry.unused_code(), registry.store.clock()
    row, _, _ = await cpu_quota.to_thread(
        seating.new_table, settings, token_hash(token), code, registry.new_key(), now
    )
    desk = Desk(moderator=moderator, style=Style(body.format, body.limit))
    row = replace(row, desk=desk, version=0)
    people: list[Person] = []
    links: list[Link] = []
    for place, player in enumerate(players):
        name = checked_new_name(desk, people, player.name)
        person, link = with_play_mode(Person(place=place, name=name), player.plays, address, row, 0)
        people.append(person)
        links += link
    pending = PendingChange(await registry.unregistered(StoredTable(row, [])))
    if roster is None:
        await cpu_quota.to_thread(_deal, pending, people)
    else:
        await cpu_quota.to_thread(_adopt, pending, people, roster, body)
    pending.update_desk(links={person.seat: 0 for person in pending.people if person.token_hash})
    await pending.table.locked(lambda: finish(pending))
    if pending.desk.unfinished:
        await play_all_batches(await registry.table(row.id), is_disconnected)
    return Opened(row.id, token, links, roster.warnings if roster else [])


def _roster_for(body: NewDesk) -> Roster:
    return read_roster(find_game(body.game), body.roster or "", body.preset, body.rules)


def _on_the_roster(roster: Roster, given: Sequence[NewPlayer]) -> list[NewPlayer]:
    names = new_names(roster.names)
    how = {find_seat(player.name, names): player.plays for player in given}
    return [NewPlayer(name=name, plays=how.get(seat, "post")) for seat, name in enumerate(names)]


def _deal(pending: PendingChange, people: list[Person]) -> None:
    chance = RecordedChance(pending.table.chance)
    pending.people = seating.assign_seats(pending.row, people, chance)
    for bot in pending.people[len(people) :]:
        checked_new_name(pending.desk, people, bot.name)
    _begin(pending, chance)


def _adopt(pending: PendingChange, people: list[Person], roster: Roster, body: NewDesk) -> None:
    names = [person.name for person in people]
    find_role = rosters_of(find_game(body.game)).find_role
    roles = [(names[find_seat(name, names)], find_role(role)) for name, role in body.roles.items()]
    # A roster is written without the roles of the living, though it may have come with them.
    roles += [pair for pair in roster.living_roles if pair not in roles]
    pending.row = replace(pending.row, opening=roster.text, turn=body.turn)
    pending.people = [replace(person, seat=person.place) for person in people]
    _begin(pending, RecordedChance(pending.table.chance), roles)
    if is_fully_open(pending.match):
        # These players have had their roles for some time.
        pending.update_desk(seats={person.place: SentRange(end=Cursor(1)) for person in people})


def _begin(
    pending: PendingChange, chance: RecordedChance, roles: list[tuple[str, str]] | None = None
) -> None:
    row = pending.row
    match = seating.first_match(
        row.game, row.rules, pending.people, chance, row.opening, row.turn, roles
    )
    text = log_lines.moderated(pending.desk.moderator, fingerprint(row.shuffle_key))
    log = [log_lines.table_line(match, text, "moderated"), *event_rows(match)]
    entries = [] if roles is None else [ManualEntry(ROLES, roles_text(roles))]
    pending.add(match, outcomes=chance.outcomes, log=log, by_hand=entries)
