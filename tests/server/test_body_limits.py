import asyncio
import json
import unicodedata

import httpx
import pytest

from standoff.tables.limits import Limits
from tests.support.moderating import DeskClient
from tests.support.serving import TableClient, ok, refusal

JSON = {"Content-Type": "application/json"}


@pytest.mark.parametrize("opener", ["[", '{"a":'])
@pytest.mark.parametrize("depth", [15, 900, 40_000])
def test_deep_json_is_refused_unparsed(server, opener, depth):
    deep = opener * depth + "1" + ("]" if opener == "[" else "}") * depth
    body = f'{{"game": "bang", "name": "\\\\", "turn": "\\"]]]", "rules": {{"cap": {deep}}}}}'
    assert refusal(server.http.post("/api/tables", content=body, headers=JSON)) == (
        422,
        "A request's JSON can be nested 16 deep at most.",
    )
    wide = server.http.post("/api/tables", content=body.encode("utf-16")[:9999], headers=JSON)
    assert "UTF-8" in refusal(wide)[1]


def test_brackets_in_text_are_not_nesting(server):
    table = TableClient(server)
    ok(table.post("chat", table.host, text='\\"' + "[{" * 100))


def test_a_body_is_bounded_whether_or_not_it_declares_its_size(server):
    server.restart(limits=Limits(body_bytes=2048, paste_bytes=4096))
    for path, size in ("/api/tables", 2), ("/api/desks/roster", 4):
        body = b" " * (size * 1024 + 1)
        for content in body, iter([body]):
            answer = server.http.post(path, content=content, headers=JSON)
            assert refusal(answer) == (413, f"A request can be {size} kB at most.")
        assert server.http.post(path, content=b'"' + body[3:] + b'"').status_code == 422


def test_no_long_run_of_accents_is_sorted_whole(server, monkeypatch):
    """That takes the square of its length, and no other table could move meanwhile."""
    desk, lengths, normalize = DeskClient.adopted(server), [], unicodedata.normalize
    accents = "a" + "\u0315\u0300" * 3000  # a longer text is read in another process

    def measured(form, text):
        lengths.append(text.count("\u0315"))
        return normalize(form, text)

    monkeypatch.setattr(unicodedata, "normalize", measured)
    desk.read("Ada", accents)
    desk.read("Ada", accents.replace("\u0315", "\u0315\u200b"))
    assert desk.post("chat", desk.host, text=accents).status_code == 422
    assert (
        server.http.post("/api/tables", json={"game": "shotgun", "name": accents}).status_code
        == 422
    )
    assert server.http.get(f"/api/codes/{accents}").status_code == 404
    assert 0 < max(lengths) < 100


def test_a_paste_has_its_room_for_text_only(server):
    body = json.dumps({str(number): 0 for number in range(100_000)})
    assert server.http.post("/api/desks", content=body, headers=JSON).status_code == 413


def test_a_slow_body_is_given_up_on_and_few_may_wait(server):
    server.restart(limits=Limits(body_seconds=1, uploads=2))

    async def never_ending():
        yield b"{"
        await asyncio.Event().wait()

    async def send():
        transport = httpx.ASGITransport(server.http.app)
        async with httpx.AsyncClient(transport=transport, base_url="http://standoff") as http:
            slow = [http.post("/api/tables", content=never_ending()) for _ in range(3)]
            return [*await asyncio.gather(*slow), await http.post("/api/tables", json={})]

    answers = server.http.portal.call(send)
    assert [answer.status_code for answer in answers] == [408, 408, 429, 422]
    assert refusal(answers[0])[1] == "The request did not arrive within 1 second."
