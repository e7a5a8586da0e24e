"""Where a command's result goes."""

import argparse
import os
import stat
import sys
from collections.abc import Iterable

from game.base import files
from game.base.errors import ClewError
from game.base.words import printable
from game.formats.level_files import resolve, stored_in
from game.text import _


def add_output(parser: argparse.ArgumentParser, what: str, required: bool = False) -> None:
    parser.add_argument("-o", "--output", metavar="FILE", required=required, help=what)
    parser.add_argument("--force", action="store_true", help=_("replace FILE if it exists"))


def check_output(args: argparse.Namespace, inputs: Iterable[str], flag: str = "-o") -> None:
    """Refuses a bad file before the work is done. `inputs` are files, bundled levels, or - for standard input."""
    path = _path(args, flag)
    if path is None or path == "-":
        return
    if not path:
        raise ClewError(_("-o needs the name of a file"))
    for name in inputs if os.path.isfile(path) else ():
        if _same_file(path, name):
            message = _(
                "{output}: this command reads that file ({source}); give {flag} another name",
                flag=flag,
                output=path,
                source=_("standard input") if name == "-" else name,
            )
            raise ClewError(message)
    files.check_writable(path)
    if not files.is_stream(path):
        files.refuse_existing(path, args.force)


def write_output(args: argparse.Namespace, data: bytes, flag: str = "-o") -> None:
    """Writes to the file that the flag names, or to standard output."""
    path = _path(args, flag)
    sys.stdout.flush()
    if path is None or path == "-":
        sys.stdout.buffer.write(_for_a_terminal(data) if sys.stdout.isatty() else data)
    elif files.is_stream(path):
        files.write_stream(path, _for_a_terminal(data) if _is_terminal(path) else data)
    else:
        files.write_atomic(path, data, replace=args.force)


def _for_a_terminal(data: bytes) -> bytes:
    """Makes any escape codes in a title or a student's name harmless. A file or a pipe gets them unchanged."""
    text = data.decode("utf-8-sig", "backslashreplace").replace("\r\n", "\n")
    return printable(text.expandtabs()).encode()


def _is_terminal(path: str) -> bool:
    if (number := files.descriptor(path)) is not None:
        return os.isatty(number)
    if not stat.S_ISCHR(os.stat(path).st_mode):
        return False  # opening a named pipe only to ask would end its reader's input
    with files.write_errors(path), open(path, "wb") as device:
        return device.isatty()


def _path(args: argparse.Namespace, flag: str) -> str | None:
    path: str | None = args.output if flag == "-o" else getattr(args, flag.removeprefix("--"))
    return path


def _same_file(path: str, name: str) -> bool:
    try:
        source = sys.stdin.fileno() if name == "-" else stored_in(resolve(name))
        return os.path.samestat(os.stat(path), os.stat(source))
    except (OSError, ClewError):
        return False  # the error is reported when the level is read
