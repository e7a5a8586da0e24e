import re
import shutil
import subprocess

import pytest

from tests.support import CASES


def pages(path):
    if not shutil.which("pdftotext"):
        pytest.skip("no pdftotext")
    return subprocess.run(["pdftotext", "-layout", path, "-"], capture_output=True, text=True).stdout.split("\f")[:-1]


def test_the_key_holds_the_trace_and_the_sheet_does_not(clew, tmp_path):
    assert clew("worksheet", CASES / "traces/revisits.txt", "-o", tmp_path / "a.pdf").code == 0
    sheet, key = pages(tmp_path / "a.pdf")
    step = r"(\d+) +(push|pop) +(\d+), (\d+)"
    printed = [" ".join(words[1:]) for words in sorted(re.findall(step, key), key=lambda words: int(words[0]))]
    assert printed == (CASES / "traces/revisits.dfs").read_text().splitlines()
    assert not re.search(step, sheet) and "up, down, left, right" in " ".join(sheet.split())


def test_each_student_gets_another_maze_and_a_seed_repeats_them(clew, tmp_path):
    for name in ("a.pdf", "b.pdf"):
        assert clew("worksheet", "--students", 6, "--seed", 1, "-o", tmp_path / name).code == 0
    text = pages(tmp_path / "a.pdf")
    keys = [
        page.partition("\n")[2] for page in text if page.lstrip().startswith("Answer key") and "continued" not in page
    ]
    assert len(set(keys)) == 6 and text == pages(tmp_path / "b.pdf")


def test_what_will_not_fit_on_paper_is_refused(clew, tmp_path):
    assert "too many" in clew("worksheet", "labyrinth", "-o", tmp_path / "a.pdf").err
    assert "different mazes" in clew("worksheet", "--students", 30, "--size", "5x5", "-o", tmp_path / "a.pdf").err


def test_the_stack_and_di_columns_follow_the_trace(clew, tmp_path):
    flags = "--stack", "--di", "--answers", tmp_path / "key.pdf", "-o", tmp_path / "a.pdf"
    assert clew("worksheet", CASES / "traces/revisits.txt", *flags).code == 0
    sheet, key = ("".join(pages(tmp_path / name)) for name in ("a.pdf", "key.pdf"))
    assert "Answer key" not in sheet and "Sheet 1" not in key and "0=up, 1=down" in " ".join(sheet.split())
    stack, expected = [], []
    for line in (CASES / "traces/revisits.dfs").read_text().splitlines():
        verb, row, col = line.split()
        cell = int(row), int(col)
        stack = [*stack, cell] if verb == "push" else stack[:-1]
        below = stack[:-1] if verb == "push" else stack
        di = (
            [(-1, 0), (1, 0), (0, -1), (0, 1)].index((cell[0] - below[-1][0], cell[1] - below[-1][1])) if below else "–"
        )
        expected.append((str(di), " ".join(f"({r},{c})" for r, c in stack)))
    assert re.findall(r"(?:push|pop) +\d+, \d+ +(\S) +(.*)", key) == expected


def test_bad_flags_write_nothing(clew, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "r.csv").write_text("Name\nAna\n")
    for flags in ("--di --solver bfs --save m", "--answers a.pdf", "--answers r.csv --force", "--save r.csv", "loop"):
        assert clew("worksheet", "--roster", "r.csv", *flags.split(), "-o", "a.pdf").code == 2
    assert [path.name for path in tmp_path.iterdir()] == ["r.csv"]


def test_spare_rows_get_no_page_of_their_own(clew, tmp_path):
    flags = "--seed", 247415556, "--stack", "--di", "--save", tmp_path / "m", "--answers", tmp_path / "key.pdf"
    assert clew("worksheet", *flags, "-o", tmp_path / "a.pdf").code == 0
    sheet = pages(tmp_path / "a.pdf")
    assert len(sheet) == 2 and "54" in sheet[1].split()  # the run has 53 steps


@pytest.mark.parametrize(
    ("levels", "told"),
    [
        (["dead-end"], "1 sheet on page 1, answers on page 2"),
        (["dead-end", "loop"], "2 sheets on pages 1-2, answers on pages 3-4"),
    ],
)
def test_it_says_which_pages_to_print(clew, tmp_path, levels, told):
    assert clew("worksheet", *levels, "-o", tmp_path / "a.pdf").err.endswith(f"a.pdf: {told}\n")


@pytest.mark.parametrize("flag", ["--corners cut", "--start 1,3", "--exit 1,3", "--legend wall=0", "--maze 2"])
def test_a_flag_that_generated_mazes_would_not_obey_is_refused(clew, tmp_path, flag):
    result = clew("worksheet", "--moves", 8, "--seed", 1, *flag.split(), "-o", tmp_path / "a.pdf")
    assert result.code == 2 and flag.split()[0] in result.err and not (tmp_path / "a.pdf").exists()
