"""Making C that was written on Windows build anywhere. Every line keeps its number."""

import os
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise
from pathlib import Path

from game.students.builds.sources import code_only

STAND_INS = Path(__file__).with_name("include")
MICROSOFT = STAND_INS / "microsoft.h"
INCLUDE = re.compile(r'^([ \t]*#[ \t]*include[ \t]*)([<"])([^>"\n]+)[>"]', re.MULTILINE)
STANDARD = {f"{name}.h" for name in ("stdio", "stdlib", "string", "math", "time", "ctype", "stdbool", "windows")}
REPLACED = {
    "conio.h": "no-keyboard.h",
    "iostream.h": "old-iostream.h",
    "malloc.h": "stdlib.h",
    **dict.fromkeys(("stdafx.h", "pch.h"), "precompiled.h"),
}
ONLY_ON_WINDOWS = {"tchar.h", "targetver.h", "sdkddkver.h", "process.h", "io.h", "direct.h", "dos.h", "crtdbg.h"}
CONSOLE_COMMAND = re.compile(r'(?:std::|::)?\bsystem *\( *"(?i:pause|cls|clear|color|title|mode|chcp)\b[^"\n]*" *\)')
MAIN = re.compile(r"(?:\bvoid(?=\s)|(?<![^;}\n])(?=main\b))(\s*)main\s*\([^(){};]*\)\s*\{")
DEFINITION = re.compile(r"\b(?:define|void|char|int|long|double|size_t)[\s*]+(?=(\w+))|\b(\w+)\s*\([^(){};]*\)\s*\{")
SIGNATURE = re.compile(r"(?m)^[ \t]*((\w[\w \t*]{0,80}[\s*])(\w+)\s*\([^(){};=#]*\))\s*\Z")
CALL = re.compile(r"(?<![\w.>])(\w+)\s*\(")
NEW_TYPE = re.compile(r"#|\b(typedef|using|template|class)\b|\b(struct|union|enum)\b[\w\s]*\{")
TYPE_AT_END = re.compile(r"(?m)^[ \t]*(?:int|signed|auto)\s*\Z")


def portable(text: str, own_files: Collection[str]) -> str:
    """`own_files` has the paths of the student's files that it may include, with / in them."""
    text = INCLUDE.sub(lambda match: match[1] + _header(match[2], match[3], own_files), text)
    text = re.sub(r"\b_tmain\b", "main", text)
    code = code_only(text)
    text = CONSOLE_COMMAND.sub(lambda match: match[0] if code[match.start()].isspace() else "(0)", text)
    return _with_prototypes(_with_int_main(text))


def stand_in_flags(texts: Iterable[str]) -> list[str]:
    """Returns flags that supply the Microsoft functions that the sources use but do not define."""
    code = "\n".join(map(code_only, texts))
    known = set(re.findall(r"\bCLEW_USES_(\w+)", MICROSOFT.read_text(encoding="utf-8")))
    defined = [name or function for name, function in DEFINITION.findall(code)]
    used = known.intersection(re.findall(r"\w+", code)).difference(defined)
    flags = ["-idirafter", str(STAND_INS)]
    return [*flags, "-include", str(MICROSOFT), *(f"-DCLEW_USES_{name}" for name in sorted(used))] if used else flags


def _header(opening: str, name: str, own_files: Collection[str]) -> str:
    """On Windows a file's name may be written in any case, and with backslashes."""
    name = re.sub(r"\\+", "/", name)
    lower = name.lower()
    if opening == '"':
        end = re.sub(r"^(\.\.?/)+", "", name)
        ends = [path[-len(end) :] for path in own_files if f"/{path}".lower().endswith(f"/{end.lower()}")]
        if ends:
            return f'"{name.removesuffix(end)}{end if end in ends else ends[0]}"'
    if lower in ONLY_ON_WINDOWS and os.name != "nt":
        return "<stddef.h>"
    if lower in REPLACED or lower in STANDARD:
        return f"<{REPLACED.get(lower, lower)}>"
    return f'"{name}"' if opening == '"' else f"<{name}>"


def _with_int_main(text: str) -> str:
    """C++ refuses `void main`, and in C it exits with any code at all, which may look like a crash."""
    code = code_only(text)
    main = MAIN.search(code)
    if not main or TYPE_AT_END.search(code, max(0, main.start() - 80), main.start()):
        return text
    depth, end = 1, len(code)
    for brace in re.compile("[{}]").finditer(code, main.end()):
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            end = brace.start()
            break
    returns = [each.end() for each in re.compile(r"\breturn(?=\s*;)").finditer(code, main.end(), end)]
    pieces = [text[start:stop] for start, stop in zip([main.start(1), *returns], [*returns, None], strict=True)]
    return text[: main.start()] + "int " + " 0".join(pieces)


def _with_prototypes(text: str) -> str:
    """Adds missing prototypes inside each first caller. Old compilers let a function be called above its definition."""
    code = code_only(text)
    if re.search(r"::|\b(namespace|template)\b", code):  # in C++ a prototype there would hide the name's other meanings
        return text
    callers: dict[str, tuple[int, int]] = {}  # by a function's name, the ends of its first caller's body
    first_seen = {match[1]: match.start() for match in reversed(list(CALL.finditer(code)))}
    prototypes: dict[int, str] = defaultdict(str)
    for signature, start, end in _functions(code):
        caller, returned = callers.get(signature[3]), signature[2].split()
        is_needed = returned != ["int"] and not {"static", "inline"}.intersection(returned)
        is_new = caller and first_seen.get(signature[3], 0) >= caller[0]  # else it is declared, or is an overload
        if caller and is_needed and is_new and not NEW_TYPE.search(code, caller[1], start):
            prototypes[caller[0]] += " ".join(signature[1].split()) + ";"
        for name in CALL.findall(code, start, end):
            callers.setdefault(name, (start, end))
    places = sorted(prototypes)
    return "".join(prototypes[start] + text[start:stop] for start, stop in pairwise([0, *places, len(text)]))


def _functions(code: str) -> Iterator[tuple[re.Match[str], int, int]]:
    """Each definition's signature, and the two ends of its body."""
    depth = start = end = 0
    for brace in re.finditer("[{}]", code):
        depth += 1 if brace[0] == "{" else -1
        if brace[0] == "{" and depth == 1:
            start = brace.end()
        elif not depth:
            if signature := SIGNATURE.search(code, max(end, start - 400), start - 1):
                yield signature, start, brace.start()
            end = brace.end()
