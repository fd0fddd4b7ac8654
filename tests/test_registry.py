"""Finding games, and leaving out broken plug-ins."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from textwrap import dedent

import pytest

import standoff
from standoff import registry
from tests.support.plug_ins import add_to_path, write_metadata

BUILT_IN = list(registry.GAMES)
VARIANT = """
from dataclasses import replace
from pathlib import Path
from standoff.registry import find_game
GAME = replace(find_game("shotgun"), id="extra")
"""


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Installs a module as a plug-in, for a new registry and for new processes."""
    monkeypatch.syspath_prepend(tmp_path)
    add_to_path(monkeypatch, tmp_path)
    monkeypatch.setattr(registry, "GAMES", registry.Registry())
    modules = []

    def write(source, name="extra", package="box"):
        (tmp_path / f"{package}.py").write_text(source)
        write_metadata(tmp_path, package, {name: f"{package}:GAME"})
        modules.append(package)

    yield write
    for module in modules:
        sys.modules.pop(module, None)


def changed(fields):
    return f"{VARIANT}\nGAME = replace(GAME, {fields})"


def python(source, tmp_path):
    (tmp_path / "script.py").write_text(dedent(source))
    done = subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done


def test_a_sound_plug_in_plays_and_its_printing_stays_off_standard_output(install, caplog, capsys):
    install(f"{VARIANT}\nprint('Howdy')")
    assert set(registry.GAMES) == {*BUILT_IN, "extra"}
    assert standoff.load_match(standoff.new_match("extra").save()).game.id == "extra"
    assert (caplog.messages, capsys.readouterr()) == ([], ("", "Howdy\n"))


BROKEN = {
    "No module named 'nowhere'": "import nowhere",
    "SyntaxError: ": "def (",
    "SystemExit: 3": "raise SystemExit(3)",
    "ValueError: two lines": "raise ValueError('two\\nlines')",
    "has no attribute 'GAME'": "",
    "box:GAME is a dict, not a Game": "GAME = {}",
    "its id is 'bang', which is not": changed("id='bang'"),
    "its folder has no rules.md": changed("folder=Path(__file__).parent"),
    "its folder has no board": changed("folder=Path(__file__).parent")
    + "\n(GAME.folder / 'rules.md').touch()\n(GAME.folder / 'board').mkdir(exist_ok=True)",
    "its order is not": changed("about=replace(GAME.about, order='last')"),
    "shotgun takes": changed(
        "setup=replace(GAME.setup, check_rules=lambda rules, players: "
        "find_game('shotgun').house_rules(99))"
    ),
    "TypeError: ": changed("board=replace(GAME.board, glossary=object())"),
    "its encoding, box:Lost, cannot be imported": changed("encoding='box:Lost'"),
    "its encoding, box:Path, is not a subclass of Encoding": changed("encoding='box:Path'"),
    "its forum, not a name, cannot be imported": changed("forum='not a name'"),
    "its forum, box:GAME, is not a Dialect": changed("forum='box:GAME'"),
    "its roster, box:Lost, cannot be imported": changed(
        "roster=replace(find_game('bang').roster, rosters='box:Lost')"
    ),
}


@pytest.mark.parametrize("cause", BROKEN)
def test_a_broken_plug_in_is_named_once_and_the_rest_still_run(install, caplog, cause):
    install(BROKEN[cause])
    assert list(registry.GAMES) == BUILT_IN
    with pytest.raises(standoff.SetupError) as refusal:
        standoff.new_match("extra")
    assert len(registry.GAMES) == len(BUILT_IN)
    (warning,) = caplog.messages
    assert warning.startswith('The game "extra" from the package box cannot be loaded: ')
    assert cause in warning
    assert str(refusal.value) == warning


@pytest.mark.parametrize("name", ["../up", "Extra", "high-die", "9lives", "extra_v2", "x" * 33])
def test_an_id_must_be_safe_in_a_url_and_a_file_name(install, caplog, name):
    install(changed(f"id={name!r}"), name)
    assert list(registry.GAMES) == BUILT_IN
    (warning,) = caplog.messages
    assert name in warning and "an id is a small letter" in warning


def test_a_built_in_game_wins_a_clash(install, caplog):
    install("raise AssertionError('never imported')", "bang")
    assert registry.find_game("bang").about.title == registry.GAMES["bang"].about.title
    assert list(registry.GAMES) == BUILT_IN
    (warning,) = caplog.messages
    assert warning.endswith("package box cannot be loaded: standoff has a game with that id.")


def test_of_two_plug_ins_with_one_id_the_first_by_package_name_wins(install, caplog):
    install(changed("revision=72"), package="crate")
    install(changed("revision=71"), package="box")
    assert registry.find_game("extra").revision == 71
    (warning,) = caplog.messages
    assert warning.endswith("package crate cannot be loaded: box has a game with that id.")


def test_a_plug_in_may_use_the_sdk_and_list_the_games_while_it_loads(install, caplog):
    install(
        f"import standoff.sdk, standoff.registry\nSEEN = list(standoff.registry.GAMES){VARIANT}"
    )
    assert "extra" in list(registry.GAMES)
    assert (sys.modules["box"].SEEN, caplog.messages) == (BUILT_IN, [])


def test_threads_that_ask_at_once_all_get_the_games_and_one_warns(install, caplog):
    install(VARIANT)
    install("import nowhere", "rotten", "crate")
    with ThreadPoolExecutor(8) as pool:
        found = list(pool.map(lambda _: set(registry.GAMES), range(8)))
    assert found == [{*BUILT_IN, "extra"}] * 8
    assert len(caplog.messages) == 1


@pytest.mark.slow
def test_worker_processes_do_not_repeat_the_warning(install, tmp_path):
    install("", "shotgun")
    script = """
        import asyncio, standoff
        from standoff.workers import Worker

        if __name__ == "__main__":
            standoff.simulate("shotgun", games=100, workers=2)
            worker = Worker(0)
            source = "import standoff; standoff.new_match('shotgun')"
            asyncio.run(worker.call(exec, source, {}, timeout=None))
            worker.stop()
    """
    assert python(script, tmp_path).stderr.count("cannot be loaded") == 1


def test_a_save_of_a_game_that_is_gone_says_so(install):
    install("import nowhere")
    saved = standoff.new_match("shotgun").save().replace('"shotgun"', '"extra"')
    with pytest.raises(standoff.SaveError, match=r"cannot be opened.*No module named 'nowhere'"):
        standoff.load_match(saved)


def test_each_import_loads_only_what_it_needs(install, tmp_path):
    install("raise AssertionError('never imported')")
    script = """
        import sys

        def loaded(prefix):
            names = [name for name in sys.modules if name.startswith(prefix)]
            return {name.removeprefix(prefix).split(".")[0] for name in names}

        import standoff
        assert not loaded("standoff.")
        standoff.new_match("raygun")
        assert loaded("standoff.games.") == {"raygun"}
        import standoff.sdk
        assert not loaded("") & {"numpy", "pettingzoo", "pytest"}
        assert loaded("standoff.games.") == {"raygun"} and "lab" not in loaded("standoff.")
        assert all(getattr(standoff, name) for name in standoff.__all__)
        assert set(standoff.__all__) < set(dir(standoff))
    """
    assert python(script, tmp_path).stderr == ""
