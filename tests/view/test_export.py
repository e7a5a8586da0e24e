import json
import wave
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree

import pygame
import pytest
from PIL import Image, ImageChops, ImageSequence, ImageStat

from game.base.paths import ASSETS
from game.play.settings import SETTINGS
from game.view.sounds import wave_file
from game.view.theme import load_theme


def durations(path):
    with Image.open(path) as gif:
        return [frame.info["duration"] for frame in ImageSequence.Iterator(gif)]


def test_a_gif_has_a_frame_a_step_and_ends_on_the_last_picture(clew, tmp_path):
    for name in ("run.gif", "end.png"):
        assert clew("export", "dead-end", "-o", tmp_path / name).code == 0
    assert len(durations(tmp_path / "run.gif")) == 36
    with Image.open(tmp_path / "run.gif") as gif, Image.open(tmp_path / "end.png") as png:
        gif.seek(35)
        assert max(ImageStat.Stat(ImageChops.difference(gif.convert("RGB"), png.convert("RGB"))).mean) < 4


def test_a_long_run_is_sampled_to_its_duration(clew, tmp_path):
    assert (
        clew("export", "labyrinth", "--solver", "bfs", "--duration", 1, "--no-panel", "-o", tmp_path / "run.gif").code
        == 0
    )
    *frames, _ = durations(tmp_path / "run.gif")
    assert min(frames) >= 20 and 900 <= sum(frames) <= 1000


def test_any_step_is_drawn_and_no_other(clew, tmp_path):
    for step in (0, 1, 36):
        assert clew("export", "dead-end", "--step", step, "--size", "400x300", "-o", tmp_path / f"{step}.png").code == 0
    assert len({path.read_bytes() for path in tmp_path.glob("*.png")}) == 3
    assert "ends at step 36" in clew("export", "dead-end", "--step", 37, "-o", tmp_path / "late.png").err


def test_an_svg_is_shapes_and_a_title_stays_text(clew, tmp_path):
    level = b'; title: <script>&"\x01</script>\nS.a\n#AE'
    assert clew("export", "-", "-o", tmp_path / "run.svg", stdin=level).code == 0
    elements = list(ElementTree.parse(tmp_path / "run.svg").iter())
    tags = {element.tag.rpartition("}")[2] for element in elements}
    assert "use" in tags and not tags & {"script", "image"}
    assert any((element.text or "").startswith('<script>&"') for element in elements)


def luminance(colour):
    red, green, blue = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in pygame.Color(colour).normalized[:3]
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("name", list(SETTINGS["theme"].choices))
def test_text_has_the_contrast_that_wcag_asks(name):
    theme = load_theme(name)
    pairs = [
        (ink, ground) for ink in (theme.text, theme.dim) for ground in (theme.background, theme.panel, theme.raised)
    ]
    for pair in [*pairs, (theme.on_accent, theme.accent), (theme.bad, theme.panel), (theme.good, theme.panel)]:
        dark, light = sorted(map(luminance, pair))
        assert (light + 0.05) / (dark + 0.05) >= 4.5, pair


def test_sounds_are_short_and_not_silent():
    for name in json.loads(Path(ASSETS, "sounds.json").read_text())["sounds"]:
        with wave.open(BytesIO(wave_file(name))) as sound:
            assert sound.getnframes() < sound.getframerate() and any(sound.readframes(200))
