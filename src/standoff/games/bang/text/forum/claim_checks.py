"""Checks a post's claims against the game, using only what its author may know."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from standoff.engine.match import Match
from standoff.engine.model import Seat
from standoff.engine.wording import join_words, pluralize
from standoff.forum.log import Log
from standoff.games.bang.model.events import plural
from standoff.games.bang.model.terms import BEER, MISS, Card
from standoff.games.bang.text.forum.items import DeckClaim, HandClaim, ResultClaim, RosterClaim
from standoff.games.bang.text.forum.public_table import bang_state, before_the_draw, public_table
from standoff.games.bang.text.forum.roster import UNSEEN, Entry

Events = list[dict[str, Any]]

_MOVES = ("played", "took", "floated", "took_back", "used")


def draws_this_turn(log: Log, seat: Seat) -> list[Counter[Card]]:
    draws: list[Counter[Card]] = []
    for event in _latest(log, seat):
        if event.get("seat") == seat and event["kind"] == "drew":
            draws.insert(0, Counter(event["cards"]))
            if event["cause"] == "turn":
                break
        elif event.get("seat") == seat and event["kind"] == "turn":
            break
    return draws


def since_the_last_card(log: Log, seat: Seat) -> Events:
    """What that seat saw follow from the last card played, the latest first."""
    found: Events = []
    for event in _latest(log, seat):
        found.append(event)
        if event["kind"] in _MOVES:
            break
    return found


def _latest(log: Log, seat: Seat) -> Iterable[dict[str, Any]]:
    return (line.event for line in reversed(log) if seat in line.audience and "kind" in line.event)


def mismatches(
    match: Match, log: Log, author: Seat, claim: ResultClaim | HandClaim | RosterClaim | DeckClaim
) -> list[str]:
    if isinstance(claim, ResultClaim):
        slip = _result_mismatch(match, log, author, claim)
        return [f"{match.names[claim.seat]} {slip}."] if slip else []
    if isinstance(claim, HandClaim):
        return _hand_mismatches(match, log, author, claim)
    # A repost may be from before the next player's draw, or after it.
    found = []
    for table in public_table(match, log), public_table(match, ()):
        if isinstance(claim, RosterClaim):
            found.append(differences(table.roster[claim.seat], claim.entry))
        else:
            found.append(_deck_mismatches(table.deck, claim))
    return found[0] if found[1] else []


def _result_mismatch(match: Match, log: Log, author: Seat, claim: ResultClaim) -> str | None:
    player, called = match.view(author).players[claim.seat], bang_state(match).box.called
    events = [e for e in since_the_last_card(log, author) if e.get("seat") == claim.seat]
    kinds = Counter(event["kind"] for event in events)
    lives = pluralize(player.life, "life", "lives")
    lost = [e for e in events if e["kind"] == "dodged" or e.get("cause") == "lone_float"]
    spent = sum(len(event["cards"]) for event in lost)
    draws = [e for e in events if e["kind"] == "drew" and e["cause"] != "turn"]
    match claim.fate:
        case "hit" if not kinds["wounded"]:
            return "dodged, and lost no life" if spent else "lost no life"
        case "hit" if claim.number != 1 and claim.number != _recent_hits(log, author, claim.seat):
            return f"did not lose {claim.number} lives, and has {lives}"
        case "dodged" if spent < claim.number:
            hit = ", and was hit" if kinds["wounded"] else ""
            return f"lost {pluralize(spent, called(MISS), plural(called(MISS)))}{hit}"
        case "life" if player.life != claim.number:
            return f"has {lives}, not {claim.number}"
        case "dead" if player.alive:
            return f"is alive, with {lives}"
        case "healed" if not kinds["healed"]:
            return f"gained no life, and has {player.life}"
        case "saved" if not any(event.get("cause") == "emergency" for event in events):
            return f"drank no emergency {called(BEER)}"
        case "drew" if not draws:
            return "drew nothing"
        case "drew" if claim.names and all(event["cards"] is not None for event in draws):
            drawn = [card for event in reversed(draws) for card in event["cards"]]
            if not _same_cards(drawn, claim.names):
                return f"drew {join_words(drawn)}, not {join_words(claim.names)}"
        # What is said of a living player's role is never confirmed or denied.
        case "role" if not player.alive and player.role != claim.names[0]:
            return f"had the role {player.role}, not {claim.names[0]}"
    return None


def _recent_hits(log: Log, author: Seat, seat: Seat) -> int:
    hits = 0
    for event in _latest(log, author):
        if event["kind"] == "turn" and event["seat"] == author:
            break
        hits += event["kind"] == "wounded" and event["seat"] == seat
    return hits


def _hand_mismatches(match: Match, log: Log, author: Seat, claim: HandClaim) -> list[str]:
    said = [held.card for held in claim.cards]
    players = [game.players[author] for game in (bang_state(match), before_the_draw(match, log))]
    if any(_same_cards(said, cards) for p in players for cards in (p.hand, p.hand + p.floats)):
        return []
    return [f"{match.names[author]} holds {join_words(players[0].hand)}, not {join_words(said)}."]


def differences(true: Entry, said: Entry) -> list[str]:
    found = []
    if said.character != true.character:
        found.append(f"plays as {true.character}, not {said.character}")
    if (said.life, said.max_life) != (true.life, true.max_life):
        found.append(f"has {true.life}/{true.max_life} lives, not {said.life}/{said.max_life}")
    if not _same_cards(said.in_play, true.in_play):
        found.append(f"has {join_words(true.in_play)} in play, not {join_words(said.in_play)}")
    if said.floating != true.floating:
        found.append(f"has {pluralize(true.floating, 'float')}, not {said.floating}")
    if UNSEEN in true.hand + said.hand:
        if len(said.hand) != len(true.hand):
            found.append(f"holds {pluralize(len(true.hand), 'card')}, not {len(said.hand)}")
    elif not _same_cards(said.hand, true.hand):
        found.append(f"holds {join_words(true.hand)}, not {join_words(said.hand)}")
    if true.role and said.role and said.role != true.role:
        found.append(f"has the role {true.role}, not {said.role}")
    return [f"{true.name} {slip}." for slip in found]


def _deck_mismatches(deck: list[Card], claim: DeckClaim) -> list[str]:
    if UNSEEN in deck:
        return []
    for place, (true, said) in enumerate(zip(deck, claim.cards, strict=False), 1):
        if true != said:
            return [f"Card {place} of the deck is {true}, not {said}."]
    if len(claim.cards) > len(deck) or (claim.whole and len(claim.cards) < len(deck)):
        return [f"The deck has {pluralize(len(deck), 'card')}, not {len(claim.cards)}."]
    return []


def _same_cards(one: Sequence[Card], other: Sequence[Card]) -> bool:
    return sorted(one) == sorted(other)
