"""The gunfight board, with packs other than the standard one."""

import tomli_w
from playwright.sync_api import expect

import standoff
from tests.games.gunfight.scene import WEST, Scene, figure, scene
from tests.games.gunfight.secrets import NEWCOMERS
from tests.page.test_gunfight import YARD, make_a_move, tap_figure
from tests.support.browsing import PHONE, play_to_the_end
from tests.support.serving import TableClient
from tests.support.staging import Stage

LONG = "Maximiliana-Wilhelmina-von-Hohenzollerns"
ODD = {
    "extends": "example",
    "replace": "cards",
    "classes": {"bounty hunter": {"name": "<b>toString</b>"}},
    "weapons": {"buffalo gun": {"name": "雷" * 40}},
    "cards": {
        "constructor": {"class": "gunman", "weapon": "pistol"},
        LONG: {"like": "Silas Crow"},
        "__proto__": {"like": "Ox"},
        "<i>رعد</i>": {"like": "The Widow"},
        "hasOwnProperty": {"like": "Velvet Lil"},
        "Гром \"'#": {"like": "Powder Meg"},
        **{name: {} for name in ("Consuelo", "Sawbones", "Abner", "Zephyr")},
    },
}
FITS = "all => all.every((one) => one.scrollWidth <= one.clientWidth && one.offsetWidth < 360)"


def test_a_card_shows_its_traits_and_a_shot_counts_them(visit, server):
    game = scene(figure("Silas Crow", 24, 24), figure("Velvet Lil", 32, 24, WEST), pack="example")
    player = visit(PHONE)
    Stage(player, server.url, game)
    page = player.page
    tap_figure(player, "Velvet Lil")
    expect(page.locator(".detail")).to_contain_text("4 dice, at Velvet Lil \u22122. 1 shot left.")
    expect(page.locator(".orders")).not_to_contain_text("Blaze")
    pictures = page.locator(".who use").evaluate_all("all => all.map((one) => one.href.baseVal)")
    assert [address.partition("#")[2] for address in pictures] == ["bonnet", "pocket_gun"]
    player.press(page.locator(".who"))
    expect(page.locator(".character")).to_contain_text("Derringer: Holds 2 shots. Never jams.")


def test_any_name_is_text_and_fits_a_phone(visit, server):
    rules = {"figures": 5, "pack": tomli_w.dumps(ODD), "quick_start": True}
    match = standoff.new_match("gunfight", 2, seed=1, rules=rules)
    player = visit(PHONE)
    staged, page = Stage(player, server.url, Scene(match)), player.page
    expect(page.locator(".recruit")).to_have_count(5)
    for side in 0, 1:
        player.press(page.locator(".gang-head").nth(side))
        names = [one.name for one in match.state.gang(side)]
        expect(page.locator(".character h3")).to_have_text(names)
        assert page.locator(".character").evaluate_all(FITS)
        page.keyboard.press("Escape")
    staged.plays("joker before constructor")
    player.press(page.locator(".card-bar"))
    expect(page.get_by_text("With the Joker: before constructor")).to_be_visible()


def test_the_example_pack_by_touch(visit, server):
    rules = {"scenario": YARD, "figures": 1, "pack": NEWCOMERS}
    table = TableClient(server, ["Ann"], game="gunfight", players=2, rules=rules).start()
    ann = visit(PHONE).sit(table, "Ann")
    play_to_the_end([ann], make_a_move, None)
    assert table.view("Ann")["result"]["finished"]
