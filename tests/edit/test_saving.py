from game.edit.saving import free_path


def test_an_offered_name_suits_every_system_and_shows_in_a_pack(tmp_path):
    (tmp_path / "Maze.txt").touch()
    names = [free_path(tmp_path, title).name for title in ("maze", "Con", "License plate")]
    assert names == ["maze-2.txt", "_con.txt", "level-license-plate.txt"]
