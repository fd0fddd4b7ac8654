"""A table's chat. Spectators only read it, since they cannot be identified or removed."""

import math
import unicodedata

from standoff.engine.errors import SetupError
from standoff.engine.wording import pluralize
from standoff.tables.callers import Caller
from standoff.tables.errors import RateLimitError
from standoff.tables.limits import Limits
from standoff.tables.table import Table, with_table_lock

WINDOW_SECONDS = 10

# Written for Standoff, and not taken from any game.
TAUNTS = (
    "Howdy!",
    "Nice shot.",
    "Is that all you've got?",
    "I'm on your side. Honest.",
    "You'll regret that.",
    "Mercy!",
    "Any day now, partner.",
    "Good game.",
)

# Bidirectional controls, which would reverse the text around them.
_BIDI_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


@with_table_lock
async def say(table: Table, caller: Caller, text: str, limits: Limits) -> None:
    if caller.token_hash is None:
        raise caller.refused("Only players and the host can chat. You can still read it.")
    line, now = _cleaned(text, limits.chat_length), table.store.clock()
    own = [said.at for said in table.chat if said.name is not None and said.place == caller.place]
    recent = [at for at in own if 0 <= now - at < WINDOW_SECONDS]
    if len(recent) >= limits.chat_lines:
        most = int(limits.chat_lines)
        seconds = math.ceil(recent[-most] + WINDOW_SECONDS - now)
        raise RateLimitError(
            f"That is {pluralize(most, 'line')} in {WINDOW_SECONDS} seconds. "
            f"You can chat again in {pluralize(seconds, 'second')}.",
            seconds,
        )
    name = "Host" if caller.person is None else caller.person.name
    await table.commit(chat=table.chat_row(line, name, caller.place))


def _cleaned(text: str, longest: float) -> str:
    # Normalising is slow on long text, and cannot shorten it this much.
    if len(text) > 10 * longest:
        raise _too_long(text, longest)
    kept = (
        " " if unicodedata.category(char) in ("Cc", "Cs") else char
        for char in unicodedata.normalize("NFC", text)
        if unicodedata.bidirectional(char) not in _BIDI_CONTROLS
    )
    line = " ".join("".join(kept).split())
    if not any(unicodedata.category(char)[0] in "LNPS" for char in line):
        raise SetupError("Type something to say first.")
    if len(line) > longest:
        raise _too_long(line, longest)
    return line


def _too_long(line: str, longest: float) -> SetupError:
    return SetupError(f"A chat line can have {longest} characters at most, not {len(line)}.")
