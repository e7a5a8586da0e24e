"""The source panel, fed with listings that are written out here, so that no compiler is needed."""

import re
from html import unescape
from xml.etree import ElementTree

import pygame
import pytest
from PIL import Image

import clew
from game.base.jobs import finish
from game.cli import main
from game.judge.verdict import Verdict
from game.judge.verify import verify
from game.maze.rules import Rules
from game.runs.listing import Listing, Moment
from game.runs.plan import Plan
from game.screens.core.choice import SolverChoice, StudentSolver
from game.screens.core.opened_level import OpenedLevel
from game.screens.core.requests import Watch
from game.view.art import marker_art
from game.view.board.run_scene import run_scene
from game.view.export.export import Export
from game.view.painter import Painter
from game.view.panels.source_rows import SourceRows
from game.view.sprites import Type, text_sprite, text_width
from game.view.theme import load_theme
from tests.screens.test_watch_program import WHOLE

MARKUP = 'if (a<b && c) puts("</text><script>window.ran=1</script>");'
LINES = [f"statement{number}();" for number in range(1, 301)]
LINES[9], LINES[11], LINES[199] = "\tpush(r, c); // 入栈\x1b[2J", MARKUP, "\t\tpop();"
MOMENTS = tuple(
    Moment(line, (("r", "0"), ("c", str(col)), ("top", str(top))))
    for line, col, top in [(10, 1, 0), (12, 0, 1), (200, 0, 0), (10, 2, 1), (12, 3, 2)]
)
TRACE = "push 0 1\npush 0 0\npop 0 0\npush 0 2\npush 0 3\nfound 0 3\n"


def followed(maze=".S.E", trace=TRACE, lines=LINES, moments=MOMENTS, stop=None, **more):
    plan = finish(verify(Plan(Rules(clew.parse(maze))), trace)).replay
    return plan._replace(listing=Listing("mine.c", tuple(lines), moments, stop), **more)


@pytest.fixture
def watch(launch, tmp_path):
    """Each run of the program, the first and those after a save, gives the next plan. None is a build under way."""

    def watch(*plans):
        def judge(_plan):
            while not game.plans[0]:
                yield
            return Verdict("pass", "", None, 0, game.plans.pop(0))

        game = launch()
        game.plans, game.file = list(plans), tmp_path / "mine.c"
        game.file.write_text("first")
        choice = SolverChoice(student=StudentSolver("mine.c", str(game.file), judge))
        game.app.go(Watch(OpenedLevel(plans[0].rules.level), choice, 1))
        game.until(lambda: game.screen.solver_run.is_ready)
        return game

    return watch


def go(game, keys):
    game.press(keys)
    game.until(lambda: game.screen.run.arrived)
    game.frames()


@pytest.fixture
def panel(monkeypatch):
    """Gives the texts that are drawn in the source panel: all, those on a light, and the marked variables."""

    def panel(game):
        texts, lights, theme = [], [], game.app.theme
        with monkeypatch.context() as patch:
            patch.setattr(Painter, "glyphs", lambda _painter, text, place, *_rest: texts.append((text, place.copy())))
            patch.setattr(
                Painter,
                "box",
                lambda _painter, rect, fill, _r=0, edge=None, _w=1: lights.append((rect.copy(), fill, edge)),
            )
            game.app.command("nothing")
            game.frames()
        texts = [(text, place) for text, place in texts if game.app.layout.place("source").contains(place)]

        def on(*looks):
            boxes = [rect for rect, *look in lights if tuple(look) in looks]
            return [text for text, place in texts if any(box.collidepoint(place.center) for box in boxes)]

        lit = on((theme.accent_soft, None), (theme.raised, theme.bad))
        return [text for text, _place in texts], lit, on((theme.accent_soft, theme.accent))

    return panel


def test_the_line_and_the_changes_are_right_however_a_step_is_reached(watch, panel, words):
    game = watch(followed())
    expected = {
        2: ("12", ["c = 0", "top = 1"]),
        3: ("200", ["top = 0"]),
        4: ("10", ["c = 2", "top = 1"]),
        5: ("12", ["c = 3", "top = 2"]),
    }
    seen = set()
    for keys in ["end", "left", "left", "left", "right", "end", "home right right"]:
        go(game, keys)
        texts, lit, changed = panel(game)
        assert (lit[0], changed) == expected[game.screen.run.step] and "r = 0" in texts
        seen.add(game.screen.run.step)
    assert seen == set(expected)
    assert not {text for _indent, text, _kind in game.screen.run.search.solver.pseudocode} & set(words(game))


def test_the_text_stays_still_between_lines_that_fit_together(watch, panel):
    game = watch(followed())
    go(game, "end")
    code = [text for text in panel(game)[0] if "(" in text]
    go(game, "left")
    texts, lit, _changed = panel(game)
    assert [text for text in texts if "(" in text] == code
    assert lit == ["10", "push(r, c);", "// 入栈 [2J"]


def test_the_source_scrolls_until_the_next_step(watch, panel):
    game = watch(followed())
    go(game, "end")
    game.post(pygame.MOUSEMOTION, pos=game.app.layout.place("source").center)
    game.post(pygame.MOUSEWHEEL, y=-500, precise_y=-500, x=0, precise_x=0, flipped=False)
    game.frames()
    assert "statement300();" in panel(game)[0]
    game.down("page up")
    game.up("page up")
    game.frames()
    assert "statement292();" in panel(game)[0] and "statement293();" not in panel(game)[0]
    go(game, "left")
    assert panel(game)[1][0] == "10"


@pytest.mark.parametrize("line", ["a[i]=b[j]+1;" * 40, "x = 1; // " + "沿着迷宫走" * 40, "\t" * 60 + "go(r, c); " * 9])
def test_a_long_line_is_wrapped_with_nothing_lost(watch, panel, line):
    game = watch(followed(lines=[line], moments=(Moment(1),) * 5))
    go(game, "end")
    assert "".join(panel(game)[1][1:]).replace(" ", "") == "".join(line.split())


def test_any_line_can_be_brought_into_sight():
    lines = ["word " * (number * 7 % 40) for number in range(60)]
    for height in (1, 2, 5, 19, 400):
        rows = SourceRows(lines, [3, 4, 9, 30, 60], 30, height)
        for line in range(1, 61):
            shown, _moved = rows.around(line)
            assert (line, 0) in [(row.line, row.part) for row in shown] and len(shown) <= height


def test_a_mistake_shows_its_line_and_its_cell_at_the_end_only(watch, panel, words):
    stop = Moment(250, (("r", "0"), ("c", "2"), ("top", "7")))
    game = watch(followed(trace=TRACE[:35], stop=stop, mistake="line 250: it crashed", mistake_cell=(0, 2)))
    fault = ((0, 2), marker_art(game.app.theme, "fault"))
    go(game, "end")
    assert panel(game)[1:] == (["250", "statement250();"], ["top = 7"])
    assert {"stopped at line 250", "Line 250: it crashed"} <= set(words(game))
    assert fault in run_scene(game.screen.solver_run.shown, game.app.theme).markers
    go(game, "left")
    assert panel(game)[1][0] == "200"
    assert fault not in run_scene(game.screen.solver_run.shown, game.app.theme).markers


def test_a_save_runs_it_again_on_its_new_maze_while_the_window_answers(watch, panel, words):
    trace = "push 0 0\npush 1 0\nfound 1 0\n"
    game = watch(followed(), None, followed("S#\nE#", trace, ["saved();"], (Moment(1),) * 2))
    game.file.write_text("the second")
    game.until(lambda: not game.screen.solver_run.is_ready)
    assert "Running mine.c…" in words(game) and "statement1();" in panel(game)[0]
    game.press("s")
    assert game.panel
    game.press("escape")
    game.plans.pop(0)
    game.until(lambda: game.screen.solver_run.is_ready)
    go(game, "end")
    assert panel(game)[1] == ["1", "saved();"]
    assert game.app.layout.place("side_panel").x > game.at((1, 1))[0] > game.at((1, 0))[0]
    game.screen.choose(SolverChoice("bfs"))
    assert game.screen.run.plan.rules.level.rows == game.screen.source.level.rows == 2


@pytest.mark.parametrize(("size", "is_under_board"), [((800, 600), True), ((1920, 1080), False)])
def test_the_notes_stay_whole_and_clear_of_the_maze(watch, words, size, is_under_board):
    notes = ("the steps are those of stack", "the program counts rows and columns from 1, and Clew shows them from 0")
    plan = followed(".S.E\n####\n####\n####")
    game = watch(plan._replace(listing=plan.listing._replace(notes=notes)))
    game.app.window.size = size
    game.app.frame(60)
    shown = " ".join(words(game))
    place, source = game.app.layout.place("notes"), game.app.layout.place("source")
    assert all(note[1:] in shown for note in notes) and not game.app.notice
    assert game.at((3, 0))[1] + game.screen.viewport.camera.size / 2 <= place.top
    assert not place.colliderect(source) and (place.right < source.left) == is_under_board
    game.drag(place.center)
    assert notes[1][1:] in game.panel.form.text


def test_pictures_have_the_panel_and_svg_keeps_source_as_text(tmp_path):
    def written(name, lines):
        finish(Export(followed(lines=lines), "maze", load_theme("dark")).write(tmp_path / name, True))
        return tmp_path / name

    root = ElementTree.parse(written("run.svg", LINES)).getroot()
    texts = [element.text for element in root.iter() if element.tag.endswith("}text")]
    assert MARKUP.replace(" ", "") in "".join(texts).replace(" ", "") and "top = 2" in texts
    assert not [element for element in root.iter() if element.tag.endswith("script")]
    for name in ("run.png", "run.gif"):
        pictures = []
        for lines in (LINES, ["other();"] * 300):
            with Image.open(written(name, lines)) as picture:
                pictures.append(picture.convert("RGB").tobytes())
        assert pictures[0] != pictures[1]


def test_operators_are_drawn_as_they_were_typed():
    style = Type(20, mono=True)

    def first_character(text):
        sprite = text_sprite(text, style, "#ffffff")
        return pygame.image.tobytes(sprite.subsurface(0, 0, text_width("!", style), sprite.height), "RGBA")

    assert first_character("!=") == first_character("! =")


def test_no_order_is_claimed_for_a_program(watch, words):
    game = watch(followed())
    assert "U D L R" not in words(game)
    game.screen.choose(SolverChoice())
    assert "U D L R" in words(game)


def test_a_name_is_not_cut_in_two():
    rows, _moved = SourceRows(["if(a){push(s,r+1,c);return;}"], [], 24, 5).around(1)
    assert [row.text for row in rows] == ["if(a){push(s,r+1,c);", "return;}"]


@pytest.mark.parametrize("name", ["run.svg", "run.html"])
def test_an_export_says_what_was_assumed(tmp_path, name, capsys):
    program = tmp_path / "marks.py"
    program.write_text(WHOLE.replace("print(search(maze))", "search(maze)"))
    assert main(["export", "--program", str(program), "-o", str(tmp_path / name)]) == 0
    notes = [line.removeprefix(f"{program}: ") for line in capsys.readouterr().err.splitlines()]
    text = unescape(re.sub(r"\s*<[^>]*>\s*(<[^>]*>\s*)*", " ", (tmp_path / name).read_text(encoding="utf-8")))
    assert notes and all(note[1:] in text for note in notes)
