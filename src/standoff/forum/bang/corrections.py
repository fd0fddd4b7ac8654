"""A moderator's changes to a `bang` game. Each gives a new match, whose last events say what."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from standoff.engine.match import Match
from standoff.engine.names import find_seat
from standoff.engine.records import Event, Seat
from standoff.engine.ring import ring_of
from standoff.engine.words import listed
from standoff.forum.bang.claims import differences
from standoff.forum.bang.standing import before_the_draw, fresh_draw, standing, state_of
from standoff.forum.dialects import open_step
from standoff.forum.errors import ForumError, at
from standoff.forum.log import Log
from standoff.forum.markup import strip_roster
from standoff.forum.roster import DECK, LIFE, NUMBERED, UNSEEN, Entry, read_deck, read_entry
from standoff.forum.text import check_size, numbered_lines
from standoff.games.bang import combat
from standoff.games.bang.data import MISS, PRISON, Card
from standoff.games.bang.game import BANG
from standoff.games.bang.position import check_state
from standoff.games.bang.state import Bang
from standoff.games.bang.turn import Draw, StartTurn


class Corrected(Event, frozen=True, tag="corrected"):
    text: str

    def sentence(self, names: Sequence[str]) -> str:
        return self.text


@dataclass(frozen=True)
class Correction:
    match: Match
    """Its `told` has the sentence, and whatever followed, such as a turn's draw made anew."""
    sentence: str
    """Fit for the thread."""


def reshuffle(match: Match, log: Log, text: str) -> Correction:
    """Takes the moderator's list as the deck. It must hold the deck's cards, or the discards,
    which go underneath, or both."""
    game = _editable(match, log)
    lines = _lines(text)
    if not any(DECK.fullmatch(line) for _, line in lines):
        lines.insert(0, (0, "Deck:"))
    warnings: list[str] = []
    deck = read_deck(lines, warnings)
    if not deck:
        raise ForumError("There is no card in that list. Give the deck, top card first.")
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
        raise ForumError(
            " ".join([f"That list does not hold the right cards: {listed(faults)}.", *warnings])
        )
    return _finished(match, log, game, "The moderator has reshuffled the deck.")


def correct(match: Match, log: Log, text: str = "", turn: str | None = None) -> Correction:
    """Makes the table fit some edited roster lines, and a deck if the text has one. Cards that go
    missing are discarded, and new ones come from the discards. `turn` starts that player's turn."""
    game, lines = _editable(match, log), _lines(text)
    before, shown = Counter(_cards(game)), standing(match, log)
    changes: list[str] = []
    for number, line in lines:
        numbered = NUMBERED.fullmatch(line)
        if LIFE.search(line) or (numbered and "/" in line):
            with at(f"line {number}"):
                entry = read_entry(numbered[2] if numbered else line, unseen=True)
                changes += _set(game, find_seat(entry.name, game.names), entry, shown.roster)
    if UNSEEN not in shown.deck and any(DECK.fullmatch(line) for _, line in lines):
        warnings: list[str] = []
        deck = read_deck(lines, warnings)
        if any("trails off" in warning for warning in warnings):
            raise ForumError("A corrected deck must be listed whole. Leave it out to keep it.")
        if deck != game.deck:
            game.deck = deck
            changes.append("The deck is as now listed.")
    _balance(game, before)
    first = None if turn is None else find_seat(turn, game.names)
    if first is not None:
        if first not in game.living:
            raise ForumError(f"It cannot be {game.names[first]}'s turn: that player is dead.")
        changes.append(f"The turn goes to {game.names[first]}.")
    _check_the_answer(match, game, first)
    if not changes:
        raise ForumError("That changes nothing. Paste the roster lines as they should be.")
    return _finished(
        match, log, game, " ".join(["The moderator corrects the game.", *changes]), first
    )


def _check_the_answer(match: Match, game: Bang, first: Seat | None) -> None:
    """A card that awaits an answer cannot outlast a change in who is alive."""
    step, seat = open_step(match), match.waiting[0]
    name, is_alive = game.names[seat], game.players[seat].life > 0
    if first is not None:
        if step == "dying" and not is_alive:
            raise ForumError(f"{name} is dying. Give them a life too, or let them answer first.")
    elif step in ("duel", "shot", "dying") and (
        game.living != state_of(match).living or (step == "dying" and is_alive)
    ):
        raise ForumError(
            f"{name} has yet to answer, so nobody can die or be saved by a correction. "
            "Start someone's turn with it, or wait for the answer."
        )


def _lines(text: str) -> list[tuple[int, str]]:
    check_size(text)
    return numbered_lines(strip_roster(text))


def _editable(match: Match, log: Log) -> Bang:
    if match.game is not BANG:
        raise ForumError("Only bang has a roster and a deck to correct.")
    if match.result is not None:
        raise ForumError("The game is over. Go back to an earlier move to correct it.")
    game = before_the_draw(match, log)
    if game.turn is None:
        raise ForumError("Nothing has been dealt yet.")
    return game


def _set(game: Bang, seat: Seat, entry: Entry, shown: list[Entry]) -> list[str]:
    player, old = game.players[seat], shown[seat]
    if entry.role not in (None, player.role):
        raise ForumError(f"A role cannot be corrected. Take it off {entry.name}'s line.")
    if UNSEEN in entry.hand and entry.hand != (UNSEEN,) * len(player.hand):
        raise ForumError(f"To change {entry.name}'s hand, list all its cards.")
    changes = differences(entry, old)
    if UNSEEN not in entry.hand and sorted(entry.hand) != sorted(player.hand):
        player.hand = list(entry.hand)
        if game.memory is not None:
            size = len(game.names)
            game.memory.known[seat::size] = [()] * (size + 1)
            changes = [change for change in changes if " holds " not in change]
            changes.append(f"{game.names[seat]}'s hand is put right.")
    player.character, player.in_play = entry.character, list(entry.in_play)
    player.floats = (player.floats + [MISS] * entry.floating)[: entry.floating]
    player.life, player.max_life = entry.life, entry.max_life
    if bool(entry.life) != bool(old.life):
        living = set(game.living) - {seat} | ({seat} if entry.life else set())
        if not living:
            raise ForumError("Somebody must be left alive.")
        game.ring = ring_of(tuple(sorted(living)))
        game.living = game.ring.seats
    return changes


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
    return listed(f"{card} x{count}" for card, count in cards.items())


def _finished(
    match: Match, log: Log, game: Bang, sentence: str, first: Seat | None = None
) -> Correction:
    assert game.turn is not None
    seat, was = game.turn, state_of(match).players[game.turn]
    if first is None and seat not in game.living and len(game.steps) == 1:
        first = min(game.living, key=lambda other: (other - seat) % len(game.names))
    if first is None and fresh_draw(match, log) is not None:
        if (PRISON in game.players[seat].in_play) != (PRISON in was.in_play):
            first, game.turns = seat, game.turns - 1
        else:
            game.push(Draw(seat))
    if first is not None:
        # A card that was being played is spent.
        game.discards += [step.card for step in game.steps if hasattr(step, "card")]
        game.steps = [StartTurn(first)]
    game.log = []
    game.tell(Corrected, sentence)
    if (result := combat.outcome(game)) is not None:
        game.end(result)
    check_state(game)
    game.settle()
    return Correction(Match(BANG, match.rules, game), sentence)
