"""Building a Java program into one jar, and the command that runs it."""

import os
import re
import shutil
import tempfile
import zipfile
from collections.abc import Generator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from game.base.errors import ClewError
from game.students.builds.java_cache import can_keep, keep, kept_path
from game.students.builds.java_sources import JavaFile, needed_by
from game.students.builds.tools import broken_tool, does_not_compile, first_error, read_source, run_compiler
from game.students.process.launch import Launch, shell_word
from game.students.submission import Submission, copy_name
from game.students.suffixes import JAVA, suffix
from game.text import _

JAR = "clew-program.jar"
LAUNCHER = Path(__file__).with_name("ClewLauncher.java")
LAUNCHER_CLASS = "clewlauncher.ClewLauncher"
UTF8 = {"LC_ALL": "C.UTF-8"}  # A class, and so its file, may have a Chinese name.
JVM_FLAGS = (
    "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData",  # a quick start, and few threads
    "-Xms16m", "-Xmx512m",  # with the launcher's stack, this is within a run's memory
    "-XX:-OmitStackTraceInFastThrow", "-Djava.awt.headless=true", "-Djava.io.tmpdir=.",
    "-Duser.language=en", "-Duser.country=US",
    *(f"-D{name}.encoding=UTF-8" for name in ("file", "stdout", "stderr", "sun.stdout", "sun.stderr")),
)  # fmt: skip
JAVAC_FLAGS = ("-encoding", "UTF-8", "-nowarn", "-proc:none", "-implicit:none", "-Xmaxerrs", "1")
UNKNOWN_SYMBOL = re.compile(r"(cannot find symbol)\n.*\n.*\n\s*symbol:\s+(.*)")


def find_jdk(path: str) -> tuple[str, str]:
    """Returns javac and the java beside it, since the java on the PATH may be older. An error names `path`."""
    home = os.environ.get("JAVA_HOME")
    if found := (home and shutil.which("javac", path=os.path.join(home, "bin"))) or shutil.which("javac"):
        for javac in (os.path.realpath(found), os.path.abspath(found)):
            if java := shutil.which("java", path=os.path.dirname(javac)):
                return javac, java
    raise ClewError(_("{path}: there is no compiler for it; install a Java Development Kit (JDK)", path=path))


def java_command(jar: str) -> str:
    classes = os.pathsep.join([jar, *own_libraries()])
    return " ".join([shell_word(find_jdk(jar)[1]), *JVM_FLAGS, "-cp", shell_word(classes), LAUNCHER_CLASS])


def build_java(submission: Submission, launch: Launch) -> Generator[None, None, Path]:
    """Builds in the launch's folder, which has a copy of the submission. Returns the jar's path."""
    folder = Path(launch.folder or "")
    javac = find_jdk(submission.main)[0]
    files = {
        name: JavaFile.parse(name, read_source(folder / copy_name(name)))
        for name in submission.files
        if suffix(name) == JAVA
    }

    def compiled(chosen: Sequence[JavaFile]) -> Generator[None, None, tuple[str | None, Path]]:
        return compile_java(javac, own_sources([LAUNCHER]) | {file: file.text for file in chosen}, launch, folder)

    main = files[submission.main]
    needed = needed_by(main, files.values())
    complaint, classes = yield from compiled(needed)
    if complaint and len(needed) > 1:  # an unused file may have the name of a class in Java's library
        still, classes = yield from compiled([main])
        complaint = still and complaint
    if complaint:
        if fault := (yield from compiled([]))[0]:
            raise broken_tool(javac, fault)
        raise does_not_compile(first_error(complaint))
    if not main.main_class:
        raise does_not_compile(_("{path} has no method main", path=main.name))
    with zipfile.ZipFile(folder / JAR, "w") as jar:
        jar.writestr("clew-main-class", main.main_class)
        for path in classes.rglob("*.class"):
            jar.write(path, path.relative_to(classes))
    return folder / JAR


def compile_java(
    javac: str,
    texts: Mapping[JavaFile, str],
    launch: Launch,
    parent: Path,
    flags: Sequence[str] = (),
    jars: Sequence[str] = (),
) -> Generator[None, None, tuple[str | None, Path]]:
    """Returns javac's error, if any, and a folder of classes in `parent`. Each file is named after its public class."""
    place = Path(tempfile.mkdtemp(prefix="clew-", dir=parent))
    classes = place / "classes"
    classes.mkdir()
    names = {}
    for number, (file, text) in enumerate(texts.items()):
        path = place / str(number) / f"{file.proper_name[:80]}.java"
        path.parent.mkdir()
        path.write_bytes(text.encode())
        names[os.path.relpath(path, launch.folder)] = file.name
    output = os.path.relpath(classes, launch.folder)
    words = [*JAVAC_FLAGS, *flags, "-d", output, "-cp", os.pathsep.join([output, *jars, *own_libraries()]), *names]
    complaint = yield from _run_javac(javac, words, launch, place)
    for path_given, name in names.items():
        complaint = complaint and complaint.replace(path_given, name)
    return complaint and UNKNOWN_SYMBOL.sub(r"\1: \2", complaint), classes


def _run_javac(javac: str, words: list[str], launch: Launch, place: Path) -> Generator[None, None, str | None]:
    """The first good run archives the classes that javac itself loads, which saves later runs a third of their time."""

    def run(*flags: str) -> Generator[None, None, str | None]:
        command = [javac, *(f"-J{flag}" for flag in (*JVM_FLAGS, *flags)), *words]
        return run_compiler(replace(launch, command=command, environment={**launch.environment, **UTF8}))

    kept, made = kept_path(javac, ".jsa"), place.absolute() / "javac.jsa"
    if kept.exists():
        return (yield from run(f"-XX:SharedArchiveFile={kept}"))
    if not can_keep():
        return (yield from run())
    complaint = yield from run(f"-XX:ArchiveClassesAtExit={made}")
    if not complaint:
        keep(made, kept)
    with suppress(OSError):
        made.chmod(0o600)  # Java makes it read-only, and Windows deletes no such file.
        made.unlink()
    return (yield from run()) if complaint else None  # Not every Java can make an archive.


def own_sources(paths: Sequence[Path]) -> dict[JavaFile, str]:
    """Clew's own Java files, as `compile_java` takes them."""
    files = [JavaFile.parse(path.name, path.read_text(encoding="utf-8")) for path in paths]
    return {file: file.text for file in files}


def own_libraries() -> list[str]:
    """Returns the absolute paths in CLASSPATH, such as a textbook's jar. A relative path would be the student's."""
    return [path for path in os.environ.get("CLASSPATH", "").split(os.pathsep) if os.path.isabs(path)]
