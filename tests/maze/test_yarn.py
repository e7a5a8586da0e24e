import random
from itertools import pairwise

from game.maze.directions import DELTAS, JUMP, RIGHT
from game.maze.yarn import LANES, Yarn, YarnPiece, chevrons, curve_of


def ends(each):
    curve, centre = curve_of(each.piece), complex(100 * each.col, 100 * each.row)
    return centre + curve[0], centre + curve[3]


def wander(length):
    rng, cells = random.Random(1), [(0, 0)]
    for down, right in rng.choices(DELTAS, k=length):
        cells.append((cells[-1][0] + down, cells[-1][1] + right))
    return cells


def test_each_piece_begins_where_the_last_one_ends_and_the_last_ends_at_the_ball():
    cells = wander(200)
    passes = Yarn(cells).passes
    assert all(abs(ends(one)[1] - ends(other)[0]) < 1e-6 for one, other in pairwise(passes))
    assert ends(passes[-1])[1] == 100 * complex(*cells[-1][::-1])


def test_passes_between_the_same_two_cells_run_side_by_side():
    passes = Yarn([(0, 0), (0, 1)] * 3).passes
    assert sorted(ends(each)[1].imag for each in passes[:-1]) == sorted(LANES)


def test_popping_leaves_the_yarn_as_if_it_had_never_gone_further():
    cells = wander(200)
    yarn = Yarn(cells)
    for _step in cells[50:]:
        yarn.pop()
    for cell in cells[50:120]:
        yarn.push(cell)
    everywhere = range(-99, 99)
    assert sorted(yarn.within(everywhere, everywhere)) == yarn.passes == Yarn(cells[:120]).passes


def test_it_is_tied_on_both_sides_of_a_jump():
    passes = Yarn([(0, 0), (0, 1), (5, 5), (5, 6)]).passes
    assert passes[1].piece.way_out == passes[2].piece.way_in == JUMP


def test_chevrons_point_the_way_that_it_was_laid():
    [(wing, tip, other_wing)] = chevrons(curve_of(YarnPiece(RIGHT, 0, RIGHT, 0)), 1, 10)
    assert tip.real > wing.real == other_wing.real
