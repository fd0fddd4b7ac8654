"""The contract suite, on random packs. The seed is fixed, and PACKS=200 tries more of them."""

import os
from random import Random

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from standoff.bots import find_bot
from standoff.registry import GAMES
from standoff.testing import GameContract, secrecy
from standoff.testing.environment import check_actions, environment
from standoff.testing.playing import decisions
from standoff.testing.suite import Table, disguised
from tests.engine.tables import secrets_of
from tests.envs.episodes import UNBOUNDED
from tests.packs.random_packs import WITH_PACKS, is_accepted, packs

CAP = 120


def check_bots(table):
    """As in the contract, but a game with these cards need not end."""
    match, rng = table.new_match(3), Random(3)
    for number, (seat, _) in enumerate(decisions(match, 3, find_bot("heuristic")(table.game, 3))):
        twin = disguised(table.secrets, match, seat, rng)
        assert secrecy.bots_moves(match, seat) == secrecy.bots_moves(twin, seat)
        if number % 40 == 5:
            secrecy.check_beliefs(match, seat, rng)
            secrecy.check_evaluation(match)
            secrecy.check_search(match, twin, seat)


@pytest.mark.parametrize(
    "count", [2, pytest.param(int(os.environ.get("PACKS", 12)), marks=pytest.mark.slow)]
)
@pytest.mark.parametrize("game_id", WITH_PACKS)
def test_the_contract_holds_for_any_pack(game_id, count):
    game, contract = GAMES[game_id], GameContract()
    contract.shared_attributes = getattr(secrets_of(game), "SHARED", ())

    @settings(
        max_examples=count,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(packs(game), st.sampled_from(list(game.setup.presets)), st.integers(0, 99))
    def check(pack, preset, seed):
        assert is_accepted(game, pack)
        rules = {"pack": pack, "cap": CAP}
        table = Table(game, secrets_of(game), game.setup.default_players, preset, rules)
        assert all(face.help and face.icon for face in game.setup.faces(table.new_match(0).rules))
        contract.test_the_deal_leaks_nothing(table)
        contract.test_nothing_leaks_to_a_viewer(table, seed)
        contract.test_an_imagined_match_looks_the_same_to_its_viewer(table)
        contract.test_the_rules_hold_at_every_decision(table)
        check_bots(table)
        check_actions(environment(table), 1, CAP, UNBOUNDED)

    check()
