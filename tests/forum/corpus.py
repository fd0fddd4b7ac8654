"""Scores the parser against a file of posts whose meaning is known.

To see every post that is not read right: python -m tests.forum.corpus [FILE]
"""

import sys
import tomllib
from collections import Counter
from functools import cache
from pathlib import Path

import standoff
from standoff.forum.log import new_lines
from standoff.games.bang.text.forum.replay import Thread
from tests.forum.threads import posted, replay

POSTS = Path(__file__).with_name("posts.toml")
RIGHT, ASKED, WARNED, MISREAD = "right", "refused with a question", "warned", "silently misread"


@cache
def load(file=POSTS):
    return tomllib.loads(file.read_text(encoding="utf-8"))


@cache
def table(name, file=POSTS):
    spec = load(file)["table"][name]
    if "roster" in spec:
        return replay(spec["roster"], *spec.get("posts", []))
    match = standoff.new_match(spec["game"], seed=spec.get("seed", 3), names=spec["names"])
    log = new_lines(match)
    for move in spec["moves"]:
        match.play(match.waiting[0], move)
        log += new_lines(match)
    return Thread(match, log)


def _as_played(match, texts):
    """Moves in the game's own words, so that two spellings of one move compare equal."""
    match, seat, moves = match.copy(), match.waiting[0], []
    for text in texts:
        moves.append(str(match.read(seat, text)))
        match.play(seat, text)
    return moves


def mark(case, file=POSTS):
    """How the post fared, and its outcome."""
    thread = table(case["at"], file)
    outcome = posted(thread, case["post"], private=case["at"].startswith("raygun"))
    if outcome.refused:
        return ASKED if "moves" in case else RIGHT, outcome
    made, meant = [made.move for made in outcome.moves], case.get("moves")
    if meant is not None and made == (meant := _as_played(thread.match, meant)):
        return RIGHT, outcome
    # No warning makes up for a move that was not meant.
    only_dropped = not Counter(made) - Counter(meant or [])
    return WARNED if only_dropped and outcome.remarks else MISREAD, outcome


if __name__ == "__main__":
    file, marks = Path(sys.argv[1]) if sys.argv[1:] else POSTS, Counter()
    for case in load(file)["case"]:
        verdict, outcome = mark(case, file)
        marks[case.get("kind", "all"), verdict] += 1
        if verdict != RIGHT:
            print(f"{verdict}: {case['post']!r}\n    {[made.move for made in outcome.moves]}")
            print(*(f"    {remark.text}\n" for remark in outcome.remarks), sep="", end="")
    for (kind, verdict), count in sorted(marks.items()):
        print(f"{kind}, {verdict}: {count}")
