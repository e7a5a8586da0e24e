"""Blocks are copied along their long side. Either way gives what lists of rows give."""

import random

import pytest

from game.edit.block import Block, Box
from game.edit.document import Document
from game.maze.level import Level


def block(rows):
    return Block(len(rows), len(rows[0]), b"".join(map(bytes, rows)))


@pytest.fixture(params=[(3, 4), (3, 90), (90, 3)])
def rows(request):
    rng, (height, width) = random.Random(1), request.param
    return [rng.choices(b"#.123456789", k=width) for _ in range(height)]


def test_turning_and_cutting(rows):
    assert block(rows).flipped() == block(rows[::-1])
    assert block(rows).mirrored() == block([row[::-1] for row in rows])
    assert block(rows).rotated() == block(list(zip(*rows[::-1], strict=True)))
    assert block(rows).cut(Box(1, 1, len(rows) - 2, 2)) == block([row[1:3] for row in rows[1:-1]])


def test_stamping_past_the_edge_and_undoing(rows):
    document = Document(Level(*block(rows)))
    document.stamp(block(rows), (1, 1))
    document.commit()
    moved = [rows[0], *(row[:1] + above[:-1] for row, above in zip(rows[1:], rows, strict=False))]
    assert document.level.tiles == block(moved).tiles
    document.undo()
    assert document.level.tiles == block(rows).tiles
