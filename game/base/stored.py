"""Checks on the numbers in a stored file. JSON allows 1e400, NaN and integers of any length, and `true` is an int."""

MOST = 10**15  # far past anything that Clew counts, and still exact as a float


def is_whole(value: object, least: int = 0, most: int = MOST) -> bool:
    return type(value) is int and least <= value <= most


def is_amount(value: object) -> bool:
    return is_whole(value) or (type(value) is float and 0 <= value <= MOST)
