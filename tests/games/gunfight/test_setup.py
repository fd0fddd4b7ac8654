from collections import Counter
from contextlib import nullcontext
from itertools import combinations
from math import dist

import pytest

import standoff
from standoff.games.gunfight.model.cards import VALUE
from standoff.games.gunfight.model.geometry import any_near
from standoff.games.gunfight.rules.deployment import home_of, places
from standoff.testing.playing import decisions
from tests.games.gunfight.scene import STANDARD

SCENARIOS = ["main_street", "ranch", "desert", "random_town"]


def new(seed=0, players=2, **rules):
    return standoff.new_match("gunfight", players, seed=seed, rules=rules)


def gang(match, seat):
    return [figure for figure in match.state.figures if figure.side == seat]


def dealt(seed=0, players=2, **rules):
    match = new(seed, players, **rules)
    for seat in range(players):
        match.play(seat, "keep gang")
    return match


def deploying(seed=0, players=2, plan=None, **rules):
    match = dealt(seed, players, **rules)
    for seat in range(players):
        if plan:
            match.play(seat, plan)
        match.play(seat, "ready")
    return match


def sent_home(**rules):
    """The Joker is the first card of the deployment."""
    tries = (deploying(seed, plan="joker next", **rules) for seed in range(99))
    return next(match for match in tries if match.state.cards.played == ["Joker"])


def test_the_character_deck_has_its_shares_and_mostly_pistols():
    deck = STANDARD.deck.values()
    shares = Counter(card.class_ for card in deck)
    assert shares == {"citizen": 3 * 4, "gunman": 5 * 4, "shootist": 3 * 4, "legend": 1 * 4}
    assert sum(card.weapon == "pistol" for card in deck) > len(deck) / 2


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_two_dice_of_treasure_spots_keep_their_limits(scenario):
    counts, beside = set(), []
    for seed in range(40):
        match = new(seed, scenario=scenario)
        ground, spots = match.state.ground, [(s.x, s.y) for s in match.state.treasure]
        assert len(spots) == sum(match.events(None)[0].dice)
        counts.add(len(spots))
        for x, y in spots:
            assert 1800 < x < 5400 and 1800 < y < 3000 and not ground.indoors(x, y)
            beside.append(any_near(ground.scenery, x, y, 100) is not None)
        assert all(dist(*pair) >= 300 for pair in combinations(spots, 2))
    assert len(counts) > 6 and counts <= set(range(2, 13))
    assert sum(beside) > 0.9 * len(beside)


def test_three_figures_each_and_thirty_at_most():
    assert [len(gang(new(), seat)) for seat in (0, 1)] == [3, 3]
    with pytest.raises(standoff.SetupError, match="make 32, and the limit is 30"):
        new(players=4, figures=8)


def test_one_refusal_draws_two_and_both_spares_leave_the_game():
    match = new()
    refused = gang(match, 0)[1].name
    match.play(0, f"refuse {refused}")
    first, second = (move.figure for move in match.options(0))
    match.play(0, f"pick {second}")
    assert gang(match, 0)[1].name == second
    assert (match.state.refused, match.waiting) == ((refused, first), [1])


def test_a_full_table_has_cards_for_everyone_to_refuse_one():
    match = new(players=6, figures=5)
    for seat in range(6):
        match.play(seat, match.options(seat)[1])
        match.play(seat, match.options(seat)[0])
    assert len({figure.name for figure in match.state.figures if figure.side >= 0}) == 30


def test_deployment_is_one_figure_a_card_from_the_ace_down():
    match = deploying(1, 3)
    hands = [[*match.view(seat).hand] for seat in range(3)]
    hands[match.waiting[0]].append(match.state.cards.played[0])
    held = sorted(((VALUE[c], seat) for seat, hand in enumerate(hands) for c in hand), reverse=True)
    assert VALUE["Joker"] not in dict(held)
    for _, seat in held:
        assert match.waiting == [seat]
        match.play(seat, match.options(seat)[-1])
    assert match.view(None).table.turn == 1


def test_where_nobody_is_deployed():
    match = deploying()
    seat, spot = match.waiting[0], match.state.treasure[0]
    name = gang(match, seat)[0].name
    for place, rule in [
        ("35,12", "in the Saloon"),
        (f"{spot.x / 100 - 4},24", 'within 6" of Treasure Spot'),
        ("5,7", "so close to cactus 1"),
        ("80,7", "off the table"),
    ]:
        with pytest.raises(standoff.IllegalMoveError, match=rule):
            match.play(seat, f"deploy {name} {place}")
    match.play(seat, f"deploy {name} 3,3 facing south")
    assert (gang(match, seat)[0].x, gang(match, seat)[0].facing) == (300, 180)
    while match.waiting == [seat]:
        match.play(seat, match.options(seat)[0])
    rival = gang(match, 1 - seat)[0].name
    with pytest.raises(standoff.IllegalMoveError, match=f'within 6" of {name}'):
        match.play(1 - seat, f"deploy {rival} 9,3")
    match.play(1 - seat, f"deploy {rival} 9.01,3")


def test_everyone_sees_the_cards_before_the_first_is_called_whoever_holds_the_joker():
    matches = [dealt(seed, 3) for seed in range(30)]
    assert {match.state.cards.joker_holder() is None for match in matches} == {True, False}
    for match in matches:
        assert (match.waiting, match.state.cards.played) == ([0, 1, 2], [])
        assert [len(match.view(seat).hand) for seat in range(3)] == [3, 3, 3]
        assert [str(move) for seat in range(3) for move in match.options(seat)] == ["ready"] * 3


def test_a_house_rule_deploys_with_no_pause():
    assert dealt(joker_pause=False).view(None).steps[-1]["step"] == "place"


@pytest.mark.parametrize("home_ground", [False, True])
def test_a_home_edge_keeps_the_six_inches_unless_a_house_rule_waives_them(home_ground):
    match = sent_home(home_ground=home_ground)
    holder = match.waiting[0]
    ours, theirs, y = gang(match, holder)[0].name, gang(match, 1 - holder)[0].name, 1 + 46 * holder
    match.play(holder, f"deploy {ours} 10,{y}")
    refused = pytest.raises(standoff.IllegalMoveError, match=f'within 6" of {ours}')
    with nullcontext() if home_ground else refused:
        match.play(1 - holder, f"deploy {theirs} 12,{y}")


@pytest.mark.parametrize("scenario", SCENARIOS)
@pytest.mark.parametrize("players", [2, 4, 6])
def test_no_seat_has_a_claim_to_any_part_of_the_map(scenario, players):
    """So bots and quick starts are even by seat. `test_seats.py` plays it out."""
    match = dealt(1, players, scenario=scenario)
    state = match.state
    for seat in range(players):
        offers = [places(state, other, False) for other in range(seat, players)]
        assert offers == [offers[0]] * len(offers)
        x, y = offers[0][0]
        state.change(gang(match, seat)[0].name, status="standing", x=x, y=y)


def test_the_joker_places_one_figure_and_sends_the_rest_home_with_no_event():
    match = sent_home()
    holder = match.waiting[0]
    match.play(holder, f"deploy {gang(match, holder)[0].name} 3,24")
    with pytest.raises(standoff.IllegalMoveError, match=r'within 2" of the (north|south) edge'):
        match.play(1 - holder, f"deploy {gang(match, 1 - holder)[0].name} 68,24")
    for _ in range(5):
        assert not any("Joker's dice" in line for line in match.news(None))
        match.play(match.waiting[0], match.options(match.waiting[0])[0])
    rows = [[figure.y for figure in gang(match, seat)[seat == holder :]] for seat in (0, 1)]
    assert min(rows[0]) >= 4600 and max(rows[1]) <= 200


@pytest.mark.parametrize("players", [5, 6])
def test_five_or_six_players_share_the_long_edges_in_halves(players):
    homes = [home_of(new(players=players).state, seat) for seat in range(players)]
    boxes = {(home.left, home.top, home.right, home.bottom) for home in homes}
    assert len(boxes) == players
    assert boxes >= {(x, y, x + 3600, y + 200) for x in (0, 3600) for y in (0, 4600)}


@pytest.mark.parametrize("scenario", SCENARIOS)
@pytest.mark.parametrize(("players", "figures"), [(2, 15), (4, 3), (6, 5)])
def test_a_quick_start_deploys_everyone_by_the_rules(scenario, players, figures):
    state = new(3, players, scenario=scenario, figures=figures, quick_start=True).state
    fighters = [figure for figure in state.figures if figure.side >= 0]
    assert state.turn == 1
    for one in fighters:
        others = [*state.treasure, *(other for other in fighters if other.side != one.side)]
        assert state.ground.is_open(one.x, one.y)
        assert all(dist((one.x, one.y), (other.x, other.y)) > 600 for other in others)


def test_a_crowded_table_sends_latecomers_home():
    scenario = 'name = "Patch"\nwidth = 40\ndepth = 24\ntreasure_margin = 2'
    match = deploying(2, 6, scenario=scenario, figures=5, tables="distances.deploy_apart = 20")
    for _ in decisions(match):
        if match.state.turn:
            break
    assert all(figure.status == "standing" for figure in match.state.figures)
