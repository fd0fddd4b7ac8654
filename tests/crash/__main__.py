"""The whole crash test: python -m tests.crash"""

import argparse
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from tests.crash.killing import crash
from tests.support.postgres import Cluster

parser = argparse.ArgumentParser(prog="python -m tests.crash", description=__doc__)
parser.add_argument("--kills", type=int, default=200)
parser.add_argument("--postgresql", action="store_true", help="on a cluster of its own")
wanted = parser.parse_args()

with ExitStack() as stack:
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="standoff-crash-")))
    db = stack.enter_context(Cluster()).new_database() if wanted.postgresql else None
    counts = crash(
        folder, wanted.kills, db, lambda done: print(done, end=" ", file=sys.stderr, flush=True)
    )
print("\nNothing was lost.")
for what, count in sorted(counts.items()):
    print(f"{count:>9,}  {what}")
