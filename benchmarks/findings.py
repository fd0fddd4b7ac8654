"""Runs the lab commands under Findings in docs/benchmarks.md, or those with the given words."""

import shlex
import subprocess
import sys
import time
from pathlib import Path

PAGE = Path(__file__).parents[1] / "docs" / "benchmarks.md"


def main() -> None:
    for line in PAGE.read_text(encoding="utf-8").splitlines():
        if line.startswith("standoff ") and all(word in line for word in sys.argv[1:]):
            print(f"\n$ {line}", flush=True)
            began = time.perf_counter()
            subprocess.run([sys.executable, "-m", *shlex.split(line)], check=True)
            print(f"({time.perf_counter() - began:.0f} s)", flush=True)


if __name__ == "__main__":
    main()
