"""`clew grade --feedback`: a page for each student, in a folder or in a zip to upload."""

import argparse
import os
import zipfile
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import IO

from game.base import files
from game.base.errors import ClewError
from game.base.words import tell
from game.cli.output import check_output
from game.cli.progress import with_progress
from game.marking.page_names import plain_names, upload_name
from game.marking.scores import Result, has_handed_in
from game.marking.student import Student
from game.text import _, listed

# Every release's pages have these near their start, and nothing else that Clew writes has all of them.
PAGE_SIGNS = (b'<link rel="icon" href="data:,">', b"#mistake {", b'<strong id="score">')


def wants_zip(path: str) -> bool:
    return path.lower().endswith(".zip") and not os.path.isdir(path)


def is_zip_of_pages(path: str) -> bool:
    if not os.path.isfile(path):
        return False
    try:
        with zipfile.ZipFile(path) as archive:
            return all(name.endswith(".html") and _is_page(archive.open(name)) for name in archive.namelist())
    except (OSError, zipfile.BadZipFile, RuntimeError):
        return False


def check_pages(args: argparse.Namespace, inputs: Sequence[str]) -> None:
    path = args.feedback
    if wants_zip(path):
        check_output(args, inputs, "--feedback")
        if os.path.isfile(path) and zipfile.is_zipfile(path) and not is_zip_of_pages(path):
            raise ClewError(_("{path}: this zip holds more than Clew's pages; give --feedback another name", path=path))
        return
    if any(os.path.realpath(each).startswith(os.path.join(os.path.realpath(path), "")) for each in inputs):
        raise ClewError(_("{path}: this command reads files in that folder; give --feedback another", path=path))
    if not os.path.lexists(path):
        files.check_writable(os.path.normpath(path))
        return
    files.check_writable(os.path.join(path, "page.html"))
    if os.listdir(path):
        files.refuse_existing(path, args.force)


def write_pages(args: argparse.Namespace, results: list[Result], deliveries: list[tuple[Student, Result]]) -> None:
    """`deliveries` say who gets which page in an upload."""
    if wants_zip(args.feedback):
        _write_zip(args.feedback, deliveries, args.force)
    else:
        _write_folder(args.feedback, results)


def _write_folder(folder: str, results: list[Result]) -> None:
    names = list(plain_names(result.student.name for result in results))
    with files.write_errors(folder):
        os.makedirs(folder, exist_ok=True)
        for name in set(os.listdir(folder)).difference(names):
            if _is_page_file(path := os.path.join(folder, name)):
                os.unlink(path)
    for name, page in zip(names, _pages(results), strict=True):
        files.write_atomic(os.path.join(folder, name), page)


def _write_zip(path: str, deliveries: list[tuple[Student, Result]], force: bool) -> None:
    if any(student.service for student, _result in deliveries):
        deliveries = [(student, result) for student, result in deliveries if has_handed_in(student)]
        names = _names_to_upload(path, [student for student, _result in deliveries])
    else:
        names = list(plain_names(student.name for student, _result in deliveries))
    results = [result for _student, result in deliveries]
    with files.atomic_file(path, replace=force) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, page in zip(names, _pages(results), strict=True):
            archive.writestr(name, page)


def _names_to_upload(path: str, students: list[Student]) -> list[str]:
    names = list(map(upload_name, students))
    counts = Counter(names)
    by_hand = [place for place, name in enumerate(names) if name is None or counts[name] > 1]
    # Underscores are removed, so that neither Moodle nor Canvas can find a student's number in the name.
    plain = dict(zip(by_hand, plain_names(students[place].name.replace("_", " ") for place in by_hand), strict=True))
    if plain:
        message = _(
            "{path}: the upload will skip these pages, so send them yourself: {names}",
            path=path,
            names=listed(plain.values()),
        )
        tell(message)
    return [plain.get(place, name or "") for place, name in enumerate(names)]


def _pages(results: list[Result]) -> Iterator[bytes]:
    from game.view.export.feedback import FeedbackPages
    from game.view.theme import load_theme

    pages = FeedbackPages(load_theme("dark"))
    for result in with_progress(results, len(results), _("Writing pages")):
        yield pages.html(result).encode()


def _is_page_file(path: str) -> bool:
    if not path.endswith(".html") or os.path.islink(path) or not os.path.isfile(path) or not os.access(path, os.R_OK):
        return False
    with open(path, "rb") as file:
        return _is_page(file)


def _is_page(file: IO[bytes]) -> bool:
    start = file.read(2**14)
    return all(sign in start for sign in PAGE_SIGNS)
