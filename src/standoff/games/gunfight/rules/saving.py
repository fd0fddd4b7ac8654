"""The tags that steps are saved under, and the validation of a loaded state."""

import re

from standoff.engine.saving import check_pieces, require
from standoff.engine.steps import StepTags
from standoff.games.gunfight.model.cards import ACE, JOKER, PACK, sorted_cards
from standoff.games.gunfight.model.data import BYSTANDER_NAMES, LAWMAN_NAMES, ZOMBIE_NAMES
from standoff.games.gunfight.model.pieces import (
    BYSTANDERS,
    IN_FIGHT,
    LAWMEN,
    ZOMBIES,
    Charge,
    Drop,
    Figure,
    TreasureSpot,
)
from standoff.games.gunfight.model.state import Gunfight
from standoff.games.gunfight.model.tables import TRIGGERS
from standoff.games.gunfight.rules import (
    actions,
    activation,
    deployment,
    fate,
    poker,
    setup,
    treasure,
)
from standoff.games.gunfight.rules.gifts import gifts_of

STEPS = StepTags(
    {
        "refusal": setup.Refusal,
        "replacement": setup.Replacement,
        "deployment": deployment.Deployment,
        "examine": deployment.Examine,
        "deployment_call": deployment.DeploymentCall,
        "place": deployment.Place,
        "begin": deployment.Begin,
        "first_nominations": poker.FirstNominations,
        "nomination": poker.Nomination,
        "show_fuses": poker.ShowFuses,
        "countdown": poker.Countdown,
        "end_turn": poker.EndTurn,
        "reshuffle": fate.Reshuffle,
        "fate_draw": fate.FateDraw,
        "activate": activation.Activate,
        "act": activation.Act,
        "declared": activation.Declared,
        "interrupt": activation.Interrupt,
        "moving": actions.Moving,
        "firing": actions.Firing,
        "found_whisky": treasure.FoundWhisky,
        "healing": treasure.Healing,
    }
)


_NPCS = {BYSTANDERS: BYSTANDER_NAMES, LAWMEN: LAWMAN_NAMES, ZOMBIES: ZOMBIE_NAMES}
_QUESTIONS = "interrupt|nomination|act|moving|firing|found_whisky|healing"
_ACTIVATIONS = f"(activate |interrupt |declared |nomination )*({_QUESTIONS})"
# Every stack of steps at which a game can wait, from the bottom up.
_STACKS = {
    "set-up": "deployment (refusal )*(refusal|replacement)|deployment_call examine"
    "|(deployment_call|begin)( place)+",
    "poker": f"countdown show_fuses first_nominations|(countdown|end_turn) {_ACTIVATIONS}",
    "fate": f"(fate_draw|reshuffle) {_ACTIVATIONS}",
}


def check_state(game: Gunfight) -> None:
    _check_figures(game)
    _check_markers(game)
    _check_cards(game)
    if game.result is None:
        _check_steps(game)


def _check_figures(game: Gunfight) -> None:
    names = [figure.name for figure in game.figures]
    require(len({*names, *game.refused}) == len(names) + len(game.refused), "A name is repeated.")
    tables = game.tables
    for figure in game.figures:
        known = tables.deck if 0 <= figure.side < len(game.names) else _NPCS.get(figure.side, ())
        require(figure.name in known, f"{figure.name} is no figure of side {figure.side}.")
        _check_card(game, figure)
        require(figure.aim in (None, *names), f"{figure.name} aims at nobody.")
        require(figure.side >= 0 or not figure.items, f"{figure.name} cannot carry anything.")
        waiting = figure.status == "undeployed"
        require(not waiting or (game.turn == 0 and figure.side >= 0), f"{figure.name} is late.")
        may_be_due = figure.side >= 0 and (waiting or (game.turn and figure.status in IN_FIGHT))
        require(may_be_due or not figure.due, f"{figure.name} cannot be due to act.")
        if figure.status in IN_FIGHT:
            room = not game.crowded_by(figure.x, figure.y, figure.name)
            require(room and game.ground.can_stand(figure.x, figure.y), f"{figure.name} is stuck.")
    require(set(game.not_tracking) <= set(names), "Tracking is off for nobody.")
    for seat, name in enumerate(game.names):
        size = sum(figure.side == seat for figure in game.figures)
        require(size == game.rules.figures, f"{name}'s gang has {size} figures.")


def _check_card(game: Gunfight, figure: Figure) -> None:
    name, weapon = figure.name, game.tables.weapons.get(figure.weapon or "")
    require(figure.class_ in game.tables.classes, f"{name}'s class is not in the pack.")
    if weapon is None:
        require(figure.weapon is None and figure.gun == "ready", f"{name} has no such weapon.")
    else:
        most = max(0, weapon.shots - (figure.gun == "ready"))
        fits = 0 <= figure.shots_fired <= most and 0 <= figure.loading < weapon.reload
        require(fits, f"{name}'s gun does not fit the pack.")
    triggers = range(len(gifts_of(game, figure, TRIGGERS)))
    require(set(figure.triggered) <= set(triggers), f"{name} has no such trigger.")


def _check_markers(game: Gunfight) -> None:
    things: tuple[TreasureSpot | Drop | Charge, ...] = (*game.treasure, *game.drops, *game.charges)
    on_table = all(game.ground.on_table(one.x, one.y) for one in things)
    require(on_table, "A marker is off the table.")
    seats = range(len(game.names))
    require(all(holder in (None, *seats) for _, holder in game.bonus), "A bonus card is lost.")
    require(set(dict(game.bonus)) <= set(game.tables.bonus_cards), "There is no such bonus card.")
    require(len(dict(game.bonus)) == len(game.bonus), "A bonus card is repeated.")
    for named in (game.nominees, game.sealed):
        sides = {figure.side for figure in game.figures if figure.due and figure.name in named}
        require(len(sides) == len(named), "A nomination does not fit the table.")
    if game.rules.activation == "fate" and game.turn and game.result is None:
        # A group's card stays in the deck when the last of the group has fallen.
        possible = {*fate.full_deck(game), "lawmen", "zombies"}
        require(set(game.fate) <= possible, "The Fate deck does not fit the table.")


def _check_cards(game: Gunfight) -> None:
    cards = game.cards
    shown = [charge.fuse for charge in game.charges if charge.fuse is not None]
    piles = (cards.deck, cards.played, cards.unplayed, *cards.hands, shown)
    held = (*cards.groups.values(), *cards.fuses.values())
    check_pieces([*held, *(card for pile in piles for card in pile)], PACK)
    require(2 <= cards.countdown <= ACE, "The countdown is at no rank.")
    require(set(cards.groups) <= {LAWMEN, ZOMBIES}, "A card belongs to no group.")
    face_down = sorted(charge.number for charge in game.charges if charge.fuse is None)
    fused = face_down if game.rules.activation == "poker" else []
    require(sorted(cards.fuses) == fused, "The fuse cards do not fit the dynamite.")
    for seat, hand in enumerate(cards.hands):
        due = sum(figure.due and figure.side == seat for figure in game.figures)
        # A figure that is being deployed is due, and its card already played.
        fits = len(hand) == due or hand == [JOKER] or (game.turn == 0 and len(hand) == due - 1)
        require(fits and hand == sorted_cards(hand), f"{game.names[seat]}'s hand does not fit.")


def _check_steps(game: Gunfight) -> None:
    records = STEPS.records(game.steps)
    tags = [str(record["step"]) for record in records]
    phase = game.rules.activation if game.turn else "set-up"
    require(re.fullmatch(_STACKS[phase], " ".join(tags)), "It is nobody's move.")
    require(tags.count("declared") == len(game.declared), "A declared action is missing.")
    require(tags[0] != "fate_draw" or JOKER in game.fate, "The Fate deck has no Joker.")
    require(not game.sealed or tags[-1] == "first_nominations", "A nomination is still sealed.")
    require(not game.ready or tags[-1] == "examine", "A player is ready for nothing.")
    require(game.lull_began <= game.turn, "The lull has yet to begin.")
    seats, top = range(len(game.names)), records[-1]
    spare = [name for name in game.tables.deck if not game.find(name)]
    STEPS.check(
        game.steps,
        {
            "seat": seats,
            "declarer": (None, *seats),
            "figure": [figure.name for figure in game.figures],
            **dict.fromkeys(("first", "second"), spare),
            **dict.fromkeys(("at_home", "claims", "firing"), (True, False)),
            "left": range(len(game.tables.bonus_cards) + 1),
            "stones": range(5),
            "dice": re.findall("[1-6]{1,6}", str(top.get("dice"))),
        },
    )
    if "figure" in top:
        figure = game.figure(str(top["figure"]))
        require(figure.side >= 0, f"{figure.name} has no player.")
        require(figure.status in IN_FIGHT or not game.turn, f"{figure.name} is out of the fight.")
