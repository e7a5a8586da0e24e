"""A class list, as a spreadsheet, Moodle or Canvas saves it.

Data Structures, group B                  title rows are skipped
First name;Last name;ID number            the row with the most headings that Clew knows
Ana;García López;20270014
"""

import csv
import io
import re
import unicodedata
from collections import Counter
from typing import NamedTuple

from game.base.errors import ClewError
from game.base.words import one_line
from game.text import _

SPREADSHEETS = (".xlsx", ".xls", ".ods", ".numbers")  # These must be saved as CSV first.
MOST_STUDENTS = 1000
MOST_CHARACTERS = 2**22
MOST_TITLE_ROWS = 50
DELIMITERS = ",;\t|"
HEADINGS = {  # the ids are in the order in which one is chosen to print
    "name": "full name, student name, student, name, nombre completo, nombre y apellidos, apellidos y nombre, "
    "apellidos y nombres, nombres y apellidos, nombre y apellido, apellido y nombre, apellidos nombre, "
    "nombre apellidos, first name last name, first name surname, last name first name, student full name, "
    "nombre del alumno, nombre del estudiante, alumno, alumna, alumno a, estudiante, nombre, nombres, nombre s, "
    "姓名, 学生姓名, 學生姓名, 全名, 学生, 學生, 名字, names, students, alumnos, estudiantes",
    "first": "first name, first, given name, given names, forename, student first name, nombre de pila, 名",
    "last": "last name, last, surname, family name, student last name, apellido, apellidos, apellido s, "
    "primer apellido, apellido 1, apellido paterno, 姓, 姓氏",
    "second last": "segundo apellido, apellido 2, apellido materno",
    "id": "student id, student number, student no, id number, sis user id, sid, número de id, matrícula, dni, nia, "
    "código, 学号, 學號, id, user id, username, login, sis login id, nombre de usuario, usuario, 用户名, "
    "email, email address, correo, correo electrónico, dirección de correo, 邮箱, 电子邮件, 电子邮件地址, 电子邮箱",
    "participant": "identifier, identificador, 标识符",
}
NOT_STUDENTS = (
    "points possible, puntos posibles, student test, test student, estudiante de prueba, de prueba estudiante, "
    "测试学生, 满分, total, totals, average, overall average, promedio, promedio general, 合计, 总计, 平均"
)
EAST_ASIAN = re.compile(r"[\u3040-\u9fff\uac00-\ud7af\U00020000-\U0003ffff]+")
ROUNDED = re.compile(r"\d[.,]?\d*E\+\d+", re.IGNORECASE)  # what is left of a long number that Excel has shortened


class RosterEntry(NamedTuple):
    name: str
    ids: tuple[str, ...] = ()  # student number, user name, email
    canvas_id: str = ""  # these two are the numbers in the names of downloaded submissions
    moodle_id: str = ""


class Roster(NamedTuple):
    students: list[RosterEntry]
    notes: list[str]  # what the teacher should know about how it was read


class _Row(NamedTuple):
    line: int
    cells: list[str]


def words_of(text: str) -> list[str]:
    """Returns the words without case, accents or punctuation, because file names often lose these."""
    plain = re.sub("[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", text.casefold()))
    spaced = "".join(char if unicodedata.category(char)[0] in "LMN" else " " for char in plain)
    return unicodedata.normalize("NFC", spaced).split()


def squeezed(text: str) -> str:
    return "".join(words_of(text))


def plain_id(text: str) -> str:
    """A spreadsheet drops the zeros in front of a number."""
    return squeezed(text).lstrip("0")


KNOWN = {kind: [squeezed(heading) for heading in headings.split(",")] for kind, headings in HEADINGS.items()}
SKIPPED = {squeezed(name) for name in NOT_STUDENTS.split(",")}


def read_roster(text: str, name: str) -> Roster:
    if len(text) > MOST_CHARACTERS:
        raise ClewError(_("{name}: this file is too large to be a roster", name=name))
    tables = [table for delimiter in DELIMITERS if (table := _rows(text, delimiter))]
    if not tables:
        raise ClewError(_("{name}: there is no student in this roster", name=name))
    headed = [
        (columns, table[index + 1 :])
        for table in tables
        for index, row in enumerate(table[:MOST_TITLE_ROWS])
        if (columns := Columns(row.cells)).has_names
    ]
    if headed:
        columns, rows = max(headed, key=lambda reading: reading[0].fit(reading[1]))
        notes = []
    else:
        columns, rows = Columns(["name"]), _bare_names(tables, name)
        notes = [_("there is no heading, so each line is a student, from {first!r} on", first=rows[0].cells[0])]
    students, has_odd_quote = [], text.count('"') % 2 == 1
    for line, cells in rows:
        if has_odd_quote and re.search("[\r\n]", "".join(cells)):
            raise ClewError(_("{name}:{line}: a quotation mark is not closed", name=name, line=line))
        if student := columns.student(cells):
            if columns.may_be_shifted(cells):
                message = _(
                    "{name}:{line}: this row has more cells than the headings; put a name with a comma in quotes",
                    name=name,
                    line=line,
                )
                raise ClewError(message)
            students.append(student)
        if len(students) > MOST_STUDENTS:
            raise ClewError(_("{name}: a roster has at most {most:,} students", name=name, most=MOST_STUDENTS))
    if not students:
        raise ClewError(_("{name}: there is no student in this roster", name=name))
    if rounded := next((cell for row in rows for cell in columns.ids(row.cells) if ROUNDED.fullmatch(cell)), None):
        notes.append(_("ids such as {id} are not used: a spreadsheet shortened them. Save them as text", id=rounded))
    return _without_repeats(students, notes)


def _rows(text: str, delimiter: str) -> list[_Row]:
    """Returns the rows that are not empty, each without the empty cells at its end."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    rows, line = [], 1
    try:
        for cells in reader:
            cells = [cell.strip() for cell in cells]
            while cells and not cells[-1]:
                cells.pop()
            if any(map(str.isalnum, "".join(cells))) and not re.match(r"sep=|#\s*\w", cells[0]):
                rows.append(_Row(line, cells))
            line = reader.line_num + 1
    except csv.Error:
        return []
    return rows


def _bare_names(tables: list[list[_Row]], name: str) -> list[_Row]:
    """A list with no heading can be understood only if it has nothing but names, such as "García, Ana"."""
    for table in tables:
        if all(len(cells) == 1 and not re.search(r"[;\t|@]|,\S|,.*[,\d]|\d.*,", cells[0]) for _line, cells in table):
            return table
    message = _(
        "{name}: no column has a heading that says it holds names. Put Name, or First name and Last name, above them",
        name=name,
    )
    raise ClewError(message)


class Columns:
    """What each column holds, if this row is the headings."""

    def __init__(self, cells: list[str]) -> None:
        self.width = len(cells)
        self._headings = [squeezed(cell[:60]) for cell in cells]
        self._places = {
            kind: [self._headings.index(heading) for heading in known if heading in self._headings]
            for kind, known in KNOWN.items()
        }
        whole, first, last, second = (self._places[kind][:1] for kind in ("name", "first", "last", "second last"))
        self._given, self._family = first or whole, last + second if last else whole * bool(first)
        if len(self._places["name"]) > 1 and not first:  # such as "Nombre completo" beside "Nombre"
            self._family = []
        self.has_names = bool(self._given or self._family)
        self._is_canvas = "id" in self._headings and "sisloginid" in self._headings

    def fit(self, rows: list[_Row]) -> tuple[int, int, int]:
        """Scores this row as the headings. The real headings, split at the right delimiter, score highest."""
        known = sum(map(len, self._places.values()))
        misfits = sum(len(cells) > self.width or bool(re.search("[;\t|,]$", cells[-1])) for _line, cells in rows)
        return known, self.width, -misfits

    def names(self, cells: list[str]) -> list[str]:
        return _cells_at(cells, self._given + self._family)

    def ids(self, cells: list[str]) -> list[str]:
        return _cells_at(cells, self._places["id"])

    def clean_ids(self, cells: list[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, map(clean_id, self.ids(cells)))))

    def may_be_shifted(self, cells: list[str]) -> bool:
        """Whether a comma in a name may have shifted the row's cells. A remark beside the table does no harm."""
        return len(cells) > self.width and all(cells[max(self._given + self._family) : self.width + 1])

    def student(self, cells: list[str]) -> RosterEntry | None:
        given, family = (_tidy(" ".join(_cells_at(cells, places))) for places in (self._given, self._family))
        name = _full_name(given, family)
        is_heading = all(squeezed(part) in ALL_HEADINGS for part in self.names(cells)) and bool(name)
        if is_heading or squeezed(name) in SKIPPED or (name and not any(map(str.isalnum, name))):
            return None
        ids = self.clean_ids(cells)
        if not name and (not ids or squeezed(next(filter(None, cells))) in SKIPPED):
            return None
        canvas = _cells_at(cells, [self._headings.index("id")]) if self._is_canvas else []
        moodle = re.sub(r"\D", "", "".join(_cells_at(cells, self._places["participant"])))
        return RosterEntry(name or ids[0], ids, clean_id("".join(canvas)), moodle)


ALL_HEADINGS = {heading for known in KNOWN.values() for heading in known}


def _cells_at(cells: list[str], places: list[int]) -> list[str]:
    return [cells[place] for place in places if place < len(cells) and cells[place]]


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(one_line(text).split()))


def clean_id(cell: str) -> str:
    """Removes what spreadsheets put around a number, as in ="007", '007 or 7.0."""
    text = re.sub(r"^=?[\"']|\"$|(?<=\d)[.,]0{1,2}$", "", _tidy(cell))
    is_missing = not squeezed(text) or squeezed(text) in ("na", "null", "none") or ROUNDED.fullmatch(text)
    return "" if is_missing else text


def _full_name(given: str, family: str) -> str:
    if EAST_ASIAN.fullmatch(given + family):
        return given if len(given) > 2 and given.startswith(family) else family + given
    if set(given.replace(",", " ").split()) < set(family.replace(",", " ").split()) and given:
        return family  # a column of whole names, beside one with a part of them
    if set(family.split()) < set(given.replace(",", " ").split()):
        return given
    return f"{given} {family}".strip()


def _without_repeats(students: list[RosterEntry], notes: list[str]) -> Roster:
    """Merges rows with the same name and id. Rows without an id may be different people, so each gets a sheet."""
    kept: list[RosterEntry] = []
    for student in students:
        if (student.ids or student.moodle_id) and student in kept:
            notes.append(_("{student} is listed again with the same id, and gets one sheet", student=student.name))
        else:
            kept.append(student)
    for student, count in Counter(kept).items():
        if count > 1:
            note = _(
                "{student} is listed {count} times with no id, and gets as many sheets; an ID column tells them apart",
                student=student.name,
                count=count,
            )
            notes.append(note)
    return Roster(kept, notes)
