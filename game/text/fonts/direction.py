"""The order of a line that mixes left-to-right and right-to-left writing.

This is Unicode's bidirectional algorithm (UAX 9) for text without direction controls, which Clew never draws.
A character's level is even where it runs to the right, and odd where it runs to the left.
"""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import TypeVar
from unicodedata import bidirectional

T = TypeVar("T")
# One letter for each class, so that the rules can be patterns. Any other class is neutral: "n".
CLASSES = {"L": "L", "R": "R", "AL": "A", "EN": "1", "AN": "2", "ES": "+", "ET": "%", "CS": ",", "NSM": "m", "BN": "m"}
BRACKETS = {")": "(", "]": "[", "}": "{"}


def is_right_to_left(text: str) -> bool:
    """A line has the direction of its first letter."""
    return next((kind != "L" for kind in map(bidirectional, text) if kind in ("L", "R", "AL")), False)


def levels(text: str) -> list[int]:
    kinds = "".join(CLASSES.get(bidirectional(char), "n") for char in text)
    if not re.search("[RA2]", kinds):
        return [0] * len(text)
    base = "R" if is_right_to_left(text) else "L"
    kinds = _resolve_numbers(base + kinds)
    sides = _resolve_brackets(" " + text, re.sub("[12]", "R", kinds), base) + base
    sides = re.sub("(?<=L)n+(?=L)|(?<=R)n+(?=R)", lambda run: sides[run.start() - 1] * len(run[0]), sides)
    left = 2 if base == "R" else 0
    return [
        2 if kind in "12" else 1 if side.replace("n", base) == "R" else left
        for kind, side in zip(kinds[1:], sides[1:-1], strict=True)
    ]


def _resolve_numbers(kinds: str) -> str:
    """A mark takes the class of its letter, and a sign takes the class of its number. That leaves L, R, 1, 2 and n."""
    kinds = re.sub("([^m])m+", lambda run: run[1] * len(run[0]), kinds)
    kinds = re.sub("A[^LRA]*", lambda run: run[0].replace("1", "2").replace("A", "R"), kinds)
    kinds = re.sub("(?<=2),(?=2)", "2", re.sub("(?<=1)[+,](?=1)", "1", kinds))
    kinds = re.sub("%+(?=1)|(?<=1)%+", lambda run: "1" * len(run[0]), kinds)
    return re.sub("L[^R]*", lambda run: run[0].replace("1", "L"), re.sub("[+,%]", "n", kinds))


def _resolve_brackets(text: str, sides: str, base: str) -> str:
    """Both brackets of a pair go the same way."""
    pairs: list[tuple[int, int]] = []
    opened: list[int] = []
    for index, char in enumerate(text):
        if char in BRACKETS.values():
            opened.append(index)
        elif opened and text[opened[-1]] == BRACKETS.get(char):
            pairs.append((opened.pop(), index))
    for first, last in sorted(pairs):
        if inside := sides[first:last].replace("n", ""):
            side = base if base in inside else sides[:first].rstrip("n")[-1]
            sides = sides[:first] + side + sides[first + 1 : last] + side + sides[last + 1 :]
    return sides


def left_to_right(pieces: Sequence[tuple[int, T]]) -> list[T]:
    """Pieces of a line, each with its level, in the order in which they are seen."""
    for least in (2, 1):
        groups = groupby(pieces, lambda piece: piece[0] >= least)  # noqa: B023
        pieces = [piece for is_turned, group in groups for piece in list(group)[:: -1 if is_turned else 1]]
    return [piece for _level, piece in pieces]
