import random
from xml.etree import ElementTree

import pygame
import pytest
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont, features

from game.text.fonts import faces, installed
from game.text.fonts.direction import left_to_right, levels
from game.text.fonts.faces import font_file
from game.text.fonts.shaping import shaped
from game.view.painter import fitted, wrapped
from game.view.sprites import Type, caret_x, text_sprite, text_width
from tests.support import need_fonts

SIZE = 80
KOREAN = "미로에서 길을 찾아 보세요 미로에서 길을 찾아 보세요"
CHINESE = "从入口出发，顺某一方向（向前）探索：若能走通，则继续往前走；否则“退栈”，换一个方位。"


def ink(text, style):
    sprite = text_sprite(text, style, "#ffffff")
    opacity = Image.frombytes("RGBA", sprite.size, pygame.image.tobytes(sprite, "RGBA")).getchannel("A")
    return opacity.crop(opacity.getbbox())


def looks_like(ours, text, font, **options):
    """Whether Pillow, with its own shaping and FreeType, puts ink within two pixels of ours and nowhere else."""
    theirs = Image.new("L", (20 * SIZE, 3 * SIZE))
    ImageDraw.Draw(theirs).text((SIZE, SIZE // 2), text, 255, font, **options)
    both = [each.crop((0, 0, 20 * SIZE, 2 * SIZE)) for each in (ours, theirs.crop(theirs.getbbox()))]
    return all(
        ImageChops.subtract(one, other.filter(ImageFilter.MaxFilter(5))).getextrema()[1] < 200
        for one, other in (both, both[::-1])
    )


def installed_file(name):
    found = [path for _name, path in installed._files() if path.endswith(name)]
    if not found or not features.check("raqm"):
        pytest.skip(f"needs {name}, and Pillow with Raqm")
    return found[0]


@pytest.mark.parametrize(
    ("text", "bold", "name", "index"),
    [
        ("骨直进栈", False, "NotoSansCJK-Regular.ttc", 2),  # the collection's faces are JP, KR, SC, TC and HK
        ("骨直进栈", True, "NotoSansCJK-Bold.ttc", 2),
        ("骨直の道", False, "NotoSansCJK-Regular.ttc", 0),
        ("미로찾기", False, "NotoSansCJK-Regular.ttc", 1),
        ("متاهة صغيرة", False, "NotoSansArabic-Regular.ttf", 0),
        ("शक्तिहिन्दी", False, "NotoSansDevanagari-Regular.ttf", 0),
        ("ที่น้ำผู้ใหญ่", True, "NotoSansThai-Bold.ttf", 0),
    ],
)
def test_each_script_is_drawn_as_pillow_draws_it(text, bold, name, index):
    font, ours = ImageFont.truetype(installed_file(name), SIZE, index), ink(text, Type(SIZE, bold))
    language = ("ja", "ko", "zh-cn")[index] if "CJK" in name else "en"
    assert looks_like(ours, text, font, language=language)
    assert not looks_like(ours, text[::-1], font, language=language)


def test_bold_is_the_fonts_own_weight():
    font, ours = ImageFont.truetype(font_file(), SIZE), ink("Hem", Type(SIZE, bold=True))
    assert not looks_like(ours, "Hem", font)
    font.set_variation_by_name("Bold")
    assert looks_like(ours, "Hem", font)


def test_latin_stands_on_the_same_line_beside_any_script():
    need_fonts("栈ก")

    def bottom(text, width):
        return text_sprite(text, Type(30), "#ffffff").subsurface(0, 0, width, 60).get_bounding_rect().bottom

    assert bottom("Hé 栈", 35) == bottom("Hé ก", 35) == bottom("Hé", 35) == bottom("ก", 35)
    assert abs(bottom("工", 45) - bottom("Hé", 35)) <= 2


def test_the_order_of_mixed_directions_is_that_of_fpdf():
    from fpdf.bidi import BidiParagraph

    rng = random.Random(1)
    for _ in range(1500):
        text = "".join(rng.choices("abאבمت12٣ .,-%!", k=rng.randint(1, 12))).strip()
        seen = "".join(left_to_right(list(zip(levels(text), text, strict=True))))
        assert not text or seen == BidiParagraph(text).get_reordered_string(), ascii(text)


def test_brackets_go_the_way_of_what_they_belong_to():
    assert levels("א a(b)") == [1, 1, 2, 2, 2, 2]
    assert levels("a א(ב)") == [0, 0, 1, 1, 1, 1]
    assert levels("a (א) b") == [0, 0, 0, 1, 0, 0, 0]


def test_the_caret_moves_left_in_arabic():
    need_fonts("متاهة")
    places = [caret_x("متاهة", count, Type(20)) for count in range(6)]
    assert places == sorted(set(places), reverse=True) and places[-1] == 0


@pytest.mark.parametrize("width", range(90, 330, 15))
def test_chinese_fills_its_lines_and_keeps_punctuation_with_its_words(width):
    need_fonts(CHINESE)
    lines = wrapped(CHINESE, Type(15), width, 20)
    assert "".join(lines) == CHINESE
    assert not any(line[0] in "，。）：；”" or line[-1] in "（“" for line in lines)
    assert all(width - 50 < text_width(line, Type(15)) <= width for line in lines[:-1])


def test_words_and_marks_stay_whole():
    need_fonts("栈미ก")
    for width in range(110, 200, 7):
        assert any("stack" in line for line in wrapped("把当前位置放入stack的顶端", Type(15), width, 9))
        assert " ".join(wrapped(KOREAN, Type(15), width + 40, 9)) == KOREAN
        assert all(line[0] in "ทน" for line in wrapped("ที่นี่" * 20, Type(15), width, 20))
        assert fitted("ที่นี่" * 20, Type(15), width).endswith("ี่…")


def test_english_never_looks_at_the_systems_fonts(clew, tmp_path, font_folder, monkeypatch):
    monkeypatch.setattr(installed, "font_folders", pytest.fail)
    for name in ("a.png", "a.pdf"):
        assert clew("export", "dead-end", "-o", tmp_path / name).code == 0


@pytest.mark.parametrize("name", ["a.png", "a.gif", "a.pdf"])
def test_with_no_font_it_says_once_which_to_install(clew, tmp_path, font_folder, name):
    (font_folder / "msyh.ttc").write_bytes(b"ttcf not a font")
    (font_folder / "empty.ttf").touch()
    result = clew("export", "-", "-o", tmp_path / name, stdin="; title: 迷宫 ที่\nS.E".encode())
    assert result.code == 0 and result.err.count("Install") == 2
    assert "fonts-noto-cjk" in result.err and "Noto Sans Thai" in result.err


def test_the_advice_can_be_read_without_the_font(font_folder, capsys, monkeypatch):
    monkeypatch.setattr(faces, "_", lambda *_words, **_fields: "请安装字体")
    shaped("栈")
    assert "Install Noto Sans CJK" in capsys.readouterr().err


def test_a_font_of_any_name_is_found(request):
    need_fonts("栈")
    small = faces.face_for("栈", False, False, "zh").subset("栈")
    (request.getfixturevalue("font_folder") / "我的字体.OTF").write_bytes(small)
    assert [run.face.is_own for run in shaped("栈顶")] == [False, True]


def test_an_svg_tells_its_viewer_the_language_and_direction(clew, tmp_path):
    def title(text):
        clew("export", "-", "-o", tmp_path / "a.svg", "--force", stdin=f"; title: {text}\nS.E".encode())
        return next(each for each in ElementTree.parse(tmp_path / "a.svg").iter() if text in (each.text or ""))

    assert title("迷宫").get("{http://www.w3.org/XML/1998/namespace}lang") == "zh-CN"
    assert title("متاهة").text.startswith("\N{RIGHT-TO-LEFT ISOLATE}")


def test_the_font_for_rare_latin_letters_is_plain_noto_sans(font_folder, capsys):
    shaped("Ɱ")
    assert "Install Noto Sans, then" in capsys.readouterr().err
