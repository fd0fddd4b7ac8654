"""Standing orders: private answers given in advance, to cut the waiting.

An instant answer tells the others that there was an order, and it must tell no more. So an order
always answers its question, whatever its player holds: "always answer a Duel" takes the hit at once
when there is no Shoot. There is no order to "pass when I have nothing", which would show just that.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from msgspec import Struct

from standoff.engine.match import Match
from standoff.engine.records import Seat
from standoff.engine.words import listed, quoted
from standoff.forum import clauses
from standoff.forum.dialects import is_sealed, open_step
from standoff.forum.errors import ForumError
from standoff.forum.markup import strip_post
from standoff.forum.records import Made
from standoff.forum.text import check_size, numbered_lines


class Order(Struct, frozen=True):
    """A seat has one order at most for each step. `wording` is stored, so it never changes."""

    step: str
    wording: str


@dataclass(frozen=True)
class _Kind:
    step: str
    wording: str
    said: str
    """A pattern for it, after `_plain`."""
    moves: tuple[str, ...]
    """How the texts of its moves start, best first. With none of them legal, it does nothing."""
    during: tuple[str, ...] = ()
    """If given, it answers only while one of these steps is under way."""


_DUEL, _SHOT = r"(?:duel|challenge)s?", r"(?:shots?|shoots?|bangs?)"
_HIT = "always (?:take|eat) (?:hits?|damage)"
_REWARDS = "(?:always )?(?:pass on|skip) rewards?|never (?:use )?rewards?"
_KINDS = {
    "bang": (
        _Kind(
            "duel",
            "always answer a Duel",
            rf"always (?:answer|fight|accept|respond to|reply to) {_DUEL}(?: with shoots?)?"
            rf"|always (?:shoot|fire)(?: back(?: in {_DUEL})?| in {_DUEL})",
            ("answer", "take the hit"),
        ),
        _Kind(
            "duel",
            "never answer a Duel",
            rf"never (?:answer|fight|accept|respond to) {_DUEL}|never (?:shoot"
            rf"|fire) back(?: in {_DUEL})?"
            rf"|always (?:decline|concede) {_DUEL}|{_HIT}(?: in {_DUEL})?",
            ("take the hit",),
        ),
        _Kind(
            "shot",
            "always dodge",
            rf"always (?:dodge(?: {_SHOT})?|(?:play|use) miss(?:es|ed)?)",
            ("answer", "take the hit"),
        ),
        _Kind(
            "shot",
            "never dodge",
            rf"never (?:dodge(?: {_SHOT})?|(?:play|use) miss(?:es|ed)?)|{_HIT}",
            ("take the hit",),
        ),
        _Kind(
            "chance_to_heal",
            "never stop for me to heal",
            r"never (?:stop|wait|ask)(?: for)?(?: me)? to heal|never heal",
            ("pass",),
        ),
    ),
    "shotgun": (
        _Kind("shot", "always take the shot", r"always take (?:shots?|hits?)", ("take the shot",)),
        _Kind(
            "shot",
            "always play a Vest",
            r"always (?:play|use|wear) vests?",
            ("play Vest", "take the shot"),
        ),
        _Kind(
            "shot",
            "always grab the barrel",
            r"always (?:(?:play|use) )?grab(?: barrel)?",
            ("play Grab", "take the shot"),
        ),
        _Kind(
            "full_hand",
            "always keep a full hand",
            r"always (?:keep (?:full )?hand|skip(?: draws?)?)|never discard",
            ("skip draw",),
        ),
    ),
    "outlaws": (
        _Kind("shopping", "never buy Rewards", rf"never buy(?: rewards?)?|{_REWARDS}", ("pass",)),
        _Kind(
            "arming",
            "never play Rewards in a duel",
            rf"never (?:play|use) rewards? in {_DUEL}",
            ("pass",),
            during=("duel", "sheriff_duel"),
        ),
        _Kind(
            "arming",
            "never play Rewards when asked",
            rf"never (?:play|use) rewards?(?: when asked)?|{_REWARDS}",
            ("pass",),
        ),
        _Kind(
            "holdup",
            "never hold up",
            r"never (?:hold ?up|rob)(?: anyone)?|(?:always )?pass on hold ?ups",
            ("pass",),
        ),
        _Kind("defence", "always fight", r"always fight(?: back)?|never cower", ("fight",)),
        _Kind("defence", "always cower", r"always cower|never fight(?: back)?", ("cower", "fight")),
        _Kind(
            "betting", "always check or fold", r"always check ?(?:or|/)? ?fold", ("check", "fold")
        ),
        _Kind(
            "betting",
            "always check or call",
            r"always (?:check ?(?:or|/)? ?)?call",
            ("check", "call"),
        ),
        _Kind(
            "move_money",
            "always keep my money",
            r"always keep(?: money)?|never move money",
            ("keep", "top up"),
        ),
        _Kind("move_money", "always top up", r"always top ?up", ("top up", "keep")),
    ),
    "lastcard": (
        # Who forgot to call is public.
        _Kind(
            "turn",
            "always catch",
            r"always catch(?: (?:anyone|people|them))?"
            r"(?: who forgets?(?: to call)?(?: last card)?)?",
            ("catch",),
        ),
    ),
    "gunfight": (
        _Kind(
            "interrupt",
            "never interrupt",
            r"never (?:interrupt|(?:spend|use|play) bonus(?: cards?)?)",
            ("pass",),
        ),
    ),
    "raygun": (
        # Not "allow all", which is announced.
        _Kind(
            "negation",
            "never negate",
            r"never negate(?: anything)?|always allow(?: everything)?",
            ("allow",),
        ),
        _Kind("negation", "always negate", r"always negate|never allow", ("negate",)),
        _Kind("last_chance", "always stay", r"always stay(?: in)?|never fold", ("stay",)),
        _Kind(
            "last_chance",
            "always fold at the last chance",
            r"always fold(?: at last chance)?",
            ("fold",),
        ),
    ),
}

_LABEL = r"(?:(?:new )?(?:standing )?orders? ?: ?|from now on,? |please |i(?:'ll| will)? )*+"
_CANCEL = r"(?:cancel|clear|drop|remove|forget|withdraw|stop|no more)"
_HINT = re.compile("always|never|order|pass on|cancel|stop")
_LONGEST = 200
LONGEST_ORDERS = 2_000


def wordings(game: str) -> list[str]:
    """The orders that a game takes."""
    return [kind.wording for kind in _KINDS.get(game, ())]


def is_order(game: str, sentence: str) -> bool:
    """Whether a sentence gives or cancels orders, readable or not."""
    start = sentence[:40].lower()
    if not _HINT.search(start):
        return False
    if re.match(r"/?(?:new |standing )*+orders? ?:", start):
        return True
    first = _pieces(sentence[:_LONGEST])[0]
    return _meaning(game, first) is not None


def read_orders(game: str, text: str, orders: Sequence[Order] = ()) -> list[Order]:
    """A seat's orders after a text that holds only orders and cancellations."""
    check_size(text, LONGEST_ORDERS)
    by_step = {order.step: order for order in orders}
    stripped = strip_post(text)
    unsure = [(number, line) for number, line, _ in stripped.unsure]
    for number, line in numbered_lines(stripped.text) + unsure:
        for sentence in clauses.sentences(clauses.evened(line)):
            for piece in filter(None, _pieces(sentence.text + "?" * sentence.asks)):
                meaning = _meaning(game, piece) if len(piece) < _LONGEST else None
                if meaning is None:
                    known = listed((f'"{one}"' for one in [*wordings(game), "cancel orders"]), "or")
                    raise ForumError(
                        f"line {number}: {quoted(piece)} is not an order. Say {known}."
                    )
                cancels, kinds = meaning
                for kind in kinds:
                    by_step.pop(kind.step, None)
                    if not cancels:
                        by_step[kind.step] = Order(kind.step, kind.wording)
    return list(by_step.values())


def _pieces(sentence: str) -> list[str]:
    sentence = re.sub(f"(?i)^/?{_LABEL}", "", sentence)
    return [_plain(piece) for piece in re.split(r"(?i)[,;]|\b(?:and|but)\b", sentence)]


def _plain(text: str) -> str:
    text = re.sub(r"\b(?:a|an|the|my|any|all|every|please|also)\b|\"", " ", text.lower())
    text = re.sub(
        r"\b(?:if i (?:can|have one)|(?:if|when) (?:possible|able)|from now on)\b", "", text
    )
    return re.sub(f"^{_LABEL}", "", " ".join(text.split()))


def _meaning(game: str, piece: str) -> tuple[bool, list[_Kind]] | None:
    """Whether it cancels, and which kinds of order it is about."""
    kinds = _KINDS.get(game, ())
    if given := [kind for kind in kinds if re.fullmatch(kind.said, piece)]:
        return False, given
    said = re.fullmatch(
        rf"{_CANCEL} (?:standing )?(?:orders? (?:to|about|on|for) )?(.*?) ?(?:orders?)?", piece
    )
    if said is None:
        return None
    if not said[1]:
        return (True, list(kinds)) if "order" in piece else None
    topic = said[1].removesuffix("s")
    named = [kind for kind in kinds if re.fullmatch(kind.said, said[1])]
    if "order" in piece:
        named = named or [kind for kind in kinds if topic in _plain(kind.wording)]
    return (True, named) if named else None


def ordered_move(match: Match, orders: Mapping[Seat, Sequence[Order]]) -> Made | None:
    """The next move that standing orders make, if any.

    In a sealed question they wait until everyone else has answered. That delays nobody, and nobody
    learns who has an order while it could still change their own answer.
    """
    due = [made for seat in match.waiting if (made := _move(match, seat, orders.get(seat, ())))]
    if not due or (is_sealed(match) and len(due) < len(match.waiting)):
        return None
    return due[0]


def _move(match: Match, seat: Seat, orders: Sequence[Order]) -> Made | None:
    # A catch is part of the next turn, or a question of its own, and one order serves for both.
    step = open_step(match).replace("missed_call", "turn")
    for kind in _KINDS.get(match.game.id, ()):
        if kind.step == step and Order(step, kind.wording) in orders:
            stack = match.game.steps.records(match.state.steps)
            if kind.during and not any(one["step"] in kind.during for one in stack):
                continue
            # Janet spends the card that is asked for before its twin, and her floats last.
            twin = "Miss" if step == "duel" else "Shoot"
            texts = sorted(map(str, match.options(seat)))
            texts.sort(key=lambda text: (text.count("floating"), text.count(twin)))
            for start in kind.moves:
                if move := next((text for text in texts if text.startswith(start)), None):
                    return Made(seat, move, kind.wording)
    return None
