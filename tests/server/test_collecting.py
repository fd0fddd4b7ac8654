import subprocess
import sys

# In a process of its own, since it sets the collector for good.
SCRIPT = """
import gc, sys, weakref
from standoff.server import collecting
from standoff.server.collecting import STEPS_A_WEIGHING, Collector

class Ring:
    def __init__(self):
        self.me = self

def steps():
    for _ in range(STEPS_A_WEIGHING):
        collector.step()

collector = Collector()
young, kept = weakref.ref(Ring()), Ring()
old = weakref.ref(kept)
collector.step()
assert young() is None
del kept
steps()
assert old() is not None, "a full collection, although memory has not grown"
ballast = [[] for _ in range(sys.getallocatedblocks() // 2)]
collecting.BUSY_SECONDS = -1
steps()
assert old() is not None, "a full collection, although the server is busy"
collecting.BUSY_SECONDS = 3600
steps()
assert old() is None
"""


def test_young_cycles_go_at_once_and_old_ones_when_memory_has_grown():
    done = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
