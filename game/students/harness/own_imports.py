"""Lets a student's files import one another, even where one has the name of another module, such as `types.py`.

The student's imports get the student's file. The standard library's and Clew's still get the usual module.
"""

import builtins
import os
import sys
from collections.abc import Mapping, Sequence
from functools import partial
from importlib import import_module
from importlib.machinery import FrozenImporter
from importlib.util import find_spec, module_from_spec
from types import ModuleType
from typing import Any

from game.base.native import PACKAGE as CLEW

PACKAGE = "student_files"  # such a file is loaded as a member of this package
# These are built into every Python, so no file can hide them. Others, such as array and math, are not always.
ALWAYS_BUILT_IN = {"atexit", "builtins", "errno", "faulthandler", "gc", "itertools", "marshal", "sys", "time"}


def allow_own_imports(path: str) -> None:
    folder = os.path.dirname(path)
    entries = set(os.listdir(folder))
    hiding = _hiding(folder, entries) if len(entries) > 1 else set()
    sys.path.append(folder)
    if not hiding:
        return
    sys.modules.setdefault(PACKAGE, ModuleType(PACKAGE)).__path__ = [folder]
    usual = builtins.__import__

    def own_import(
        name: str,
        globals: Mapping[str, object] | None = None,
        locals: Mapping[str, object] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        top = name.partition(".")[0]
        if level or top not in hiding or not _is_students(str((globals or {}).get("__file__")), folder):
            return usual(name, globals, locals, fromlist or (), level)
        own = _load(top)
        member = usual(f"{PACKAGE}.{name}", globals, locals, fromlist or ())
        return member if fromlist else own

    vars(builtins)["__import__"] = own_import


def _hiding(folder: str, entries: set[str]) -> set[str]:
    """The names in the folder that would hide another module."""
    names = {entry.removesuffix(".py") for entry in entries if entry.endswith(".py")}
    names |= {
        entry for entry in entries if entry == "game" or os.path.isfile(os.path.join(folder, entry, "__init__.py"))
    }
    names = {name for name in names - ALWAYS_BUILT_IN if name.isidentifier() and not FrozenImporter.find_spec(name)}
    return {name for name in names if name in sys.modules or find_spec(name)}


def _is_students(path: str, folder: str) -> bool:
    """A virtual environment may be in the student's folder, with Clew in it."""
    inner = path.removeprefix(os.path.join(folder, ""))
    return inner != path and "site-packages" not in inner and not path.startswith(os.path.join(CLEW, ""))


def _load(name: str) -> ModuleType:
    if (full_name := f"{PACKAGE}.{name}") not in sys.modules and (spec := find_spec(full_name)):
        module = sys.modules[full_name] = module_from_spec(spec)
        if name in sys.stdlib_module_names:  # in the student's Python, the standard one may have come first
            vars(module)["__getattr__"] = partial(_standard, name)
        if spec.loader:
            spec.loader.exec_module(module)
    return sys.modules[full_name]


def _standard(module: str, name: str) -> Any:
    if name.startswith("__"):
        raise AttributeError(name)
    return getattr(import_module(module), name)
