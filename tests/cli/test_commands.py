import csv
import json
import os
import subprocess
import sys

import pytest

from game.cli.dispatch import COMMANDS
from tests.support import CASES, ROOT

EXAMPLE = ROOT / "examples" / "solver.py"


def table(path):
    return list(csv.DictReader(path.read_text().splitlines(), delimiter="\t"))


def process(*words, code="", **options):
    script = f"import sys; from game.cli import main; {code or 'sys.exit(main())'}"
    return subprocess.run(
        [sys.executable, "-c", script, *map(str, words)], cwd=ROOT, capture_output=True, text=True, **options
    )


@pytest.mark.parametrize(
    "trace", sorted({*CASES.glob("traces/*")} - {*CASES.glob("traces/*.txt")}), ids=lambda path: path.name
)
def test_traces_are_the_known_ones(clew, trace):
    result = clew("trace", trace.with_suffix(".txt"), "--solver", trace.suffix[1:])
    assert (result.out, result.code) == (trace.read_text(), trace.stem == "sealed-room")


@pytest.mark.parametrize("row", table(CASES / "rules/expected.tsv"), ids=lambda row: row["file"])
def test_rules_give_the_known_answers(clew, row):
    asks = {"bfs": "fewest_moves", "dijkstra": "lowest_cost", "astar": "lowest_cost", "dfs": "dfs_moves"}
    for solver, column in asks.items():
        result = clew("solve", CASES / "rules" / row["file"], "--solver", solver, "--json")
        answer = json.loads(result.out)
        if row[column] == "no-route":
            assert (result.code, answer["status"], answer["path"], answer["cost"]) == (1, "no-route", None, None)
        else:
            assert answer["cost" if "cost" in column else "moves"] == pytest.approx(float(row[column]), abs=1e-5)


def test_solve_prints_json_a_picture_or_a_summary(clew):
    assert json.loads(clew("solve", "-", "--json", stdin=b"SE").out) == {
        "status": "solved", "solver": "dfs", "format": "clew", "path": [[0, 0], [0, 1]],
        "moves": 1, "cost": 1, "pushes": 2, "pops": 0,
    }  # fmt: skip
    summary = "solved in 2 moves, cost 2 (dfs: 3 pushes, 0 pops)\n"
    assert clew("solve", "-", stdin=b"S.E.").out == f"S*E.\n\n(0, 0) (0, 1) (0, 2)\n{summary}"
    assert clew("solve", "-", "--summary", stdin=b"S.E.").out == summary
    assert "path" not in json.loads(clew("solve", "-", "--summary", "--json", stdin=b"S.E.").out)


@pytest.mark.parametrize("command", ["solve", "trace"])
def test_a_limit_gives_up_with_3(clew, command):
    result = clew(command, "dead-end", "--max-steps", 5)
    assert result.code == 3 and "5 steps" in result.err


def test_all_exits_come_in_the_order_found(clew):
    for solver, exits in (("dfs", [[1, 1], [5, 5]]), ("textbook", [[1, 1], [5, 5]]), ("bfs", [[1, 1], [5, 5]])):
        answer = json.loads(
            clew("solve", CASES / "traces/two-exits.txt", "--all-exits", "--json", "--solver", solver).out
        )
        assert [each["exit"] for each in answer["exits"]] == exits == [each["path"][-1] for each in answer["exits"]]
        assert answer["path"] == answer["exits"][0]["path"]


def test_an_open_5x5_board_has_8512_paths(clew):
    board = b"S....\n.....\n.....\n.....\n....E"
    for limit, count, complete in ((8512, 8512, True), (8511, 8511, False), (None, 1000, False)):
        answer = json.loads(
            clew("solve", "-", "--all-paths", "--json", *["--limit", limit] * bool(limit), stdin=board).out
        )
        assert (len(set(map(str, answer["paths"]))), answer["complete"]) == (count, complete)


@pytest.mark.parametrize("name", COMMANDS)
def test_help_shows_examples(clew, name):
    result = clew(name, "--help")
    assert result.code == 0 and "examples:\n  " in result.out and name in clew("--help").out


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["solve", "nowhere/maze.txt"], "no such file"),
        (["check", "nowhere/pack"], "no such file"),
        (["solve", "dead-ned"], "did you mean dead-end?"),
        (["solve", CASES], "folder"),
        (["solve", sys.executable], "binary"),
        (["solve", "dead-end", "--order", "UDL"], "not an order"),
        (["solve", "dead-end", "--solver", "quick"], "no solver"),
        (["solve", "dead-end", "--solver", "gone.py"], "no such solver file"),
        (["solve", "dead-end", "--start", "0,0"], "wall"),
        (["solve", "dead-end", "--exit", "50,1"], "outside"),
        (["solve", "dead-end", "--legend", "roof=1"], "not one of"),
        (["generate", "--size", "2x9"], "at least 5x5"),
        (["generate", "--loops", "nan"], "from 0 to 1"),
        (["generate", "--size", "5x5", "--keys", "4"], "no room"),
        (["race", "dead-end", "--solvers", "dfs,dfs,dfs,dfs,dfs"], "two to 4"),
        (["race", "nowhere/maze.txt", "--program", "maze.c"], "unrecognized arguments: --program"),
        (["race", "dead-end", "--expect", "queue"], "a run of your own"),
        (["trace", "dead-end", "--expect", "queue"], "a run of your own"),
        (["trace", "dead-end", "--solver", EXAMPLE, "--all-paths"], "built-in solvers only"),
        (["solve", "dead-end", "--solver", EXAMPLE, "--run", "exit"], "only one of"),
        (["watch", "nowhere/maze.txt", "--trace", EXAMPLE, "--run", "exit"], "only one of"),
        (["grade", EXAMPLE, "--sheets", ""], "no sheets are saved"),
        (["export", "dead-end", "-o", "run.bmp"], ".gif"),
        (["play", CASES / "bad/typo.txt"], "3:6"),
    ],
)
def test_bad_input_is_a_message_and_2(clew, words, message):
    result = clew(*words)
    assert (result.code, result.out) == (2, "") and message in result.err


@pytest.mark.parametrize(
    ("words", "name"),
    [
        (["generate"], "a.txt"),
        (["convert", "dead-end"], "a.txt"),
        (["export", "dead-end"], "a.svg"),
        (["worksheet", "dead-end"], "a.pdf"),
        (["grade", ROOT / "examples/solver.py", "--levels", "dead-end", "--unconfined"], "a.csv"),
    ],
)
def test_output_replaces_a_file_only_by_force(clew, tmp_path, words, name):
    path = tmp_path / name
    path.write_text("mine")
    assert clew(*words, "-o", path).code == 2 and path.read_text() == "mine"
    assert clew(*words, "-o", path, "--force").code == 0 and path.read_bytes() != b"mine"


def test_a_files_text_cannot_command_the_terminal(clew, tmp_path):
    path = tmp_path / "maze.txt"
    path.write_text("Title \x1b[2J here\nS.\x1b[31m.E\n")
    for result in (clew("solve", path), clew("check", path)):
        assert "\x1b" not in result.out + result.err and result.code


def test_check_reports_every_problem(clew, tmp_path):
    files = {
        "a.txt": "S.E",
        "b.txt": "; moves: 5\nS.x.E\n..T.\n.y...",
        "c.txt": "\nS#E",
        "d.txt": "; expect: no-route\nS#E",
    }
    for name, text in (files | {"e.txt": "; expect: no-route\nS.E", "README.md": "Notes"}).items():
        (tmp_path / name).write_text(text)
    result = clew("check", tmp_path, "--json")
    reports = json.loads(result.out)
    assert result.code == 1 and [(each["ok"], each["par"]) for each in reports] == [
        (True, 2),
        (False, None),
        (False, None),
        (True, None),
        (False, 2),
    ]
    assert {(each["line"], each["column"]) for each in reports[1]["problems"]} == {
        (1, None),
        (2, 3),
        (3, 5),
        (3, 3),
        (4, 2),
    }
    assert reports[2]["problems"] == [
        {"line": 2, "column": 2, "message": "no route: removing 1 wall would reach an exit"}
    ]
    assert clew("check", ROOT / "levels").code == 0


@pytest.mark.parametrize("command", ["solve", "trace", "check", "convert"])
def test_text_commands_import_nothing_heavy(command):
    result = process(
        command, "dead-end", code="main(); sys.exit(bool({'pygame', 'rich', 'PIL', 'fpdf'} & set(sys.modules)))"
    )
    assert result.returncode == 0 and result.stdout


def test_a_missing_package_gets_its_install_command():
    result = process("dead-end", code="sys.modules['pygame'] = None; sys.exit(main())")
    assert result.returncode == 2 and result.stderr.count("\n") == 1 and "pip install pygame-ce" in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_it_suggests_solve():
    bare = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("SDL_", "XDG_")) and "DISPLAY" not in name
    }
    result = process("dead-end", env=bare, timeout=60)
    assert result.returncode == 2 and "clew solve" in result.stderr


def test_no_audio_device_is_no_error():
    code = "from game.view.sounds import play_sound; play_sound('win'); import pygame; print(pygame.mixer.get_init())"
    result = process(code=code, env=os.environ | {"SDL_AUDIODRIVER": "none-such"})
    assert (result.returncode, result.stdout, result.stderr) == (0, "None\n", "")


def test_a_closed_pipe_is_quiet(tmp_path):
    room = tmp_path / "room.txt"
    room.write_text("S.......#E\n" + "........##\n" * 7)
    command = [sys.executable, ROOT / "main.py", "trace", room, "--solver", "textbook"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        assert child.stdout.readline().strip() == b"push 0 0"
        child.stdout.close()
        assert child.stderr.read() == b""


def test_export_holds_a_program_to_the_solver_only_if_one_is_named(clew, tmp_path):
    (script := tmp_path / "mine.py").write_text("print('push 0 0\\npush 0 1\\npush 1 1')")
    words = ["export", "-", "--run", f'"{sys.executable}" "{script}"', "-o", tmp_path / "a.svg", "--force"]
    assert clew(*words, stdin=b"S.\n.E").err == ""
    assert "expected push (1, 0)" in clew(*words, "--solver", "dfs", stdin=b"S.\n.E").err


def test_garbage_is_collected_again_after_the_imports_even_if_one_fails():
    code = "import gc; sys.modules['fpdf'] = None; print(main(), gc.isenabled(), gc.get_freeze_count())"
    assert process("worksheet", "--help", code=code).stdout.split() == ["2", "True", "0"]
