from tests.support import CASES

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
