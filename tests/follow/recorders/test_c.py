"""The C and C++ recorder. Each expected event was worked out from the program's text."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from game.follow.project import Project
from game.follow.recorders.c.build import build
from game.judge.verdict import Mistake
from game.students.process.launch import Launch
from tests.support import ALL_TRIALS

pytestmark = pytest.mark.skipif(not (shutil.which("cc") and shutil.which("c++")), reason="needs a compiler")

OLD_C = r"""#include <stdio.h>
#include <stdlib.h>
#include <windows.h>
#include <conio.h>
#include <unistd.h>
#include "pile.h"
#define ADD(a, b) do { queue[++rear].i = (a); \
    queue[rear].j = (b); } while (0)
struct { int i, j; } queue[2];
struct Node { int r, c; struct Node *next; } *head;
int rear = -1, calls, big[1000][1000];
char *rows[] = {"ab", "cd"};
old(a, b) int a; char *b; { register int k = a; return k + b[0]; }
int next() { return calls++; }
void main() {
    Pile *pile = make_pile();
    Pos pos = {1, 2};
    int n, i, j, **grid = malloc(2 * sizeof(int *));
    int sizes[1]; scanf("%d", &sizes[0]); n = sizes[0];
    for (i = 0; i < 1000; i++) for (j = 0; j < 1000; j++) big[i][j] = -1;
    big[70][1] = 8;
    for (i = 0; i < 2; i++) grid[i] = calloc(n, sizeof(int));
    grid[1][next()] += 4;
    push(pile, pos);
    ADD(3, 4);
    head = calloc(1, sizeof *head), head->r = 5, head->next = head;
    goto on;
    int skipped = 3;
on: for (;;) if (rows[1][0] == 'c' || next() == 7) break;
    if (!n) if (i) calls = 8; else calls = 9;
    sleep(60); Sleep(60000); system("pause"); getch();
    printf("%d %d\n", old(1, "a"), calls);
    grid[1] = 0;
    i = grid[1][2];
}
"""
PILE_H = """typedef struct { int x, y; } Pos;
typedef struct Pile Pile;
Pile *make_pile(void);
void push(Pile *pile, Pos pos);
"""
PILE_C = """#include <stdlib.h>
#include "pile.h"
struct Pile { Pos *base, *top; };
Pile *make_pile(void) { Pile *p = malloc(sizeof *p); p->base = p->top = calloc(4, sizeof(Pos)); return p; }
void push(Pile *pile, Pos pos) {
    *pile->top++ = pos;
}
"""
POINTERS = """#include <stdlib.h>
int cells[2][3] = {{1, 2, 3}, {4, 5, 6}};
struct Room { int wall; } rooms[2][2];
struct Maze { int cells[2][2]; } maze;
int walk(struct Maze copy, int row) { return row < 2 ? copy.cells[row][0] + walk(copy, row + 1) : 0; }
int main() {
    int *cell = &cells[1][2], *grown = realloc(0, sizeof(int)), total;
    struct Room *room = &rooms[1][0];
    total = *cell + room->wall;
    *cell = 7;
    total += *(*(cells + 0) + 1) + walk(maze, 0);
    grown[0] = 4;
    malloc(1);
    grown = realloc(grown, 100 * sizeof(int));
    grown[1] = 5;
    grown = realloc(grown, 2 * sizeof(int));
    return 0;
}
"""
CPP = r"""#include <cstdio>
#include <list>
#include <map>
#include <queue>
#include <set>
#include <stack>
#include <string>
#include <tuple>
#include <vector>
using namespace std;
#define FOR(i, n) for (int i = 0; i < (n); i++)
#define OPEN(r, c) (maze[r][c] != '#')
struct Cell {
    int r, c;
    Cell(int r = 0, int c = 0) : r(r), c(c) {}
    bool operator<(const Cell &other) const { return r > other.r; }
    bool operator==(const Cell &other) const { return r == other.r && c == other.c; }
};
template <class T> class Pile {
    static const int MOST = 2;
    T *items;
    int top = 0;
  public:
    Pile() { items = new T[MOST]; }
    ~Pile() { delete[] items; }
    void push(const T &item);
    bool full() const { return top == MOST; }
};
template <class T> void Pile<T>::push(const T &item) { items[top++] = item; }
struct Node { int r; Node *next; };
int next[2] = {1, 2};
void link(Node **head, int r) { *head = new Node{r, *head}; }
const char *maze[] = {"S.#", "..E"};
bool is_open(int r, int c) { return maze[r][c] > '#'; }
bool later(Cell a, Cell b) { return a.r > b.r; }
vector<Cell> route(bool some) { if (!some) return {}; vector<Cell> all(3); return all; }
int main() {
    int n = 2, m = 3, total = 0;
    int table[n][m];
    table[1][2] = 4;
    vector<vector<bool>> seen(n, vector<bool>(m));
    seen[1][2] = true;
    FOR(i, n) FOR(j, m) total += OPEN(i, j);
    stack<pair<int, int>> pairs; pairs.push({1, 2}); pairs.pop();
    queue<tuple<int, int, int>> triples; triples.emplace(1, 2, 3);
    list<Cell> cells; cells.emplace_back(5, 6);
    set<pair<int, int>> marks; marks.insert({1, 0});
    map<pair<int, int>, int> cost; cost[{1, 1}] = 9;
    priority_queue<Cell> heap; heap.push({2, 2}); heap.push({1, 1}); heap.pop();
    queue<vector<Cell>> paths; paths.push({Cell(0, 0), Cell(0, 1)});
    Pile<Cell> pile; pile.push(Cell(7, 8)); total += pile.full();
    if (marks.count({1, 0}) && cost.find({3, 3}) == cost.end() && cells.front() == Cell(5, 6)) total++;
    string *lines = new string[2]; lines[1] = "ab";
    vector<vector<Cell>> grid(2, vector<Cell>(2)); grid[1][0].c = 3;
    Node *todo = 0; link(&todo, 4); todo->r = 5; link(&todo, 6);
    vector<int> trail;
    auto walk = [&](int left) { trail.push_back(left); return left == 0; };
    walk(2); is_open(0, 1); later(Cell(), Cell());
    printf("%d %d", total, int(route(false).size() + route(true).size()));
}
"""


class Recording:
    def __init__(self, folder, files, typed=b"", most_events=100_000):
        for name, text in files.items():
            (folder / name).write_text(text)
        (folder / "work").mkdir()
        project = Project(folder, folder / "work", tuple(map(Path, files)))
        building = build(project, Launch([], 10, 10, folder=str(folder)))
        try:
            while True:
                next(building)
        except StopIteration as built:
            environment = {**os.environ, "CLEW_MOST_EVENTS": str(most_events)}
            ran = subprocess.run(built.value.command, input=typed, capture_output=True, env=environment, timeout=30)
        self.printed = ran.stderr.decode().strip()
        self.events = [event for line in ran.stdout.splitlines() if line for event in json.loads(line[1:])]

    def of(self, kind):
        return [event[1:] for event in self.events if event[0] == kind]

    def named(self, kind, name):
        return [event[2:] for event in self.of(kind) if event[1] == name]

    def history(self, name):
        """The rows of the first table of that name, after each change."""
        key = next(event[0] for event in self.of("rows") if event[1] == name)
        states = [[]]
        for _key, _name, _kind, first, gone, new in (event for event in self.of("rows") if event[0] == key):
            states.append(states[-1][:first] + new + states[-1][first + gone :])
        return states[1:]


@pytest.fixture(scope="module")
def old_c(tmp_path_factory):
    return Recording(tmp_path_factory.mktemp("c"), {"maze.c": OLD_C, "pile.h": PILE_H, "pile.c": PILE_C}, b"3")


@pytest.fixture(scope="module")
def pointers(tmp_path_factory):
    return Recording(tmp_path_factory.mktemp("pointers"), {"maze.c": POINTERS})


@pytest.fixture(scope="module", params=["c++", *["clang++ -stdlib=libc++"] * ALL_TRIALS])
def cpp(request, tmp_path_factory):
    probe = [*request.param.split(), "-E", "-x", "c++", "-"]
    if not shutil.which(probe[0]) or subprocess.run(probe, input=b"#include <new>", capture_output=True).returncode:
        pytest.skip(f"needs {request.param}")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CXX", request.param)
        return Recording(tmp_path_factory.mktemp("cpp"), {"maze.cpp": CPP})


def test_c_does_what_it_did_without_waiting(old_c):
    assert old_c.printed == "98 1"


def test_c_reports_subscripts_and_comparisons(old_c):
    assert old_c.named("read", "grid")[0] == [[1, 0], 0] and [[1, 0], 4] in old_c.named("write", "grid")
    assert old_c.named("write", "queue.j") == [[[0], 4]]
    assert old_c.of("test") == [[["c"], ["c"], True, "rows[1][0] == 'c'"]]
    assert len(old_c.of("input")) == 1 and old_c.named("write", "sizes") == [[[0], 3]]


def test_c_reports_its_containers(old_c):
    assert old_c.history("queue")[-1] == [[3, 4], [0, 0]]
    assert [[0, 0, 0], [4, 0, 0]] in old_c.history("grid")
    assert old_c.history("rows") == [[["a", "b"], ["c", "d"]]]
    assert old_c.history("head") == [[[5, 0]]]
    assert old_c.history("pile") == [[[1, 2]]]


def test_calls_have_their_file_arguments_and_result(old_c):
    assert ["push", [1, 2]] in old_c.of("call") and ["old", [1]] in old_c.of("call") and [98] in old_c.of("return")
    assert {line for line, _variables, file in old_c.of("at") if file == 2} == {4, 6, 7}


def test_a_large_array_is_cleared_in_one_step_and_reported_in_part(old_c):
    assert old_c.named("write", "big") == [[[70, 1], 8]]
    last = old_c.history("big")[-1]
    assert (len(last), len(last[0]), last[70][:3]) == (128, 64, [-1, 8, -1])


def test_a_crash_gives_its_subscript_signal_and_line(old_c):
    assert old_c.events[-2][2:] == ["grid", [1, 2], None]
    assert old_c.events[-1] == ["crash", 34, "SIGSEGV", 0]


def test_c_reports_a_grid_through_pointers_and_copies(pointers):
    assert pointers.named("read", "cells") == [[[1, 2], 6], [[0, 1], 2]]
    assert pointers.named("write", "cells") == [[[1, 2], 7]]
    assert pointers.named("read", "rooms.wall") == [[[1, 0], 0]]
    assert len({base for base, name, *_rest in pointers.of("read") if name == "copy.cells"}) == 1


def test_an_array_stays_one_table_when_realloc_moves_or_shrinks_it(pointers):
    states = pointers.history("grown")
    assert (len(states[0]), len(states[-1]), states[-1][:2]) == (1, 100, [[4], [5]])


def test_a_global_may_have_a_name_that_std_has_too(cpp):
    assert cpp.history("next") == [[[1], [2]]] and not cpp.of("gap")


def test_cpp_does_what_it_did(cpp):
    assert cpp.printed == "6 3"


@pytest.mark.parametrize(
    ("name", "states"),
    [
        ("seen", [[[0, 0, 0], [0, 0, 0]], [[0, 0, 0], [0, 0, 1]]]),
        ("pairs", [[[1, 2]], []]),
        ("triples", [[[1, 2, 3]]]),
        ("cells", [[[5, 6]]]),
        ("heap", [[[2, 2]], [[1, 1], [2, 2]], [[2, 2]]]),
        ("paths", [[[0, 1]]]),
        ("pile.items", [[[0, 0], [0, 0]], [[7, 8], [0, 0]]]),
        ("trail", [[[2]]]),
        ("lines", [[[], []], [[], ["a", "b"]]]),
        ("grid.c", [[[0, 0], [0, 0]], [[0, 0], [3, 0]]]),
        ("head", [[[4]], [[5]], [[6], [5]]]),
    ],
)
def test_cpp_reports_its_containers(cpp, name, states):
    assert cpp.history(name) == states


def test_cpp_reports_subscripts_look_ups_and_results(cpp):
    assert [value for _cell, value in cpp.named("read", "maze")] == list("S.#..E.")
    writes = [[[1, 2], 4], [[1, 2], 1], [[1, 1], 9]]
    assert [cpp.named("write", name)[0] for name in ("table", "seen", "cost")] == writes
    assert [event[1:] for event in cpp.of("has")] == [["marks", [1, 0], True], ["cost", [3, 3], False]]
    assert cpp.named("set", "marks") == [[[], [[1, 0]]]]
    assert [[5, 6], [5, 6], True, "cells.front() == Cell(5, 6)"] in cpp.of("test")
    assert ["walk", [2]] in cpp.of("call") and [{"size": 0}] in cpp.of("return") and [{"size": 3}] in cpp.of("return")


def test_only_a_comparator_is_left_out(cpp):
    assert {"is_open", "later", "operator<"}.intersection(name for name, _numbers in cpp.of("call")) == {"is_open"}


def test_a_line_that_cannot_be_instrumented_is_left_as_it_is(tmp_path):
    source = "struct { int bit : 2; } a[1];\nint b[1];\nint main() {\n  a[0].bit = 1;\n  b[0] = 5;\n  for (;;);\n}\n"
    recording = Recording(tmp_path, {"bits.c": source}, most_events=50)
    assert [event[1:] for event in recording.of("write")] == [["b", [0], 5]]
    assert (recording.events[0], recording.events[51:]) == (["gap", 0, 4, 4, False], [["cut"]])


def test_a_pointer_that_only_visits_a_list_does_not_flood_the_report(tmp_path):
    source = """#include <stdlib.h>
struct Node { int r; struct Node *next; } *top;
void push(int r) { struct Node *made = calloc(1, sizeof *made); made->r = r; made->next = top; top = made; }
int main() { for (int r = 1; r <= 300; r++) push(r); }
"""
    recording = Recording(tmp_path, {"list.c": source})
    assert recording.history("top")[-1] == [[r] for r in range(300, 0, -1)]
    assert sum(len(event[-1]) for event in recording.of("rows")) < 2000


def test_a_students_error_has_its_line(tmp_path):
    with pytest.raises(Mistake, match="does not compile") as raised:
        Recording(tmp_path, {"bad.c": "int main() {\n  int i;\n  i = ;\n}\n"})
    assert raised.value.line == 3
