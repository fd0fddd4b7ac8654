"""Opening a desk: a new game, or one adopted from its roster."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from standoff.engine.chance import RecordedChance
from standoff.engine.errors import SetupError
from standoff.engine.names import find_seat, new_name, new_names
from standoff.forum.dialects import is_open_faced
from standoff.forum.formats import Style
from standoff.forum.opening import roles_needed
from standoff.forum.roster import Posted, read_posted, write_posted
from standoff.games import find_game
from standoff.games.bang.data import DEPUTY, OUTLAW, RENEGADE
from standoff.games.bang.spelling import find_role
from standoff.server import history, seating
from standoff.server.bodies import NewDesk, NewPlayer
from standoff.server.desk import by_hand, wording
from standoff.server.desk.books import Desk, Entry, Mark, Told
from standoff.server.desk.carrying_on import HasGone, play_on
from standoff.server.desk.players import Link, cast, check_newcomer
from standoff.server.draft import Draft, told
from standoff.server.hall import Hall
from standoff.server.record import fingerprint
from standoff.server.schema import Person
from standoff.server.store.reads import StoredTable
from standoff.server.table_lines import table_line
from standoff.server.tokens import new_token, token_hash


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
    hall: Hall, wish: NewDesk, address: str, has_gone: HasGone | None = None
) -> Opened:
    """The table and its first step are stored together, so a desk never has a lobby."""
    moderator, token = new_name(wish.moderator), new_token()
    posted = None
    if wish.roster is not None:
        posted = await hall.minds.desks.read(wish.roster, _roster_for, wish.game, wish.roster)
    if posted is None and (wish.roles or wish.turn is not None):
        raise SetupError("Roles and a turn can be given only with a pasted roster.")
    if posted is not None and wish.bots:
        raise SetupError("A roster has no empty seats. Name the players whom a bot replaces.")
    players = wish.players if posted is None else _on_the_roster(posted, wish.players)
    if not players:
        raise SetupError("Name the players, or at least one. Any of them can be a bot.")
    row, _, _ = seating.new_table(
        host_hash=token_hash(token),
        code=await hall.unused_code(),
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
    draft = Draft(hall.unseated(StoredTable(row, [])))
    if posted is None:
        _deal(draft, people)
    else:
        _adopt(draft, people, posted, wish)
    draft.keep(links={person.seat: 0 for person in draft.people if person.token_hash})
    await draft.table.alone(lambda: history.finish(draft))
    if draft.desk.unfinished:
        await play_on(await hall.table(row.id), has_gone)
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
    text = wording.moderated(draft.desk.moderator, fingerprint(row.shuffle_key))
    draft.add(
        match,
        outcomes=chance.outcomes,
        log=[table_line(match, text, "moderated"), *told(match)],
        by_hand=[] if roles is None else [Entry(by_hand.ROLES, by_hand.roles_text(roles))],
    )
