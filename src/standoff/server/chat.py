"""Table talk. Spectators only read it: they have no name to answer for, or to be removed by."""

import math
import time
import unicodedata

from standoff.engine.errors import SetupError
from standoff.engine.words import counted
from standoff.server.callers import Caller
from standoff.server.errors import TooFastError
from standoff.server.table import Table, one_at_a_time

LONGEST_LINE = 300
BURST, BURST_SECONDS = 5, 10

# Our own.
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

# These would turn the text around them backwards.
_OVERRIDES = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


@one_at_a_time
async def say(table: Table, caller: Caller, text: str) -> None:
    if caller.token_hash is None:
        raise caller.refused("Only players and the host can chat. You can still read it.")
    line, now = _cleaned(text), time.time()
    own = [said.at for said in table.chat if said.name is not None and said.place == caller.place]
    if len(own) >= BURST and 0 < (wait := own[-BURST] + BURST_SECONDS - now) <= BURST_SECONDS:
        seconds = math.ceil(wait)
        raise TooFastError(
            f"That is {BURST} lines in {BURST_SECONDS} seconds. "
            f"You can chat again in {counted(seconds, 'second')}.",
            seconds,
        )
    name = "Host" if caller.person is None else caller.person.name
    await table.commit(chat=table.chat_row(line, name, caller.place))


def _cleaned(text: str) -> str:
    kept = (
        " " if unicodedata.category(char) in ("Cc", "Cs") else char
        for char in unicodedata.normalize("NFC", text)
        if unicodedata.bidirectional(char) not in _OVERRIDES
    )
    line = " ".join("".join(kept).split())
    if not any(unicodedata.category(char)[0] in "LNPS" for char in line):
        raise SetupError("Type something to say first.")
    if len(line) > LONGEST_LINE:
        raise SetupError(
            f"A chat line can have {LONGEST_LINE} characters at most, not {len(line)}."
        )
    return line
