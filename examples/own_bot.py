"""A bot of your own, in seat 1, against the heuristic bot: python examples/own_bot.py"""

from collections.abc import Sequence
from typing import Any

import standoff

GAMES = 50


class TriggerHappy:
    """Shoots at whoever has the least life, and otherwise does what the heuristic would."""

    def __init__(self) -> None:
        self.adviser = standoff.new_bot("heuristic", "bang", seed=0)

    def choose(self, view: Any, options: Sequence[standoff.Move]) -> standoff.Move:
        by_text = {str(move): move for move in options}
        weakest_first = sorted(range(len(view.players)), key=lambda seat: view.players[seat].life)
        for seat in weakest_first:
            if shot := by_text.get(f"shoot {seat + 1}"):
                return shot
        return self.adviser.choose(view, options)


mine, others = TriggerHappy(), standoff.new_bot("heuristic", "bang", seed=1)
wins = 0
for seed in range(GAMES):
    match = standoff.new_match("bang", players=5, seed=seed)
    while match.result is None:
        seat = match.waiting[0]
        bot = mine if seat == 0 else others
        match.play(seat, bot.choose(match.view(seat), match.options(seat)))
    wins += 0 in match.result.winners
print(f"The trigger-happy Sheriff won {wins} of {GAMES} games.")
