from pathlib import Path

import pytest

import clew as library
from tests.cli.test_web_game import contents, names


def test_a_pack_gives_the_file_that_the_command_writes(clew, hand_in):
    for name in ("1-b.txt", "2-a.txt"):
        hand_in(f"caves/{name}", "S.E\n")
    assert clew("export", "caves", "--play", "--theme", "light", "-o", "command.html").code == 0
    assert library.export_game(Path("caves"), "game.html", theme="light") == 2
    assert Path("game.html").read_bytes() == Path("command.html").read_bytes()


def test_levels_and_files_mix_and_a_broken_one_is_logged(hand_in, caplog):
    hand_in("broken.txt", "")
    levels = [library.generate("prim", (5, 5), seed=7), "broken.txt", library.parse("S.E"), library.parse("E.S")]
    assert library.export_game(iter(levels), "game.html", title="Mine") == 3
    assert (contents()["title"], names()) == ("Mine", ["prim-7", "level", "level-2"])
    assert "left out: broken.txt" in caplog.text


def test_a_file_is_replaced_only_with_force(hand_in):
    hand_in("game.html", "mine")
    with pytest.raises(library.ClewError, match="already exists"):
        library.export_game(library.parse("S.E"), "game.html")
    assert Path("game.html").read_text() == "mine"
    assert library.export_game(library.parse("S.E"), "game.html", force=True) == 1


@pytest.mark.parametrize(
    ("levels", "path", "theme", "error", "cause"),
    [
        ("dead-end", "game.txt", "dark", library.ClewError, "must end in .html"),
        ("dead-end", "game.html", "pink", library.ClewError, "there are dark, light"),
        ("dead-edn", "game.html", "dark", library.ClewError, "did you mean dead-end"),
        ([], "game.html", "dark", library.ClewError, "no level"),
        ([[0, 1]], "game.html", "dark", TypeError, "levels must be"),
    ],
)
def test_a_wrong_argument_is_named(hand_in, levels, path, theme, error, cause):
    with pytest.raises(error, match=cause):
        library.export_game(levels, path, theme=theme)
    assert not Path(path).exists()
