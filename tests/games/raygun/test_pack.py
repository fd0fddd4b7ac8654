"""Packs as a whole: refusals, help, names, saves, and what bots make of new weapons."""

import json
import pickle
from typing import get_args

import pytest
import tomli_w

import standoff
from standoff.engine.playout import play_out
from standoff.envs import env
from standoff.games.raygun.bot.odds import odds_table
from standoff.games.raygun.game import RAYGUN
from standoff.games.raygun.model.pack import AnyEffect, Icon
from tests.forum.threads import dealt, moves_of
from tests.games.raygun.custom import PEA, TIN, ZAP, ability, do, pack_with, zap
from tests.games.raygun.scene import IRON, WEAPONS, Scene

EFFECTS = [effect.__struct_config__.tag for effect in get_args(AnyEffect)]
ATOMIZER = """
game = "raygun"
name = "Our box"
extends = "standard"

[cards.Atomizer]
like = "Supernova"
copies = 2
power = 8000

[cards.Supernova]
copies = 0
"""


def rules_with(*abilities):
    return RAYGUN.house_rules(2, changes={"pack": pack_with(*abilities)})


def moves_in(pack, seed=1):
    match, moves = standoff.new_match("raygun", seed=seed, rules={"pack": pack}), []
    bots = [standoff.new_bot("heuristic", "raygun", seed=seat) for seat in range(6)]
    play_out(RAYGUN, match.state, bots, moves)
    assert match.result.finished
    return "\n".join(map(str, moves))


def test_a_weapon_can_be_swapped_for_one_like_it():
    game = Scene("Atomizer", "Old Unreliable", rules={"pack": ATOMIZER}).play("bob ann")
    assert [shot.power for shot in game.report.shots] == [8000, 10000, 4000]
    assert "Supernova" not in moves_in(ATOMIZER)


def test_weapons_with_no_copies_change_no_game():
    cards = {name: {"copies": 0} for name in WEAPONS}
    cards |= {f"New {name}": {"like": name} for name in WEAPONS}
    pack = tomli_w.dumps({"extends": "standard", "cards": cards})
    assert moves_in(pack).replace("New ", "") == moves_in("standard")


def test_a_pack_needs_nothing_from_the_standard_one():
    assert f"pick {PEA}" in moves_in(pack_with())


def test_too_few_weapons_to_deal():
    with pytest.raises(standoff.SetupError, match="needs 6 weapons, and the deck has 1"):
        standoff.new_match("raygun", 2, rules={"pack": "cards.Zap = { copies = 1, power = 1 }"})


def test_an_effects_number_is_a_house_rule_and_the_log_follows_it():
    rules = {"cards.supernova.abilities.1.effects.1.power": 9500}
    game = Scene("Supernova", "Old Unreliable", rules=rules).fire("bob ann")
    assert "a shot of 9,500" in game.match.news(None)[-1]
    copied = pickle.loads(pickle.dumps(game.match.events(None)[-1]))
    assert copied.sentence(game.match.names) == game.match.news(None)[-1]


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        (ability(do("stop"), stage="pot"), "stop works only before the hits land"),
        (ability(do("repeat"), do("sweep")), "sweep works only after the hits land"),
        (ability(do("hit"), when="you_win"), "you_win is known only after the hits land"),
        (ability(do("raid"), when="aimed_at not_aimed_at"), "are never both true"),
        (ability(do("pierce"), when="shot_hits"), "pierce can do nothing when shot_hits"),
        (ability(do("hit"), when="target_folded"), "hit can do nothing when target_folded"),
        (ability(do("stop"), when="you_are_not_hit"), "stop can do nothing when"),
        (ability(do("take", who="folders"), when="nobody_folded"), "take can do nothing when"),
        (ability(do("take", who="attackers"), when="not_aimed_at"), "take can do nothing when"),
        (ability(do("fire", who="folders")), 'no choice called "folders"'),
        (ability(do("bonce")), "Did you mean bounce"),
        (ability(), "takes 1 to 4 items"),
    ],
)
def test_an_ability_that_cannot_work_is_refused(given, reason):
    with pytest.raises(standoff.SetupError, match=rf"cards\.Zap\.abilities\.1.*{reason}"):
        rules_with(given)


def test_a_weapon_cannot_be_named_as_a_move():
    with pytest.raises(standoff.SetupError, match='moves use the word "Fold"'):
        standoff.new_match(
            "raygun", rules={"pack": 'extends="standard"\ncards.Parasol.name="Fold"'}
        )


def test_the_standard_abilities_read_as_released_logs_have_them():
    weapons = RAYGUN.glossary(RAYGUN.usual_rules())["weapons"]
    assert [text for weapon in weapons.values() for text in weapon["abilities"]] == [
        "If your shot does not hit, it backfires and hits you.",
        "If you are hit, it bursts: a shot of 4,000 at everyone else who stayed.",
        "If your target folded, it fires at the next player who stayed.",
        "If your shot hit and you are a winner, you are the only winner.",
        "If your shot hit, it takes a crystal from your target.",
        "If your shot hits, it hits twice.",
        "If your shot hit, you regain a shield.",
        "Also fires at the next player after your target who stayed.",
        "Deflected shots try again, with every deflector but yours 3 lower.",
        "If you are hit, you fold after all. No shot from you or at you lands.",
        "The first hit on you from anyone but your target strikes your target instead.",
        "Everyone who folded pays you a crystal.",
        "Stops the first hit on you.",
        "If you were hit and live, you still share the pot.",
        "In one-way fire, your shot passes through any deflector.",
        "In mutual fire, your shot hits even if it is not the stronger.",
        "Takes the crystals that the winners could not split evenly.",
        "If you were not hit, you regain a shield.",
        "Every shot that your deflector stops bounces back and hits its shooter.",
        "Your deflector works in mutual fire too.",
    ]


def test_help_gives_the_numbers_and_each_ability_with_its_stage():
    first = ability(do("pay"), do("hit", who="left", amount=2), when="mutual_fire you_deal")
    face = RAYGUN.setup.faces(rules_with(first, ability(do("raid"), when="shot_misses")))[0]
    assert face.help == (
        "Power 5,000, deflector 5. Attack: In mutual fire, if you are the dealer, you pay a "
        "crystal into the pot, then it hits the first player on your left who stayed twice. "
        "Spoils: If your shot did not hit, it takes a crystal from the pot."
    )
    assert face.icon == "supernova"


def test_every_effect_has_its_own_words_and_picture():
    faces = [RAYGUN.setup.faces(rules_with(ability(do(one))))[0] for one in EFFECTS]
    assert len({face.help for face in faces}) == len({face.icon for face in faces}) == len(EFFECTS)
    art = (RAYGUN.folder / "board/art.svg").read_text("utf-8")
    assert [icon for icon in get_args(Icon) if f'id="{icon}"' not in art] == ["auto"]


@pytest.mark.parametrize(
    ("post", "weapon"),
    [
        ("I'll go with the Sun (and Shade)", "Sun (and Shade)"),
        ("brolly please", "Sun (and Shade)"),
        ("I pick the firecracker.", "Pocket Nova"),
        ("Nova", "Pocket Nova"),
        ("I choose Target Painter", "Target Painter"),
        ("pick The End", "The End"),
    ],
)
def test_a_post_may_name_a_new_or_renamed_weapon(post, weapon):
    cards = {
        "Parasol": {"name": "Sun (and Shade)", "also": ["Brolly"]},
        "Trapdoor": {"name": "Target Painter"},
        "Switcheroo": {"name": "The End"},
    }
    thread = dealt("raygun", rules={"pack": tomli_w.dumps({"extends": "example", "cards": cards})})
    thread.match.state.offers[thread.match.waiting[0]] = (weapon,) * 3
    assert moves_of(thread, post) == [f"pick {weapon}"]


def test_a_save_keeps_which_ability_is_pending():
    saved = zap([ability(do("take")), ability(do("repeat"))], TIN).fire("bob ann").match.save()
    assert standoff.load_match(saved).view(None).effect.shots
    damaged = json.loads(saved)
    damaged["steps"][-1]["number"] = 2
    with pytest.raises(standoff.SaveError, match="not one of its weapon's"):
        standoff.load_match(json.dumps(damaged))


def test_the_environment_shows_what_a_new_effect_would_do():
    pack = pack_with(ability(do("pay")), ability(do("drain"), stage="attack"))
    table = env("raygun", 2, rules={"pack": pack})
    table.reset(seed=1)
    table.match.state.offers = [(ZAP,) * 3, (TIN,) * 3]
    for move in f"pick {ZAP}", f"pick {TIN}", "ready", "ready", "stay", "stay":
        table.step(move)
    seen = table.features(table.observe("player_1"))
    assert (seen["ability.number.1"], seen["ability.drains.me"]) == (1, 1)


def rating(*abilities):
    odds = odds_table(rules_with(*abilities))[ZAP]
    return odds.wins - odds.loses + odds.pierces - odds.exposed + odds.worth + odds.mends


@pytest.mark.parametrize("effect", sorted({*EFFECTS} - {"pay", "fold", "deflect"}))
def test_a_bot_rates_a_helpful_effect_above_none(effect):
    more = {"boost": {"power": 4000}, "weaken": {"amount": 4}, "reinforce": {"amount": 4}}
    assert rating(ability(do(effect, **more.get(effect, {})))) > rating()


@pytest.mark.parametrize("effect", ["hit", "drain", "pay", "shut_out"])
def test_a_bot_minds_whom_an_effect_is_aimed_at_and_how_often_it_works(effect):
    ratings = [
        rating(ability(do(effect, who="you"))),
        rating(),
        rating(ability(do(effect, who="others"), when="you_deal")),
        rating(ability(do(effect, who="others"))),
    ]
    assert ratings == sorted(set(ratings))


def test_a_bot_picks_by_effects_between_weapons_with_the_same_numbers():
    cards = {
        name: {"like": IRON, "abilities": [ability(do("hit", who=who, amount=2))]}
        for name, who in (("Boon", "target"), ("Bane", "you"))
    }
    pack = tomli_w.dumps({"extends": "standard", "cards": cards})
    match = standoff.new_match("raygun", 4, seed=1, rules={"pack": pack})
    match.state.offers[0] = ("Bane", "Boon", "Bane")
    bots = [standoff.new_bot("heuristic", "raygun", seed=seed) for seed in range(20)]
    assert {bot.choose(match.view(0), match.options(0)).weapon for bot in bots} == {"Boon"}
