"""The optional part of the build: compile the modules that game/base/native.py lists.

Where that fails, the install goes on and the same modules run as plain Python.
`python tools/hatch_build.py` rebuilds them in a checkout.
"""

import ast
import contextlib
import locale
import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import zlib
from collections import Counter
from importlib import import_module
from multiprocessing import Process
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

ROOT = Path(__file__).resolve().parents[1]
runpy.run_path(str(ROOT / "game" / "__init__.py"))  # stops a Python that is too old, with advice
NATIVE = runpy.run_path(str(ROOT / "game" / "base" / "native.py"))
OUTPUT = Path(NATIVE["build_folder"]())
# Written last, and named after this file, so that a build that was cut short or made in another way is not reused.
FINISHED = OUTPUT / f"built-by-{zlib.crc32(Path(__file__).read_bytes()):08x}"
TERMINAL = "CONOUT$" if os.name == "nt" else "/dev/tty"
DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,  # the .pxd files give the C types
    "boundscheck": True,
    "wraparound": False,
    "cdivision": True,  # no operand of % or // is ever negative or zero
    "initializedcheck": False,  # every view is set in __init__; an unset one fails its bounds check
    "auto_pickle": False,
}
OUR_INLINE = re.compile(r"static CYTHON_INLINE (?=[\w ]+ __pyx_f_)")  # in the C, and not Cython's own helpers
# A C function's name and body. The body runs to the next declaration, and a prototype does not match.
C_FUNCTION = re.compile(r"^static (?!CYTHON_INLINE)[\w *]+[ *](\w+)\((?!.*;)(.*(?:\n(?!static ).*)*)", re.MULTILINE)
GLUE = re.compile(r"__pyx_(pw|pymod)_(?!.*__get__)|__Pyx_(modinit|CreateCode|Init)")  # reads arguments, or runs once
CALLED_BY_PYTHON = re.compile(r"__pyx_pf_(?!.*__(get|init)__)")
C_LOOP = re.compile(r"^ *(for|while) \(", re.MULTILINE)
UNOPTIMISED = """#ifdef __clang__
#define UNOPTIMISED __attribute__((optnone))
#else
#define UNOPTIMISED __attribute__((optimize("O0")))
#endif
"""
C_CLASS = re.compile(r"^cdef class (\w+).*\n((?:(?:    .*)?\n)*)", re.MULTILINE)  # its name, and its body
INLINE_METHOD = re.compile(r"def inline [\w ]+ (\w+)\(")
# A call is inlined only where its class is known, so a priority queue's three busiest calls name both classes.
QUEUE_CALL = re.compile(r"self\.queue(\.(?:add|take|cost_of)\([^()]*\))")
EITHER_QUEUE = (
    r"(cython.cast(BucketQueue, self.queue)\1 if type(self.queue) is BucketQueue"
    r" else cython.cast(CalendarQueue, self.queue)\1)"
)
C_GLOBALS = re.compile(r"^cdef (int|long long|size_t|bytes|list|object) ([A-Z][A-Z_, ]*)\n", re.MULTILINE)


class Joined:
    """The modules as one. A C compiler inlines `push` and `pop` into a solver's step only within one file."""

    def __init__(self, name: str, paths: list[str], **directives: bool) -> None:
        self.name, self.directives = name, DIRECTIVES | directives
        files = {f"game.{path.replace('/', '.')}": ROOT / "game" / path for path in paths}
        self.trees = {module: ast.parse(file.with_suffix(".py").read_bytes()) for module, file in files.items()}
        self.headers = {module: file.with_suffix(".pxd").read_text("utf-8") for module, file in files.items()}
        headers = "\n".join(self.headers.values())
        declared = C_GLOBALS.findall(headers)
        self.c_globals = {name: kind for kind, names in declared for name in names.split(", ")}
        self.constants = {name: value for name, value in _constants().items() if self.c_globals.get(name) == "int"}
        self.base_methods = {  # each inline method of a class that has subclasses, and that class
            method: base
            for base, body in C_CLASS.findall(headers)
            if f"({base}):" in headers
            for method in INLINE_METHOD.findall(body)
        }
        defined = {module: _defined(tree) for module, tree in self.trees.items()}
        uses = Counter(name for names in defined.values() for name in names)
        self.names = {  # a name that several modules define gets a suffix
            module: {name: name if uses[name] == 1 else f"{name}_of_{module.rpartition('.')[2]}" for name in names}
            for module, names in defined.items()
        }

    def source(self) -> str:
        return "import cython\n" + QUEUE_CALL.sub(EITHER_QUEUE, "\n".join(map(self._source, self.trees)))

    def _source(self, module: str) -> str:
        names, body = dict(self.names[module]), []
        for node in self.trees[module].body:
            if isinstance(node, ast.ImportFrom) and node.module in self.names:
                names |= {alias.asname or alias.name: self.names[node.module][alias.name] for alias in node.names}
                continue
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                node.name = names[node.name]
            body.append(node)
        tree = ast.Module(body, [])
        self._cast_to_bases(tree)
        for name in ast.walk(tree):
            if isinstance(name, ast.Name):
                is_constant = name.id in self.constants and isinstance(name.ctx, ast.Load)
                name.id = f"({self.constants[name.id]})" if is_constant else names.get(name.id, name.id)
        return ast.unparse(tree)

    def _cast_to_bases(self, tree: ast.Module) -> None:
        """Turn `self.mark` into `cython.cast(Search, self).mark`. Cython does not inline an inherited method.

        A method is found by its name, so no other class may use that name.
        """
        for node in ast.walk(tree):
            if isinstance(node, ast.Attribute) and node.attr in self.base_methods:
                cast = f"cython.cast({self.base_methods[node.attr]}, {ast.unparse(node.value)})"
                node.value = ast.parse(cast, mode="eval").body

    def header(self) -> str:
        parts = [f"cdef {kind} {name}" for name, kind in self.c_globals.items()]
        for module, header in self.headers.items():
            header = re.sub(rf"from ({'|'.join(self.names)}) cimport .*", "", C_GLOBALS.sub("", header))
            for name, joined in self.names[module].items():
                header = re.sub(rf"(?m)^(cp?def .*)\b{name}\(", rf"\g<1>{joined}(", header)
            parts.append(header)
        return "\n".join(parts)

    def stand_in(self, module: str) -> str:
        """What is imported in the module's place."""
        names = self.names[module]
        shown = [name for name in names if not name.startswith("_") and name not in self.c_globals]
        return f"from {self.name} import {', '.join(f'{names[name]} as {name}' for name in shown)}\n"


def _constants() -> dict[str, object]:
    """Their values are written into the joined source, so that the loops need not fetch them."""
    sys.path.insert(0, str(ROOT))
    modules = [import_module(f"game.{path.replace('/', '.')}") for path in NATIVE["CONSTANTS"]]
    return {name: value for module in modules for name, value in vars(module).items()}


def _defined(tree: ast.Module) -> list[str]:
    targets = [target for node in tree.body if isinstance(node, ast.Assign) for target in node.targets]
    assigned = [name.id for target in targets for name in ast.walk(target) if isinstance(name, ast.Name)]
    return assigned + [node.name for node in tree.body if isinstance(node, ast.FunctionDef | ast.ClassDef)]


def with_compiler_hints(c: str) -> str:
    """Tell GCC or Clang what to inline, and what to leave unoptimised.

    Bounds checks make `push` and `pop` look too long to inline. Most of the rest only passes values to and from
    Python, and optimising it would only slow the build.
    """

    def hint(function: re.Match[str]) -> str:
        name, body = function.groups()
        is_cold = GLUE.match(name) or (CALLED_BY_PYTHON.match(name) and not C_LOOP.search(body))
        return f"UNOPTIMISED {function[0]}" if is_cold else function[0]

    return UNOPTIMISED + OUR_INLINE.sub(r"\g<0>__attribute__((always_inline)) ", C_FUNCTION.sub(hint, c))


def _parallel_flags() -> list[str]:
    """GCC can spread one file over all cores, through its link-time optimiser and make. Other compilers cannot."""
    compiler = shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC"))
    optimiser = subprocess.check_output([*compiler, "-print-prog-name=lto1"], text=True).strip()
    return [f"-flto={os.cpu_count() or 1}"] if os.path.isabs(optimiser) and shutil.which("make") else []


def _write_sources(joined: Joined) -> Path:
    """Writes its source, its header and its stand-ins under the working folder. Returns the source's path."""
    source = Path(*joined.name.split(".")).with_suffix(".py")  # Cython finds the types by module name
    source.parent.mkdir(parents=True)
    source.write_text(joined.source(), "utf-8")
    source.with_suffix(".pxd").write_text(joined.header(), "utf-8")
    for module in joined.names:
        path = Path("lib", *module.split(".")).with_suffix(".py")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(joined.stand_in(module), "utf-8")
    return source


def _compile(work: str, name: str, paths: list[str], **directives: bool) -> None:
    """Builds one joined module into the folder `lib` of `work`."""
    from Cython.Build import cythonize
    from setuptools import Extension, setup

    joined = Joined(name, paths, **directives)
    with contextlib.chdir(work):  # away from pyproject.toml, which is not for setuptools
        source = _write_sources(joined)
        flags = [] if os.name == "nt" else ["-O3", "-g0", "-Wno-all", "-w", *_parallel_flags()]
        extension = Extension(name, [str(source)], extra_compile_args=flags, extra_link_args=flags)
        folders = [os.getcwd(), str(ROOT)]
        modules = cythonize([extension], include_path=folders, compiler_directives=joined.directives, quiet=True)
        if os.name != "nt":
            c = source.with_suffix(".c")
            c.write_text(with_compiler_hints(c.read_text("utf-8")), "utf-8")
        setup(name="clew-loops", packages=[], ext_modules=modules, script_args=["-q", "build_ext", "-b", "lib"])


def _try_compiler(work: str) -> None:
    """Builds an empty module. Most computers have no compiler, and Cython need not then be waited for."""
    from setuptools import Extension, setup

    with contextlib.chdir(work):
        Path("empty.c").write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_empty(void) { return NULL; }\n")
        setup(name="empty", ext_modules=[Extension("empty", ["empty.c"])], script_args=["-q", "build_ext"])


def compile_modules() -> None:
    with tempfile.TemporaryDirectory() as work, tempfile.TemporaryDirectory() as trial:
        _try_compiler(trial)
        builds = [
            Process(target=_compile, args=(work, NATIVE["JOINED"], NATIVE["MODULES"])),
            Process(
                target=_compile,
                args=(work, NATIVE["JOINED_GENERATORS"], NATIVE["GENERATORS"]),
                kwargs={"wraparound": True},
            ),
        ]
        for build in builds:
            build.start()
        for build in builds:
            build.join()
        if any(build.exitcode for build in builds):
            raise SystemExit(1)
        for stale in set(OUTPUT.parent.glob("*")) - {OUTPUT}:
            shutil.rmtree(stale, ignore_errors=True)
        shutil.copytree(Path(work, "lib", "game"), OUTPUT, dirs_exist_ok=True, copy_function=shutil.move)
        FINISHED.touch()


def is_misread_in_pth(path: str) -> bool:
    """An editable install writes its folder to a .pth file as UTF-8, and an older Python reads that by the locale."""
    return sys.version_info < (3, 13) and path.encode().decode(locale.getencoding(), "replace") != path


def tell_user(message: str) -> None:
    """pip and uv hide what a build prints, so this also writes to the terminal, if there is one."""
    print(message, file=sys.stderr)
    with contextlib.suppress(OSError), open(TERMINAL, "w", encoding="utf-8") as terminal:
        terminal.write(f"\n{message}\n")


class CompileHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable" and is_misread_in_pth(str(ROOT)):
            self.app.abort(f"With -e, this Python cannot find the folder {ROOT}. Install without -e, and run main.py.")
        if not FINISHED.exists():
            tell_user("Compiling Clew's search loops, if there is a C compiler. This is the longest step.")
            subprocess.run([sys.executable, __file__], check=False)
        if not FINISHED.exists():
            tell_user("Clew's search loops were not compiled; they will run as plain Python.")
        elif version != "editable":
            build_data["pure_python"] = False
            build_data["infer_tag"] = True
            build_data["artifacts"].append(f"/{OUTPUT.relative_to(ROOT).as_posix()}/")


if __name__ == "__main__":
    compile_modules()
