"""What the name of a student's file says about its language."""

import os

C_SOURCES = {".c", ".cc", ".cpp", ".cxx"}
JAVA = ".java"
BUILT = {*C_SOURCES, JAVA}
C_HEADERS = {".h", ".hpp", ".hh"}


def suffix(path: str) -> str:
    return os.path.splitext(path)[1].lower()


def stem(path: str) -> str:
    return os.path.splitext(os.path.basename(path))[0]


def language(path: str) -> str:
    return ".c" if suffix(path) in C_SOURCES | C_HEADERS else suffix(path)
