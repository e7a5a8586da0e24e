"""The codes of the bugs that Clew can name."""

from typing import Literal

Bug = Literal[
    "no-marking",
    "late-marking",
    "unmarked-start",
    "no-pop",
    "di-not-resumed",
    "marks-the-top",
    "unmarked-dead-end",
    "gives-up",
    "pushes-all",
    "always-pops",
    "pops-at-marked",
    "one-neighbour",
    "swapped",
    "missing-direction",
    "no-bounds-check",
    "counts-from-1",
    "no-exit-test",
    "lost-return",
    "looks-ahead",
]
