"""A reading is sure only when every word is accounted for. The posts are model-written."""

import re
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from standoff.forum.errors import ForumError
from standoff.forum.orders import read_orders
from standoff.forum.parser import read_post
from standoff.forum.playing import play_post
from standoff.forum.records import Post
from standoff.registry import GAMES
from tests.forum.corpus import load, table
from tests.forum.threads import ARMED, OPENING, at_step, dealt, moves_of, posted, replay, under_way
from tests.games.bang.test_forum_grammar import MOVES
from tests.support.tiers import slow_except


def doubts(outcome):
    return [note.words for note in outcome.notes if note.kind == "doubtful"]


@pytest.mark.parametrize(
    ("post", "words"),
    [
        (
            "If Cleo is the Renegade:\nShoot Cleo\nElse:\nShoot Finn",
            ["If Cleo is the Renegade", "Else"],
        ),
        ("My choices are\n- shoot Cleo\n- Gatling\nany views", ["My choices are", "any views"]),
        ("a) shoot Cleo\nb) Gatling", ["a", "b"]),
        ("Shoot Cleo / Gatling", ["/ Gatling"]),
        ("Beer > Gatling", ["> Gatling"]),
        ("Shoot Cleo\n\nUPDATE: Finn", ["UPDATE: Finn"]),
        ("Shoot Cleo (slip of the thumb, Finn)", ["slip of the thumb, Finn"]),
        ("Shoot Cleo\n\nMy cat walked over the keyboard.", ["My cat walked over the keyboard"]),
        ("Gatling\n*Beer", ["*Beer"]),
        ("Shoot Cleo. Sorry, shoot Finn", ["Sorry, shoot Finn"]),
        ("Shoot Cleo. Ugh. Shoot Finn", ["Ugh"]),
        ("Shoot Cleo. Sorry, Finn.", ["Sorry, Finn"]),
        ("Shoot Cleo, but...", ["but"]),
        ("Shoot Cleo, Beer first", ["Beer first"]),
        ("Shoot Cleo, Finn loses a life", ["Finn loses a life"]),
        ("Deer, shoot Cleo", ["Deer"]),
        ("Skipping:\n- shoot Cleo\n- Gatling", ["Skipping"]),
        ("Ruled out:\n\nGatling\n\nBeer", ["Ruled out"]),
        ("Bad play: Gatling", ["Bad"]),
        ("[spoiler=Ruled out]Gatling[/spoiler]", ["Ruled out"]),
        ("None of it is final yet.\n\nGatling", ["None of it is final yet"]),
        ("Sipping a beer on the porch. Shoot Cleo", ["Sipping a beer on the porch"]),
        ("Nice horse. Shoot Cleo", ["Nice horse"]),
        ("Shoot Cleo. Missed!", ["Missed"]),
        ("Shoot Cleo (in my dreams)", ["in my dreams"]),
        ("Shoot Cleo <i wish>", ["<i wish>"]),
        ("Shoot Cleo \U0001f914", ["\U0001f914"]),
        ("Shoot Cleo if you dare", ["if you dare"]),
        ("Shoot Cleo, who loses a life and plays a Beer", ["plays a Beer"]),
        ("Shoot Cleo (Gatling)", ["Gatling"]),
        ("I shoot Cleo and you", ["you"]),
        ("Bram - Gatling", ["Bram"]),
        ("Gatling on Bram", ["Bram"]),
        ("Hey guys, shoot Cleo", ["Hey guys"]),
        ("> what you need is to\nshoot Cleo\n\nBeer", ["what you need is to"]),
        (
            "Ada \u2014 8:02 PM\nshoot Cleo\nCleo \u2014 8:03 PM\nGatling",
            ["Cleo - 8:03 PM", "Gatling"],
        ),
        ("Bram:\nShoot Finn\n\nDrink Beer", ["Bram:", "Shoot Finn"]),
        ("Bram said:\n\nGatling", ["Bram said"]),
        ("Bram wrote:\nGatling\n\nBeer", ["Gatling"]),
        ("Beer\n--\nGatling", ["Gatling"]),
        ("Out comes the Gatling", ["Out comes the Gatling"]),
        ("I shoot Cleo.\nPlay: Shoot Cleo", ["Shoot Cleo"]),
        ("# Shoot Cleo\n\nShoot Cleo", ["Shoot Cleo"]),
        ("I'm shooting Cleo.\n\nDraw: Shoot, Wells Fargo\nPlay: Beer, Shoot Cleo", ["Shoot Cleo"]),
        ("Shoot Cleo\nHand: Shoot, Duel,\nBeer, Gatling", ["Beer", "Gatling"]),
        ("Hand: Beer. Gatling.", ["Gatling"]),
        ("Draw\nWells Fargo", ["Wells Fargo"]),
        ("Shoot Cleo\nIn play: Gun 3", ["In play: Gun 3"]),
        ("Shoot Cleo\n[spoiler]Beer, Gatling[/spoiler]", ["Beer", "Gatling"]),
        (">!Gatling!<\nShoot Cleo", ["Gatling"]),
        ("Gatling\nClick to expand...\nShoot Cleo", ["Gatling"]),
        (">Shoot Cleo\nDuel Dot\n\nBeer", ["Shoot Cleo"]),
    ],
)
def test_the_question_shows_the_doubtful_words(post, words):
    thread = replay(ARMED)
    outcome = posted(thread, post)
    assert (outcome.refused, outcome.moves, doubts(outcome)) == (True, [], words)
    with pytest.raises(ForumError, match=f"(?i){re.escape(words[0])}"):
        thread.after(post, "post 1")


@pytest.mark.parametrize(
    ("game", "until", "post"),
    [
        ("shotgun", None, "ah shoot me, I lost track of the days. Back tonight"),
        ("shotgun", None, "just shoot me"),
        ("shotgun", None, "Beer and fire"),
        ("outlaws", at_step("move_money"), "Move $30 from A to B"),
        ("outlaws", None, "Bet 20. Make it 30."),
        ("outlaws", None, "Screw it I'm all in"),
        ("raygun", None, "Supernova, I reckon. Or the other one"),
        ("raygun", None, "pick Supernova\npick Parasol"),
        ("shotgun", None, '<span style="text-decoration: line-through">fire at Bob</span>'),
        ("lastcard", None, "Not this:\ndraw"),
        ("gunfight", None, "keep gang\n\n(kidding)"),
    ],
)
def test_every_game_asks(game, until, post):
    outcome = posted(dealt(game, until=until), post)
    assert (outcome.refused, bool(outcome.question)) == (True, True)


@pytest.mark.parametrize(
    "post",
    [
        "Cleo said:\nBram said:\nDuel Dot\nClick to expand...\nGatling\nClick to expand...\nBeer",
        "[HEADING=2]Draw[/HEADING]\nShoot, Wells Fargo\n[HEADING=2]Play[/HEADING]\nBeer",
        "Draw: Shoot, Wells Fargo\nBeer",
        "Beer\n\nLast edited: Today at 3:14 PM",
        ">!Beer!<",
    ],
)
def test_a_sites_markup_costs_no_question(post):
    assert moves_of(replay(ARMED), post) == ["play Beer"]


def test_a_common_word_is_not_the_start_of_a_name():
    for thread in dealt("shotgun"), replay(ARMED):
        assert doubts(posted(thread, "shoot do")) == ["shoot do"]


@pytest.mark.parametrize(
    ("post", "moves"),
    [
        ("Nobody can touch me. Beer", ["play Beer"]),
        ("Shoot Cleo right between the eyes", ["shoot 3"]),
        ("I won't shoot Bram, I shoot Cleo", ["shoot 3"]),
        ("I have two Shoots, a Duel and a Gatling. Playing the Beer.", ["play Beer"]),
        ("Ada 8:02\nshoot Cleo\nCleo 8:03\nGatling", ["shoot 3"]),
    ],
)
def test_a_doubtful_reading_can_be_accepted_or_posted_plainly(post, moves):
    thread = replay(ARMED)
    accepted = play_post(thread.match, thread.log, [], Post(0, post), accept_doubts=True)
    assert [made.move for made in accepted.moves] == moves
    plainly = re.search(r'you mean is "(.+)"', accepted.question[-1].public)[1]
    assert [made.move for made in posted(thread, plainly).moves] == moves


def test_a_post_that_would_pause_is_asked_about_before_any_of_it_is_played():
    outcome = posted(replay(OPENING), "Duel Finn. If I win, float 2 Misses")
    assert (outcome.refused, outcome.paused, doubts(outcome)) == (True, [], ["If I win"])


@pytest.mark.parametrize(
    "text",
    [
        "always dodge?",
        "Rejected:\nalways dodge",
        "always dodge, unless it is Bob",
        "always dodge\n--\nbut not today",
    ],
)
def test_a_doubtful_order_is_not_taken(text):
    assert posted(replay(ARMED), text, private=True).refused
    with pytest.raises(ForumError, match="is not an order"):
        read_orders("bang", text)


@pytest.mark.parametrize("game", GAMES)
def test_a_question_does_not_depend_on_secrets(game):
    match = under_way(game, 12).match
    worlds = [match, *(match.imagine(None, seed) for seed in range(12))]
    posts = ["play 7, 8, hmm", "Jack, naming Stars or so", "play my gun, I think", "Vest? Beer"]
    for text in posts:
        post = Post(match.waiting[0], text)
        [asked] = {tuple(play_post(world, [], [], post).remarks) for world in worlds}
        assert asked
        assert all(remark.public == remark.text for remark in asked)


def sure_posts():
    """Those with no quote, signature or earlier paragraph, where any word may stand."""
    cases = [(case["at"], case["post"]) for case in load()["case"] if case.get("moves")]
    for at, post in [*cases, *((None, post) for post in MOVES)]:
        thread = table(at) if at else replay(ARMED)
        if not re.search(r"\n\n|[\[<>~]|said:", post) and not posted(thread, post).question:
            yield thread, post


def test_no_word_is_swallowed_wherever_it_stands():
    tried = 0
    for thread, post in sure_posts():
        for gap in re.finditer(r"^|$|\s", post):
            text = f"{post[: gap.start()]} zork {post[gap.start() :]}"
            reading = read_post(thread.match, Post(thread.match.waiting[0], text), {})
            # With its one move broken in two, a post may name none.
            is_lost = not reading.items and 0 < gap.start() < len(post)
            assert is_lost or any(note.kind == "doubtful" for note in reading.notes), text
            tried += 1
    assert tried > 1000


@cache
def plain(game):
    thread, post = {
        "bang": lambda: (replay(ARMED), "shoot Cleo"),
        "shotgun": lambda: (dealt("shotgun"), "fire at Bob"),
        "outlaws": lambda: (dealt("outlaws"), "bet 20"),
        "raygun": lambda: (dealt("raygun", until=at_step("aim")), "aim at Bob"),
        "lastcard": lambda: (dealt("lastcard"), "play Outlaw naming Cacti"),
        "gunfight": lambda: (dealt("gunfight"), "keep gang"),
    }[game]()
    return thread, post, moves_of(thread, post)


CHANGES = "not never if unless maybe or later tomorrow instead wish kidding would rejected unsure"
OTHERS = (
    "I you he it that the a my to for on and then so but well oh ok sorry thanks good luck all "
    "Ada Ann Bob Cleo Dot Sheriff 1 2 30 lol now next first please was is one too"
)
WORDS = st.lists(
    st.sampled_from([*CHANGES.split(), *OTHERS.split(), *",.;:!?()-/*\n"])
    | st.text(st.characters(exclude_characters=">[<~\u0335\u0336"), max_size=4),
    max_size=4,
)


@pytest.mark.parametrize("game", slow_except(GAMES, "bang"))
@settings(max_examples=300)
@given(WORDS, WORDS, st.sampled_from([" ", ", ", ". ", "\n"]))
def test_words_near_a_move_never_surely_make_it_another(game, before, after, joint):
    thread, move, meant = plain(game)
    post = joint.join([" ".join(before), move, " ".join(after)])
    if not posted(thread, post).refused:
        assert moves_of(thread, post) == meant
        assert set(CHANGES.split()).isdisjoint(before + after)
