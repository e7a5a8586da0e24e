"""The students whose files `clew grade` was given."""

import argparse
import os
import re
from collections.abc import Iterable

from game.base.words import tell
from game.cli.grade_outputs import output_paths
from game.course.skeletons import is_skeleton
from game.marking.file_tree import FileTree
from game.marking.student import Student
from game.marking.submissions import Finder
from game.students.file_kinds import Wanted
from game.text import _

UNPACKS = re.compile(r"\b(unzip|zipfile|7za?|(bsd)?tar|Expand-Archive)\b")


def add_owners(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--students",
        action="append",
        default=[],
        metavar="PATTERN",
        help=_("the paths of submissions, with {} for the student's name, as in class/hw3_{}_*"),
    )
    parser.add_argument(
        "--pick",
        action="append",
        default=[],
        metavar="FILE",
        help=_("which of a student's several solutions counts: a path, a name such as dfs.py, or best"),
    )


def teachers_files(args: argparse.Namespace, paths: Iterable[str]) -> set[str]:
    """The teacher's files and folders. They are not submissions, even inside the class's folder."""
    has_pages = os.path.isdir(args.feedback or "") and all(name.endswith(".html") for name in os.listdir(args.feedback))
    return set(map(os.path.realpath, [*paths, *([args.feedback] if has_pages else [])]))


def find_students(args: argparse.Namespace, tree: FileTree, wanted: Wanted) -> list[Student]:
    finder = Finder(tree, wanted, bool(UNPACKS.search(args.run or "")), args.students, args.pick, is_skeleton)
    students = finder.students(args.submissions)
    outputs = set(map(os.path.realpath, output_paths(args)))
    for path in finder.skipped:
        if os.path.realpath(path) not in outputs:
            tell(_("{path} is skipped: it is not a kind of file that this command marks", path=path))
    return students


def input_files(args: argparse.Namespace, students: list[Student]) -> list[str]:
    files = [path for student in students for each in student.submissions for path in each.files.values()]
    return list(dict.fromkeys([*args.submissions, *files]))
