"""Finds the worksheet that each submission answers. If there is any doubt, the submission gets no sheet."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from game.text import _, listed
from game.worksheets.handout import NOBODY, SHORTEST_ID, Sheet
from game.worksheets.roster import plain_id, squeezed, words_of

FILLER = re.compile(  # words that students add to their own name in a file's name
    r"\b(?:trace|homework|hw|worksheet|sheet|maze|answers?|lab|dfs|bfs|txt|traza|tarea|hoja|laberinto|practica)\b"
    r"|作业|迷宫|练习"
)
SHEET_NUMBER = re.compile(r"(?:sheet|hoja|练习)?0*(\d{1,4})")
SEED_LINE = re.compile(r"^\W*(?:maze|laberinto|迷宫)\W*(\d{1,19})\W*$", re.IGNORECASE | re.MULTILINE)


class Claim(NamedTuple):
    """What a submission says about its owner."""

    name: str  # from the name of its file or folder
    account: str = ""  # the number that Moodle or Canvas put beside the name
    text: str = ""  # the trace, which may name its maze


def match_sheets(sheets: Sequence[Sheet], claims: Sequence[Claim]) -> list[Sheet | str]:
    """For each claim, its sheet or why it has none."""
    matcher = _Matcher(sheets)
    found = [matcher.match(claim) for claim in claims]
    claimants = defaultdict(list)
    for claim, sheet in zip(claims, found, strict=True):
        claimants[sheet].append(claim.name)
    return [
        _(
            "{name} is not marked: more than one submission is for the sheet of {student} ({names}); keep one",
            name=claim.name,
            student=sheet.label,
            names=listed(claimants[sheet]),
        )
        if isinstance(sheet, Sheet) and len(claimants[sheet]) > 1
        else sheet
        for claim, sheet in zip(claims, found, strict=True)
    ]


class _Matcher:
    def __init__(self, sheets: Sequence[Sheet]) -> None:
        self._unnamed = {str(sheet.number): sheet for sheet in sheets if sheet.student == NOBODY}
        self._by_seed = {str(sheet.seed): sheet for sheet in sheets}
        self._by_canvas_id = {sheet.student.canvas_id: sheet for sheet in sheets if sheet.student.canvas_id}
        self._by_name: defaultdict[str, set[Sheet]] = defaultdict(set)
        self._by_id: defaultdict[str, set[Sheet]] = defaultdict(set)
        for sheet in sheets:
            for spelling in _spellings(words_of(sheet.student.name)):
                self._by_name[spelling].add(sheet)
            ids = sheet.student.ids
            for each in filter(None, map(plain_id, (*ids, *(one.partition("@")[0] for one in ids), str(sheet.seed)))):
                self._by_id[each].add(sheet)

    def match(self, claim: Claim) -> Sheet | str:
        fitting = self._fitting(claim)
        stated = SEED_LINE.search(claim.text[:2000])
        named = self._by_seed.get(stated[1]) if stated else None
        if named and (named in fitting or (not fitting and named.student == NOBODY)):
            return named
        if len(fitting) > 1:
            return _(
                "{name} is not marked: it could be {students}. Name the file after the student's id or maze number",
                name=claim.name,
                students=" / ".join(sheet.label for sheet in sorted(fitting)),
            )
        if not fitting:
            return _(
                "{name} is not marked: no sheet was made for that name. "
                "Name the file after the student's name in the roster, id or maze number",
                name=claim.name,
            )
        (sheet,) = fitting
        if stated and (named or len(stated[1]) == len(str(sheet.seed))):
            return _(
                "{name} is not marked: the trace is for maze {stated}, but this student has maze {seed}",
                name=claim.name,
                stated=stated[1],
                seed=sheet.seed,
            )
        return sheet

    def _fitting(self, claim: Claim) -> set[Sheet]:
        by_name, by_id = self._named(claim.name), self._identified(claim.name)
        if claim.account in self._by_canvas_id:
            by_id = {self._by_canvas_id[claim.account]}
        elif claim.account:  # Canvas's number is permanent; Moodle's changes with the assignment
            by_name = {sheet for sheet in by_name if not sheet.student.canvas_id}
            by_name = {sheet for sheet in by_name if sheet.student.moodle_id == claim.account} or by_name
        if (number := SHEET_NUMBER.fullmatch(squeezed(claim.name))) and number[1] in self._unnamed:
            return {self._unnamed[number[1]]}
        return (by_name & by_id) or (by_name | by_id)

    def _named(self, name: str) -> set[Sheet]:
        """The whole name must be there, and no other: Ana García López is not Ana García."""
        words = words_of(name)
        letters = re.sub(r"\d+", " ", " ".join(words))
        for attempt in (words, letters.split(), FILLER.sub(" ", letters).split()):
            if found := {sheet for spelling in _spellings(attempt) for sheet in self._by_name.get(spelling, ())}:
                return found
        return set()

    def _identified(self, name: str) -> set[Sheet]:
        """Finds sheets by id. The id must be the whole name, or a long number in it.

        A short number may be the homework's number, and a user name may look like part of a person's name.
        """
        numbers = re.findall(r"\d+", name) + [word for word in words_of(name) if re.search(r"\d", word)]
        long = [plain for plain in map(plain_id, numbers) if len(plain) > SHORTEST_ID]
        return {sheet for each in (plain_id(name), *long) for sheet in self._by_id.get(each, ())}


def _spellings(words: list[str]) -> set[str]:
    """Returns the name with the family name first or last, and without spaces, as Canvas writes it."""
    return {"".join(words[turn:] + words[:turn]) for turn in range(len(words))}
