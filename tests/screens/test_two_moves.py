import pytest

from game.cli import main
from tests.support import CASES, best

CASE = str(CASES / "puzzles" / "two-moves.txt")


def test_keys_are_refused_in_words_and_a_step_back_undoes(launch):
    game = launch(CASE)
    game.press("right right down left")
    assert game.screen.walk.cell == (1, 2) and "only down and right" in game.screen.message[0]
    game.press("up")
    assert (game.screen.walk.cell, game.screen.walk.moves) == ((0, 2), 2)
    game.press("down right down down")
    game.until(lambda: "solved in 6 moves" in game.title)


def test_a_drag_goes_back_by_undoing_and_a_click_walks_a_corridor(launch):
    game = launch(CASE)
    game.draw((0, 0), (1, 0), (2, 0), (2, 1))
    assert game.screen.walk.moves == 3
    game.draw((2, 1), (2, 0), (1, 0), (0, 0))
    assert (game.screen.walk.cell, game.screen.walk.moves) == ((0, 0), 0)
    game.draw((2, 3))
    game.until(lambda: game.screen.walk.cell == (2, 3))
    assert game.screen.walk.moves == 5


def test_the_editor_sets_the_rule_and_generates_a_level_with_a_route(launch, level_file):
    game = launch("edit", level_file("S" + "." * 10, *["." * 11] * 9, "." * 10 + "E"))
    game.press("ctrl+i tab tab tab right right return")
    assert game.screen.document.level.settings == {"moves": "2"}
    game.press("ctrl+g return")
    game.until(lambda: "generated" in game.screen.document.level.settings)
    assert game.screen.document.level.moves == 2 and best(game.screen.document.level) == 16


@pytest.mark.parametrize("words", [["watch", "--order", "RD"], ["race", "--solvers", "dfs:RD,bfs"]])
def test_an_order_of_two_letters_is_refused_with_four_moves(launch, capsys, words):
    assert main([*words, CASE, "--moves", "4"]) == 2
    assert "--moves 2" in capsys.readouterr().err
    assert launch(*words, CASE).screen.playback.solver_runs[0].order_text == "R D"
