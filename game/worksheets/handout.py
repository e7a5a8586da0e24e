"""Records who was given which maze. It is saved as a folder with sheets.json and a level for each sheet."""

import json
import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from game.base import files
from game.base.errors import ClewError
from game.base.stored import is_amount, is_whole
from game.formats.plain import write_level
from game.formats.reader import load_text, read_file
from game.generate.recipe import ALGORITHMS, Recipe
from game.maze.directions import MOVE_SETS, Order, order_text, parse_order
from game.maze.rules import Rules
from game.runs.plan import Plan
from game.solvers.registry import SOLVERS
from game.text import _
from game.worksheets.fair_mazes import maze_of
from game.worksheets.roster import RosterEntry, plain_id, words_of

INDEX = "sheets.json"
SHORTEST_ID = 4  # a shorter number may be only a place in the list, which changes when somebody is added
NOBODY = RosterEntry("")


class Sheet(NamedTuple):
    number: int
    student: RosterEntry  # NOBODY, where there is no roster
    seed: int
    label: str  # the name, plus an id or the seed if students share that name

    @property
    def file(self) -> str:
        return "-".join([*words_of(self.student.name[:40] or f"sheet {self.number}"), f"{self.seed}.txt"])


@dataclass(frozen=True)
class Handout:
    folder: str
    recipe: Recipe  # with the class's seed
    solver: str
    order: Order
    sheets: list[Sheet]

    @property
    def flags(self) -> str:
        order = order_text(self.order, self.recipe.moves).replace(" ", ",")
        return f"{self.recipe.command.removeprefix('clew generate ')} --solver {self.solver} --order {order}"

    def path(self, sheet: Sheet) -> str:
        return os.path.join(self.folder, sheet.file)

    def plan(self, sheet: Sheet) -> Plan:
        """Returns what the sheet asks for: the solver's exact run, and not only its route."""
        plan = Plan(Rules(read_file(self.path(sheet)).level), self.solver, self.order, exact=True)
        return plan._replace(expect=plan.search().form)

    def save(self) -> None:
        """The index comes last, so that it never names a level that is missing."""
        with files.write_errors(self.folder):
            os.makedirs(self.folder, exist_ok=True)
        for sheet in self.sheets:
            files.write_atomic(self.path(sheet), write_level(maze_of(self.recipe, sheet.seed)))
        index = {
            "recipe": asdict(self.recipe),
            "solver": self.solver,
            "order": order_text(self.order, 8),
            "sheets": [
                {"sheet": s.number, **s.student._asdict(), "seed": s.seed, "level": s.file} for s in self.sheets
            ],
        }
        files.write_atomic(os.path.join(self.folder, INDEX), json.dumps(index, ensure_ascii=False, indent=1).encode())


def is_handout(folder: str) -> bool:
    return os.path.isfile(os.path.join(folder, INDEX))


def load_handout(folder: str) -> Handout:
    if not is_handout(folder):
        raise ClewError(_("{folder}: no sheets are saved here; `clew worksheet --save` saves them", folder=folder))
    path = os.path.join(folder, INDEX)
    text = load_text(path)
    try:
        index = json.loads(text)
        rows = index["sheets"]
        if not isinstance(rows, list) or not all(is_whole(row["seed"]) for row in rows):
            raise ValueError
        sheets = numbered(list(map(_stored_student, rows)), [row["seed"] for row in rows])
        order = parse_order(_stored_text(index["order"]))
        return Handout(folder, _stored_recipe(index["recipe"]), SOLVERS[index["solver"]].name, order, sheets)
    except (ValueError, LookupError, TypeError, RecursionError, ClewError):
        raise ClewError(_("{path}: this is not the list of sheets that Clew wrote", path=path)) from None


def _stored_student(row: dict[str, Any]) -> RosterEntry:
    if not isinstance(row["ids"], list):
        raise TypeError
    name, canvas_id, moodle_id, *ids = map(_stored_text, [row["name"], row["canvas_id"], row["moodle_id"], *row["ids"]])
    return RosterEntry(name, tuple(ids), canvas_id, moodle_id)


def _stored_text(value: object) -> str:
    """An id that was corrected by hand may lack its quotes."""
    if not isinstance(value, str) and not is_whole(value):
        raise TypeError
    return str(value)


def _stored_recipe(stored: dict[str, Any]) -> Recipe:
    recipe = Recipe(**stored)  # which checks the ranges
    counts = recipe.rows, recipe.cols, recipe.portals, recipe.coins, recipe.keys
    has_numbers = all(map(is_whole, counts)) and is_amount(recipe.loops) and is_amount(recipe.weights)
    if not (has_numbers and type(recipe.seed) is int and recipe.moves in MOVE_SETS and recipe.algorithm in ALGORITHMS):
        raise ValueError
    return recipe


def numbered(students: Sequence[RosterEntry], seeds: Sequence[int]) -> list[Sheet]:
    names = Counter(student.name for student in students)
    with_ids = Counter((student.name, student.ids[:1]) for student in students)

    def label(student: RosterEntry, seed: int) -> str:
        if names[student.name] == 1 and student.name:
            return student.name
        mark = student.ids[0] if student.ids and with_ids[student.name, student.ids[:1]] == 1 else seed
        return f"{student.name} ({mark})" if student.name else str(seed)

    pairs = enumerate(zip(students, seeds, strict=True), 1)
    return [Sheet(number, student, seed, label(student, seed)) for number, (student, seed) in pairs]


def identities(students: Sequence[RosterEntry]) -> Iterator[str]:
    """Yields the text from which each student's seed is made. It does not depend on their place in the list."""
    seen: Counter[str] = Counter()
    for student in students:
        identity = f"{_name(student)} {_lasting_id(student)}"
        seen[identity] += 1
        yield f"{identity} {seen[identity]}"


def earlier_sheets(students: Sequence[RosterEntry], sheets: Sequence[Sheet]) -> dict[int, Sheet]:
    """Maps each index in `students` to that student's earlier sheet, even if the name or id was corrected since."""
    found: dict[int, Sheet] = {}
    tests: list[Callable[[RosterEntry], object]] = [lambda student: student, _lasting_id, _name]
    for test in tests:
        given = set(found.values())
        free: dict[object, list[Sheet]] = {}
        for sheet in sheets:
            if sheet not in given:
                free.setdefault(test(sheet.student), []).append(sheet)
        waiting = {place: test(student) for place, student in enumerate(students) if place not in found}
        rivals = Counter(waiting.values())
        for place, key in waiting.items():
            if key and free.get(key) and (test is tests[0] or rivals[key] == len(free[key]) == 1):
                found[place] = free[key].pop(0)
    return found


def _name(student: RosterEntry) -> str:
    return " ".join(sorted(words_of(student.name)))


def _lasting_id(student: RosterEntry) -> str:
    return next((plain for plain in map(plain_id, student.ids) if len(plain) >= SHORTEST_ID), "")
