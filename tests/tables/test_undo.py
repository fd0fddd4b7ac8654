"""Taking a move back, and going back in a table's history."""

import dataclasses
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

import standoff
from standoff.engine.match import Match
from standoff.engine.seeded import SeededChance
from standoff.registry import GAMES
from standoff.tables import history, moves
from standoff.tables.log_lines import table_line
from standoff.tables.pending_change import PendingChange
from standoff.tables.undo import GRANT_SAMPLES, MAX_UNDOS, OFFER_SAMPLES, move_refusal, should_offer
from standoff.testing.playing import decisions
from tests.engine.tables import secrets_of
from tests.support.serving import TableClient, ok, refusal
from tests.support.stages import ARMED, FOUR
from tests.support.tiers import slow_except
from tests.support.toy import TOY


def undo(table, name):
    return table.post("undo", table.tokens[name])


def test_a_gun_just_put_in_play_is_taken_back_even_after_a_restart(server):
    table = TableClient(server, FOUR, opening=ARMED).start()
    before = table.view("Ann")
    assert refusal(undo(table, "Ann")) == (409, "Nobody has moved yet.")
    ok(table.move("Ann", "play Gun 2"))
    server.restart()
    assert [table.view(name)["can_undo"] for name in ("Ann", "Bob", None)] == [True, False, False]
    assert refusal(undo(table, "Bob"))[1] == "The last move was Ann's. You can only undo your own."
    ok(undo(table, "Ann"))
    server.restart()
    after = table.view("Ann")
    assert (after["view"], after["options"]) == (before["view"], before["options"])
    assert (after["prompt"], after["can_undo"]) == (before["prompt"] + 2, False)
    assert table.view()["log"][-1]["text"] == "Ann takes a move back."
    assert "just been taken back" in refusal(undo(table, "Ann"))[1]
    # A late copy of the move that was taken back does not make it again.
    late = table.post("moves", table.tokens["Ann"], prompt=before["prompt"], move="play Gun 2")
    assert (ok(late), table.view("Ann")) == ({"repeat": True}, after)


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("shoot Bob", "That move touched Bob, so it stands."),
        ("end turn", "That move touched Bob, so it stands."),
        ("play Stagecoach", "That move showed you something new, so it stands."),
    ],
)
def test_a_shot_or_a_draw_stands(server, move, reason):
    table = TableClient(server, FOUR, opening=ARMED, preset="table").start()
    ok(table.move("Ann", move))
    before = table.view("Ann")
    assert not before["can_undo"]
    assert refusal(undo(table, "Ann")) == (409, reason)
    assert table.view("Ann") == before


def test_a_move_that_names_a_rivals_piece_touches_the_rival():
    game = dataclasses.replace(
        TOY,
        events=dataclasses.replace(TOY.events, owners=lambda view: {"lock": 1, "bi": 1, "17": 0}),
    )
    match = Match.begin(game, game.house_rules(2), ("Ann", "Bob"), SeededChance(1), events=True)
    assert move_refusal(match, 0, "lock", OFFER_SAMPLES) == "That move touched Bob, so it stands."
    assert move_refusal(match, 0, "bid 17", OFFER_SAMPLES) is None


def first_chance_to(play):
    for seed in range(100):
        match = standoff.new_match("shotgun", seed=seed)
        for seat, _ in decisions(match, seed):
            if play in map(str, match.options(seat)):
                yield match, seat


def test_a_roll_stands():
    match, seat = next(first_chance_to("play Burner Phone"))
    reason = move_refusal(match, seat, "play Burner Phone", OFFER_SAMPLES)
    assert reason == "That move used chance, so it stands."


def test_a_peek_at_a_nearly_certain_shell_stands():
    """A small sample may miss that the shell could have been another. Granting an undo must not."""
    verdicts = set()
    for match, seat in first_chance_to("play Magnifying Glass"):
        worlds = (match.imagine(seat, 1000 + seed) for seed in range(OFFER_SAMPLES * 5))
        peeks = {
            world.play(seat, "play Magnifying Glass") or repr(world.view(seat)) for world in worlds
        }
        if len(peeks) > 1:
            assert move_refusal(match, seat, "play Magnifying Glass", GRANT_SAMPLES)
            verdicts.add(move_refusal(match, seat, "play Magnifying Glass", 1))
        if len(verdicts) > 1:
            break
    assert None in verdicts


@pytest.mark.parametrize("game", GAMES.values(), ids=lambda game: game.id)
def test_the_verdict_rests_only_on_what_the_seat_has_seen(game):
    match, rng = (
        standoff.new_match(game.id, seed=3, preset=list(game.setup.presets)[-1]),
        random.Random(3),
    )
    compared = 0
    for _, (seat, move) in zip(range(40), decisions(match, 3), strict=False):
        twin = match.copy()
        secrets_of(game).disguise(twin.state, seat, rng)
        real, other = match.copy(), twin.copy()
        real.play(seat, move)
        other.play(seat, move)
        verdicts = {move_refusal(one, seat, str(move), 4) for one in (match, twin)}
        if (real.view(seat), real.events(seat)) == (other.view(seat), other.events(seat)):
            compared += 1
            assert len(verdicts) == 1
        else:
            assert move_refusal(match, seat, str(move), GRANT_SAMPLES)
    assert compared


@pytest.mark.parametrize(
    "game", slow_except(GAMES.values(), GAMES["shotgun"]), ids=lambda game: game.id
)
def test_the_kinds_of_event_that_settle_an_offer_agree_with_imagined_games(game):
    seen, offered, missed = set(), 0, 0
    for seed, preset in enumerate([*game.setup.presets] * (12 // len(game.setup.presets))):
        rules = {"pack": "standard" if seed < 6 else "example"}
        match = standoff.new_match(game.id, seed=seed, preset=preset, rules=rules)
        for _, (seat, move) in zip(range(200), decisions(match, seed), strict=False):
            after = match.copy()
            after.play(seat, move)
            seen |= {event.__struct_config__.tag for event in after.events(seat)}
            is_free = move_refusal(match, seat, str(move), OFFER_SAMPLES) is None
            if should_offer(match, seat, move, after):
                assert is_free, (preset, seed, str(move))
                offered += 1
            else:
                missed += is_free
    assert missed <= offered // 20
    assert game.events.quiet | game.events.lucky <= seen


def test_a_secret_setting_in_between_neither_stops_an_undo_nor_is_lost(server):
    table = TableClient(server, FOUR[:3], game="toy").start()
    ok(table.move("Ann", "bid 17"))
    before, bobs_prompt = table.view("Ann"), table.view("Bob")["prompt"]
    ok(table.post("moves", table.tokens["Bob"], move="ink red"))
    server.restart()
    assert table.view("Ann") == before
    ok(undo(table, "Ann"))
    bob = table.view("Bob")
    assert (table.view("Ann")["view"]["bid"], bob["view"]["ink"]) == (0, "red")
    assert (bob["prompt"], bob["log"][-1]["text"]) == (bobs_prompt, "Ann takes a move back.")


def test_undos_run_out_for_one_player_even_across_a_restart(server):
    table = TableClient(server, FOUR[:3], game="toy").start()
    for _ in range(MAX_UNDOS):
        ok(table.move("Ann", "bid 17"))
        ok(undo(table, "Ann"))
    server.restart()
    ok(table.move("Ann", "bid 17"))
    assert not table.view("Ann")["can_undo"]
    assert refusal(undo(table, "Ann"))[1].startswith("You have taken back 30 moves")
    ok(table.move("Bob", "bid 3"))
    ok(undo(table, "Bob"))


def test_secret_settings_run_out_for_one_player(server, monkeypatch):
    monkeypatch.setattr(moves, "MAX_EXTRAS", 3)
    table = TableClient(server, FOUR[:3], game="toy").start()
    answers = [table.post("moves", table.tokens["Ann"], move="ink red") for _ in range(4)]
    assert [answer.status_code for answer in answers] == [200, 200, 200, 409]
    ok(table.post("moves", table.tokens["Bob"], move="ink red"))
    ok(table.move("Ann", "bid 17"))


def test_anothers_sealed_move_in_between_stops_an_undo(server):
    table = TableClient(server, FOUR[:3], game="toy").start()
    ok(table.move("Ann", "bid 17"))
    ok(table.move("Bob", "bid 3"))
    assert refusal(undo(table, "Ann"))[1].startswith("The last move was Bob's.")
    assert table.view("Bob")["view"]["bid"] == 3


def test_an_undo_and_a_rivals_move_at_the_same_moment_lose_nothing(server):
    table = TableClient(server, FOUR[:2], game="toy", players=2).start()
    for bid in range(10, 16):
        before, prompt = table.view("Ann")["view"]["bid"], table.view("Bob")["prompt"]
        ok(table.move("Ann", f"bid {bid}"))
        with ThreadPoolExecutor(2) as pool:
            undone = pool.submit(undo, table, "Ann")
            ok(table.post("moves", table.tokens["Bob"], prompt=prompt, move=f"bid {bid}"))
        anns = {200: before, 409: bid}[undone.result().status_code]
        assert [table.view(name)["view"]["bid"] for name in table.tokens] == [anns, bid]


def test_going_back_past_a_roll_rerolls_nothing_and_reuses_no_prompt(server):
    table = TableClient(server, FOUR, game="toy", players=4).start()
    live = table.live()
    line = table_line(live.match, "Back to the start.", "rewound", None)
    winners, prompts = set(), []

    async def go_back():
        start, _ = await history.match_at(pending := PendingChange(live), 0)
        pending.add(start, range(4), back_to=0, outcomes=[], log=[line])
        await pending.commit()

    for _ in range(5):
        prompts.append(table.view("Ann")["prompt"])
        for name in FOUR:
            table.move(name, "lock")
        winners.add(*table.view()["waiting"])
        server.http.portal.call(live.locked, go_back)
    assert (len(winners), prompts) == (1, sorted(set(prompts)))
