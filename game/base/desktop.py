"""Hands a file or a folder to the user's other programs."""

import os
import sys
from pathlib import Path

PATIENCE = 5  # seconds. An opener that still runs after this is the viewer itself


def public_path(path: Path) -> str:
    """Where other programs see it. The Microsoft Store's Python keeps what it writes to %APPDATA% somewhere else."""
    return os.path.realpath(path)


def open_on_desktop(path: Path) -> bool:
    """As a double click does. It gives False where no program takes it."""
    import subprocess  # not while the window opens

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
