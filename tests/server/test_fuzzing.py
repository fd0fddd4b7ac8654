"""Schemathesis, on our own OpenAPI document: no request gets a 5xx.

Each route is called at a real table with a token that it accepts. FUZZ_EXAMPLES=100 makes it a
long, random run, with that many requests to each route.
"""

import json
import os
from collections import Counter
from urllib.parse import quote, urlencode

import msgspec
import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.core import NotSet

from standoff.engine.house_rules import flattened
from standoff.registry import GAMES
from standoff.tables.limits import read_limits
from tests.forum.threads import OPENING
from tests.server.test_access import ROWS
from tests.support import stages
from tests.support.moderating import DUEL, ROLES
from tests.support.serving import bearer, ok

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "0"))
ON_ONE_STAGE = 50
MODES = schemathesis.GenerationMode.POSITIVE, schemathesis.GenerationMode.NEGATIVE

NAMES = ["Ada", "Bram", "Dot", "Ann", "Zoe", "2"]
BOTS = ["easy", "hard", "random", "search:1", "search:0", "search:" + "9" * 30, "search:²"]
# Chance alone would never name a game or a player, and so would reach nothing behind that check.
WORDS = {
    "game": list(GAMES),
    "preset": sorted({preset for game in GAMES.values() for preset in game.setup.presets}),
    "move": ["end turn", "shoot Bob", "play Stagecoach", "shoot 99999999999999999999"],
    "text": [DUEL, OPENING, OPENING.partition("Deck:")[2], "never dodge"],
    "opening": [OPENING, stages.ARMED],
    "roster": [OPENING],
    "roles": [ROLES],
    "bot": BOTS,
    "check": BOTS,
    **dict.fromkeys(("name", "author", "player", "to", "turn", "nickname", "moderator"), NAMES),
}
# What trips databases, encoders and readers of numbers.
ODD_TEXT = ["\0", "\ud800", "\U0010ffff", "²", "٣", "9" * 250, "\n", "%s{0}"]
ODD_NUMBERS = [-1, 0, 1, 2, 5, 2**31 - 1, 2**31, 2**53, 2**63, -(2**63) - 1, 10**400]
ODD = [*ODD_TEXT, *ODD_NUMBERS, None, True, 0.5, float("nan"), float("inf"), [], {}, [[]], [None]]


@st.composite
def seasoned(draw, key, value):
    """The value as it was generated, or a real one, or a real one that is slightly wrong."""
    choices = [st.just(value)]
    if key in WORDS:
        choices.insert(0, st.sampled_from(WORDS[key]))
    if isinstance(value, int) and not isinstance(value, bool):
        choices.append(st.sampled_from(ODD_NUMBERS))
    value = draw(st.one_of(choices))
    if isinstance(value, str) and draw(st.integers(0, 3)) == 3:
        at = draw(st.integers(0, len(value)))
        value = value[:at] + draw(st.sampled_from(ODD_TEXT)) + value[at:]
    return value


@st.composite
def bodies(draw, generated, good, fields):
    """Half are as generated. The others are a good body, with a few of their fields."""
    if not isinstance(generated, dict) or draw(st.booleans()):
        return generated
    body = dict(good)
    if "game" in fields:
        body["game"] = draw(st.sampled_from(WORDS["game"]))
    for key in draw(st.lists(st.sampled_from(fields), max_size=3)) if fields else ():
        body[key] = draw(seasoned(key, generated.get(key, body.get(key, 1))))
        if key in ("rules", "vary") and isinstance(name := body.get("game"), str) and name in GAMES:
            rules = GAMES[name].house_rules(GAMES[name].setup.default_players)
            rule = draw(st.sampled_from(sorted(flattened(msgspec.to_builtins(rules)))))
            odd = st.sampled_from(ODD)
            body[key] = {rule: draw(odd if key == "rules" else st.lists(odd, max_size=3))}
    return body


# PostgreSQL refuses more than SQLite does, so a short run uses it alone.
@pytest.mark.parametrize("db", ["postgresql", *(["sqlite"] if EXAMPLES else [])], indirect=True)
@pytest.mark.slow
def test_no_request_gets_a_server_error(either_server, monkeypatch):
    server = either_server
    stages.without_workers(monkeypatch)
    server.restart(bot_delay=3600, limits=read_limits(["off"]))
    document = ok(server.http.get("/openapi.json"))
    schema, statuses = schemathesis.openapi.from_dict(document), Counter()
    served = {}
    for path, good, set_up, wanted in ROWS:
        if path in document["paths"] and 200 in wanted:
            served.setdefault((path, "GET" if good is None else "POST"), (good, set_up, wanted))
    for (path, method), (good, set_up, wanted) in served.items():
        # Requests use a stage up: they start its game, or void its tokens.
        for _ in range(max(1, EXAMPLES // ON_ONE_STAGE)):
            stage = set_up(server)
            token = stage.own if wanted[3] == 200 else stage.host
            fuzz(server, schema[path][method], stage, token, good, statuses)
    print(sorted(statuses.items()))
    assert len(served) == sum(map(len, document["paths"].values()))
    assert statuses[200] > len(served) and statuses[422] > 0


def fuzz(server, operation, stage, token, good, statuses):
    cases = st.one_of([operation.as_strategy(generation_mode=mode) for mode in MODES])
    described = json.dumps(operation.definition.raw.get("requestBody"))
    models = operation.schema.raw_schema["components"]["schemas"]
    fields = [
        key for name in models if f'/{name}"' in described for key in models[name]["properties"]
    ]

    @settings(
        max_examples=ON_ONE_STAGE if EXAMPLES else 4,
        derandomize=not EXAMPLES,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(cases, st.data())
    def call(case, data):
        names = dict(stage.names)
        if case.path_parameters and data.draw(st.integers(0, 4)) == 4:
            key = data.draw(st.sampled_from(sorted(case.path_parameters)))
            odd = data.draw(seasoned(key, case.path_parameters[key]))
            names[key] = quote(str(odd), safe="", errors="surrogatepass")
        query = {key: data.draw(seasoned(key, value)) for key, value in (case.query or {}).items()}
        body = data.draw(bodies(case.body, good, fields))
        if not isinstance(body, bytes):
            body = b"" if isinstance(body, NotSet) else json.dumps(body, default=repr)
        url = f"{operation.path.format(**names)}?{urlencode(query, errors='surrogatepass')}"
        headers = {"Content-Type": "application/json", **bearer(token)}
        answer = server.http.request(case.method, url, content=body, headers=headers)
        statuses[answer.status_code] += 1
        assert answer.status_code < 500, (url, body, answer.text)

    call()
