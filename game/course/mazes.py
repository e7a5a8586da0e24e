"""The course's mazes. The lessons quote their cells and move counts, so change a maze and its lessons together."""

from game.maze.level import Level

CORRIDOR = Level.from_rows(
    "#######",
    "#S..#E#",
    "###.#.#",
    "###...#",
    "#######",
)
FORK = Level.from_rows(
    "#######",
    "#S....#",
    "###.###",
    "#E..###",
    "#######",
)
BRANCHES = Level.from_rows(
    "#######",
    "#...#E#",
    "#.###.#",
    "#S....#",
    "##.####",
    "#######",
)
COMB = Level.from_rows(
    "#######",
    "#.#.###",
    "#S...E#",
    "###.###",
    "#######",
)
LOOP = Level.from_rows(
    "#######",
    "#...###",
    "#.#.###",
    "#S...E#",
    "#######",
)
SEALED = Level.from_rows(
    "#######",
    "#S..#.#",
    "#.#.#E#",
    "#######",
)
RING = Level.from_rows(
    "#######",
    "#.....#",
    "#.###.#",
    "#S...E#",
    "#######",
)
