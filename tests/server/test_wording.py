"""The short cuts from a table to a socket give the same bytes as the long way would."""

import json
import zlib
from itertools import islice

import msgspec
import pytest
from websockets.frames import Frame, Opcode

import standoff
from standoff.registry import GAMES
from standoff.server.connections import _frame
from standoff.storage.snapshots import packed
from standoff.tables.worded import Worded, option
from tests.support.playing import decisions, viewers


@pytest.mark.parametrize("size", [0, 125, 126, 65_535, 65_536])
def test_a_frame_is_what_the_library_would_make(size):
    assert _frame(b"x" * size) == Frame(Opcode.TEXT, b"x" * size).serialize(mask=False)


def shown(worded, match, seat):
    def options(seat):
        return {str(move): move for move in match.options(seat)}

    return json.loads(msgspec.json.encode(worded.showing(match, seat, options)))


@pytest.mark.parametrize("game", GAMES.values(), ids=lambda game: game.id)
def test_what_is_kept_or_shared_is_what_each_viewer_would_get_afresh(game):
    match, worded = standoff.new_match(game.id, seed=2), Worded()
    for _ in islice(decisions(match), 120):
        worded.forget_game()
        for seat in viewers(match):
            view = match.view(seat)
            afresh = {
                "view": view,
                "aids": game.board.aids and game.board.aids(view),
                "options": [option(move, match.names) for move in match.options(seat)],
                "blanks": match.blanks(seat),
                "extras": []
                if seat is None
                else [option(m, match.names) for m in match.extras(seat)],
            }
            assert shown(worded, match, seat) == json.loads(msgspec.json.encode(afresh))


def test_a_packed_match_needs_only_zlib_to_open():
    match = standoff.new_match("gunfight", seed=1)
    assert zlib.decompress(packed(match)).decode() == match.save()
