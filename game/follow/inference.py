"""Works out the search from a record."""

from game.follow.choosing import Finding
from game.follow.choosing import find_search as infer
from game.follow.fitting import Clues

__all__ = ["Clues", "Finding", "infer"]
