import json
import logging
import random
import re
import sys
import threading

from standoff.server.logs import RepeatFilter, SafeFormatter
from tests.support.moderating import DUEL, ROLES, DeskClient
from tests.support.serving import Server, TableClient, bearer, ok, patched, wait_for
from tests.tables.desk.test_webhook import SECRET, Mock, hooked

PASSWORD = "open-sesame"
FAULTY = """
from standoff.tables import hints
hints.quick_hint = lambda match, seat: {}[match.options(seat)[0].__repr__() + "a-secret-card"]
"""
STAMP = r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d"


def test_the_fullest_log_tells_what_happened_and_no_secret(tmp_path, postgres):
    db = postgres.new_database().replace("standoff@", "standoff:db-password@")
    with Mock() as hook:
        threading.Thread(target=hook.serve_forever, args=[0.01], daemon=True).start()
        hook.script.append((500, {}, b""))
        flags = ["--log-level", "debug", "--webhook", hook.url, "--password", PASSWORD]
        with Server(tmp_path, command=patched(FAULTY), db=db, flags=flags) as server:
            wish = {"game": "shotgun", "players": 2, "rules": {"health": 2}, "password": PASSWORD}
            table = TableClient(server, ["Ann", "Bobbie"], **wish).start()
            code = table.view()["table"]["code"]
            ok(server.http.get(f"/api/codes/{code}"))
            name = next(name for name in table.tokens if table.view(name)["options"])
            token, seen = table.tokens[name], table.view(name)
            server.http.get(f"/{token}%0AERROR?token={token}", headers=bearer(token))
            with server.connect(table, name) as live:
                live.send(json.dumps({"prompt": seen["prompt"], "move": "a-secret-move"}))
                ok(table.post("chat", token, text="a-private-word"))
                headers = {**bearer(token), "Connection": "close"}
                assert server.http.get(f"{table.path}/hint", headers=headers).status_code == 500
                table.finish(random.Random(1))
            assert 429 in [table.post("chat", token, text="hi").status_code for _ in range(30)]
            desk = hooked(DeskClient.adopted(server, password=PASSWORD))
            desk.paste("Ada", DUEL)
            wait_for(hook.text, 60)
            key = table.view()["table"]["key"]
            assert server.stop() == 0
        hook.shutdown()

    log = server.errors()
    secrets = [*table.tokens.values(), table.host, desk.host, code, key, SECRET, PASSWORD]
    secrets += ["db-password", "a-secret", "a-private", "Bobbie", "Steal", *ROLES.values()]
    assert [one for one in secrets if one in log + server.greeting] == []
    for line in [
        r"INFO Standoff \S+ \(\w+\) started at http://\S+, on postgresql://127\S+\.",
        rf"INFO Table {table.id} is made, for shotgun\.",
        rf"INFO Table {table.id}, for shotgun, is now playing\.",
        rf"INFO Table {table.id}, for shotgun, is now over\.",
        r"DEBUG 127.0.0.1 GET /api/codes/\S+ 200 in \S+ ms",
        r"WARNING The webhook failed .*",
        r"ERROR .*(\n  \| .*)+\n  \| KeyError",
        r"INFO Stopped\.",
    ]:
        assert re.search(f"^{STAMP} {line}$", log, re.M), line
    assert log.count("127.0.0.1 went past a limit: That is 5 lines in 10 seconds.") == 5


def record(text, *args, line=1, level=logging.WARNING, at=0, error=None, name="standoff"):
    made = logging.LogRecord(name, level, "file.py", line, text, args, error)
    made.created = at
    return made


def test_users_text_cannot_forge_a_line_or_steer_a_terminal():
    said = SafeFormatter().format(
        record("Hello, %s.", "Zoë\n2030-01-01 ERROR x\r\x1b[2J\u2028\ud800")
    )
    first, second = said.splitlines()
    assert first.endswith(" WARNING Hello, Zoë")
    assert second == r"  | 2030-01-01 ERROR x\r\x1b[2J\u2028\ud800."


def test_a_traceback_has_every_cause_and_none_of_their_words():
    card = "Missed"
    try:
        try:
            raise OSError(28, "No space left on device", card)
        except OSError as error:
            raise ExceptionGroup(card, [KeyError(card)]) from error
    except ExceptionGroup:
        text = "Task exception was never retrieved\nfuture: <Task exception=KeyError('Missed')>"
        said = SafeFormatter().format(record(text, error=sys.exc_info(), name="asyncio"))
    assert card not in said
    for part in "never retrieved", "OSError: No space left", "| KeyError", "test_logs.py":
        assert part in said


def test_a_flood_is_held_back_and_counted_and_hides_nothing_else():
    repeats = RepeatFilter()
    assert sum(repeats.filter(record("Again.", at=second / 2)) for second in range(100)) == 5
    assert repeats.filter(record("Something else.", line=2, at=55))
    assert all(repeats.filter(record("News.", level=logging.INFO, at=55)) for _ in range(9))
    assert repeats.filter(later := record("Again.", at=61))
    assert SafeFormatter().format(later).endswith("Again. (95 more like this were left out.)")
