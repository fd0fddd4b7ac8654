import pytest

from standoff import SetupError
from standoff.cli.files import read_text

SAMPLES = [("Привет", "cp1251"), ("Cléo", "cp1252"), ("Łukasz", "cp1250"), ("太郎", "shift_jis")]


@pytest.mark.parametrize(("name", "encoding"), SAMPLES)
def test_a_code_page_is_never_guessed_and_can_be_named(tmp_path, monkeypatch, name, encoding):
    (path := tmp_path / "post.txt").write_text(f"Draw\nShoot {name}\n", encoding, newline="\r\n")
    with pytest.raises(SetupError, match=r"another encoding \(line 2\)\. .*STANDOFF_ENCODING"):
        read_text(path)
    monkeypatch.setenv("STANDOFF_ENCODING", encoding)
    assert read_text(path) == f"Draw\nShoot {name}\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_byte_order_mark_names_the_encoding(tmp_path, monkeypatch, encoding):
    monkeypatch.setenv("STANDOFF_ENCODING", "cp1252")
    (path := tmp_path / "post.txt").write_text("\ufeff" + "Привет 🤠", encoding)
    assert read_text(path) == "Привет 🤠"


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32"])
def test_wide_text_that_no_mark_names_is_refused(tmp_path, encoding):
    (path := tmp_path / "post.txt").write_text("Shoot Bob", encoding)
    with pytest.raises(SetupError, match="another encoding"):
        read_text(path)


def test_an_unknown_encoding_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("STANDOFF_ENCODING", "klingon")
    (path := tmp_path / "post.txt").write_text("Shoot Bob")
    with pytest.raises(SetupError, match='no encoding: "klingon"'):
        read_text(path)
