# Hot: mypyc may compile this module, so it must define no Struct.
"""The rest of a round: fire, abilities and their negation, the hits, and the payout."""

from typing import Final

from standoff.engine.model import Move, Result, Seat
from standoff.engine.ring import ring_of
from standoff.engine.state import NOBODY, Step
from standoff.games.raygun.model import events
from standoff.games.raygun.model.constants import OPEN, SEATS, SPENT, WAIVED
from standoff.games.raygun.model.hits import harms
from standoff.games.raygun.model.moves import ALLOW, ALLOW_ALL, FOLD, NEGATE
from standoff.games.raygun.model.pack import EARLY, MOST_ABILITIES
from standoff.games.raygun.model.report import HITS, Report, Shot, Use
from standoff.games.raygun.model.state import Raygun
from standoff.games.raygun.rules.abilities import apply, effect_of, turn_of
from standoff.games.raygun.rules.draft import one_way_shot
from standoff.games.raygun.rules.simultaneous import Sealed

_AFTER_HITS: Final = len(EARLY) * len(SEATS) * MOST_ABILITIES
"""The first turn of an ability that comes after the hits."""


def fire(game: Raygun, stayers: tuple[Seat, ...]) -> None:
    if len(stayers) < 2:
        # With nobody to shoot at, no weapon is shown.
        game.winners = game.order if game.folders_share() else stayers
        return
    game.shots = tuple([_aimed_shot(game, seat) for seat in stayers])
    if game.log is not None:
        game.tell(events.Fired, game.shown_weapons())
        for shot in game.shots:
            game.tell(events.ShotResolved, shot)
    turns: list[int] = []
    for place, seat in enumerate(stayers):
        for ability in game.gun(seat).abilities:
            turns.append(turn_of(ability, place))
    turns.sort(reverse=True)
    early: list[Step[Raygun]] = []
    for turn in turns:
        step = _ABILITIES[stayers[turn // MOST_ABILITIES % len(SEATS)]][turn % MOST_ABILITIES]
        (early if turn < _AFTER_HITS else game.steps).append(step)
    game.steps += [_HITS_LAND, *early]


def _aimed_shot(game: Raygun, seat: Seat) -> Shot:
    target, power = game.targets[seat], game.gun(seat).power
    assert target is not None
    if game.folded[target]:
        return Shot(seat, target, power, 0, "wasted")
    if game.targets[target] != seat:
        return one_way_shot(game, seat, target, power, None)
    against = game.gun(target).power
    if power == against:
        return Shot(seat, target, power, against, "tied")
    return Shot(seat, target, power, against, "won" if power > against else "outgunned")


class Ability(Step[Raygun]):
    """An ability's turn in its stage. It is announced only if it would do something."""

    def __init__(self, seat: Seat, number: int = 0) -> None:
        self.seat: Final = seat
        self.number: Final = number

    def resolve(self, game: Raygun) -> None:
        effect = effect_of(game, self.seat, self.number)
        if effect is None:
            return
        text = game.gun(self.seat).abilities[self.number].text
        game.tell(events.Announced, self.seat, game.weapons[self.seat], text)
        asked: list[Seat] = []
        for seat in game.order:
            negation = game.negations[seat]
            if game.crystals[seat] and (
                negation == OPEN
                or (negation == WAIVED and harms(effect, seat, game.shots, game.winners))
            ):
                asked.append(seat)
        game.asked = tuple(asked)
        game.push(Negation(self.seat, self.number))


class Negation(Sealed):
    """All who can pay are asked at once, in secret, whether to negate the ability of `seat`."""

    def __init__(self, seat: Seat, number: int = 0) -> None:
        self.seat: Final = seat
        self.number: Final = number

    def options(self, game: Raygun, seat: Seat) -> list[Move]:
        return [ALLOW, ALLOW_ALL, NEGATE]

    def refusal(self, game: Raygun, seat: Seat, move: Move) -> str | None:
        if move in (ALLOW, ALLOW_ALL, NEGATE):
            return None
        if move == FOLD:
            return "The last chance to fold has passed. Allow the ability, or negate it."
        return "The shots have been fired. Allow the ability, or negate it."

    def resolve(self, game: Raygun) -> None:
        answers, weapon = game.reveal_answers(), game.weapons[self.seat]
        payer: Seat | None = None
        waived: list[Seat] = []
        for seat in game.order:
            if answers[seat] == ALLOW_ALL.word:
                game.negations[seat] = WAIVED
                waived.append(seat)
            elif payer is None and answers[seat] == NEGATE.word:
                payer = seat
        game.uses += (Use(self.seat, weapon, payer, self.number),)
        game.tell(events.AbilitySettled, self.seat, weapon, payer, tuple(waived))
        if payer is not None:
            game.negations[payer] = SPENT
            game.crystals[payer] -= 1
            game.pot += 1
        elif (effect := effect_of(game, self.seat, self.number)) is not None:
            apply(game, self.seat, effect)


class HitsLand(Step[Raygun]):
    """All at once. Whoever stayed and is not hit is a winner."""

    def resolve(self, game: Raygun) -> None:
        struck = [shot.target for shot in game.shots if shot.fate in HITS]
        winners: list[Seat] = []
        for seat in game.order:
            hits = struck.count(seat)
            if hits > game.shields[seat]:
                game.tell(events.Disintegrated, seat, game.crystals[seat])
                game.pot += game.crystals[seat]
                game.crystals[seat] = game.shields[seat] = 0
                game.alive[seat] = False
            elif hits:
                game.shields[seat] -= hits
                game.tell(events.Struck, seat, hits, game.shields[seat])
            elif not game.folded[seat] or game.folders_share():
                winners.append(seat)
        game.winners = tuple(winners)


def pay_out(game: Raygun) -> None:
    """Splits the pot, judges who is out, and either ends the game or passes the deal."""
    winners, crystals, seats = game.winners, game.crystals, game.ring.seats
    share = game.pot // len(winners) if winners else 0
    for seat in winners:
        crystals[seat] += share
    game.pot -= share * len(winners)
    game.tell(events.Paid, winners, share, game.pot)
    out = tuple([seat for seat in seats if not crystals[seat]])
    gains = tuple([crystals[seat] - brought for seat, brought in enumerate(game.brought)])
    if game.rules.folders_share and game.rules.standstill:
        changed = any(gains) or any(shot.fate in HITS for shot in game.shots)
        game.standstills = 0 if changed else game.standstills + 1
    game.last_round = Report(
        game.round,
        game.shown_weapons(),
        tuple([seat for seat in seats if game.folded[seat]]),
        game.shots,
        game.uses,
        winners,
        share,
        game.pot,
        gains,
        out,
    )
    game.clear_round()
    ring = game.ring
    if out or game.overtime:
        for seat in out:
            game.note_exit(seat)
        broke = tuple([seat for seat in out if game.alive[seat]])
        for seat in broke:
            game.tell(events.WentBroke, seat)
        left = tuple([seat for seat in seats if crystals[seat]])
        if len(left) < 2 or game.overtime:
            game.ring = ring_of(left)
            game.order = left
            if left:
                game.end(Result(_richest(game)), len(left) > 1)
            elif game.rules.broke_can_win:
                game.end(Result(broke))
            else:
                game.end(Result(NOBODY), bool(broke))
            return
        ring = ring_of(left)
    game.seat_players(ring, ring.after(game.dealer))


def _richest(game: Raygun) -> tuple[Seat, ...]:
    """Of those still in the game: by crystals, and then by shields."""
    standings = [(game.crystals[seat], game.shields[seat]) for seat in game.order]
    return tuple([seat for at, seat in enumerate(game.order) if standings[at] == max(standings)])


_ABILITIES: Final = [[Ability(seat, at) for at in range(MOST_ABILITIES)] for seat in SEATS]
_HITS_LAND: Final = HitsLand()
