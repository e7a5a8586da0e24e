from operator import ne

from tests.screens.test_play_puzzles import cell_picture, settle


def test_fog_remembers_the_start_exits_and_doors_that_were_seen_and_no_others(launch, level_file):
    game = launch(level_file("; fog: 1", "S.............", "#A.E........Ba", "##.#........Eb"))
    game.press("right " * 8)
    settle(game)
    floor, door, exit_, unseen = (cell_picture(game, (1, col)) for col in (2, 1, 3, 11))
    assert len({floor, door, exit_, unseen}) == 4
    assert cell_picture(game, (1, 12)) == cell_picture(game, (2, 12)) == unseen
    start, threaded = (sum(map(ne, cell_picture(game, (0, col)), unseen)) for col in (0, 2))
    assert start > threaded  # though it has only half as much thread in it
