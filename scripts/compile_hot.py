"""Compiles the hot modules of a copy of the package with mypyc, in place.

Nothing in the copy changes unless every module compiles and imports. `setup.py` runs this on
what goes into a wheel.
"""

import os
import shutil
import subprocess
import sys
from argparse import ArgumentParser
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from setuptools import Distribution, Extension
from setuptools.command.build_ext import build_ext

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
FLAGS = [
    "-ffp-contract=off",  # a fused multiply-add rounds differently, and would change a search
    "-fno-plt",  # nearly every line calls into Python, and this saves each call a jump
    "-w",  # mypyc makes warnings errors, and each new compiler brings new ones
]
# Optimising across files is worth a sixth of the speed, but not every linker can.
ACROSS_FILES = ["-flto=auto"]


class ParallelBuild(build_ext):
    """Nearly all of the C is in one extension, so its files are compiled side by side."""

    def build_extension(self, ext: Extension) -> None:
        if self.compiler.compiler_type == "unix":
            with_flags(ext, FLAGS)
        super().build_extension(ext)

    def build_extensions(self) -> None:
        one_by_one = self.compiler.compile

        def side_by_side(sources: list[str], **options: Any) -> list[str]:
            largest_first = sorted(sources, key=os.path.getsize, reverse=True)
            objects = pool.map(lambda source: one_by_one([source], **options), largest_first)
            return [name for names in objects for name in names]

        with ThreadPoolExecutor(CORES) as pool:
            self.compiler.compile = side_by_side
            super().build_extensions()


def build(extensions: list[Extension], into: str) -> None:
    command = ParallelBuild(Distribution({"ext_modules": extensions}))
    command.build_lib, command.build_temp, command.parallel = into, "objects", CORES
    command.ensure_finalized()
    command.run()


def with_flags(extension: Extension, flags: list[str]) -> Extension:
    extension.extra_compile_args = [*extension.extra_compile_args, *flags]
    extension.extra_link_args = [*extension.extra_link_args, *flags]
    return extension


def compiler_works(flags: list[str]) -> bool:
    with TemporaryDirectory() as scratch, chdir(scratch):
        Path("probe.c").write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) {}\n")
        try:
            build([with_flags(Extension("probe", ["probe.c"]), flags)], "built")
        except Exception:  # each platform fails in a way of its own
            return False
    return True


def hot_modules(folder: Path) -> list[Path]:
    return [
        path.relative_to(folder)
        for path in sorted(folder.glob("standoff/**/*.py"))
        if path.read_bytes().startswith(b"# Hot:")
    ]


def compile_in_place(folder: Path, hot: list[Path], level: str) -> None:
    from mypyc.build import mypycify

    with TemporaryDirectory() as scratch, chdir(scratch):
        shutil.copytree(folder / "standoff", "standoff")
        # Or mypy would follow it to the lab, and to libraries that a build does not install.
        Path("standoff/__init__.py").write_text("")
        arguments = ["--config-file=", "--follow-imports=silent", *map(str, hot)]
        extensions = mypycify(
            arguments, opt_level=level, debug_level="0", multi_file=True, group_name="standoff._hot"
        )
        library = extensions[0]  # the others only load it, one for each module
        library.include_dirs.append("build/standoff")  # where mypyc puts the group's headers
        if level == "2" and compiler_works(ACROSS_FILES):
            with_flags(library, ACROSS_FILES)
        build(extensions, ".")
        names = [".".join(path.with_suffix("").parts) for path in hot]
        subprocess.run([sys.executable, "-c", f"import {', '.join(names)}"], check=True)
        for binary in Path("standoff").rglob(f"*{EXTENSION_SUFFIXES[0]}"):
            shutil.copy(binary, folder / binary)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds the copy, as FOLDER/standoff")
    parser.add_argument(
        "-O", dest="level", choices=list("012"), default="2", help="how hard to optimise"
    )
    asked = parser.parse_args()
    if asked.folder.resolve() == Path(__file__).resolve().parents[1] / "src":
        sys.exit("Compile a copy: here a stale binary would hide later edits.")
    if not compiler_works([]):
        sys.exit("There is no working C compiler, or Python's headers are missing.")
    hot = hot_modules(asked.folder)
    compile_in_place(asked.folder.resolve(), hot, asked.level)
    print(f"Compiled {len(hot)} modules.")


if __name__ == "__main__":
    main()
