"""C, C++ and Java as students hand them in."""

import json
import os
import shutil
import sys
from pathlib import Path

import pytest

from game.base.jobs import finish
from game.students.builds.java import compile_java
from game.students.process.launch import Launch
from tests.support import ROOT

UNCONFINED = ["--unconfined"] * (sys.platform != "linux")
needs_cc = pytest.mark.skipif(os.name != "posix" or not shutil.which("c++"), reason="no C++ compiler")
needs_jdk = pytest.mark.skipif(not shutil.which("javac"), reason="no Java compiler")
RIGHT_IN_C = (ROOT / "examples/solver.c").read_text()
RIGHT_IN_JAVA = (ROOT / "examples/Solver.java").read_text()
SEARCH = """
char grid[50][60]; // 迷宫的每一行
int rows;
int walk(int r, int c) {
    if (r < 0 || r >= rows || c < 0 || !grid[r][c] || grid[r][c] == '#') return 0;
    printf("push %d %d\\n", r, c);
    if (grid[r][c] == 'E') return 1;
    grid[r][c] = '#';
    if (walk(r - 1, c) || walk(r + 1, c) || walk(r, c - 1) || walk(r, c + 1)) return 1;
    printf("pop\\n");
    return 0;
}
"""
VISUAL = f"""#include "StdAfx.h"
#include <Windows.h>
#include <conio.h>
#include <malloc.h>
{SEARCH}
int forgets_to_return() {{ Sleep(100000); }}
void main() {{
    char line[60], letter; int number, r;
    system("color 0A");
    SetConsoleTextAttribute(GetStdHandle(STD_OUTPUT_HANDLE), FOREGROUND_RED);
    forgets_to_return();
    if ((char) EOF != EOF) return;
    if (sscanf_s("x 42", "%c %d", &letter, 1, &number) != 2 || letter != 'x' || number != 42) return;
    if (strcmp(itoa(-number, line, 10), "-42")) return;
    while (scanf_s("%s", line, _countof(line)) == 1) strcpy_s(grid[rows++], 60, line);
    for (r = 0; r < rows; r++)
        if (strchr(grid[r], 'S')) {{
            walk(r, strchr(grid[r], 'S') - grid[r]);
            system("PAUSE");
            _getch();
            return;
        }}
}}
""".replace("\n", "\r\n")
OLD = f"""#include <stdio.h>
typedef enum {{false, true}} bool;
{SEARCH}
main() {{
    int r, class, *loose = &grid;
    while (gets(grid[rows])) rows++;
    for (r = 0; r < rows; r++) for (class = 0; grid[r][class]; class++) if (grid[r][class] == 'S') begin(r, class);
    getch();
}}
begin(r, c) int r, c; {{ walk(r, c); return; }}
"""
UNDECLARED = RIGHT_IN_C.replace("int rows = 0;", "int rows = half(1), new;") + "double half(float n) { return n / 2; }"
OVERLOADED = "void down(int n) { if (n) down(n - 1); }\nvoid down(int n, int &top) {}\n"
OWN_FUNCTIONS = "typedef int Status;\nStatus max(int a) { return a; }\nint getch(int a) { return max(a); }\n"
STUB = "#!/bin/sh\necho 'xcode-select: note: No developer tools were found' >&2\nexit 1\n"


@pytest.fixture
def marks(clew, tmp_path, monkeypatch):
    """Marks a class of those files, and gives each student's message: "pass" if there is nothing to say."""
    monkeypatch.chdir(tmp_path)

    def run(files, *flags, level="dead-end"):
        save(files, Path("class"))
        result = clew("grade", "class", "--levels", level, "--json", *UNCONFINED, *flags)
        assert result.code == 0, result.err
        runs = {student["student"]: student["runs"][0] for student in json.loads(result.out)["students"]}
        return {name: "pass" if run["verdict"] == "pass" else run["message"] for name, run in runs.items()}

    return run


def save(files, folder):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())


def with_main(body):
    return f"public class Solver {{\npublic static void main(String[] words) {{\n{body}\n}}\n}}"


@needs_cc
def test_c_from_windows_and_from_old_books(marks):
    files = {
        "ana/solver.c": VISUAL.encode("gbk"),
        "bo/solver.cpp": VISUAL.encode("utf-16"),
        "cy/solver.cpp": VISUAL.replace("void main()", "int _tmain(int n, _TCHAR *v[])").replace(
            "return;", "return 0;"
        ),
        "cy/stdafx.h": '#include "targetver.h"\n#include <stdio.h>\n#include <tchar.h>\n'.encode("utf-16"),
        "cy/targetver.h": "#include <SDKDDKVer.h>\n",
        "di/solver.c": OLD,
        "ed/solver.c": OWN_FUNCTIONS + RIGHT_IN_C.replace("int main", "int\nmain"),
        "flo/src/solver.c": '#include "..\\\\Inc\\\\SIZE.h"\n' + RIGHT_IN_C.replace("#define MAX 1024", ""),
        "flo/inc/size.h": "#define MAX 64\n",
        "hal/solver.c": UNDECLARED,
        "ida/solver.c": OVERLOADED + RIGHT_IN_C,
        "gus/solver.c": VISUAL.replace("_getch();", "lost++;").encode("utf-16"),
    }
    found = marks(files)
    line = VISUAL[: VISUAL.index("_getch")].count("\n") + 1
    assert f"does not compile: solver.c:{line}:" in found.pop("gus")
    assert found == dict.fromkeys(["ana", "bo", "cy", "di", "ed", "flo", "hal", "ida"], "pass")


@needs_cc
def test_a_program_from_windows_is_followed(clew, tmp_path):
    programs = ROOT / "tests/cases/programs"
    text = (programs / "textbook.c").read_text().replace("int main", "void main")
    header = '#include <tchar.h>\n#include <conio.h>\nvoid wait_for_key() { system("pause"); printf_s(""); getch(); }'
    files = {"mine.c": '#include "StdAfx.h"\n' + text, "stdafx.h": header}
    save({name: text.encode("utf-16") for name, text in files.items()}, tmp_path)
    expected = clew("trace", "--program", programs / "textbook.c").out
    assert "pop" in expected and clew("trace", "--program", tmp_path / "mine.c").out == expected


@needs_cc
@pytest.mark.parametrize(
    ("tool", "script", "source", "cause"),
    [
        ("cc", STUB, "solver.c", "No developer tools"),
        ("cc", '#!/bin/sh\n[ "$1" = -dM ] && exit\necho "ld: no libSystem" >&2; exit 1\n', "solver.c", "no libSystem"),
        ("javac", STUB, "Solver.java", "No developer tools"),
    ],
)
def test_a_compiler_that_builds_nothing_is_the_computers_fault(
    clew, tmp_path, monkeypatch, tool, script, source, cause
):
    save({tool: script, "java": script}, tmp_path / "bin")
    for path in (tmp_path / "bin").iterdir():
        path.chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    for name in ("JAVA_HOME", "CC", "CXX"):
        monkeypatch.delenv(name, raising=False)
    shutil.copy(ROOT / "examples" / source, tmp_path)
    result = clew("grade", tmp_path / source, "--levels", "dead-end", "--unconfined")
    assert (result.code, result.out) == (2, "")
    assert f"{tool} does not work on this computer" in result.err and cause in result.err


@needs_cc
@needs_jdk
def test_a_class_may_mix_languages(marks):
    files = {"ana.py": (ROOT / "examples/solver.py").read_text(), "bo.c": RIGHT_IN_C, "cy.java": RIGHT_IN_JAVA}
    assert marks(files | {"di.cpp": RIGHT_IN_C}) == dict.fromkeys(["ana", "bo", "cy", "di"], "pass")


@needs_jdk
def test_java_with_packages_leftovers_and_any_name_or_encoding(marks):
    search = "package edu.ana.search;\n" + RIGHT_IN_JAVA.replace("Solver", "Search").replace("main(", "start(")
    app = "package edu.ana;\nimport edu.ana.search.*;\n" + with_main("try { Search.start(words); } finally {}")
    files = {
        "ana/src/main/java/edu/ana/Solver.java": app,
        "ana/src/main/java/edu/ana/search/Search-1.java": search.encode("utf-16"),
        "ana/src/test/java/edu/ana/SearchTest.java": "package edu.ana; import org.junit.*; class SearchTest {}",
        "bo/Solver (1).java": ("// 迷宫 class Old {\n" + RIGHT_IN_JAVA.replace("Solver", "迷宫求解")).encode("gbk"),
        "cy/Solver.java": ("// solución\n" + RIGHT_IN_JAVA).encode("cp1252"),
        "cy/Deque.java": "class Deque { unfinished",
    }
    assert marks(files) == dict.fromkeys(["ana", "bo", "cy"], "pass")


@needs_jdk
def test_java_that_fails_gives_the_cause_and_the_line(marks):
    crash = 'System.out.println("push 6 1");\nnew java.util.ArrayDeque<String>().pop();'
    found = marks({"ana/Solver.java": with_main(crash), "bo/Solver-2.java": with_main("lost++;")})
    assert "java.util.NoSuchElementException (Solver.java:4)" in found["ana"]
    assert "Solver-2.java:3: error: cannot find symbol: variable lost" in found["bo"]


@needs_jdk
def test_java_may_recurse_deeply(marks):
    deep = "static int down(int n) { return n == 0 ? 0 : 1 + down(n - 1); }\npublic static void main(String[] words) {"
    source = RIGHT_IN_JAVA.replace("public static void main(String[] arguments) {", deep + " down(1_000_000);")
    assert source != RIGHT_IN_JAVA and marks({"ana.java": source}) == {"ana": "pass"}


@pytest.mark.skipif(os.name != "posix", reason="needs sh")
def test_a_name_survives_a_shell_within_a_shell(clew, marks):
    script = f"cat <<END\n{clew('trace', 'dead-end').out}END\n"
    found = marks({"ana/my solver.sh": script, 'bo/bo\'s "best".sh': script}, "--run", "sh -c 'sh {}'")
    assert found == {"ana": "pass", "bo": "pass"}


@pytest.mark.skipif(os.name != "posix", reason="needs sh")
@pytest.mark.parametrize(
    ("archiving", "runs"), [('touch "${word#*=}"', ["make", "use"]), ("exit 1", ["make", "plain", "make", "plain"])]
)
def test_javac_makes_its_archive_once_or_does_without(tmp_path, monkeypatch, archiving, runs):
    script = f"""#!/bin/sh
        for word; do case $word in
            *ArchiveClassesAtExit=*) echo make >> log; {archiving}; exit;;
            *SharedArchiveFile=*) echo use >> log; test -f "${{word#*=}}"; exit;;
        esac; done
        echo plain >> log"""
    (javac := tmp_path / "javac").write_text(script)
    javac.chmod(0o700)
    monkeypatch.setattr("game.students.builds.java_cache.CACHE", tmp_path / "cache")
    for _run in range(2):
        assert finish(compile_java(str(javac), {}, Launch([], 10, 60, folder=str(tmp_path)), tmp_path))[0] is None
    assert (tmp_path / "log").read_text().split() == runs and not list(tmp_path.glob("clew-*/*.jsa"))
