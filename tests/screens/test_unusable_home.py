"""Whatever is wrong with the user's folder, the game runs, says so, and leaves what is there."""

import errno
import io
import os
from pathlib import Path

import pytest

pytestmark = pytest.mark.usefixtures("no_ink")


@pytest.fixture
def forbid(monkeypatch):
    """Denies access to a path and all under it. Permission bits would not: root and Windows ignore them."""
    forbidden = []

    def guard(module, name):
        real = getattr(module, name)

        def guarded(path, *args, **keywords):
            if isinstance(path, str | Path) and any(Path(path).is_relative_to(each) for each in forbidden):
                raise PermissionError(errno.EACCES, "Permission denied", str(path))
            return real(path, *args, **keywords)

        monkeypatch.setattr(module, name, guarded)

    for name in ("stat", "lstat", "scandir", "mkdir"):
        guard(os, name)
    guard(io, "open")
    return forbidden


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock"}


def use_everything(game, elsewhere):
    assert "cannot be used" in game.app.notice
    game.press("m ctrl+e space ctrl+shift+s")
    game.type(elsewhere)
    game.press("return")
    assert elsewhere.read_text() == "S.E\n.#.\n"
    game.press("escape right right")
    game.until(lambda: game.panel)
    assert game.app.progress.record(game.screen.key).stars == 3 and game.app.settings["sound"] == "off"
    game.choose("Levels")


def test_a_file_in_its_place(launch, home, level_file, tmp_path):
    home.write_text("my notes")
    game = launch(level_file("S.E", "..."))
    game.press("m m")
    use_everything(game, tmp_path / "copy.txt")
    assert home.read_text() == "my notes"


@pytest.mark.parametrize("whole", [True, False])
def test_no_permission(launch, home, level_file, tmp_path, forbid, whole):
    earlier = launch("dead-end")
    earlier.press("f2 right escape ctrl+e right space")
    earlier.screen.file.close()
    before = contents(home)
    assert len(before) == 3
    forbid += [home] if whole else [path for path in home.rglob("*") if path.is_file()]
    use_everything(launch(level_file("S.E", "...")), tmp_path / "copy.txt")
    forbid.clear()
    assert contents(home) == before and launch().panel.form.title == "Unsaved work"
