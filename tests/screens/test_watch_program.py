"""A whole program in the window: the offer to run it, the wait, a failure, and runs after a save."""

import pygame
import pytest

from game.screens.core.requests import Follow, Play, Watch

MAZE = "maze = ['S..#', '.#.#', '...E']\n"
SEARCH = """\
def search(maze):
    stack, seen = [(0, 0)], {(0, 0)}
    while stack:
        r, c = stack[-1]
        if maze[r][c] == 'E':
            return True
        for y, x in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
            if 0 <= y < 3 and 0 <= x < 4 and maze[y][x] != '#' and (y, x) not in seen:
                seen.add((y, x))
                stack.append((y, x))
                break
        else:
            stack.pop()
    return False
"""
WHOLE = MAZE + SEARCH + "print(search(maze))\n"


@pytest.fixture
def program(tmp_path):
    (tmp_path / "mine").mkdir()
    path = tmp_path / "mine" / "mine.py"
    path.write_text(WHOLE)
    return path


@pytest.fixture
def runs(monkeypatch):
    """Stands in for a program that never finishes building, and notes what happens to it."""
    events = []

    def follow(*_arguments):
        events.append("began")
        try:
            while True:
                yield
        finally:
            events.append("closed")

    monkeypatch.setattr("game.screens.core.whole_program.follow", follow)
    monkeypatch.setattr("game.cli.program.follow", follow)
    return events


def until_followed(game):
    game.until(lambda: getattr(game.screen, "error", None) or (is_watching(game) and game.screen.run.plan.tape))
    assert is_watching(game), game.screen.error
    return game.screen.run.plan


def is_watching(game):
    return isinstance(game.app.request, Watch)


def until_failed(game):
    game.until(lambda: isinstance(game.app.request, Follow) and game.screen.error)


def test_the_window_opens_before_the_run_and_escape_cancels_it(launch, program, runs, words):
    game = launch("watch", "--program", program)
    assert not runs
    assert {"Building mine.py…", "stack.pop()"} <= set(words(game)) and runs == ["began"]
    game.press("escape")
    assert runs == ["began", "closed"] and game.app.request is None


def test_a_save_of_any_file_runs_it_again_through_an_error_and_onto_a_new_maze(launch, program, words):
    module = program.with_name("walk.py")
    module.write_text(SEARCH)
    program.write_text(MAZE + "from walk import search\nprint(search(maze))\n")
    game = launch("watch", "--program", program)
    listing = until_followed(game).listing
    assert (listing.after(2).line, listing.files[listing.after(2).file].name) == (10, "walk.py")
    assert "walk.py" in words(game)
    module.write_text(SEARCH + "if")
    until_failed(game)
    shown = words(game)
    assert {"walk.py", "stopped at line 15"} <= set(shown) and "SyntaxError" in "".join(shown)
    module.write_text(SEARCH)
    game.until(lambda: is_watching(game))
    program.write_text(WHOLE.replace("S..#", "S..."))
    game.until(lambda: game.screen.run.plan.rules.level.row(0) == b"S...")
    assert not game.screen.run.plan.mistake and len(game.app.screens) == 2


def test_a_dropped_program_that_reads_its_maze_can_be_given_a_file(launch, program, words):
    program.write_text(WHOLE.replace(MAZE, "print('Your maze?')\nmaze = [input() for _ in range(3)]\n"))
    program.with_name("typed.in").write_text("S.##\n#..#\n##.E\n")
    game = launch("play")
    game.drop(program)
    game.choose("Run and follow")
    until_failed(game)
    assert "Your maze?" in words(game)
    game.press("o")
    game.type("typed.in")
    game.press("return")
    assert until_followed(game).rules.level.row(1) == b"#..#"


@pytest.mark.parametrize("is_confined", [True, False])
def test_a_dropped_program_runs_only_when_asked(launch, program, runs, monkeypatch, is_confined):
    monkeypatch.setattr("game.follow.running.can_confine", lambda: is_confined)
    program.write_text(MAZE)
    game = launch("play", "dead-end")
    game.drop(program)
    assert ("cannot confine" in game.panel.form.text) != is_confined
    game.press("escape")
    game.drop(program)
    game.choose("Read only its maze")
    game.until(lambda: game.screen.source.level.rows == 3)
    assert isinstance(game.app.request, Play) and not runs
    game.drop(program)
    game.press("return")
    game.frames(2)
    assert bool(runs) == is_confined and len(game.app.screens) == 2


def test_a_program_that_is_opened_with_o_is_offered(launch, program, runs):
    game = launch("play")
    game.press("o")
    game.type(program)
    game.press("return")
    assert not runs
    game.choose("Run and follow")
    game.until(lambda: runs)


def test_the_files_of_one_program_are_offered_once(launch, program):
    program.write_text("import walk\n")
    program.with_name("walk.py").write_text(WHOLE)
    game = launch("play")
    for path in (program.with_name("walk.py"), program):
        game.post(pygame.DROPFILE, file=str(path))
    game.frames(2)
    assert [panel.form.title for panel in game.app.panels] == ["mine.py"]


def test_a_program_that_is_deleted_and_written_again_comes_back(launch, program, words):
    game = launch("watch", "--program", program)
    until_followed(game)
    program.unlink()
    until_failed(game)
    assert "no such program file" in " ".join(words(game))
    program.write_text(WHOLE)
    game.until(lambda: is_watching(game))


def test_a_save_of_the_level_runs_the_program_on_it(launch, program, level_file):
    program.write_text(WHOLE.replace(MAZE, "maze = [input() for _ in range(3)]\n"))
    game = launch("watch", level_file("S..#", ".#.#", "...E"), "--program", program)
    until_followed(game)
    level_file("S...", ".#.#", "...E")
    game.until(lambda: game.screen.run.plan.rules.level.row(0) == b"S...", seconds=30)
    assert not game.screen.run.plan.mistake
