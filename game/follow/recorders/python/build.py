"""The command that runs a Python program under its recorder."""

import shutil
from collections.abc import Generator
from dataclasses import replace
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
        shutil.copyfile(HERE.parent / name, package.parent / name)
    for module in HERE.glob("*.py"):
        shutil.copyfile(module, package / module.name)
    yield
    boot = project.work / "record.py"
    paths = [str(project.folder / file) for file in project.files]
    boot.write_text(BOOT.format(f"{paths!a}, {project.encoding!a}"), encoding="ascii")
    command = [project.python, "-B", "-u", "-X", "utf8", str(boot), *project.arguments]
    # PYTHONSAFEPATH would keep the copy off the path, and a fixed hash seed makes each run take the same steps.
    environment = {**launch.environment, **NO_WINDOWS, "PYTHONSAFEPATH": "", "PYTHONHASHSEED": "0"}
    return replace(launch, command=command, environment=environment, folder=str(project.folder))


def tools(project: Project) -> list[str]:
    return [str(Path(shutil.which(project.python) or project.python).absolute())]
