"""Clears the user's folder of half-written files that a killed Clew left behind."""

import os
import time
from contextlib import suppress
from glob import glob
from pathlib import Path

from game.base.leftovers import ANY_TEMPORARY, remove_leftovers

LONGEST_UNPACKING = 3600  # seconds; a folder that is younger may be another window's


def tidy(home: Path) -> None:
    packs = home / "packs"
    folders = [home / name for name in ("", "drafts", "levels", "deleted", "prints")]
    for folder in [*folders, *(packs / name for name in glob("*", root_dir=packs))]:
        remove_leftovers(str(folder), ANY_TEMPORARY)
    for name in glob(".unpacking-*", root_dir=packs):
        import shutil  # slow to import, and seldom needed

        with suppress(OSError):
            if time.time() - os.path.getmtime(packs / name) > LONGEST_UNPACKING:
                shutil.rmtree(packs / name)
