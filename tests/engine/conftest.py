"""Which of the contract suite's cases on the built-in games are left to `make test-all`."""

SWEEPS = {
    "test_every_house_rule_changes_some_game",
    "test_each_house_rule_can_be_encoded_at_its_bounds",
}


def pytest_itemcollected(item):
    """The quick tier plays each game's default table, and looks for leaks at every preset."""
    game = getattr(item.cls, "game", None)
    if not isinstance(game, str):
        return
    table = item.callspec.params.get("table") if hasattr(item, "callspec") else None
    if table is None:
        is_slow = item.originalname in SWEEPS and game != "shotgun"
    elif item.originalname == "test_nothing_leaks_to_a_viewer":
        is_slow = False
    else:
        is_slow = table.preset != next(iter(table.game.setup.presets))
    if is_slow:
        item.add_marker("slow")
