"""The optional part of the build: compile the modules that game/base/native.py lists.

Where that fails, the install goes on and the same modules run as plain Python.
`python hatch_build.py` rebuilds them in a checkout.
"""

import os
import runpy
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

ROOT = Path(__file__).resolve().parent
NATIVE = runpy.run_path(str(ROOT / "game" / "base" / "native.py"))
OUTPUT = Path(NATIVE["build_folder"]())
DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,  # the .pxd files give the C types
    "boundscheck": True,
    "wraparound": False,
    "cdivision": True,  # no operand of % or // is ever negative or zero
    "initializedcheck": False,  # every view is set in __init__; an unset one fails its bounds check
    "auto_pickle": False,
}


def compile_modules() -> None:
    from Cython.Build import cythonize
    from setuptools import Extension, setup

    os.chdir(ROOT)
    flags = [] if os.name == "nt" else ["-O3", "-g0", "-Wno-sign-compare"]
    extensions = [
        Extension(f"game.{name.replace('/', '.')}", [f"game/{name}.py"], extra_compile_args=flags)
        for name in NATIVE["MODULES"]
    ]
    with tempfile.TemporaryDirectory() as work:
        modules = cythonize(extensions, build_dir=work, compiler_directives=DIRECTIVES, quiet=True)
        os.chdir(work)  # away from pyproject.toml, which is not for setuptools
        steps = ["-q", "build_ext", "-j", str(os.cpu_count() or 1), "-b", "lib", "-t", "objects"]
        setup(name="clew-loops", packages=[], ext_modules=modules, script_args=steps)
        os.chdir(ROOT)
        for stale in set(OUTPUT.parent.glob("*")) - {OUTPUT}:
            shutil.rmtree(stale, ignore_errors=True)
        shutil.copytree(Path(work, "lib", "game"), OUTPUT, dirs_exist_ok=True, copy_function=shutil.move)


class CompileHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if subprocess.run([sys.executable, __file__], check=False).returncode != 0:
            self.app.display_warning("Clew's search loops were not compiled; they will run as plain Python.")
        elif version != "editable":
            build_data["pure_python"] = False
            build_data["infer_tag"] = True
            build_data["artifacts"].append(f"/{OUTPUT.relative_to(ROOT).as_posix()}/")


if __name__ == "__main__":
    compile_modules()
