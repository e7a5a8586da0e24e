"""Hands a file or a folder to the user's other programs."""

import os
import sys
from pathlib import Path

PATIENCE = 5  # seconds to wait for the opening command; if it runs longer, it is the viewer itself


def public_path(path: Path) -> str:
    """The path as other programs see it. The Microsoft Store's Python redirects what it writes to %APPDATA%."""
    return os.path.realpath(path)


def open_on_desktop(path: Path) -> bool:
    """Opens the path as a double click would. Returns False if no program can open it."""
    import subprocess  # imported here so that the window opens sooner

    try:
        if sys.platform == "win32":
            os.startfile(public_path(path))
            return True
        command = ["open" if sys.platform == "darwin" else "xdg-open", public_path(path)]
        nothing = subprocess.DEVNULL
        opener = subprocess.Popen(command, stdin=nothing, stdout=nothing, stderr=nothing, start_new_session=True)
        return opener.wait(PATIENCE) == 0
    except subprocess.TimeoutExpired:
        return True
    except OSError:
        return False
