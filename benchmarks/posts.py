"""How long a post takes to read and play, at 60,000 characters and at ten times that."""

import time
from pathlib import Path

from rich.console import Console
from rich.table import Table

import standoff
from standoff.engine.match import Match
from standoff.engine.seeded import SeededChance
from standoff.forum.log import lines_of
from standoff.forum.opening import open_game, started
from standoff.forum.playing import play_post
from standoff.forum.records import Post
from standoff.forum.roster import read_posted
from standoff.games.bang.game import BANG

OPENING = (Path(__file__).parents[1] / "examples" / "thread" / "0-opening.txt").read_text()
SIZES = {60_000: 20, 600_000: 2}
"""Characters, and the rounds to take the best of."""

TURN = "\n\n[b]Float both misses, steal Bram's Gun 4, equip it, bang EJ, done[/b]\n"
STORY = (
    "The sun hung low over the main street, and the wind pushed dust against the boardwalk. "
    "Somewhere a shutter banged. Ada counted the windows, the roofs and the rain barrels, "
    "because an old friend had once told her that trouble comes from above. "
    "She had not slept since Tuesday, and the coffee had given up on her.\n\n"
)
# Every sentence here names a player or a move, so none can be passed over unread.
BANTER = "Bram, you should really shoot Dot. I might play a Duel next turn, who knows?\n"
FILLERS = {
    "A story": STORY,
    "Quoted rosters": f'[quote="Bram"]{OPENING}[/quote]\n',
    "Talk of moves in every sentence": BANTER,
    "One line of brackets and tildes": "[(~~* ",
    "One word": "x",
}


def seconds(match: Match, text: str, rounds: int) -> float:
    best, log = float("inf"), lines_of(match)
    for _ in range(rounds):
        start = time.process_time()
        outcome = play_post(match, log, [], Post(match.waiting[0], text))
        best = min(best, time.process_time() - start)
        assert outcome.moves, outcome.remarks
    return best


def main() -> None:
    bang = started(open_game(read_posted(OPENING), BANG.house_rules(7), SeededChance(0))[0])
    cases = [(f"bang: {name}", bang, filler, TURN) for name, filler in FILLERS.items()]
    cases.append(("outlaws: A story", standoff.new_match("outlaws", seed=1), STORY, "\n\nI check."))
    table = Table("Post", *(f"{size:,} characters, ms" for size in SIZES), "Ratio")
    for name, match, filler, turn in cases:
        times = [
            seconds(match, filler * (size // len(filler)) + turn, rounds)
            for size, rounds in SIZES.items()
        ]
        table.add_row(name, *(f"{1000 * one:.0f}" for one in times), f"{times[1] / times[0]:.1f}")
    Console().print(table)


if __name__ == "__main__":
    main()
