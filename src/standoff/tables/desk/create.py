"""Opening a desk: a new game, or one adopted from its roster."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from standoff.engine.chance import RecordedChance
from standoff.engine.errors import SetupError
from standoff.engine.names import find_seat, new_name, new_names
from standoff.forum.dialects import is_open_faced
from standoff.forum.formats import Style
from standoff.games.bang.model.data import DEPUTY, OUTLAW, RENEGADE
from standoff.games.bang.text.forum.opening import roles_needed
from standoff.games.bang.text.forum.roster import Posted, read_posted, write_posted
from standoff.games.bang.text.spelling import find_role
from standoff.registry import find_game
from standoff.storage.desk_state import Desk, Entry, Mark, Told
from standoff.storage.reads import StoredTable
from standoff.storage.schema import Person
from standoff.tables import history, seating
from standoff.tables.desk import log_lines, manual_entries
from standoff.tables.desk.autoplay import HasGone, play_on
from standoff.tables.desk.players import Link, cast, check_newcomer
from standoff.tables.draft import Draft, told
from standoff.tables.log_lines import table_line
from standoff.tables.record.document import fingerprint
from standoff.tables.registry import TableRegistry
from standoff.tables.requests import NewDesk, NewPlayer
from standoff.tables.tokens import new_token, token_hash


class Roster(Struct):
    names: list[str]
    roles_needed: list[str]
    roles: list[str]
    warnings: list[str]


class Opened(Struct):
    id: str
    token: str
    links: list[Link]
    warnings: list[str]


def read_roster(text: str, roles: Sequence[tuple[str, str]] = ()) -> Roster:
    posted = read_posted(text)
    names = list(new_names(entry.name for entry in posted.roster))
    return Roster(names, roles_needed(posted, roles), [DEPUTY, OUTLAW, RENEGADE], posted.warnings)


async def open_desk(
    registry: TableRegistry, wish: NewDesk, address: str, has_gone: HasGone | None = None
) -> Opened:
    """The table and its first step are stored together, so a desk never has a lobby."""
    moderator, token = new_name(wish.moderator), new_token()
    posted = None
    if wish.roster is not None:
        posted = await registry.search_pools.desks.read(
            wish.roster, _roster_for, wish.game, wish.roster
        )
    if posted is None and (wish.roles or wish.turn is not None):
        raise SetupError("Roles and a turn can be given only with a pasted roster.")
    if posted is not None and wish.bots:
        raise SetupError("A roster has no empty seats. Name the players whom a bot replaces.")
    players = wish.players if posted is None else _on_the_roster(posted, wish.players)
    if not players:
        raise SetupError("Name the players, or at least one. Any of them can be a bot.")
    row, _, _ = seating.new_table(
        host_hash=token_hash(token),
        code=await registry.unused_code(),
        game_id=wish.game,
        players=len(players) + wish.bots,
        preset=wish.preset,
        changes=wish.rules or {},
        clock=wish.clock,
        bot=wish.bot,
    )
    desk = Desk(moderator=moderator, style=Style(wish.format, wish.limit))
    row = replace(row, desk=desk, version=0)
    people: list[Person] = []
    links: list[Link] = []
    for place, player in enumerate(players):
        name = check_newcomer(desk, people, player.name)
        person, link = cast(Person(place=place, name=name), player.plays, address, row, 0)
        people.append(person)
        links += link
    draft = Draft(registry.unseated(StoredTable(row, [])))
    if posted is None:
        _deal(draft, people)
    else:
        _adopt(draft, people, posted, wish)
    draft.keep(links={person.seat: 0 for person in draft.people if person.token_hash})
    await draft.table.locked(lambda: history.finish(draft))
    if draft.desk.unfinished:
        await play_on(await registry.table(row.id), has_gone)
    return Opened(row.id, token, links, posted.warnings if posted else [])


def _roster_for(game_id: str, text: str) -> Posted:
    return seating.roster_for(find_game(game_id), text)


def _on_the_roster(posted: Posted, given: Sequence[NewPlayer]) -> list[NewPlayer]:
    names = new_names(entry.name for entry in posted.roster)
    how = {find_seat(player.name, names): player.plays for player in given}
    return [NewPlayer(name=name, plays=how.get(seat, "post")) for seat, name in enumerate(names)]


def _deal(draft: Draft, people: list[Person]) -> None:
    chance = RecordedChance(draft.table.chance)
    draft.people = seating.seated(draft.row, people, chance)
    for bot in draft.people[len(people) :]:
        check_newcomer(draft.desk, people, bot.name)
    _begin(draft, chance)


def _adopt(draft: Draft, people: list[Person], posted: Posted, wish: NewDesk) -> None:
    names = [person.name for person in people]
    roles = [(names[find_seat(name, names)], find_role(role)) for name, role in wish.roles.items()]
    # A roster is written without the roles of the living, though it may have come with them.
    roles += [
        (name, entry.role)
        for name, entry in zip(names, posted.roster, strict=True)
        if entry.life and entry.role and (name, entry.role) not in roles
    ]
    opening = write_posted(posted.roster, posted.deck)
    draft.row = replace(draft.row, opening=opening, turn=wish.turn)
    draft.people = [replace(person, seat=person.place) for person in people]
    _begin(draft, RecordedChance(draft.table.chance), roles)
    if is_open_faced(draft.match):
        # These players have had their roles for some time.
        draft.keep(seats={person.place: Told(end=Mark(1)) for person in people})


def _begin(
    draft: Draft, chance: RecordedChance, roles: list[tuple[str, str]] | None = None
) -> None:
    row = draft.row
    match = seating.first_match(
        row.game, row.rules, draft.people, chance, row.opening, row.turn, roles
    )
    match.state.chance = draft.table.chance
    text = log_lines.moderated(draft.desk.moderator, fingerprint(row.shuffle_key))
    draft.add(
        match,
        outcomes=chance.outcomes,
        log=[table_line(match, text, "moderated"), *told(match)],
        by_hand=[]
        if roles is None
        else [Entry(manual_entries.ROLES, manual_entries.roles_text(roles))],
    )
