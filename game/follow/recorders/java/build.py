"""Builds a Java program with its recorder, and gives the command that runs it."""

import os
import re
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Generator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from game.base.errors import ClewError
from game.follow.project import Project
from game.follow.recorders.java.statements import instrumented
from game.judge.verdict import Mistake
from game.students.builds.java import JAVAC_FLAGS, JVM_FLAGS, UNKNOWN_SYMBOL, find_jdk, own_libraries
from game.students.builds.java_sources import JavaFile, needed_by
from game.students.builds.sources import source_text
from game.students.builds.tools import BUILD_SECONDS, broken_tool, does_not_compile, first_error, run_compiler
from game.students.process.launch import Launch, patience_for
from game.text import _

RUNTIME = sorted(Path(__file__).with_name("runtime").glob("*.java"))
CACHE = Path(__file__).with_name("__pycache__")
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
    path = os.pathsep.join(map(str, [classes, *compiler.libraries, *resources]))
    command = [java, *JVM_FLAGS, "-cp", path, STARTER, str(plan), *project.arguments]
    return replace(launch, command=command, environment=compiler.environment, folder=str(project.folder))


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
    error = first_error(UNKNOWN_SYMBOL.sub(r"\1: \2", complaint))
    in_main = re.match(rf"{re.escape(main.name)}:(\d+): error: (.*)", error)
    return does_not_compile(in_main[2], int(in_main[1])) if in_main else does_not_compile(error)


class RecorderJavac:
    def __init__(self, javac: str, work: Path, launch: Launch) -> None:
        self._javac, self._work = javac, work
        self._launch = replace(launch, seconds=BUILD_SECONDS, patience=patience_for(BUILD_SECONDS))
        self.environment = {**launch.environment, "LC_ALL": "C.UTF-8"}  # A class may have a Chinese name.
        self.libraries = [str(work / "recorder.jar"), *own_libraries()]

    def add_runtime(self) -> Generator[None, None, None]:
        """The recorder's own classes take longer to compile than a student's, so they are kept for the next run."""
        jar, sources = self.libraries[0], [path.read_text(encoding="utf-8") for path in RUNTIME]
        checksum = zlib.crc32(repr([self._javac, os.path.getmtime(self._javac), sources]).encode())
        kept = CACHE / f"java-recorder-{checksum:08x}.jar"
        with suppress(OSError):
            shutil.copyfile(kept, jar)
            if zipfile.is_zipfile(jar):
                return
        zipfile.ZipFile(jar, "w").close()
        complaint, classes = yield from self.compile({JavaFile.parse("recorder", text): text for text in sources})
        if complaint:
            raise broken_tool(self._javac, complaint)
        with zipfile.ZipFile(jar, "w") as archive:
            for path in classes.rglob("*.class"):
                archive.write(path, path.relative_to(classes))
        with suppress(OSError):
            kept.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(jar, kept)

    def compile(self, texts: Mapping[JavaFile, str]) -> Generator[None, None, tuple[str | None, Path]]:
        """Returns javac's error, if any, and the folder of classes. Each file is renamed to match its public class."""
        place = Path(tempfile.mkdtemp(dir=self._work))
        names = {}
        for number, (file, text) in enumerate(texts.items()):
            path = place / str(number) / f"{file.proper_name}.java"
            path.parent.mkdir()
            path.write_bytes(text.encode())
            names[str(path)] = file.name
        command = [self._javac, *(f"-J{flag}" for flag in JVM_FLAGS), *JAVAC_FLAGS, QUICK_START, "-g", "-d", str(place)]
        command += ["-cp", os.pathsep.join(self.libraries), *names]
        complaint = yield from run_compiler(replace(self._launch, command=command, environment=self.environment))
        for path_given, name in names.items():
            complaint = complaint and complaint.replace(path_given, name)
        return complaint, place
