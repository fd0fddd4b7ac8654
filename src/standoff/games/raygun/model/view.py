"""What a viewer of a raygun game knows, and the games that would fit it."""

from msgspec.structs import replace

from standoff.engine.chance import Chance
from standoff.engine.piles import unseen
from standoff.engine.records import Seat, View
from standoff.games.raygun.model.data import OPEN, WAIVED
from standoff.games.raygun.model.house_rules import Rules, pack
from standoff.games.raygun.model.moves import ALLOW, ALLOW_ALL, FOLD, NEGATE, STAY
from standoff.games.raygun.model.position import Player, Position, restore
from standoff.games.raygun.model.report import Effect, Report, Shot, Use
from standoff.games.raygun.model.state import Raygun


class RaygunView(View, frozen=True, kw_only=True):
    rules: Rules
    players: list[Player]
    round: int
    dealer: Seat
    pot: int
    asked: tuple[Seat, ...]
    """As `waiting`, but kept when the cap stops the game."""
    shots: tuple[Shot, ...]
    uses: tuple[Use, ...]
    winners: tuple[Seat, ...]
    """Of this round, once the hits have landed."""
    effect: Effect | None
    """What the ability that has been announced would do."""
    last_round: Report | None
    standstills: int
    """Where folders share: the rounds running in which nobody was hit, and no crystal moved."""
    overtime: bool
    """Whether this round is the last."""

    @property
    def phase(self) -> str:
        """The tag of the pending question."""
        return str(self.steps[-1]["step"]) if self.steps else "over"

    @property
    def announcer(self) -> Seat:
        """Whose ability has been announced."""
        return int(self.steps[-1]["seat"] or 0)


def imagine(view: RaygunView, chance: Chance) -> Raygun:
    seen = [card for p in view.players for card in p.offer or ([p.weapon] if p.weapon else [])]
    cards, phase = unseen(pack(view.rules), seen, "imagined cards", chance), view.phase
    players = view.players.copy()
    for seat, player in enumerate(players):
        if seat == view.seat or not player.brought or phase == "over":
            continue
        kept = player.weapon or cards.pop()
        offer = (kept, *(cards.pop() for _ in range(view.rules.cards_dealt - 1)))
        picking = phase == "pick" and seat in view.asked
        answers = _possible_answers(view, seat)
        answer = answers[chance.below("imagined answers", seat, len(answers))]
        players[seat] = replace(
            player, weapon=None if picking else kept, offer=offer, answer=answer
        )
    position = Position(
        players=players,
        round=view.round,
        dealer=view.dealer,
        pot=view.pot,
        asked=view.asked,
        shots=view.shots,
        uses=view.uses,
        winners=view.winners,
        last_round=view.last_round,
        standstills=view.standstills,
        overtime=view.overtime,
    )
    return restore(view.rules, view.names, chance, position)


def _possible_answers(view: RaygunView, seat: Seat) -> tuple[str | None, ...]:
    player = view.players[seat]
    if seat not in view.asked:
        if view.phase == "last_chance" and not player.folded:
            return STAY.word, FOLD.word
        if view.phase == "negation" and player.crystals and _was_asked(view, seat):
            return ALLOW.word, ALLOW_ALL.word, NEGATE.word
    return (None,)


def _was_asked(view: RaygunView, seat: Seat) -> bool:
    negation, effect = view.players[seat].negation, view.effect
    if negation == WAIVED and effect is not None:
        return effect.harms(seat, view.shots, view.winners)
    return negation == OPEN
