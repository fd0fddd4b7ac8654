"""A moderator's corrections and reshuffles. Each returns a new match, with events that say what
changed.
"""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from standoff.engine.match import Match
from standoff.engine.model import Event, Seat
from standoff.engine.names import find_seat
from standoff.engine.ring import ring_of
from standoff.engine.wording import join_words
from standoff.forum.dialect import current_step
from standoff.forum.errors import ForumError, at
from standoff.forum.formats import escape_markup
from standoff.forum.log import Log
from standoff.forum.rosters import Roles
from standoff.forum.text import Lines, check_size
from standoff.games.bang.model.state import Bang
from standoff.games.bang.model.terms import MISS, TABLES, Card, Role
from standoff.games.bang.rules import dying
from standoff.games.bang.rules.saving import check_state
from standoff.games.bang.rules.setup import ShowRoles
from standoff.games.bang.rules.turn import Draw, StartTurn
from standoff.games.bang.text.forum.claim_checks import differences
from standoff.games.bang.text.forum.public_table import (
    ANSWERS,
    bang_state,
    before_the_draw,
    public_table,
    unplayed_draw,
)
from standoff.games.bang.text.forum.roster import (
    DECK,
    FACE_DOWN,
    LIFE,
    NUMBERED,
    UNSEEN,
    Entry,
    deck_lines,
    read_deck,
    read_entry,
    roster_line,
    stripped,
    unnumbered,
    write_posted,
)
from standoff.games.bang.text.spelling import Spelling, find_role, spelling_in, spelling_of


class Corrected(Event, frozen=True, tag="corrected"):
    text: str

    def sentence(self, names: Sequence[str]) -> str:
        return self.text


def to_edit(match: Match, log: Log) -> str | None:
    """The roster and deck with every card face up, for the moderator alone."""
    if current_step(match) in ("", "draft"):
        return None
    game = before_the_draw(match, log)
    roster = [
        replace(entry, hand=tuple(player.hand))
        for entry, player in zip(public_table(match, log).roster, game.players, strict=True)
    ]
    return write_posted(roster, game.deck)


def reshuffle(match: Match, log: Log, text: str) -> Match:
    """Takes the moderator's list as the deck. It must hold the deck's cards, or the discards,
    which go underneath, or both."""
    game, deck = _editable(match, log), _parse_deck(text, spelling_of(bang_state(match).rules), [])
    given, old, pile = Counter(deck), Counter(game.deck), Counter(game.discards)
    if given == old + pile:
        game.deck, game.discards = deck, []
    elif given == old:
        game.deck = deck
    elif given == pile:
        game.deck, game.discards = game.deck + deck, []
    else:
        wanted = min(old + pile, old, pile, key=lambda one: ((one - given) + (given - one)).total())
        faults = [
            f"it {verb} {_tally(cards)}"
            for verb, cards in (("lacks", wanted - given), ("has too many by", given - wanted))
            if cards
        ]
        raise ForumError(f"That list does not hold the right cards: {join_words(faults)}.")
    return _finished(match, log, game, "The moderator has reshuffled the deck.")


def correct(
    match: Match,
    log: Log,
    text: str = "",
    turn: str | None = None,
    roles: Roles = (),
    face_down: bool = True,
) -> Match:
    """Makes the table fit some edited roster lines, and a deck if the text has one. Cards that go
    missing are discarded, and new ones come from the discards. `turn` starts that player's turn.

    Without `face_down`, a hidden deck is left as it is.
    """
    game, shown = _editable(match, log), public_table(match, log)
    was, is_hidden = game.copy(), game.rules.deck == "hidden"
    entries, deck = _parse_edits(
        text, spelling_of(game.rules), with_deck=face_down or not is_hidden
    )
    changes: list[str] = []
    for entry in entries:
        changes += _set(game, find_seat(entry.name, game.names), entry, shown.roster)
    for name, role in roles:
        game.players[find_seat(name, game.names)].role = find_role(role)
    changes += _changed_roles(was, game)
    if deck not in (None, game.deck):
        game.deck = deck or []
        changes.append("The deck is put right." if is_hidden else "The deck is as now listed.")
    elif face_down and is_hidden and game.memory is not None:
        _trade_with_the_deck(was, game)
    _balance(game, Counter(_cards(was)))
    first = None if turn is None else find_seat(turn, game.names)
    if first is not None:
        if first not in game.living:
            raise ForumError(f"It cannot be {game.names[first]}'s turn: that player is dead.")
        changes.append(f"The turn goes to {game.names[first]}.")
    _check_the_answer(match, game, first)
    if not changes:
        raise ForumError("That changes nothing. Paste the roster lines as they should be.")
    sentence = " ".join(["The moderator corrects the game.", *changes])
    return _finished(match, log, game, sentence, first)


def _check_the_answer(match: Match, game: Bang, first: Seat | None) -> None:
    """A card that awaits an answer cannot outlast a change in who is alive."""
    step, seat = current_step(match), match.waiting[0]
    name, is_alive = game.names[seat], game.players[seat].life > 0
    if first is not None:
        if step == "dying" and not is_alive:
            raise ForumError(f"{name} is dying. Give them a life too, or let them answer first.")
    elif (
        step in ANSWERS
        and step != "chance_to_heal"
        and (game.living != bang_state(match).living or (step == "dying" and is_alive))
    ):
        raise ForumError(
            f"{name} has yet to answer, so nobody can die or be saved by a correction. "
            "Start someone's turn with it, or wait for the answer."
        )


def _editable(match: Match, log: Log) -> Bang:
    if match.result is not None:
        raise ForumError("The game is over. Go back to an earlier move to correct it.")
    game = before_the_draw(match, log)
    if game.turn is None:
        raise ForumError("Nothing has been dealt yet.")
    return game


def _set(game: Bang, seat: Seat, entry: Entry, shown: list[Entry]) -> list[str]:
    player, old = game.players[seat], shown[seat]
    if UNSEEN in entry.hand and entry.hand != (UNSEEN,) * len(player.hand):
        raise _hand_needed(entry)
    changes = differences(replace(entry, role=None), old)
    player.role = entry.role or player.role
    if UNSEEN not in entry.hand and sorted(entry.hand) != sorted(player.hand):
        player.hand = list(entry.hand)
        if game.memory is not None:
            size = len(game.names)
            game.memory.known[seat::size] = [()] * (size + 1)
            changes = [change for change in changes if " holds " not in change]
            changes.append(f"{game.names[seat]}'s hand is put right.")
    player.character, player.in_play = entry.character, list(entry.in_play)
    game.refit(seat)
    player.floats = (player.floats + [game.box.called(MISS)] * entry.floating)[: entry.floating]
    player.life, player.max_life = entry.life, entry.max_life
    if bool(entry.life) != bool(old.life):
        living = set(game.living) - {seat} | ({seat} if entry.life else set())
        if not living:
            raise ForumError("Somebody must be left alive.")
        game.ring = ring_of(tuple(sorted(living)))
        game.living = game.ring.seats
    return changes


def _roles(game: Bang) -> list[Role]:
    return [player.role for player in game.players]


def _changed_roles(was: Bang, game: Bang) -> list[str]:
    """Whose secret role has changed is itself a secret, since two that are swapped must differ."""
    old, new = _roles(was), _roles(game)
    if sorted(old) != sorted(new):
        raise ForumError(
            f"The table would have {_tally(Counter(new) - Counter(old))} too many, and lack "
            f"{_tally(Counter(old) - Counter(new))}. Correct each role that is wrong."
        )
    if old == new:
        return []
    dead = [seat for seat, role in enumerate(new) if seat not in game.living and role != old[seat]]
    return [
        *(f"{game.names[seat]} had the role {new[seat]}." for seat in dead),
        "Roles are put right, and each player is told theirs again.",
    ]


def _trade_with_the_deck(was: Bang, game: Bang) -> None:
    """The discards lie face up, so a card that left them would show what a hidden hand got."""
    table = Counter(_cards(game))
    table.subtract(_cards(was))
    hands = Counter(card for player in game.players for card in player.hand)
    hands.subtract(card for player in was.players for card in player.hand)
    spare = list((-table & -hands).elements())
    for card in (+table & +hands).elements():
        if card in game.deck:
            place = game.deck.index(card)
            game.deck[place : place + 1] = [spare.pop()] if spare else []


def _cards(game: Bang) -> list[Card]:
    return game.deck + [card for p in game.players for card in p.hand + p.floats + p.in_play]


def _balance(game: Bang, before: Counter[Card]) -> None:
    after = Counter(_cards(game))
    if short := after - before - Counter(game.discards):
        raise ForumError(
            f"The discard pile is short of {_tally(short)}. Take that off a line or the deck."
        )
    for card in (after - before).elements():
        game.discards.remove(card)
    game.discards += (before - after).elements()


def _tally(cards: Counter[Card]) -> str:
    return join_words(f"{card} x{count}" for card, count in cards.items())


def _finished(
    match: Match, log: Log, game: Bang, sentence: str, first: Seat | None = None
) -> Match:
    assert game.turn is not None
    seat, was = game.turn, bang_state(match).players[game.turn]
    if first is None and seat not in game.living and len(game.steps) == 1:
        first = min(game.living, key=lambda other: (other - seat) % len(game.names))
    if first is None and unplayed_draw(match, log) is not None:
        if bool(game.players[seat].kit.prison) != bool(was.kit.prison):
            first, game.turns = seat, game.turns - 1
        else:
            game.push(Draw(seat))
    if first is not None:
        # A card that was being played is spent.
        game.discards += [step.card for step in game.steps if hasattr(step, "card")]
        game.steps = [StartTurn(first)]
    game.log = []
    game.tell(Corrected, sentence)
    if _roles(game) != _roles(bang_state(match)):
        ShowRoles().resolve(game)
    if (result := dying.outcome(game)) is not None:
        game.end(result)
    check_state(game)
    game.settle()
    return Match(match.game, match.rules, game)


def trim_deck(text: str, pack: str) -> tuple[str, list[str]]:
    """What `reshuffle` takes from a paste, without the rest, and any warnings."""
    warnings: list[str] = []
    return "\n".join(deck_lines(_parse_deck(text, spelling_in(pack), warnings))), warnings


def trim_correction(text: str, pack: str) -> str:
    """What `correct` takes from a paste, without the rest."""
    entries, deck = _parse_edits(text, spelling_in(pack), with_deck=True)
    last = {entry.name: entry for entry in entries}
    if len(last) > max(TABLES):
        raise ForumError(f"That has lines for {len(last)} players, which is more than a table has.")
    lines = [roster_line(place, entry) for place, entry in enumerate(last.values(), 1)]
    return "\n".join(map(escape_markup, lines + ([] if deck is None else deck_lines(deck))))


def _parse_deck(text: str, spelling: Spelling, warnings: list[str]) -> list[Card]:
    lines = _lines(text, spelling)
    if not any(DECK.fullmatch(line) for _, line in lines):
        lines.insert(0, (0, "Deck:"))
    if not (deck := read_deck(lines, spelling, warnings)):
        raise ForumError("There is no card in that list. Give the deck, top card first.")
    return deck


def _parse_edits(
    text: str, spelling: Spelling, with_deck: bool
) -> tuple[list[Entry], list[Card] | None]:
    lines, entries = _lines(text, spelling), []
    for number, line in lines:
        if LIFE.search(line) or (NUMBERED.fullmatch(line) and "/" in line):
            with at(f"line {number}"):
                entries.append(entry := read_entry(unnumbered(line), spelling, unseen=True))
                if UNSEEN in entry.hand and len(set(entry.hand)) > 1:
                    raise _hand_needed(entry)
    is_listed = any(DECK.fullmatch(line) for _, line in lines)
    if not (with_deck and is_listed) or any(FACE_DOWN.search(line) for _, line in lines):
        return entries, None
    warnings: list[str] = []
    deck = read_deck(lines, spelling, warnings)
    if any("trails off" in warning for warning in warnings):
        raise ForumError("A corrected deck must be listed whole. Leave it out to keep it.")
    return entries, deck


def _hand_needed(entry: Entry) -> ForumError:
    return ForumError(f"To change {entry.name}'s hand, list all its cards.")


def _lines(text: str, spelling: Spelling) -> Lines:
    check_size(text)
    return stripped(text, spelling)
