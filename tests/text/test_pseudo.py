"""Nothing that a user reads skips the catalogue."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from game.cli.dispatch import COMMANDS
from game.course.lessons import LESSONS
from game.generate.puzzles import KINDS
from game.generate.recipe import ALGORITHMS
from game.screens.core.requests import Learn, TakeLesson
from game.screens.editor.screen import EditorScreen
from game.text.languages import LANGUAGES
from game.view.painter import Painter
from tests.support import ROOT
from tests.text.pseudo import english_in

pytestmark = pytest.mark.usefixtures("pseudo", "no_ink")
CASES = ROOT / "tests" / "cases"
SCREENS = {
    "picker": [],
    "play": ["play", "frost-garden"],
    "watch": ["watch", "couriers"],
    "queue": ["watch", "dead-end", "--solver", "astar"],
    "race": ["race", "dead-end", "--solvers", "dfs,bfs"],
    "edit": ["edit"],
    "readings": ["play", CASES / "readings" / "several-mazes.txt"],
    "no ends": ["play", CASES / "readings" / "no-ends.txt"],
}
COURSE = {"course": Learn()} | {f"lesson {index + 1}": TakeLesson(index) for index in range(len(LESSONS) - 1)}
FILE_NAMES = "several mazes no ends home maze"  # of the tests' own files and folders
CODE = re.compile(r"(while|for) .*:")  # the Python that a lesson asks about


def choose_pseudo(game):
    game.press("f2")
    while game.panel.form.fields[game.panel.focus].label != "Language":
        game.press("down")
    game.press("right right")


@pytest.mark.parametrize("screen", [*SCREENS, *COURSE])
def test_each_screen_and_all_that_it_opens_follow_f2(launch, monkeypatch, screen):
    def open_screen():
        game = launch(*SCREENS.get(screen, []))
        if screen in COURSE:
            game.app.go(COURSE[screen])
        return game

    game, found = open_screen(), {}
    game.frames(20)
    choose_pseudo(game)
    home, drawn, glyphs = game.screen, set(), Painter.glyphs
    monkeypatch.setattr(Painter, "glyphs", lambda self, text, *rest: (drawn.add(text), glyphs(self, text, *rest)))
    game.press("escape")
    names = {action.name for action in game.app.actions()} - {"quit", "fullscreen", "back", "leave"}
    for name in ["nothing", *sorted(names)]:
        game.app.command(name)
        game.frames(3)
        assert drawn
        if isinstance(game.screen, EditorScreen):  # it shows the title that it will save
            drawn.discard(game.screen.document.level.title)
        drawn -= {text for text in drawn if "/" in text and text in game.app.packs.my_levels}  # a path that wraps
        found |= {text: name for text in drawn if not CODE.fullmatch(text) and english_in(text, FILE_NAMES)}
        drawn.clear()
        game.app.dismiss_panels()
        while home in game.app.screens[:-1]:
            game.app.back()
        if game.screen is not home:
            game = open_screen()
            home = game.screen
    assert not found


@pytest.mark.parametrize("command", [[], *([name] for name in COMMANDS)], ids=str)
def test_help(clew, command):
    text = clew(*command, "--help", "--lang", "es").out
    typed = r"(?m)^  clew .*|^  [a-z]+  |\b[A-Z][A-Zx,_]+\b|\{[\w,-]+\}|clew [a-z]+"  # what the user types
    assert len(text) > 300
    assert not english_in(re.sub(typed, " ", text), " ".join([*ALGORITHMS, *KINDS, *LANGUAGES]))


@pytest.mark.parametrize(
    "line",
    [
        "--version",
        "solve",
        "solve 1.txt --summary",
        "solve 1.txt --all-paths",
        "solve 1.txt --all-exits --solver bfs",
        "solve 1.txt --max-steps 2 --summary",
        "solve 1.txt --moves 5",
        "solve 1.txt --moves 5.5",
        "solve 1.txt --order 7",
        "solve 1.txt --solver",
        "solve 1.txt 2 3",
        "solve 1.txt --all-paths --all-exits",
        "solve 1.txt --solver 2.py --summary",
        "solve 9.txt",
        "check 1.txt 2.py",
        "verify 1.txt 2.py",
        "generate --size 0",
        "convert 1.txt -o 1.txt",
        "export 1.txt -o 1.xyz",
        "export 1.txt -o 1.pdf",
    ],
)
def test_messages(clew, line):
    Path("1.txt").write_text("S..\n.#.\n..E\n")
    Path("2.py").write_text("1\n")
    result = clew(*line.split(), "--lang", "es")
    text = re.sub(r"(?s)^\S+ clew .*?\n(?! )|clew [a-z]+|\bLEVEL\b", " ", result.out + result.err)  # argparse's usage
    assert text.strip()
    assert not english_in(text, "int")  # argparse names the type


def test_what_is_said_of_odd_files_and_wrong_traces(clew):
    levels = [*CASES.glob("bad/*.txt"), *CASES.glob("readings/*.txt"), *CASES.glob("forms/*")]
    said = [clew("solve", path, "--summary", "--lang", "es") for path in levels]
    said += [
        clew("verify", CASES / "marking/level.txt", path, "--lang", "es") for path in CASES.glob("marking/*.trace")
    ]
    quoted = " ".join(path.read_text("utf-8", "replace") for path in levels)
    allowed = " ".join(re.findall("[A-Za-z]+", quoted)) + " wall floor start exit space cut"  # the words of flags
    assert len(said) > 50
    text = " ".join(each.out + each.err for each in said).replace(str(CASES), "/")  # a folder's name may have spaces
    assert not english_in(text, allowed)


@pytest.mark.parametrize(
    "line",
    ["worksheet dead-end couriers", "worksheet --students 1 --solver bfs", "export the-knot --solutions"],
)
@pytest.mark.skipif(not shutil.which("pdftotext"), reason="no pdftotext")
def test_paper(clew, line):
    assert clew(*line.split(), "-o", "1.pdf", "--lang", "es").code == 0
    text = subprocess.run(["pdftotext", "1.pdf", "-"], capture_output=True, encoding="utf-8", check=True).stdout
    assert len(text) > 300
    assert not english_in(text)


def test_a_picture(clew):
    assert clew("export", "dead-end", "-o", "1.svg", "--lang", "es").code == 0
    texts = re.findall(r">([^<]+)</(?:text|title)>", Path("1.svg").read_text("utf-8"))
    assert len(texts) > 10
    assert not english_in(" ".join(texts))
