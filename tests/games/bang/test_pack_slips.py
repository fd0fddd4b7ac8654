import pytest

import standoff


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ('tags = "mis"', "did you mean miss"),
        ('stays = "self"\nslot = "guns"', "did you mean gun,"),
        ('tags = "miss"\ncost = 2', "never to answer"),
    ],
)
def test_a_card_that_would_quietly_do_something_else_is_refused(keys, message):
    pack = f'extends = "standard"\n[cards.Zigzag]\ncopies = 2\n{keys}'
    with pytest.raises(standoff.SetupError, match=message):
        standoff.new_match("bang", rules={"pack": pack})
