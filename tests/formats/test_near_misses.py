import pytest

import clew as library
from game.base.paths import LEVELS
from game.formats.level_files import level_files
from game.formats.near_misses import near_misses
from game.formats.reader import read_file, read_text


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("thred: tight", "thread: tight"),
        ("Thraed: Tigth", "thread: tight"),
        ("thread tight", "thread: tight"),
        ("thred = solid", "thread: solid"),
        ("thread：tight", "thread: tight"),
        ("scenery: ruin", "scenery: ruins"),
        ("scenary: cave", "scenery: cave"),
        ("move: 8", "moves: 8"),
        ("moves = 8", "moves: 8"),
        ("corner: cut", "corners: cut"),
        ("fgo: 3", "fog: 3"),
        ("titel: My Maze", "title: My Maze"),
        ("format: clwe", "format: clew"),
    ],
)
@pytest.mark.parametrize("top", ["", "\n"], ids=["tidy", "loose"])
def test_check_points_out_a_near_miss_and_the_level_still_opens(clew, typed, meant, top):
    level = f"{top}; a remark\n; {typed}\n#S.E#\n".encode()
    result = clew("check", "-", stdin=level)
    assert result.code == 1 and f":{2 + len(top)}: this line changes nothing; did you mean '; {meant}'?" in result.out
    assert clew("solve", "-", stdin=level).code == 0


@pytest.mark.parametrize(
    "comment",
    [
        "Thread: TIGHT",
        "thread: red",
        "scenery: desert",
        "tiles: ice and arrows",
        "move: left first",
        "title of the next level",
        "fig: see the book",
        "hint: Go left\n; hints: more below",
        "title: Été İ",
    ],
)
def test_settings_and_remarks_are_left_alone(clew, comment):
    assert clew("check", "-", stdin=f"; {comment}\n#S.E#\n".encode()).code == 0


@pytest.mark.parametrize("top", ["", "\n"], ids=["tidy", "loose"])
def test_a_reading_lists_the_ignored_rules_and_is_still_a_plain_level(top):
    reading = read_text(f"{top}; titel: Mine\n; scenery: ruin\n; thred: solid\n; moves = 8\n#S.E#\n", "a.txt")
    assert [fault.heading("a.txt") for fault in reading.ignored_rules()] == [
        f"a.txt:{3 + len(top)}: this line changes nothing; did you mean '; thread: solid'?",
        f"a.txt:{4 + len(top)}: this line changes nothing; did you mean '; moves: 8'?",
    ]
    assert not reading.note


@pytest.mark.parametrize("command", ["solve", "trace", "convert", "check"])
def test_a_command_says_once_that_a_rule_was_ignored(clew, command):
    result = clew(command, "-", stdin=b"; thred: solid\n#S.E#\n")
    assert (result.out if command == "check" else result.err).count(":1: this line changes nothing") == 1
    assert (result.out + result.err).count("changes nothing") == 1


def test_the_library_warns_that_a_rule_was_ignored(caplog):
    assert library.parse("; moves = 8\n#S.E#\n").moves == 4
    [record] = caplog.records
    assert record.levelname == "WARNING" and "did you mean '; moves: 8'?" in record.message


def test_no_bundled_level_has_one():
    assert [path for path in level_files(LEVELS) if list(near_misses(read_file(path).level))] == []
