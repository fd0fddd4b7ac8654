"""Who plays each seat at a desk, and how: substitutes and nicknames."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from standoff.engine.errors import SetupError
from standoff.engine.look_alikes import look_alike
from standoff.engine.names import new_name
from standoff.engine.words import quoted
from standoff.forum.nicknames import with_nickname
from standoff.server import history
from standoff.server.address import seat_link
from standoff.server.bodies import Nickname, Substitute
from standoff.server.callers import Caller
from standoff.server.desk import asking, by_hand
from standoff.server.desk.books import Desk, Plays
from standoff.server.draft import Draft, table_line
from standoff.server.errors import NotFoundError, WrongMomentError
from standoff.server.schema import Person, TableRow
from standoff.server.seating import with_person
from standoff.server.table import Table, one_at_a_time
from standoff.server.tokens import new_token, token_hash

_HOW = {"post": "by post", "browser": "in a browser", "bot": "as a bot"}


class Link(Struct):
    """A browser player's way to their seat. It is shown once, since only its hash is kept."""

    to: str
    link: str


def check_newcomer(desk: Desk, others: Sequence[Person], text: str) -> str:
    name = new_name(text, (other.name for other in others))
    if look_alike(name, desk.moderator):
        raise SetupError(f"{desk.moderator} moderates and sees every secret, so cannot also play.")
    return name


def cast(person: Person, plays: Plays, address: str, row: TableRow) -> tuple[Person, list[Link]]:
    token = new_token() if plays == "browser" else None
    person = replace(
        person,
        by_post=plays == "post",
        bot=row.bot if plays == "bot" else None,
        token_hash=token and token_hash(token),
        stand_in=False,
    )
    return person, [Link(person.name, seat_link(address, row.id, token))] if token else []


@one_at_a_time
async def substitute(table: Table, caller: Caller, wish: Substitute, address: str) -> list[Link]:
    """Gives a seat to someone else, or changes how its player plays. Any old link is void."""
    desk, match = asking.moderating(table, caller)
    if table.status == "over":
        raise WrongMomentError("The game is over.")
    seat = asking.seat_meant(table, wish.player)
    old = table.person_in(seat)
    others = [person for person in table.people if person is not old]
    name = old.name if wish.name is None else check_newcomer(desk, others, wish.name)
    plays = wish.plays or ("post" if old.bot else asking.plays(old))
    if name != old.name:
        text = f"{name} takes over {old.name}'s seat, and plays {_HOW[plays]}."
    elif plays == asking.plays(old) != "browser":
        raise SetupError(f"{name} already plays {_HOW[plays]}. Name a substitute, or another way.")
    elif plays == asking.plays(old):
        text = f"The moderator makes a new link to {name}'s seat. The old one no longer works."
    else:
        text = (
            f"A bot takes {name}'s seat." if plays == "bot" else f"{name} now plays {_HOW[plays]}."
        )

    draft = Draft(table)
    person, links = cast(replace(old, name=name), plays, address, table.row)
    draft.people = with_person(table.people, person)
    draft.keep(seats={other: told for other, told in desk.seats.items() if other != seat})
    if name != old.name or plays == "bot":
        draft.keep(
            orders={other: given for other, given in desk.orders.items() if other != seat},
            held=[held for held in desk.held if held.seat != seat],
        )
    if name != old.name:
        nicknames = desk.nicknames.items()
        draft.keep(nicknames={n: s for n, s in nicknames if s != seat and not look_alike(n, name)})
    entry = by_hand.substitute_entry(old.name, name)
    after = by_hand.applied(draft.match, draft.log, {entry.what: entry.text})
    line = table_line(match, text, "substituted", seat)
    draft.add(after, (seat,), outcomes=[], log=[line], by_hand=[entry])
    await history.finish(draft)
    return links


@one_at_a_time
async def nickname(table: Table, caller: Caller, wish: Nickname) -> None:
    desk, match = asking.moderating(table, caller)
    seat, draft = asking.seat_meant(table, wish.player), Draft(table)
    kept = {
        name: of
        for name, of in desk.nicknames.items()
        if of != seat or not look_alike(name, wish.nickname)
    }
    if wish.on:
        kept = with_nickname(match, kept, seat, wish.nickname)
    elif kept == desk.nicknames:
        raise NotFoundError(f"{match.names[seat]} has no nickname {quoted(wish.nickname)}.")
    draft.keep(nicknames=kept)
    await draft.commit()
