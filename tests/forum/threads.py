from pathlib import Path

import standoff
from standoff.engine.seeded import SeededChance
from standoff.forum.dialect import current_step
from standoff.forum.log import new_lines
from standoff.forum.playing import play_post
from standoff.forum.records import Post
from standoff.games.bang.game import BANG
from standoff.games.bang.text.forum.opening import open_game
from standoff.games.bang.text.forum.replay import Thread
from standoff.games.bang.text.forum.roster import read_posted

NAMES = ["Ann", "Bob", "Cy", "Dot", "Eve", "Flo"]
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
    match = open_game(posted, rules, SeededChance(seed), roles, turn)
    thread = Thread(match, new_lines(match), posted.warnings)
    for number, post in enumerate(posts, 1):
        thread = thread.after(post, f"post {number}")
    return thread


def entry(thread, name):
    return next(one for one in thread.standing().roster if one.name == name)


ARMED = """1) Ada/W. Kid - [4/5]/(Gun 2)/(0)/(2 Shoots, 2 Misses, Beer, Steal, Destroy, Duel, \
Prison, Horse +1, Gun 3, Stagecoach, Gatling)
2) Bram/S. Killer - [4/4]/(Gun 4)/(1)/(Miss, Shoot)
3) Cleo/C. Janet - [3/4]/()/(0)/(Beer)
4) Dot/V. Sam - [4/4]/(Horse -1)/(0)/(Saloon)
5) EJ/B. Cassidy - [4/4]/()/(0)/(Duel)
6) Finn Cole/S. Ketchum - [3/4]/()/(0)/(Shoot)
7) Dr. G/R. Doolan - [4/4]/(Volcanic)/(0)/(Beer, Miss)
Deck:
Shoot, Wells Fargo, Beer, Miss, Shoot, Steal, Shoot, Miss, Shoot, Shoot, Miss, Shoot, Shoot"""


def posted(thread, text, seat=None, private=False):
    seat = thread.match.waiting[0] if seat is None else seat
    return play_post(thread.match, thread.log, thread.paused, Post(seat, text, private))


def moves_of(thread, text):
    """The moves that a post makes, with players by name."""
    outcome, match, texts = posted(thread, text), thread.match.copy(), []
    assert not outcome.refused, outcome.remarks
    for made in outcome.moves:
        texts.append(match.read(made.seat, made.move).text(match.names))
        match.play(made.seat, made.move)
    return texts


def dealt(game, players=4, seed=0, until=None, **options):
    """A thread of any game, played by bots until `until` holds."""
    match = standoff.new_match(game, seed=seed, names=NAMES[:players], **options)
    log, bot = new_lines(match), standoff.new_bot("random", game, seed=seed)
    while until and not until(match):
        seat = match.waiting[0]
        match.play(seat, bot.choose(match.view(seat), match.options(seat)))
        log += new_lines(match)
    return Thread(match, log)


def under_way(game, decisions):
    """A thread after so many decisions, or halfway through a game that has no more."""
    thread = dealt(game, until=lambda match: match.result or match.state.decisions == decisions)
    return under_way(game, thread.match.state.decisions // 2) if thread.match.result else thread


def at_step(tag):
    return lambda match: current_step(match) == tag
