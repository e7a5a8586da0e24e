"""Removes lines that only separate the cells, as on squared paper, and are not walls."""

from PIL import ImageChops

from game.formats.pictures.inks import Inks
from game.formats.pictures.lattice import Lattice
from game.formats.pictures.masks import (
    Mask,
    between,
    both,
    column_means,
    count,
    either,
    every_other,
    turned,
    without,
)


def without_grid_lines(inks: Inks, lattice: Lattice) -> Lattice:
    """Narrow strips are grid lines if the walls are whole cells, and no strip is open here and closed there."""
    across, down = lattice.across, lattice.down
    if not (across.wall or down.wall) or max(axis.narrow_strips()[1] for axis in (across, down)) > 0.27:
        return lattice
    cells_only = lattice._replace(across=across.wide_only(), down=down.wide_only())
    if not (across.wall and down.wall):
        return cells_only
    cells = between(cells_only.means(inks.solid), 128)
    if not 0.04 < count(cells) / (cells.width * cells.height) < 0.96:
        return lattice
    walls = between(lattice.means(inks.solid), 128)
    first_col, first_row = across.narrow_strips()[0], down.narrow_strips()[0]
    are_lines = _are_uniform(walls, 1 - first_row, first_col) and _are_uniform(turned(walls), 1 - first_col, first_row)
    return cells_only if are_lines else lattice


def _are_uniform(walls: Mask, first_row: int, first_col: int) -> bool:
    """Whether each upright narrow strip looks the same wherever it passes between two open cells."""
    beside_wall = either(ImageChops.offset(walls, 1, 0), ImageChops.offset(walls, -1, 0))
    passages = without(every_other(walls.size, first_row, first_col), beside_wall)
    closed, opened = column_means(both(passages, walls))[1:-1], column_means(without(passages, walls))[1:-1]
    return 20 * sum(map(min, closed, opened)) <= sum(closed) + sum(opened)
