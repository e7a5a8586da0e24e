def test_the_table_of_check_lines_up_under_wide_names(clew, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = ["迷宫迷宫.txt", "abcdefgh.txt", "a.txt"]
    for name in names:
        (tmp_path / name).write_text("S.E\n")
    rows = [line.replace("迷宫", "four") for line in clew("check", *names).out.splitlines() if "1x3" in line]
    assert len(rows) == 3 and {row.index("1x3") for row in rows} == {len("abcdefgh.txt   ")}
