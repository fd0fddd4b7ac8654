"""Standing orders: private answers given in advance, to cut the waiting.

An instant answer tells the others that there was an order, and it must tell no more. So an order
always answers its question, whatever its player holds: "always answer a Duel" takes the hit at once
when there is no Shoot. There is no order to "pass when I have nothing", which would show just that.
"""

import re
from collections.abc import Mapping, Sequence

from msgspec import Struct

from standoff.engine.house_rules import HouseRules
from standoff.engine.match import Match
from standoff.engine.model import Seat
from standoff.engine.wording import quoted
from standoff.forum import clauses
from standoff.forum.card_names import CardNames
from standoff.forum.dialect import (
    Dialect,
    StandingOrder,
    current_step,
    dialect_for,
    dialect_of,
    is_sealed,
)
from standoff.forum.errors import ForumError
from standoff.forum.markup import strip_post
from standoff.forum.records import PlayedMove
from standoff.forum.text import check_size, choices, numbered_lines
from standoff.registry import find_game


class Order(Struct, frozen=True):
    """A seat has one order at most for each step. `wording` is stored, so it never changes."""

    step: str
    wording: str


_LABEL = r"(?:(?:new )?(?:standing )?orders? ?: ?|from now on,? |please |i(?:'ll| will)? )*+"
_CANCEL = r"(?:cancel|clear|drop|remove|forget|withdraw|stop|no more)"
_PREFILTER = re.compile("always|never|order|pass on|cancel|stop")
_LONGEST = 200
LONGEST_ORDERS = 2_000


def offered_orders(dialect: Dialect) -> list[str]:
    return [kind.wording for kind in dialect.orders]


def is_order(dialect: Dialect, sentence: str) -> bool:
    """Whether a sentence gives or cancels orders, readable or not."""
    start = sentence[:40].lower()
    if not _PREFILTER.search(start):
        return False
    if re.match(r"/?(?:new |standing )*+orders? ?:", start):
        return True
    cards = CardNames(dialect.cards)
    return _parse_order(dialect, _pieces(cards.masked(sentence[:_LONGEST]), cards)[0]) is not None


def read_orders(
    game_id: str, text: str, orders: Sequence[Order] = (), rules: HouseRules | None = None
) -> list[Order]:
    """`parse_orders` with arguments that can be sent to a worker process."""
    game = find_game(game_id)
    return parse_orders(dialect_for(rules or game.usual_rules(), game.forum), text, orders)


def parse_orders(dialect: Dialect, text: str, orders: Sequence[Order] = ()) -> list[Order]:
    """A seat's orders after a text that holds only orders and cancellations."""
    check_size(text, LONGEST_ORDERS)
    by_step = {order.step: order for order in orders}
    cards = CardNames(dialect.cards)
    stripped = strip_post(cards.masked(text))
    unsure = [(number, line) for number, line, _ in stripped.unsure]
    for number, line in numbered_lines(stripped.text) + unsure:
        for sentence in clauses.sentences(clauses.normalize_line(line)):
            for piece in filter(None, _pieces(sentence.text + "?" * sentence.is_question, cards)):
                meaning = _parse_order(dialect, piece) if len(piece) < _LONGEST else None
                if meaning is None:
                    known = choices([*offered_orders(dialect), "cancel orders"])
                    fault = f"{quoted(piece)} is not an order. Say {known}."
                    raise ForumError(f"line {number}: {fault}")
                cancels, kinds = meaning
                for kind in kinds:
                    by_step.pop(kind.step, None)
                    if not cancels:
                        by_step[kind.step] = Order(kind.step, kind.wording)
    return list(by_step.values())


def _pieces(sentence: str, cards: CardNames) -> list[str]:
    """The sentence has its cards' names masked."""
    sentence = re.sub(f"(?i)^/?{_LABEL}", "", sentence)
    pieces = re.split(r"(?i)[,;]|\b(?:and|but)\b", sentence)
    return [plain_order(cards.unmasked(piece)) for piece in pieces]


def plain_order(text: str) -> str:
    """The text as a `StandingOrder.pattern` is matched against it."""
    text = re.sub(r"\b(?:a|an|the|my|any|all|every|please|also)\b|\"", " ", text.lower())
    text = re.sub(
        r"\b(?:if i (?:can|have one)|(?:if|when) (?:possible|able)|from now on)\b", "", text
    )
    return re.sub(f"^{_LABEL}", "", " ".join(text.split()))


def _parse_order(dialect: Dialect, piece: str) -> tuple[bool, list[StandingOrder]] | None:
    """Whether it cancels, and which orders it is about; None if it is no order."""
    kinds = dialect.orders
    if given := [kind for kind in kinds if re.fullmatch(kind.pattern, piece)]:
        return False, given
    said = re.fullmatch(
        rf"{_CANCEL} (?:standing )?(?:orders? (?:to|about|on|for) )?(.*?) ?(?:orders?)?", piece
    )
    if said is None:
        return None
    if not said[1]:
        return (True, list(kinds)) if "order" in piece else None
    topic = said[1].removesuffix("s")
    named = [kind for kind in kinds if re.fullmatch(kind.pattern, said[1])]
    if "order" in piece:
        named = named or [kind for kind in kinds if topic in plain_order(kind.wording)]
    return (True, named) if named else None


def ordered_move(match: Match, orders: Mapping[Seat, Sequence[Order]]) -> PlayedMove | None:
    """The next move that standing orders make, if any.

    In a sealed question they wait until everyone else has answered. That delays nobody, and nobody
    learns who has an order while it could still change their own answer.
    """
    due = [made for seat in match.waiting if (made := _move(match, seat, orders.get(seat, ())))]
    if not due or (is_sealed(match) and len(due) < len(match.waiting)):
        return None
    return due[0]


def _move(match: Match, seat: Seat, orders: Sequence[Order]) -> PlayedMove | None:
    step = current_step(match)
    for kind in dialect_of(match).orders:
        if step in (kind.step, *kind.also_answers) and Order(kind.step, kind.wording) in orders:
            stack = match.game.steps.records(match.state.steps)
            if kind.during and not any(one["step"] in kind.during for one in stack):
                continue
            texts = sorted(map(str, match.options(seat)))
            for start in kind.moves:
                if move := next((text for text in texts if f"{text}\n".startswith(start)), None):
                    return PlayedMove(seat, move, kind.wording)
    return None
