"""Clew: a maze sandbox in which the thread is a stack."""

import sys

__version__ = "0.3.0"

# A Mac comes with Python 3.9, which would fail further on with an error that says nothing of the cause.
if sys.version_info < (3, 11):  # noqa: UP036
    raise SystemExit(
        f"Clew needs Python 3.11 or later, and this is Python {sys.version.split()[0]}.\n"
        "Install a newer one from https://www.python.org/downloads/, open a new terminal, and give the command again."
    )
