"""A pack's traits and their conditions, and the weapons that hold only so many shots."""

from itertools import product

import pytest

import standoff
from standoff.games.gunfight.model.pieces import Charge
from standoff.games.gunfight.rules import dynamite, odds
from tests.games.gunfight.scene import EAST, HOUSE, at, duel, flesh, gifted, pack, serious

CRATE_BY_MABEL, CRATE_BY_PIKE = "crates = [[11.2, 30]]", "crates = [[14.8, 30]]"
WOUNDED = {"wounds": (flesh("chest"),)}


def mabel(*traits):
    return gifted("cards.Mabel", "traits", *traits)


def pike(*traits):
    return gifted("cards.Pike", "traits", *traits)


def shot(game, blazing=False):
    return next(one for one in game.aids.shots if (one.target, one.blazing) == ("Pike", blazing))


def applies(game, blazing=False):
    return ("Mabel", 1) in shot(game, blazing).modifiers


@pytest.mark.parametrize(
    ("word", "setting"),
    [
        ("wounded", {"ours": WOUNDED}),
        ("hated", {"ours": {"hated": True}}),
        ("has_loot", {"ours": {"items": ("loot",)}}),
        (
            "indoors",
            {"terrain": HOUSE.replace("[30, 10], [40, 20]", "[8, 25], [20, 35]").split("doors")[0]},
        ),
        ("aimed", {"ours": {"aim": "Pike"}}),
        ("from_behind", {"theirs": {"facing": EAST}}),
        ("in_cover", {"terrain": CRATE_BY_MABEL}),
        ("enemy_in_cover", {"terrain": CRATE_BY_PIKE}),
        ("enemy_wounded", {"theirs": WOUNDED}),
        ("enemy_hated", {"theirs": {"hated": True}}),
        ("enemy_down", {"theirs": {"status": "down"}}),
        ("enemy_outranks", {"theirs": {"class_": "shootist"}}),
    ],
)
def test_a_condition_holds_only_in_its_setting(word, setting):
    when, unless = (
        mabel(f'do="dice", roll="shooting", {key}="{word}"') for key in ("when", "unless")
    )
    assert [applies(duel(when, **setting)), applies(duel(when))] == [True, False]
    assert [applies(duel(unless, **setting)), applies(duel(unless))] == [False, True]


def test_alone_is_the_last_of_the_gang():
    game = duel(mabel('do="dice", roll="shooting", when="alone"'))
    game.state.leave_fight("Willa", "dead")
    assert not applies(game)
    game.state.leave_fight("Yancey", "left")
    assert applies(game)


def test_blazing_and_moved_go_by_the_shot():
    game = duel(mabel('do="dice", roll="shooting", when=["blazing", "moved"]'))
    assert not applies(game, blazing=True)
    game.says("move 11,30 and fire", 2, 2)
    assert [applies(game, blazing=True), applies(game)] == [True, False]


@pytest.mark.parametrize(("inches", "holds"), [(3, False), (3.01, True), (6, True), (6.01, False)])
def test_within_includes_its_limit_and_beyond_does_not(inches, holds):
    assert applies(duel(mabel('do="dice", roll="shooting", beyond=3, within=6'), inches)) == holds


def test_a_class_a_weapon_and_both_cards_all_change_the_dice_that_are_rolled():
    text = "\n".join(
        f'{entry}.traits = {{ do = "dice", roll = "{roll}", amount = {amount} }}'
        for entry, roll, amount in [
            ("classes.gunman", "shooting", 1),
            ("weapons.pistol", "shooting", 2),
            ("cards.Mabel", "shooting", 3),
            ("cards.Pike", "enemy_shooting", -4),
        ]
    )
    game = duel(pack(text))
    assert shot(game).modifiers == [("Gunman", 1), ("Pistol", 2), ("Mabel", 3), ("at Pike", -4)]
    assert game.says("fire at Pike", *[2] * 5).heard("a miss")


@pytest.mark.parametrize(("amount", "dice"), [(1, 4), (6, 6), (-6, 1)])
def test_speed_gives_one_to_six_dice(amount, dice):
    game = duel(mabel(f'do="dice", roll="move", amount={amount}'))
    assert game.says("move 10,1", *[2] * dice).spot("Mabel") == (10, 30 - 2 * dice)


def test_dice_for_nerve():
    game = duel(pike('do="dice", roll="nerve", amount=-2'))
    assert game.says("fire at Pike", 6, 2, 2, 3, 5, 4)["Pike"].status == "gave_up"


def test_dice_hand_to_hand_serve_the_defender_too():
    game = duel(pike('do="dice", roll="hand_to_hand", amount=2'), 1)
    assert game.aids.hand_to_hand == {"Pike": (3, 5)}
    assert game.says("fight Pike", *[3] * 8, 1, 1).heard("Mabel loses")


@pytest.mark.parametrize(
    ("text", "column", "result"),
    [
        (mabel('do="harder_hits", amount=2'), 4, "dead"),
        (mabel('do="harder_hits", amount=5'), 6, "dead"),
        (mabel('do="harder_hits", when="hand_to_hand"'), 1, "a graze"),
        (pike('do="tough", amount=4'), 6, "a flesh wound"),
        (pike('do="tough", amount=4'), 2, "a graze"),
        (pike('do="tough", amount=-1, when="shooting"'), 1, "a flesh wound"),
    ],
)
def test_harder_hits_and_toughness_move_along_the_hit_table(text, column, result):
    assert duel(text).says("fire at Pike", 6, 2, 2, 2, column).heard(f"(2 {column}): {result}.")


@pytest.mark.parametrize(
    ("more", "result"),
    [("", "a graze"), (', when="hand_to_hand"', "a flesh"), (', unless="shooting"', "a flesh")],
)
def test_a_weapon_makes_a_punch_harder_only_if_it_says_so(more, result):
    game = duel(gifted("weapons.pistol", "traits", f'do="harder_hits"{more}'), 1)
    assert game.says("fight Pike", 6, 6, 6, 1, 1, 1, 2, 1).heard(result)


@pytest.mark.parametrize(("more", "status"), [("", "down"), (", within=48", "dead")])
def test_toughness_counts_against_a_blast_which_has_no_enemy(more, status):
    game = duel(pike(f'do="tough", amount=2{more}'))
    game.script.dice = [6, 1, 1, 1, 2, 6]
    dynamite.explode(game.state, Charge(1, "stick", *at(17, 30)))
    assert game["Pike"].status == status


def test_a_shot_that_ignores_cover_reaches_the_belly():
    game = duel(mabel('do="ignore_cover"'), terrain=CRATE_BY_PIKE)
    assert shot(game).cover is None
    assert game.says("fire at Pike", 6, 2, 2, 5, 6)["Pike"].status == "dead"


@pytest.mark.parametrize(
    ("spared", "gun"),
    [(["jam"], "empty"), (["run_empty"], "jammed"), (["jam", "run_empty"], "ready")],
)
def test_a_gun_that_is_spared_a_mishap(spared, gun):
    game = duel(mabel(*[f'do="never", what="{what}"' for what in spared]))
    assert (shot(game, blazing=True).spoils_gun == 0) == (gun == "ready")
    assert game.says("fire at Pike blazing", 1, 1, 1, 2, 2, 2)["Mabel"].gun == gun


@pytest.mark.parametrize(("may_jam", "may_empty"), [*product((False, True), repeat=2)])
def test_the_chance_to_spoil_such_a_gun_is_counted_over_every_roll(may_jam, may_empty):
    spoiled = [
        (may_jam and roll.count(1) >= 3) or (may_empty and roll.count(1) > roll.count(6))
        for roll in product(range(1, 7), repeat=5)
    ]
    assert odds.to_spoil_gun(5, may_jam, may_empty) == pytest.approx(sum(spoiled) / 6**5)


def test_never_tripping():
    game = duel(mabel('do="never", what="trip"'))
    assert game.aids.move.falls == 0
    assert game.says("move 10,1", 1, 1, 1).spot("Mabel") == (10, 27)


def test_never_giving_up():
    game = duel(pike('do="never", what="give_up"'), theirs={"wounds": (serious("chest"),) * 4})
    assert game.says("fire at Pike", 6, 2, 2, 3, 5)["Pike"].status == "standing"


def test_never_being_hated():
    game = duel(mabel('do="never", what="be_hated"'), theirs={"facing": EAST})
    assert not shot(game).earns_hatred
    assert not game.says("fire at Pike", *[2] * 5)["Mabel"].hated


@pytest.mark.parametrize(
    ("what", "move"),
    [("blaze", "fire at Pike blazing"), ("aim", "aim at Pike"), ("move_and_fire", "move and fire")],
)
def test_an_action_that_a_figure_never_takes_is_not_offered(what, move):
    text = mabel(f'do="never", what="{what}", unless="wounded"')
    assert move in duel(text, ours=WOUNDED).options
    game = duel(text)
    assert move not in game.options
    game.refuses(move, "Mabel cannot")


def test_a_gun_is_empty_after_its_shots_and_slow_to_reload():
    game = duel(pack("weapons.pistol = { shots = 2, reload = 2 }"))
    assert game.says("fire at Pike", 2, 2, 2).acts("Mabel")["Mabel"].gun == "ready"
    assert shot(game, blazing=True).spoils_gun == 100
    assert game.says("fire at Pike", 2, 2, 2).heard("The gun is empty")
    assert game.acts("Mabel").says("reload").heard("Mabel is still reloading")
    game.acts("Mabel").refuses("fire at Pike", "is empty")
    game.says("reload").acts("Mabel").says("fire at Pike", 2, 2, 2)
    assert (game["Mabel"].gun, game["Mabel"].shots_fired, game["Mabel"].loading) == ("ready", 1, 0)


def test_starting_items_add_up_and_strangers_get_none():
    text = pack('classes.citizen.items = "whisky"\nweapons.pistol.items = ["stick", "stick"]')
    rules = {"pack": text, "figures": 15}
    for one in standoff.new_match("gunfight", 2, seed=1, rules=rules).state.figures:
        items = ("whisky",) * (one.class_ == "citizen") + ("stick",) * 2 * (one.weapon == "pistol")
        assert one.items == (items if one.side >= 0 else ())


def test_only_so_many_charges_are_lit_at_once():
    game = duel("standard", ours={"items": ("stick",)}, activation="fate")
    game.state.charges = tuple(Charge(n, "stick", *at(60, 5)) for n in range(1, 13))
    game.acts("Mabel").refuses("throw stick 16,30", "No more than 12 charges")
