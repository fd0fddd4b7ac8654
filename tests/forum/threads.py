from pathlib import Path

from standoff.engine.seeded import SeededChance
from standoff.forum.opening import open_game
from standoff.forum.roster import read_posted
from standoff.forum.thread import Thread
from standoff.games.bang.game import BANG

EXAMPLE = Path(__file__).parents[2] / "examples" / "thread"
OPENING = (EXAMPLE / "0-opening.txt").read_text()
DECK = "Deck:\nSteal, Miss, Miss, Steal, Shoot, Stagecoach, Shoot, Beer, Shoot, Miss, Shoot, Duel"


def small(
    ann="W. Kid - [5/5]/()/(0)/()",
    bob="R. Doolan - [4/4]/()/(0)/()",
    cy="S. Killer - [4/4]/()/(0)/()",
    dot="B. Cassidy - [4/4]/()/(0)/()",
):
    return f"1) Ann/{ann}\n2) Bob/{bob}\n3) Cy/{cy}\n4) Dot/{dot}\n{DECK}"


def replay(opening, *posts, roles=(), turn=None, seed=0):
    posted = read_posted(opening)
    rules = BANG.house_rules(len(posted.roster))
    game, warnings = open_game(posted, rules, SeededChance(seed), roles, turn)
    thread = Thread.begin(game)
    thread.warnings += warnings
    for number, post in enumerate(posts, 1):
        thread = thread.after(post, f"post {number}")
    return thread


def entry(thread, name):
    return next(one for one in thread.standing().roster if one.name == name)
