"""Whole packs: those that are refused, the example, and small or odd ones."""

import pytest
import tomli_w

import standoff
from standoff.engine.packs.export import as_toml
from standoff.games.bang.game import BANG
from standoff.games.bang.model.pack import PACKS
from standoff.testing.playing import decisions, play_out
from tests.games.bang.names import BEER, CARDS, CHARACTERS, DUEL, MISS, SHOOT
from tests.games.bang.scene import packed, scene, seat

EXAMPLE = {"pack": "example"}


@pytest.mark.parametrize(
    ("keys", "problem"),
    [
        ('effects = [{ do = "shot" }]', "Did you mean shoot"),
        ("further = 1", "further works only in play"),
        ('stays = "self"\nprison = true', 'Add stays = "target"'),
        ('stays = "target"\neffects = [{ do = "steal" }]', "steal itself back"),
        ('tags = ["shoot"]', "needs an effect on a target"),
        ('effects = [{ do = "duel", tag = "bear" }]', 'no tag called "bear". Did you mean beer'),
        ('stays = "self"\ncounts_as = [{ as = "mis" }]', "Did you mean miss"),
        ('effects = [{ do = "shoot", who = "all" }]', "nobody can shoot themselves"),
        ('effects = [{ do = "miss" }]', "only in when_shot"),
        ('effects = [{ do = "leave" }]', "only in a trigger or ability"),
        ('stays = "self"\nwhen_shot = [{ do = "miss", who = "all" }]', "takes no who"),
        ('stays = "self"\nwhen_turn_ends = [{ do = "wound" }]', "no target at that moment"),
        ('stays = "self"\nability = { any_time = true, effects = [{ do = "draw" }] }', "healing"),
    ],
)
def test_a_card_that_cannot_work_is_refused(keys, problem):
    with pytest.raises(standoff.SetupError, match=rf"cards\.Xyz.*{problem}"):
        BANG.house_rules(4, changes=packed(f"[cards.Xyz]\ncopies = 1\n{keys}"))


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ('replace = "cards"\ncards.Shoot.copies = 16', "deal needs 17 cards, and the deck has 16"),
        ('replace = "characters"\ncharacters.Twin.copies = 3', "need a character each"),
        ('cards."floating Log".copies = 1', "as a floating card"),
        ("cards.turn.copies = 1", "capital letter"),
        ('cards."Beer on Tap".copies = 1', "a move would read"),
    ],
)
def test_a_pack_that_cannot_be_played_is_refused(text, problem):
    with pytest.raises(standoff.SetupError, match=problem):
        BANG.house_rules(4, changes=packed(text))


def moves_made(rules, preset, bot):
    match = standoff.new_match("bang", 5, seed=2, preset=preset, rules=rules | {"cap": 300})
    player = standoff.new_bot(bot, "bang", seed=2)
    return [match.options(seat).index(move) for seat, move in decisions(match, 2, player)]


@pytest.mark.parametrize("preset", ["forum", "table"])
@pytest.mark.parametrize("bot", ["random", "heuristic"])
def test_copies_in_place_of_everything_play_the_same_game(preset, bot):
    def swapped(names):
        new = {f"Copy {chr(122 - at)}{len(names)}": {"like": one} for at, one in enumerate(names)}
        return {name: {"copies": 0} for name in names} | new

    values = {"extends": "standard", "cards": swapped(CARDS), "characters": swapped(CHARACTERS)}
    assert moves_made({"pack": tomli_w.dumps(values)}, preset, bot) == moves_made({}, preset, bot)


@pytest.mark.parametrize("name", CARDS)
def test_a_pack_can_lack_any_card(name):
    whole = PACKS.load("standard")
    rest = {one: card for one, card in whole.cards.items() if one != name}
    text = as_toml(type(whole)(game="bang", name="Less", cards=rest, characters=whole.characters))
    assert moves_made({"pack": text}, "forum", "heuristic")


TINY = """
[cards."Тычок"]
copies = 30
effects = [{ do = "wound" }]
[characters.Nobody]
copies = 7
"""


def test_a_whole_pack_can_be_one_card_and_one_character():
    match = play_out(standoff.new_match("bang", seed=1, rules={"pack": TINY}))
    assert match.result.finished
    assert [face.help for face in BANG.setup.faces(match.rules)] == [
        "Another player loses a life.",
        "Does nothing.",
    ]


@pytest.mark.parametrize(
    "name", ["The Judge", "Shoot 3", "Duel at Dawn", "Back Stab", "Play Dead", "Kaboom!", "2 Bits"]
)
def test_a_name_may_hold_the_words_of_a_move(name):
    rules = packed(f'cards.Beer.name = "{name}"\ncards.Judge.like = "Steal"')
    ann = seat("S. Ketchum", life=1, hand=[name, name, SHOOT, "Judge", "Steal"], in_play=["Gun 2"])
    game = scene(rules=rules, ann=ann, bob=seat(hand=[name]))
    for _ in range(2):
        for move in game.match.options(0):
            assert game.match.read(0, str(move)) == move
        game.ann.says(game.ann.options[-1])


def test_help_follows_the_numbers_and_the_names():
    rules = packed('cards.Miss.name = "Duck"') | {"cards.stagecoach.effects.1.amount": 4}
    helps = {face.name: face.help for face in BANG.setup.faces(BANG.house_rules(4, changes=rules))}
    assert helps["Stagecoach"] == "Draw 4 cards."
    assert helps["S. Killer"] == "It takes two Ducks to stop your Shoot."


# The example. Ann is the Sheriff, Bob and Cy are Outlaws, and Dot is the Renegade.


def example(**seats):
    return scene(rules=EXAMPLE, **seats)


def test_spilled_drink():
    game = example(ann=seat(hand=["Spilled Drink"]), bob=seat(hand=[BEER]))
    assert game.ann.might(3) == {"play Spilled Drink"}
    game.ann.says("play Spilled Drink")
    assert game.bob.might(3) == {"answer with Beer"}
    game.bob.says("Beer")
    assert [one.life for one in game.seats] == [5, 4, 4, 3]
    assert len(game.ann.hand) == 1


@pytest.mark.parametrize(("in_play", "life"), [([], 3), (["Gun 2"], 4)])
def test_hollow_point(in_play, life):
    game = example(turn="bob", ann=seat(in_play=in_play), bob=seat(hand=["Hollow Point", SHOOT]))
    if not in_play:
        assert game.bob.might(3) == {"shoot 1 with Hollow Point"}
    game.bob.says("shoot ann with Hollow Point")
    game.bob.cannot("shoot ann", "your one Shoot")
    assert game.ann.life == life


def test_ricochet():
    game = example(ann=seat(hand=[SHOOT]), bob=seat(floating=["Ricochet"]))
    game.ann.says("shoot bob")
    assert (game.ann.life, game.bob.life) == (4, 4)
    assert example(ann=seat(hand=["Ricochet"])).ann.might(3) == {"float Ricochet"}


def test_snake_oil():
    ann = seat(life=2, hand=["Snake Oil", "Gun 2", BEER], in_play=["Gun 2"])
    game = example(ann=ann, deck=[MISS])
    game.ann.says("play Tonic on ann")
    assert game.ann.might(3) == {"discard Gun 2"}
    game.ann.says("discard Gun 2", "discard Beer")
    assert (game.ann.life, game.ann.hand) == (4, [])


def test_a_deputy_gives_snake_oil_to_the_sheriff_and_an_outlaw_does_not():
    hand = seat(hand=["Snake Oil", "Gun 2"], in_play=["Gun 2"])
    game = scene(5, rules=EXAMPLE, turn="bob", ann=seat(life=1), bob=hand)
    assert game.bob.might(3) == {"play Snake Oil on 1"}
    assert example(turn="bob", ann=seat(life=1), bob=hand).bob.might(3) == {"end turn"}


def test_rattlesnake():
    game = example(turn="dot", dot=seat(role="Outlaw", hand=["Rattlesnake"]), deck=[SHOOT])
    assert game.dot.might(3) == {"play Rattlesnake on 1"}
    game.dot.says("play Rattlesnake on ann", "end turn")
    assert (game.ann.life, game.ann.in_play, game.bob.in_play) == (4, [], ["Rattlesnake"])
    assert game.ann.sees(game.bob).hand_limit == 3


def test_pocket_watch():
    game = example(ann=seat("W. Kid", hand=[SHOOT] * 2), bob=seat(life=2, in_play=["Pocket Watch"]))
    game.ann.says("shoot bob", "shoot bob")
    assert (game.bob.life, game.bob.in_play) == (1, [])
    assert example(ann=seat(hand=["Pocket Watch"])).ann.might(3) == {"play Pocket Watch"}


def test_lariat():
    ann, bob = seat(hand=[DUEL, "Wells Fargo"]), seat(hand=["Lariat"], in_play=["Lariat"])
    game = example(turn="bob", ann=ann, bob=bob)
    for move in "use Lariat on 1", "discard Lariat", "take Wells Fargo from 1 (hand)":
        assert game.bob.might(3) == {move}
        game.bob.says(move)
    game.bob.cannot("use Lariat on ann", "once in a turn")


def test_pack_mule():
    game = example(ann=seat(in_play=["Pack Mule"]), starting=True)
    assert (len(game.ann.hand), game.cy.sees(game.ann).distance) == (3, 1)
    assert example(ann=seat(hand=["Pack Mule"], in_play=["Horse +1"])).ann.would() == "end turn"


def test_parson_pike():
    seats = {"bob": seat(life=1), "cy": seat(life=1), "dot": seat("Parson Pike", floating=[BEER])}
    game = example(ann=seat("W. Kid", hand=[SHOOT] * 2), **seats)
    game.ann.says("shoot dot", "shoot bob")
    assert [one.life for one in game.seats] == [5, 0, 2, 4]


def test_faro_nell():
    game = example(ann=seat("Faro Nell", hand=[SHOOT]), cy=seat(hand=[BEER]), deck=[DUEL, MISS])
    game.ann.says("use Faro Nell")
    game.cy.says("discard Beer")
    game.ann.says("shoot bob")
    assert (game.ann.life, game.ann.hand) == (4, [MISS])
