"""Finds the folder above a Java file's package folders, because those folders are not named after a student."""

import os
import re

PACKAGE = re.compile(r"^\s*package\s+([\w.]+)\s*;", re.MULTILINE)
SOURCE_FOLDER = re.compile(r"[/\\]src([/\\](main|test)[/\\]java)?$", re.IGNORECASE)


def package_root(path: str, text: str) -> str:
    """Returns ana/src for ana/src/com/maze/Solver.java in the package com.maze, or else the file's own folder."""
    folder = os.path.dirname(path)
    found = PACKAGE.search(text) if path.lower().endswith(".java") else None
    if found and (os.sep + folder).endswith(tail := os.sep + found[1].replace(".", os.sep)):
        return folder[: -len(tail)]
    return folder


def project_folder(folder: str) -> str:
    """Returns ana for ana/src, and for Maven's ana/src/main/java."""
    return SOURCE_FOLDER.sub("", folder)
