"""How people put their moves. The posts are model-written."""

import pytest

from standoff.forum.errors import ForumError
from standoff.forum.nicknames import with_nickname
from standoff.forum.playing import play_post
from standoff.forum.records import Post
from standoff.forum.text import fingerprint
from tests.forum.threads import ARMED, OPENING, entry, moves_of, posted, replay

FLOAT, END = "float Miss", "end turn"
CLEO, FINN, DOT = "shoot Cleo", "shoot Finn Cole", "shoot Dot"
BRAMS_GUN = "steal Gun 4 from Bram (in play)"

MOVES = {
    "SHOOT CLEO": [CLEO],
    "/shoot 3 /float": [CLEO, FLOAT],
    "bang seat three": [CLEO],
    "shoot cle": [CLEO],
    "I shoot Janet.": [CLEO],
    "Shoot dr g. Then duel Dr. G.": ["shoot Dr. G", "duel Dr. G"],
    "BANG! Cleo": [CLEO],
    "I play a BANG! on Cleo": [CLEO],
    "Shoot -> Cleo\nShoot: Finn": [CLEO, FINN],
    "shoot Cleo and Finn": [CLEO, FINN],
    "shoot Finn x2": [FINN, FINN],
    "Two bangs for Finn. RIP.": [FINN, FINN],
    "float Miss \u00d72": [FLOAT, FLOAT],
    "float 2x Missed": [FLOAT, FLOAT],
    "float all my misses": [FLOAT, FLOAT],
    "horse, beer, float float": ["play Horse +1", "play Beer", FLOAT, FLOAT],
    "float 2 misses shoot cleo": [FLOAT, FLOAT, CLEO],
    "Playing my Mustang and floating both Misseds. :D": [
        "play Horse +1",
        FLOAT,
        FLOAT,
    ],
    "Steal Bram\u2019s gun \u2014 equip it": [BRAMS_GUN, "play Gun 4"],
    "steal brams gun 4": [BRAMS_GUN],
    "destroy Dot's Horse \u20131": ["destroy Horse -1 from Dot (in play)"],
    "I use Destroy on Dot's horse.": ["destroy Horse -1 from Dot (in play)"],
    "Cat Balou on Bram and discard his Gun 4": ["destroy Gun 4 from Bram (in play)"],
    "Play Steal on Bram, take his Gun 4, put it in play, and use it to shoot EJ.": [
        BRAMS_GUN,
        "play Gun 4",
        "shoot EJ",
    ],
    "Steal Bram's floating miss and float it": ["steal Miss from Bram (floating)", FLOAT],
    "steal a Miss from Bram's hand": ["steal Miss from Bram (hand)"],
    "Swap my Gun 2 for Gun 3 and shoot Dot": ["play Gun 3", DOT],
    "Equip Gun 3, discarding Gun 2, shoot Dot": ["play Gun 3", DOT],
    "ok lets go. gun 3 down, bang on dot.": ["play Gun 3", DOT],
    "Cleo, nothing personal, but I'm putting you in jail.": ["prison Cleo"],
    "Cracking open a beer and then locking up Dot.": ["play Beer", "prison Dot"],
    "I challenge EJ to a duel! Pistols at dawn.": ["duel EJ"],
    "@Cleo I shoot you. Sorry!": [CLEO],
    "Ada draws her cards and shoots Cleo.": [CLEO],
    "Drew Shoot and Wells Fargo. Beer first, then I'll take a shot at Cleo.": ["play Beer", CLEO],
    "Play: Stagecoach (Beer, Miss), Shoot @ Cleo": ["play Stagecoach", CLEO],
    "Draw:\nShoot\nWells Fargo\nPlay:\nBeer": ["play Beer"],
    "Hand: Beer, Duel\nshoot Cleo": [CLEO],
    "1. Beer\n2. Shoot Cleo\n3. Float Miss x2": ["play Beer", CLEO, FLOAT, FLOAT],
    "[list][*]Beer[*][color=#f00]shoot [b]Cleo[/b][/color][/list]": ["play Beer", CLEO],
    "## Turn\n- **Beer**\n- `shoot` _Cleo_ \U0001f52b": ["play Beer", CLEO],
    "\x1b[31mBeer\x1b[0m": ["play Beer"],
    "Shoot Cleo...then Beer": [CLEO, "play Beer"],
    'I play "Beer"': ["play Beer"],
    "shoot ~~Bram~~ Cleo": [CLEO],
    "[s]Gatling[/s]\n<del>Beer</del> shoot Cleo": [CLEO],
    "> Gatling\n> > Beer\nshoot Cleo": [CLEO],
    "[quote=Dot][quote]Beer[/quote]\nGatling[/quote]shoot Cleo": [CLEO],
    "shoot Cleo\n>>> Gatling\nBeer": [CLEO],
    "Bram wrote:\nHowdy, neighbours\n\nshoot Cleo": [CLEO],
    "Bram said:\nGatling\n\nBeer\nClick to expand...\nshoot Cleo": [CLEO],
    '[QUOTE="[GM] Max, post: 12"]Gatling[/QUOTE]shoot Cleo': [CLEO],
    "[quote=[GM]Max]Gatling[/quote]shoot Cleo": [CLEO],
    '[HEADING=2]My turn[/HEADING]\nshoot Cleo\n[ATTACH type="full"]17[/ATTACH]': [CLEO],
    ">!shoot u/Cleo!<\nshoot /u/Finn": [CLEO, FINN],
    "Ada \u2014 Today at 9:14 PM\nshoot Cleo": [CLEO],
    "float my two Misses": [FLOAT, FLOAT],
    "play my 2 Shoots at Finn": [FINN, FINN],
    "Dust blew down the empty street, and a dog howled.\n\nShoot Cleo": [CLEO],
    "shoot cleo, she's obviously the renegade": [CLEO],
    "Shooting Cleo, that's all for now.": [CLEO, END],
    "Playing Duel, targeting Dot": ["duel Dot"],
    "Steal from Bram: Gun 4": [BRAMS_GUN],
    "Miss x2 floated. Gun 3 equipped.": [FLOAT, FLOAT, "play Gun 3"],
}


@pytest.mark.parametrize("post", MOVES)
def test_a_move_is_read_however_it_is_put(post):
    assert moves_of(replay(ARMED), post) == MOVES[post]


@pytest.mark.parametrize(
    "post",
    [
        "Well done, everyone. Good game so far!",
        "G\u0336a\u0336t\u0336l\u0336i\u0336n\u0336g\u0336",
        "Take care, all. The dog ate my keyboard.",
        "Well done",
    ],
)
def test_talk_is_not_played(post):
    outcome = posted(replay(ARMED), post)
    assert (outcome.refused, outcome.moves) == (False, [])
    assert outcome.remarks[-1].public == "Ada's post: No move was found in it."


@pytest.mark.parametrize(
    ("post", "question"),
    [
        ("Duel D", "Dot or Dr. G"),
        ("shoot Cleo or Finn", "or Finn"),
        ("shoot him", 'Who is "him"'),
        ("shoot the Doc", 'no player called "the Doc"'),
        ("shoot a glance at Bram", "no player called"),
        ("play Gattlink", "Did you mean Gatling"),
        ("destory bram's gun 4", 'Did you mean "destroy"'),
        ("/yodel", "not a move"),
        ("I want to shoot Cleo", "may be part of a move"),
        ("shoot Cleo?", "move or a question"),
        ("Bram, shoot Cleo", "or advice"),
        ("I shoot Cleo.\n**Shoot Cleo**", "once or twice"),
        ("steal Bram's Gun 4 and Beer", "taken too, or played"),
        ("end turn, discard Shoots", "How many"),
        ("[quote]Gatling\nshoot Cleo", "never closed"),
        ("Gatling[/quote]\nshoot Cleo", "closes nothing"),
        ("hi, " * 3001, "3,000 clauses"),
        ("float 99 Misses", "1 to 30"),
        ("float 30 Misses\n" * 4, "100 moves"),
        ("shoot zork\n" * 101, "100 moves"),
        ("Deck:\n" * 3001, "3,000 clauses"),
        ("x" * 100_001, "limit is 100,000"),
    ],
    ids=lambda value: value[:30],
)
def test_nothing_is_guessed(post, question):
    thread = replay(ARMED)
    outcome = posted(thread, post)
    assert (outcome.refused, outcome.moves, outcome.match) == (True, [], thread.match)
    assert question in outcome.remarks[0].text


PHONE = """[quote="Bram"]shoot dr g, I dare you[/quote]
Nice try. I might shoot you next turn though.
[b]float both misses, steal bram's gun 4, equip it, bang ej, done[/b]"""


def test_a_turn_typed_on_a_phone_under_a_quote():
    thread = replay(OPENING, PHONE)
    ada = entry(thread, "Ada")
    assert (ada.floating, ada.in_play, ada.hand) == (2, ("Gun 4",), ("Duel", "Steal", "Steal"))
    assert (entry(thread, "EJ").life, entry(thread, "Dr. G").life) == (3, 4)
    assert thread.standing().waiting == ["Bram"]


def test_the_preview_accounts_for_every_line_and_changes_nothing():
    thread = replay(OPENING)
    saved = thread.match.save()
    notes = posted(thread, PHONE + "\nEJ loses a life").notes
    assert [(note.line, note.kind, note.detail) for note in notes] == [
        (1, "ignored", "quoted"),
        (2, "ignored", "table talk"),
        (2, "ignored", "table talk"),
        (3, "move", "float Miss, float Miss"),
        (3, "move", "steal Gun 4 from Bram"),
        (3, "move", "play Gun 4"),
        (3, "move", "shoot EJ"),
        (3, "move", END),
        (4, "claim", "checked against the game"),
    ]
    assert thread.match.save() == saved


def test_the_rulebooks_worked_example():
    opening = """1) Ada/V. Sam - [5/5]/()/(0)/(Beer)
2) Bram/S. Killer - [4/4]/()/(0)/(Miss)
3) Cleo/C. Janet - [4/4]/()/(0)/(Beer)
4) Dot/R. Doolan - [4/4]/()/(0)/(Shoot)
5) BigSky/W. Kid - [4/4]/(Jail, Gun +2)/(1)/(Shoot, Shoot, Beer)
6) K-chan/S. Lafayette - [4/4]/()/(0)/(Horse -1, volcanic, Shoot, Shoot)
7) Dr. G/B. Cassidy - [4/4]/()/(0)/(Miss)
Deck:
Steal, Miss, Miss, Steal, Shoot, Stagecoach, Shoot, Beer, Shoot, Miss, Shoot, Duel, Shoot, Miss"""
    post = """(Begin turn - cards in hand were Horse -1, volcanic, Shoot, Shoot)
Draw: Steal, Miss
Play: Float 1 Miss, put into play Horse -1 and volcanic, play 1 Shoot card at BigSky, \
who loses 1 Floating Miss.
(End turn)
Discard: none
...
5) BigSky/W. Kid - [4/4]/(Jail, Gun +2)/(0)/(Shoot, Shoot, Beer)
6) K-chan/S. Lafayette - [4/4]/(Horse -1, volcanic)/(1)/(Shoot, Steal)
...
Deck:
Miss, Steal, Shoot, Stagecoach..."""
    thread = replay(opening, post, turn="K-chan")
    assert "5) BigSky/W. Kid - [4/4]/(Prison, Gun 2)/(0)/(Shoot, Shoot, Beer)" in thread.text()
    assert "6) K-chan/S. Lafayette - [4/4]/(Horse -1, Volcanic)/(1)/(Shoot, Steal)" in thread.text()
    assert (thread.standing().waiting, thread.warnings[1:]) == (["Dr. G"], [])


@pytest.mark.parametrize(
    ("answer", "move"),
    [
        ("Bang!", "answer with Shoot"),
        ("Ha, I shoot back.", "answer with Shoot"),
        ("I respond with a Shoot. Good luck", "answer with Shoot"),
        ("Fine, I lose a life.", "take the hit"),
        ("Ouch. I'll take the damage", "take the hit"),
        ("pass", "take the hit"),
    ],
)
def test_answers_to_a_duel(answer, move):
    assert moves_of(replay(OPENING, "Duel Finn"), answer) == [move]


def test_nicknames():
    thread = replay(ARMED)
    nicknames = with_nickname(thread.match, {}, 6, "the Doc")
    outcome = play_post(thread.match, thread.log, [], Post(0, "Shoot The Doc"), nicknames)
    assert [made.move for made in outcome.moves] == ["shoot 7"]
    for taken in "THE DOC", "bram", "Cole", "Beer", "gun 4", "OK":
        with pytest.raises(ForumError, match=r"already means|part of a move"):
            with_nickname(thread.match, nicknames, 0, taken)


def test_a_fingerprint_is_of_the_author_and_the_words():
    same = fingerprint(0, "Shoot Bram\nend turn")
    assert fingerprint(0, "\ufeffshoot  bram\r\nEnd turn\n") == same
    assert same not in (fingerprint(1, "Shoot Bram\nend turn"), fingerprint(0, "Shoot Bram"))
