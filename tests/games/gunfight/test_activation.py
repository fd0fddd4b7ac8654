"""Abner is a Citizen; Mabel, Pike, Quill and Zeke Gunmen; Knox a Shootist; Vesper a Legend."""

import pytest

from standoff.games.gunfight.model.cards import PACK
from tests.games.gunfight.scene import WEST, begun, fated, figure, turn, two_dice

WAIT = "do nothing"


def gangs(ours="Mabel Zeke", theirs="Pike Quill"):
    return (
        [figure(name, 10, 30 + 3 * n) for n, name in enumerate(ours.split())],
        [figure(name, 20, 30 + 3 * n, WEST) for n, name in enumerate(theirs.split())],
    )


def nominated(hands, *dice, ours="Mabel Zeke", theirs="Pike Quill", **more):
    game = begun(turn(gangs(ours, theirs), hands, **more))
    game.says(f"nominate {ours.split()[0]}", by=0)
    return game.says(f"nominate {theirs.split()[0]}", *dice, by=1)


def order(game, count):
    acted = []
    for _ in range(count):
        acted.append(game.asked[1])
        game.says(WAIT)
    return " ".join(acted)


def test_the_highest_unplayed_card_activates_the_nominee():
    game = nominated(["AC 2C", "KC 9C"])
    assert order(game, 4) == "Mabel Pike Quill Zeke"
    assert game.heard("Turn 3 begins")


def test_ties_go_by_class_then_suit_afresh_each_time():
    assert order(nominated(["9S 9H", "9D 9C"]), 4) == "Mabel Zeke Pike Quill"
    game = nominated(["9S 9H", "9D 9C"], ours="Knox Abner", theirs="Vesper Quill")
    assert order(game, 4) == "Vesper Knox Quill Abner"


def test_first_nominations_are_sealed_and_later_ones_open():
    game = begun(turn(gangs("Mabel Zeke Knox", "Pike Quill Abner"), ["AC 3C 2C", "KC QC JC"]))
    assert game.match.waiting == [0, 1]
    game.refuses("nominate Pike", "your own figures")
    game.says("nominate Zeke", by=0)
    assert game.news == []
    assert game.match.view(1).table.nominees == ()
    assert game.match.view(1).sealed is None
    assert game.match.view(0).sealed == "Zeke"
    game.says("nominate Pike", by=1).says(WAIT)
    assert game.options == ["nominate Mabel", "nominate Knox"]
    assert game.says("nominate Knox").heard("Ann nominates Knox")


def test_hands_are_secret():
    game = begun(turn(gangs(), ["AC 2C", "KC 9C"]))
    assert [game.match.view(seat).hand for seat in (0, 1, None)] == [("AC", "2C"), ("KC", "9C"), ()]
    assert not any("king" in sentence for sentence in game.match.news(0))


KILL = ("fire at Pike", 6, 2, 1, 6)


def test_a_figure_lost_before_acting_costs_the_lowest_card_and_a_new_nomination():
    three = {"ours": "Mabel Zeke Knox", "theirs": "Pike Quill Abner"}
    game = nominated(["AC 3C 2C", "KC QC 4C"], **three).says(*KILL)
    assert game.match.view(1).hand == ("KC", "QC")
    assert game.says("nominate Zeke").options == ["nominate Quill", "nominate Abner"]


def test_the_joker_is_never_lost_and_with_no_figure_left_it_rolls_and_ends_the_turn():
    game = nominated(["KC 2C", "AC Joker"], theirs="Quill Pike", nerve=False).says(WAIT).says(*KILL)
    assert game.match.view(1).hand == ("Joker",)
    assert game.heard("Bob loses a card.")
    game.says(WAIT, 3, 3)
    assert game.heard("Bob plays the Joker!") and game.heard("Turn 3 begins")


@pytest.mark.parametrize("hands", [["Joker", "AC"], ["2C", "Joker"], ["2C", "AC"]])
def test_everyone_is_asked_after_the_deal_even_with_one_figure(hands):
    game = turn(gangs("Mabel", "Pike"), hands)
    game.state.settle()
    assert (game.match.waiting, game.state.cards.played) == ([0, 1], [])


def test_the_holder_sees_the_joker_and_can_still_play_it_before_an_ace():
    game = turn(gangs("Mabel", "Pike"), ["Joker", "AS"])
    game.state.settle()
    game.match.play(1, "nominate Pike")
    assert game.match.view(0).hand == ("Joker",)
    assert game.says("joker next", 1, 1, by=0).asked == ("act", "Mabel")


def test_a_house_rule_leaves_out_the_pause():
    game = turn(gangs("Mabel", "Pike"), ["Joker", "AS"], joker_pause=False)
    game.state.settle()
    assert game.asked == ("act", "Pike")


def wiping_out(hand, **rules):
    """Mabel kills Pike, the last of Bob's gang, while Cy's fights on."""
    three = [*gangs("Mabel", "Pike"), [figure("Knox", 60, 5)]]
    return begun(turn(three, ["AC", hand, "3C"], **rules)).says(*KILL)


def test_a_wiped_out_gang_plays_no_joker_and_nobody_learns_that_it_had_one():
    game, without = wiping_out("Joker"), wiping_out("2C")
    assert game.match.view(1).hand == () and game.match.view(0) == without.match.view(0)
    assert game.news == without.news
    assert game.says(WAIT).heard("Turn 3 begins") and not game.heard("Joker")


def test_a_joker_that_outlived_its_figure_goes_with_the_rest_of_the_gang():
    three = [*gangs("Mabel Zeke", "Quill Pike"), [figure("Knox", 60, 5), figure("Vern", 60, 9)]]
    game = begun(turn(three, ["KC QC", "AC Joker", "3C 2C"], nerve=False))
    for seat, name in enumerate(("Mabel", "Quill", "Knox")):
        game.says(f"nominate {name}", by=seat)
    assert game.says(WAIT).says(*KILL).match.view(1).hand == ("Joker",)
    assert game.says("fire at Quill", 6, 2, 1, 6).match.view(1).hand == ()
    assert not game.heard("loses")


def test_a_house_rule_lets_a_wiped_out_gang_play_it():
    assert wiping_out("Joker", ghost_joker=True).says(WAIT, 3, 3).heard("Bob plays the Joker!")


def test_by_default_the_joker_is_played_last():
    game = nominated(["Joker AC", "3C 2C"])
    assert order(game, 2) == "Mabel Pike"
    assert game.says(WAIT, 1, 1).asked == ("act", "Zeke")


def test_the_joker_at_the_next_chance_ends_the_turn_and_reshuffles():
    game = nominated(["Joker 2C", "AC KC"]).says("joker next", by=0)
    assert game.news == []
    assert game.says(WAIT, 1, 1).asked == ("act", "Mabel")
    game.says(WAIT).says("pass this turn")
    assert game.heard("Turn 3 begins") and game.heard("reshuffled")
    assert len(game.state.cards.deck) == 53 - 4


def test_the_joker_before_a_figure():
    game = nominated(["Joker 2C", "AC KC"], plans=[(0, "before Quill")])
    assert game.asked == ("act", "Pike")
    assert game.says(WAIT, 1, 1).asked == ("act", "Mabel")


def test_everyone_is_offered_the_same_joker_plans():
    game = begun(turn(gangs(), ["Joker 2C", "AC KC"]))
    plans = [[str(e) for e in game.match.extras(seat) if "joker" in str(e)] for seat in (0, 1)]
    assert plans[0] == plans[1] != []


def test_discards_stay_out_until_the_deck_runs_short():
    game = nominated(["AC KC", "QC JC"])
    order(game, 4)
    assert len(game.state.cards.deck) == 53 - 8
    game.says("nominate Mabel", by=0).says("nominate Pike", by=1)
    cards = game.state.cards
    cards.unplayed, cards.deck = cards.deck[3:], cards.deck[:3]
    order(game, 4)
    assert game.heard("reshuffled") and len(cards.deck) == len(PACK) - 4


def joker(total, *dice, **more):
    return nominated(["Joker 2C", "AC KC"], *two_dice(total), *dice, plans=[(0, "next")], **more)


@pytest.mark.parametrize(
    ("total", "card"),
    [(2, "citizen"), (3, "gunman"), (4, "shootist"), (5, "legend"),
     (9, "legend"), (10, "shootist"), (11, "gunman"), (12, "citizen")],
)  # fmt: skip
def test_the_joker_places_a_bonus_card_for_the_next_figure_of_that_class(total, card):
    assert joker(total, ours="Vesper Zeke").state.bonus == ((card, 0),)
    assert joker(total, ours="Abner Zeke").state.bonus == (
        (card, 0 if card == "citizen" else None),
    )


@pytest.mark.parametrize("total", [6, 8])
def test_the_joker_gives_a_double_action(total):
    game = joker(total)
    assert order(game, 2) == "Mabel Mabel"
    assert game.heard("Turn 3 begins") and game.state.bonus == ()


def test_the_joker_brings_a_scenario_event_before_its_figure_acts():
    game = joker(7, 6, 6)
    assert game.heard("the law rides in") and game.asked == ("act", "Mabel")


def holding(*bonus, **more):
    game = nominated(["AC 2C", "KC 3C"], **{"theirs": "Pike Knox", **more})
    game.state.bonus = bonus
    return game


def test_there_is_one_bonus_card_of_each_class():
    game = begun(turn(gangs(), ["Joker 2C", "AC KC"], plans=[(0, "next")]))
    game.state.bonus = (("legend", 1),)
    game.says("nominate Mabel", by=0).says("nominate Pike", 2, 3, by=1)
    assert game.heard("already in play") and game.state.bonus == (("legend", 1),)


def test_a_waiting_bonus_card_goes_to_the_next_figure_good_enough():
    game = holding(("shootist", None))
    order(game, 2)
    assert game.heard("Knox claims the Shootist bonus card")


def test_a_bonus_card_cuts_in_after_a_declaration_and_before_its_dice():
    game = holding(("shootist", 1)).says("fire at Pike")
    assert game.heard("Mabel declares: fire at Pike")
    assert game.options == ["bonus Knox", "pass", "pass this turn"]
    game.refuses("bonus Pike", "Shootist or better")
    game.says("bonus Knox").says(WAIT, 2, 2)
    assert game.heard("Mabel fires at Pike") and game.state.bonus == ()
    assert game["Knox"].due, "a bonus action is on top of the figure's own"


def test_an_action_that_the_interruption_makes_illegal_is_lost():
    game = holding(("gunman", 1)).says("fire at Pike").says("bonus Pike")
    assert game.says("fire at Mabel", 6, 2, 2, 2).heard(
        "Mabel's action is lost. Mabel must recover"
    )
    game = holding(("gunman", 1)).says("fire at Pike").says("bonus Pike")
    assert game.says("move 60,30", 6, 6, 6).heard("out of range")


def test_a_bonus_card_is_offered_between_actions_and_kept_until_used():
    game = holding(("gunman", 0)).says("reposition 11,30")
    assert game.asked == ("interrupt", 0)
    game.says("pass").says(WAIT).says("pass this turn")
    order(game, 2)
    game.says("nominate Mabel", by=0).says("nominate Pike", by=1)
    assert game.asked == ("interrupt", 0)
    assert game.says("bonus Zeke").asked == ("act", "Zeke")


def test_the_higher_bonus_card_is_asked_first():
    game = holding(("citizen", 0), ("shootist", 1)).says(WAIT)
    assert game.asked == ("interrupt", 1)
    assert game.says("pass").asked == ("interrupt", 0)
    assert game.says("pass").asked == ("act", "Pike")


def test_a_bonus_action_can_itself_be_interrupted():
    game = holding(("citizen", 0), ("shootist", 1)).says("fire at Pike").says("bonus Knox")
    game.says("fire at Mabel").says("bonus Zeke").says(WAIT, *(2, 2, 2), *(2, 2))
    assert [line.split()[0] for line in game.news if " fires " in line] == ["Knox", "Mabel"]


def test_an_interruption_that_kills_the_declarer():
    game = holding(("gunman", 1), ("citizen", 1), ours="Mabel Zeke", nerve=False)
    game.says("fire at Pike").says("bonus Pike").says("fire at Mabel", 6, 2, 1, 6)
    game.says("pass this turn")
    assert game.heard("Mabel's action is lost") and game.asked == ("act", "Pike")
    game.match.game.saving.check_state(game.state)


def test_under_fate_each_figure_has_a_card_and_the_joker_reshuffles():
    game = fated(gangs(), ["Pike", "Mabel", "Joker", "Pike", "Quill"])
    assert len(game.state.fate) == 4 + 4 + 1 - 1
    assert order(game, 1) == "Pike"
    assert order(game.says(WAIT, 1, 1), 1) == "Pike"
    assert game.match.view(0).hand == ()


def test_under_fate_the_joker_takes_back_bonus_cards():
    game = fated(gangs(), ["legend bonus", "gunman bonus", "Pike", "Joker", "Mabel"])
    assert game.state.bonus == (("legend", None), ("gunman", 1))
    assert game.says(WAIT).says("pass", 1, 1).state.bonus == ()


@pytest.mark.parametrize("total", range(2, 13))
def test_under_fate_only_a_seven_brings_an_event_and_newcomers_get_a_card(total):
    game = fated(gangs(), ["Joker", "Mabel"], *two_dice(total), *((6, 6) if total == 7 else ()))
    assert ("lawmen" in game.state.fate) == (total == 7)
    assert game.state.bonus == ()


def test_under_fate_the_fallen_lose_their_card():
    game = fated(gangs(), ["Mabel", "Zeke"], nerve=False).says(*KILL)
    assert "Pike" not in game.state.fate


def test_the_longest_wait_counts_others_activations_between_two_of_a_figures_own():
    game = fated(gangs(), ["Mabel", "Pike", "Quill", "Joker", "Pike", "Mabel", "Zeke"])
    order(game, 2)
    game.says(WAIT, 1, 1)
    assert game.state.longest_wait == 1
    order(game, 2)
    # Zeke's first does not count.
    assert game.match.game.measures.metrics(game.state)["longest_wait"] == 3
