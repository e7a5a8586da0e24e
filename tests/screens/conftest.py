import pytest

from game.cli import main
from game.screens.shell.app import App
from game.view.painter import Painter
from tests.driver import Driver


@pytest.fixture
def launch(monkeypatch):
    """Starts the game as the command line does, and hands the loop to the test."""
    apps = []
    monkeypatch.setattr(App, "run", lambda app: apps.append(app))
    monkeypatch.setattr("game.screens.shell.window.PREFERRED", (800, 600))

    def launch(*words, welcome=False):
        """Without `welcome`, even a first launch stays in the picker."""
        with monkeypatch.context() as patch:
            if not welcome:
                patch.setattr("game.screens.shell.start.welcome", lambda *arguments: None)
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


@pytest.fixture
def words(monkeypatch):
    """Gives all the text that a frame draws."""

    def words(game):
        drawn = []
        with monkeypatch.context() as patch:
            patch.setattr(Painter, "glyphs", lambda _painter, text, *_rest: drawn.append(text))
            game.app.command("nothing")
            game.frames()
        return drawn

    return words


@pytest.fixture(autouse=True)
def no_standard_input(monkeypatch):
    """A program that is followed gets Clew's standard input, and pytest's cannot be read."""
    monkeypatch.setattr("sys.stdin", None)
