"""Programs are written once, as indented Python with C's declarations, and translated a line at a time.

def bool is_open(int r, int c):
    int tile = maze[r][c]
    return tile == 0 or tile == 2
"""

import re

FILE_NAMES = {"python": "solver.py", "c": "solver.c", "cpp": "solver.cpp", "java": "Main.java"}
HEADERS = {
    "python": "import heapq\nimport sys\nfrom collections import deque",
    "c": "#include <stdbool.h>\n#include <stdio.h>\n#include <stdlib.h>",
    "cpp": "#include <cstdio>\n#include <cstdlib>",
    "java": "import java.io.*;\nimport java.util.*;",
}
CPP_HEADERS = {
    "vector<": "vector",
    "stack<": "stack",
    "queue<": "queue",
    "set<": "set",
    "pair<": "utility",
    "tuple<": "tuple",
}
TYPE = r"\b(?:int|bool|char|void|Cell|Path) (?=\w)"


def indented(lines, levels=1):
    return ["    " * levels + line for line in lines]


def to_python(lines):
    return [re.sub(TYPE, "", line) for line in lines]


def to_braces(lines, language):
    written, depth = [], 0
    for line in [*lines, ""]:
        level = (len(line) - len(line.lstrip())) // 4
        while depth > level:
            depth -= 1
            written.append("    " * depth + "}")
        if line:
            written.append("    " * level + _statement(line.strip(), language))
            depth += line.endswith(":")
    return written


def _statement(text, language):
    words = {" and ": " && ", " or ": " || ", r"\bnot ": "!", " // ": " / ", r"\bTrue\b": "true", r"\bFalse\b": "false"}
    if language == "java":
        words |= {r"\bbool\b": "boolean", r"\babs\(": "Math.abs("}
    for word, translation in words.items():
        text = re.sub(word, translation, text)
    for pattern, translation in (
        (r"def (.*):", r"static \1 {" if language == "java" else r"\1 {"),
        (r"for (\w+) in range\((.*), (.*)\):", r"for (int \1 = \2; \1 < \3; \1++) {"),
        (r"(if|while) (.*):", r"\1 (\2) {"),
        (r"else:", "else {"),
        (r"(\w+) ([-+])= 1", r"\1\2\2;"),
    ):
        if match := re.fullmatch(pattern, text):
            return match.expand(translation)
    return text + ";"


def printing(language, word, *numbers):
    if language == "python":
        return f"print({', '.join([repr(word), *numbers])})"
    function = "System.out.printf" if language == "java" else "printf"
    return f'{function}("{word}{" %d" * len(numbers)}\\n"{"".join(f", {number}" for number in numbers)})'


def translated(language, variables, functions, main):
    """Returns the text of the variables and functions, and that of the main program."""
    if language == "python":
        *parts, main = ("\n".join(to_python(lines)) for lines in (variables, *functions, main))
        return "\n\n".join(parts), main
    opening = "public static void main(String[] args) throws Exception {" if language == "java" else "int main() {"
    main = [*main, "return 0"] if language != "java" else main
    variables = [f"static {line}" if language == "java" else line for line in variables]
    parts = ("\n".join(to_braces(lines, language)) for lines in (variables, *functions))
    return "\n\n".join(parts), "\n".join([opening, *indented(to_braces(main, language)), "}"])


def library_imports(language, code):
    if language != "cpp":
        return HEADERS[language]
    needed = [f"#include <{name}>" for sign, name in CPP_HEADERS.items() if sign in code]
    return "\n".join([HEADERS[language], *needed, "using namespace std;"])
