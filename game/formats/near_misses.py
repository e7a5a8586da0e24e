"""Comments that were probably meant as settings. The level still opens, but without what its author wanted.

; thred: tight        ; scenery: ruin        ; moves = 8
"""

import os
import re
from collections.abc import Iterator
from functools import cache, lru_cache

from game.base.paths import ASSETS
from game.maze.level import Level, parse_setting
from game.maze.problems import RULE_WORDS, Problem
from game.text import _

LIKE_A_SETTING = re.compile(r"[\s;]*+([^\W\d]{2,12}+)\s*+([:=：]?)\s*+(.+)")
FREE_TEXT = ("title", "author", "hint")
OTHER_WORDS = ("tile", "tiles", "tilt", "thin")  # close to a setting's name, but usual in a remark
CHOICES = RULE_WORDS | {"moves": ("2", "4", "8"), "expect": ("no-route",), "format": ("clew",)}
LEAST_LIKENESS = 0.8


def near_misses(level: Level, only_rules: bool = False) -> Iterator[Problem]:
    """With `only_rules`, a line that could change only the level's words or its look is passed over."""
    for index, (_row, text) in enumerate(level.comments):
        if meant := _meant_setting(text, only_rules):
            name, value = meant
            is_set_elsewhere = name in level.settings and parse_setting(text)[0] != name
            if not is_set_elsewhere and parse_setting(text.lower()) != (name, value.lower()):
                message = _("this line changes nothing; did you mean '; {name}: {value}'?", name=name, value=value[:60])
                yield Problem(message, comment=index)


def _meant_setting(comment: str, only_rules: bool) -> tuple[str, str] | None:
    """The setting that a comment is close to. Its value must suit the name, so that remarks are left alone."""
    parts = LIKE_A_SETTING.match(comment)
    if not parts or parts[1].lower() in OTHER_WORDS:
        return None
    name, sign, value = _closest_name(parts[1]), parts[2], parts[3].strip()
    if not name or (only_rules and name in (*FREE_TEXT, "scenery")):
        return None
    if name in FREE_TEXT:
        return (name, value) if sign else None
    if name == "fog":
        return (name, value) if value.isdecimal() else None
    choice = _closest(value, _sceneries() if name == "scenery" else CHOICES[name])
    return (name, choice) if choice else None


@lru_cache(maxsize=256)
def _closest_name(typed: str) -> str:
    """This is cached, because the levels of a pack begin their comments with the same few words."""
    return _closest(typed, (*FREE_TEXT, "fog", "scenery", *CHOICES))


def _closest(typed: str, words: tuple[str, ...]) -> str:
    """The word that has the same letters in another order, or nearly the same letters. Empty if there is none."""
    typed = typed[:40].lower()
    if shuffled := [word for word in words if sorted(word) == sorted(typed)]:
        return shuffled[0]
    if all(2 * sum(letter in word for letter in typed) / len(typed + word) < LEAST_LIKENESS for word in words):
        return ""  # too few letters are shared, so most levels open without importing difflib
    from difflib import get_close_matches

    return next(iter(get_close_matches(typed, words, cutoff=LEAST_LIKENESS)), "")


@cache
def _sceneries() -> tuple[str, ...]:
    import json

    with open(os.path.join(ASSETS, "sceneries.json"), encoding="utf-8") as file:
        return tuple(json.load(file))
