"""What an exported picture says and shows at each step: pseudocode, reasons, the stack and the thread."""

import json
from xml.etree import ElementTree

import pygame
import pytest

from tests.support import ROOT

SVG = "{http://www.w3.org/2000/svg}"
THEMES = json.loads((ROOT / "assets" / "themes.json").read_bytes())
FORK = "#.##\n#.##\n.S.E\n#.##\n"  # in either usual order, the way up is a dead end that is tried first
SEALED = "S.#E\n"


@pytest.fixture
def export(clew, tmp_path):
    def run(level, solver, step, suffix, *options):
        path = tmp_path / f"step{suffix}"
        words = "export", "-", "--solver", solver, "--step", step, "-o", path, "--force", *options
        result = clew(*words, stdin=level.encode())
        assert result.code == 0, result.err
        return path

    return run


@pytest.fixture
def svg(export):
    return lambda level, solver, step: ElementTree.parse(export(level, solver, step, ".svg", "--theme", "dark"))


def texts(picture):
    return [text.text for text in picture.iter(f"{SVG}text")]


def box(element):
    return pygame.Rect([int(element.get(name)) for name in ("x", "y", "width", "height")])


def lit_lines(picture):
    lights = [box(rect) for rect in picture.iter(f"{SVG}rect") if rect.get("fill") == THEMES["dark"]["accent_soft"]]
    return [
        text.text
        for text in picture.iter(f"{SVG}text")
        if any(light.collidepoint(float(text.get("x")), float(text.get("y"))) for light in lights)
    ]


LINES = {  # those of the start, a push, a pop and the exit
    "dfs": ("mark and push the start", "mark it and push it", "else: pop", "if top is an exit: stop"),
    "textbook": (
        "mark and push the start",
        "set di, block it, push it",
        "else: pop, and free the cell",
        "if top is an exit: stop",
    ),
    "worklist": ("push the start", "mark it and push it", "pop the newest cell", "if it is an exit: stop"),
    "bfs": ("push the start", "mark it and push it", "pop the oldest cell", "if it is an exit: stop"),
    "dijkstra": ("push the start", "push it with that cost", "pop the lowest cost", "if it is an exit: stop"),
    "astar": ("push the start", "push it with that cost", "pop lowest cost + estimate", "if it is an exit: stop"),
}


@pytest.mark.parametrize("level", [FORK, SEALED], ids=["solved", "no route"])
@pytest.mark.parametrize("solver", LINES)
def test_the_lit_line_is_the_one_that_the_step_ran(clew, svg, solver, level):
    start, push, pop, found = LINES[solver]
    trace = clew("trace", "-", "--solver", solver, stdin=level.encode()).out.splitlines()
    middle = [[push if line.startswith("push") else pop] for line in trace[1:-1]]
    expected = [[], [start], *middle, [found if level == FORK else "no route"]]
    assert [lit_lines(svg(level, solver, step)) for step in range(len(trace) + 1)] == expected


@pytest.mark.parametrize(
    ("level", "solver", "step", "reason"),
    [
        ("###\n#S#\n#.#\n#E#", "dfs", 2, "push (2, 1): wall above, but down is unmarked."),
        ("####\n#.SE\n#.##\n####", "dfs", 2, "push (1, 1): wall above, wall below, but left is unmarked."),
        (FORK, "dfs", 4, "pop (0, 1): edge above, (1, 1) seen, wall to the left, wall to the right."),
        (FORK, "dfs", 7, "pop (3, 1): (2, 1) seen, edge below, wall to the left, wall to the right."),
        (FORK, "dfs", 9, "pop (2, 0): wall above, wall below, edge to the left, (2, 1) seen."),
        (FORK, "worklist", 2, "pop (2, 1): it was pushed last."),
        (FORK, "bfs", 7, "pop (1, 1): it has waited longest."),
        (FORK, "astar", 7, "pop (2, 2): its cost so far plus its estimate, 1 + 1, is the lowest."),
    ],
)
def test_the_reason_names_what_lies_on_each_side(svg, level, solver, step, reason):
    assert reason in " ".join(texts(svg(level, solver, step)))


@pytest.mark.parametrize(
    ("step", "stack"),
    [
        (1, [("(2, 1)", -1)]),
        (3, [("(0, 1)", -1), ("(1, 1)", 0), ("(2, 1)", 0)]),
        (5, [("(2, 1)", 0)]),
        (6, [("(2, 2)", -1), ("(2, 1)", 1)]),
    ],
)
def test_di_is_the_last_direction_taken(svg, step, stack):
    shown = texts(svg(FORK, "textbook", step))
    rows = [(shown[at - 1], text) for at, text in enumerate(shown) if text.startswith("di = ")]
    assert rows == [(cell, f"di = {di}") for cell, di in stack]


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("solver", ["dfs", "textbook"])
def test_the_bright_thread_lies_on_the_stack_and_nowhere_else(clew, export, solver, theme):
    level = "#.###\n#.###\n.S..E\n#.###\n#.###\n"
    options = "--no-panel", "--theme", theme
    board = box(ElementTree.parse(export(level, solver, 0, ".svg", *options)).find(f".//{SVG}clipPath/{SVG}rect"))
    size, bright = board.w // 5, pygame.Color(THEMES[theme]["thread"])
    floor = [(row, col) for row, line in enumerate(level.split()) for col, glyph in enumerate(line) if glyph == "."]
    stack = []
    for step, line in enumerate(clew("trace", "-", "--solver", solver, stdin=level.encode()).out.splitlines(), 1):
        verb, row, col = line.split()
        stack = [*stack, (int(row), int(col))] if verb == "push" else stack[:-1]
        pixels = pygame.image.load(export(level, solver, step, ".png", *options))
        threaded = set()
        for row, col in floor:
            middle = pygame.Rect(board.x + col * size, board.y + row * size, size, size).scale_by(0.6)
            if pygame.mask.from_threshold(pixels.subsurface(middle), bright, (2, 2, 2)).count():
                threaded.add((row, col))
        assert threaded == set(stack) & set(floor), line
