def test_the_watch_screen_exports_the_page_that_the_command_does(launch, clew, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game = launch("watch", "dead-end")
    game.press("x right right right return return")
    game.until(lambda: not game.panel)
    assert clew("export", "dead-end", "-o", "run.html").code == 0
    assert (tmp_path / "a-dead-end-dfs.html").read_bytes() == (tmp_path / "run.html").read_bytes()
