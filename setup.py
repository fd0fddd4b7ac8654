"""Compiles the hot modules into a wheel, where it can. The rest is in `pyproject.toml`.

An editable install never comes this way, so no stale binary can hide an edit.
"""

import os
import subprocess
import sys
from tempfile import TemporaryDirectory

from setuptools import setup
from setuptools.command.bdist_wheel import bdist_wheel


def compile_hot_modules(folder: str) -> bool:
    if os.environ.get("STANDOFF_COMPILE") == "0":
        return False
    # In a process of its own, so that no way of failing can fail the install.
    if subprocess.call([sys.executable, "scripts/compile_hot.py", folder]):
        print("Standoff will run uncompiled: the same games, more slowly.", file=sys.stderr)
        return False
    return True


class CompiledWheel(bdist_wheel):
    def run(self) -> None:
        # Not in build/, where the binaries of an earlier wheel would be packed into this one.
        with TemporaryDirectory() as folder:
            self.get_finalized_command("build").build_lib = folder
            self.run_command("build")
            if compile_hot_modules(folder):
                self.root_is_pure = False
                self.distribution.has_ext_modules = lambda: True
            super().run()


setup(cmdclass={"bdist_wheel": CompiledWheel})
