"""What a kill leaves is removed later, and nothing else is."""

import os
import subprocess
import sys

import pytest

from game.base.files import write_atomic
from game.base.leftovers import remove_leftovers
from tests.driver import Driver
from tests.support import ROOT

WRITER = """
import sys
from game.base.files import atomic_file
with atomic_file(sys.argv[1]) as file:
    file.write(b"whole")
    file.flush()
    print(flush=True)
    input()
"""


def make_old(*paths):
    for path in paths:
        os.utime(path, (0, 0))


@pytest.mark.parametrize("is_killed", [True, False])
def test_a_write_removes_the_file_of_a_dead_writer_only(tmp_path, is_killed):
    command = [sys.executable, "-c", WRITER, tmp_path / "a.txt"]
    with subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as writer:
        writer.stdout.readline()
        (temporary,) = tmp_path.iterdir()
        if is_killed:
            writer.kill()
            writer.wait()
        if not is_killed or os.name == "nt":
            make_old(temporary)
        write_atomic(tmp_path / "b.txt", b"")
        assert temporary.exists() != is_killed
        writer.communicate(None if is_killed else b"\n")
    assert sorted(os.listdir(tmp_path)) == ["b.txt"] if is_killed else (tmp_path / "a.txt").read_bytes() == b"whole"


def test_other_files_stay(tmp_path):
    others = [tmp_path / name for name in ("notes.tmp", ".notes.tmp", ".a.txt.0123abcd.tmp", "a.clew-0123abcd.tmp")]
    for path in others:
        path.write_text("mine")
    make_old(*others)
    (just_made := tmp_path / ".a.txt.clew-0123abcd.tmp").touch()
    remove_leftovers(str(tmp_path))
    assert set(tmp_path.iterdir()) == {*others, just_made}


def test_a_start_clears_the_users_folder(home):
    names = [".games.json.0123abcd.tmp", "drafts/.1.draft.clew-0123abcd.tmp", "packs/a/.b.txt.0123abcd.tmp"]
    left = [home / name for name in (*names, "packs/.unpacking-x/a.txt")]
    kept = [home / "packs/a/b.txt", home / "packs/.unpacking-now/a.txt"]
    for path in left + kept:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("S.E\n")
    make_old(*left, *kept, left[-1].parent)
    Driver().app.close()
    assert [path for path in left + kept if path.exists()] == kept
