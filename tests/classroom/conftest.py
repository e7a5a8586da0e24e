import csv
import io
import sys

import pytest


@pytest.fixture
def hand_in(tmp_path, monkeypatch):
    """Writes a file below the working folder, which is an empty one."""
    monkeypatch.chdir(tmp_path)

    def write(name, text=""):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    return write


@pytest.fixture
def grade(clew):
    """Marks on `dead-end`, confined where that can be done. Gives each submission's verdict, steps and message."""

    def run(*words):
        unconfined = [] if sys.platform == "linux" else ["--unconfined"]
        result = clew("grade", "--levels", "dead-end", "--jobs", 2, *words, *unconfined)
        assert result.code == 0, result.err
        _, *rows = csv.reader(io.StringIO(result.out))
        return {name.replace("\\", "/"): tuple(rest) for name, _, *rest in rows}

    return run


@pytest.fixture
def little_patience(monkeypatch):
    """A program may then wait for only three times its time limit."""
    monkeypatch.setattr("game.students.process.launch.LEAST_PATIENCE", 0)
