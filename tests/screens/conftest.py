import pytest

from game.cli import main
from game.screens.shell.app import App
from tests.driver import Driver


@pytest.fixture
def launch(monkeypatch):
    """Starts the game as the command line does, and hands the loop to the test."""
    apps = []
    monkeypatch.setattr(App, "run", lambda app: apps.append(app))
    monkeypatch.setattr("game.screens.shell.window.PREFERRED", (800, 600))

    def launch(*words):
        assert main([str(word) for word in words]) == 0
        return Driver(apps[-1])

    yield launch
    for app in apps:
        app.close()


@pytest.fixture
def level_file(tmp_path):
    def write(*lines, name="maze.txt"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text("\n".join(lines) + "\n")
        return path

    return write
