from hypothesis import given, settings
from hypothesis import strategies as st

from standoff.games.outlaws.model.data import POKER_DECK
from standoff.games.outlaws.model.hands import best_strength
from tests.games.outlaws.scene import gang, outlaw, scene
from tests.support.scenes import NAMES


def table(*stacks, hands=(), **settings):
    hands = [*hands, *[None] * len(stacks)]
    gangs = {NAMES[at]: gang(c=outlaw(n), hand=hands[at]) for at, n in enumerate(stacks)}
    return scene(len(stacks), **gangs, **settings)


def stacks(game):
    return [gang.marked().money for gang in game.state.gangs]


def test_the_marked_outlaws_ante_and_the_dealers_left_bets_first():
    game = scene(3)
    assert (game.ann.money, game.state.pot(), game.waiting) == ((100, 100, 90), 30, ["ann"])
    assert game.ann.news[1:] == ["You are dealt A♠ A♥.", "The flop is 10♣."]


def test_the_best_hand_takes_the_pot_at_a_showdown():
    game = scene(3).plays("check", "bet 20", "call", "call")
    assert stacks(game) == [160, 70, 70]
    assert "Bob shows K♠ K♥: pair of Kings, Ten kicker." in game.news


def test_folded_hands_and_an_uncalled_winners_stay_secret():
    game = scene(3).plays("check", "bet 50", "fold", "fold")
    assert stacks(game) == [90, 120, 90]
    assert game.news[1:] == ["Bob takes back $50 that nobody called.", "Bob wins the pot, $30."]
    assert [gang.hand for gang in game.match.view(None).gangs] == [None] * 3


def test_a_folded_hand_stays_secret_when_others_show():
    game = scene(3).plays("bet 10", "fold", "call")
    assert [gang.hand for gang in game.match.view(None).gangs] == [("AS", "AH"), None, ("QS", "QH")]


def test_a_bad_bet_gets_the_rule_and_the_range():
    game = table(145, 300)
    assert game.ann.blanks == [("bet {}", 10, 135, 10)]
    for amount, rule in [
        (0, "A bet is at least $10"),
        (-20, "A bet is at least $10"),
        (140, "Only your marked Outlaw's money counts"),
        (25, "Bets go in steps of $10 unless they are all-in"),
    ]:
        game.ann.cannot(f"bet {amount}", f"{rule}. You may bet $10 up to $135.")
    game.ann.cannot("raise to 20", "There is no bet to raise. You may bet $10 up to $135.")
    game.ann.says("bet 135")


def test_a_raise_over_an_odd_all_in_is_refused_for_its_step():
    game = scene(3, bob=gang(c=outlaw(25))).plays("bet 10", "all in")
    game.cy.cannot("raise to 25", "steps of")


def test_a_raise_is_at_least_the_last_one():
    game = table(500, 500).plays("bet 30")
    game.bob.cannot("raise to 50", "A raise adds at least $30. You may raise to $60 up to $490.")
    game.bob.cannot("bet 60", "The bet is already $30")
    game.bob.says("raise to 100")
    assert game.ann.blanks == [("raise to {}", 170, 490, 10)]


def test_a_bet_must_be_answered_and_a_free_turn_cannot_be_folded():
    game = scene()
    game.ann.cannot("fold", "you may check for nothing")
    game.ann.cannot("call", "you may check for nothing")
    game.ann.says("bet 20")
    game.bob.cannot("check", "$20 to call")
    game.ann.cannot("check", "waiting for Bob")


def test_a_short_all_in_reopens_the_betting_only_for_those_yet_to_act():
    game = table(500, 145, 500).plays("bet 100", "all in")
    assert game.cy.blanks == [("raise to {}", 240, 490, 10)]
    game.cy.says("call")
    assert (game.ann.options, game.ann.blanks) == (["call", "fold"], [])
    game.ann.cannot("raise to 300", "Less than a full raise")


def test_short_all_ins_that_add_up_to_a_full_raise_reopen_it():
    game = table(500, 160, 210, 500).plays("bet 100", "all in", "all in", "call")
    assert game.ann.blanks == [("raise to {}", 300, 490, 10)]


def test_nobody_raises_a_table_that_is_all_in():
    game = table(100, 500).plays("all in")
    game.bob.cannot("raise to 200", "Nobody has the money")


def test_a_short_stack_calls_for_what_it_has():
    game = table(500, 100, hands=["KS KH", "AS AH"]).plays("bet 300")
    game.bob.cannot("raise to 600", "A call takes all")
    game.bob.says("all in")
    assert stacks(game) == [400, 200]


def test_a_side_pot_is_split_by_those_who_paid_into_it():
    game = table(100, 150, 150, hands=["AS AH", "KS KH", "KD KC"])
    game.plays("all in", "all in", "call")
    assert stacks(game) == [300, 50, 50]
    assert game.news[-3:] == [
        "Ann wins the main pot, $300.",
        "Bob wins a share of a side pot, $50.",
        "Cy wins a share of a side pot, $50.",
    ]


def test_odd_dollars_go_from_the_dealers_left():
    game = table(200, 101, 200, hands=["KS KH", "QS QH", "KD KC"])
    game.plays("check", "all in", "call", "call")
    assert stacks(game) == [99 + 152, 0, 99 + 151]


def test_a_bet_limit_caps_the_bet():
    game = table(500, 500, rules={"bet_limit": 50})
    game.ann.cannot("bet 60", "over the limit. You may bet $10 up to $50.")
    game.plays("bet 40", "raise to 50")
    game.ann.cannot("raise to 100", "limit of $50")


def paid_dollar_by_dollar(put_in, strengths):
    """Side pots the slow way: each dollar goes to the best hand that matched it."""
    won = [0.0] * len(put_in)
    for dollar in range(1, max(put_in) + 1):
        payers = [seat for seat, paid in enumerate(put_in) if paid >= dollar]
        best = max(strengths[seat] for seat in payers if seat in strengths)
        winners = [seat for seat in payers if strengths.get(seat) == best]
        for seat in winners:
            won[seat] += len(payers) / len(winners)
    return won


@settings(max_examples=300)
@given(
    st.lists(st.integers(100, 400), min_size=2, max_size=5), st.permutations(POKER_DECK), st.data()
)
def test_money_is_conserved_through_betting_and_side_pots(before, cards, data):
    hands = [" ".join(cards[2 * seat : 2 * seat + 2]) for seat in range(len(before))]
    game = table(*before, hands=hands, flop=cards[-1], rules={"reward_price": 0})
    put_in, folded = [10] * len(before), set()
    while game.step == "betting":
        assert sum(stacks(game)) + game.state.pot() == sum(before)
        assert min(stacks(game)) >= 0
        seat = game.match.waiting[0]
        moves = [str(move) for move in game.match.options(seat)]
        for blank in game.match.blanks(seat):
            amounts = [*range(blank.low, blank.high, blank.step), blank.high]
            moves.append(blank.template.format(data.draw(st.sampled_from(amounts))))
        move = data.draw(st.sampled_from(moves))
        game.plays(move)
        if move == "fold":
            folded.add(seat)
        elif move != "check":
            put_in[seat] = min(
                before[seat], max(put_in) if move == "call" else 10 + int(move.split()[-1])
            )

    assert (sum(stacks(game)), game.state.pot(), game.state.bank) == (sum(before), 0, 0)
    strengths = {
        seat: best_strength(tuple(hand.split()), cards[-1], False)
        for seat, hand in enumerate(hands)
        if seat not in folded
    }
    for seat, won in enumerate(paid_dollar_by_dollar(put_in, strengths)):
        # Each pot that is split may leave a player under a dollar up or down.
        assert abs(stacks(game)[seat] - (before[seat] - put_in[seat] + won)) < len(before) - 1
