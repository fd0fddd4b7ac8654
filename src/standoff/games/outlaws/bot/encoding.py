"""The observation features and the action space of outlaws. Bets are named by size, not amount."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from standoff.engine.encoding import Encoding, FeatureWriter, Offer, pending, question
from standoff.engine.model import Move
from standoff.games.outlaws.model import data, moves
from standoff.games.outlaws.model.box import Action, box_of
from standoff.games.outlaws.model.hands import best_strength, ranking
from standoff.games.outlaws.model.house_rules import Rules
from standoff.games.outlaws.model.moves import Bet, Raise, Split
from standoff.games.outlaws.model.pack import PACKS
from standoff.games.outlaws.model.state import rounded_up
from standoff.games.outlaws.model.view import GangView, OutlawsView, OutlawView

_WAGERS = ("bet least", "bet half pot", "bet pot", "bet most")
_SPEEDS = range(data.FASTEST + 1)
_SIDES = ("first", "second")  # the robber and the victim, or the Outlaw and the Sheriff


class Outlaws(Encoding[Rules, OutlawsView]):
    version = 1
    questions = ("betting", "shopping", "holdup", "defence", "arming", "move_money")

    def __init__(self, rules: Rules, players: int) -> None:
        super().__init__(rules, players)
        pack, box = PACKS.of(rules), box_of(rules)
        self._box, self._rewards = box, tuple(box.rewards)
        # An Outlaw or a Sheriff with no effects is described by its speed.
        self._outlaws = [name for name, one in pack.outlaws.items() if one.effects]
        self._sheriffs = [name for name, one in pack.sheriffs.items() if one.effects]
        self._sheriff_speeds = sorted({one.speed for one in pack.sheriffs.values()})
        speeds = [card.speed for card in box.sheriffs]
        self._most_shot = max(10, *map(speeds.count, self._sheriff_speeds))
        self._gang_size = max(map(len, box.gangs))
        rewards = [card.actions for card in box.rewards.values()]
        bonus = _bonus(rewards) + _bonus([card.actions for card in box.named.values()])
        self._most_total = min(data.MAX_SPEED, data.FASTEST + bonus) + data.DIE
        draws = [sum(one.amount for one in card if one.do == "draw") for card in rewards]
        self._largest_hand = min(data.MAX_HAND, 2 + max(draws, default=0))

    def actions(self) -> Iterator[Move | str]:
        yield from (*moves.WORDS, *_WAGERS)
        yield from [_spare_to(place) for place in data.PLACES]
        yield from map(moves.Buy, data.PLACES)
        yield from map(moves.Show, data.PLACES)
        cards = self._box.rewards.values()
        yield from [one.play for one in cards if not one.is_aimed or one.moments != data.BETTING]
        with_holdup = [None, *(one.name for one in cards if one.moments & data.HOLDUP)]
        for rival in self.rivals:
            yield from [moves.Play(one.name, rival) for one in cards if one.is_aimed]
            for mine, theirs, reward in product(data.PLACES, data.PLACES, with_holdup):
                yield self._box.hold_up(mine, rival, theirs, reward)

    def name_options(self, view: OutlawsView, options: Sequence[Move]) -> list[str]:
        names, gang = super().name_options(view, options), view.gangs[view.seat or 0]
        wagers = [move.amount for move in options if isinstance(move, Bet | Raise)]
        for at, move in enumerate(options):
            if isinstance(move, Bet | Raise):
                names[at] = _WAGERS[-1] if move.amount == max(wagers) else _size(view, move.amount)
            elif isinstance(move, Split):
                spare = list(move.amounts)
                spare[gang.marker] -= data.STAKE
                names[at] = _spare_to(spare.index(max(spare)))
        return names

    def write(self, view: OutlawsView, offer: Offer, out: FeatureWriter) -> None:
        money, betting = self._all_money(), pending(view, "betting")
        sheriff, holdup = pending(view, "sheriff_duel"), pending(view, "defence", "duel")
        out.number("round", view.round, 100)
        out.seat("dealer", view.dealer)
        out.number("ante", view.ante, data.STAKE)
        out.number("pot", view.pot, money)
        out.number("bank", view.bank, money)
        out.one_of("flop", view.flop, data.POKER_DECK)
        out.number("high_bet", betting.get("high"), money)
        out.number("least_raise", betting.get("raise_by"), money)
        out.number("to_call", _owed(view) if betting else 0, money)
        wagers = [getattr(offer.get(name), "amount", 0) for name in _WAGERS]
        out.numbers("offer", wagers, _WAGERS, money)
        out.flag("bought", question(view).get("bought"))
        out.counts("sheriffs_shot", view.boxed, self._sheriff_speeds, self._most_shot)
        out.number("sheriff_speed", sheriff.get("speed"), _SPEEDS[-1])
        _write_names(out, "sheriffs_shot.named", view.boxed_names, self._sheriffs, 10)
        _write_names(out, "sheriff", [sheriff.get("name")], self._sheriffs, 1)
        out.flag("hands_shown", pending(view, "payout"))
        out.flag("wanted_due", pending(view, "draw_wanted"))
        out.flag("rolled", view.roll)
        totals = [shot.total for shot in view.roll or ()]
        out.numbers("total", totals, _SIDES, self._most_total)
        dice = [shot.dice[0] for shot in view.roll or ()]
        out.numbers("die", dice, _SIDES, data.DIE)
        out.flag("overtime", view.overtime)

        duellists = [(step.get("seat"), step.get("outlaw")) for step in (sheriff, holdup)]
        duellists.append((holdup.get("rival"), holdup.get("rival_outlaw")))
        for seat in out.each_seat():
            gang = view.gangs[seat]
            self._write_gang(gang, view.flop, out)
            for place, outlaw in enumerate(gang.outlaws):
                out.section(f"{self.labels(view)[seat]}.{data.LETTERS[place]}")
                out.flag("marked", place == gang.marker)
                out.flag("in_duel", (seat, place) in duellists)
                out.number("plan", gang.plan[place] if gang.plan else 0, money)
                self._write_outlaw(outlaw, out)

    def _write_gang(self, gang: GangView, flop: str, out: FeatureWriter) -> None:
        order = self.rules.straight_above_flush
        kind, *ranks = best_strength(gang.hand, flop, order) if gang.hand else (None, -1, -1, -1)
        out.one_of("status", gang.status, (data.IN, data.OUT, data.SHOWN))
        out.number("bet", gang.bet, self._all_money())
        out.flag("acted", gang.acted)
        out.seat("mirror", gang.mirror)
        out.flag("ready", gang.ready)
        out.counts("unseen_speeds", gang.unseen_speeds, _SPEEDS, self._gang_size)
        _write_names(out, "unseen", gang.unseen_names, self._outlaws, 5)
        out.number("hand_size", gang.hand_size, self._largest_hand)
        out.counts("hand", gang.hand or (), data.POKER_DECK)
        out.one_of("holds", None if kind is None else ranking(order)[kind], ranking(False))
        out.numbers("rank", [rank + 1 for rank in ranks], (1, 2, 3), len(data.RANKS))

    def _write_outlaw(self, outlaw: OutlawView, out: FeatureWriter) -> None:
        out.flag("alive", outlaw.alive)
        out.flag("revealed", outlaw.revealed)
        out.flag("speed_known", outlaw.speed is not None)
        out.number("speed", outlaw.speed, _SPEEDS[-1])
        _write_names(out, "is", [outlaw.name], self._outlaws, 1)
        out.number("money", outlaw.money, self._all_money())
        out.number("cower_price", outlaw.half, self._all_money())
        out.one_of("reward", outlaw.reward, self._rewards)
        out.one_of("reward_face", outlaw.face, (data.DOWN, data.UP, data.PLAYED))
        out.counts("wanted", outlaw.wanted, data.RANKS, 4)

    def _all_money(self) -> int:
        return self.rules.money * len(data.PLACES) * self.players


def _write_names(
    out: FeatureWriter, feature: str, names: Iterable[object], known: list[str], most: int
) -> None:
    if known:
        out.counts(feature, [name for name in names if name in known], known, most)


def _bonus(cards: list[tuple[Action, ...]]) -> int:
    """The most that one of these cards on each side can add to a speed."""

    def gain(action: Action, on_rival: bool) -> int:
        if action.do != "speed" or action.on_rival != on_rival or action.amount <= 0:
            return 0
        return action.amount if action.per == "once" else data.MAX_SPEED

    return sum(
        max((sum(gain(one, on_rival) for one in card) for card in cards), default=0)
        for on_rival in (False, True)
    )


def _spare_to(place: int) -> str:
    return f"spare money to {data.LETTERS[place]}"


def _owed(view: OutlawsView) -> int:
    return int(pending(view, "betting")["high"] or 0) - view.gangs[view.seat or 0].bet


def _size(view: OutlawsView, amount: int) -> str:
    """The smallest size that comes to this amount."""
    high, least = (int(question(view)[field] or 0) for field in ("high", "raise_by"))
    pot = view.pot + _owed(view)
    amounts = [rounded_up(high + more, data.CHIP) for more in (least, pot // 2, pot)]
    return _WAGERS[amounts.index(amount)]
