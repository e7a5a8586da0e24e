"""Which of a student's several solutions is meant: what their names say, and the teacher's answers with `--pick`."""

import os
import re
from collections.abc import Mapping, Sequence
from unicodedata import normalize

from game.base.errors import ClewError
from game.marking.naming import MAIN_NAMES, words_in_name
from game.students.suffixes import stem
from game.text import _

BEST = "best"
EARLIER_WORDS = {"old", "backup", "bak", "draft", "viejo", "vieja", "antiguo", "antigua", "respaldo", "borrador"}
EARLIER_IN_CHINESE = re.compile("旧版|备份|草稿")
LATER_WORDS = {"new", "final", "fixed", "revised", "updated", "resubmission", "nuevo", "corregido", "修改版", "最终版"}
TEST_WORDS = {"test", "tests", "demo", "prueba", "pruebas", "测试"}
SHELL_SIGNS = re.compile(r"""["$`\\!%\x00-\x1f]""")  # some shell acts on these even between double quotes


def meant_by_name(names: Mapping[str, str]) -> list[str]:
    """Returns the paths that may be meant. `names` maps each solution's path to its path in the student's folder."""
    ages = {
        path: len(words_in_name(name) & EARLIER_WORDS) + len(EARLIER_IN_CHINESE.findall(name))
        for path, name in names.items()
    }
    least = min(ages.values())
    current = [path for path in names if ages[path] == least]
    depths = {path: names[path].count(os.sep) for path in current if stem(names[path]).lower() in MAIN_NAMES}
    if not depths:
        return current
    top = min(depths, key=depths.__getitem__)
    folder = os.path.join(os.path.dirname(names[top]), "")
    return [
        path for path in current if depths.get(path) == depths[top] or _may_be_later(names[path].removeprefix(folder))
    ]


def _may_be_later(name: str) -> bool:
    """True for maze_final.py, solver2.py and v2/solver.py, each of which may replace solver.py."""
    words = words_in_name(name)
    return bool(words & LATER_WORDS or (words.intersection(MAIN_NAMES) and re.search(r"\d", name)))


class Picks:
    """The --pick answers. Each is the end of a solution's path, in which * stands for any text; or `best`."""

    def __init__(self, answers: Sequence[str] = ()) -> None:
        self.takes_best = BEST in answers
        self._patterns = {answer: _compiled(answer) for answer in reversed(answers) if answer != BEST}
        self._used: set[str] = set()

    def among(self, names: Mapping[str, str]) -> list[str]:
        """Returns the paths that are picked, if any. A later answer overrules an earlier one."""
        picked: list[str] = []
        for answer, pattern in self._patterns.items():
            found = [path for path, name in names.items() if any(pattern.search(_plain(each)) for each in (path, name))]
            self._used |= {answer} if found else set()
            picked = picked or found
        return picked

    def check_used(self) -> None:
        for answer in self._patterns:
            if answer not in self._used:
                raise ClewError(_("--pick {pattern}: no solution has such a path", pattern=answer))


def pick_flag(path: str) -> str:
    return '--pick "{}"'.format(SHELL_SIGNS.sub("*", _plain(path)))


def _compiled(answer: str) -> re.Pattern[str]:
    return re.compile("(^|/)" + re.escape(_plain(answer)).replace(r"\*", "[^/]*") + r"\Z")


def _plain(path: str) -> str:
    return normalize("NFC", os.path.normpath(path).replace(os.sep, "/"))
