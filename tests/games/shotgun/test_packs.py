"""Whole packs: what is refused, the help, the wording, and names in moves and posts."""

import re

import pytest
import tomli_w

import standoff
from standoff.forum.dialect import dialect_of
from standoff.forum.log import new_lines, with_current_names
from standoff.forum.orders import ordered_move, parse_orders
from standoff.games.shotgun.bot.heuristic import Evaluator
from standoff.games.shotgun.game import SHOTGUN
from standoff.games.shotgun.model.pack import PACKS
from standoff.testing.playing import play_out
from tests.forum.threads import Thread, moves_of
from tests.games.shotgun.items import GRAB, HANDCUFFS, SAW, VEST
from tests.games.shotgun.scene import pack_with, quiet_scene, trial
from tests.packs.test_every_game import transcript


def changed(**cards):
    return {"pack": tomli_w.dumps({"extends": "standard", "cards": cards})}


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ("effects = [{ do = 'redirect' }]", 'redirect needs when = "aimed_at"'),
        ("when = 'either'\neffects = [{ do = 'actions' }]", 'actions needs when = "my_turn"'),
        ("after_live = [{ do = 'coin', heads = [{ do = 'saw' }] }]", "too late for saw"),
        ("effects = [{ do = 'end_turn' }]\nafter_live = [{ do = 'heal' }]", "there is no shot"),
        ("effects = [{ do = 'coin' }]", "needs an effect"),
        ("effects = [{ do = 'if', check = 'live' }]", "needs an effect"),
        ("effects = { do = 'if', check = 'sawn', who = 'rival', then = { do = 'saw' } }", "no who"),
        ("effects = [{ do = 'steal', who = 'me' }]", "no choice called"),
        ("effects = [{ do = 'ejcet' }]", "Did you mean eject"),
        ("effects = [" + "{do='coin', heads={do='saw'}, tails={do='saw'}}," * 9 + "]", "is 24"),
    ],
)
def test_a_card_that_cannot_work_is_refused(keys, reason):
    with pytest.raises(standoff.SetupError, match=f"cards.Trick.*{reason}"):
        PACKS.load(pack_with(Trick=keys))


@pytest.mark.parametrize("pack", ['name = "Empty"', "cards.Junk.copies = 1"])
def test_nothing_is_dealt_so_no_deck_is_too_small(pack):
    assert play_out(standoff.new_match("shotgun", 6, seed=1, rules={"pack": pack})).result.finished


@pytest.mark.parametrize("bot", ["random", "heuristic", "search:3"])
def test_copies_under_other_names_play_the_same_game(bot):
    names = {f"Item{'z' * (20 - at)}": old for at, old in enumerate(PACKS.load("standard").cards)}
    cards = {old: {"copies": 0} for old in names.values()}
    pack = changed(**cards, **{new: {"like": old} for new, old in names.items()})["pack"]
    played = transcript(SHOTGUN, "quick", pack, bot, 1)
    translated = re.sub("Itemz+", lambda new: names[new[0]], played)
    assert translated == transcript(SHOTGUN, "quick", "standard", bot, 1)


@pytest.mark.parametrize(
    ("keys", "help", "icon"),
    [
        ("", "It does nothing.", "crate"),
        (
            "effects = [{ do = 'cuff' }, { do = 'hurt' }, { do = 'draw', who = 'others' }]",
            "Another player misses a turn. That player loses 1 health. "
            "Every other player draws a card.",
            "handcuffs",
        ),
        (
            "when = 'aimed_at'\nafter_blank = [{ do = 'steal' }, { do = 'heal', amount = 2 }]",
            "When another player aims at you: if the shot is blank, "
            "take a random card from the shooter and regain 2 health.",
            "adrenaline",
        ),
        (
            "effects = { do = 'coin', one_in = 6, tails = { do = 'add', at = 'next' } }",
            "5 times in 6, add a live shell at the front.",
            "coin",
        ),
        (
            "effects = { do = 'if', check = 'cuffed', who = 'rival', otherwise = { do = 'spy' } }",
            "Unless another player is cuffed, look at that player's hand.",
            "eye",
        ),
        (
            "effects = { do = 'if', check = 'live', otherwise = { do = 'invert' } }",
            "Show everyone the next shell: unless it is live, the next shell acts as its opposite.",
            "inverter",
        ),
    ],
)
def test_help_and_a_picture_are_made_from_the_effects(keys, help, icon):
    item = SHOTGUN.glossary(trial(keys).match.rules)["items"]["Trick"]
    assert (item["help"], item["icon"]) == (help, icon)


def test_a_renamed_card_drops_its_old_wording():
    names = {SAW: {"name": "Saw"}, HANDCUFFS: {"name": "Rope"}, VEST: {"name": "{player}"}}
    rules = changed(**names) | {"actions": 3}
    game = quiet_scene("LL", 2, ann=["Saw", "Rope"], bob=["{player}"], rules=rules)
    game.ann.says("cuff bob")
    assert game.bob.news == ["Ann plays Rope on Bob.", "Bob is cuffed, and will miss a turn."]
    game.ann.says("fire bob")
    game.bob.says("{player}")
    assert game.ann.news[0] == "Bob plays {player}."
    assert game.ann.news[3:5] == ["Bob is unhurt.", "Bob misses a turn."]
    game.ann.says("saw off the barrel")
    assert game.bob.news == ["Ann plays Saw.", "The barrel is sawn off."]


def test_a_cards_own_wording_survives_storage():
    says = "says.played = '{player} tries a Trick {0} \\1.'\nsays.blocked = 'A Trick for {player}!'"
    game = trial(f"when = 'aimed_at'\neffects = {{ do = 'shield' }}\n{says}", bob=["Trick"])
    game.ann.says("fire bob")
    game.bob.says("trick")
    texts = [with_current_names(game.match, line).text for line in new_lines(game.match)]
    assert texts[:3:2] == ["Bob tries a Trick {0} \\1.", "A Trick for Bob!"]


AWKWARD = ["Bat", "Baton", "Fire 2", "Fire Bucket", "The Works", "Skip", "Hand Mirror", "Big Beer"]


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("play Bat on 2", "play Bat on 2"),
        ("baton 2", "play Baton on 2"),
        ("fire 2", "fire 2"),
        ("play fire 2", "play Fire 2"),
        ("Fire Bucket", "play Fire Bucket"),
        ("discard the works and draw", "discard The Works"),
        ("skip", "skip draw"),
        ("use skip", "play Skip"),
        ("beer", "play Beer"),
        ("cuff 2", "play Handcuffs on 2"),
    ],
)
def test_names_that_look_like_other_moves(text, move):
    rules = changed(**{name: {"like": "Beer"} for name in AWKWARD})
    assert str(quiet_scene(rules=rules).match.read(0, text)) == move


@pytest.mark.parametrize(
    ("text", "question"), [("play hand", "Hand Saw"), ("cuff 2", "Handcuffs or Hand Irons")]
)
def test_a_word_or_verb_that_fits_two_items_is_queried(text, question):
    game = quiet_scene(rules=changed(**{"Hand Irons": {"like": HANDCUFFS}}))
    game.ann.cannot(text, question)


def test_a_post_may_name_a_renamed_card_a_new_one_or_another_spelling():
    new = {"Rope and Tackle": {"like": "Adrenaline", "also": ["Lasso"]}}
    rules = changed(Beer={"name": "Пиво"}, **new)
    match = quiet_scene(ann=["Пиво", *new], bob=[VEST], rolls=[0] * 9, rules=rules).match
    thread = Thread(match, [])
    assert moves_of(thread, "I drink a пиво, then I shoot Cy") == ["play Пиво", "fire Cy"]
    for post in "Lasso on Bob!", "I use my rope and tackle on Bob":
        assert moves_of(thread, post) == ["play Rope and Tackle on Bob"]


@pytest.mark.parametrize(
    ("order", "wording", "move"),
    [
        ("Always wear a vest", "always play a Vest", "take the shot"),
        ("always grab", "always grab the barrel", "take the shot"),
        ("Always use my Vest Pocket.", "always play Vest Pocket", "play Vest Pocket"),
        ("always play the barrel", "always play Barrel", "play Barrel"),
    ],
)
def test_each_off_turn_card_has_a_standing_order(order, wording, move):
    new = {"Vest Pocket": {"like": VEST}, "Barrel": {"like": GRAB}}
    game = quiet_scene(bob=list(new), rules=changed(**new))
    game.ann.says("fire bob")
    made = ordered_move(game.match, {1: parse_orders(dialect_of(game.match), order)})
    assert (made.move, made.said) == (move, wording)


def test_the_bot_plans_less_deeply_with_intricate_cards():
    effects = [{"do": "eject", "amount": 6}, {"do": "hurt"}, {"do": "heal", "who": "everyone"}]
    intricate = {f"Trick{at}": {"copies": 1, "effects": effects} for at in range(12)}
    rules = changed(**intricate) | {"hand_limit": 12}
    for hand, depth in (PACKS.load("standard").cards, 3), (intricate, 1):
        assert Evaluator(quiet_scene(players=6, ann=hand, rules=rules).state, 0).depth == depth


@pytest.mark.parametrize(
    ("effects", "settings", "move"),
    [
        ("{ do = 'hurt' }", {"health": [6, 4, 1]}, "play Trick on 3"),
        ("{ do = 'hurt', who = 'everyone' }", {"health": [1, 6, 6]}, "fire"),
        ("{ do = 'heal', who = 'others' }", {"health": [6, 4, 4]}, "fire"),
        ("{ do = 'draw', amount = 3 }", {}, "play Trick"),
        ("{ do = 'swap' }", {"cy": [VEST] * 3}, "play Trick on 3"),
        ("{ do = 'swap' }", {"ann": ["Trick", VEST, VEST]}, "fire"),
        ("{ do = 'recover' }", {"discards": [VEST]}, "play Trick"),
        ("{ do = 'add', at = 'next' }", {"health": [6, 1, 6]}, "play Trick"),
        ("{ do = 'end_turn' }", {}, "fire"),
    ],
)
def test_the_bot_judges_a_new_card_by_its_effects(effects, settings, move):
    assert trial(f"effects = {effects}", **settings).ann.would().startswith(move)
