"""The command that runs a Python program under its recorder."""

import os
import shutil
from collections.abc import Generator
from contextlib import suppress
from dataclasses import replace
from importlib.util import cache_from_source
from pathlib import Path

from game.follow.project import Project
from game.students.process.launch import Launch

HERE = Path(__file__).parent
BOOT = "from game.follow.recorders.python.run import main\n\nmain({})\n"
NO_WINDOWS = {"MPLBACKEND": "Agg", "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}


def build(project: Project, launch: Launch) -> Generator[None, None, Launch]:
    """The recorder is copied, since the student's Python may not have Clew. Syntax errors come in the report."""
    package = project.work / "game" / "follow" / "recorders" / "python"
    package.mkdir(parents=True, exist_ok=True)
    for parent in package.parents[:3]:
        (parent / "__init__.py").touch()
    for name in ("report.py", "drawing.py"):
        _copy_module(HERE.parent / name, package.parent)
    for module in HERE.glob("*.py"):
        _copy_module(module, package)
    yield
    boot = project.work / "record.py"
    paths = [str(project.folder / file) for file in project.files]
    boot.write_text(BOOT.format(f"{paths!a}, {project.encoding!a}"), encoding="ascii")
    command = [project.python, "-B", "-u", "-X", "utf8", str(boot), *project.arguments]
    # PYTHONSAFEPATH would keep the copy off the path, and a fixed hash seed makes each run take the same steps.
    environment = {**launch.environment, **NO_WINDOWS, "PYTHONSAFEPATH": "", "PYTHONHASHSEED": "0"}
    return replace(launch, command=command, environment=environment, folder=str(project.folder))


def _copy_module(source: Path, folder: Path) -> None:
    """Copies its bytecode too, which saves compiling it. Python uses that only if its version and the date match."""
    copy, status = shutil.copyfile(source, folder / source.name), source.stat()
    with suppress(OSError):
        os.utime(copy, ns=(status.st_atime_ns, status.st_mtime_ns))
        bytecode = Path(cache_from_source(source))
        (folder / "__pycache__").mkdir(exist_ok=True)
        shutil.copyfile(bytecode, folder / "__pycache__" / bytecode.name)


def tools(project: Project) -> list[str]:
    return [str(Path(shutil.which(project.python) or project.python).absolute())]
