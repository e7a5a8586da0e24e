import os
import shutil

from tests.support import CASES


def test_the_folders_beside_a_named_file_are_not_searched(clew, tmp_path, monkeypatch):
    shutil.copy(CASES / "class/right.py", tmp_path / "ana.py")
    (tmp_path / "Documents").mkdir()
    listed, scandir = [], os.scandir
    monkeypatch.setattr(os, "scandir", lambda path: listed.append(str(path)) or scandir(path))
    assert clew("grade", tmp_path / "ana.py", "--levels", "dead-end", "--strict", "--unconfined").code == 0
    assert str(tmp_path) in listed and str(tmp_path / "Documents") not in listed
