"""What the name of a file or folder says about its owner.

hw3_ana_v2      ana             the rest names the work and its version
张伟作业(1)      张伟
part2/solver    nobody
"""

import re
from typing import NamedTuple
from unicodedata import normalize

MAIN_NAMES = ("solver", "main")
PART_WORDS = {
    "part", "parte", "task", "tarea", "exercise", "ejercicio", "ex", "q", "question", "problem", "step", "week", "hw",
    "homework", "lab", "practica", "práctica", "assignment", "v", "version", "versión", "attempt", "old", "new",
    "final", "backup", "dfs", "bfs", "作业", "实验", "部分", "任务", "题", "第",
}  # fmt: skip
NUMBERED_WORDS = {"submission", "entrega", "solution"}  # submission_2 means a student; part_2 does not
# Words that name the work, and so never a student.
WORK_WORDS = {
    *MAIN_NAMES, *PART_WORDS, *NUMBERED_WORDS, "solve", "maze", "backtrack", "backtracking", "stack", "queue", "trace",
    "helper", "helpers", "util", "utils", "common", "my", "src", "code", "program", "project", "test", "tests", "copy",
    "run", "a", "app", "late", "fixed", "revised", "updated", "draft", "resubmission", "recursive", "iterative",
    "astar", "dijkstra", "laberinto", "solucion", "solución", "pila", "cola", "traza", "copia", "proyecto",
    "corregido", "迷宫", "副本", "代码", "修改版", "最终版", "补交", "求解",
}  # fmt: skip
SECTION_WORDS = {
    "section", "sec", "group", "class", "period", "submissions", "students", "morning", "afternoon", "evening", "late",
    "monday", "tuesday", "wednesday", "thursday", "friday", "mon", "tue", "wed", "thu", "fri", "seccion", "sección",
    "grupo", "clase", "entregas", "alumnos", "mañana", "tarde", "lunes", "martes", "miércoles", "jueves", "viernes",
    "补交",
}  # fmt: skip
CHINESE_SECTION = re.compile(r".*[班组]|(周|星期).")
CHINESE_WORK = re.compile(  # Chinese has no spaces to set these apart
    "(第[一二三四五六七八九十][次题周]?|(?<=实验|作业|任务)[一二三四五六七八九十])|("
    + "|".join(sorted(word for word in WORK_WORDS if not word.isascii() and word[0] >= "一"))
    + ")"
)
PART_NUMBER = re.compile(r"0?\d")


class Identity(NamedTuple):
    """The words and numbers in a name that could be a person's. Their order is left out, as people vary it."""

    words: tuple[str, ...]
    numbers: frozenset[str]

    def __bool__(self) -> bool:
        return bool(self.words or self.numbers)


def identity(name: str, known: str = "") -> Identity:
    """Returns the parts of a name that could identify a person, except those in `known`, such as the folder's name."""
    tokens, old = _tokens(re.sub(r"[(（]\d[)）]", " ", name)), _tokens(known)
    words = [token for token in tokens if not token.isdecimal() and token not in WORK_WORDS and token not in old]
    numbers = {
        token
        for before, token in zip(["", *tokens], tokens, strict=False)
        if token.isdecimal() and token not in old
        if not (PART_NUMBER.fullmatch(token) and before in WORK_WORDS and before not in NUMBERED_WORDS)
    }
    return Identity(tuple(sorted(set(words))), frozenset(numbers))


def words_in_name(name: str) -> set[str]:
    return {token for token in _tokens(name) if not token.isdecimal()}


def names_the_work(name: str) -> bool:
    """Whether a name describes only the work. True for solver, maze_v2 and src/main; false for ana and hw_20270114."""
    return bool(words_in_name(name)) and not identity(name)


def names_a_section(name: str) -> bool:
    """Whether a name means a section of a class. True for monday, Group B and 计科2201班; false for group2_ana."""
    words = words_in_name(name)
    others = {word for word in words - SECTION_WORDS - WORK_WORDS if len(word) > 1 or not word.isascii()}
    return bool(words & SECTION_WORDS and not others) or bool(CHINESE_SECTION.fullmatch(name))


def _tokens(name: str) -> list[str]:
    name = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", normalize("NFC", name)).lower()
    return re.findall(r"[^\W\d_]+|\d+", CHINESE_WORK.sub(lambda found: f" {found[2] or '第'} ", name))
