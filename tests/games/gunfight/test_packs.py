"""Packs as a whole: ranks, names, small boxes, and what is refused."""

import json
from contextlib import suppress
from itertools import islice
from random import Random
from typing import get_args

import msgspec
import pytest
import tomli_w
from msgspec import inspect

import standoff
from standoff.engine.packs.checking import bare
from standoff.engine.seeded import SeededChance
from standoff.forum.parser import read_post
from standoff.forum.records import Post
from standoff.games.gunfight.game import GUNFIGHT
from standoff.games.gunfight.model import traits
from standoff.games.gunfight.model.scenario import random_town, terrain_of
from standoff.games.gunfight.rules.scenario_events import scenario_event
from standoff.testing.playing import decisions, play_out
from tests.games.gunfight.scene import STANDARD, WEST, begun, duel, figure, gifted, pack, turn
from tests.games.gunfight.secrets import YARD
from tests.support.tiers import slow_except

SMALL_BOX = """
game = "gunfight"
classes."Ковбой".rank = 5
weapons."Наган".dice = [6, 6, 6]
[cards]
"Иван" = { class = "Ковбой", weapon = "Наган" }
"Пётр" = { like = "Иван" }
"""


def new(text, players=2, seed=1, **rules):
    return standoff.new_match("gunfight", players, seed=seed, rules={"pack": text, **rules})


def trait(text):
    return gifted("cards.Mabel", "traits", text)


def trigger(text):
    return gifted("cards.Mabel", "triggers", text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (pack('cards.Mabel.weapon = "pistal"'), "Mabel.weapon: .*Did you mean pistol"),
        (pack("cards.Mabel.copies = 2"), "from 0 to 1"),
        (pack("classes.Kid.move = 2"), "classes.Kid: the key rank is missing"),
        (pack('classes.legend.name = "double"'), "the Joker's dice use this name"),
        (pack('cards.Mabel.name = "Barber"'), 'moves use the word "Barber"'),
        (pack('cards.Mabel.name = "next"'), "cards.next: the game uses this name"),
        (pack('cards.Mabel.name = "legend bonus"'), "the game uses this name"),
        (pack('cards.Mabel.name = "Agent 0,7"'), 'a name with "0,7"'),
        (pack('cards.Mabel.also = "Pike blazing"'), 'a name with " blazing"'),
        (pack('cards.Mabel.name = "Saloon"'), "A building cannot be called Saloon"),
        (pack("ranges = [6, 12]"), "pistol.dice: the ranges allow 3 numbers"),
        ('game = "gunfight"', "at classes: there must be at least one"),
        (SMALL_BOX, "needs 10 character cards, and the deck has 2"),
        (trait('do="tuogh"'), r"Mabel\.traits\.1\.do: .*Did you mean tough"),
        (trait('do="dice", roll="move", when="aimed"'), "has no enemy"),
        (trait('do="never", what="jam", within=3'), "has no enemy"),
        (trait('do="tough", when="hated", unless="hated"'), "hated is in both"),
        (trait('do="tough", within=3, beyond=3'), "within must be more than beyond"),
        (trait('do="tough", when=["aimed", "blazing"]'), "nobody blazes"),
        (trait('do="dice", roll="hand_to_hand", when="aimed"'), "both a shot and hand to hand"),
        (trigger('on="miss", do="reload", when="hand_to_hand"'), "both a shot and hand to hand"),
        (trigger('on="kill", do="knock_down"'), "the enemy is dead"),
        (trigger('do="claim_bonus", times=0'), "from 1 to 9"),
    ],
    ids=lambda text: text[-30:],
)
def test_a_pack_that_cannot_work_is_refused_with_the_cause(text, cause):
    with pytest.raises(standoff.SetupError, match=cause):
        new(text)


@pytest.mark.parametrize("activation", ["poker", "fate"])
def test_a_small_box_with_nothing_of_ours_plays(activation):
    match = new(SMALL_BOX, figures=1, quick_start=True, scenario=YARD, activation=activation)
    assert {(one.class_, one.weapon) for one in match.state.figures} == {("Ковбой", "Наган")}
    assert play_out(match, bot=standoff.new_bot("heuristic", "gunfight", seed=1)).result.finished


def test_cards_that_are_taken_out_for_copies_play_the_same_game():
    text = "".join(
        f'cards.{name}.copies = 0\ncards.{name}o.like = "{name}"\n' for name in STANDARD.deck
    )

    def moves(match):
        played = islice(decisions(match, 1, standoff.new_bot("heuristic", "gunfight", seed=1)), 60)
        return [str(move).replace("o", "") for _, move in played]

    assert moves(new(pack(text))) == moves(new("standard"))


@pytest.mark.parametrize(("rank", "first"), [(1, "Pike"), (2, "Pike"), (3, "Abner")])
def test_a_tie_goes_by_rank(rank, first):
    gangs = [[figure("Abner", 10, 30)], [figure("Pike", 60, 30, WEST)]]
    game = turn(gangs, ["AH", "AS"], pack=pack(f"classes.citizen.rank = {rank}"))
    assert begun(game).asked == ("act", first)


def test_each_rank_has_one_bonus_card_and_the_joker_takes_the_nearest_below():
    ranks = "classes = { citizen.rank = 2, shootist.rank = 9, Kid.rank = 3, Deity.rank = 9 }"
    tables = new(pack(ranks)).state.tables
    assert tables.bonus_cards == ["citizen", "Kid", "legend", "shootist"]
    assert tables.joker[:4] == ["citizen", "citizen", "Kid", "legend"]


def test_a_fifth_rank_has_a_bonus_card_under_fate():
    text = pack('classes.Deity.rank = 9\ncards.Mabel.class = "Deity"')
    match = new(text, activation="fate", quick_start=True, figures=15)
    drawn = [event.card for event in match.events(None) if hasattr(event, "card")]
    assert "Deity bonus" in [*match.state.fate, *drawn]
    assert standoff.load_match(match.save()).view(0) == match.view(0)


def test_strangers_take_the_class_and_weapon_that_list_them():
    text = """
    classes = { shootist.strangers = [], legend.strangers = "marshal" }
    weapons = { rifle.strangers = [], shotgun.strangers = "ranger" }
    """
    game = duel(pack(text))
    game.script.dice = [6, 6]
    scenario_event(game.state)
    assert (game["Marshal"].class_, game["Ranger"].weapon) == ("legend", "shotgun")


def test_a_random_town_may_have_a_building_with_a_character_s_name():
    tables = new(pack('cards.Mabel.name = "Saloon"'), scenario="random_town").state.tables
    towns = [terrain_of(random_town(seed), tables) for seed in range(5)]
    assert "Saloon" in {building.name for town in towns for building in town.buildings}


AWKWARD = [
    ["Zeke", "at Zeke", "Zeke 12", "with Zeke", "for Zeke", "card Zeke", "Zeke hand to hand", "🤠"],
    ["facing 90", "Blazing Bob", "Old Mk.", "काम", "कम", "and fire", "constructor", "behind Bars"],
]  # fmt: skip


@pytest.mark.parametrize("names", AWKWARD)
def test_names_that_hold_the_words_of_moves_read_back(names):
    cards = {name: {"like": "Mabel"} for name in names}
    text = tomli_w.dumps({"extends": "standard", "replace": "cards", "cards": cards})
    match = new(text, figures=4, quick_start=True)
    while match.view(None).steps[-1]["step"] != "act":
        match.play(match.waiting[0], match.options(match.waiting[0])[0])
    for name in names:
        for wording in (
            *("refuse @", "pick @", "nominate @", "bonus @", "aim at @", "fight @", "fire at @"),
            *("fire at @ blazing", "joker before @", "tracking on @", "deploy @ 12,40 facing 90"),
        ):
            assert str(match.read(0, wording.replace("@", name))) == wording.replace("@", name)
        if name != match.state.question().figure:
            go, there = match.read(0, f"move to {name}"), match.state.figure(name)
            assert (go.x, go.y, go.firing) == (there.x, there.y, False)
    for wording in "move 3,4 and fire", "reposition 3,4 facing 90":
        assert str(match.read(0, wording)) == wording


@pytest.mark.parametrize(
    ("post", "meant"),
    [
        ("I fire at Old Crow", "fire at Silas Crow"),
        ("Shooting at the Widow, blazing!", "fire at The Widow blazing"),
        ("take aim at crow", "aim at Silas Crow"),
        ("Мейбл reloads", "reload"),
        ("Мейбл: move to Old Crow and fire", "move 16,30 and fire"),
    ],
)
def test_a_post_may_use_new_names_and_their_other_spellings(post, meant):
    ours = [figure("Мейбл", 10, 30), figure("Zeke", 60, 5)]
    theirs = [figure("Silas Crow", 16, 30, WEST), figure("The Widow", 16, 32, WEST)]
    text = 'extends = "example"\ncards.Mabel.name = "Мейбл"'
    match = begun(turn([ours, theirs], ["AS 2S", "3S 4S"], pack=text)).match
    match.play(0, "nominate Мейбл")
    match.play(1, "nominate Old Crow")
    assert str(match.read(0, read_post(match, Post(seat=0, text=post), {}).plainly)) == meant


def test_the_lab_is_told_of_each_character_with_its_class_and_weapon():
    rules = GUNFIGHT.house_rules(2, None, {"pack": "example", "figures": 1})
    state = GUNFIGHT.start(rules, ("Ann", "Bob"), SeededChance(1))
    state.draws = []
    state.settle()
    cards = [
        (one.side, name) for one in state.figures[:2] for name in (one.name, one.class_, one.weapon)
    ]
    assert state.draws == cards
    assert {"bounty hunter", "derringer", "Ox"} <= set(GUNFIGHT.measures.cards_in(rules))


@pytest.mark.parametrize(
    "damage",
    [
        {"class": "pirate"},
        {"weapon": "cannon"},
        {"shots_fired": 1},
        {"loading": 1},
        {"triggered": [0]},
    ],
    ids=str,
)
def test_a_save_must_fit_its_pack(damage):
    saved = json.loads(new("standard").save())
    saved["position"]["table"]["figures"][0] |= damage
    with pytest.raises(standoff.SaveError, match=r"pack|no such"):
        standoff.load_match(json.dumps(saved))


def _random_effect(kind, rng):
    """With few conditions, so that most can work, and often do."""
    effect = {"do": kind.__struct_config__.tag}
    for field in inspect.type_info(kind).fields:
        of = bare(field.type)
        if field.name in ("when", "unless"):
            effect[field.name] = rng.sample(of.item_type.values, rng.random() < 0.3)
        elif isinstance(of, inspect.LiteralType):
            effect[field.name] = rng.choice(of.values)
        elif rng.random() < 0.2:
            effect[field.name] = rng.randint(of.ge, of.le)
    return effect


def _crowded_with_effects(rng):
    """Every figure has traits and triggers. The shared random packs give them to few."""
    values = {"extends": "standard", "classes": {}, "weapons": {}}
    for section in "classes", "weapons":
        for name in getattr(STANDARD, section):
            entry = values[section][name] = {"items": rng.sample(get_args(traits.Gear), 1)}
            if section == "weapons":
                entry |= {"shots": rng.randint(0, 3), "reload": rng.randint(1, 2)}
            for key, union in ("traits", traits.Trait), ("triggers", traits.Trigger):
                entry[key] = []
                for kind in rng.choices(get_args(union), k=4):
                    with suppress(msgspec.ValidationError):
                        msgspec.convert(effect := _random_effect(kind, rng), kind)
                        entry[key].append(effect)
    return tomli_w.dumps(values)


@pytest.mark.parametrize("seed", slow_except(range(12), 0, 1))
def test_a_fight_crowded_with_effects_ends_and_can_be_saved_at_any_time(seed):
    rules = {"scenario": YARD, "quick_start": True, "activation": ["poker", "fate"][seed % 2]}
    match = new(_crowded_with_effects(Random(seed)), 3, seed, figures=2, **rules)
    bot = standoff.new_bot("careless", "gunfight", seed=seed)
    for seat, _ in decisions(match, seed, bot):
        assert all(match.news(seat)) and GUNFIGHT.board.aids(match.view(seat))
        assert standoff.load_match(match.save()).view(seat) == match.view(seat)
    assert match.result.finished
