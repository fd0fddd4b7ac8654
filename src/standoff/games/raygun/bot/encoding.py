"""The observation features and the action space of raygun."""

from collections.abc import Iterable, Iterator
from typing import get_args

from standoff.engine.encoding import Encoding, FeatureWriter, Offer, pending
from standoff.engine.model import Move, Seat
from standoff.games.raygun.model import moves
from standoff.games.raygun.model.armoury import armoury_of
from standoff.games.raygun.model.constants import TAUNT_LINES, TAUNTS_A_ROUND
from standoff.games.raygun.model.hits import harms
from standoff.games.raygun.model.house_rules import Rules
from standoff.games.raygun.model.pack import MOST_ABILITIES
from standoff.games.raygun.model.report import HITS, Effect, Shot
from standoff.games.raygun.model.view import NegationState, RaygunView, Status

_TAUNTS = tuple(TAUNT_LINES)
_SEALED = (moves.STAY, moves.FOLD, moves.ALLOW, moves.ALLOW_ALL, moves.NEGATE)
_ANSWERS = tuple(move.word for move in _SEALED)
_STATUSES = get_args(Status)
_NEGATIONS = get_args(NegationState)
_NO_EFFECT = Effect()


class Raygun(Encoding[Rules, RaygunView]):
    version = 0
    questions = ("pick", "aim", "last_chance", "negation")

    def __init__(self, rules: Rules, players: int) -> None:
        super().__init__(rules, players)
        self.guns = guns = armoury_of(rules).guns
        self.weapons = tuple(guns)
        self.strongest = max(max(gun.power, gun.stops) for gun in guns.values())
        abilities = [ability for gun in guns.values() for ability in gun.abilities]
        effects = [effect for ability in abilities for effect in ability.effects]
        self.most_robbed = max(
            (sum(one.size for one in each.effects if one.do == "take") for each in abilities),
            default=1,
        )
        # Features that the standard pack has no use for are only there in packs that do.
        self.has_several = any(len(gun.abilities) > 1 for gun in guns.values())
        self.has_more_effects = any(
            one.do in ("pay", "drain")
            or (one.do in ("fold", "regain") and (one.who, one.size) != ("you", 1))
            for one in effects
        )

    def actions(self) -> Iterator[Move]:
        yield from (gun.pick for gun in self.guns.values())
        yield from (moves.READY, *_SEALED, *moves.TAUNTS)
        yield from map(moves.Aim, self.rivals)

    def write(self, view: RaygunView, offer: Offer, out: FeatureWriter) -> None:
        rules, players, effect = self.rules, self.players, view.effect or _NO_EFFECT
        crystals, last = rules.crystals * players, view.last_round
        me = view.players[view.seat or 0]
        out.number("round", view.round, 50)
        out.seat("dealer", view.dealer)
        out.number("pot", view.pot, crystals)
        out.counts("offer", me.offer, self.weapons, rules.cards_dealt)
        out.one_of("answer", me.answer, _ANSWERS)
        out.seats("round_winners", view.winners)

        out.section("ability")
        out.seat("of", pending(view, "negation").get("seat"))
        out.flag("harms_me", harms(effect, view.seat or 0, view.shots, view.winners))
        out.seats("hits_after", _hit(effect.shots or ()), players)
        out.flag("folds", effect.folds)
        out.flag("shield", effect.shield)
        out.seats("robs", effect.robs, self.most_robbed)
        out.number("from_pot", effect.from_pot, crystals)
        out.seats("winners_after", effect.winners or ())
        if self.has_several:
            out.one_of("number", pending(view, "negation").get("number"), range(MOST_ABILITIES))
        if self.has_more_effects:
            out.seats("ousts", effect.ousts)
            out.seats("fines", effect.fines, crystals)
            changes = effect.shields or [0] * players
            out.by_seat("mends", [max(0, change) for change in changes], rules.shields)
            out.by_seat("drains", [max(0, -change) for change in changes], rules.shields)

        for seat in out.each_seat():
            player, shots = view.players[seat], [one for one in view.shots if one.shooter == seat]
            gun = self.guns.get(player.weapon or "")
            uses = [use for use in view.uses if use.seat == seat]
            out.one_of("status", player.status, _STATUSES)
            out.number("shields", player.shields, rules.shields)
            out.number("crystals", player.crystals, crystals)
            out.number("brought", player.brought, crystals)
            out.seat("target", player.target)
            out.flag("folded", player.folded)
            out.number("re_aims", player.re_aims, rules.re_aims)
            out.counts("taunts", player.taunts, _TAUNTS, TAUNTS_A_ROUND)
            out.one_of("negation", player.negation, _NEGATIONS)
            out.one_of("weapon", player.weapon, self.weapons)
            out.number("power", gun and gun.power, self.strongest)
            out.number("stops", gun and gun.stops, self.strongest)
            out.seats("hit", _hit(shots), 4)
            out.flag("announced", uses)
            out.flag("negated", any(use.negated_by is not None for use in uses))
            out.one_of("last_round.weapon", last.weapons[seat] if last else None, self.weapons)
            out.flag("last_round.folded", last and seat in last.folded)
            out.signed("last_round.gain", last.gains[seat] if last else 0, crystals)


def _hit(shots: Iterable[Shot]) -> list[Seat]:
    return [shot.target for shot in shots if shot.fate in HITS]
