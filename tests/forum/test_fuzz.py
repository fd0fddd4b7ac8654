import pytest

from tests.forum.fuzz import READERS, fuzz


@pytest.mark.parametrize("reader", READERS)
def test_damaged_text_is_read_or_refused(reader):
    fuzz(reader, 100)
