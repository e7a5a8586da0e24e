import json
import shutil
import time

import pytest

from game.course.lessons import LESSONS
from game.play.progress import Progress
from game.screens.core.requests import TakeLesson
from game.screens.shell.timing import LONGEST_FRAME
from game.view.painter import Painter
from tests.course.answers import BUTTONS, COURSE, completed, presses
from tests.support import ALL_TRIALS, ROOT, best
from tests.virtual_pad import VirtualPad

pytestmark = pytest.mark.usefixtures("no_ink")
NAMES = [lesson.name for lesson in LESSONS]


@pytest.fixture
def text(words):
    return lambda game: " ".join(words(game))


@pytest.fixture
def lesson(launch):
    def open_lesson(name, part=0):
        game = launch()
        game.app.progress.finish_parts(name, part)
        game.app.go(TakeLesson(NAMES.index(name)))
        game.frames()
        return game

    return open_lesson


def stack(game):
    search = game.screen.exercise.run.search
    return [search.rules.cell(entry[0]) for entry in search.entries()]


def click(game, words):
    """Where those words are drawn."""
    places = {}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            Painter, "glyphs", lambda _painter, text, place, *_rest: places.setdefault(text, []).append(place)
        )
        game.app.command("nothing")
        game.frames()
    game.drag(next(p.center for p in places[words] if any(s.rect.contains(p) for s in game.app.hotspots)))


@pytest.mark.parametrize("device", ["keyboard", "gamepad"])
def test_the_whole_course_can_be_taken_and_no_words_are_cut(launch, home, words, device):
    game, pad = launch(), None
    if device == "gamepad":
        pad = VirtualPad(game)
        pad.plug_in()
        game.frames(2)
        pad.tilt(RT=1)
        game.frames(2)
    else:
        game.press("a")

    def do(actions):
        pad.press(presses(actions, BUTTONS)) if pad else game.press(presses(actions))

    try:
        do("!")
        for number, parts in enumerate(COURSE, 1):
            for actions in parts:
                assert game.title.startswith(f"{number}. ")
                exercise = game.screen.exercise
                for action in actions:
                    assert not exercise.is_done and not exercise.is_wrong, (number, actions, exercise.remark)
                    do(action)
                assert exercise.is_done, (number, actions, exercise.remark)
                shown = " ".join(words(game))
                assert exercise.task in shown and exercise.moral in shown
                do("!")
        assert "Python" in words(game)
    finally:
        if pad:
            pad.pull_out()
    assert [Progress(home).parts_done(name) for name in NAMES] == [*map(len, COURSE), 0]


def test_the_mouse_alone_opens_the_course_walks_answers_and_pops(launch, text):
    game = launch()
    for words in ("how a solver thinks", "Take the course", "2. The way back"):
        click(game, words)
    for cell in [(1, 4), (1, 3), (2, 3), (3, 3), (3, 2), (3, 1)]:
        game.draw(cell)
    assert stack(game) == [(3, 1), (3, 2), (3, 3), (2, 3), (1, 3), (1, 2), (1, 1)]
    click(game, "Next")
    click(game, "(1, 5)")
    assert "A pop takes the top, not the bottom." in text(game)
    click(game, "(1, 3)")
    click(game, "Next lesson")
    game.draw((1, 2))
    game.draw((1, 3))
    click(game, "Pop")
    game.draw((1, 2))
    assert stack(game) == [(1, 1), (2, 1), (3, 1)]


@pytest.mark.parametrize(
    ("name", "part", "actions", "reason"),
    [
        ("stack", 0, "U", "(0, 1) is a wall"),
        ("by-hand", 0, "-", "too soon, since its neighbour (1, 2) was never pushed"),
        ("by-hand", 0, "D", "the only way back is to pop"),
        ("by-hand", 0, "RR-R", "that cell is marked"),
        ("predict", 0, "R", "up comes first in this order"),
        ("marks", 0, "UUR", "down comes first, and without marks any open cell looks new"),
        ("marks", 0, "UU-", "it pops only when no way is open"),
        ("marks", 1, "UD", "never goes straight back"),
        ("long-way", 1, "UURRRRDD", "That route has 8 moves"),
        ("queue", 1, "R", "(3, 1) must be popped before its neighbours are pushed"),
        ("bugs", 0, "D!", "This step is right, so look later. push (1, 1): up comes first"),
        ("bugs", 0, "D" * 10 + "!", "Look earlier"),
    ],
)
def test_a_wrong_action_gets_its_reason_and_takes_no_step(lesson, text, home, name, part, actions, reason):
    game = lesson(name, part)
    game.press(presses(actions[:-1]))
    before = stack(game)
    game.press(presses(actions[-1]))
    assert reason in text(game)
    assert stack(game) == before and Progress(home).parts_done(name) == part


def test_a_click_on_the_newest_cell_of_a_queue_is_told_which_has_waited_longest(lesson, text):
    game = lesson("queue", 1)
    game.press(presses("-RU"))
    game.draw((2, 1))
    assert "(3, 2) is next: it has waited longest" in text(game)


def test_without_marks_the_stack_repeats_itself(lesson):
    game = lesson("marks")
    game.press(presses("UUDUDU"))
    assert stack(game) == [(1, 1), (2, 1)] * 3 + [(3, 1)]


def test_the_figures_in_the_words_are_true():
    long_way, queue = (LESSONS[NAMES.index(name)].exercises for name in ("long-way", "queue"))
    moves = []
    for make in (long_way[0], queue[0], queue[1]):
        search = make().plan.search()
        search.advance(100)
        moves.append(len(search.route()) - 1)
    assert moves == [8, 8, 4] and best(search.rules.level) == 4
    top = LESSONS[0].exercises[1]()
    assert (str(top.plan.rules.cell(top.run.search.current)), None) in top.answers
    twice = LESSONS[1].exercises[1]()
    assert (str(twice.plan.rules.cell(twice.run.search.path()[-3])), None) in twice.answers


def test_it_goes_on_where_it_was_left_and_keeps_released_progress(launch, home, text):
    shutil.copytree(ROOT / "tests/released/8130027", home, ignore=shutil.ignore_patterns("drafts"))
    released = json.loads((home / "progress.json").read_text())
    game = launch()
    game.press("a return " + presses("!".join([*COURSE[0], COURSE[1][0]])))
    game = launch()
    game.press("a")
    assert "1 of 11 finished" in text(game) and "1 of 2 finished" in text(game)
    game.press("return")
    assert "If you pop twice" in text(game)
    assert json.loads((home / "progress.json").read_text()) == released | {"course": {"stack": 2, "way-back": 1}}


@pytest.mark.parametrize(
    ("keys", "path"),
    [
        ("return", "my-solver-python/solver.py"),
        pytest.param(
            "right return",
            "my-solver-c/solver.c",
            marks=pytest.mark.skipif(not shutil.which("gcc"), reason="needs gcc"),
        ),
        pytest.param(
            "right right return",
            "my-solver-java/Solver.java",
            marks=pytest.mark.skipif(not (ALL_TRIALS and shutil.which("javac")), reason="slow, and needs a JDK"),
        ),
    ],
)
@pytest.mark.usefixtures("quick_java")
def test_the_learners_solver_is_run_on_each_save_and_never_replaced(launch, home, text, keys, path):
    game, source = launch(), home / path

    def shows(phrases):
        time.sleep(0.03)  # another process is at work, and more frames would not hurry it
        game.app.frame(LONGEST_FRAME)
        drawn = text(game)
        return all(phrase in drawn for phrase in phrases)

    def wait_for(*phrases):
        game.until(lambda: shows(phrases), draw_every=1)

    game.press(f"a down down down return {keys}")
    wait_for("So far your solver only pushes the start.")
    game.press("o")
    game.until(lambda: game.viewed == [source.parent])
    right = completed(source)
    source.write_text(right.replace("    stack.pop()", "    return").replace(") pop()", ") return"))
    wait_for("To pass this level, it must pop at a dead end.")
    game.press("end")
    wait_for("expected pop (2, 3) next")
    assert Progress(home).parts_done("own-solver") == 0
    source.unlink()
    wait_for("no such file")
    if source.suffix != ".py":
        source.write_text(right.replace(") pop()", ") lost++"))
        wait_for("does not compile", "lost")
    source.write_text(right)
    wait_for("the course is finished")
    assert Progress(home).parts_done("own-solver") == 1
    game.press("escape down down down return return")
    wait_for("the course is finished")
    assert source.read_text() == right
