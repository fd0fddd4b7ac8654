"""The contract suite fails where a leak or a fault is planted."""

from dataclasses import replace

import pytest
from msgspec import structs

import standoff
from standoff.engine.playbook import Playbook
from standoff.engine.state import Step
from standoff.registry import GAMES
from standoff.testing import GameContract
from standoff.testing.contract import LONGEST_RUN
from standoff.testing.stalling import Looper, stalled
from standoff.testing.suite import Table
from tests.games.bang import secrets as bang_secrets
from tests.support import toy
from tests.support.toy import TOY, Bidding, Claim, Said, Say, Toy


def run(test, game=TOY, secrets=toy, **settings):
    suite = type("Planted", (GameContract,), {"game": game, "secrets": secrets, **settings})()
    method = getattr(suite, f"test_{test}")
    wanted = {"table": suite.default_table(), "seed": 1, "staller": Looper}
    method(**{name: value for name, value in wanted.items() if name in method.__annotations__})


LEAKS = "nothing_leaks_to_a_viewer"
RULES = "the_rules_hold_at_every_decision"
BOTS = "bots_play_legally_and_read_no_secret"


def view_with_a_rival_s_bid(game, seat):
    return structs.replace(toy.view(game, seat), bid=game.pieces.bids[0])


def read_that_tells_of_a_bid(game, seat, text):
    if game.pieces.bids[seat - 1] > 25:
        raise standoff.UnreadableMoveError("Too late.")
    return toy.read(game, seat, text)


def imagine_that_forgets(view, chance):
    return toy.imagine(structs.replace(view, bid=0), chance)


def restore_that_forgets(rules, names, chance, pieces):
    return Toy(rules, names, chance, toy.Pieces([0] * len(names), pieces.locked, pieces.inks))


class Peeking(Playbook):
    def shortlist(self, game, seat, options):
        return options[game.pieces.bids[seat - 1] % 2 :]


class Deluded(Playbook):
    def believe(self, game, seat, rng):
        game.pieces.bids[seat] += 1


class Unweighted(Playbook):
    def features(self, game, side):
        return {"bid": 1.0}


@pytest.mark.parametrize(
    ("test", "change"),
    [
        (LEAKS, {"view": view_with_a_rival_s_bid}),
        (LEAKS, {"read": read_that_tells_of_a_bid}),
        (BOTS, {"playbook": Peeking(20, {})}),
        (BOTS, {"playbook": Deluded(20, {})}),
        (BOTS, {"playbook": Unweighted(20, {})}),
        ("an_imagined_match_looks_the_same_to_its_viewer", {"imagine": imagine_that_forgets}),
        (RULES, {"saving": replace(TOY.saving, restore=restore_that_forgets)}),
        (RULES, {"read": lambda game, seat, text: Say("lock")}),
        (RULES, {"describe": lambda view: []}),
        ("the_page_has_its_files", {"folder": TOY.folder / "board"}),
        ("every_seat_can_have_a_bot_with_a_name", {"setup": replace(TOY.setup, max_players=11)}),
    ],
)
def test_a_fault_in_a_game_s_record_is_caught(test, change):
    run(test)
    with pytest.raises(AssertionError):
        run(test, replace(TOY, **change))


def after(method, fault):
    """The method, followed by `fault(self, result, *arguments)`."""

    def faulty(self, *arguments):
        fault(self, result := method(self, *arguments), *arguments)
        return result

    return faulty


def share_the_inks(game, twin):
    twin.pieces.inks = game.pieces.inks


def tell_all_bids(step, _, game, seat, move):
    game.tell(Said, seat, str(game.pieces.bids))


def favour_the_last_mover(step, _, game, seat, move):
    game.pieces.inks[0] = str(seat)


@pytest.mark.parametrize(
    ("test", "kind", "name", "method", "words"),
    [
        (LEAKS, Bidding, "answer", after(Bidding.answer, tell_all_bids), "a secret"),
        (RULES, Toy, "copy", after(Toy.copy, share_the_inks), "a copy shares"),
        (RULES, Bidding, "answer", after(Bidding.answer, favour_the_last_mover), "inks"),
        (RULES, Claim, "refusal", lambda *_: None, "disagree"),
        (
            "a_game_awaits_a_seat_that_can_move_until_it_ends",
            Claim,
            "awaited",
            lambda step, game: [step.seat],
            "tuple",
        ),
    ],
)
def test_a_fault_in_a_game_s_rules_is_caught(test, kind, name, method, words, monkeypatch):
    monkeypatch.setattr(kind, name, method)
    # The compiled engine has checks of its own, which raise TypeError.
    with pytest.raises((AssertionError, TypeError), match=words):
        run(test)


def test_a_house_rule_that_changes_nothing_is_caught():
    def start(rules, names, chance):
        return toy.start(structs.replace(rules, purse=50), names, chance)

    with pytest.raises(AssertionError, match="purse"):
        run("every_house_rule_changes_some_game", replace(TOY, start=start))


def test_a_disguise_that_changes_nothing_is_caught_unless_the_game_has_no_secrets():
    idle = GameContract.secrets
    run(BOTS, secrets=idle, has_secrets=False)
    with pytest.raises(AssertionError, match="must change something"):
        run(BOTS, secrets=idle)


def test_roles_planted_in_a_real_game_s_view_are_caught():
    def view(game, viewer):
        roles = tuple(player.role for player in game.players)
        return structs.replace(GAMES["bang"].view(game, viewer), roles=roles)

    with pytest.raises(AssertionError):
        run(LEAKS, replace(GAMES["bang"], view=view), bang_secrets)


def test_a_deal_that_is_told_to_everyone_is_caught():
    class Deal(Step):
        def resolve(self, game):
            game.pieces.inks[0] = ["red", "black"][game.roll("ink", 2)]
            game.tell(Said, 0, game.pieces.inks[0])

    def start(rules, names, chance):
        game = toy.start(rules, names, chance)
        game.push(Deal())
        return game

    with pytest.raises(AssertionError, match="a secret"):
        run("the_deal_leaks_nothing", replace(TOY, start=start))


def test_a_question_that_names_no_rule_still_refuses(monkeypatch):
    monkeypatch.delattr(Bidding, "refusal")
    match = Table(TOY, toy, 3).new_match(1)
    with pytest.raises(standoff.IllegalMoveError, match="not one of your moves"):
        match.play(0, "bid 999")


def test_a_move_that_can_be_repeated_for_ever_is_caught():
    with pytest.raises(AssertionError):
        run("stalling_cannot_void_a_game")


@pytest.mark.slow
def test_the_looper_finds_a_loop_where_a_real_game_s_rules_leave_one():
    match = standoff.new_match("bang", seed=1, rules={"free_take_back": True, "cap": 600})
    bot = standoff.new_bot("heuristic", "bang", seed=1)
    assert stalled(match, {0: Looper(seed=1)}, bot) > LONGEST_RUN
    assert not match.result.finished
