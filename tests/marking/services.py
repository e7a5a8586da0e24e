"""Models of what Moodle and Canvas export and of how they read an upload. They share no code with Clew."""

import csv
import io
import re
import zipfile
from pathlib import Path
from typing import NamedTuple


class Language(NamedTuple):
    headings: str  # identifier, name, email, status, grade, maximum, can be changed, last graded, comments
    participant: str
    yes: str
    no: str
    point: str


MOODLE = {
    "en": Language(
        "Identifier|Full name|Email address|Status|Grade|Maximum Grade|Grade can be changed|Last modified (grade)|"
        "Feedback comments",
        "Participant ", "Yes", "No", ".",
    ),
    "es": Language(
        "Identificador|Nombre completo|Dirección de correo|Estado|Calificación|Calificación máxima|"
        "La calificación puede ser cambiada|Última modificación (calificación)|Comentarios",
        "Participante", "Sí", "No", ",",
    ),
    "zh": Language(
        "标识符|全名|电子邮件地址|状态|成绩|最高分|允许更改成绩|上次修改（评分）|评语", "参与人", "是", "否", ".",
    ),
    "de": Language(
        "ID|Name|E-Mail|Status|Bewertung|Bestwertung|Änderbar|Geändert|Kommentar", "Teilnehmer/in", "Ja", "Nein", ",",
    ),
    "ru": Language("Код|Имя|Почта|Статус|Оценка|Максимум|Изменяема|Изменена|Отзыв", "Участник", "Да", "Нет", ","),
}  # fmt: skip
CANVAS_HEADINGS = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Lab 1 (310)", "Mazes (311)"]


def save(path, rows, delimiter=",", encoding="utf-8-sig"):
    with open(path, "w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(rows)


def load(path, delimiter=","):
    return list(csv.reader(io.StringIO(Path(path).read_bytes().decode("utf-8-sig"), newline=""), delimiter=delimiter))


def moodle_worksheet(people, language="en", maximum="10.00", locked=()):
    words = MOODLE[language]
    most = maximum.replace(".", words.point)
    return [words.headings.split("|")] + [
        [f"{words.participant}{id}", name, f"u{id}@example.org", "ok", "", most,
         words.no if id in locked else words.yes, "-", '=1, "two"\nthree']
        for id, name in people.items()
    ]  # fmt: skip


def moodle_grades(path, language="en", maximum=10):
    """It takes commas, rows of one length and three headings. A number ends where PHP stops understanding it."""
    words = MOODLE[language]
    headings, *rows = load(path)
    assert all(len(row) == len(headings) for row in rows)
    identifier, grade, _modified = (headings.index(words.headings.split("|")[place]) for place in (0, 4, 7))
    grades = {
        int(row[identifier][len(words.participant) :]): float(
            re.match(r"[\d.]+", row[grade].replace(words.point, "."))[0]
        )
        for row in rows
        if row[grade]
    }
    return {id: grade for id, grade in grades.items() if 0 <= grade <= maximum}


def moodle_pages(path):
    """The second part of a name is the participant, and the next two are a plugin. Older versions need a fifth."""
    pages = {}
    with zipfile.ZipFile(path) as archive:
        for name in archive.namelist():
            parts = name.split("/")[0].split("_", 4)
            if len(parts) == 5 and parts[1].isdigit() and parts[2:4] == ["assignsubmission", "file"]:
                assert int(parts[1]) not in pages
                pages[int(parts[1])] = archive.read(name).decode()
    return pages


def canvas_gradebook(people, points="10.00"):
    return [
        [*CANVAS_HEADINGS, "Final Score (2027)"],
        ["", "", "", "", "", "", "Manual Posting", ""],
        ["    Points Possible", "", "", "", "", "5.00", points, "(solo lectura)"],
        *([name, str(id), f"0270{id}", f"u{id}", "B", "4.50", "", "90.00"] for id, name in people.items()),
    ]


def canvas_grades(path, assignment=311):
    """It takes commas or semicolons. The last point or comma in a number is the decimal one."""
    headings, *rows = max(load(path), load(path, ";"), key=lambda table: len(table[0]))
    assert "Student" in headings[0] and "ID" in headings[1]
    (column,) = (place for place, heading in enumerate(headings) if heading.endswith(f" ({assignment})"))
    cells = {int(row[1]): row[column] for row in rows if row[1] and row[column]}
    return {id: cell if cell in ("EX", "N/A") else _canvas_number(cell) for id, cell in cells.items()}


def _canvas_number(cell):
    *whole, last = re.split("[.,]", cell)
    return float(f"{''.join(whole)}.{last}" if whole else last)


def canvas_pages(path, attachments):
    """The first two parts that are numbers must be a user and a file of theirs. A link takes no page."""
    pages = {}
    with zipfile.ZipFile(path) as archive:
        for name in archive.namelist():
            parts = name.rpartition("/")[2].split("_")
            numbers = tuple(int(part) for part in parts if part.isdigit())[:2]
            if numbers in attachments and not parts[-1].startswith("link"):
                pages[numbers[0]] = archive.read(name).decode()
    return pages
