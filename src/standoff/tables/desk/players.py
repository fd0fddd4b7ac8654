"""The players at a desk: substitutes, nicknames, and the standing orders of browser players."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from standoff.engine.confusables import look_alike
from standoff.engine.errors import SetupError
from standoff.engine.match import Match
from standoff.engine.model import Seat
from standoff.engine.names import new_name
from standoff.engine.wording import quoted
from standoff.forum.dialect import dialect_of
from standoff.forum.nicknames import with_nickname
from standoff.forum.orders import offered_orders, read_orders
from standoff.storage.desk_state import Cursor, Desk, PlayMode
from standoff.storage.errors import NotFoundError
from standoff.storage.rows import Person, TableRow
from standoff.tables import log_lines
from standoff.tables.callers import Caller
from standoff.tables.desk import access, manual_entries
from standoff.tables.desk.autoplay import finish
from standoff.tables.errors import ConflictError
from standoff.tables.links import seat_link
from standoff.tables.pending_change import PendingChange
from standoff.tables.requests import Nickname, Substitute
from standoff.tables.seating import with_person
from standoff.tables.table import Table, with_table_lock
from standoff.tables.tokens import new_token, token_hash

T = TypeVar("T")

MOST_NICKNAMES = 20
"""For one player."""


class Link(Struct):
    """A browser player's seat link. It is shown once, since only its hash is stored."""

    to: str
    link: str
    mark: str
    """The cursor to send back once the link has been delivered."""


def checked_new_name(desk: Desk, others: Sequence[Person], text: str) -> str:
    name = new_name(text, (other.name for other in others))
    if look_alike(name, desk.moderator):
        raise SetupError(f"{desk.moderator} moderates and sees every secret, so cannot also play.")
    return name


def with_play_mode(
    person: Person, plays: PlayMode, address: str, row: TableRow, step: int
) -> tuple[Person, list[Link]]:
    token = new_token() if plays == "browser" else None
    person = replace(
        person,
        by_post=plays == "post",
        bot=row.bot if plays == "bot" else None,
        token_hash=token and token_hash(token),
        stand_in=False,
    )
    mark = str(Cursor(step + 1))
    return person, [Link(person.name, seat_link(address, row.id, token), mark)] if token else []


@with_table_lock
async def substitute(table: Table, caller: Caller, body: Substitute, address: str) -> list[Link]:
    """Gives a seat to someone else, or changes how its player plays. Any old link is void."""
    desk, match = access.require_moderator(table, caller)
    if table.status == "over":
        raise ConflictError("The game is over.")
    seat = access.resolve_seat(table, body.player)
    old = table.person_in(seat)
    others = [person for person in table.people if person is not old]
    name = old.name if body.name is None else checked_new_name(desk, others, body.name)
    played = access.plays(old)
    plays = body.plays or ("post" if old.bot else played)
    if name == old.name and plays == played != "browser":
        how = log_lines.PLAYS[plays]
        raise SetupError(f"{name} already plays {how}. Name a substitute, or another way.")

    pending = PendingChange(table)
    person, links = with_play_mode(
        replace(old, name=name), plays, address, table.row, pending.next_number
    )
    pending.people = with_person(table.people, person)
    unsent = _without(desk.links, seat) | ({seat: pending.next_number} if links else {})
    pending.update_desk(links=unsent, seats=_without(desk.seats, seat))
    if name != old.name or plays == "bot":
        held = [post for post in desk.held if post.seat != seat]
        pending.update_desk(orders=_without(desk.orders, seat), held=held)
    if name != old.name:
        nicknames = desk.nicknames.items()
        pending.update_desk(
            nicknames={n: s for n, s in nicknames if s != seat and not look_alike(n, name)}
        )
    entry = manual_entries.substitute_entry(old.name, name)
    after = manual_entries.apply_entries(pending.match, pending.log, {entry.what: entry.text})
    text = log_lines.substituted(old.name, name, played, plays)
    line = log_lines.table_line(match, text, "substituted", seat)
    pending.add(after, (seat,), outcomes=[], log=[line], by_hand=[entry])
    await finish(pending)
    return links


def _without(by_seat: dict[Seat, T], seat: Seat) -> dict[Seat, T]:
    return {other: value for other, value in by_seat.items() if other != seat}


@with_table_lock
async def nickname(table: Table, caller: Caller, body: Nickname) -> None:
    desk, match = access.require_moderator(table, caller)
    seat, pending = access.resolve_seat(table, body.player), PendingChange(table)
    kept = {
        name: of
        for name, of in desk.nicknames.items()
        if of != seat or not look_alike(name, body.nickname)
    }
    if body.on:
        if list(kept.values()).count(seat) >= MOST_NICKNAMES:
            raise SetupError(f"A player can have {MOST_NICKNAMES} nicknames at most.")
        kept = with_nickname(match, kept, seat, body.nickname)
    elif kept == desk.nicknames:
        raise NotFoundError(f"{match.names[seat]} has no nickname {quoted(body.nickname)}.")
    pending.update_desk(nicknames=kept)
    await pending.commit()


class Orders(Struct):
    orders: list[str]
    offered: list[str]


def own_orders(table: Table, caller: Caller) -> Orders:
    desk, match, seat = _ordering(table, caller)
    given = [order.wording for order in desk.orders.get(seat, [])]
    return Orders(given, offered_orders(dialect_of(match)))


@with_table_lock
async def give_orders(table: Table, caller: Caller, text: str) -> Orders:
    desk, match, seat = _ordering(table, caller)
    pending = PendingChange(table)
    given = desk.orders.get(seat, ())
    orders = await table.search_pools.desks.read(
        text, read_orders, match.game.id, text, given, match.rules
    )
    pending.update_desk(orders={**desk.orders, seat: orders})
    await finish(pending)
    return own_orders(table, caller)


def _ordering(table: Table, caller: Caller) -> tuple[Desk, Match, Seat]:
    desk, _ = access.desk_of(table)
    return desk, *table.player(caller, "give standing orders")
