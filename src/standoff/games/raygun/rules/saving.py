"""The tags that steps are saved under, and the validation of a loaded state."""

from collections import Counter
from collections.abc import Sequence

from standoff.engine.errors import SetupError
from standoff.engine.model import Seat
from standoff.engine.saving import require
from standoff.engine.steps import StepTags
from standoff.games.raygun.model.constants import SPENT, TAUNT_LINES, UNARMED
from standoff.games.raygun.model.moves import ALLOW, ALLOW_ALL, FOLD, NEGATE, STAY
from standoff.games.raygun.model.pack import MOST_ABILITIES
from standoff.games.raygun.model.report import Shot, Use
from standoff.games.raygun.model.state import Raygun
from standoff.games.raygun.rules import showdown, turn

STEPS = StepTags(
    {
        "deal": turn.Deal,
        "pick": turn.Picking,
        "aim": turn.Aiming,
        "last_chance": turn.LastChance,
        "ability": showdown.Ability,
        "negation": showdown.Negation,
        "hits": showdown.HitsLand,
        "payout": turn.Payout,
    }
)


def check_state(game: Raygun) -> None:
    """Raises unless legal play could have reached this state."""
    size, weapons = len(game.names), game.armoury.guns
    found, expected = sum(game.crystals) + game.pot, size * game.rules.crystals
    require(found == expected, f"There are {found} crystals, and the game began with {expected}.")
    require(game.dealer in range(size), "The dealer has no seat.")
    known = len(game.first_weapons) == size and {*game.first_weapons} <= {UNARMED, *weapons}
    require(known, "The first weapons do not fit the table.")
    dealt = Counter(card for offer in game.offers for card in offer)
    deck = Counter(game.armoury.deck)
    require(dealt <= deck, "Some weapons that were dealt are not in the deck.")
    _check_record(game, game.order, game.shots, game.uses, game.winners)
    if (last := game.last_round) is not None:
        _check_record(game, range(size), last.shots, last.uses, last.winners, last.folded, last.out)
        require(
            len(last.weapons) == len(last.gains) == size and {*last.weapons} <= {None, *weapons},
            "The last round does not fit the table.",
        )
    phase = _phase(game)
    for seat, name in enumerate(game.names):
        if problem := _player_problem(game, seat, phase) or _answer_problem(game, seat, phase):
            raise SetupError(f"{name} {problem}.")
    for step in game.steps:
        if isinstance(step, showdown.Ability | showdown.Negation):
            has_it = step.number < len(game.gun(step.seat).abilities)
            require(has_it, "A pending ability is not one of its weapon's.")


def _check_record(
    game: Raygun,
    seats: Sequence[Seat],
    shots: Sequence[Shot],
    uses: Sequence[Use],
    *groups: Sequence[Seat],
) -> None:
    named = {seat for group in groups for seat in group}
    named.update(seat for shot in shots for seat in (shot.shooter, shot.target))
    named.update(seat for use in uses for seat in (use.seat, use.negated_by) if seat is not None)
    weapons = {use.weapon for use in uses} | {shot.by for shot in shots if shot.by is not None}
    require(
        named <= set(seats)
        and weapons <= game.armoury.guns.keys()
        and all(use.number < len(game.armoury.guns[use.weapon].abilities) for use in uses)
        and all(len(set(group)) == len(group) for group in groups),
        "The record of a round does not fit the table.",
    )


def _phase(game: Raygun) -> str:
    """Checks the pending steps, and gives the tag of the question on top."""
    tags = [str(record["step"]) for record in STEPS.records(game.steps)]
    if not tags and game.result is not None:
        return "over"
    shooters = {shot.shooter for shot in game.shots}
    if tags[:1] == ["payout"] and tags[-1] == "negation":
        valid = tags[1:-1].count("hits") <= 1 and {*tags[1:-1]} <= {"ability", "hits"}
        valid = valid and set(game.stayers()) <= shooters
    else:
        valid = tags in (["pick"], ["aim"], ["payout", "last_chance"]) and not shooters
        valid = valid and len(game.stayers()) >= 2
    require(valid, "The pending steps do not make a round.")
    STEPS.check(game.steps, {"seat": shooters, "number": range(MOST_ABILITIES)})
    require(game.dealer in game.order, "The dealer is out of the game.")
    require(
        game.asked and len(set(game.asked) & set(game.order)) == len(game.asked),
        "The seats awaited do not fit the table.",
    )
    # Players die as the hits land, so nobody in the round can be dead before that.
    if tags[-1] != "negation" or "hits" in tags:
        require(all(game.alive[seat] for seat in game.order), "A dead player is still playing.")
    require(all(game.alive[seat] for seat in game.winners), "A dead player is a winner.")
    return tags[-1]


def _player_problem(game: Raygun, seat: Seat, phase: str) -> str | None:
    weapon, offer, target = game.weapons[seat], game.offers[seat], game.targets[seat]
    if game.shields[seat] > game.rules.shields:
        return f"cannot have more than {game.rules.shields} shields"
    if not set(game.taunts[seat]) <= TAUNT_LINES.keys():
        return "has made an unknown taunt"
    if game.crystals[seat] and not (game.alive[seat] and seat in game.order):
        return "is out, and so has no crystals"
    if phase == "over" or seat not in game.order:
        return "is not in a round" if weapon or offer or target is not None else None
    if len(offer) != game.rules.cards_dealt:
        return f"must have been dealt {game.rules.cards_dealt} weapons"
    if weapon not in ((UNARMED,) if phase == "pick" and seat in game.asked else offer):
        return "does not hold one of the weapons dealt"
    if phase == "pick":
        fresh = game.crystals[seat] and target is None and not game.folded[seat]
        return None if fresh else "is not fit to start a round"
    if target is None:
        exempt = game.folded[seat] or (phase == "aim" and seat in game.asked)
        return None if exempt else "has no target"
    if target not in game.ring.others[seat] or (phase != "negation" and game.folded[target]):
        return "is aiming at someone who cannot be aimed at"
    return None


def _answer_problem(game: Raygun, seat: Seat, phase: str) -> str | None:
    answer, asked = game.answers[seat], seat in game.asked
    if phase == "negation" and game.crystals[seat] and game.negations[seat] != SPENT:
        fits = answer is None or (not asked and answer in (ALLOW.word, ALLOW_ALL.word, NEGATE.word))
    elif phase == "last_chance" and seat in game.order and not game.folded[seat]:
        fits = answer is None if asked else answer in (STAY.word, FOLD.word)
    else:
        fits = answer is None and not (asked and (phase == "negation" or game.folded[seat]))
    return None if fits else "cannot have been asked that, or have answered so"
