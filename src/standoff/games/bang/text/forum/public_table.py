"""The table and the news, as a thread shows them.

A match runs on to the next player's first decision, so that player has drawn. A thread gives the
roster and deck from before that draw, so the draw is put back to show them.
"""

from collections.abc import Iterator
from inspect import getmembers, isclass
from itertools import pairwise

from msgspec import Struct

from standoff.engine.match import Match
from standoff.engine.model import Event
from standoff.engine.wording import join_words, pluralize
from standoff.forum.dialect import current_step
from standoff.forum.formats import Block
from standoff.forum.log import Line, Log, with_current_names
from standoff.games.bang.model import events
from standoff.games.bang.model.state import Bang
from standoff.games.bang.model.terms import MISS, Card
from standoff.games.bang.rules.combat import Attack
from standoff.games.bang.rules.refusals import price
from standoff.games.bang.rules.views import view_of
from standoff.games.bang.text.describe import characters_left
from standoff.games.bang.text.forum.roster import UNSEEN, Entry, deck_lines, roster_lines

ANSWERS = ("duel", "shot", "demand", "dying", "chance_to_heal", "discarding", "choosing")
"""The questions that interrupt a turn."""

_KINDS = frozenset(
    kind.__struct_config__.tag
    for _, kind in getmembers(events, isclass)
    if issubclass(kind, Event) and kind.__module__ == events.__name__
)


class PublicTable(Struct, frozen=True):
    """What may be posted in the thread."""

    roster: list[Entry]
    deck: list[Card]
    waiting: list[str]
    winners: list[str] | None


def bang_state(match: Match) -> Bang:
    assert isinstance(match.state, Bang)
    return match.state


def unplayed_draw(match: Match, log: Log) -> int | None:
    """Where the log has the draw of a turn in which nothing else has happened yet."""
    game = bang_state(match)
    if not (match.waiting and _is_open(game)):
        return None
    for index in range(len(log) - 1, -1, -1):
        event = log[index].event
        if event.get("kind") in _KINDS:
            if event["kind"] != "drew" or event["cause"] != "turn" or not event["count"]:
                return None
            # Ending a turn with cards still to discard is not told as an event.
            player = game.players[event["seat"]]
            ended = current_step(match) == "discard" and not player.kit.prison
            held = player.hand[-event["count"] :]
            return index if held == list(event["cards"]) and not ended else None
    return None


def has_open_hands(match: Match) -> bool:
    return bang_state(match).rules.hands == "open"


def news(match: Match, log: Log, since: int) -> list[Line]:
    lines = _news_since(match, log, since)
    return list(_with_draws_handed_over(match, log, lines)) if has_open_hands(match) else lines


def _with_draws_handed_over(match: Match, log: Log, news: Log) -> Iterator[Line]:
    """A turn's draw is reported with its first move, so it goes under the substitute's name if the
    seat changed hands in between.
    """
    takeovers: dict[int, Line] = {}
    draw = None
    for line in log:
        if line.event["kind"] not in ("substituted", "rewound"):
            draw = line if line.event.get("cause") == "turn" else None
        elif draw and line.event["seat"] == draw.event["seat"]:
            takeovers[id(draw)] = line
    in_the_news = set(map(id, news))
    put_off: dict[int, Line] = {}
    for line in news:
        if (takeover := takeovers.get(id(line))) is None:
            yield line
        elif id(takeover) in in_the_news:
            put_off[id(takeover)] = with_current_names(match, line)
        else:
            yield with_current_names(match, line)
        if id(line) in put_off:
            yield put_off[id(line)]


def _news_since(match: Match, log: Log, since: int) -> list[Line]:
    """The lines for a reply. The roster is from before the next draw, so that draw is told with
    the turn that it starts, and not at all if a correction has put it back."""
    if not _is_open(bang_state(match)):
        return list(log[since:])
    own = [at for at, line in enumerate(log) if line.event.get("kind") in _KINDS | {"corrected"}]
    draws = {at for at in own if log[at].event.get("cause") == "turn"}
    untold = {unplayed_draw(match, log)}
    untold |= {a for a, b in pairwise(own) if a in draws and log[b].event["kind"] == "corrected"}
    held_over = draws.intersection([at for at in own if at < since][-1:])
    return [log[at] for at in [*held_over, *range(since, len(log))] if at not in untold]


def _is_open(game: Bang) -> bool:
    return game.rules.hands == "open" and game.rules.deck == "open"


def before_the_draw(match: Match, log: Log) -> Bang:
    """A copy of the state, with any fresh draw back on the deck."""
    game = bang_state(match).copy()
    if (index := unplayed_draw(match, log)) is not None:
        event = log[index].event
        del game.players[event["seat"]].hand[-event["count"] :]
        game.deck[:0] = event["cards"]
    return game


def public_table(match: Match, log: Log) -> PublicTable:
    view = view_of(before_the_draw(match, log), None)
    hidden = view.rules.hands == "hidden" and view.result is None
    roster = [
        Entry(
            name,
            player.character or "",
            player.life,
            player.max_life,
            player.in_play,
            len(player.floats),
            (UNSEEN,) * player.hand_size if hidden else player.hand,
            player.role,
        )
        for name, player in zip(view.names, view.players, strict=True)
    ]
    return PublicTable(
        roster,
        [UNSEEN] * view.deck_size if view.deck is None else list(view.deck),
        [view.names[seat] for seat in view.waiting],
        [view.names[seat] for seat in view.result.winners] if view.result else None,
    )


def task(match: Match, log: Log) -> str:
    """What the awaited player has to do."""
    game = bang_state(match)
    player = game.players[match.waiting[0]]
    step = current_step(match)
    # With hidden cards the draw is not put back, but the turn is as new.
    told = (line.event for line in reversed(log) if line.event.get("kind") in _KINDS)
    begun: dict[str, object] = next(told, {})
    if step == "turn" and (begun.get("cause") == "turn" or begun.get("kind") == "turn"):
        return "take their turn"
    asked, heal = game.steps[-1], f'say "heal with" {game.heal_price(match.waiting[0])}'
    if step == "demand":
        assert isinstance(asked, Attack)
        return f"answer {asked.title(game)} with {price(game, asked.tag(game), 1)}, or take the hit"
    if step == "discarding":
        return f"discard {pluralize(asked.count, 'card')}"
    if step == "choosing":
        return f"choose a card to take from {game.names[asked.target]}"
    return {
        "draft": "pick a character",
        "duel": "answer the Duel",
        "shot": f"play {price(game, MISS, 1)}, or take the hit",
        "dying": f'{heal}, or "take the hit"',
        "chance_to_heal": f'{heal}, or "pass"',
        "discard": f"discard {pluralize(player.held() - player.hand_limit(), 'card')}",
    }.get(step, "finish their turn")


def table_blocks(match: Match, log: Log) -> list[Block]:
    """The roster and deck in the rulebook's form, or the characters left in the draft."""
    if current_step(match) == "draft":
        view = view_of(bang_state(match), None)
        order = sorted(range(len(view.players)), key=lambda seat: view.players[seat].pick)
        pickers = join_words(view.names[seat] for seat in order)
        return [
            Block("text", [f"Characters are picked in this order: {pickers}."]),
            Block("list", characters_left(view)),
        ]
    return [roster_and_deck(public_table(match, log))]


def roster_and_deck(shown: PublicTable) -> Block:
    return Block("code", roster_lines(shown.roster) + deck_lines(shown.deck))
