"""Runs every check, for `make test`. With CI=true, one that cannot run is a failure."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BIN = Path(sys.executable).parent
# Browser tests are slow and stand together, so an idle worker takes some from a busy one.
IN_PARALLEL = ["-n", "auto", "--maxprocesses", "4", "--dist", "worksteal"]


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


def start(command: list[str | Path]) -> subprocess.Popen[str]:
    return subprocess.Popen(
        command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )


def main() -> int:
    no_node = page_tools_missing()
    checks: list[tuple[str, list[str | Path], str | None]] = [
        ("ruff", [BIN / "ruff", "check"], None),
        ("formatting", [BIN / "ruff", "format", "--check"], None),
        ("mypy", [BIN / "mypy"], None),
        ("imports", [BIN / "lint-imports", "--no-logo"], None),
        ("page lint", ["npx", "--no-install", "biome", "ci", "--error-on-warnings"], no_node),
        ("page types", ["npx", "--no-install", "tsc"], no_node),
        ("tests", [BIN / "pytest", "-q", "-rfEs", *IN_PARALLEL], None),
        ("compiled rules", [sys.executable, "scripts/check_compiled.py"], compiler_missing()),
    ]
    ready = {name: command for name, command, obstacle in checks if obstacle is None}
    # Compiling keeps only one core busy, so it starts first and runs beside the rest.
    early = {"compiled rules": start(ready["compiled rules"])} if "compiled rules" in ready else {}
    failed = []
    for name, command in ready.items():
        print(f"\n== {name}", flush=True)
        if name in early:
            print(early[name].communicate()[0], end="")
        if early[name].returncode if name in early else subprocess.call(command, cwd=ROOT):
            failed.append(name)
    for name, _, obstacle in checks:
        if obstacle is not None:
            print(f"SKIPPED {name}: {obstacle}")
            if os.environ.get("CI") == "true":
                failed.append(name)
    if failed:
        print(f"FAILED: {', '.join(failed)}")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
