"""Finds the folder above a Java file's package folders, because those folders are not named after a student."""

import os
import re

from game.students.builds.java_sources import JavaFile

SOURCE_FOLDER = re.compile(r"[/\\]src([/\\](main|test)[/\\]java)?$", re.IGNORECASE)


def package_root(path: str, text: str) -> str:
    """Returns ana/src for ana/src/com/maze/Solver.java in the package com.maze, or else the file's own folder."""
    folder = os.path.dirname(path)
    package = JavaFile.parse(path, text).package if path.lower().endswith(".java") else ""
    if package and (os.sep + folder).endswith(tail := os.sep + package.replace(".", os.sep)):
        return folder[: -len(tail)]
    return folder


def project_folder(folder: str) -> str:
    """Returns ana for ana/src, and for Maven's ana/src/main/java."""
    return SOURCE_FOLDER.sub("", folder)
