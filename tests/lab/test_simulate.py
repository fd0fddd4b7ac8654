from msgspec.structs import replace

from standoff.lab.simulate import Plan, simulate

PLAN = Plan(game="bang", players=4, games=40, bots=("heuristic", "random"), seed=5)


def test_a_row_counts_each_seat_that_it_occupied():
    wins = simulate(PLAN).wins
    assert {row.name: row.games for row in wins["bot"]} == {"heuristic": 40, "random": 120}
    assert {row.name: row.games for row in wins["role"]} == {
        "Outlaw": 80,
        "Renegade": 40,
        "Sheriff": 40,
    }
    assert [row.name for row in wins["seat"]] == ["0", "1", "2", "3"]
    assert len({sum(row.wins for row in rows) for rows in wins.values()}) == 1
    assert all(row.low <= row.rate <= row.high for rows in wins.values() for row in rows)


def test_a_seed_gives_one_report_for_any_number_of_workers():
    alone, shared = (replace(simulate(PLAN, workers), seconds=0) for workers in (1, 3))
    assert alone == shared
    assert alone.decisions != simulate(replace(PLAN, seed=6)).decisions


def test_games_that_hit_the_cap_are_unfinished_and_won_by_nobody():
    report = simulate(replace(PLAN, rules={"cap": 9}))
    assert (report.unfinished, report.draws, report.decisions) == (40, 0, 360)
    assert {row.wins for row in report.wins["seat"]} == {0}
