"""The observation features and the action space of shotgun."""

from collections.abc import Iterator

from standoff.engine.encoding import Encoding, FeatureWriter, Offer, pending
from standoff.engine.model import Move
from standoff.games.shotgun.model.data import BLANK, CUFFED, FREE, ITEMS, LIVE, RELEASED
from standoff.games.shotgun.model.house_rules import Rules, full_deck, full_load
from standoff.games.shotgun.model.moves import SKIP_DRAW, TAKE_SHOT, Discard, Fire, Play
from standoff.games.shotgun.model.view import ShotgunView

_ITEMS = tuple(ITEMS)


class Shotgun(Encoding[Rules, ShotgunView]):
    version = 0
    questions = ("full_hand", "turn", "shot")

    def actions(self) -> Iterator[Move]:
        yield from map(Fire, range(self.players))
        for item, about in ITEMS.items():
            yield from [Play(item, rival) for rival in self.rivals] if about.aimed else [Play(item)]
        yield from map(Discard, ITEMS)
        yield from (SKIP_DRAW, TAKE_SHOT)

    def write(self, view: ShotgunView, offer: Offer, out: FeatureWriter) -> None:
        rules, spent = self.rules, len(view.spent)
        load, cards = len(full_load(rules, self.players)), full_deck(rules, self.players)
        out.seat("turn", view.turn)
        out.seat("target", pending(view, "shot").get("target"))
        out.number("actions", pending(view, "turn").get("actions"), rules.actions)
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
        out.number("deck_size", view.deck_size, len(cards))
        out.counts("discards", view.discards, _ITEMS, max(map(cards.count, _ITEMS)))
        for seat in out.each_seat():
            out.flag("alive", view.health[seat])
            out.number("health", view.health[seat], rules.health)
            out.one_of("cuffs", view.cuffs[seat], (FREE, CUFFED, RELEASED))
            out.number("hand_size", view.hand_sizes[seat], rules.hand_limit)
            out.counts("hand", view.hands[seat], _ITEMS, rules.hand_limit)
