"""Runs one tier of checks: `quick` for `make test`, or `slow`, which `make test-all` adds.

With CI=true, a check that cannot run is a failure.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
BIN = Path(sys.executable).parent
# Long tests stand together, so an idle worker takes some from a busy one.
PYTEST = [BIN / "pytest", "-q", "-rfEs", "-n", "auto", "--maxprocesses", "4", "--dist", "worksteal"]


class Check(NamedTuple):
    name: str
    command: list[str | Path]
    obstacle: str | None = None
    """What to install before it can run."""


def page_tools_missing() -> str | None:
    if shutil.which("npm") is None:
        return "install Node.js 20 or later, from https://nodejs.org"
    installed, wanted = ROOT / "node_modules" / ".package-lock.json", ROOT / "package-lock.json"
    if installed.exists() and installed.stat().st_mtime >= wanted.stat().st_mtime:
        return None
    failed = subprocess.run(["npm", "ci", "--no-audit", "--no-fund"], cwd=ROOT).returncode
    return "`npm ci` failed; see its message above" if failed else None


def compiler_missing() -> str | None:
    headers = Path(sysconfig.get_path("include"), "Python.h")
    if shutil.which("cc") and headers.exists():
        return None
    return "install a C compiler and Python's headers (on Debian: gcc and python3-dev)"


def quick() -> list[Check]:
    no_node, npx = page_tools_missing(), ["npx", "--no-install"]
    return [
        Check("tests", [*PYTEST, "-m", "not slow"]),
        Check("ruff", [BIN / "ruff", "check"]),
        Check("formatting", [BIN / "ruff", "format", "--check"]),
        Check("mypy", [BIN / "mypy"]),
        Check("imports", [BIN / "lint-imports", "--no-logo"]),
        Check("page lint", [*npx, "biome", "ci", "--error-on-warnings"], no_node),
        Check("page types", [*npx, "tsc"], no_node),
    ]


def slow() -> list[Check]:
    no_compiler, module = compiler_missing(), [sys.executable, "-m"]
    return [
        Check("slow tests", [*PYTEST, "-m", "slow"]),
        Check("compiled rules", [*module, "scripts.check_compiled"], no_compiler),
        Check("installs", [*module, "scripts.check_install"], no_compiler),
    ]


def run(check: Check, *, is_live: bool = False) -> bool:
    """Whether it passed. Unless it is live, its output comes at its end, and only if it failed."""
    if check.obstacle is not None:
        print(f"SKIPPED {check.name}: {check.obstacle}", flush=True)
        return os.environ.get("CI") != "true"
    began, output = time.monotonic(), None if is_live else subprocess.PIPE
    done = subprocess.run(
        check.command, cwd=ROOT, stdout=output, stderr=subprocess.STDOUT, text=True
    )
    verdict = f"failed\n{done.stdout or ''}" if done.returncode else "passed"
    print(f"\n== {check.name} ({time.monotonic() - began:.0f} s): {verdict}", flush=True)
    return not done.returncode


def main() -> int:
    tests, *others = {"quick": quick, "slow": slow}[sys.argv[1]]()
    # Tests often wait, and the other checks use one core, so they run side by side.
    with ThreadPoolExecutor(1) as pool:
        beside = pool.map(run, others)
        passed = [run(tests, is_live=True), *beside]
    failed = [check.name for check, ok in zip([tests, *others], passed, strict=True) if not ok]
    print(f"FAILED: {', '.join(failed)}" if failed else "All passed.")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
