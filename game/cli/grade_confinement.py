"""Whether, and how, `clew grade` confines the submissions."""

import argparse
import os
import sys

from game.base.errors import ClewError
from game.students.builds.commands import tools_for
from game.students.process.confinement import confinement_for, why_unconfinable
from game.students.process.launch import Confinement
from game.students.submission import Submission
from game.text import _


def choose_confinement(
    args: argparse.Namespace, submissions: list[Submission], private: set[str]
) -> Confinement | None:
    tools = tools_for(submissions, args.run)
    if not _must_confine(args):
        return None
    folders = {os.path.dirname(os.path.abspath(path)) for path in private if not os.path.isdir(path)}
    return confinement_for(tools, args.allow, private | folders)


def _must_confine(args: argparse.Namespace) -> bool:
    """False only if the user chose unconfined runs, with the flag or when asked."""
    if args.unconfined:
        return False
    why = why_unconfinable()
    if not why:
        return True
    risk = _(
        "Clew cannot confine the submissions on this computer: {reason}.\n"
        "They could read, change or delete your files, and use the network.",
        reason=why,
    )
    if not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
        raise ClewError(_("{risk} To run them anyway, add --unconfined.", risk=risk))
    print(_("{risk} Run them anyway? [y/N]", risk=risk), end=" ", file=sys.stderr, flush=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise ClewError(_("nothing was run"))
    return False
