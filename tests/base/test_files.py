import os
import random
import shutil
import subprocess
import sys
import time

import pytest

from game.base.files import write_atomic
from tests.support import ROOT

SAVER = """
import pathlib, sys
from game.edit.saving import SaveTarget
from game.maze.level import Level
target = SaveTarget(pathlib.Path(sys.argv[1]))
levels = [Level(400, 400, b"S" + tile * 159_998 + b"E") for tile in (b".", b"#")]
target.save(levels[0])
print(flush=True)
while True:
    for level in levels:
        target.save(level)
"""


def test_a_kill_during_saves_leaves_the_old_file_or_the_new(tmp_path):
    """CLEW_KILLS=200 makes it the long run."""
    path, rng, seen = tmp_path / "level.txt", random.Random(0), set()
    for _ in range(int(os.environ.get("CLEW_KILLS", 12))):
        with subprocess.Popen([sys.executable, "-c", SAVER, path], cwd=ROOT, stdout=subprocess.PIPE) as saver:
            assert saver.stdout.readline()
            time.sleep(rng.uniform(0, 0.02))
            saver.kill()
        seen.add(path.read_bytes().replace(b"\n", b""))
    assert seen <= {b"S" + tile * 159_998 + b"E" for tile in (b".", b"#")}


@pytest.mark.skipif(os.name != "posix", reason="links and modes")
def test_a_save_keeps_links_and_modes(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_text("old")
    real.chmod(0o600)
    link.symlink_to(real)
    write_atomic(link, b"new")
    assert link.is_symlink() and real.read_text() == "new" and real.stat().st_mode & 0o777 == 0o600


def test_a_stale_build_never_shadows_edited_source(tmp_path):
    shutil.copytree(ROOT / "game", tmp_path / "game")
    with (tmp_path / "game/solvers/backtrack.py").open("a") as source:
        source.write("print('edited')\n")
    command = [sys.executable, "-c", "from game.cli import main; main(['--version'])"]
    printed = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert "edited" in printed and "plain Python" in printed
