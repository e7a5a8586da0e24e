import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from game.base.lock import Lock
from game.edit.saving import Draft
from game.maze.level import Level
from game.play.progress import Progress
from tests.support import ROOT

EDITOR = """
import pathlib, sys
from game.edit.saving import Draft
from game.maze.level import Level
draft = Draft.new(pathlib.Path(sys.argv[1]))
draft.keep(Level.from_rows("S.E"), None)
while draft.is_writing: pass
print("kept", flush=True)
sys.stdin.read()
"""


def leave_lock_as_first_release_did(path):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute("PRAGMA journal_mode = OFF")
        connection.execute("BEGIN EXCLUSIVE")


def test_a_lock_has_one_holder_at_a_time(tmp_path):
    path = tmp_path / "new" / "a.lock"
    with closing(Lock(path, wait=0)), pytest.raises(OSError, match=r"another window holds a\.lock"):
        Lock(path, wait=0.02)
    Lock(path, wait=0).close()


def test_a_draft_is_left_behind_only_once_its_window_is_killed(home):
    command = [sys.executable, "-c", EDITOR, home]
    with subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as editor:
        assert editor.stdout.readline().strip() == b"kept"
        assert Draft.left_behind(home) is None
        editor.kill()
    draft = Draft.left_behind(home)
    assert draft.load() == (Level.from_rows("S.E"), None)
    draft.discard()
    assert not list((home / "drafts").iterdir())


def test_a_lock_taken_by_one_thread_is_released_by_another(tmp_path):
    with ThreadPoolExecutor() as pool:
        lock = pool.submit(Lock, tmp_path / "a.lock", 0).result()
        with pytest.raises(OSError):
            Lock(tmp_path / "a.lock", wait=0)
        lock.close()
        Lock(tmp_path / "a.lock", wait=0).close()


def test_lock_files_of_the_first_release_do_no_harm(home):
    draft = Draft.new(home)
    draft.keep(Level.from_rows("S.E"), None)
    draft.release()
    leave_lock_as_first_release_did(draft.path.with_suffix(".lock"))
    leave_lock_as_first_release_did(home / "progress.lock")
    progress = Progress(home)
    progress.remember("here")
    assert (progress.messages, Progress(home).last) == ([], "here")
    assert Draft.left_behind(home).path == draft.path


def test_opening_the_users_folder_does_not_import_filelock(home):
    code = (
        "import pathlib, sys; from game.edit.saving import Draft; from game.play.progress import Progress\n"
        "home = pathlib.Path(sys.argv[1]); Progress(home).remember('here'); Draft.left_behind(home)\n"
        "sys.exit('filelock' in sys.modules)"
    )
    Progress(home).remember("here")
    assert subprocess.run([sys.executable, "-c", code, home], cwd=ROOT).returncode == 0
