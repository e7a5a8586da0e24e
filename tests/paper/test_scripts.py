import subprocess

import pytest
import uharfbuzz as hb

from game.text.fonts.faces import Face
from game.text.fonts.shaping import GlyphRun, shaped
from tests.paper.test_book import rendered
from tests.support import need_fonts
from tests.worksheets.test_worksheet import pages

TITLES = ["迷宫求解：栈顶 dfs", "迷路を解く", "미로 찾기", "متاهة صغيرة", "भूलभुलैया की शक्ति", "เขาวงกตที่น้ำ ผู้ใหญ่"]


@pytest.mark.parametrize("command", ["export", "worksheet"])
def test_titles_are_text_that_can_be_searched(clew, tmp_path, command):
    need_fonts("".join(TITLES))
    (pack := tmp_path / "pack").mkdir()
    for number, title in enumerate(TITLES):
        (pack / f"{number}.txt").write_text(f"; title: {title}\nS.E\n", "utf-8")
    assert clew(command, pack, "-o", tmp_path / "a.pdf").code == 0
    text = "".join(pages(tmp_path / "a.pdf"))
    assert [title for title in TITLES if title not in text] == []
    fonts = subprocess.run(["pdffonts", tmp_path / "a.pdf"], capture_output=True, text=True).stdout
    assert "CJK" not in fonts.replace("CJKSC", "")
    assert fonts.count("+Inter") == 1 and (tmp_path / "a.pdf").stat().st_size < 100_000


def test_a_mixed_line_is_where_a_plain_one_is_and_as_wide_as_measured(tmp_path):
    need_fonts("栈")
    widths = []

    def ink(text):
        def draw(sheet):
            sheet.put(text, 10, 30, 40)
            widths.append(sheet.width_of(text, 40))

        return rendered(tmp_path, draw).point(lambda grey: 255 * (grey < 128))

    plain, mixed = ink("H").getbbox(), ink("H栈顶H")
    assert mixed.crop((0, 0, plain[2] + 3, 700)).getbbox() == plain
    assert mixed.getbbox()[2] / 10 == pytest.approx(10 + widths[1], abs=1.5)


@pytest.mark.parametrize("text", [*TITLES, "น้ำ", "ড়ো"])
def test_an_embedded_font_shapes_as_the_whole_one_does(text):
    need_fonts(text)
    for run in shaped(text):
        small = Face(hb.Face(run.face.subset(run.text)), 400)
        again = list(GlyphRun(run.text, 0, small, run.is_reversed, run.language).glyphs())
        assert all(glyph for glyph, _x, _y in again)
        assert [place for _glyph, *place in again] == [place for _glyph, *place in run.glyphs()]


def test_a_character_that_no_font_has_is_a_box(clew, tmp_path, font_folder):
    clew("export", "-", "-o", tmp_path / "a.pdf", stdin="; title: a迷宫b\nS.E".encode())
    assert "a□□b" in pages(tmp_path / "a.pdf")[0]
