import os
import re
import shlex
import shutil

import pytest

from tests.course.answers import LOOPS, completed

LANGUAGES = [
    "python",
    pytest.param("c", marks=pytest.mark.skipif(not shutil.which("gcc"), reason="needs gcc")),
    pytest.param("java", marks=pytest.mark.skipif(not shutil.which("javac"), reason="needs a JDK")),
]


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.usefixtures("quick_java")
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_readmes_command_says_what_to_do_and_passes_once_that_is_done(clew, tmp_path, language):
    assert clew("starter", "--language", language, "new/mine").code == 0
    os.chdir(folder := tmp_path / "new" / "mine")
    command = shlex.split(re.search("^clew (solve .*)", (folder / "README.md").read_text("utf-8"), re.M)[1])
    untouched = clew(*command)
    assert untouched.code == 2 and "do steps 1 to 4 in solver." in untouched.err.lower()
    (source,) = (path for path in folder.iterdir() if path.suffix in LOOPS)
    source.write_text(completed(source))
    levels = sorted(folder.glob("levels/*"))
    assert len(levels) == 5
    for level in levels:
        assert clew("trace", level, *command[2:]).out == clew("trace", level).out
        command = [word.rpartition(" && ")[2] for word in command]  # it is compiled now
    assert (folder / "examples" / source.name).exists()


@pytest.mark.parametrize("name", ["solver.py", "README.md", "levels/3-loop.txt", "examples"])
def test_a_file_in_the_way_is_kept_and_nothing_is_written(clew, tmp_path, name):
    path = tmp_path / "my-solver" / name
    path.parent.mkdir(parents=True)
    path.write_text("mine")
    result = clew("starter")
    assert result.code == 2 and path.name in result.err and "nothing was written" in result.err
    assert contents(tmp_path) == {path: b"mine"}


def test_the_comments_are_translated_and_quotes_in_them_do_no_harm(clew, tmp_path, monkeypatch):
    monkeypatch.setattr("game.course.skeletons._", lambda text, **fields: f'栈 "{text.format(**fields)}"')
    clew("starter")
    assert '# 栈 "Step 1' in (tmp_path / "my-solver/solver.py").read_text("utf-8")
    assert '栈 "The loop is not written' in clew("solve", "loop", "--solver", "my-solver/solver.py").err


def test_the_levels_are_titled_in_the_users_language(clew, tmp_path):
    clew("starter", "--lang", "zh")
    assert "; title: 死胡同\n" in (tmp_path / "my-solver/levels/2-dead-end.txt").read_text("utf-8")


@pytest.mark.usefixtures("quick_java")
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_skeleton_and_the_example_follow_the_levels_moves_and_the_order(clew, tmp_path, language):
    clew("starter", "--language", language, "mine")
    (source,) = (path for path in (tmp_path / "mine").iterdir() if path.suffix in LOOPS)
    source.write_text(completed(source))
    shutil.move("mine/examples", "answer")
    levels = {"two": "; moves: 2", "eight": "; moves: 8", "cut": "; moves: 8\n; corners: cut"}
    for name, rules in levels.items():
        (tmp_path / name).write_text(rules + "\n....#.\n.S.#..\n..#...\n#....E\n")
    demand = ["--solver", "dfs", "--order", "DR,L,U,UR,R,D", "--strict", "--unconfined"]
    result = clew("grade", "mine", "answer", "--levels", *levels, *demand)
    assert result.code == 0 and result.out.count(",pass,") == 6, result.out
