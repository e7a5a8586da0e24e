import os
import sys

import pytest

from game.base import desktop
from game.base.desktop import open_on_desktop, public_path

NAME = "作业 de Álvaro 100%.pdf"
needs_posix = pytest.mark.skipif(os.name != "posix", reason="uses a shell script and links")


def test_windows_is_given_a_path_and_not_a_url(tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(os, "startfile", opened.append, raising=False)
    assert open_on_desktop(tmp_path / NAME) and opened == [str(tmp_path / NAME)]


@needs_posix
@pytest.mark.parametrize(("platform", "opener"), [("darwin", "open"), ("linux", "xdg-open")])
def test_the_systems_opener_is_given_the_path_and_its_failure_is_seen(tmp_path, monkeypatch, platform, opener):
    monkeypatch.setattr(sys, "platform", platform)
    monkeypatch.setattr(desktop, "PATIENCE", 60)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert not open_on_desktop(tmp_path / NAME)
    (tmp_path / opener).write_text('#!/bin/sh\n[ -e "$1" ]\n')
    (tmp_path / opener).chmod(0o755)
    assert not open_on_desktop(tmp_path / NAME)
    (tmp_path / NAME).touch()
    assert open_on_desktop(tmp_path / NAME)


@needs_posix
def test_a_redirected_folder_is_named_by_where_it_really_is(tmp_path):
    (tmp_path / "LocalCache").mkdir()
    (tmp_path / "Roaming").symlink_to(tmp_path / "LocalCache")
    assert public_path(tmp_path / "Roaming" / "solver.py") == str(tmp_path / "LocalCache" / "solver.py")
