"""Right searches for Clew to follow, as a student would write them: three kinds, in three languages."""

from string import Template

LANGUAGES = {"search.py": "Python", "search.c": "C", "Search.java": "Java"}
SEARCHES = ("stack", "queue", "A*")

PYTHON = """\
import heapq
from collections import deque
maze = [$rows]
start, goal = $start, $goal
def neighbours(row, col):
    for r, c in (row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1):
        if 0 <= r < $height and 0 <= c < $width and maze[r][c] != "#":
            yield r, c
def solve():
$search
print("found" if solve() else "no route")
"""
PYTHON_SEARCHES = (
    """\
    stack, seen = [start], {start}
    while stack:
        if stack[-1] == goal:
            return True
        for cell in neighbours(*stack[-1]):
            if cell not in seen:
                seen.add(cell)
                stack.append(cell)
                break
        else:
            stack.pop()""",
    """\
    queue, parent = deque([start]), {start: None}
    while queue:
        here = queue.popleft()
        if here == goal:
            return True
        for cell in neighbours(*here):
            if cell not in parent:
                parent[cell] = here
                queue.append(cell)""",
    """\
    heap, costs = [(0, start)], {start: 0}
    while heap:
        estimate, here = heapq.heappop(heap)
        if here == goal:
            return True
        for cell in neighbours(*here):
            if cell not in costs or costs[here] + 1 < costs[cell]:
                costs[cell] = costs[here] + 1
                heapq.heappush(heap, (costs[cell] + abs(goal[0] - cell[0]) + abs(goal[1] - cell[1]), cell))""",
)
C = """\
#include <stdio.h>
#include <stdlib.h>
char maze[$height][$width + 1] = {$rows};
int cost[$height][$width], down[] = {-1, 0, 1, 0}, right[] = {0, 1, 0, -1};
typedef struct { int row, col, key; } Entry;
Entry entries[2 * $height * $width];
int size;
void push(Entry entry) {
    int at = size++;
    entries[at] = entry;
    for (; at > 0 && entries[(at - 1) / 2].key > entries[at].key; at = (at - 1) / 2) {
        Entry parent = entries[(at - 1) / 2];
        entries[(at - 1) / 2] = entries[at];
        entries[at] = parent;
    }
}
Entry pop(void) {
    Entry best = entries[0];
    entries[0] = entries[--size];
    for (int at = 0, child = 1; child < size; at = child, child = 2 * at + 1) {
        if (child + 1 < size && entries[child + 1].key < entries[child].key) child++;
        if (entries[at].key <= entries[child].key) break;
        Entry parent = entries[at];
        entries[at] = entries[child];
        entries[child] = parent;
    }
    return best;
}
int is_open(int row, int col) {
    return row >= 0 && row < $height && col >= 0 && col < $width && maze[row][col] != '#';
}
int solve(void) {
    cost[$start_row][$start_col] = 1;
    entries[size++] = (Entry){$start_row, $start_col, 0};
$search
    return 0;
}
int main(void) { puts(solve() ? "found" : "no route"); }
"""
C_SEARCHES = (
    """\
    while (size > 0) {
        Entry here = entries[size - 1];
        if (here.row == $goal_row && here.col == $goal_col) return 1;
        if (here.key == 4) { size--; continue; }
        int di = entries[size - 1].key++, row = here.row + down[di], col = here.col + right[di];
        if (is_open(row, col) && !cost[row][col]) {
            cost[row][col] = 1;
            entries[size++] = (Entry){row, col, 0};
        }
    }""",
    """\
    for (int front = 0; front < size;) {
        Entry here = entries[front++];
        if (here.row == $goal_row && here.col == $goal_col) return 1;
        for (int di = 0; di < 4; di++) {
            int row = here.row + down[di], col = here.col + right[di];
            if (is_open(row, col) && !cost[row][col]) {
                cost[row][col] = cost[here.row][here.col] + 1;
                entries[size++] = (Entry){row, col, 0};
            }
        }
    }""",
    """\
    while (size > 0) {
        Entry here = pop();
        if (here.row == $goal_row && here.col == $goal_col) return 1;
        for (int di = 0; di < 4; di++) {
            int row = here.row + down[di], col = here.col + right[di], next = cost[here.row][here.col] + 1;
            if (is_open(row, col) && (!cost[row][col] || next < cost[row][col])) {
                cost[row][col] = next;
                push((Entry){row, col, next + abs($goal_row - row) + abs($goal_col - col)});
            }
        }
    }""",
)
JAVA = """\
import java.util.*;
public class Search {
    static String[] maze = {$rows};
    static int[][] cost = new int[$height][$width];
    static int[] down = {-1, 0, 1, 0}, right = {0, 1, 0, -1};
    static class Entry {
        int row, col, key;
        Entry(int row, int col, int key) { this.row = row; this.col = col; this.key = key; }
    }
    static boolean isOpen(int row, int col) {
        return row >= 0 && row < $height && col >= 0 && col < $width && maze[row].charAt(col) != '#';
    }
    static boolean solve() {
        cost[$start_row][$start_col] = 1;
$search
        return false;
    }
    public static void main(String[] args) { System.out.println(solve() ? "found" : "no route"); }
}
"""
JAVA_FRONTIER = """\
        Queue<Entry> queue = new $container;
        queue.add(new Entry($start_row, $start_col, 0));
        while (!queue.isEmpty()) {
            Entry here = queue.poll();
            if (here.row == $goal_row && here.col == $goal_col) return true;
            for (int di = 0; di < 4; di++) {
                int row = here.row + down[di], col = here.col + right[di], next = cost[here.row][here.col] + 1;
                if (isOpen(row, col) && (cost[row][col] == 0 || next < cost[row][col])) {
                    cost[row][col] = next;
                    queue.add(new Entry(row, col, next + Math.abs($goal_row - row) + Math.abs($goal_col - col)));
                }
            }
        }"""
JAVA_SEARCHES = (
    """\
        Stack<Entry> stack = new Stack<>();
        stack.push(new Entry($start_row, $start_col, 0));
        while (!stack.isEmpty()) {
            Entry here = stack.peek();
            if (here.row == $goal_row && here.col == $goal_col) return true;
            if (here.key == 4) { stack.pop(); continue; }
            int di = here.key++, row = here.row + down[di], col = here.col + right[di];
            if (isOpen(row, col) && cost[row][col] == 0) {
                cost[row][col] = 1;
                stack.push(new Entry(row, col, 0));
            }
        }""",
    JAVA_FRONTIER.replace("$container", "ArrayDeque<>()"),
    JAVA_FRONTIER.replace("$container", "PriorityQueue<>((one, other) -> one.key - other.key)"),
)
PROGRAMS = {"Python": (PYTHON, PYTHON_SEARCHES), "C": (C, C_SEARCHES), "Java": (JAVA, JAVA_SEARCHES)}


def source(file, search, maze):
    """`maze` is a list of rows, with an S and an E."""
    frame, searches = PROGRAMS[LANGUAGES[file]]
    fields = {"rows": ",\n".join(f'"{row}"' for row in maze), "height": len(maze), "width": len(maze[0])}
    for name, sign in ("start", "S"), ("goal", "E"):
        cell = divmod("".join(maze).index(sign), len(maze[0]))
        fields |= {name: cell, f"{name}_row": cell[0], f"{name}_col": cell[1]}
    return Template(frame.replace("$search", searches[SEARCHES.index(search)])).substitute(fields)
