import pytest

from standoff.engine.wording import format_duration


@pytest.mark.parametrize(
    ("seconds", "text"),
    [
        (1, "1 second"),
        (119, "119 seconds"),
        (120, "2 minutes"),
        (121, "about 2 minutes"),
        (3600, "60 minutes"),
        (7200, "2 hours"),
        (3 * 86400 - 1, "about 3 days"),
    ],
)
def test_a_span_says_when_it_is_rounded(seconds, text):
    assert format_duration(seconds) == text
