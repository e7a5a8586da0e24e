from game.edit.saving import free_path
from tests.driver import Driver


def test_an_offered_name_suits_every_system_and_shows_in_a_pack(tmp_path):
    (tmp_path / "Maze.txt").touch()
    names = [free_path(tmp_path, title).name for title in ("maze", "Con", "License plate")]
    assert names == ["maze-2.txt", "_con.txt", "level-license-plate.txt"]


def test_a_newer_clews_draft_is_left_alone_and_hides_no_other(home):
    (drafts := home / "drafts").mkdir(parents=True)
    (drafts / "2.draft").write_bytes(newer := b'{"version": 2}\n\xff\0 who knows')
    (drafts / "1.draft").write_text('{"version": 1, "format": null}\nS.E\n')
    game = Driver()
    assert game.panel.form.title == "Unsaved work" and "newer Clew" in str(game.app.notice)
    game.choose("Discard it")
    assert not game.panel and {path.name: path.read_bytes() for path in drafts.iterdir()} == {"2.draft": newer}
    game.app.close()
