"""Builds a Java program with its recorder, and gives the command that runs it."""

import os
import re
import shutil
import zipfile
from collections.abc import Generator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from game.base.errors import ClewError
from game.follow.project import Project
from game.follow.recorders.java.statements import instrumented
from game.judge.verdict import Mistake
from game.students.builds.java import JVM_FLAGS, LAUNCHER, UTF8, compile_java, find_jdk, own_libraries, own_sources
from game.students.builds.java_cache import can_keep, keep, kept_path
from game.students.builds.java_sources import JavaFile, needed_by
from game.students.builds.sources import source_text
from game.students.builds.tools import BUILD_SECONDS, broken_tool, does_not_compile, first_error
from game.students.process.launch import Launch, patience_for
from game.text import _

RUNTIME = [LAUNCHER, *sorted(Path(__file__).with_name("runtime").glob("*.java"))]
STARTER = "clewrecorder.Starter"
QUICK_START = "-XDstringConcat=inline"  # Otherwise the first + on strings takes Java tens of milliseconds.


def tools(project: Project) -> list[str]:
    return [*find_jdk(str(project.main)), *own_libraries()]


def build(project: Project, launch: Launch) -> Generator[None, None, Launch]:
    javac, java = find_jdk(str(project.main))
    files = [
        JavaFile.parse(str(path), source_text((project.folder / path).read_bytes(), project.encoding))
        for path in project.files
    ]
    compiler = RecorderJavac(javac, project.work, launch)
    yield from compiler.add_runtime()
    classes = yield from _build_program(compiler, files)
    if not files[0].main_class:
        raise does_not_compile(_("{path} has no method main", path=files[0].name))
    plan = project.work / "plan.txt"
    names = [f"{file.package}.{file.proper_name}.java".lstrip(".") for file in files]
    plan.write_text("\n".join([files[0].main_class, *names]), encoding="utf-8")
    resources = dict.fromkeys([project.folder / project.main.parent, project.folder])
    path = os.pathsep.join(map(str, [classes, compiler.jar, *own_libraries(), *resources]))
    command = [java, *JVM_FLAGS, "-cp", path, STARTER, str(plan), *project.arguments]
    return replace(launch, command=command, environment={**launch.environment, **UTF8}, folder=str(project.folder))


def _build_program(compiler: "RecorderJavac", files: Sequence[JavaFile]) -> Generator[None, None, Path]:
    """Returns the folder of classes. One run of javac is enough, unless something does not compile."""
    needed = needed_by(files[0], files)
    complaint, classes = yield from compiler.compile(_with_hooks(needed, files, with_expressions=True))
    if not complaint:
        return classes
    if own_fault := (yield from compiler.compile({file: file.text for file in needed}))[0]:
        # An unused file may have the name of a class in Java's library.
        if len(needed) == 1 or (yield from compiler.compile({files[0]: files[0].text}))[0]:
            raise _compile_error(own_fault, files[0])
        return (yield from _build_program(compiler, files[:1]))
    complaint, classes = yield from compiler.compile(_with_hooks(needed, files, with_expressions=False))
    if complaint:
        message = _(
            "the program compiles, but Clew could not add its recording calls: {cause}", cause=first_error(complaint)
        )
        raise ClewError(message)
    return classes


def _with_hooks(needed: Sequence[JavaFile], files: Sequence[JavaFile], with_expressions: bool) -> dict[JavaFile, str]:
    texts, indexes = [file.text for file in needed], [files.index(file) for file in needed]
    return dict(zip(needed, instrumented(texts, indexes, with_expressions=with_expressions), strict=True))


def _compile_error(complaint: str, main: JavaFile) -> Mistake:
    error = first_error(complaint)
    in_main = re.match(rf"{re.escape(main.name)}:(\d+): error: (.*)", error)
    return does_not_compile(in_main[2], int(in_main[1])) if in_main else does_not_compile(error)


class RecorderJavac:
    """Compiles against the recorder's own classes, which take longer to compile than a student's and so are kept."""

    def __init__(self, javac: str, work: Path, launch: Launch) -> None:
        self._javac, self._work = javac, work
        self._launch = replace(launch, seconds=BUILD_SECONDS, patience=patience_for(BUILD_SECONDS))
        self.jar = work / "recorder.jar"

    def add_runtime(self) -> Generator[None, None, None]:
        runtime = own_sources(RUNTIME)
        kept = kept_path(self._javac, ".jar", *runtime.values())
        with suppress(OSError):
            shutil.copyfile(kept, self.jar)
            return
        complaint, classes = yield from compile_java(self._javac, runtime, self._launch, self._work, [QUICK_START])
        if complaint:
            raise broken_tool(self._javac, complaint)
        with zipfile.ZipFile(self.jar, "w") as jar:
            for path in classes.rglob("*.class"):
                jar.write(path, path.relative_to(classes))
        if can_keep():
            keep(self.jar, kept)

    def compile(self, texts: Mapping[JavaFile, str]) -> Generator[None, None, tuple[str | None, Path]]:
        return compile_java(self._javac, texts, self._launch, self._work, [QUICK_START, "-g"], [str(self.jar)])
