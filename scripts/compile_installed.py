"""Compiles a copy of the Standoff that is installed in this venv, for `make run`.

A .pth file puts the copy's folder first on the venv's path, and the folder appears whole, by a
rename. So every process that starts after that is compiled, a running server's lab workers too,
and none that is running is disturbed.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock, Timeout

ROOT = Path(__file__).resolve().parents[1]
VENV = Path(sys.prefix)
PACKAGES = Path(sysconfig.get_path("purelib"))
POINTER, LOG, BUILDS = PACKAGES / "standoff_compiled.pth", VENV / "compile.log", VENV / "compiled"
# Named after its source, so that a build which ends after an upgrade is never used.
BUILD = BUILDS / sha256((VENV / "sources").read_bytes()).hexdigest()[:16]
LOCK = FileLock(VENV / "compile.lock")
FAILED = "Standoff could not be compiled, so it plays the same games more slowly."


def build() -> None:
    with LOCK:
        if BUILD.exists():
            return
        shutil.rmtree(BUILDS, ignore_errors=True)
        BUILDS.mkdir()
        with TemporaryDirectory(dir=BUILDS) as scratch:
            copy = Path(scratch, "copy")
            shutil.copytree(PACKAGES / "standoff", copy / "standoff")
            install = [VENV / "bin" / "uv", "pip", "install", "--quiet", "--python", VENV]
            for command in (
                [*install, "--constraint", ROOT / "requirements-dev.txt", "mypy", "setuptools"],
                [sys.executable, ROOT / "scripts" / "compile_hot.py", copy],
            ):
                if subprocess.call(command):
                    sys.exit(FAILED)
            copy.rename(BUILD)


def build_in_background() -> None:
    try:
        with LOCK.acquire(blocking=False):
            if LOG.exists() and FAILED in LOG.read_text(errors="replace"):
                print(f"{FAILED} The cause is in {LOG}, and `make compiled` tries again.")
                return
    except Timeout:
        print("The rules are still being compiled, in the background.")
        return
    with LOG.open("w") as log:
        # In a process group of its own, so that stopping the server does not waste the work.
        process = subprocess.Popen(
            ["nice", "-n", "19", sys.executable, __file__],
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            process_group=0,
        )
    print(
        f"Compiling the rules in the background (process {process.pid}), for the lab and the next "
        "start. It takes a few minutes, and STANDOFF_COMPILE=0 skips it."
    )


def main() -> None:
    if os.environ.get("STANDOFF_COMPILE") == "0":
        POINTER.unlink(missing_ok=True)
        return
    pointer = f"import sys; sys.path.insert(0, {str(BUILD)!a})\n"
    if not POINTER.exists() or POINTER.read_text() != pointer:
        POINTER.write_text(pointer)
        LOG.unlink(missing_ok=True)  # it tells of other source
    if BUILD.exists():
        return
    if "--background" in sys.argv:
        build_in_background()
    else:
        print("Compiling the rules, which takes a few minutes.", flush=True)
        build()


if __name__ == "__main__":
    main()
