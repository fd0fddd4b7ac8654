import tomllib
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from standoff import SetupError
from standoff.engine.toml_text import parse_toml


@pytest.mark.parametrize(
    "text",
    [
        "life\u00a0=\u00a03\n\u00a0\u00a0name = 'a\u00a0b'",
        "```toml\nlife = 3\nname = 'a\u00a0b'\n```\n",
        "\ufeff~~~\r\nlife = 3\u200b\rname\u202f= 'a\u00a0b'\r\n~~~",
    ],
)
def test_what_a_web_page_adds_is_taken_off_outside_strings(text):
    assert parse_toml(text, "It") == {"life": 3, "name": "a\u00a0b"}


def test_true_and_false_are_read_in_any_case():
    assert parse_toml("a = True\nTrue=FALSE\nc = '= True'", "It") == {
        "a": True,
        "True": False,
        "c": "= True",
    }


def test_curly_quotation_marks_are_named():
    with pytest.raises(SetupError, match="line 2 has a curly quotation mark"):
        parse_toml("life = 3\nhands = \u201chidden\u201d", "It")


@pytest.mark.parametrize("part", [".a", ' . "a"', ".'.'", '."\\""', "\t.\t1"])
@pytest.mark.parametrize("form", ["{}=1", "[{}]", "[[{}]]", "x={{{}=1}}", 'x="""\n""""\n{}=1'])
def test_a_long_dotted_key_is_refused_in_little_memory(form, part):
    text = form.format("a" + part * (29_000 // len(part)))
    tracemalloc.start()
    try:
        with pytest.raises(SetupError, match="more than 8 dotted parts"):
            parse_toml(text, "It")
        assert tracemalloc.get_traced_memory()[1] < 5_000_000
    finally:
        tracemalloc.stop()


PIECES = [
    "a",
    ".",
    "a.b.c.d.e.f.g.h.i.j",
    '"',
    "'",
    "\\",
    "\n",
    "#",
    "```",
    "\u00a0",
    "\u201c",
    " ",
]


@given(
    st.sampled_from(['"', "'", '"""', "'''"]),
    st.lists(st.sampled_from(PIECES), max_size=6).map("".join),
)
def test_valid_toml_reads_as_it_always_did(quote, inside):
    text = f"x = {quote}{inside}{quote} # {inside.replace(chr(10), '')}\ny.z = 1.5"
    try:
        expected = tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return
    assert parse_toml(text, "It") == expected
