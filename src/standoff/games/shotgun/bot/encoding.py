"""The observation features and the action space of shotgun."""

from collections.abc import Iterator

from standoff.engine.encoding import Encoding, FeatureWriter, Offer, pending
from standoff.engine.model import Move
from standoff.games.shotgun.model.catalog import catalog_of
from standoff.games.shotgun.model.house_rules import Rules
from standoff.games.shotgun.model.moves import SKIP_DRAW, TAKE_SHOT, Fire
from standoff.games.shotgun.model.pieces import (
    BLANK,
    CUFFED,
    FREE,
    LIVE,
    MOST_ACTIONS,
    MOST_BOOST,
    MOST_PLAYS,
    RELEASED,
)
from standoff.games.shotgun.model.view import ShotgunView


class Shotgun(Encoding[Rules, ShotgunView]):
    version = 0
    questions = ("full_hand", "turn", "shot")

    def __init__(self, rules: Rules, players: int) -> None:
        super().__init__(rules, players)
        self.catalog = catalog_of(rules, players)
        cards = self.catalog.cards.values()
        self.items = tuple(self.catalog.cards)
        self.most_copies = max([card.copies for card in cards if rules.items], default=0)
        # A feature that no card of the pack can set is left out.
        self.does = {word for card in cards for word in card.does}
        on_turn = [card for card in cards if card.on_turn]
        self.has_boost = any(card.does & {"boost", "shield"} for card in on_turn)
        self.waiting_items = tuple(card.name for card in on_turn if card.waits)

    def actions(self) -> Iterator[Move]:
        yield from map(Fire, range(self.players))
        for card in self.catalog.cards.values():
            if card.aimed:
                yield from (card.play_on[rival] for rival in self.rivals)
            if card.off_turn or not card.aimed:
                yield card.play
        yield from (card.discard for card in self.catalog.cards.values())
        yield from (SKIP_DRAW, TAKE_SHOT)

    def write(self, view: ShotgunView, offer: Offer, out: FeatureWriter) -> None:
        rules, spent = self.rules, len(view.spent)
        load = self.catalog.most_shells
        out.seat("turn", view.turn)
        out.seat("target", pending(view, "shot").get("target"))
        actions = MOST_ACTIONS if "actions" in self.does else rules.actions
        out.number("actions", pending(view, "turn").get("actions"), actions)
        draws = max(rules.draws, rules.extra_draws)
        out.number("draws_due", pending(view, "full_hand").get("due"), draws)
        out.flag("reversed", view.direction < 0)
        out.flag("sawn", view.sawn)
        out.flag("inverted", view.inverted)
        out.number("live_odds", view.live_odds[0] / view.live_odds[1], 1)
        out.number("live_left", view.live_left, load)
        out.number("blanks_left", view.blanks_left, load)
        places = range(1, load + 1)
        out.numbers("known_live", [shell == LIVE for shell in view.shells], places, 1)
        out.numbers("known_blank", [shell == BLANK for shell in view.shells], places, 1)
        out.seats("saw_next_shell", {peek.seat for peek in view.peeks if peek.index == spent})
        out.seats("secret_peeks", [peek.seat for peek in view.peeks if peek.index is None], 4)
        out.number("deck_size", view.deck_size, len(self.catalog.deck))
        out.counts("discards", view.discards, self.items, self.most_copies)
        if self.does & {"show", "add", "if"}:
            out.counts("shown", [at - spent + 1 for at in view.shown if at >= spent], places)
        if self.does & {"draw", "swap", "recover", "actions"}:
            out.number("plays", view.plays, MOST_PLAYS)
        if self.has_boost:
            out.signed("boost", view.boost, MOST_BOOST)
        if self.waiting_items:
            out.counts("in_effect", view.in_effect, self.waiting_items, MOST_PLAYS)
        for seat in out.each_seat():
            out.flag("alive", view.health[seat])
            out.number("health", view.health[seat], rules.health)
            out.one_of("cuffs", view.cuffs[seat], (FREE, CUFFED, RELEASED))
            out.number("hand_size", view.hand_sizes[seat], rules.hand_limit)
            out.counts("hand", view.hands[seat], self.items, rules.hand_limit)
