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


def whole_program(language, prelude, variables, functions, main):
    """`prelude` is in the language itself, and the rest is in the common notation."""
    header = HEADERS[language]
    if language == "python":
        parts = [prelude, *("\n".join(to_python(lines)) for lines in (variables, *functions, main))]
    else:
        opening = "public static void main(String[] args) throws Exception {" if language == "java" else "int main() {"
        main = [*main, "return 0"] if language != "java" else main
        parts = [
            prelude,
            "\n".join(to_braces([f"static {line}" if language == "java" else line for line in variables], language)),
            *("\n".join(to_braces(lines, language)) for lines in functions),
            "\n".join([opening, *indented(to_braces(main, language)), "}"]),
        ]
    body = "\n\n".join(part.strip("\n") for part in parts if part.strip())
    if language == "java":
        body = "\n".join(["public class Main {", *map(str.rstrip, indented(body.split("\n"))), "}"])
    if language == "cpp":
        header += "".join(f"\n#include <{name}>" for sign, name in CPP_HEADERS.items() if sign in body)
        header += "\nusing namespace std;"
    return f"{header}\n\n{body}\n"
