import pytest

from game.base.errors import ClewError
from game.worksheets.roster import RosterEntry, read_roster


def names(text):
    return [student.name for student in read_roster(text, "class.csv").students]


@pytest.mark.parametrize(
    "text",
    [
        "Name\nAna García\n张伟\n",
        "Ana García\r\n张伟",
        "sep=;\nGroup B, autumn;;\n;;\nFirst name;Last name;Mark\nAna;García;7,5\n\n伟;张;8\nTotal;;15,5\n",
        "Students\nID\tName\n1\t Ana  García \nID\tName\n2\t张伟\n",
        '"Apellido(s)"|Nombre\nGarcía|Ana\n张|伟\n',
        "Nombre completo,Nombre,Apellidos\nAna García,Ana,García\n张伟,伟,张\n",
        "点名册\n序号,学号,姓名\n1,01,Ana García\n2,02,张伟\n",
        "姓氏,名字\nGarcía,Ana\n张,伟\n",
        'Name,Notes\nAna Garci\u0301a,"late,\ntwice"\n张伟\n',
        "# exported today\n# by the office\nName,ID\nAna García,1\n张伟,2\n",
    ],
)
def test_one_class_saved_in_many_ways(text):
    assert names(text) == ["Ana García", "张伟"]


def test_canvas_has_rows_that_are_no_students():
    text = (
        "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7)\n,,,,,Manual Posting\n    Points Possible,,,,,10\n"
        '"García, Ana",512,0020271,agarcia,B,\n"Student, Test",999,,7f3a,B,\n'
    )
    assert read_roster(text, "").students == [
        RosterEntry("García, Ana", ("0020271", "512", "agarcia"), canvas_id="512")
    ]


def test_moodles_grading_worksheet():
    text = "Identifier,Full name,Email address,Status\nParticipant 81,Ana García,ana@example.org,Submitted\n"
    assert read_roster(text, "").students == [RosterEntry("Ana García", ("ana@example.org",), moodle_id="81")]


@pytest.mark.parametrize("heading", ["", "Name\n"])
def test_a_single_column_may_have_commas_in_its_names(heading):
    assert names(heading + "García, Ana\nLi, Bo\n") == ["García, Ana", "Li, Bo"]


def test_only_the_same_id_shows_that_two_rows_are_one_student():
    students, notes = read_roster("Name,ID\nBo,1\nBo,2\nBo,1\nAl,2.03E+11\nAl,2.03E+11\n", "")
    assert [(each.name, *each.ids) for each in students] == [("Bo", "1"), ("Bo", "2"), ("Al",), ("Al",)]
    assert "2.03E+11" in notes[0] and "Bo is listed again" in notes[1] and "Al is listed 2 times" in notes[2]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no student"),
        ("Name,ID\n", "no student"),
        ("Ana,B\nBo,A\n", "no column"),
        ("Name,ID\nBo,1\nGarcía, Ana,2\n", "class.csv:3: this row has more cells"),
        ('Name,ID\n"Bo,1\nAna,2\n', "class.csv:2: a quotation mark"),
        ('Name\n"Bo\nAna\nAl\n', "class.csv:2: a quotation mark"),
        ("Name\n" + "Bo\n" * 1001, "at most 1,000"),
    ],
    ids=range(7),
)
def test_what_cannot_be_read_is_refused(text, cause):
    with pytest.raises(ClewError, match=cause):
        names(text)
