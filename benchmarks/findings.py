"""Runs every command in docs/findings.md, or only those that hold the given words."""

import shlex
import subprocess
import sys
import time
from pathlib import Path

PAGE = Path(__file__).parents[1] / "docs" / "findings.md"


def main() -> None:
    for line in PAGE.read_text(encoding="utf-8").splitlines():
        if line.startswith("standoff ") and all(word in line for word in sys.argv[1:]):
            print(f"\n$ {line}", flush=True)
            began = time.perf_counter()
            subprocess.run([sys.executable, "-m", *shlex.split(line)], check=True)
            print(f"({time.perf_counter() - began:.0f} s)", flush=True)


if __name__ == "__main__":
    main()
