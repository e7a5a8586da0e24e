import pytest

from game.marking.matching import Claim, match_sheets
from game.worksheets.handout import NOBODY, numbered
from game.worksheets.roster import RosterEntry

CLASS = [
    RosterEntry("Ana García", ("0020271", "agarcia@example.org")),
    RosterEntry("张伟", ("20272",), moodle_id="81"),
    RosterEntry("张伟", ("20273",), moodle_id="82"),
    RosterEntry("O'Neil Smith, Bo", ("3",)),
    RosterEntry("李娜", canvas_id="512"),
    RosterEntry("Mei Chen", canvas_id="513"),
]
SHEETS = numbered(CLASS, range(100000001, 100000007))


@pytest.mark.parametrize(
    ("claim", "number"),
    [
        (Claim("Ana García", "77"), 1),
        (Claim("garciaana", "77"), 1),
        (Claim("hw3_GARCIA-ana (1)"), 1),
        (Claim("agarcia"), 1),
        (Claim("20271"), 1),
        (Claim("ana-garcia-100000001"), 1),
        (Claim("伟 张", "82"), 3),
        (Claim("20272张伟"), 2),
        (Claim("张伟", text="# 迷宫 100000003\npush 1 1"), 3),
        (Claim("Bo ONeil Smith"), 4),
        (Claim("", "512"), 5),
        (Claim("maze 100000006"), 6),
    ],
)
def test_a_student_is_found(claim, number):
    assert match_sheets(SHEETS, [claim]) == [SHEETS[number - 1]]


@pytest.mark.parametrize(
    ("claim", "why"),
    [
        (Claim("张伟"), "张伟 (20272) / 张伟 (20273)"),
        (Claim("Ana García López"), "no sheet"),
        (Claim("Ana"), "no sheet"),
        (Claim("homework 3"), "no sheet"),
        (Claim("sheet 1"), "no sheet"),
        (Claim("Stranger", "3"), "no sheet"),
        (Claim("chenmei", "600"), "no sheet"),
        (Claim("chenmei", "512"), "could be"),
        (Claim("Ana García 20272"), "could be"),
        (Claim("Stranger", text="# maze 100000001"), "no sheet"),
        (Claim("Ana García", text="# maze 100000002"), "is for maze 100000002"),
    ],
)
def test_a_doubt_is_named(claim, why):
    (found,) = match_sheets(SHEETS, [claim])
    assert found.startswith(claim.name) and why in found


def test_two_submissions_cannot_share_a_sheet():
    found = match_sheets(SHEETS, [Claim("Ana García", "1"), Claim("Ana Garcia", "2")])
    assert all("more than one" in each for each in found)


def test_a_sheet_with_no_name_is_found_by_its_number_or_its_maze():
    sheets = numbered([NOBODY] * 3, [700, 800, 900])
    claims = [Claim("sheet-03"), Claim("Ana", text="# maze 700\r\npush 1 1"), Claim("2")]
    assert match_sheets(sheets, claims) == [sheets[2], sheets[0], sheets[1]]
