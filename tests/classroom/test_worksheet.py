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
