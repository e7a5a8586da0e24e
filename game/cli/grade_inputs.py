"""The students whose files `clew grade` was given."""

import argparse
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from unicodedata import normalize

from game.base.words import tell
from game.cli.grade_outputs import output_paths
from game.course.skeletons import is_skeleton
from game.marking.file_tree import FileTree
from game.marking.student import Student
from game.marking.submissions import Finder
from game.packs.zip_names import some_of
from game.students.file_kinds import Wanted
from game.students.suffixes import language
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
    parser.add_argument(
        "--zip-encoding",
        type=_encoding,
        metavar="NAME",
        help=_("of the names in a zip that does not say, such as gbk, big5 or cp850"),
    )


def _encoding(name: str) -> str:
    with suppress(LookupError, ValueError):
        if b"a/\xff".decode(name, "replace").startswith("a/"):
            return name
    raise argparse.ArgumentTypeError(_("{name} is not an encoding that a zip's names can have", name=name))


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
    if names := some_of(name for student in students for name in _guessed_names(student, tree.guessed)):
        message = _(
            "A zip does not say how its names are encoded, so these are a guess: {names}. "
            "If they are wrong, add --zip-encoding with another encoding, such as gbk, big5 or cp850",
            names=names,
        )
        tell(message)
    return students


def _guessed_names(student: Student, guessed: set[str]) -> Iterator[str]:
    """Those that matter: the student's own, and those of helpers, which a program finds by name."""
    for submission in student.submissions:
        parts = guessed.intersection(submission.path.split(os.sep))
        if not student.name.isascii() and any(student.name in normalize("NFC", part) for part in parts):
            yield student.name
        for name in submission.files:
            is_helper = name != submission.main and language(name) == language(submission.main)
            if is_helper and os.path.basename(name) in guessed:
                yield os.path.basename(name)


def input_files(args: argparse.Namespace, students: list[Student]) -> list[str]:
    files = [path for student in students for each in student.submissions for path in each.files.values()]
    return list(dict.fromkeys([*args.submissions, *files]))
