"""Parses and validates the JSON file of one exported table."""

import re
from collections.abc import Iterator

import msgspec

from standoff.bots.levels import resolve_bot
from standoff.engine.chance import KeyedChance
from standoff.engine.errors import SaveError, StandoffError
from standoff.engine.formats import check_format
from standoff.engine.names import clean_names
from standoff.registry import find_game
from standoff.storage.backup.inventory import decoding
from standoff.storage.backup.transfer import FORMAT, TableFile
from standoff.storage.join_codes import read_code
from standoff.storage.snapshots import decode_snapshot
from standoff.tables import seating
from standoff.tables.clocks import checked_clock
from standoff.tables.record import verify
from standoff.tables.record.document import record_of


def read_table(text: str) -> TableFile:
    try:
        check_format(text, "standoff_table", FORMAT, "This")
        file = msgspec.json.decode(text, type=TableFile)
    except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        raise SaveError(f"This is not a whole table from `standoff export`: {error}") from None
    check(file)
    return file


def check(file: TableFile) -> None:
    """A file may come from anyone, and a server trusts its own rows."""
    try:
        fault = next(_faults(file), None)
    except StandoffError as error:
        fault = str(error)
    if fault is not None:
        raise SaveError(f"The table does not hold together. {fault}")


def _faults(file: TableFile) -> Iterator[str]:
    yield from _table_faults(file)
    yield from _people_faults(file)
    if len(file.moves) != file.rows:
        yield f"It should have {file.rows} rows of moves, and has {len(file.moves)}."
    numbers = [line.number for line in file.chat]
    if numbers != sorted(set(numbers)):
        yield "Its chat is out of order."
    row = file.table
    if file.moves:
        yield from _game_faults(file)
    elif row.waiting is not None or row.desk is not None or row.deadlines or row.next:
        yield "It has started, and has no moves."
    elif row.opening is not None:
        chance = KeyedChance(row.shuffle_key)
        seating.first_match(row.game, row.rules, file.people, chance, row.opening, row.turn)
    elif len(file.people) > row.players:
        yield "It has more people than seats."


def _table_faults(file: TableFile) -> Iterator[str]:
    row = file.table
    if not re.fullmatch("[a-z0-9]{10}", row.id):
        yield "Its id is not ten small letters and digits."
    if read_code(row.code) != row.code or row.number < 1:
        yield "Its join code or its number in the night is wrong."
    if len(row.shuffle_key) != 32:
        yield "Its shuffle key is not 32 bytes."
    find_game(row.game).stored_rules(row.players, row.rules)
    checked_clock(row.clock)
    # Any other name could make the server import code.
    for bot in row.bot, *(person.bot for person in file.people):
        if bot is not None and resolve_bot(bot) != bot:
            yield f"{bot} is a level, and not a bot."


def _people_faults(file: TableFile) -> Iterator[str]:
    row, people = file.table, file.people
    clean_names(person.name for person in people)
    places = [person.place for person in people]
    if places != sorted(set(places)) or row.host_place not in (None, *places):
        yield "Its people's places are out of order, or the host's is not among them."
    hashes = list(filter(None, [row.host_hash, *(person.token_hash for person in people)]))
    if len(set(hashes)) < len(hashes) or not all(re.fullmatch("[0-9a-f]{64}", h) for h in hashes):
        yield "A token's hash is damaged, or stands twice."
    seats = [person.seat for person in people if file.moves or person.seat is not None]
    if len(set(seats)) < len(seats) or not set(seats) <= set(range(row.players)):
        yield "Someone has no seat of their own."
    # Only a pasted roster has seats with nobody in them: those of its dead.
    if file.moves and row.opening is None and len(seats) < row.players:
        yield "A seat has nobody in it."


def _game_faults(file: TableFile) -> Iterator[str]:
    row, head = file.table, file.moves[-1]
    rules, answered = find_game(row.game).stored_rules(row.players, row.rules), set()
    for number, move in enumerate(file.moves):
        if move.number != number:
            yield f"Step {move.number} stands where step {number} should."
        with decoding(f"The state after step {move.number}"):
            match = decode_snapshot(move.state, KeyedChance(row.shuffle_key), rules)
        if match.game.id != row.game or not len(match.names) == len(move.prompts) == row.players:
            yield f"Step {number} belongs to another game."
        if move.seat not in (None, *range(row.players)):
            yield f"Step {number} is made from a seat that the table does not have."
        if not all(isinstance(line.event.get("kind"), str) for line in move.log):
            yield f"A line in the log of step {number} has no kind."
        if move.seat is not None and move.prompt is not None:
            if (move.seat, move.prompt) in answered:
                yield f"Step {number} answers a prompt a second time."
            answered.add((move.seat, move.prompt))
    if row.waiting not in (None, match.waiting) or not row.deadlines.keys() <= set(match.waiting):
        yield "It awaits other seats than its game does."
    if not set(match.waiting) <= {person.seat for person in file.people}:
        yield "It awaits a seat that has nobody in it."
    if any(prompt + (seat in match.waiting) > head.prompts[seat] for seat, prompt in answered):
        yield "It would ask a prompt that has been answered."
    if row.desk is not None:
        desk = row.desk
        named = {*desk.nicknames.values(), *desk.orders, *desk.seats, *desk.links}
        if not named <= set(range(row.players)):
            yield "Its desk names a seat that the table does not have."
    yield from verify.faults(record_of(row, file.people, file.moves, match.save()))
