from pathlib import Path
from xml.etree import ElementTree

import pygame
import pytest
from PIL import Image

from game.screens.core.choice import SolverChoice
from game.view.board.minotaur_art import MUZZLE
from game.view.painter import Painter
from game.view.panels import container
from game.view.theme import load_theme

CASES = Path(__file__).parents[1] / "cases" / "puzzles"
THEME = load_theme("dark")
DEAD_END = ("##M##", "#...#", "#####", "E.S.#")


def settle(game):
    game.until(lambda: game.screen.run.arrived and not game.screen.figures.is_moving)
    game.frames()
    game.picture()


def amount(game, colour, rect):
    surface = game.app.window.get_surface().subsurface(rect)
    return pygame.mask.from_threshold(surface, colour, (3, 3, 3)).count()


def cells_with(game, colour, board=0, share=0.02):
    """Those of whose pixels that share has the colour."""
    camera = game.boards[board].camera
    square = pygame.Rect(0, 0, 0.9 * camera.size, 0.9 * camera.size)
    return {
        (row, col)
        for row in range(camera.rows)
        for col in range(camera.cols)
        if amount(game, colour, square.move_to(center=camera.point((row, col)))) > share * camera.size**2
    }


def press(game, keys):
    game.press(keys)
    settle(game)


def test_a_step_back_walks_the_minotaur_back_the_way_he_came(launch, level_file):
    game = launch("watch", level_file(*DEAD_END), "--order", "RLUD")
    press(game, "home right")
    assert cells_with(game, MUZZLE) == {(0, 2)}
    press(game, "right")
    assert cells_with(game, MUZZLE) == {(1, 3)}
    game.press("left")
    seen = set()
    game.until(lambda: seen.update(cells_with(game, MUZZLE)) or not game.screen.figures.is_moving)
    assert (1, 2) in seen and cells_with(game, MUZZLE) == {(0, 2)}


@pytest.mark.parametrize("how", [(), ("--solver", "bfs"), ("--solver", "textbook"), ("--all-paths",), ("--all-exits",)])
def test_at_every_step_he_stands_where_the_current_state_has_him(launch, how):
    game = launch("watch", CASES / "minotaur-wait.txt", *how)
    game.press("home")
    places = set()
    for _ in range(25):
        press(game, "right")
        search = game.screen.run.search
        assert cells_with(game, MUZZLE) == {search.rules.minotaur(search.current)}
        places |= cells_with(game, MUZZLE)
    assert len(places) > 2


def test_a_pop_takes_the_gates_back(launch, level_file):
    game = launch("watch", level_file("!S.E", "#H##"), "--order", "LUDR", "--all-paths")
    press(game, "home right")
    is_shut = lambda: (1, 1) in cells_with(game, THEME.gates[0], share=0.35)  # noqa: E731
    assert is_shut()
    press(game, "right")
    assert not is_shut()
    game.until(lambda: press(game, "right") or game.screen.run.search.size == 1)
    assert is_shut() and "the gates swap back" in game.screen._caption()[0]


@pytest.mark.parametrize("solver", ["dfs", "bfs"])
def test_a_slide_is_drawn_whole_and_never_ahead_of_the_ball(launch, level_file, solver):
    game = launch("watch", level_file("S~~~~~~.", "#######.", "#######E"), "--solver", solver)
    press(game, "home right")
    game.press("right")
    if solver == "dfs":
        game.until(lambda: game.screen.figures.is_moving)
        assert (0, 6) not in cells_with(game, THEME.thread)
    press(game, "" if solver == "dfs" else "right right")
    assert cells_with(game, THEME.thread) >= {(0, col) for col in range(1, 8)}


@pytest.mark.parametrize(
    ("lines", "solver"),
    [(("M....", "#####", "E.S.."), "dfs"), (("!.S.H.E",), "dfs"), (("; thread: tight", "S..", "...", "..E"), "bfs")],
    ids=["minotaur", "gates", "thread"],
)
def test_entries_of_one_cell_look_different(launch, level_file, monkeypatch, lines, solver):
    game, real, pictures = (
        launch("watch", level_file(*lines), "--solver", solver, "--order", "RLUD"),
        container._draw_entry,
        {},
    )

    def draw_alone_too(painter, row, search, entry, *more, **named):
        alone = Painter(pygame.Surface((300, 30)), painter.theme, 1)
        real(alone, alone.area, search, entry._replace(detail=""), False, False)
        pictures[entry.state] = pygame.image.tobytes(alone.surface, "RGB")
        real(painter, row, search, entry, *more, **named)

    monkeypatch.setattr(container, "_draw_entry", draw_alone_too)
    game.press("home")
    game.until(lambda: press(game, "right") or game.screen.run.at_end)
    cells = set(map(game.screen.run.search.rules.cell, pictures))
    assert len(cells) < len(pictures) == len(set(pictures.values()))


def test_pointing_at_an_entry_shows_its_state(launch, level_file):
    game = launch("watch", level_file(*DEAD_END), "--order", "RLUD")
    press(game, "home right right")
    panel = game.app.layout.place("side_panel")
    found = set()
    for y in range(panel.top, panel.bottom, 18):
        game.post(pygame.MOUSEMOTION, pos=(panel.centerx, y))
        game.frames(2)
        found |= cells_with(game, MUZZLE)
    assert found == {(1, 3), (0, 2)}


def test_each_racer_has_a_minotaur_of_its_own(launch):
    game = launch("race", CASES / "minotaur.txt", "--solvers", "dfs,bfs")
    game.press("home" + " right" * 12)
    game.picture()
    searches = [each.run.search for each in game.screen.playback.solver_runs]
    expected = [{search.rules.minotaur(search.current)} for search in searches]
    assert [cells_with(game, MUZZLE, board) for board in (0, 1)] == expected and expected[0] != expected[1]


@pytest.mark.parametrize("name", ["ice", "minotaur-wait", "gates", "arrow-trap", "thread"])
@pytest.mark.usefixtures("no_ink")
def test_a_whole_run_can_be_predicted_with_the_keys(launch, name):
    game = launch("watch", CASES / f"{name}.txt")
    game.press("home p")
    keys = {(-1, 0): "up", (1, 0): "down", (0, -1): "left", (0, 1): "right", (0, 0): "space"}
    steps = [line.split() for line in (CASES / f"{name}.dfs").read_text().splitlines()]
    stack = [tuple(map(int, steps[0][1:]))]
    for kind, *cell in steps[1:]:
        if kind == "push":
            stack.append(tuple(map(int, cell)))
            game.press(keys[tuple((new > old) - (new < old) for old, new in zip(*stack[-2:], strict=True))])
        else:
            stack.pop()
            game.press("backspace")
    quiz = game.screen.predicting.quiz
    assert quiz.right == quiz.asked == len(steps) - 1


@pytest.mark.parametrize(
    ("lines", "keys", "reason"),
    [
        (("E.S.M",), "right", "the move to (0, 3) is a catch by the Minotaur"),
        (("E.S#M",), "space", "a wait at (0, 2) changes nothing"),
        (("ES<",), "right", "the move to (0, 2) goes against an arrow"),
        (("ESH!",), "right", "a shut gate bars the way to (0, 2)"),
        (("ST#TM", "E####"), "right space", "the move to (0, 3) is a catch by the Minotaur"),
    ],
)
def test_a_wrong_prediction_is_told_the_rule(launch, level_file, lines, keys, reason):
    game = launch("watch", level_file(*lines), "--order", "RLUD")
    game.press(f"home p {keys}")
    assert game.screen._caption()[0] == f"Not that: {reason}."


def test_exports_show_the_state_and_the_scenery(clew, level_file, tmp_path):
    level = level_file("; scenery: garden", *DEAD_END)
    muzzle, hedge = (tuple(pygame.Color(colour))[:3] for colour in (MUZZLE, THEME.in_scenery("garden").wall))
    for name, step in (("1.png", 1), ("2.png", 2), ("2.gif", 2), ("1.svg", 1), ("2.svg", 2)):
        assert clew("export", level, "--order", "RLUD", "--no-panel", "--step", step, "-o", tmp_path / name).code == 0

    def face(name):
        """Where his muzzle is, in cells."""
        with Image.open(tmp_path / name) as picture:
            picture.seek(getattr(picture, "n_frames", 1) - 1)
            surface = pygame.image.frombytes(picture.convert("RGB").tobytes(), picture.size, "RGB")
        assert pygame.mask.from_threshold(surface, hedge, (9, 9, 9)).count() > 10_000
        x, y = pygame.mask.from_threshold(surface, muzzle, (20, 20, 20)).connected_component().centroid()
        return pygame.Vector2(x, y) / 64

    def symbol(name):
        root = ElementTree.parse(tmp_path / name).getroot()
        assert all(each.get("points") for each in root.iter() if each.tag.endswith("polyline"))
        (own,) = [each.get("id") for each in root[0] if MUZZLE in ElementTree.tostring(each, "unicode")]
        (use,) = [each for each in root.iter() if f"#{own}" in each.attrib.values()]
        return pygame.Vector2(*map(float, use.get("transform").split(")")[0].split("(")[1].split())) / 64

    for shift in (face("2.png") - face("1.png"), face("2.gif") - face("1.png"), symbol("2.svg") - symbol("1.svg")):
        assert shift.distance_to((1, 1)) < 0.2


@pytest.mark.parametrize("solver", ["dfs", "bfs"])
@pytest.mark.parametrize("ground", ["~", "."], ids=["puzzle", "simple"])
def test_tab_keeps_the_players_thread_in_view(launch, level_file, ground, solver):
    game = launch("play", level_file(f"S.{ground}..", "####.", "E...."))
    game.screen.choice = SolverChoice(solver)
    game.until(lambda: game.press("right") or game.screen.walk.cell == (0, 4))
    game.press("tab")
    for keys in ("home", "end"):
        press(game, keys)
        assert cells_with(game, THEME.old_thread) >= {(0, 1), (0, 2), (0, 3)}


def test_the_players_thread_shows_from_far_too(launch, level_file):
    game = launch("play", level_file("S" + "." * 149, *["." * 150] * 98, "." * 149 + "E"))
    game.press("right " * 40 + "tab")
    game.screen.viewport.camera.fit()
    press(game, "home")
    camera = game.boards[0].camera
    assert camera.size < 8
    assert game.app.window.get_surface().get_at(game.at((0, 20))) == pygame.Color(THEME.old_thread)
