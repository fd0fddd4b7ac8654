"""How long a post at the size limit takes to read and play, and how much memory."""

import re
import time
import timeit
import tracemalloc
from functools import partial
from pathlib import Path

from rich.console import Console
from rich.table import Table

import standoff
from standoff.engine.match import Match
from standoff.engine.seeded import SeededChance
from standoff.forum.dialect import current_step
from standoff.forum.log import new_lines
from standoff.forum.parser import MOST_CLAUSES
from standoff.forum.playing import play_post
from standoff.forum.records import Post
from standoff.forum.text import LONGEST_POST
from standoff.games.bang.game import BANG
from standoff.games.bang.text.forum.opening import open_game
from standoff.games.bang.text.forum.roster import read_posted

OPENING = (Path(__file__).parents[1] / "examples" / "thread" / "0-opening.txt").read_text()
ROUNDS = 5

TURN = "\n\n[b]Float both misses, steal Bram's Gun 4, equip it, bang EJ, done[/b]\n"
STORY = (
    "The sun hung low over the main street, and the wind pushed dust against the boardwalk. "
    "Ada counted the windows, the roofs and the chimneys, since trouble comes from high places. "
    "She had been awake since Tuesday, and the coffee had given up on her.\n\n"
)
BANTER = "Bram, you should really shoot Dot. I might play a Duel next turn, who knows?\n"


def filled(filler: str, last: str = TURN) -> str:
    """As much as the limits on characters and on clauses allow."""
    most = MOST_CLAUSES // (1 + len(re.findall(r"[,.?*]|and", filler)))
    return filler * min(most, (LONGEST_POST - len(last)) // len(filler)) + last


def cases() -> dict[str, tuple[Match, str]]:
    bang = open_game(read_posted(OPENING), BANG.house_rules(7), SeededChance(0))
    outlaws = standoff.new_match("outlaws", seed=1)
    gunfight = standoff.new_match("gunfight", seed=1, rules={"quick_start": True})
    while current_step(gunfight) != "act":
        gunfight.play(gunfight.waiting[0], gunfight.options(gunfight.waiting[0])[0])
    return {
        "bang: a story": (bang, filled(STORY)),
        "bang: quoted rosters": (bang, filled(f'[quote="Bram"]{OPENING}[/quote]\n')),
        "bang: talk of moves in every sentence": (bang, filled(BANTER)),
        "bang: brackets and tildes": (bang, "[(~~* " * (LONGEST_POST // 6)),
        "bang: run-on moves that fail": (bang, filled("shoot Bram " * 26 + "zork\n")),
        "outlaws: a story": (outlaws, filled(STORY, "\n\nI check.")),
        "gunfight: unknown places": (
            gunfight,
            filled("move to the old red barn by the creek, ", ""),
        ),
        "gunfight: 99 moves, the last a fault": (
            gunfight,
            "joker next, joker last\n" * 49 + "stay",
        ),
    }


def main() -> None:
    table = Table("Post", "Outcome", "ms", "MB")
    for name, (match, text) in cases().items():
        play = partial(
            play_post, match, new_lines(match), [], Post(match.waiting[0], text), accept_doubts=True
        )
        seconds = min(timeit.repeat(play, timer=time.process_time, number=1, repeat=ROUNDS))
        tracemalloc.start()
        outcome = play()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        fate = "asked" if outcome.question else "refused" if outcome.refused else "played"
        table.add_row(name, fate, f"{1000 * seconds:.0f}", f"{peak / 1e6:.1f}")
    Console().print(table)


if __name__ == "__main__":
    main()
