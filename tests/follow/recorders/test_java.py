import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from game.follow.project import Project
from game.follow.recorders.java.build import build
from game.judge.verdict import Mistake
from game.students.process.launch import Launch

pytestmark = pytest.mark.skipif(not shutil.which("javac"), reason="needs a JDK")

MAIN = """package app;
import java.util.*;
import parts.Pile;

public class Main {
    enum Tile { OPEN, WALL }
    record Spot(int row, int col) {}
    static class Cell { boolean wall, seen; void visit() { seen = true; } }
    static final int ONE = 1;
    static String[] maze = {"S.#", "..E"};
    static int count;
    static List<Spot> open = new ArrayList<>();
    static Queue<Spot> heap = new PriorityQueue<>((a, b) -> cost(a) - cost(b));

    static int cost(Spot spot) { return Math.abs(spot.row()) + spot.col(); }
    static int next() { return count++; }
    static char letter() { return 65; }
    static boolean down(int depth, Spot spot) { return depth == 0 || down(depth - 1, spot); }

    public static void main(String[] args) throws Exception {
        int row, col = new Scanner(System.in).nextInt(), later;
        row = 1;
        if (maze[row].charAt(col) == 'E') System.out.println("año " + args[0]);
        int[][] big = new int[1000][1000];
        for (int i = 0; i < 1000; i++) for (int j = 0; j < 1000; j++) big[i][j] = -1;
        big[next()][next()] += 8;
        Cell[][] cells = {{new Cell(), new Cell()}, {new Cell(), new Cell()}};
        Cell cell = cells[1][0];
        cell.visit();
        Spot[][] parent = new Spot[1][2];
        if (parent[0][1] == null) parent[0][1] = new Spot(0, 0);
        List<Cell> trail = new ArrayList<>() {{ add(cell); }};
        Tile[][] tiles = {{Tile.OPEN, Tile.WALL}};
        Deque<int[]> stack = new ArrayDeque<>();
        stack.push(new int[] {1, 2, 0});
        stack.peek()[2]++;
        stack.pop();
        Set<String> seen = new HashSet<>();
        seen.add(row + "," + col);
        seen.remove("1,2");
        Map<Spot, Integer> far = new HashMap<>();
        far.put(new Spot(3, 4), 1000);
        for (int i = 3; i > 0; i--) heap.add(new Spot(i, 0));
        heap.poll();
        for (int i : new int[] {2, 4, 1, 3, 0}) open.add(new Spot(i, 0));
        open.sort((a, b) -> cost(a) - cost(b));
        Pile<java.awt.Point> pile = new Pile<>();
        pile.push(new java.awt.Point(5, 6));
        pile.push(new java.awt.Point(7, 8));
        pile.pop();
        down(2, new Spot(8, 9));
        outer: while (true) { do { later = 2; if (later > 1) break outer; } while (later < 0); }
        switch (row) { case ONE: int inner = 3; break; default: inner = 4; }
        int size = switch (col) { case 2 -> 7; default -> { yield 8; } };
        while ((later = next()) < 3) continue;
        List.of(1).forEach(each -> { System.out.println(each + size); });
        Integer one = 1000, other = 1000;
        System.out.println((one == other) + " " + (one == 1000) + letter() + later + far.containsKey(new Spot(3, 4)));
        Thread.sleep(60_000 * Integer.parseInt(args[1]));
        try { big[row - 2][col] = 1; } catch (RuntimeException outside) { System.out.println(big[0][1]); }
        pile.pop();
        pile.pop();
    }
}
"""
PILE = """package parts;
public class Pile<T> {
    private class Link { T item; Link next; }
    private Link top;
    public void push(T item) { Link link = new Link(); link.item = item; link.next = top; top = link; }
    public void pop() {
        top = top.next;
    }
}
"""


def recorded(folder, sources, *arguments, typed="", most_events=100_000):
    for name, text in sources.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    (folder / "work").mkdir()
    project = Project(folder, folder / "work", tuple(map(Path, sources)), arguments)
    job = build(project, Launch([], 30, 60, {**os.environ, "CLEW_MOST_EVENTS": str(most_events)}, str(folder)))
    try:
        while True:
            next(job)
    except StopIteration as done:
        launch = done.value
    run = subprocess.run(
        launch.command, input=typed, env=launch.environment, cwd=folder, capture_output=True, encoding="utf-8",
        timeout=50, check=False,
    )  # fmt: skip
    return [event for line in run.stdout.split("\n") if line for event in json.loads(line[1:])], run.stderr


@pytest.fixture(scope="module")
def tour(tmp_path_factory):
    sources = {"app/Main (1).java": MAIN, "parts/Pile.java": PILE}
    return recorded(tmp_path_factory.mktemp("java"), sources, "x", "1", typed="2\n")


def history(events, name):
    rows, states = [], []
    for event in events:
        if event[0] == "rows" and event[2] == name:
            rows[event[4] : event[4] + event[5]] = event[6]
            states.append(list(rows))
    return states


def accesses(events, name):
    return [(event[0], *event[3:]) for event in events if event[0] in ("read", "write", "has") and event[2] == name]


def test_the_program_prints_what_it_would_without_hooks(tour):
    assert tour[1].splitlines() == ["año x", "8", "false trueA3true", "7"]


def test_subscripts_are_reported_once_with_their_values(tour):
    events = tour[0]
    assert accesses(events, "maze") == [("read", [1, 2], "E")]
    assert accesses(events, "big")[:3] == [("read", [0, 1], -1), ("write", [0, 1], 7), ("write", [-1, 2], None)]
    assert accesses(events, "far") == [("write", [3, 4], 1000), ("has", [3, 4], True)]
    assert accesses(events, "cells.seen") == [("write", [1, 0], 1)]
    assert ["test", ["E"], ["E"], True, "maze[row].charAt(col) == 'E'"] in events
    assert accesses(events, "parent") == [("read", [0, 1], 0), ("write", [0, 1], 1)]
    assert ["input"] in events


def test_containers_are_tables(tour):
    events = tour[0]
    assert history(events, "maze") == [[list("S.#"), list("..E")]]
    assert history(events, "parent") == [[[0, 0]], [[0, 1]]]
    assert history(events, "trail") == [[[1, 0, 0, 1]]]
    assert history(events, "tiles") == [[[0, 1]]]
    assert history(events, "cells.seen") == [[[0, 0], [0, 0]], [[0, 0], [1, 0]]]
    assert history(events, "stack") == [[[1, 2, 0]], [[1, 2, 1]], []]
    assert history(events, "pile.top") == [[[5, 6]], [[7, 8], [5, 6]], [[5, 6]], []]
    assert [event[3:] for event in events if event[0] == "set" and event[2] == "seen"] == [
        [[], [[1, 2]]],
        [[[1, 2]], []],
    ]


def test_a_heap_is_not_read_while_it_calls_the_comparator(tour):
    assert [sorted(row for row, _ in heap) for heap in history(tour[0], "heap")] == [[3], [2, 3], [1, 2, 3], [2, 3]]


def test_a_list_is_not_read_while_it_is_sorted(tour):
    assert [[row for row, _ in rows] for rows in history(tour[0], "open")[4:]] == [[2, 4, 1, 3, 0], [0, 1, 2, 3, 4]]


def test_a_large_array_that_is_cleared_does_not_flood_the_report(tour):
    assert len(tour[0]) < 1000
    last = history(tour[0], "big")[-1]
    assert (len(last), last[0][:3], len(last[0])) == (64, [-1, 7, -1], 64)


def test_calls_have_their_numbers_and_results(tour):
    calls = [event for event in tour[0] if event[0] in ("call", "return")]
    first = calls.index(["call", "down", [2, 8, 9]])
    assert calls[first + 1 : first + 6] == [
        ["call", "down", [1, 8, 9]],
        ["call", "down", [0, 8, 9]],
        *[["return", True]] * 3,
    ]


def test_an_exception_has_its_line_and_file(tour):
    kind, line, message, _cell, file = tour[0][-1]
    assert (kind, line, file) == ("error", 7, 1)
    assert message.startswith("NullPointerException")


def test_a_compile_error_is_the_students_own(tmp_path):
    source = "class A {\n  public static void main(String[] a) {\n    int[] x = {1};\n    x[0] = y;\n  }\n}\n"
    with pytest.raises(Mistake, match="cannot find symbol: variable y") as caught:
        recorded(tmp_path, {"A.java": source})
    assert caught.value.line == 4


def test_a_program_that_refuses_expression_hooks_is_recorded_by_statements_until_it_is_cut(tmp_path):
    source = """class A {
        final int one = 1;
        void run() { byte small = one; int[][] grid = {{0}}; while (true) grid[0][0] += small; }
        public static void main(String[] a) { new A().run(); }
    }"""
    events, _printed = recorded(tmp_path, {"A.java": source}, most_events=50)
    assert history(events, "grid")[:3] == [[[0]], [[1]], [[2]]]
    assert (len(events), events[-1]) == (51, ["cut"])
