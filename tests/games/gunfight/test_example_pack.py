"""Each card of the example pack, and how the heuristic bot plays by effects."""

import pytest

import standoff
from standoff.games.gunfight.bot.worth import worths
from standoff.games.gunfight.game import GUNFIGHT
from tests.games.gunfight.scene import EAST, WEST, duel, figure, flesh, gifted, pack, scene
from tests.support.scenes import Actor

STUCK = {"wounds": (flesh("legs", "immobile"),)}


def against_pike(name, inches=6, pike=None, **more):
    theirs = figure("Pike", 10 + inches, 30, **{"facing": WEST, **(pike or {})})
    return scene(figure(name, 10, 30, **more), theirs, pack="example")


def choice(game):
    return Actor(game.match, game.match.waiting[0]).would(seed=1)


def test_silas_crow_kills_with_one_shot_and_earns_a_bonus_card():
    game = against_pike("Silas Crow", 20)
    game.refuses("fire at Pike blazing", "cannot blaze")
    game.says("fire at Pike", 6, 2, 2, 2, 2, 4)
    assert (game["Pike"].status, game["Silas Crow"].gun) == ("dead", "empty")
    assert game.state.bonus == (("shootist", 0),)


def test_consuelo_is_fast_until_she_is_wounded_and_preys_on_the_wounded():
    assert len(against_pike("Consuelo").aids.move.dice) == 4
    hurt = {"wounds": (flesh("chest"),)}
    aids = against_pike("Consuelo", pike=hurt, **hurt).aids
    assert (len(aids.move.dice), aids.shots[0].modifiers) == (3, [("Bounty hunter", 2)])


def test_velvet_lil_is_hard_to_shoot_at_until_she_shoots_a_back():
    game = against_pike("Velvet Lil", 2, pike={"facing": EAST})
    assert game.acts("Pike").aids.shots[0].dice == 4 - 2
    game.acts("Velvet Lil").says("fire at Pike", 6, *[2] * (4 + 1 + 2 + 3 - 1), 2, 1, 4)
    assert game["Velvet Lil"].shots_fired == 0
    assert game.acts("Pike").aids.shots[0].dice == 4 + 1


def test_ox_shrugs_off_a_hit_and_his_gun_may_floor_him():
    game = against_pike("Ox").acts("Pike").says("fire at Ox", 6, 2, 2, 2, 3)
    assert (game["Ox"].status, game["Ox"].shaken, len(game["Ox"].wounds)) == ("standing", False, 1)
    assert game.acts("Ox").says("fire at Pike", *[2] * 5, 5)["Ox"].status == "down"


def test_powder_meg_and_sawbones_start_with_their_gear():
    state = against_pike("Sawbones").state
    items = [state.tables.starting_items(state.tables.deck[n]) for n in ("Powder Meg", "Sawbones")]
    assert items == [("stick", "bundle"), ("whisky",)]


def test_sawbones_patches_himself_up():
    game = against_pike("Sawbones").acts("Pike").says("fire at Sawbones", 6, 2, 2, 2, 2)
    assert game.heard("a flesh wound") and not game["Sawbones"].wounds


def test_the_widow_frightens_all_but_her_betters():
    graze = (6, 2, 2, 2, 2, 1)
    game = against_pike("The Widow").says("fire at Pike", *graze, 1, 1, 1, 1)
    assert game["Pike"].status == "gave_up"
    game = against_pike("The Widow", pike={"class_": "legend"}).says("fire at Pike", *graze)
    assert game["Pike"].status == "standing"


def test_help_is_made_from_the_effects():
    rules = GUNFIGHT.house_rules(2, None, {"pack": "example"})
    faces = {face.name: (face.icon, face.help) for face in GUNFIGHT.setup.faces(rules)}
    assert faces["Mabel"] == ("stetson", "Gunman, pistol.")
    assert faces["derringer"] == (
        "pocket_gun",
        '4 dice within 2", 2 within 6". Holds 2 shots. Never jams. '
        '+3 dice to shoot within 2" when the attack is from behind.',
    )
    assert faces["Sawbones"][1] == (
        "Citizen, derringer. After being hit, the figure heals 1 wound, twice a game. "
        "Starts with whisky."
    )


def test_the_bot_aims_a_gun_that_has_one_shot():
    crow = {"inches": 20, "pike": {"facing": EAST}, **STUCK}
    assert choice(against_pike("Silas Crow", **crow)) == "aim at Pike"
    assert choice(against_pike("Silas Crow", aim="Pike", **crow)) == "fire at Pike"


def test_the_bot_brawls_with_a_brawler():
    brawler = gifted(
        "cards.Mabel", "traits", 'do="dice", roll="hand_to_hand"', 'do="harder_hits", amount=3'
    )
    unloaded = {"gun": "empty", **STUCK}
    assert choice(duel(brawler, 1, ours=unloaded)) == "fight Pike"
    assert choice(duel("standard", 1, ours=unloaded)) == "reload"


def test_the_bot_throws_the_dynamite_that_it_starts_with():
    game = against_pike("Powder Meg", 10, pike={"status": "down"}, items=("stick",), **STUCK)
    assert choice(game) == "throw stick 20,30"


def test_the_bot_blazes_by_what_it_would_cost():
    steady = {"class_": "legend", **STUCK}
    assert choice(duel("standard", 2, ours=steady)) == "fire at Pike"
    safe = gifted(
        "weapons.pistol", "traits", 'do="never", what="jam"', 'do="never", what="run_empty"'
    )
    assert choice(duel(safe, 2, ours=steady)) == "fire at Pike blazing"
    assert choice(duel("standard", ours=STUCK)) == "fire at Pike blazing"
    assert choice(duel(pack("weapons.pistol.reload = 3"), ours=STUCK)) == "fire at Pike"


@pytest.mark.parametrize(
    ("key", "effect"),
    [("traits", 'do="tough", amount=2'), ("triggers", 'on="is_hit", do="take_hit"')],
)
@pytest.mark.parametrize(("feared", "other"), [("Pike", "Quill"), ("Quill", "Pike")])
def test_the_bot_shoots_the_softer_target(key, effect, feared, other):
    ours = [figure("Mabel", 10, 30, **STUCK), figure("Zeke", 60, 5)]
    theirs = [figure("Pike", 14, 29, WEST), figure("Quill", 14, 31, WEST)]
    game = scene(ours, theirs, pack=gifted(f"cards.{feared}", key, effect))
    assert choice(game).startswith(f"fire at {other}")


def test_the_bot_values_cards_by_their_effects():
    worth = worths(GUNFIGHT.house_rules(2, None, {"pack": "example"}))
    assert [worth[name] for name in ("Abner", "Mabel", "Reno", "Vesper")] == [0, 1, 2, 3]
    assert worth["Powder Meg"] > worth["Abner"] and worth["The Widow"] > worth["Harlan"]


def test_the_bot_refuses_the_card_that_a_pack_has_made_worst():
    gang = standoff.new_match("gunfight", 2, seed=1).state.figures[:3]
    for one in gang:
        text = gifted(f"cards.{one.name}", "traits", 'do="dice", roll="shooting", amount=-6')
        match = standoff.new_match("gunfight", 2, seed=1, rules={"pack": text})
        assert Actor(match, 0).would(seed=1) == f"refuse {one.name}"
